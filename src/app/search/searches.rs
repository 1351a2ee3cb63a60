//! The window's searches, of which one is shown and may run, and the system that looks after it.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::background::{BackgroundSearch, SearchState};
use super::listing::{Filter, Listing};
use crate::app::base::{
    AddFrameNeed, AppSystems, Background, Dock, NextFrame, Panel, Panels, Sessions, SheetHeight,
    Tenure, WindowLayout,
};
use crate::app::files::{Autosaving, WindingDown};
use crate::board::SymmetryGroup;
use crate::jobs::{Activity, Job, Jobs, SessionId};
use crate::rule::Rule;
use crate::search::{Findings, Series};
use crate::storage::SearchName;

const LISTING_INTERVAL: Duration = Duration::from_millis(250);
/// The fastest that a thumbnail moves.
const FRAME_TIME: Duration = Duration::from_millis(83);

pub const SEARCH_PANEL: Panel = Panel {
    name: "search panel",
    dock: Dock::Right,
    tenure: Tenure::UntilClosed,
    sheet_height: SheetHeight::Tall,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Searches>();
    app.add_systems(
        Update,
        (follow_rule, update_search, keep_searches)
            .chain()
            .after(AppSystems::Results)
            .before(AppSystems::Browse),
    );
    app.add_observer(|_: On<WindingDown>, mut searches: ResMut<Searches>| searches.pause());
    app.add_frame_need(|world| {
        let is_shown = world.resource::<WindowLayout>().shows(SEARCH_PANEL);
        world.resource::<Searches>().next_frame(is_shown)
    });
}

#[derive(Resource, Default)]
pub struct Searches {
    pub(super) filter: Filter,
    /// The one that is shown is last. The others wait, so that no change of rule loses a find.
    all: Vec<BackgroundSearch>,
    listing: Option<Arc<Listing>>,
    listing_job: Option<Job<Listing>>,
    listed_at: Option<Instant>,
}

impl Searches {
    pub fn shown(&self) -> Option<&BackgroundSearch> {
        self.all.last()
    }

    pub fn shown_mut(&mut self) -> Option<&mut BackgroundSearch> {
        self.all.last_mut()
    }

    /// The one that was shown last comes first.
    pub fn iter(&self) -> impl Iterator<Item = &BackgroundSearch> {
        self.all.iter().rev()
    }

    pub fn is_running(&self) -> bool {
        self.shown().is_some_and(BackgroundSearch::is_running)
    }

    fn pause(&mut self) {
        if let Some(shown) = self.shown_mut() {
            shown.pause();
        }
    }

    /// The rows for the search that is shown, once there are any.
    pub(super) fn listing(&self) -> Option<&Arc<Listing>> {
        let series = self.shown()?.series();
        let is_current = |listing: &&Arc<Listing>| listing.series == *series;
        self.listing.as_ref().filter(is_current)
    }

    fn next_frame(&self, is_panel_shown: bool) -> NextFrame {
        if !is_panel_shown {
            return NextFrame::Soon.only_if(self.is_running());
        }
        let mut rows = self.listing().into_iter().flat_map(|listing| &listing.rows);
        let moves = rows.any(|row| row.film.as_ref().is_none_or(|film| film.moves()));
        let changes = moves || self.is_running() || self.needs_listing();
        NextFrame::Animation(FRAME_TIME).only_if(changes)
    }

    /// Searches this rule, from where an earlier search of it left off if there was one.
    pub(super) fn search(&mut self, rule: Rule, symmetry: SymmetryGroup, jobs: &mut Jobs) {
        let is_offered = SymmetryGroup::for_rule(&rule).contains(&symmetry);
        let symmetry = if is_offered {
            symmetry
        } else {
            SymmetryGroup::C1
        };
        let is_same = |earlier: &&BackgroundSearch| {
            earlier.series().rule == rule && earlier.series().symmetry == symmetry
        };
        let earlier = self.iter().find(is_same).map(|earlier| earlier.owner);
        match earlier {
            Some(owner) => self.show_again(owner),
            None => {
                let root = Series::fresh_root();
                self.show_findings(
                    Findings::new(Series {
                        rule,
                        symmetry,
                        root,
                    }),
                    None,
                );
            }
        }
        if let Some(shown) = self.shown_mut() {
            shown.resume(jobs);
        }
    }

