//! Commands that change cells: soups, strokes, the selection and the clipboard.

use anyhow::Context as _;
use bevy::prelude::*;

use super::{Desk, Opening};
use crate::app::command::{Command, Edit};
use crate::app::jobs::Task;
use crate::board::{Board, BoardError, Document, Pattern, Soup, counted};
use crate::editor::{Floating, Gesture, line};
use crate::formats::{self, Format};
use crate::geometry::Point;
use crate::rule::Rule;

/// Further out than this, a point on the screen is too many cells to draw with.
const MIN_DRAWING_ZOOM: f64 = -6.0;

/// A longer piece of a stroke can only be the view jumping under the pointer.
const LONGEST_LINE: i128 = 1 << 18;

/// Larger patterns are copied as macrocell text, which does not expand what repeats.
const MAX_RLE_CELLS: u64 = 20_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

/// What the pointer does and holds.
#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    pub floating: Option<Floating>,
    /// Whether the floating cells stay on the pointer after they are placed.
    pub is_stamp: bool,
    drawing_state: u8,
    /// The stroke's last cell, and the state that it paints.
    stroke: Option<(Point, u8)>,
}

impl Tools {
    /// The state that a stroke draws, within what the rule has.
    pub fn drawing_state(&self, rule: &Rule) -> u8 {
        if (1..rule.states()).contains(&self.drawing_state.into()) {
            self.drawing_state
        } else {
            1
        }
    }

    pub fn is_moving_selection(&self) -> bool {
        self.floating
            .as_ref()
            .is_some_and(|floating| floating.selection.is_some())
    }

    pub fn holds_clock(&self) -> bool {
        self.stroke.is_some() || self.is_moving_selection()
    }
}

/// Requests to the system clipboard, which only the window can reach.
#[derive(Resource, Default)]
pub struct Clipboard {
    pub outgoing: Option<String>,
    pub wants_text: bool,
}

/// A soup under `rule`, no larger than its grid, with its recipe in a comment.
pub fn soup_document(soup: Soup, rule: Rule) -> Result<Document, BoardError> {
    let within = |cells: u32, grid: u32| if grid == 0 { cells } else { cells.min(grid) };
    let soup = Soup {
        width: within(soup.width, rule.grid().width()),
        height: within(soup.height, rule.grid().height()),
        ..soup
    };
    let recipe = format!(
        "{} × {}, {:.0}% alive, seed {}",
        soup.width,
        soup.height,
        soup.density * 100.0,
        soup.seed
    );
    let board = Board::new(soup.pattern()?, rule, 0)?;
    Ok(Document {
        name: Some("Random soup".to_owned()),
        comments: vec![recipe],
        ..board.into()
    })
}

fn area(soup: Soup) -> u64 {
    u64::from(soup.width) * u64::from(soup.height)
}

