//! Sorting a board's cells into periodic pieces and the active rest.
//!
//! It starts with a group for each cluster of cells, and only ever merges groups. One that does not
//! come back when run alone may be part of something larger, so it takes in whatever it runs into
//! and tries again. Pieces that meet are merged likewise. Whatever is left is active.

use foldhash::HashSet;

use super::effort::{Effort, MAX_PERIOD};
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{Cell, bounds_of};
use crate::analysis::pieces::cell_set::CellSet;
use crate::analysis::pieces::limits::Limit;
use crate::analysis::pieces::motion::{Class, lcm};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::rect_index::RectIndex;
use crate::analysis::pieces::runner::{Outcome, PieceRunner, RunEnd};
use crate::analysis::pieces::topology::Topology;
use crate::analysis::settling::collisions::find_collision;
use crate::analysis::settling::encounter::{Forecast, find_meeting};
use crate::analysis::{AnalysisError, MAX_CELLS};
use crate::board::Pattern;
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, pause_now_and_then};

/// Every cluster is run for this many generations, which is enough for the common objects.
const FIRST_RUN: u64 = 16;
/// Pieces that will collide within this many generations are already active.
const IMMINENT: i128 = 8;

/// Whether a board has settled, and if not, why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outlook {
    /// Nothing is active, or ever will be.
    Settled,
    /// Some cells are active now.
    Active,
    /// Nothing is active yet, but a spaceship will hit something.
    Collision,
    /// Nothing is active, or ever will be, but guns, puffers or rakes add objects for ever.
    Growing,
    /// A [`Limit`] kept the answer from being found.
    #[default]
    Unknown,
}

/// Every live cell of a board, in a periodic piece or in an active region.
pub struct Partition {
    pub pieces: Vec<PeriodicPiece>,
    /// The cells of each active region.
    pub active: Vec<Vec<Cell>>,
    pub outlook: Outlook,
    /// What made the outlook unknown, or may have hidden an object or an emitter.
    pub limit: Option<Limit>,
}

impl Partition {
    /// Of a board on which no cell is active.
    pub fn of_pieces(pieces: Vec<PeriodicPiece>, outlook: Outlook) -> Self {
        Self {
            pieces,
            active: Vec::new(),
            outlook,
            limit: None,
        }
    }
}

/// Sorts the acting cells of a board whose generation `is_odd` or not.
pub async fn partition(
    pattern: &Pattern,
    is_odd: bool,
    runner: &mut PieceRunner,
    effort: Effort,
) -> Result<Partition, AnalysisError> {
    if pattern.count() > MAX_CELLS {
        return Err(AnalysisError::TooLarge);
    }
    let mut grouping = Grouping {
        reaches: RectIndex::new(runner.topology),
        runner,
        is_odd,
        groups: Vec::new(),
        next_unchecked: 0,
        effort,
        words_left: effort.words(),
        limit: None,
    };
    grouping.add_clusters(pattern).await;
    grouping.merge_untried().await;
    grouping.merge_neighbors().await;
    let outlook = grouping.merge_collisions().await;

    let mut pieces = Vec::new();
    let mut active = Vec::new();
    for (index, group) in grouping.groups.into_iter().enumerate() {
        pause_now_and_then(index).await;
        match group.state {
            State::Periodic(piece) => pieces.push(piece),
            State::Untried | State::Active => active.push(group.cells),
            State::Merged => {}
        }
    }
    Ok(Partition {
        pieces,
        active,
        outlook,
        limit: grouping.limit.filter(|_| outlook != Outlook::Settled),
    })
}

struct Group {
    cells: Vec<Cell>,
    /// Where others must look for it.
    reach: Rect,
    state: State,
}

enum State {
    Periodic(PeriodicPiece),
    /// Not periodic alone, and not yet tried with its surroundings.
    Untried,
    Active,
    /// Its cells now belong to a later group.
    Merged,
}

impl Group {
    fn piece(&self) -> Option<&PeriodicPiece> {
        match &self.state {
            State::Periodic(piece) => Some(piece),
            _ => None,
        }
    }
}

/// A group that takes part in a merge.
#[derive(Clone, Copy)]
struct Member {
    group: usize,
    /// On a torus, the offset of the copy of it that is meant.
    offset: Point,
}

impl Member {
    fn in_place(group: usize) -> Self {
        Self {
            group,
            offset: Point::default(),
        }
    }
}

/// A partition in the making.
struct Grouping<'a> {
    runner: &'a mut PieceRunner,
    is_odd: bool,
    groups: Vec<Group>,
    reaches: RectIndex,
    /// The groups before this one have been checked against their neighbours.
    next_unchecked: usize,
    effort: Effort,
    /// What is left of the effort.
    words_left: u64,
    limit: Option<Limit>,
}

