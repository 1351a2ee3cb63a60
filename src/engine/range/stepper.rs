//! The kernel on a few cells that are alone on the plane.

use super::field::Area;
use super::kernel::{Draft, Kernel, Task, Workspace};
use crate::engine::Stop;
use crate::geometry::{Point, Rect};
use crate::rule::LongRange;

pub struct RangeStepper {
    rule: LongRange,
    kernel: Kernel,
    workspace: Workspace,
}

impl RangeStepper {
    pub fn new(rule: &LongRange) -> Self {
        Self {
            rule: rule.clone(),
            kernel: Kernel::new(rule, crate::simd::level()),
            workspace: Workspace::default(),
        }
    }

    /// The next states of a rectangle that holds all the cells, row by row.
    pub fn next_states(
        &mut self,
        rect: Rect,
        cells: impl Iterator<Item = (Point, u8)>,
        is_odd: bool,
    ) -> Vec<u8> {
        let area = Area {
            columns: 0..rect.width as usize,
            rows: 0..rect.height as usize,
        };
        let task = Task {
            rule: &self.rule,
            area: &area,
            generation: is_odd.into(),
            stop: &Stop::default(),
        };
        let corner = rect.grown(self.kernel.border as i128).corner();
        let read = |stride: usize, states: &mut [u8]| {
            states.fill(0);
            for (point, state) in cells {
                let Point { x, y } = point - corner;
                states[y as usize * stride + x as usize] = state;
            }
        };
        let mut draft = Draft::new(&area);
        self.kernel.run(task, &mut self.workspace, &mut draft, read);
        draft.finish(&area).cells
    }
}
