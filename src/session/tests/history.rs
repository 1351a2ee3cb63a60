//! Any series of edits, jumps, undos and redos, against a model that keeps plain sets of cells.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;

use super::Driver;
use crate::board::{Board, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::session::{Description, Floating, Mark, Part, PasteMode};
use crate::testing::{naive_advance, picture, seeded, soup};

type Cells = HashSet<Point>;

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

fn glider() -> Board {
    picture(".O.\n..O\nOOO", "Life")
}

fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells().into_iter().map(|(cell, _)| cell).collect()
}

fn moved(cells: &Cells, to: impl Fn(Point) -> Point) -> Cells {
    cells.iter().copied().map(to).collect()
}

fn bounds(cells: &Cells) -> Option<Rect> {
    cells.iter().copied().map(Rect::of_cell).reduce(Rect::union)
}

fn evolved(cells: &Cells, generations: u128) -> Cells {
    let board = Board::from_cells(cells.iter().map(|&cell| (cell, 1)), Default::default());
    cells_of(naive_advance(&board.unwrap(), generations).pattern())
}

/// The selected cells, and those that they lie on.
#[derive(Clone)]
struct Layers {
    top: Cells,
    under: Cells,
    rect: Rect,
    mode: PasteMode,
}

impl Layers {
    fn flattened(&self) -> Cells {
        let is_alive = |cell: &Point| {
            let (top, under) = (self.top.contains(cell), self.under.contains(cell));
            match self.mode {
                _ if !self.rect.contains(*cell) => under,
                PasteMode::Or => top || under,
                PasteMode::Copy => top,
                PasteMode::Xor => top != under,
                PasteMode::And => top && under,
            }
        };
        self.top
            .union(&self.under)
            .copied()
            .filter(is_alive)
            .collect()
    }
}

#[derive(Clone, Default)]
struct Snapshot {
    edits: BTreeMap<u128, Cells>,
    generation: u128,
    furthest: u128,
    selection: Option<Rect>,
    /// With the generation that they are of.
    layers: Option<(u128, Layers)>,
    name: Option<String>,
    has_other_start: bool,
}

impl Snapshot {
    fn is_changed(&self) -> bool {
        self.name.is_some() || self.has_other_start || self.edits.len() > 1
    }

    fn edits_after(&self, generation: u128) -> Vec<u128> {
        let edits = self.edits.range(generation + 1..);
        edits.map(|(&generation, _)| generation).collect()
    }

    fn cells_at(&self, generation: u128) -> Cells {
        let (edited_at, cells) = self.edits.range(..=generation).next_back().unwrap();
        evolved(cells, generation - edited_at)
    }

    fn cells(&self) -> Cells {
        self.cells_at(self.generation)
    }

    fn layers(&self) -> Option<Layers> {
        if let Some((generation, layers)) = &self.layers
            && *generation == self.generation
        {
            return Some(layers.clone());
        }
        let rect = self.selection?;
        let (top, under) = self.cells().iter().partition(|&&cell| rect.contains(cell));
        let mode = PasteMode::Or;
        Some(Layers {
            top,
            under,
            rect,
            mode,
        })
    }
}

#[derive(Default)]
struct Model {
    now: Snapshot,
    past: Vec<Snapshot>,
    future: Vec<Snapshot>,
    /// The kind of the last change, if more of that kind are undone with it.
    series: Option<&'static str>,
}

impl Model {
    fn remember(&mut self, series: Option<&'static str>) {
        if series.is_none() || series != self.series {
            self.past.push(self.now.clone());
            self.future.clear();
        }
        self.series = series;
    }

    fn edit(&mut self, cells: Cells, series: Option<&'static str>) {
        self.remember(series);
        let now = &mut self.now;
        now.edits.split_off(&now.generation);
        now.edits.insert(now.generation, cells);
        now.furthest = now.generation;
        now.layers = None;
        now.has_other_start |= now.generation == 0;
    }

    fn select(&mut self, rect: Option<Rect>) {
        self.now.selection = rect;
        self.now.layers = None;
        self.end_series_on_selection();
    }

    fn end_series_on_selection(&mut self) {
        self.series.take_if(|series| *series != "steps in time");
    }

    fn travel(&mut self, generation: u128, series: Option<&'static str>) {
        if generation != self.now.generation {
            self.remember(series);
            self.now.generation = generation;
            self.now.furthest = self.now.furthest.max(generation);
        }
    }