impl Grouping<'_> {
    async fn add_clusters(&mut self, pattern: &Pattern) {
        let topology = self.runner.topology;
        let has_states = pattern.planes().len() > 1;
        let cell_at = |point: Point| Cell {
            point,
            state: if has_states {
                pattern.state(topology.wrapped(point))
            } else {
                1
            },
        };
        let mut clusters = CellSet::of_pattern(pattern, topology)
            .await
            .into_clusters(self.runner.rule.interaction_range());
        while let Some(cluster) = clusters.next().await {
            let mut cells = Vec::with_capacity(cluster.len());
            for point in cluster {
                pause_now_and_then(cells.len()).await;
                cells.push(cell_at(point));
            }
            let piece = self
                .runner
                .find_period(&cells, self.is_odd, FIRST_RUN)
                .await;
            let state = match piece {
                Some(piece) => State::Periodic(piece),
                None => State::Untried,
            };
            self.add(cells, state);
        }
    }

    /// Tries each group that is not periodic alone together with its surroundings.
    async fn merge_untried(&mut self) {
        for group in 0..self.groups.len() {
            if matches!(self.groups[group].state, State::Untried) && self.words_left > 0 {
                self.try_merge(vec![Member::in_place(group)]).await;
            }
        }
    }

    /// Merges the pieces that lie side by side or are about to collide, or else marks them active.
    async fn merge_neighbors(&mut self) {
        while self.next_unchecked < self.groups.len() {
            pause_if_due().await;
            let group = self.next_unchecked;
            self.next_unchecked += 1;
            let mut members = self.about_to_meet(group).await;
            if members.is_empty() {
                continue;
            }
            members.push(Member::in_place(group));
            if !self.try_merge(members.clone()).await {
                for member in members {
                    self.groups[member.group].state = State::Active;
                }
            }
        }
    }

    /// Merges the pieces that will collide some day, and tells whether the board has settled.
    ///
    /// A ship that will hit something may yet be part of an oscillator, as a glider between two
    /// reflectors is.
    async fn merge_collisions(&mut self) -> Outlook {
        while !self.has_active_group() {
            let mut indices = Vec::new();
            let mut pieces = Vec::new();
            for (index, group) in self.groups.iter().enumerate() {
                pause_now_and_then(index).await;
                if let Some(piece) = group.piece() {
                    indices.push(index);
                    pieces.push(piece.clone());
                }
            }
            let pair = match find_collision(&pieces, self.runner).await {
                Forecast::Meeting(pair) => pair,
                Forecast::Never if self.will_hit_wall(&pieces) => return Outlook::Collision,
                Forecast::Never => return Outlook::Settled,
                Forecast::Unknown(limit) => {
                    self.limit = Some(limit);
                    return Outlook::Unknown;
                }
            };
            let members = pair.map(|piece| Member::in_place(indices[piece]));
            let [a, b] = pair.map(|piece| pieces[piece].bounds_around(0));
            let are_near = a.grown(self.effort.max_side()).overlaps(b) && Bitmap::fits(a.union(b));
            let are_far_apart = self.runner.topology == Topology::Plane && !are_near;
            if are_far_apart
                || self.effort == Effort::Hasty
                || !self.try_merge(members.to_vec()).await
            {
                return Outlook::Collision;
            }
            self.merge_neighbors().await;
        }
        Outlook::Active
    }

    /// Tries to make one periodic piece of these groups and whatever they run into.
    async fn try_merge(&mut self, mut members: Vec<Member>) -> bool {
        let words_before = self.runner.words_computed;
        let max_period = self.effort.max_period().min(self.runner.max_period);
        let mut generations = FIRST_RUN.max(self.common_period(&members));
        let limit = loop {
            pause_if_due().await;
            let cells = self.cells_of(&members).await;
            let outcome = self.runner.run_alone(&cells, self.is_odd, generations);
            let (bounds, end) = match outcome.await {
                None => break Some(Limit::Area),
                Some(Outcome::NotPeriodic { bounds, end }) => (bounds, end),
                Some(Outcome::Periodic(piece)) => {
                    self.replace(&members, cells, piece);
                    return true;
                }
            };
            let words_spent = self.runner.words_computed - words_before;
            let is_cut_short = self.effort.cuts_merges_short() && words_spent > self.words_left;
            if self.words_left == 0 || is_cut_short {
                break Some(Limit::Work);
            }
            if bounds.longer_side() > self.effort.max_side() || !Bitmap::fits(bounds) {
                break Some(Limit::Area);
            }
            // It is more than a touch, as an escort may only catch up later.
            let margin = 2 * self.runner.rule.interaction_range();
            if self.add_newcomers(&mut members, bounds.grown(margin)) {
                // In dense ash there are always newcomers, and a longer run cannot wait for the last.
                if self.effort == Effort::Utmost && generations < MAX_PERIOD {
                    generations *= 2;
                }
                continue;
            }
            match end {
                RunEnd::NeverComesBack => break None,
                RunEnd::CutShort(limit) => break Some(limit),
                RunEnd::OutOfGenerations if generations >= max_period => {
                    break Some(Limit::Period(max_period));
                }
                RunEnd::OutOfGenerations => generations = max_period.min(2 * generations),
            }
        };

        if self.effort == Effort::Utmost {
            self.limit = self.limit.or(limit);
        }
        let words_wasted = self.runner.words_computed - words_before;
        self.words_left = self.words_left.saturating_sub(words_wasted);
        for member in members {
            let group = &mut self.groups[member.group];
            if matches!(group.state, State::Untried) {
                group.state = State::Active;
            }
        }
        false
    }

    /// Makes members of the other groups that reach into `rect`, and tells whether there were any.
    fn add_newcomers(&self, members: &mut Vec<Member>, rect: Rect) -> bool {
        let known: HashSet<usize> = members.iter().map(|member| member.group).collect();
        let mut newcomers = self.groups_reaching(rect);
        newcomers.retain(|new| !known.contains(&new.group));
        members.extend(&newcomers);
        !newcomers.is_empty()
    }

    fn add(&mut self, cells: Vec<Cell>, state: State) {
        let Some(bounds) = bounds_of(&cells) else {
            return;
        };
        let reach = match &state {
            State::Periodic(piece) => piece
                .moving_bounds()
                .union(piece.bounds_between(0, IMMINENT)),
            _ => bounds,
        };
        // A group that is too large to run can be part of no merge, so nobody need find it.
        if Bitmap::fits(bounds) {
            self.reaches.insert(self.groups.len(), reach);
        }
        self.groups.push(Group {
            cells,
            reach,
            state,
        });
    }

    /// Puts one periodic group in place of the members.
    fn replace(&mut self, members: &[Member], cells: Vec<Cell>, piece: PeriodicPiece) {
        for member in members {
            let group = &mut self.groups[member.group];
            group.cells = Vec::new();
            group.state = State::Merged;
        }
        self.add(cells, State::Periodic(piece));
    }

    /// The groups that reach into `rect`, each once.
    fn groups_reaching(&self, rect: Rect) -> Vec<Member> {
        let topology = self.runner.topology;
        let mut members = Vec::new();
        for group in self.reaches.near(rect) {
            let Group { reach, state, .. } = &self.groups[group];
            if !matches!(state, State::Merged)
                && let Some(offset) = topology.copies_over(*reach, rect).next()
            {
                members.push(Member { group, offset });
            }
        }
        members
    }

    /// The periodic groups that this one meets before long. There are none if it is not periodic.
    async fn about_to_meet(&self, group: usize) -> Vec<Member> {
        let Some(piece) = self.groups[group].piece() else {
            return Vec::new();
        };
        let mut met = Vec::new();
        let margin = self.runner.rule.interaction_range();
        for near in self.groups_reaching(self.groups[group].reach.grown(margin)) {
            if near.group != group
                && let Some(other) = self.groups[near.group].piece()
                && let Forecast::Meeting(offset) =
                    find_meeting(piece, other, Some(IMMINENT), self.runner).await
            {
                met.push(Member { offset, ..near });
            }
        }
        met
    }

    async fn cells_of(&self, members: &[Member]) -> Vec<Cell> {
        let mut cells = Vec::new();
        for member in members {
            for cell in &self.groups[member.group].cells {
                pause_now_and_then(cells.len()).await;
                cells.push(cell.translated(member.offset));
            }
        }
        cells
    }

    /// The common period of those members that have one, up to the longest that is sought.
    fn common_period(&self, members: &[Member]) -> u64 {
        let max_period = i128::from(self.effort.max_period());
        let mut common = 1;
        for member in members {
            if let Some(piece) = self.groups[member.group].piece() {
                common = lcm(common, piece.motion().period.into()).min(max_period);
            }
        }
        common as u64
    }

    fn has_active_group(&self) -> bool {
        let is_active = |group: &Group| matches!(group.state, State::Untried | State::Active);
        self.groups.iter().any(is_active)
    }

    fn will_hit_wall(&self, pieces: &[PeriodicPiece]) -> bool {
        let is_ship = |piece: &PeriodicPiece| piece.motion().class() == Class::Spaceship;
        matches!(self.runner.topology, Topology::Walled(_)) && pieces.iter().any(is_ship)
    }
}
