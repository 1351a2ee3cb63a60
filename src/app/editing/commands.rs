//! The commands that change cells. One that fails changes nothing and says why.

use anyhow::{bail, ensure};
use bevy::prelude::{In, ResMut, World};

use super::phases::{Steps, StepsDialog};
use super::soup::TypedSeed;
use super::tools::{Tool, Tools};
use super::{clipboard, object, phases, soup};
use crate::app::base::{CommandContext, PasteTarget, Topic, UserCommand, tell_of_new_table};
use crate::board::{Board, BoardError, Document, Pattern, Soup};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;
use crate::session::{Part, PasteMode, Session};

/// Further out than this, a point on the screen is too many cells to draw with.
const MIN_DRAWING_ZOOM: f64 = -6.0;

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    Undo,
    Redo,
    Clear,
    /// A soup with the seed that was typed, or else a fresh one.
    Randomize,
    /// The soup with the seed that is shown.
    RepeatSoup,
    SetSoup(Soup),
    /// `None` goes back to the seed of the last soup.
    TypeSeed(Option<String>),
    SetRule(Rule),
    UseTool(Tool),
    SetDrawingState(u8),
    /// Takes the state so many further on, or back.
    CycleDrawingState(i32),
    BeginStroke(Point),
    BeginLine(Point),
    BeginErasing(Point),
    ContinueStroke(Point),
    EndStroke,
    CancelStroke,
    SelectAll,
    Select(Option<Rect>),
    /// Selects the object at this cell, or a part of it if that is what was `selected`.
    SelectObject {
        cell: Point,
        selected: Option<Rect>,
    },
    Shrink,
    Cut,
    Copy,
    CopyForForum,
    CopyApgcode,
    /// Asks for the clipboard's text.
    Paste,
    PasteText(String),
    PastePicture(std::sync::Arc<image::RgbaImage>),
    PasteInNewTab(String),
    SetPasteMode(PasteMode),
    NextPasteMode,
    Delete,
    Crop,
    Invert,
    RandomFill,
    AdvanceOutside,
    Mark,
    Unmark,
    /// In the selection, or with none everywhere.
    ClearTrail,

    // These act on the floating cells, or if there are none on the selection.
    Reorient(Turn),
    Nudge(Point),
    NextPhase,
    PreviousPhase,
    AskSteps,
    StepPart(Steps),

    /// Picks up the selection by one of its cells.
    Lift(Point),
    /// The pointer has carried the floating cells to this one.
    Hover(Point),
    /// A finger has put them over this cell.
    Pin(Point),
    Place(Point),
}

impl UserCommand for EditCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, self.clone())?
    }

    fn is_on(&self, world: &World) -> bool {
        *self == Self::UseTool(world.resource::<Tools>().tool)
    }

    fn topic(&self) -> Option<Topic> {
        // A motion of the mouse must not take away what the last click or key had to say.
        let is_motion = matches!(
            self,
            Self::ContinueStroke(_) | Self::EndStroke | Self::Hover(_) | Self::Pin(_)
        );
        (!is_motion).then_some(Topic::Editing)
    }
}

impl EditCommand {
    fn acts_on_floating_cells(&self) -> bool {
        self.acts_on_what_is_in_hand()
            || matches!(self, Self::Hover(_) | Self::Pin(_) | Self::Place(_))
    }

    fn acts_on_what_is_in_hand(&self) -> bool {
        matches!(
            self,
            Self::Reorient(_)
                | Self::Nudge(_)
                | Self::NextPhase
                | Self::PreviousPhase
                | Self::AskSteps
                | Self::StepPart(_)
        )
    }

    fn needs_selection(&self, has_floating_cells: bool) -> bool {
        match self {
            Self::Cut | Self::Delete | Self::Crop | Self::Invert | Self::RandomFill => true,
            Self::Shrink | Self::AdvanceOutside | Self::Mark | Self::Unmark => true,
            _ => self.acts_on_what_is_in_hand() && !has_floating_cells,
        }
    }
}

