//! The format of an autosave: one line of JSON, then boards as macrocell text.
//!
//! Version 2 holds the timeline's start, each of its edits, and the board on screen unless it is one
//! of those. A line `END` with its CRC-32 closes each. Version 1 holds one board and no such line.

use std::io::{self, BufRead as _, BufReader, Read as _, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::versioned::{self, Versioned};
use super::{cannot, set_aside};
use crate::board::{Board, Document, counted, grouped};
use crate::disk;
use crate::formats::{self, Format};
use crate::picture::View;
use crate::rule::Rule;
use crate::session::saving::FileRecord;
use crate::session::state::{Opening, State};
use crate::session::timeline::Timeline;

const VERSION: u32 = 2;

const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Each edit is stored as a whole board. Beyond this much memory in them, the earliest are left out,
/// or writing would take so long that a crash could cost minutes of work.
const MAX_EDIT_BYTES: usize = 32 << 20;

/// No line of a macrocell file starts with this.
const END: &str = "END ";

const CUT_SHORT: &str = "it is cut short";

/// Unknown fields are ignored and missing ones have defaults, so adding one needs no new version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// A line for the list of boards to recover.
    pub summary: String,
    pub edited: bool,
    /// Whether it has changes that are in no file of the user's.
    unsaved: bool,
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
    pub fn now() -> u64 {
        let since_1970 = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        since_1970.as_millis() as u64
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

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let document = &self.state.document;
        let mut timeline = self.state.timeline.clone();
        let edits_left_out = timeline.thin(MAX_EDIT_BYTES, document.board.generation());
        let header = Header {
            keyframes: timeline.boards().count(),
            edits_left_out,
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
    pub(super) fn at(path: PathBuf) -> Result<Self, String> {
        let mut line = Vec::new();
        disk::open(&path)
            .and_then(|file| {
                BufReader::new(file)
                    .take(MAX_HEADER_BYTES)
                    .read_until(b'\n', &mut line)
            })
            .map_err(|error| cannot("read", &path, &error))?;
        match versioned::parse(&line, VERSION) {
            Ok(header) => Ok(Self {
                path,
                header: header.content,
            }),
            Err(cause) => Err(set_aside(&path, &cause)),
        }
    }

    pub fn delete(&self) -> Result<(), String> {
        disk::remove(&self.path).map_err(|error| cannot("delete", &self.path, &error))
    }

    /// Reads the whole file as it is now, which may be newer than the header.
    pub fn read(&self) -> Result<Opening, String> {
        let bytes = disk::read(&self.path).map_err(|error| cannot("read", &self.path, &error))?;
        parse(&bytes).map_err(|cause| set_aside(&self.path, &cause))
    }
}

fn parse(bytes: &[u8]) -> Result<Opening, String> {
    let (line, body) = split_line(bytes).ok_or(CUT_SHORT)?;
    let Versioned::<Header> {
        version,
        content: header,
    } = versioned::parse(line, VERSION)?;
    let opening = if version == 1 {
        parse_version_1(&header, body)?
    } else {
        parse_version_2(&header, body)?
    };
    Ok(Opening {
        view: Some(header.view).filter(View::is_valid),
        file: header.file,
        unsaved: header.unsaved,
        ..opening
    })
}

/// There is no checksum, but the summary gives the population, which a lost line changes.
fn parse_version_1(header: &Header, body: &[u8]) -> Result<Opening, String> {
    let document = read_document(body, None)?;
    let has_facts = header.summary.contains(" · generation ");
    if !body.ends_with(b"\n") || (has_facts && !header.summary.ends_with(&facts(&document.board))) {
        return Err(CUT_SHORT.to_owned());
    }
    Ok(document.into())
}

fn parse_version_2(header: &Header, mut body: &[u8]) -> Result<Opening, String> {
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
        return Err("its header does not match its boards".to_owned());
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
fn take_board(body: &mut &[u8], earlier: Option<&Document>) -> Result<Document, String> {
    let last_newline =
        memchr::memmem::find(body, format!("\n{END}").as_bytes()).ok_or(CUT_SHORT)?;
    let (text, rest) = body.split_at(last_newline + 1);
    let (end_line, rest) = split_line(rest).ok_or(CUT_SHORT)?;
    *body = rest;

    let mut checksum = flate2::Crc::new();
    checksum.update(text);
    if end_line != format!("{END}{:08x}", checksum.sum()).as_bytes() {
        return Err("its checksum is wrong".to_owned());
    }
    read_document(text, earlier.map(|earlier| earlier.board.rule()))
}

fn read_document(text: &[u8], earlier_rule: Option<&Rule>) -> Result<Document, String> {
    match formats::read_alone(text, earlier_rule) {
        Ok(loaded) => Ok(loaded.document),
        Err(error) => Err(error.to_string()),
    }
}

/// The first line and what follows it, if the line is whole.
fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = memchr::memchr(b'\n', bytes)?;
    Some((&bytes[..end], &bytes[end + 1..]))
}
