//! Commands that change what is seen, and never the board.

use super::Desk;
use crate::analysis::{self, DEFAULT_MAX_PERIOD};
use crate::app::camera::Tracking;
use crate::app::command::{Command, Look};
use crate::app::jobs::Task;
use crate::app::notices::Severity;
use crate::app::why::{LEGIBLE_ZOOM, Phase};
use crate::picture::View;

impl Desk<'_> {
    pub(super) fn apply_look(&mut self, command: Look) {
        match command {
            Look::Fit => self.fit(),
            Look::ToggleKeepFitted => {
                let was_fitted = self.viewport.tracking == Tracking::Fitted;
                self.viewport.tracking = if was_fitted {
                    Tracking::Still
                } else {
                    Tracking::Fitted
                };
            }
            Look::ZoomIn => self.viewport.zoom([0.0; 2], 1.0),
            Look::ZoomOut => self.viewport.zoom([0.0; 2], -1.0),
            Look::Zoom(about, doublings) => self.viewport.zoom(about, doublings),
            Look::Pan(points) => self.viewport.pan(points),
            Look::Follow(course) => {
                let view = self.viewport.view;
                self.viewport.jump_to(View {
                    zoom: view.zoom.max(3.0),
                    ..view
                });
                self.viewport.tracking = Tracking::Following(course);
            }
            Look::Highlight(shape) => self.insight.highlighted = shape,
            Look::Identify => {
                let board = self.editor.selected().board;
                self.jobs.spawn(Task::Working, move |stop| {
                    Ok(Command::Notify(
                        Severity::Answer,
                        analysis::identify(&board, DEFAULT_MAX_PERIOD, stop)?.to_string(),
                    ))
                });
            }
            Look::ToggleWhy => {
                (self.why.on, self.why.phase) = (!self.why.on, Phase::Decide);
                if self.why.on {
                    self.playback.running = false;
                    let short_of_legible = LEGIBLE_ZOOM + 0.75 - self.viewport.view.zoom;
                    self.viewport.zoom([0.0; 2], short_of_legible.max(0.0));
                }
            }
            Look::ToggleTrails => self.settings.trails ^= true,
            Look::ToggleBoardPanel => {
                self.settings.board_panel ^= true;
                self.settings.insight_panel &= !self.viewport.is_narrow();
            }
            Look::ToggleInsightPanel => {
                self.settings.insight_panel ^= true;
                self.settings.board_panel &= !self.viewport.is_narrow();
            }
            Look::SetTheme(theme) => self.settings.theme = theme,
            Look::DismissHint => self.settings.hint = false,
        }
    }

    pub(super) fn fit(&mut self) {
        let view = self.viewport.fitted(self.editor.board(), &self.settings, 0);
        self.viewport.jump_to(view);
        if self.viewport.tracking != Tracking::Fitted {
            self.viewport.tracking = Tracking::Still;
        }
    }
}
