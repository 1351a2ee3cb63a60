//! Any series of edits, jumps, undos and redos, against a model that keeps plain sets of cells.

mod model;

use proptest::prelude::*;

use self::model::{Model, cells_of, glider};
use super::Driver;
use crate::geometry::{Point, Rect, Turn};
use crate::session::{Description, Floating, Mark, Part, PasteMode};
use crate::testing::{seeded, soup};

#[derive(Clone, Debug)]
enum Action {
    GoTo(u128),
    /// Steps of this many generations, forwards or back.
    StepBy(i128),
    MakeGenerationZero,
    ForgetLaterEdits,
    Select(Rect),
    Shrink,
    Nudge(Point),
    Flip,
    Step(Part),
    /// A glider with its middle here, nudged by one cell before it lands.
    Paste(Point, PasteMode),
    /// A level line of this length, whose end was first dragged elsewhere.
    Line(Point, i128),
    Rename(u8),
    Undo,
    Redo,
}

fn action() -> impl Strategy<Value = Action> {
    let point = || (-6..6_i128, -6..6_i128).prop_map(|(x, y)| Point::new(x, y));
    let mode = prop::sample::select(PasteMode::ALL.to_vec());
    prop_oneof![
        3 => (0..8_u128).prop_map(Action::GoTo),
        3 => (-4..4_i128).prop_map(Action::StepBy),
        1 => Just(Action::MakeGenerationZero),
        2 => Just(Action::ForgetLaterEdits),
        3 => (point(), point()).prop_map(|(a, b)| Action::Select(Rect::spanning(a, b))),
        1 => Just(Action::Shrink),
        4 => point().prop_map(Action::Nudge),
        1 => Just(Action::Flip),
        2 => Just(Action::Step(Part::Selection)),
        1 => Just(Action::Step(Part::OutsideSelection)),
        2 => (point(), mode).prop_map(|(at, mode)| Action::Paste(at, mode)),
        1 => (point(), 1..6_i128).prop_map(|(from, length)| Action::Line(from, length)),
        1 => (0..3_u8).prop_map(Action::Rename),
        4 => Just(Action::Undo),
        2 => Just(Action::Redo),
    ]
}

fn perform(action: &Action, driver: &mut Driver) {
    let session = &mut driver.session;
    match *action {
        Action::GoTo(generation) => drop(driver.go_to(generation)),
        Action::StepBy(size) => {
            if size < 0 {
                session.step_back_by(size.unsigned_abs());
            } else {
                session.step_by(size.unsigned_abs()).unwrap();
            }
            driver.until_paused();
        }
        Action::MakeGenerationZero => session.make_generation_zero().unwrap(),
        Action::ForgetLaterEdits => {
            session.forget_later_edits();
        }
        Action::Select(rect) => session.select(Some(rect)),
        // An empty selection is refused, and the model checks that nothing has changed.
        Action::Shrink => drop(session.shrink_selection()),
        Action::Nudge(offset) => session.nudge(offset).unwrap(),
        Action::Flip => session.turn(Turn::FlipX).unwrap(),
        Action::Step(part) => {
            if let Some(before) = session.part(part).unwrap() {
                let after = before.advanced(1).unwrap();
                session.replace_part(part, &before, after).unwrap();
            }
        }
        Action::Paste(at, mode) => {
            session.paste_mode = mode;
            session.float(Floating::paste(&glider()));
            session.hover(at);
            session.nudge(Point::new(1, 0)).unwrap();
            session.place(Point::new(99, 99)).unwrap();
        }
        Action::Line(from, length) => {
            session.begin_line(from, 1).unwrap();
            for end in [Point::new(3, 40), Point::new(length - 1, 0)] {
                session.continue_stroke(from + end).unwrap();
            }
            session.end_stroke();
        }
        Action::Rename(number) => session.describe(&Description {
            name: number.to_string(),
            ..Description::default()
        }),
        Action::Undo => session.undo(),
        Action::Redo => session.redo(),
    }
}

fn edits_among(marks: Vec<Mark>) -> Vec<u128> {
    let edits = marks.into_iter().filter(Mark::is_edit);
    edits.map(|mark| mark.generation).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undo_and_the_timeline_agree_with_a_model_after_any_edits(
        actions in prop::collection::vec(action(), 1..30),
    ) {
        let start = soup(8, 8, 1, "Life");
        let mut driver = Driver::with(&start);
        driver.session.forget_history();
        let mut model = Model::default();
        model.now.edits.insert(0, cells_of(start.pattern()));

        for action in &actions {
            // Only an edited generation is sure to come back with its layers.
            let is_edited = model.now.edits.contains_key(&model.now.generation);
            let travels = matches!(action, Action::GoTo(_) | Action::StepBy(_));
            if travels && !is_edited {
                driver.session.select(model.now.selection);
                model.select(model.now.selection);
            }
            let mut passed = model.now.edits_after(model.now.generation);
            perform(action, &mut driver);
            model.apply(action);

            passed.retain(|&generation| travels && generation <= model.now.generation);
            prop_assert_eq!(edits_among(driver.session.take_replayed_edits()), passed);
            prop_assert_eq!(edits_among(driver.session.marks()), model.now.edits_after(0));

            let session = &driver.session;
            prop_assert_eq!(cells_of(session.board().pattern()), model.now.cells());
            prop_assert_eq!(session.board().generation(), model.now.generation);
            prop_assert_eq!(session.span(), 0..=model.now.furthest);
            prop_assert_eq!(session.selection(), model.now.selection);
            prop_assert_eq!(&session.document().name, &model.now.name);
            prop_assert_eq!(session.has_unsaved_changes(), model.now.is_changed());
            prop_assert_eq!(session.can_undo(), !model.past.is_empty());
            prop_assert_eq!(session.can_redo(), !model.future.is_empty());
        }
        for generation in 0..=model.now.furthest {
            let shown = driver.go_to(generation);
            prop_assert_eq!(cells_of(shown.pattern()), model.now.cells_at(generation));
        }
    }
}
