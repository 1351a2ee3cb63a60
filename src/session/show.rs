//! Playing a pattern as its LifeViewer script directs. The user can take over at any time.

use super::{BoardId, ClockHold, Playback, Revision, Session, Speed};
use crate::camera::Tracking;
use crate::comments::{Comments, Directions, Looks, Shot};
use crate::geometry::Rect;
use crate::picture::View;

const MAX_RATE: f64 = 100_000.0;

pub struct Show {
    directions: Directions,
    board: BoardId,
    /// The board plays as directed for as long as it has this revision. A restored one never does.
    revision: Option<Revision>,
    /// The pattern at the start, and the view that fitted it.
    bounds: Rect,
    fitted_zoom: f64,
    /// Generations from the start, at the last frame.
    elapsed: u128,
    /// The shot that the camera is on its way to, and the seconds that it has stood there.
    next_shot: usize,
    waited: f64,
    hold: Option<ClockHold>,
}

impl Session {
    /// Takes up the script of a board that has just been opened, if it has one. A board that is
    /// `restored` only gets its colours, and one that has its `own_view` keeps that.
    pub(super) fn begin_show(&mut self, is_restored: bool, has_own_view: bool) {
        let Some(Comments { directions, .. }) = Comments::of_script(&self.document().comments)
        else {
            return;
        };
        if !is_restored {
            self.take_speed(&directions.shots[0], &directions);
            if directions.starts_running {
                self.playback = Playback::Running;
            }
            if directions.keeps_fitted && !has_own_view {
                self.camera.tracking = Tracking::Fitted;
            } else if directions.moves_camera && !has_own_view {
                self.camera.tracking = Tracking::Directed;
            }
        }
        self.show = Some(Show {
            directions,
            board: self.board_id(),
            revision: (!is_restored).then(|| self.state.latest_revision()),
            bounds: self.board().bounds().unwrap_or(Rect::new(0, 0, 1, 1)),
            fitted_zoom: self.camera.view.zoom,
            elapsed: 0,
            next_shot: 0,
            waited: 0.0,
            hold: None,
        });
    }

    /// Starts the script again from the first generation, or stops following it.
    pub fn follow_script(&mut self, follows: bool) {
        self.show = None;
        if follows {
            self.restart();
            self.fit_view();
            self.begin_show(false, false);
        }
    }

    /// The colours and grid that the board's script asks for, while that is followed.
    pub fn script_looks(&self) -> Option<&Looks> {
        let show = self
            .show
            .as_ref()
            .filter(|show| show.board == self.board_id())?;
        Some(&show.directions.looks)
    }

    fn playing_show(&self) -> Option<&Show> {
        let is_playing = |show: &&Show| {
            show.board == self.board_id() && show.revision == Some(self.state.latest_revision())
        };
        self.show.as_ref().filter(is_playing)
    }

    /// Whether the script is holding the generation still for a while.
    pub fn is_at_waypoint(&self) -> bool {
        self.show.as_ref().is_some_and(|show| show.hold.is_some())
    }

    /// The next generation at which the script has something to do, so that a run must not pass it.
    pub(super) fn next_cue(&self) -> Option<u128> {
        let directions = &self
            .playing_show()
            .filter(|_| self.is_running())?
            .directions;
        let start = *self.span().start();
        let pauses = directions.shots.iter().filter(|shot| shot.seconds > 0.0);
        let cues = pauses
            .map(|shot| shot.generation)
            .chain(directions.stop_at)
            .chain(directions.loop_at);
        let cues = cues.map(|elapsed| start.saturating_add(elapsed));
        cues.filter(|&cue| cue > self.board().generation()).min()
    }

    /// Does what the script asks in a frame of so many seconds. Gives any caption that is now due.
    pub fn direct(&mut self, seconds: f64) -> Option<String> {
        let is_playing = self.playing_show().is_some();
        let mut show = self.show.take()?;
        show.hold = None;
        let mut caption = None;
        if is_playing {
            self.stop_or_loop(&mut show);
            caption = self.pass_shots(&mut show, seconds);
            if self.camera.tracking == Tracking::Directed {
                self.camera.center_on(show.view(self.camera.view));
            }
        }
        self.show = Some(show);
        caption
    }

    fn stop_or_loop(&mut self, show: &mut Show) {
        let elapsed = |session: &Self| session.board().generation() - session.span().start();
        if self.is_running() && elapsed(self) > show.elapsed {
            if show.directions.stop_at == Some(elapsed(self)) {
                self.pause();
            } else if show.directions.loop_at == Some(elapsed(self)) {
                self.restart();
                show.elapsed = u128::MAX;
            }
        }
        if elapsed(self) < show.elapsed {
            show.next_shot = 0;
            show.waited = 0.0;
        }
        show.elapsed = elapsed(self);
    }

    fn pass_shots(&mut self, show: &mut Show, seconds: f64) -> Option<String> {
        let mut caption = None;
        let shots = &show.directions.shots;
        while let Some(shot) = shots
            .get(show.next_shot)
            .filter(|shot| shot.generation <= show.elapsed)
        {
            if shot.generation == show.elapsed && show.waited < shot.seconds {
                if self.is_running() {
                    show.waited += seconds;
                    show.hold = Some(self.hold_clock());
                }
                break;
            }
            if show.next_shot == 0 {
                caption.clone_from(&shot.caption);
            }
            show.next_shot += 1;
            show.waited = 0.0;
            if let Some(next) = shots.get(show.next_shot) {
                caption = next.caption.clone().or(caption);
                if next.rate(true) != shot.rate(true) {
                    self.take_speed(next, &show.directions);
                }
            }
        }
        caption
    }

    fn take_speed(&mut self, shot: &Shot, directions: &Directions) {
        if let Some(rate) = shot.rate(directions.starts_running) {
            self.speed = Speed::Rate(rate.clamp(1.0, MAX_RATE) as u32);
        }
    }
}

impl Show {
    /// Where the camera should be now, on the lattice of the `present` view.
    fn view(&self, present: View) -> View {
        let Directions {
            shots,
            velocity,
            growth,
            ..
        } = &self.directions;
        let from = &shots[self.next_shot.saturating_sub(1)];
        let to = shots.get(self.next_shot).unwrap_or(from);
        let share = if to.generation > from.generation {
            (self.elapsed - from.generation) as f64 / (to.generation - from.generation) as f64
        } else if to.seconds > 0.0 {
            (self.waited / to.seconds).min(1.0)
        } else {
            1.0
        };
        let between = |from: f64, to: f64| from + (to - from) * share;
        let elapsed = self.elapsed as f64;
        let place =
            [0, 1].map(|axis| between(from.place[axis], to.place[axis]) + velocity[axis] * elapsed);

        let zoom_of = |shot: &Shot| shot.scale.map_or(self.fitted_zoom, f64::log2);
        let growth = growth[0].max(growth[1]).max(0.0) * elapsed;
        let zoom = between(zoom_of(from), zoom_of(to))
            - (1.0 + growth / self.bounds.longer_side() as f64).log2();
        let middle = View {
            zoom: zoom.clamp(View::MIN_ZOOM, View::MAX_ZOOM),
            ..View::fitting(self.bounds, [1.0; 2], present.lattice)
        };
        let view = middle.panned(middle.pixels_across(place));
        if view.is_valid() { view } else { present }
    }
}
