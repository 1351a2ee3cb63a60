//! The rows of the search panel, which a job makes from the findings so far.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use web_time::Instant;

use crate::analysis::{Class, Motion};
use crate::app::insight::{Caption, Film};
use crate::board::{Board, counted};
use crate::formats;
use crate::search::{Find, Findings, Search, Series};

/// A search can find far more kinds than are worth laying out.
const MAX_ROWS: usize = 300;
/// Films that take longer are left to the next listing.
const FILMING_TIME: Duration = Duration::from_millis(100);

/// The class of object to list, or `None` for everything.
pub type Filter = Option<Class>;

pub struct Listing {
    pub series: Series,
    pub filter: Filter,
    pub soups: u64,
    /// The rarest first.
    pub rows: Vec<Row>,
    /// How many commoner kinds have no row.
    pub left_out: usize,
}

pub struct Row {
    pub subject: Subject,
    pub title: String,
    pub detail: String,
    /// The first soups that gave this.
    pub samples: Vec<u64>,
    /// `None` until it has been made.
    pub film: Option<Arc<Film>>,
    count: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Object {
        apgcode: String,
        motion: Motion,
    },
    /// Soups that did not settle, for which the first one stands.
    Unsettled {
        first: u64,
    },
}

impl Listing {
    /// It takes over the films of the `previous` listing, if that was of the same series.
    pub async fn new(search: &Search, filter: Filter, previous: Option<&Self>) -> Self {
        let mut listing = search.inspect(|findings| Self::without_films(findings, filter));
        let mut films = HashMap::default();
        if let Some(previous) = previous.filter(|previous| previous.series == listing.series) {
            films.extend(previous.rows.iter().map(|row| (&row.subject, &row.film)));
        }
        let end_of_filming = Instant::now() + FILMING_TIME;
        for row in &mut listing.rows {
            row.film = films.get(&row.subject).copied().cloned().flatten();
            if row.film.is_none() && Instant::now() < end_of_filming {
                // A row that cannot be filmed says why when it is opened.
                let film = row.subject.film(&listing.series).await;
                row.film = Some(Arc::new(film.unwrap_or_default()));
            }
        }
        listing
    }

    fn without_films(findings: &Findings, filter: Filter) -> Self {
        let mut finds = findings.ranking();
        finds.retain(|(_, find)| filter.is_none_or(|class| find.motion.class() == class));
        finds.sort_by_key(|(_, find)| {
            let is_spaceship = find.motion.class() == Class::Spaceship;
            let interest = (is_spaceship, find.motion.period, find.population);
            (find.count, Reverse(interest))
        });
        let mut rows = Vec::new();
        if filter.is_none() {
            for (fate, indices) in &findings.unsettled {
                rows.push(Row::of_unsettled(&fate.reason, indices));
            }
        }
        for &(apgcode, find) in finds.iter().take(MAX_ROWS) {
            rows.push(Row::of_find(apgcode, find, &findings.series));
        }
        rows.sort_by_key(|row| row.count);
        rows.truncate(MAX_ROWS);
        Self {
            series: findings.series.clone(),
            filter,
            soups: findings.soups.len(),
            left_out: finds.len().saturating_sub(MAX_ROWS),
            rows,
        }
    }

    /// Whether it shows all that there is to show of this search.
    pub fn is_complete_for(&self, search: &Search, filter: Filter) -> bool {
        self.series == *search.series()
            && self.filter == filter
            && self.soups == search.soups_run()
            && self.rows.iter().all(|row| row.film.is_some())
    }
}

impl Row {
    fn of_find(apgcode: &str, find: &Find, series: &Series) -> Self {
        let caption = Caption {
            count: find.count,
            name: find.name.as_deref(),
            noun: find.motion.class().noun(),
            population: find.population,
            period: find.motion.period,
            speed: find.motion_in(series).speed(),
        };
        Self {
            subject: Subject::Object {
                apgcode: apgcode.to_owned(),
                motion: find.motion,
            },
            title: caption.title(),
            detail: caption.detail(),
            samples: find.samples.clone(),
            film: None,
            count: find.count,
        }
    }

    fn of_unsettled(reason: &str, indices: &[u64]) -> Self {
        Self {
            subject: Subject::Unsettled { first: indices[0] },
            title: counted(indices.len(), "unsettled soup"),
            detail: reason.to_owned(),
            samples: indices.iter().copied().take(Find::MAX_SAMPLES).collect(),
            film: None,
            count: indices.len() as u64,
        }
    }
}

impl Subject {
    async fn film(&self, series: &Series) -> anyhow::Result<Film> {
        match self {
            Self::Object { apgcode, motion } => {
                let board = object_board(apgcode, series)?;
                Film::of_period(board, *motion).await
            }
            Self::Unsettled { first } => Film::of_opening(series.board(*first)?).await,
        }
    }
}

pub fn object_board(apgcode: &str, series: &Series) -> anyhow::Result<Board> {
    let loaded = formats::read(apgcode.as_bytes(), Some(&series.rule))?;
    Ok(loaded.document.board)
}
