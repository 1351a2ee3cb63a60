//! The kernel on one window of live and dead cells.

use super::{Kernel, Window, Workspace};
use crate::rule::Rule;

pub struct WindowStepper {
    kernel: Kernel,
    workspace: Workspace,
}

impl WindowStepper {
    pub fn new(rule: &Rule) -> Self {
        let kernel = Kernel::new(rule, crate::simd::level());
        let workspace = kernel.workspace();
        Self { kernel, workspace }
    }

    /// The live cells.
    #[inline]
    pub fn window(&mut self) -> &mut Window {
        &mut self.workspace.planes[0]
    }

    /// Each generation spoils one more ring of cells at the window's rim.
    pub fn advance(&mut self, generations: u32, is_odd: bool) {
        // Any further planes hold the traces of earlier windows.
        self.workspace.planes[1..].fill(Window::EMPTY);
        self.kernel
            .advance(&mut self.workspace, generations, is_odd);
    }
}
