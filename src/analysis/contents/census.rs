//! The objects on a board, counted by kind.

use super::catalog::{Catalog, Kind};
use super::effort::Effort;
use super::partition::{Outlook, Partition, partition};
use super::split::Splitter;
use crate::analysis::AnalysisError;
use crate::analysis::growth::{self, Patience};
use crate::analysis::pieces::cell::{Cell, bounds_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::cell_set::CellSet;
use crate::analysis::pieces::limits::Limit;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, pause_now_and_then};

/// Every live cell of a board is in exactly one object, or active.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub kinds: Vec<Kind>,
    /// From top to bottom.
    pub objects: Vec<Object>,
    pub active: Active,
    pub outlook: Outlook,
    /// What made the outlook unknown, or may have hidden an object or an emitter.
    pub limit: Option<Limit>,
    topology: Topology,
    /// The greatest height of any object.
    max_height: i128,
}

/// One still life, oscillator, spaceship, gun, puffer or rake, and where it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// The index of its kind in [`Census::objects`](crate::Census::objects).
    pub kind: usize,
    /// On a torus this may stick out over the seam, while `cells` are always on the grid.
    pub bounds: Rect,
    /// Its cells, in the generation that was counted.
    pub cells: Vec<Point>,
    /// How far it moves in its kind's period.
    pub displacement: Point,
}

/// The cells that are not periodic, or are about to interact.
#[derive(Clone, Debug, Default)]
pub struct Active {
    pub cells: u64,
    /// The bounds of each clump of them.
    pub regions: Vec<Rect>,
}

/// Splits the board, as it stands, into its objects.
pub async fn census(board: &Board) -> Result<Census, AnalysisError> {
    let mut runner = PieceRunner::new(board.rule())?;
    let acting_cells = runner.rule.acting_cells(board.pattern());
    let is_odd = runner.rule.is_odd(board);
    let mut partition = partition(&acting_cells, is_odd, &mut runner, Effort::Thorough).await?;
    growth::find_emitters(board, &mut partition, &mut runner, Patience::Brief).await?;
    Ok(Census::new(&partition, &mut runner, &mut KnownObjects::default()).await)
}

/// How pieces split and what kinds their objects are, which spares a later census that work.
#[derive(Default)]
pub struct KnownObjects {
    splitter: Splitter,
    catalog: Catalog,
}

/// Whether active cells are too near for it to count as an object.
fn is_drawn_in(object: &PeriodicPiece, active: &CellSet, rule: &CellRule) -> bool {
    let margin = rule.interaction_range() + rule.range;
    active.has_cell_in(object.bounds_around(0).grown(margin))
}

impl Census {
    pub(in crate::analysis) async fn new(
        partition: &Partition,
        runner: &mut PieceRunner,
        known: &mut KnownObjects,
    ) -> Self {
        let mut census = Self {
            outlook: partition.outlook,
            limit: partition.limit,
            topology: runner.topology,
            ..Self::default()
        };
        let mut active = CellSet::new(runner.topology);
        for cells in &partition.active {
            pause_if_due().await;
            census.add_active(cells, &runner.rule);
            for (index, cell) in cells.iter().enumerate() {
                pause_now_and_then(index).await;
                active.insert(cell.point);
            }
        }

        let KnownObjects { splitter, catalog } = known;
        for whole in &partition.pieces {
            let objects = splitter
                .objects_of(std::slice::from_ref(whole), runner)
                .await;
            let rule = &runner.rule;
            for (index, object) in objects.into_iter().enumerate() {
                pause_now_and_then(index).await;
                if object.cells_at(0).all(|cell| rule.is_wall(cell.state)) {
                    continue;
                }
                if is_drawn_in(&object, &active, rule) {
                    let cells: Vec<Cell> = object.cells_at(0).collect();
                    census.add_active(&cells, rule);
                } else {
                    let kind = catalog.kind_of(&object.orbit, rule).await;
                    census.add_object(kind, &object);
                }
            }
        }
        census.limit = census.limit.or(splitter.limit);
        census.count_kinds(catalog);
        pause_if_due().await;
        census.objects.sort_by_cached_key(|object| object.bounds.y);
        pause_if_due().await;
        census
    }

    /// Whether nothing is active and no spaceship will ever hit anything.
    pub fn is_settled(&self) -> bool {
        self.outlook == Outlook::Settled
    }

    /// Whether guns, puffers or rakes add objects for ever, and nothing else will happen.
    pub fn is_growing(&self) -> bool {
        self.outlook == Outlook::Growing
    }

    /// The guns, puffers and rakes.
    pub fn emitters(&self) -> impl Iterator<Item = &Object> {
        let is_emitter = |object: &&Object| !self.kinds[object.kind].emits.is_empty();
        self.objects.iter().filter(is_emitter)
    }

    pub fn motion_of(&self, object: &Object) -> Motion {
        Motion {
            period: self.kinds[object.kind].period,
            displacement: object.displacement,
        }
    }

    /// The object with a cell at `point`, or else the smallest whose bounds hold it.
    pub fn object_at(&self, point: Point) -> Option<&Object> {
        let holds_point = |object: &&Object| {
            let mut copies = self
                .topology
                .copies_over(object.bounds, Rect::of_cell(point));
            copies.next().is_some()
        };
        // On a torus, an object that sticks out over the seam also shows at the far edge.
        let spacing = self.topology.copy_spacing().y;
        [point.y - spacing, point.y, point.y + spacing]
            .into_iter()
            .flat_map(|y| self.objects_near_row(y))
            .filter(holds_point)
            .min_by_key(|object| {
                let lacks_cell = !object.cells.contains(&point);
                let area = object.bounds.width * object.bounds.height;
                (lacks_cell, area)
            })
    }

    /// The objects that start in row `y`, or so little above it that they may reach it.
    fn objects_near_row(&self, y: i128) -> &[Object] {
        let starting_by = |y: i128| self.objects.partition_point(|object| object.bounds.y <= y);
        &self.objects[starting_by(y - self.max_height)..starting_by(y)]
    }

    fn add_active(&mut self, cells: &[Cell], rule: &CellRule) {
        let counted = cells.iter().filter(|cell| !rule.is_wall(cell.state));
        self.active.cells += counted.count() as u64;
        if let Some(bounds) = bounds_of(cells) {
            self.active.regions.push(self.topology.wrapped_rect(bounds));
        }
    }

    fn add_object(&mut self, kind: usize, piece: &PeriodicPiece) {
        let topology = self.topology;
        let bounds = piece.phase_at(0).bounds().translated(piece.offset_at(0));
        self.max_height = self.max_height.max(bounds.height);
        self.objects.push(Object {
            kind,
            bounds: topology.wrapped_rect(bounds),
            cells: piece
                .cells_at(0)
                .map(|cell| topology.wrapped(cell.point))
                .collect(),
            displacement: piece.motion().displacement,
        });
    }

    /// Takes from the catalogue the kinds that the objects refer to, and puts the commonest first.
    fn count_kinds(&mut self, catalog: &mut Catalog) {
        for object in &self.objects {
            catalog.kinds[object.kind].count += 1;
        }
        let mut new_indices = vec![0; catalog.kinds.len()];
        for old_index in catalog.ranking() {
            new_indices[old_index] = self.kinds.len();
            self.kinds.push(catalog.kinds[old_index].clone());
            catalog.kinds[old_index].count = 0;
        }
        for object in &mut self.objects {
            object.kind = new_indices[object.kind];
        }
    }
}
