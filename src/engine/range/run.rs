//! A board on its way through the generations.
//!
//! A generation is a list of jobs, one for each area that is within reach of a change. They only
//! read the field, which takes their results once all are done. So a stop may fall between any two,
//! and a long job can pause between its rows.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::field::{Area, Field, Layout};
use super::kernel::{Draft, Kernel, Outcome, Task, Workspace};
use crate::board::{Board, LEAF_SIDE};
use crate::engine::EngineKind;
use crate::engine::budget::{Claim, Supply};
use crate::engine::{EngineError, Stop};
use crate::geometry::Point;
use crate::rule::{LongRange, Rule};

/// With fewer cells than this for each, more threads cost more than they save.
const CELLS_PER_THREAD: usize = 1 << 15;

/// While a board is made, each of its planes takes a byte for this many cells.
const CELLS_PER_BOARD_BYTE: usize = 4;

/// The areas of tiles, each grown to hold all that were added for its tile.
#[derive(Default)]
struct Areas(HashMap<Point, Area>);

impl Areas {
    fn add(&mut self, key: Point, area: Area) {
        let known = self.0.entry(key).or_insert_with(|| area.clone());
        known.include(&area);
    }
}

struct Job {
    key: Point,
    area: Area,
    progress: Progress,
}

#[derive(Default)]
enum Progress {
    #[default]
    Waiting,
    /// It keeps the workspace that has its sums.
    Paused(Draft, Workspace),
    Done(Outcome),
}

impl Progress {
    fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }

    fn work(
        &mut self,
        kernel: &Kernel,
        task: Task,
        workspace: &mut Workspace,
        read: impl FnOnce(usize, &mut [u8]),
    ) {
        let mut draft = match std::mem::take(self) {
            Self::Paused(draft, kept) => {
                *workspace = kept;
                draft
            }
            Self::Waiting | Self::Done(_) => Draft::new(task.area),
        };
        kernel.run(task, workspace, &mut draft, read);
        *self = if draft.is_complete(task.area) {
            Self::Done(draft.finish(task.area))
        } else {
            Self::Paused(draft, std::mem::take(workspace))
        };
    }
}

pub struct RangeRun {
    rule: Rule,
    pub generation: u128,
    field: Field,
    jobs: Vec<Job>,
    workspaces: Vec<Workspace>,
    most_threads: usize,
    claim: Claim,
}

impl RangeRun {
    /// The board's rule must be a long-range one.
    pub fn new(board: &Board, supply: &Supply) -> Result<Self, EngineError> {
        let rule = board.rule();
        let layout = Layout::new(rule.grid(), rule.range() as usize);
        let mut run = Self {
            rule: rule.clone(),
            generation: board.generation(),
            field: Field::new(layout),
            jobs: Vec::new(),
            workspaces: Vec::new(),
            most_threads: supply.threads.max(1),
            claim: Claim::new(EngineKind::Range.label().name, supply),
        };
        let pattern = board.pattern();
        if pattern.block_count() > (run.claim.limit() / LEAF_SIDE.pow(2)) as u64 {
            return Err(run.claim.beyond_limit());
        }
        let mut occupied = Areas::default();
        let mut outcome = Ok(());
        pattern.for_each_block(pattern.frame().rect(), |corner, planes| {
            for piece in run.field.pieces_of_block(corner) {
                if outcome.is_ok() && !run.field.has_tile(piece.key) {
                    outcome = run.reserve(run.field.bytes() + run.field.tile_bytes());
                }
                if outcome.is_ok() {
                    run.field.put_piece(&piece, planes);
                    occupied.add(piece.key, piece.area);
                }
            }
        });
        outcome?;
        run.plan_jobs(occupied.0);
        Ok(run)
    }

    pub fn board(&self) -> Result<Board, EngineError> {
        let planes = self.rule.planes();
        self.claim
            .check_system(self.field.bytes() / CELLS_PER_BOARD_BYTE * planes)?;
        let pattern = self.field.pattern(planes);
        Ok(Board::new(pattern, self.rule.clone(), self.generation)?)
    }