impl Desk<'_> {
    pub(super) fn apply_edit(&mut self, command: Edit) -> anyhow::Result<()> {
        let before = self.editor.board().clone();
        let outcome = self.edit(command);
        if !before.is_same(self.editor.board()) {
            self.playback.goal = None;
        }
        outcome
    }

    fn edit(&mut self, command: Edit) -> anyhow::Result<()> {
        if !matches!(
            command,
            Edit::Turn(_) | Edit::Place(_) | Edit::Rephase { .. } | Edit::Copied { cut: None, .. }
        ) {
            self.put_back_selection();
        }
        let needs_selection = matches!(
            command,
            Edit::Cut | Edit::Delete | Edit::Crop | Edit::Invert | Edit::RandomFill
        ) || (matches!(command, Edit::Turn(_))
            && self.tools.floating.is_none());
        if needs_selection && self.editor.selection().is_none() {
            self.notices
                .tell("Select some cells first: hold Shift and drag.");
            return Ok(());
        }
        match command {
            Edit::Undo | Edit::Redo => {
                let timeline = self.editor.id();
                (self.playback.running, self.tools.stroke) = (false, None);
                if command == Edit::Undo {
                    self.editor.undo()
                } else {
                    self.editor.redo()
                }
                if self.editor.id() != timeline {
                    self.fit();
                }
            }
            Edit::Clear => self.load(
                Document::from(Board::new(
                    Pattern::default(),
                    self.editor.board().rule().clone(),
                    0,
                )?)
                .into(),
            ),
            // A held key must not start one large soup after another.
            Edit::Randomize | Edit::RepeatSoup | Edit::RandomFill
                if self.jobs.is_doing(Task::Mixing) => {}
            Edit::Randomize => {
                self.settings.soup.seed = Soup::fresh_seed();
                self.edit(Edit::RepeatSoup)?;
            }
            Edit::RepeatSoup => {
                let (soup, rule) = (self.settings.soup, self.editor.board().rule().clone());
                self.work(Task::Mixing, area(soup), move |_| {
                    Ok(Command::Load(Box::new(Opening {
                        keeps_running: true,
                        ..soup_document(soup, rule)?.into()
                    })))
                })?;
            }
            Edit::SetSoup(soup) => self.settings.soup = soup,
            Edit::SetRule(rule) => self.set_rule(rule)?,
            Edit::UseTool(tool) => (self.tools.tool, self.tools.floating) = (tool, None),
            Edit::SetDrawingState(state) => {
                (self.tools.drawing_state, self.tools.tool) = (state, Tool::Draw)
            }
            Edit::BeginStroke(point) => self.begin_stroke(point)?,
            Edit::ContinueStroke(point) => self.continue_stroke(point)?,
            Edit::EndStroke => {
                self.tools.stroke = None;
                self.editor.end_gesture();
            }
            Edit::SelectAll => {
                let bounds = self.editor.board().bounds();
                self.editor.select(bounds);
            }
            Edit::Select(rect) => self.editor.select(rect),
            Edit::Cut => self.copy(self.editor.selection())?,
            Edit::Copy => self.copy(None)?,
            Edit::Paste => self.clipboard.wants_text = true,
            Edit::PasteText(text) => self.paste(text),
            Edit::Copied { text, notice, cut } => {
                self.clipboard.outgoing = Some(text);
                self.notices.tell(notice);
                cut.map_or(Ok(()), |(id, rect)| {
                    self.edit(Edit::Fill(id, rect, Pattern::default()))
                })?;
            }
            Edit::Delete => self.editor.edit_selection(Pattern::cleared)?,
            Edit::Crop => self.editor.edit_selection(Pattern::cropped)?,
            Edit::Invert => self.editor.edit_selection(Pattern::inverted)?,
            Edit::RandomFill => {
                let like = Soup {
                    seed: Soup::fresh_seed(),
                    ..self.settings.soup
                };
                if let Some((rect, soup)) = self
                    .editor
                    .selection()
                    .zip(self.editor.soup_for_selection(like))
                {
                    let (id, offset) = (self.editor.id(), rect.corner() - soup.rect().corner());
                    self.work(Task::Mixing, area(soup), move |_| {
                        Ok(Edit::Fill(id, rect, soup.pattern()?.translated(offset)).into())
                    })?;
                }
            }
            Edit::Fill(id, ..) if id != self.editor.id() => {}
            Edit::Fill(_, rect, cells) => {
                let filled = self.editor.board().pattern().cleared(rect).overlaid(&cells);
                self.editor.edit(filled, None)?;
            }
            Edit::Turn(turn) => match &self.tools.floating {
                Some(floating) => self.tools.floating = Some(floating.turned(turn)),
                None => self.editor.turn_selection(turn)?,
            },
            Edit::Rephase { from, to } => self
                .tools
                .floating
                .iter_mut()
                .filter(|now| now.pattern.is_same(&from.pattern))
                .for_each(|now| *now = to.clone()),
            Edit::Lift(handle) => {
                (self.tools.floating, self.tools.is_stamp) = (self.editor.lift(handle), false)
            }
            Edit::Float { floating, is_stamp } => {
                (self.tools.floating, self.tools.is_stamp) = (Some(floating), is_stamp)
            }
            Edit::Place(at) => self.place(at)?,
        }
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule) -> anyhow::Result<()> {
        let changes_grid = rule.grid() != self.editor.board().rule().grid();
        self.editor.set_rule(rule).map_err(|error| match error {
            BoardError::OutsideGrid { .. } => {
                anyhow::anyhow!("{error}. Choose a larger grid, or crop the pattern first.")
            }
            _ => error.into(),
        })?;
        if changes_grid {
            self.fit();
        }
        Ok(())
    }

    fn begin_stroke(&mut self, point: Point) -> anyhow::Result<()> {
        if self.viewport.view.zoom < MIN_DRAWING_ZOOM {
            self.notices.tell("Zoom in to draw.");
            return Ok(());
        }
        let state = self.tools.drawing_state(self.editor.board().rule());
        self.tools.stroke = Some((
            point,
            if self.editor.board().state(point) == state {
                0
            } else {
                state
            },
        ));
        self.settings.hint = false;
        self.editor.end_gesture();
        self.continue_stroke(point)
    }

    fn continue_stroke(&mut self, to: Point) -> anyhow::Result<()> {
        if let Some((from, state)) = self.tools.stroke {
            self.tools.stroke = Some((to, state));
            let is_near = crate::geometry::Rect::centered(2 * LONGEST_LINE, 2 * LONGEST_LINE)
                .contains(to - from);
            self.editor
                .paint(line(if is_near { from } else { to }, to), state)?;
        }
        Ok(())
    }

    fn copy(&mut self, cut: Option<crate::geometry::Rect>) -> anyhow::Result<()> {
        let document = self.editor.selected();
        let cells = document.board.pattern().count();
        let notice = format!(
            "{} {}.",
            if cut.is_some() { "Cut" } else { "Copied" },
            counted(document.board.population(), "cell")
        );
        let cut = cut.map(|rect| (self.editor.id(), rect));
        self.work(Task::Working, cells, move |_| {
            let mut text = Vec::new();
            formats::write(
                &document,
                if cells <= MAX_RLE_CELLS {
                    Format::Rle
                } else {
                    Format::Macrocell
                },
                &mut text,
            )?;
            Ok(Edit::Copied {
                text: String::from_utf8(text)?,
                notice,
                cut,
            }
            .into())
        })
    }

    /// Always in the background, since a few bytes can stand for very many cells.
    fn paste(&mut self, text: String) {
        let rule = self.editor.board().rule().clone();
        self.jobs.spawn(Task::Reading, move |_| {
            let mut loaded = formats::read(text.as_bytes(), None)
                .context("Cannot paste")
                .map_err(|error| anyhow::anyhow!("{error:#}"))?;
            // Text that names no rule takes the board's.
            let board = &loaded.document.board;
            if let (false, Ok(adopted)) = (
                loaded.states_rule,
                Board::new(board.pattern().clone(), rule, board.generation()),
            ) {
                loaded.document.board = adopted;
            }
            Ok(Command::Load(Box::new(Opening {
                warnings: loaded.warnings,
                is_paste: true,
                ..loaded.document.into()
            })))
        });
    }

    fn place(&mut self, at: Point) -> anyhow::Result<()> {
        let Some(floating) = self.tools.floating.clone() else {
            return Ok(());
        };
        self.editor
            .place(&floating, at)
            .inspect_err(|_| self.put_back_selection())?;
        if !self.tools.is_stamp {
            self.tools.floating = None;
        }
        Ok(())
    }

    /// Lets go of the floating cells. A selection that was being moved returns to where it was.
    pub(super) fn drop_floating(&mut self) {
        self.tools.floating = None;
        self.editor.cancel_gesture(Gesture::Move);
    }

    /// Ends a move that something else interrupts, so that its cells are never lost.
    pub(super) fn put_back_selection(&mut self) {
        if self.tools.is_moving_selection() {
            self.drop_floating();
        }
    }
}
