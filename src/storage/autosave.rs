//! The format of an autosave: one line of JSON, then boards as macrocell text.
//!
//! Version 2 holds the timeline's start, each of its edits, and the board on screen unless it is one
//! of those. A line `END` with its CRC-32 closes each. Version 1 holds one board and no such line.

use std::io::{self, BufRead as _, BufReader, Read as _, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::{self, Unreadable, Versioned};
use crate::board::{Board, Document, counted, grouped};
use crate::disk;
use crate::formats::{self, Format, ReadError};
use crate::picture::View;
use crate::rule::Rule;
use crate::session::{FileRecord, Opening, State, Timeline};

const VERSION: u32 = 2;

const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Each edit is stored as a whole board. Beyond this much memory in them, the earliest are left out,
/// or writing would take so long that a crash could cost minutes of work.
const MAX_EDIT_BYTES: usize = 32 << 20;

/// No line of a macrocell file starts with this.
const END: &str = "END ";

const CUT_SHORT: Fault = Fault::Damaged("it is cut short");

/// Why the boards in an autosave cannot be had.
enum Fault {
    Damaged(&'static str),
    /// A board is as it was written, but it needs more memory, say, or a newer Petri's rule.
    Refused(ReadError),
}

/// Unknown fields are ignored and missing ones have defaults, so adding one needs no new version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// A line for the list of boards to recover.
    pub summary: String,
    /// Whether the user has ever changed its cells or its words.
    edited: bool,
    /// Whether it has changes that are in no file of the user's.
    unsaved: bool,
    /// Whether it has no cell in any generation, and no words.
    blank: bool,
    /// A random number that changes with each edit, by which a window notices another's edits.
    pub(super) stamp: u64,
    view: View,
    file: Option<FileRecord>,
    /// How many of the boards are the timeline's start and edits.
    keyframes: usize,
    /// How many edits were left out.
    edits_left_out: usize,
    /// The generation on screen.
    generation: u128,
    /// The furthest generation visited.
    furthest: u128,
}

impl Header {
    /// Such an autosave goes only when the user deletes it.
    pub fn holds_work(&self) -> bool {
        (self.edited || self.unsaved) && !self.is_blank()
    }

    pub fn is_blank(&self) -> bool {
        // Files without the field tell it by their summary.
        let is_untitled_and_empty = self.summary == format!("Untitled{}", facts(&Board::default()));
        self.blank || (is_untitled_and_empty && self.keyframes <= 1 && !self.edited)
    }

    pub fn minutes_old(&self) -> u64 {
        files::now().saturating_sub(self.saved_at) / 60_000
    }
}

/// What is to be written in an autosave.
#[derive(Clone)]
pub struct Contents {
    pub state: State,
    pub view: View,
    pub saved_at: u64,
}

impl Contents {
    /// The same timeline, showing the last edit and not what it evolved into, if those differ.
    pub fn at_last_edit(&self) -> Option<Self> {
        let State {
            document, timeline, ..
        } = &self.state;
        let edit = &timeline.keyframe_before(document.board.generation()).board;
        if edit.generation() == document.board.generation() {
            return None;
        }
        let mut earlier = self.clone();
        earlier.state.document.board = edit.clone();
        Some(earlier)
    }

    pub fn write(&self, stamp: u64, output: &mut dyn Write) -> io::Result<()> {
        let document = &self.state.document;
        let mut timeline = self.state.timeline.clone();
        let edits_left_out = timeline.thin(MAX_EDIT_BYTES, document.board.generation());
        let header = Header {
            keyframes: timeline.boards().count(),
            edits_left_out,
            stamp,
            ..self.header()
        };
        serde_json::to_writer(
            &mut *output,
            &Versioned {
                version: VERSION,
                content: header,
            },
        )?;
        writeln!(output)?;

        let is_keyframe = timeline.edit_at(document.board.generation()).is_some();
        let mut earlier_rule = None;
        for board in timeline.boards() {
            if board.generation() == document.board.generation() {
                write_board(document, earlier_rule, output)?;
            } else {
                write_board(&board.clone().into(), earlier_rule, output)?;
            }
            earlier_rule = Some(board.rule());
        }
        if !is_keyframe {
            write_board(document, earlier_rule, output)?;
        }
        Ok(())
    }

    fn header(&self) -> Header {
        let board = &self.state.document.board;
        let name: String = self.state.title().chars().take(80).collect();
        Header {
            saved_at: self.saved_at,
            summary: format!("{name}{}", facts(board)),
            edited: self.state.edited,
            unsaved: self.state.has_unsaved_changes(),
            blank: self.state.is_blank(),
            view: self.view,
            // JSON cannot hold a path that is not Unicode.
            file: self
                .state
                .file
                .clone()
                .filter(|file| file.path.to_str().is_some()),
            generation: board.generation(),
            furthest: *self.state.timeline.span().end(),
            ..Header::default()
        }
    }
}

/// How a summary ends. Version 1 is checked against this, so its wording must stay.
fn facts(board: &Board) -> String {
    format!(
        " · {} · generation {}",
        counted(board.population(), "cell"),
        grouped(board.generation())
    )
}

/// A rule's table is left out if the board before has it too.
fn write_board(
    document: &Document,
    earlier_rule: Option<&Rule>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut format = Format::Macrocell;
    if earlier_rule == Some(document.board.rule()) {
        format = format.without_rule_file();
    }
    let mut summed = flate2::CrcWriter::new(&mut *output);
    formats::write(document, format, &mut summed).map_err(io::Error::other)?;
    let checksum = summed.crc().sum();
    writeln!(output, "{END}{checksum:08x}")
}

/// An autosave on disk, of which only the header has been read.
#[derive(Clone, Debug, PartialEq)]
pub struct Autosave {
    pub path: PathBuf,
    pub header: Header,
}

impl Autosave {
    pub(super) fn at(path: PathBuf) -> Result<Self, Unreadable> {
        let mut line = Vec::new();
        disk::open(&path)
            .and_then(|file| {
                BufReader::new(file)
                    .take(MAX_HEADER_BYTES)
                    .read_until(b'\n', &mut line)
            })
            .map_err(|error| Unreadable::from_io(&path, &error))?;
        let header = files::parse_json(&path, &line, VERSION)?.content;
        Ok(Self { path, header })
    }

    /// Reads the whole file as it is now, and gives its header too, which may have changed.
    pub fn read(&self) -> Result<(Opening, Header), Unreadable> {
        let unreadable = |fault| match fault {
            Fault::Damaged(cause) => Unreadable::set_aside(&self.path, cause),
            Fault::Refused(error) => Unreadable::other(&self.path, error),
        };
        let bytes = files::read(&self.path)?;
        let (line, body) = split_line(&bytes).map_err(unreadable)?;
        let stored = files::parse_json::<Header>(&self.path, line, VERSION)?;
        let header = stored.content;
        let boards = match stored.version {
            1 => parse_version_1(&header, body),
            _ => parse_version_2(&header, body),
        };
        let opening = Opening {
            view: Some(header.view).filter(View::is_valid),
            file: header.file.clone(),
            edited: header.edited,
            unsaved: header.unsaved,
            ..boards.map_err(unreadable)?
        };
        Ok((opening, header))
    }
}

/// There is no checksum, but the summary gives the population, which a lost line changes.
fn parse_version_1(header: &Header, body: &[u8]) -> Result<Opening, Fault> {
    let document = read_document(body, None).map_err(|_| CUT_SHORT)?;
    let has_facts = header.summary.contains(" · generation ");
    if !body.ends_with(b"\n") || (has_facts && !header.summary.ends_with(&facts(&document.board))) {
        return Err(CUT_SHORT);
    }
    Ok(document.into())
}

fn parse_version_2(header: &Header, mut body: &[u8]) -> Result<Opening, Fault> {
    let mut documents = vec![take_board(&mut body, None)?];
    let mut timeline = Timeline::starting_at(documents[0].board.clone());
    for _ in 1..header.keyframes {
        let edit = take_board(&mut body, documents.last())?;
        timeline.record_edit(edit.board.clone());
        documents.push(edit);
    }
    if timeline.edit_at(header.generation).is_none() {
        documents.push(take_board(&mut body, documents.last())?);
    }
    timeline.extend_to(header.furthest);

    let shown = documents
        .into_iter()
        .find(|document| document.board.generation() == header.generation);
    let Some(document) = shown.filter(|_| timeline.span().contains(&header.generation)) else {
        return Err(Fault::Damaged("its header does not match its boards"));
    };
    let mut opening = Opening {
        timeline: Some(timeline),
        ..document.into()
    };
    if header.edits_left_out > 0 {
        opening.warnings.push(format!(
            "The board is as you left it, but its timeline was too large to store whole, and lacks {}.",
            counted(header.edits_left_out, "early edit")
        ));
    }
    Ok(opening)
}

/// Reads the board at the start of `body`, and moves past it.
fn take_board(body: &mut &[u8], earlier: Option<&Document>) -> Result<Document, Fault> {
    let last_newline =
        memchr::memmem::find(body, format!("\n{END}").as_bytes()).ok_or(CUT_SHORT)?;
    let (text, rest) = body.split_at(last_newline + 1);
    let (end_line, rest) = split_line(rest)?;
    *body = rest;

    let mut checksum = flate2::Crc::new();
    checksum.update(text);
    if end_line != format!("{END}{:08x}", checksum.sum()).as_bytes() {
        return Err(Fault::Damaged("its checksum is wrong"));
    }
    read_document(text, earlier.map(|earlier| earlier.board.rule())).map_err(Fault::Refused)
}

fn read_document(text: &[u8], earlier_rule: Option<&Rule>) -> Result<Document, ReadError> {
    Ok(formats::read_alone(text, earlier_rule)?.document)
}

/// The first line and what follows it.
fn split_line(bytes: &[u8]) -> Result<(&[u8], &[u8]), Fault> {
    let end = memchr::memchr(b'\n', bytes).ok_or(CUT_SHORT)?;
    Ok((&bytes[..end], &bytes[end + 1..]))
}