    /// Whether no cell will ever change again.
    pub fn is_still(&self) -> bool {
        self.jobs.is_empty()
    }

    /// How many threads the next generation can keep busy.
    pub fn useful_threads(&self) -> usize {
        let sizes = self.jobs.iter().map(|job| job.area.size());
        let cells = sizes.fold(0, usize::saturating_add);
        let threads = (cells / CELLS_PER_THREAD).min(self.jobs.len());
        threads.clamp(1, self.most_threads)
    }

    /// Works on the next generation until it is done or `stop` falls due, but always does some.
    pub fn step(
        &mut self,
        rule: &LongRange,
        kernel: &Kernel,
        threads: usize,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        let threads = self.make_room(kernel, threads)?;
        let queue = Mutex::new(self.jobs.iter_mut().filter(|job| !job.progress.is_done()));
        let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |workspace: &mut Workspace| {
            while let Some(job) = next_job() {
                let task = Task {
                    rule,
                    area: &job.area,
                    generation: self.generation,
                    stop,
                };
                let mut rect = self.field.layout.around(job.key, &job.area, kernel.border);
                job.progress
                    .work(kernel, task, workspace, |stride, states| {
                        rect.width = stride as i128;
                        self.field.read(rect, states);
                    });
                if stop.is_due() {
                    break;
                }
            }
        };
        match &mut self.workspaces[..threads] {
            [only] => work(only),
            several => several.par_iter_mut().for_each(work),
        }
        if self.jobs.iter().all(|job| job.progress.is_done()) {
            self.commit();
        }
        Ok(())
    }

    /// Claims the memory for a generation, and gives the number of threads that there is room for.
    fn make_room(&mut self, kernel: &Kernel, threads: usize) -> Result<usize, EngineError> {
        let mut cells = self.field.bytes();
        for job in &self.jobs {
            cells = cells.saturating_add(job.area.size());
            if !self.field.has_tile(job.key) {
                cells = cells.saturating_add(self.field.tile_bytes());
            }
        }
        let each = kernel.workspace_bytes(self.field.layout.side);
        let with_room = self.claim.available().saturating_sub(cells) / each;
        let kept = threads.max(self.workspaces.len()).min(with_room).max(1);
        self.reserve(cells.saturating_add(kept * each))?;
        self.workspaces.resize_with(kept, Workspace::default);
        Ok(threads.min(kept))
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), EngineError> {
        if bytes > self.claim.limit() {
            return Err(self.claim.beyond_limit());
        }
        self.claim
            .check_system(bytes.saturating_sub(self.field.bytes()))?;
        self.claim.resize(bytes);
        if self.claim.bytes() < bytes {
            return Err(self.claim.shortage());
        }
        Ok(())
    }

    fn commit(&mut self) {
        let mut stirred = Vec::new();
        for job in self.jobs.drain(..) {
            if let Progress::Done(Outcome {
                cells,
                stirred: Some(area),
            }) = job.progress
            {
                self.field.write(job.key, &job.area, cells);
                stirred.push((job.key, area));
            }
        }
        self.generation += 1;
        self.plan_jobs(stirred);
    }

    /// Lists a job for all that is within reach of these areas.
    fn plan_jobs(&mut self, stirred: impl IntoIterator<Item = (Point, Area)>) {
        let layout = self.field.layout;
        let reach = self.rule.range() as usize;
        let mut awake = Areas::default();
        for (key, area) in stirred {
            for piece in layout.pieces(layout.around(key, &area, reach)) {
                awake.add(piece.key, piece.area);
            }
        }
        // Where there are fewer tiles than threads, large areas are cut into bands.
        let bands = self.most_threads.div_ceil(awake.0.len().max(1));
        for (key, Area { columns, rows }) in awake.0 {
            let least_height = reach.max(CELLS_PER_THREAD / columns.len());
            let height = rows.len().div_ceil(bands).max(least_height);
            for top in rows.clone().step_by(height) {
                let area = Area {
                    columns: columns.clone(),
                    rows: top..rows.end.min(top + height),
                };
                self.jobs.push(Job {
                    key,
                    area,
                    progress: Progress::Waiting,
                });
            }
        }
    }
}
