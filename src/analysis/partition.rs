//! Sorting a board's cells into periodic bodies and the active rest.
//!
//! The survey starts from clusters and only ever merges them. A cluster that does not come back when
//! run alone may be part of something larger, so it *gathers* whatever it runs into and tries again.
//! Bodies that meet are gathered likewise. Whatever is left is active.

use foldhash::HashMap;

use super::bitmap::{MAX_SIDE, bounds_of};
use super::encounter::{collision, meeting};
use super::field::{Field, live_cells};
use super::motion::{Class, lcm};
use super::orbit::{Body, Lab, Outcome};
use super::space::{Space, squares};
use super::{AnalysisError, MAX_CELLS, unless_stopped};
use crate::board::Pattern;
use crate::engine::Stop;
use crate::geometry::{Point, Rect};

/// The longest period that a census finds.
const MAX_PERIOD: u64 = 1024;
/// Every cluster is run this long, which is enough for the common objects.
const FIRST_LOOK: u64 = 16;
/// Bodies that will collide within this many generations are already active.
const IMMINENT: i128 = 8;
/// Gathering ends when it has spread this wide.
const MAX_GATHERED_SIDE: i128 = 256;

/// After how many words of vain gathering a board counts as chaotic, and gets only first looks.
#[derive(Clone, Copy)]
pub enum Patience {
    /// Enough to tell whether the board has settled, since gathering seldom fails on one that has.
    Short = 1 << 15,
    /// Enough to find the larger oscillators among some activity.
    Long = 1 << 19,
}

pub struct Survey {
    /// Each is periodic alone. It may still be several objects that lie close together.
    pub bodies: Vec<Body>,
    /// The cells of each active region.
    pub active: Vec<Vec<Point>>,
    /// Whether nothing is active, or ever will be.
    pub is_settled: bool,
}

pub fn survey(
    pattern: &Pattern,
    lab: &mut Lab,
    patience: Patience,
    stop: &Stop,
) -> Result<Survey, AnalysisError> {
    if pattern.count() > MAX_CELLS {
        return Err(AnalysisError::TooLarge);
    }
    let clusters = Field::new(live_cells(pattern), lab.space).into_clusters();
    let mut surveyor = Surveyor {
        lab,
        stop,
        groups: Vec::new(),
        index: HashMap::default(),
        checked: 0,
        patience: patience as usize,
    };
    for cells in clusters {
        unless_stopped(stop)?;
        let body = surveyor
            .lab
            .trial(&cells, FIRST_LOOK)
            .and_then(Outcome::body);
        surveyor.add(cells, body.map_or(State::Untried, State::Periodic));
    }
    surveyor.gather_strays()?;
    surveyor.gather_neighbors()?;
    let is_settled = surveyor.gather_collisions()?;

    let mut survey = Survey {
        bodies: Vec::new(),
        active: Vec::new(),
        is_settled,
    };
    for group in surveyor.groups {
        match group.state {
            State::Periodic(body) => survey.bodies.push(body),
            State::Untried | State::Active => survey.active.push(group.cells),
            State::Merged => {}
        }
    }
    Ok(survey)
}

struct Group {
    cells: Vec<Point>,
    /// Where others must look for it.
    reach: Rect,
    state: State,
}

enum State {
    Periodic(Body),
    /// Not periodic alone, and not yet tried with its surroundings.
    Untried,
    Active,
    Merged,
}

/// A group, and the offset of the image of it that is meant.
type Member = (usize, Point);

struct Surveyor<'a> {
    lab: &'a mut Lab,
    stop: &'a Stop,
    groups: Vec<Group>,
    /// The groups that reach each square of the grid.
    index: HashMap<Point, Vec<usize>>,
    /// The groups before this one have been checked against their neighbours.
    checked: usize,
    /// What is left of the [`Patience`].
    patience: usize,
}

