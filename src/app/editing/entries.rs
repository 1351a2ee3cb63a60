//! The words and keys of the editing commands.

use bevy::prelude::{App, World};
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use super::commands::EditCommand::*;
use super::tools::Tool;
use crate::app::base::{AddCommands, Entry, Section, ctrl, ctrl_shift, key, shift, shown_session};
use crate::geometry::{Point, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(
        Section::NewBoard,
        [
            Entry::new(Clear, "Clear", "Start again with an empty board").on(ctrl(Key::N)),
            Entry::new(Randomize, "Randomize", "Start again with a new random soup")
                .on(key(Key::R)),
        ],
    );
    app.add_commands(Section::Undoing, undo_and_redo());
    app.add_commands(Section::Clipboard, clipboard());
    app.add_commands(Section::Tools, tools());
    app.add_commands(Section::Tools, drawing_states());
    app.add_commands(Section::Marks, marks());
    let select_all = Entry::new(SelectAll, "Select all", "Select the whole pattern");
    app.add_commands(Section::Selecting, [select_all.on(ctrl(Key::A))]);
    let fills = shrinking_and_filling().into_iter();
    app.add_commands(
        Section::Selecting,
        fills.map(|entry| entry.only_if(has_selection)),
    );
    for (section, entries) in [
        (Section::Turning, turns()),
        (Section::Phases, steps()),
        (Section::Nudging, nudges()),
    ] {
        app.add_commands(
            section,
            entries
                .into_iter()
                .map(|entry| entry.only_if(has_cells_in_hand)),
        );
    }
}

fn has_selection(world: &World) -> bool {
    shown_session(world).selection().is_some()
}

fn has_cells_in_hand(world: &World) -> bool {
    has_selection(world) || shown_session(world).floating().is_some()
}

fn undo_and_redo() -> Vec<Entry> {
    vec![
        Entry::new(Undo, "Undo", "Take back the last edit, run or opening").on(ctrl(Key::Z)),
        Entry::new(Redo, "Redo", "Bring back what was undone")
            .on(ctrl_shift(Key::Z))
            .on(ctrl(Key::Y)),
    ]
}

fn clipboard() -> Vec<Entry> {
    vec![
        Entry::new(Cut, "Cut", "Copy the selection and delete it")
            .on(ctrl(Key::X))
            .only_if(has_selection),
        Entry::new(
            Copy,
            "Copy",
            "Copy the selection, or else the whole board, as RLE",
        )
        .on(ctrl(Key::C)),
        Entry::new(
            CopyForForum,
            "Copy for a forum",
            "Copy as RLE with no position or generation",
        )
        .on(ctrl_shift(Key::C)),
        Entry::new(
            CopyApgcode,
            "Copy as apgcode",
            "Copy the code of a still life, oscillator or spaceship",
        )
        .on(shift(Key::C)),
        Entry::new(
            Paste,
            "Paste",
            "Paste a pattern, even from the middle of a forum post",
        )
        .on(ctrl(Key::V))
        .once_a_press(),
        Entry::new(
            NextPasteMode,
            "Next paste mode",
            "Paste as Or, Copy, Xor or And",
        )
        .on(shift(Key::M)),
    ]
}

fn tools() -> Vec<Entry> {
    vec![
        Entry::new(
            UseTool(Tool::Draw),
            "Draw",
            "Drag to draw; start on a live cell to erase",
        )
        .on(key(Key::D)),
        Entry::new(
            UseTool(Tool::Line),
            "Draw lines",
            "Drag a straight line; add Shift to keep it level, upright or diagonal",
        )
        .on(shift(Key::D)),
        Entry::new(
            UseTool(Tool::Erase),
            "Erase",
            "Drag to erase, wherever you start",
        )
        .on(key(Key::E)),
        Entry::new(
            UseTool(Tool::Select),
            "Select",
            "Drag to select, or click an object; or hold Shift with any tool",
        )
        .on(key(Key::S)),
        Entry::new(
            UseTool(Tool::Pan),
            "Pan",
            "Drag to move the view, or use the right button with any tool",
        )
        .on(key(Key::H)),
    ]
}

