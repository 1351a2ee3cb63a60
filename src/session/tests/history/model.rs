//! What a session should do, worked out with plain sets of cells.

use std::collections::{BTreeMap, HashSet};

use super::Action;
use crate::board::{Board, Pattern};
use crate::geometry::{Point, Rect};
use crate::session::{Part, PasteMode};
use crate::testing::{naive_advance, picture};

type Cells = HashSet<Point>;

pub fn glider() -> Board {
    picture(".O.\n..O\nOOO", "Life")
}

pub fn cells_of(pattern: &Pattern) -> Cells {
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
pub struct Snapshot {
    pub edits: BTreeMap<u128, Cells>,
    pub generation: u128,
    pub furthest: u128,
    pub selection: Option<Rect>,
    /// With the generation that they are of.
    layers: Option<(u128, Layers)>,
    pub name: Option<String>,
    has_other_start: bool,
}

impl Snapshot {
    pub fn is_changed(&self) -> bool {
        self.name.is_some() || self.has_other_start || self.edits.len() > 1
    }

    pub fn edits_after(&self, generation: u128) -> Vec<u128> {
        let edits = self.edits.range(generation + 1..);
        edits.map(|(&generation, _)| generation).collect()
    }

    pub fn cells_at(&self, generation: u128) -> Cells {
        let (edited_at, cells) = self.edits.range(..=generation).next_back().unwrap();
        evolved(cells, generation - edited_at)
    }

    pub fn cells(&self) -> Cells {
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
pub struct Model {
    pub now: Snapshot,
    pub past: Vec<Snapshot>,
    pub future: Vec<Snapshot>,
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

    pub fn select(&mut self, rect: Option<Rect>) {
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

    pub fn apply(&mut self, action: &Action) {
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
