//! One thread's share of a search.

use std::ops::Range;
use std::sync::Arc;

use super::findings::{Findings, Unsettled};
use super::queue::Search;
use crate::analysis::{AnalysisError, SoupCensus, SoupOutcome};
use crate::engine::Stop;

/// A census that has met more kinds of object than this starts afresh, so that memory stays flat.
const MAX_KINDS: usize = 20_000;

pub struct Worker {
    search: Arc<Search>,
    census: SoupCensus,
}

/// A soup that could not be run, which is not the same as one that does not settle.
#[derive(Debug, thiserror::Error)]
#[error("the search stopped at {soup}")]
pub struct SoupError {
    soup: String,
    source: AnalysisError,
}

impl Worker {
    /// Fails if the rule cannot be searched.
    pub fn new(search: Arc<Search>) -> Result<Self, AnalysisError> {
        Ok(Self {
            census: SoupCensus::new(&search.series().rule)?,
            search,
        })
    }

    /// Runs soups until `stop` falls due, and says whether there are more. A deadline is heeded only
    /// between soups, so that even a slow one gets done.
    pub fn work(&mut self, stop: &Stop) -> Result<bool, SoupError> {
        while !stop.is_due() {
            let Some(soups) = self.search.hand_out() else {
                return Ok(false);
            };
            self.run_batch(soups, stop)?;
        }
        Ok(true)
    }

    fn run_batch(&mut self, mut soups: Range<u64>, stop: &Stop) -> Result<(), SoupError> {
        let mut batch = Findings::new(self.search.series().clone());
        let when_requested = stop.without_deadline();
        let mut outcome = Ok(());
        while !soups.is_empty() {
            outcome = self.run_soup(soups.start, &mut batch, &when_requested);
            if outcome.is_err() {
                break;
            }
            soups.start += 1;
            if stop.is_due() {
                break;
            }
        }
        self.search.hand_in(batch, soups.clone());
        match outcome {
            Ok(()) | Err(AnalysisError::Stopped) => Ok(()),
            Err(source) => Err(SoupError {
                soup: self.search.series().arguments_for(soups.start),
                source,
            }),
        }
    }

    fn run_soup(
        &mut self,
        index: u64,
        batch: &mut Findings,
        stop: &Stop,
    ) -> Result<(), AnalysisError> {
        if self.census.kinds().len() > MAX_KINDS {
            self.census = SoupCensus::new(&batch.series.rule)?;
        }
        match self.census.count(&batch.series.soup(index).rows(), stop)? {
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