fn drawing_states() -> [Entry; 2] {
    let tooltip = "Change the state that the pencil draws";
    let entries = [
        Entry::new(CycleDrawingState(1), "Next state", tooltip).on(key(Key::Q)),
        Entry::new(CycleDrawingState(-1), "Previous state", tooltip).on(shift(Key::Q)),
    ];
    entries.map(|entry| entry.only_if(|world| shown_session(world).board().rule().states() > 2))
}

fn marks() -> [Entry; 3] {
    fn has_marks(world: &World) -> bool {
        shown_session(world).board().rule().leaves_traces()
    }
    let has_both = |world: &World| has_marks(world) && has_selection(world);
    [
        Entry::new(
            Mark,
            "Mark",
            "Mark the selected live cells, so that their places stay in sight",
        )
        .on(key(Key::K))
        .only_if(has_both),
        Entry::new(Unmark, "Unmark", "Take the marks out of the selection")
            .on(shift(Key::K))
            .only_if(has_both),
        Entry::new(
            ClearTrail,
            "Clear the trail",
            "Erase only the trail, in the selection or else everywhere",
        )
        .on(key(Key::U))
        .only_if(has_marks),
    ]
}

fn shrinking_and_filling() -> Vec<Entry> {
    vec![
        Entry::new(
            Shrink,
            "Shrink to fit",
            "Make the selection as small as its cells allow",
        )
        .on(shift(Key::A)),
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
    ]
}

fn turns() -> Vec<Entry> {
    let mirror = "Mirror the selection or the paste";
    let rotate = "Turn the selection or the paste";
    vec![
        Entry::new(Reorient(Turn::FlipX), "Flip left to right", mirror).on(key(Key::X)),
        Entry::new(Reorient(Turn::FlipY), "Flip top to bottom", mirror).on(key(Key::Y)),
        Entry::new(
            Reorient(Turn::Anticlockwise),
            "Rotate anticlockwise",
            rotate,
        )
        .on(key(Key::Comma)),
        Entry::new(Reorient(Turn::Clockwise), "Rotate clockwise", rotate).on(key(Key::Period)),
    ]
}

fn steps() -> Vec<Entry> {
    vec![
        Entry::new(
            NextPhase,
            "Step selection",
            "Advance only the selection or the paste, by one generation",
        )
        .on_unless_macos(ctrl(Key::Space))
        .on(ctrl(Key::F)),
        Entry::new(
            PreviousPhase,
            "Step selection back",
            "Step selected or pasted spaceships and oscillators backwards",
        )
        .on(ctrl(Key::B)),
        Entry::new(
            AskSteps,
            "Step selection by…",
            "Step the selection or the paste by many generations, either way",
        )
        .on(shift(Key::B)),
        Entry::new(
            AdvanceOutside,
            "Step outside",
            "Advance all but the selection, by one generation",
        )
        .on(shift(Key::Space)),
    ]
}

fn nudges() -> Vec<Entry> {
    let tooltip = "Move the selection or the paste by one cell, or with Shift by ten";
    let mut entries = Vec::new();
    for (label, arrow, x, y) in [
        ("Nudge left", Key::ArrowLeft, -1, 0),
        ("Nudge right", Key::ArrowRight, 1, 0),
        ("Nudge up", Key::ArrowUp, 0, -1),
        ("Nudge down", Key::ArrowDown, 0, 1),
    ] {
        let by_one = Entry::new(Nudge(Point::new(x, y)), label, tooltip)
            .on(ctrl(arrow))
            .on(KeyboardShortcut::new(Modifiers::ALT, arrow));
        let by_ten = Entry::new(Nudge(Point::new(10 * x, 10 * y)), label, tooltip)
            .on(ctrl_shift(arrow))
            .on(KeyboardShortcut::new(
                Modifiers::ALT | Modifiers::SHIFT,
                arrow,
            ));
        entries.extend([by_one, by_ten.unlisted()]);
    }
    entries
}
