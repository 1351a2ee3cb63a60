//! The window's searches, of which one is shown and may run, and the system that looks after it.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::background::{BackgroundSearch, SearchState};
use super::listing::{Filter, Listing};
use crate::app::base::{AppSystems, Background, Sessions, Settings};
use crate::board::SymmetryGroup;
use crate::rule::Rule;
use crate::search::{Findings, Series};
use crate::session::{Activity, Job, Jobs, SessionId};

const LISTING_INTERVAL: Duration = Duration::from_millis(250);
/// The fastest that a thumbnail moves.
const FRAME_TIME: Duration = Duration::from_millis(83);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Searches>();
    app.add_systems(
        Update,
        (follow_rule, update_search)
            .chain()
            .after(AppSystems::Results)
            .before(AppSystems::Browse),
    );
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

    pub fn pause(&mut self) {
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

    /// How long the window may sleep before the open panel changes, if it will.
    pub fn frame_time(&self) -> Option<Duration> {
        let mut rows = self.listing().into_iter().flat_map(|listing| &listing.rows);
        let moves = rows.any(|row| row.film.as_ref().is_none_or(|film| film.moves()));
        let changes = moves || self.is_running() || self.needs_listing();
        changes.then_some(FRAME_TIME)
    }

    /// Searches this rule, from where an earlier search of it left off if there was one.
    pub(super) fn search(&mut self, rule: Rule, symmetry: SymmetryGroup, jobs: &mut Jobs) {
        let is_same = |earlier: &&BackgroundSearch| {
            earlier.series().rule == rule && earlier.series().symmetry == symmetry
        };
        let earlier = self.iter().find(is_same).map(|earlier| earlier.owner);
        match earlier {
            Some(owner) => self.show_again(owner),
            None => self.show_findings(Findings::new(Series {
                rule,
                symmetry,
                root: Series::fresh_root(),
            })),
        }
        if let Some(shown) = self.shown_mut() {
            shown.resume(jobs);
        }
    }

    /// Shows these results, paused.
    pub fn show_findings(&mut self, findings: Findings) {
        self.show(BackgroundSearch::paused(findings));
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
    settings: Res<Settings>,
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
    let is_wanted = settings.search_panel && !matches!(shown.state, SearchState::Paused);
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
    settings: Res<Settings>,
    mut jobs: ResMut<Background>,
) {
    if let Some(shown) = searches.shown_mut() {
        shown.update();
    }
    if settings.search_panel {
        searches.update_listing(&mut jobs);
    }
}