fn apply(
    In(command): In<EditCommand>,
    mut context: CommandContext<'_>,
    mut tools: ResMut<Tools>,
    mut typed_seed: ResMut<TypedSeed>,
) -> anyhow::Result<()> {
    let session = context.sessions.shown_mut();
    if !command.acts_on_floating_cells() {
        session.put_back_selection();
    }
    if command.needs_selection(session.floating().is_some()) && session.selection().is_none() {
        context.notices.tell(if context.settings.is_touch {
            "Select some cells first: take the select tool, and drag or tap an object."
        } else {
            "Select some cells first: hold Shift, and drag or click an object."
        });
        return Ok(());
    }
    match command {
        EditCommand::Undo => session.undo(),
        EditCommand::Redo => session.redo(),
        EditCommand::Clear => clear(&mut context)?,
        EditCommand::Randomize => soup::randomize(&mut typed_seed, &mut context)?,
        EditCommand::RepeatSoup => soup::repeat(&mut typed_seed, &mut context)?,
        EditCommand::TypeSeed(text) => typed_seed.0 = text,
        EditCommand::SetSoup(soup) => context.settings.soup = soup,
        EditCommand::SetRule(rule) => set_rule(rule, &mut context)?,
        EditCommand::UseTool(tool) => {
            tools.tool = tool;
            session.drop_floating();
        }
        EditCommand::SetDrawingState(state) => {
            tools.chosen_state = state;
            if !tools.tool.draws() {
                tools.tool = Tool::Draw;
            }
        }
        EditCommand::CycleDrawingState(by) => {
            let rule = session.board().rule();
            let from = i32::from(tools.drawing_state(rule));
            let state = (from - 1 + by).rem_euclid(i32::from(rule.states()) - 1) + 1;
            context
                .inbox
                .send(EditCommand::SetDrawingState(state as u8));
        }
        EditCommand::BeginStroke(_) | EditCommand::BeginLine(_) | EditCommand::BeginErasing(_)
            if session.camera.view.zoom < MIN_DRAWING_ZOOM =>
        {
            context.notices.tell("Zoom in to draw.")
        }
        EditCommand::BeginStroke(point) => {
            session.begin_stroke(point, tools.drawing_state(session.board().rule()))?;
            context.settings.hint = false;
        }
        EditCommand::BeginLine(point) => {
            session.begin_line(point, tools.drawing_state(session.board().rule()))?
        }
        EditCommand::BeginErasing(point) => session.begin_stroke(point, 0)?,
        EditCommand::ContinueStroke(point) => session.continue_stroke(point)?,
        EditCommand::EndStroke => session.end_stroke(),
        EditCommand::CancelStroke => session.cancel_stroke(),
        EditCommand::SelectAll => session.select(session.board().bounds()),
        EditCommand::Select(rect) => session.select(rect),
        EditCommand::SelectObject { cell, selected } => {
            object::select(cell, selected, &mut context)?
        }
        EditCommand::Shrink => session.shrink_selection()?,
        EditCommand::Cut => clipboard::cut(&mut context)?,
        EditCommand::Copy => clipboard::copy(&mut context)?,
        EditCommand::CopyForForum => clipboard::copy_for_forum(&mut context)?,
        EditCommand::CopyApgcode => clipboard::copy_apgcode(&mut context)?,
        EditCommand::Paste => context.clipboard.wanted_for = Some(PasteTarget::Board),
        EditCommand::PastePicture(picture) => clipboard::paste_picture(picture, &mut context),
        EditCommand::PasteText(text) => clipboard::paste(text, &mut context),
        EditCommand::PasteInNewTab(text) => clipboard::paste_in_new_tab(text, &mut context),
        EditCommand::SetPasteMode(mode) => session.paste_mode = mode,
        EditCommand::NextPasteMode => clipboard::next_paste_mode(&mut context),
        EditCommand::Delete => session.edit_selection(Pattern::cleared)?,
        EditCommand::Crop => session.edit_selection(Pattern::cropped)?,
        EditCommand::Invert => session.edit_selection(Pattern::inverted)?,
        EditCommand::RandomFill => soup::fill_selection(&mut context)?,
        EditCommand::AdvanceOutside => {
            phases::step(Part::OutsideSelection, Steps::Forwards(1), &mut context)?
        }
        EditCommand::Mark => edit_marks(session, Board::marked)?,
        EditCommand::Unmark => edit_marks(session, Board::unmarked)?,
        EditCommand::ClearTrail => edit_marks(session, without_trail_in)?,

        EditCommand::Reorient(turn) => session.turn(turn)?,
        EditCommand::Nudge(offset) => session.nudge(offset)?,
        EditCommand::NextPhase => {
            phases::step(session.part_in_hand(), Steps::Forwards(1), &mut context)?
        }
        EditCommand::PreviousPhase => {
            phases::step(session.part_in_hand(), Steps::Back(1), &mut context)?
        }
        EditCommand::AskSteps => context.dialog.open(StepsDialog::new(session)),
        EditCommand::StepPart(steps) => {
            context.dialog.close();
            phases::step(session.part_in_hand(), steps, &mut context)?
        }

        EditCommand::Lift(handle) => session.lift_selection(handle)?,
        EditCommand::Hover(cell) => session.hover(cell),
        EditCommand::Pin(cell) => session.pin(cell),
        EditCommand::Place(at) => session.place(at)?,
    }
    Ok(())
}

/// Changes the marks in the selection, or with none everywhere.
fn edit_marks(session: &mut Session, change: fn(&Board, Rect) -> Board) -> anyhow::Result<()> {
    let board = session.board();
    ensure!(
        board.rule().leaves_traces(),
        "only a rule such as LifeHistory has marks and trails."
    );
    let changed = change(board, session.selection().unwrap_or(Rect::UNIVERSE));
    Ok(session.set_cells(&changed)?)
}

fn without_trail_in(board: &Board, rect: Rect) -> Board {
    let inside = board.cropped(rect).without_trail();
    board.cleared(rect).union(&inside).unwrap_or(inside)
}

fn clear(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let session = context.session();
    let empty = Board::from_cells([], session.board().rule().clone())?;
    let id = session.id();
    context.open(id, Document::from(empty).into());
    Ok(())
}

fn set_rule(rule: Rule, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let before = context.session().board().rule().clone();
    match context.session().set_rule(rule.clone()) {
        Err(error @ BoardError::OutsideGrid { .. }) => {
            bail!("{error}. Choose a larger grid, or crop the pattern first.")
        }
        other => other?,
    }
    tell_of_new_table(&before, &rule, context);
    Ok(())
}
