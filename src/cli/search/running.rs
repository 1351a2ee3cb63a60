//! While a search runs: reporting on it, and saving its results.

use std::io::{self, IsTerminal as _};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::destination::Destination;
use crate::board::{counted, grouped};
use crate::cli::terminal;
use crate::engine::Stop;
use crate::search::{News, Search, SearchError};

const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Returns when every soup is done, one fails, or `stop` is requested.
pub fn run(
    search: &mut Search,
    threads: usize,
    destination: &Destination,
    stop: &Stop,
) -> anyhow::Result<()> {
    let mut watcher = Watcher::new(search, destination);
    let outcome = search.run(threads, stop, |search| watcher.tick(search));
    watcher.print_news(search);
    match outcome {
        // The caller says so once the results are delivered.
        Err(SearchError::Exploding { .. }) => Ok(()),
        outcome => Ok(outcome?),
    }
}

struct Watcher<'a> {
    destination: &'a Destination,
    /// Hidden unless standard error is a terminal.
    status_line: ProgressBar,
    began: Instant,
    soups_at_start: u64,
    last_save: Instant,
}

impl<'a> Watcher<'a> {
    fn new(search: &Search, destination: &'a Destination) -> Self {
        let style = ProgressStyle::with_template("{elapsed}  {wide_msg}");
        let status_line = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_finish(ProgressFinish::AndClear);
        Self {
            destination,
            status_line,
            began: Instant::now(),
            soups_at_start: search.soups_run(),
            last_save: Instant::now(),
        }
    }

    fn tick(&mut self, search: &Search) {
        self.print_news(search);
        self.status_line.set_message(self.status(search));
        if self.last_save.elapsed() < SAVE_INTERVAL {
            return;
        }
        self.last_save = Instant::now();
        if let Err(error) = self.destination.checkpoint(search) {
            self.print(format!("warning: {error}; trying again in a minute"));
        }
        // A cluster's log has no line to redraw.
        if !io::stderr().is_terminal() {
            self.print(self.status(search));
        }
    }

    fn status(&self, search: &Search) -> String {
        search.inspect(|findings| {
            let done = findings.soups.len();
            let soups = match findings.planned.len() {
                0 => counted(done, "soup"),
                planned => format!("{} of {}", grouped(done), counted(planned, "soup")),
            };
            let rate = (done - self.soups_at_start) as f64 / self.began.elapsed().as_secs_f64();
            let rate = grouped(rate.round() as u64);
            let kinds = counted(findings.objects.len(), "kind");
            format!("{soups}, {rate} a second, {kinds} of object")
        })
    }

    fn print_news(&self, search: &Search) {
        let series = search.series();
        for news in search.take_news() {
            self.print(match news {
                News::RareFind { apgcode, find } => {
                    let soup = series.arguments_for(find.samples[0]);
                    format!("rare: {}, {apgcode}, from {soup}", find.label(series))
                }
                News::Unsettled { index, reason } => {
                    format!("unsettled: {} {reason}", series.arguments_for(index))
                }
            });
        }
    }

    fn print(&self, line: String) {
        self.status_line.suspend(|| terminal::note(line));
    }
}