    fn hold(&mut self, layers: Layers) {
        self.now.selection = Some(layers.rect);
        self.now.layers = Some((self.now.generation, layers));
    }

    fn lay(&mut self, layers: Layers, series: Option<&'static str>) {
        self.edit(layers.flattened(), series);
        self.hold(layers);
    }

    fn apply(&mut self, action: &Action) {
        match *action {
            Action::GoTo(generation) => {
                self.series = None;
                self.travel(generation, None);
            }
            Action::StepBy(size) => {
                let generation = self.now.generation.saturating_add_signed(size);
                self.travel(generation, Some("steps in time"));
            }
            Action::MakeGenerationZero if self.now.furthest == 0 => {}
            Action::MakeGenerationZero => {
                self.remember(None);
                let now = &mut self.now;
                now.edits = BTreeMap::from([(0, now.cells())]);
                now.generation = 0;
                now.furthest = 0;
                now.layers = None;
                now.has_other_start = true;
            }
            Action::ForgetLaterEdits if self.now.edits_after(self.now.generation).is_empty() => {}
            Action::ForgetLaterEdits => {
                self.remember(None);
                let now = &mut self.now;
                now.edits.split_off(&(now.generation + 1));
                now.layers
                    .take_if(|(generation, _)| *generation > now.generation);
            }
            Action::Select(rect) => self.select(Some(rect)),
            Action::Paste(at, mode) => {
                let corner = at + Point::new(0, -1);
                let top = moved(&cells_of(glider().pattern()), |cell| cell + corner);
                let rect = Rect::new(corner.x, corner.y, 3, 3);
                let under = self.now.cells();
                self.lay(
                    Layers {
                        top,
                        under,
                        rect,
                        mode,
                    },
                    None,
                );
            }
            Action::Line(from, length) => {
                let line: Cells = Rect::new(from.x, from.y, length, 1).points().collect();
                self.edit(&self.now.cells() | &line, None);
            }
            Action::Rename(number) if self.now.name == Some(number.to_string()) => {}
            Action::Rename(number) => {
                self.remember(None);
                self.now.name = Some(number.to_string());
            }
            Action::Undo | Action::Redo => {
                let (from, to) = match action {
                    Action::Undo => (&mut self.past, &mut self.future),
                    _ => (&mut self.future, &mut self.past),
                };
                if let Some(other) = from.pop() {
                    to.push(std::mem::replace(&mut self.now, other));
                }
                self.series = None;
            }
            Action::Shrink | Action::Nudge(_) | Action::Flip | Action::Step(_) => {
                if let Some(layers) = self.now.layers() {
                    self.apply_to_selection(action, layers);
                }
            }
        }
    }

    fn apply_to_selection(&mut self, action: &Action, mut layers: Layers) {
        let rect = layers.rect;
        match *action {
            Action::Shrink => match (bounds(&layers.top), layers.mode) {
                (None, _) => {}
                (rect, PasteMode::Copy | PasteMode::And) => self.select(rect),
                (Some(rect), _) => self.hold(Layers { rect, ..layers }),
            },
            Action::Nudge(offset) if layers.top.is_empty() => {
                self.end_series_on_selection();
                self.hold(Layers {
                    under: self.now.cells(),
                    rect: rect.translated(offset),
                    mode: PasteMode::Or,
                    ..layers
                });
            }
            Action::Nudge(offset) => {
                layers.top = moved(&layers.top, |cell| cell + offset);
                layers.rect = rect.translated(offset);
                self.lay(layers, Some("nudges"));
            }
            Action::Flip => {
                let mirrored = |cell: Point| Point::new(rect.x + rect.last().x - cell.x, cell.y);
                layers.top = moved(&layers.top, mirrored);
                self.lay(layers, None);
            }
            Action::Step(Part::Selection) => {
                let fitted = bounds(&layers.top) == Some(rect);
                layers.top = evolved(&layers.top, 1);
                if let Some(bounds) = bounds(&layers.top) {
                    layers.rect = if fitted { bounds } else { rect.union(bounds) };
                }
                self.lay(layers, Some("steps"));
            }
            _ => {
                layers.under = evolved(&layers.under, 1);
                self.lay(layers, Some("steps"));
            }
        }
    }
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