impl Surveyor<'_> {
    fn add(&mut self, cells: Vec<Point>, state: State) {
        let Some(bounds) = bounds_of(&cells) else {
            return;
        };
        let reach = match &state {
            State::Periodic(body) => body.halo().union(body.sweep(0, IMMINENT)),
            _ => bounds,
        };
        if bounds.width.max(bounds.height) <= MAX_SIDE {
            for square in self
                .lab
                .space
                .parts(reach)
                .flat_map(|(part, _)| squares(part))
            {
                self.index
                    .entry(square)
                    .or_default()
                    .push(self.groups.len());
            }
        }
        self.groups.push(Group {
            cells,
            reach,
            state,
        });
    }

    fn body(&self, group: usize) -> Option<&Body> {
        if let State::Periodic(body) = &self.groups[group].state {
            Some(body)
        } else {
            None
        }
    }

    /// The groups that reach into `rect`, each once.
    fn reaching(&self, rect: Rect) -> Vec<Member> {
        let space = self.lab.space;
        let squares = space.parts(rect).flat_map(|(part, _)| squares(part));
        let mut near: Vec<usize> = squares
            .filter_map(|square| self.index.get(&square))
            .flatten()
            .copied()
            .collect();
        near.sort_unstable();
        near.dedup();
        near.retain(|&group| !matches!(self.groups[group].state, State::Merged));
        near.into_iter()
            .filter_map(|group| Some((group, space.images(self.groups[group].reach, rect).next()?)))
            .collect()
    }

    fn gather_strays(&mut self) -> Result<(), AnalysisError> {
        for group in 0..self.groups.len() {
            if matches!(self.groups[group].state, State::Untried) && self.patience > 0 {
                self.gather(vec![(group, Point::default())])?;
            }
        }
        Ok(())
    }

    /// Merges the bodies that lie side by side or are about to collide, or else marks them active.
    fn gather_neighbors(&mut self) -> Result<(), AnalysisError> {
        while self.checked < self.groups.len() {
            unless_stopped(self.stop)?;
            let group = self.checked;
            self.checked += 1;
            let Some(body) = self.body(group) else {
                continue;
            };
            let met = |(other, _): Member| {
                Some((
                    other,
                    meeting(body, self.body(other)?, Some(IMMINENT), self.lab)?,
                ))
            };
            let near = self.reaching(self.groups[group].reach.grown(2)).into_iter();
            let mut members: Vec<Member> = near
                .filter(|&(other, _)| other != group)
                .filter_map(met)
                .collect();
            members.push((group, Point::default()));
            if members.len() > 1 && !self.gather(members.clone())? {
                members
                    .iter()
                    .for_each(|&(member, _)| self.groups[member].state = State::Active);
            }
        }
        Ok(())
    }

    /// Whether the board has settled. A ship that will hit something may yet be part of an
    /// oscillator, as a glider between two reflectors is.
    fn gather_collisions(&mut self) -> Result<bool, AnalysisError> {
        while !self
            .groups
            .iter()
            .any(|group| matches!(group.state, State::Untried | State::Active))
        {
            let periodic =
                (0..self.groups.len()).filter_map(|group| Some((group, self.body(group)?.clone())));
            let (groups, bodies): (Vec<usize>, Vec<Body>) = periodic.unzip();
            let Some(pair) = collision(&bodies, self.lab, self.stop)? else {
                let has_ship = bodies
                    .iter()
                    .any(|body| body.motion().class() == Class::Spaceship);
                return Ok(!(has_ship && matches!(self.lab.space, Space::Walled(_))));
            };
            if !self.gather(pair.map(|at| (groups[at], Point::default())).to_vec())? {
                break;
            }
            self.gather_neighbors()?;
        }
        Ok(false)
    }

    /// Tries to make one body of these groups and whatever they run into.
    fn gather(&mut self, mut members: Vec<Member>) -> Result<bool, AnalysisError> {
        let work_before = self.lab.work;
        let periods = members
            .iter()
            .filter_map(|&(group, _)| Some(self.body(group)?.motion().period));
        let common_period = periods.fold(1, |common, period| {
            MAX_PERIOD.min(lcm(common.into(), period.into()) as u64)
        });
        let mut generations = FIRST_LOOK.max(common_period);
        loop {
            unless_stopped(self.stop)?;
            let placed = |&(group, image): &Member| {
                self.groups[group]
                    .cells
                    .iter()
                    .map(move |&cell| cell + image)
            };
            let cells: Vec<Point> = members.iter().flat_map(placed).collect();
            let (envelope, for_good) = match self.lab.trial(&cells, generations) {
                Some(Outcome::Returned(body)) => {
                    for (group, _) in members {
                        self.groups[group] = Group {
                            cells: Vec::new(),
                            state: State::Merged,
                            ..self.groups[group]
                        };
                    }
                    self.add(cells, State::Periodic(body));
                    return Ok(true);
                }
                Some(Outcome::Strayed { envelope, for_good }) => (envelope, for_good),
                None => break,
            };
            if self.patience == 0 || envelope.width.max(envelope.height) > MAX_GATHERED_SIDE {
                break;
            }
            // The margin is wider than a touch, to take in escorts that will only catch up later.
            let mut newcomers = self.reaching(envelope.grown(4));
            newcomers.retain(|newcomer| members.iter().all(|member| member.0 != newcomer.0));
            if newcomers.is_empty() {
                if for_good || generations == MAX_PERIOD {
                    break;
                }
                generations = MAX_PERIOD.min(2 * generations);
            }
            members.append(&mut newcomers);
        }
        self.patience = self.patience.saturating_sub(self.lab.work - work_before);
        for (group, _) in members {
            if let state @ State::Untried = &mut self.groups[group].state {
                *state = State::Active;
            }
        }
        Ok(false)
    }
}