    /// Shows these results, paused. `name` is that of the file that they were kept in, if they were.
    pub fn show_findings(&mut self, findings: Findings, name: Option<SearchName>) {
        let is_it = |open: &&BackgroundSearch| Some(&open.name) == name.as_ref();
        match self.all.iter().find(is_it) {
            Some(open) => self.show_again(open.owner),
            None => self.show(BackgroundSearch::paused(findings, name)),
        }
    }

    pub(super) fn show_again(&mut self, owner: SessionId) {
        if let Some(place) = self.all.iter().position(|search| search.owner == owner) {
            let search = self.all.remove(place);
            self.show(search);
        }
    }

    fn show(&mut self, search: BackgroundSearch) {
        self.pause();
        // A rule that was only passed on the way to another has found nothing, and is forgotten.
        let has_finds = |findings: &Findings| !findings.objects.is_empty();
        self.all.retain(|earlier| earlier.search.inspect(has_finds));
        self.all.push(search);
        self.listing = None;
        self.list_at_once();
    }

    pub(super) fn list_at_once(&mut self) {
        self.listing_job = None;
        self.listed_at = None;
    }

    fn needs_listing(&self) -> bool {
        let (Some(shown), Some(listing)) = (self.shown(), &self.listing) else {
            return self.shown().is_some();
        };
        !listing.is_complete_for(&shown.search, self.filter)
    }

    fn update_listing(&mut self, jobs: &mut Jobs) {
        if let Some(job) = &self.listing_job {
            let Some(result) = job.take_result() else {
                return;
            };
            self.listing = result.ok().map(Arc::new);
            self.listing_job = None;
        }
        let is_recent = |time: Instant| time.elapsed() < LISTING_INTERVAL;
        if self.listed_at.is_some_and(is_recent) || !self.needs_listing() {
            return;
        }
        let Some(shown) = self.shown() else {
            return;
        };
        let search = Arc::clone(&shown.search);
        let filter = self.filter;
        let previous = self.listing.clone();
        self.listing_job = Some(jobs.start(shown.owner, Activity::Observing, async move {
            Ok(Listing::new(&search, filter, previous.as_deref()).await)
        }));
        self.listed_at = Some(Instant::now());
    }
}

/// A change to the rule that is being searched takes the search along. Going to another tab does
/// not, nor does anything while the search is paused or out of sight.
fn follow_rule(
    mut searches: ResMut<Searches>,
    sessions: Res<Sessions>,
    panels: Res<Panels>,
    mut jobs: ResMut<Background>,
    mut last_seen: Local<Option<(SessionId, Rule)>>,
) {
    let session = sessions.shown();
    let rule = plane_rule(&sessions);
    let Some((last_session, last_rule)) = last_seen.replace((session.id(), rule.clone())) else {
        return;
    };
    let Some(shown) = searches.shown() else {
        return;
    };
    let has_changed = last_session == session.id() && last_rule != rule;
    let is_wanted = panels.is_open(SEARCH_PANEL) && !matches!(shown.state, SearchState::Paused);
    if has_changed && is_wanted && shown.series().rule == last_rule {
        let symmetry = shown.series().symmetry;
        searches.search(rule, symmetry, &mut jobs);
    }
}

/// The rule of the board on screen. Soups always run on the infinite plane.
pub(super) fn plane_rule(sessions: &Sessions) -> Rule {
    sessions.shown().board().rule().with_grid(default())
}

fn update_search(
    mut searches: ResMut<Searches>,
    panels: Res<Panels>,
    mut jobs: ResMut<Background>,
) {
    if let Some(shown) = searches.shown_mut() {
        shown.update();
    }
    if panels.is_open(SEARCH_PANEL) {
        searches.update_listing(&mut jobs);
    }
}

/// Tells the autosave of each search that has found anything since it was last told.
fn keep_searches(mut searches: ResMut<Searches>, autosaving: Option<ResMut<Autosaving>>) {
    let Some(mut autosaving) = autosaving else {
        return;
    };
    for search in &mut searches.all {
        let now = (search.search.soups_run(), search.is_running());
        let has_finds = |findings: &Findings| !findings.objects.is_empty();
        if now != search.noted && search.search.inspect(has_finds) {
            autosaving.note_search(&search.name, &search.search, search.is_running());
            search.noted = now;
        }
    }
}
