//! The commands that change cells. One that fails changes nothing and says why.

use anyhow::bail;
use bevy::prelude::{App, In, ResMut, World};
use bevy_egui::egui::Key;

use super::tools::{Tool, Tools};
use super::{clipboard, soup};
use crate::app::base::{
    AddCommands, CommandContext, Entry, JobResult, Menu, PasteTarget, Topic, UserCommand, ctrl,
    ctrl_shift, key,
};
use crate::board::{Board, BoardError, Document, Pattern, Soup};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;
use crate::session::{Activity, Floating, SessionId};

/// Further out than this, a point on the screen is too many cells to draw with.
const MIN_DRAWING_ZOOM: f64 = -6.0;

pub(super) fn plugin(app: &mut App) {
    use EditCommand::*;
    app.add_commands(
        Menu::File,
        [
            Entry::new(Clear, "Clear", "Start again with an empty board").on(ctrl(Key::N)),
            Entry::new(Randomize, "Randomize", "Start again with a new random soup")
                .on(key(Key::R)),
        ],
    );
    let mirror = "Mirror the selection or the paste";
    let rotate = "Turn the selection or the paste";
    app.add_commands(
        Menu::Edit,
        [
            Entry::new(Undo, "Undo", "Take back the last edit, run or opening").on(ctrl(Key::Z)),
            Entry::new(Redo, "Redo", "Bring back what was undone")
                .on(ctrl_shift(Key::Z))
                .on(ctrl(Key::Y)),
            Entry::new(Cut, "Cut", "Copy the selection and delete it").on(ctrl(Key::X)),
            Entry::new(
                Copy,
                "Copy",
                "Copy the selection, or else the whole board, as RLE",
            )
            .on(ctrl(Key::C)),
            Entry::new(
                Paste,
                "Paste",
                "Paste a pattern, even from the middle of a forum post",
            )
            .on(ctrl(Key::V))
            .once_a_press(),
            Entry::new(SelectAll, "Select all", "Select the whole pattern").on(ctrl(Key::A)),
            Entry::new(Delete, "Delete", "Erase the selected cells")
                .on(key(Key::Delete))
                .on(key(Key::Backspace)),
            Entry::new(Crop, "Crop", "Erase everything outside the selection"),
            Entry::new(
                Invert,
                "Invert",
                "Exchange live and dead cells in the selection",
            ),
            Entry::new(RandomFill, "Random fill", "Fill the selection with soup"),
            Entry::new(Reorient(Turn::FlipX), "Flip left to right", mirror).on(key(Key::X)),
            Entry::new(Reorient(Turn::FlipY), "Flip top to bottom", mirror).on(key(Key::Y)),
            Entry::new(
                Reorient(Turn::Anticlockwise),
                "Rotate anticlockwise",
                rotate,
            )
            .on(key(Key::Comma)),
            Entry::new(Reorient(Turn::Clockwise), "Rotate clockwise", rotate).on(key(Key::Period)),
            Entry::new(
                UseTool(Tool::Draw),
                "Draw",
                "Drag to draw; start on a live cell to erase",
            )
            .on(key(Key::D)),
            Entry::new(
                UseTool(Tool::Select),
                "Select",
                "Drag to select, or hold Shift with any tool",
            )
            .on(key(Key::S)),
            Entry::new(
                UseTool(Tool::Pan),
                "Pan",
                "Drag to move the view, or use the right button with any tool",
            )
            .on(key(Key::H)),
        ],
    );
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    Undo,
    Redo,
    Clear,
    /// A soup with a fresh seed.
    Randomize,
    /// The soup with the seed that is shown.
    RepeatSoup,
    SetSoup(Soup),
    SetRule(Rule),
    UseTool(Tool),
    SetDrawingState(u8),
    BeginStroke(Point),
    ContinueStroke(Point),
    EndStroke,
    SelectAll,
    Select(Option<Rect>),
    Cut,
    Copy,
    /// Asks for the clipboard's text.
    Paste,
    PasteText(String),
    PasteInNewTab(String),
    Delete,
    Crop,
    Invert,
    RandomFill,
    Reorient(Turn),
    /// Picks up the selection by one of its cells.
    Lift(Point),
    /// Takes the floating cells to their next phase.
    StepFloating,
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
        // The end of a stroke must not take away what its beginning had to say.
        let is_part_of_a_stroke = matches!(self, Self::ContinueStroke(_) | Self::EndStroke);
        (!is_part_of_a_stroke).then_some(Topic::Editing)
    }
}

