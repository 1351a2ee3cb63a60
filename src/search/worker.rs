//! One thread's share of a search.

use std::ops::Range;
use std::time::Duration;

use web_time::Instant;

use super::error::SearchError;
use super::findings::{Findings, Unsettled};
use super::queue::Search;
use crate::analysis::{AnalysisError, SoupCensus, SoupOutcome};

/// A census that has met more kinds of object than this starts afresh, so that memory stays flat.
const MAX_KINDS: usize = 20_000;
/// A slow batch is cut short after this long, so that its findings show, and a stop loses few.
const MAX_BATCH_TIME: Duration = Duration::from_millis(50);

pub struct Worker<'a> {
    search: &'a Search,
    census: SoupCensus,
}

impl<'a> Worker<'a> {
    /// Fails if the rule cannot be searched.
    pub fn new(search: &'a Search) -> Result<Self, SearchError> {
        let census = SoupCensus::new(&search.series().rule).map_err(SearchError::unsuitable)?;
        Ok(Self { search, census })
    }

    /// Runs soups until there are no more. If it is dropped before that, the search counts nothing
    /// from its last batch on.
    pub async fn work(&mut self) -> Result<(), SearchError> {
        while let Some(soups) = self.search.hand_out() {
            self.run_batch(soups).await?;
        }
        Ok(())
    }

    async fn run_batch(&mut self, mut soups: Range<u64>) -> Result<(), SearchError> {
        let mut batch = Findings::new(self.search.series().clone());
        let began = Instant::now();
        let mut outcome = Ok(());
        while !soups.is_empty() {
            outcome = self.run_soup(soups.start, &mut batch).await;
            if outcome.is_err() {
                break;
            }
            soups.start += 1;
            if began.elapsed() >= MAX_BATCH_TIME {
                break;
            }
        }
        self.search.hand_in(batch, soups.clone());
        outcome.map_err(|cause| SearchError::Soup {
            soup: self.search.series().arguments_for(soups.start),
            cause: cause.to_string(),
        })
    }

    async fn run_soup(&mut self, index: u64, batch: &mut Findings) -> Result<(), AnalysisError> {
        if self.census.kinds().len() > MAX_KINDS {
            self.census = SoupCensus::new(&batch.series.rule)?;
        }
        let soup = batch.series.soup(index).pattern(&batch.series.rule);
        match self.census.count(soup).await? {
            SoupOutcome::Settled(counts) => {
                // The copy frees the census to be asked for its kinds.
                let counts = counts.to_vec();
                for counted in counts {
                    let kind = &self.census.kinds()[counted.kind];
                    batch.count(index, kind, counted.count.into());
                }
            }
            SoupOutcome::Unsettled(why) => {
                let fate = Unsettled {
                    reason: why.to_string(),
                    explodes: why.is_explosion(),
                };
                batch.unsettled.entry(fate).or_default().push(index);
            }
        }
        batch.soups.insert(index..index + 1);
        Ok(())
    }
}