impl EditCommand {
    fn acts_on_floating_cells(&self) -> bool {
        matches!(
            self,
            Self::Reorient(_) | Self::StepFloating | Self::Place(_)
        )
    }

    fn needs_selection(&self, has_floating_cells: bool) -> bool {
        match self {
            Self::Cut | Self::Delete | Self::Crop | Self::Invert | Self::RandomFill => true,
            Self::Reorient(_) => !has_floating_cells,
            _ => false,
        }
    }
}

fn apply(
    In(command): In<EditCommand>,
    mut context: CommandContext<'_>,
    mut tools: ResMut<Tools>,
) -> anyhow::Result<()> {
    let session = context.sessions.shown_mut();
    if !command.acts_on_floating_cells() {
        session.put_back_selection();
    }
    if command.needs_selection(session.floating().is_some()) && session.selection().is_none() {
        context
            .notices
            .tell("Select some cells first: hold Shift and drag.");
        return Ok(());
    }
    match command {
        EditCommand::Undo => session.undo(),
        EditCommand::Redo => session.redo(),
        EditCommand::Clear => clear(&mut context)?,
        EditCommand::Randomize => soup::randomize(&mut context)?,
        EditCommand::RepeatSoup => soup::repeat(&mut context)?,
        EditCommand::SetSoup(soup) => context.settings.soup = soup,
        EditCommand::SetRule(rule) => set_rule(rule, &mut context)?,
        EditCommand::UseTool(tool) => {
            tools.tool = tool;
            session.drop_floating();
        }
        EditCommand::SetDrawingState(state) => {
            tools.chosen_state = state;
            tools.tool = Tool::Draw;
        }
        EditCommand::BeginStroke(_) if session.camera.view.zoom < MIN_DRAWING_ZOOM => {
            context.notices.tell("Zoom in to draw.")
        }
        EditCommand::BeginStroke(point) => {
            session.begin_stroke(point, tools.drawing_state(session.board().rule()))?;
            context.settings.hint = false;
        }
        EditCommand::ContinueStroke(point) => session.continue_stroke(point)?,
        EditCommand::EndStroke => session.end_stroke(),
        EditCommand::SelectAll => session.select(session.board().bounds()),
        EditCommand::Select(rect) => session.select(rect),
        EditCommand::Cut => clipboard::cut(&mut context)?,
        EditCommand::Copy => clipboard::copy(&mut context)?,
        EditCommand::Paste => context.clipboard.wanted_for = Some(PasteTarget::Board),
        EditCommand::PasteText(text) => clipboard::paste(text, &mut context),
        EditCommand::PasteInNewTab(text) => clipboard::paste_in_new_tab(text, &mut context),
        EditCommand::Delete => session.edit_selection(Pattern::cleared)?,
        EditCommand::Crop => session.edit_selection(Pattern::cropped)?,
        EditCommand::Invert => session.edit_selection(Pattern::inverted)?,
        EditCommand::RandomFill => soup::fill_selection(&mut context)?,
        EditCommand::Reorient(turn) => session.turn(turn)?,
        EditCommand::Lift(handle) => session.lift_selection(handle)?,
        EditCommand::StepFloating => step_floating(&mut context)?,
        EditCommand::Place(at) => session.place(at)?,
    }
    Ok(())
}

fn clear(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let session = context.session();
    let empty = Board::from_cells([], session.board().rule().clone())?;
    let id = session.id();
    context.open(id, Document::from(empty).into());
    Ok(())
}

fn set_rule(rule: Rule, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    match context.session().set_rule(rule) {
        Err(error @ BoardError::OutsideGrid { .. }) => {
            bail!("{error}. Choose a larger grid, or crop the pattern first.")
        }
        other => Ok(other?),
    }
}

fn step_floating(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let Some(before) = context.session().floating().cloned() else {
        return Ok(());
    };
    // A held key must not start one large step after another.
    if context.is_awaited(Activity::Working) {
        return Ok(());
    }
    context.start_if_large(before.pattern.count(), Activity::Working, move |_| {
        let after = before.stepped()?;
        Ok(NextPhase { before, after })
    })
}

struct NextPhase {
    before: Floating,
    after: Floating,
}

impl JobResult for NextPhase {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        if let Some(session) = context.sessions.get_mut(session) {
            session.replace_floating(&self.before, self.after);
        }
        Ok(())
    }
}
