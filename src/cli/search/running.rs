//! While a search runs: its threads, and the one that reports on them and saves their results.

use std::io::{self, IsTerminal as _};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::destination::Destination;
use crate::board::{counted, grouped};
use crate::cli::terminal;
use crate::engine::Stop;
use crate::search::{News, Search, Worker};
use crate::slices::run_until;

/// How often the progress is redrawn.
const TICK: Duration = Duration::from_millis(200);
const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Returns when every soup is done, one fails, or `stop` is requested.
pub fn run(
    search: &Search,
    workers: Vec<Worker>,
    destination: &Destination,
    stop: &Stop,
) -> anyhow::Result<()> {
    let mut watcher = Watcher::new(search, destination);
    let mut outcome = Ok(());
    thread::scope(|scope| {
        let (sender, endings) = mpsc::channel();
        for worker in workers {
            let sender = sender.clone();
            scope.spawn(move || sender.send(work_to_the_end(worker, stop)));
        }
        drop(sender);
        loop {
            match endings.recv_timeout(TICK) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => {
                    outcome = Err(error);
                    stop.request();
                }
                Err(RecvTimeoutError::Timeout) => watcher.tick(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    watcher.print_news();
    outcome
}

fn work_to_the_end(mut worker: Worker, stop: &Stop) -> anyhow::Result<()> {
    // The soups that a panic takes with it would hold up the count for the rest of the night.
    match catch_unwind(AssertUnwindSafe(|| run_until(worker.work(), stop))) {
        Ok(Some(outcome)) => Ok(outcome?),
        Ok(None) => Ok(()),
        Err(_) => anyhow::bail!("a thread of the search failed"),
    }
}

struct Watcher<'a> {
    search: &'a Search,
    destination: &'a Destination,
    /// Hidden unless standard error is a terminal.
    status_line: ProgressBar,
    began: Instant,
    soups_at_start: u64,
    last_save: Instant,
}

impl<'a> Watcher<'a> {
    fn new(search: &'a Search, destination: &'a Destination) -> Self {
        let style = ProgressStyle::with_template("{elapsed}  {wide_msg}");
        let status_line = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_finish(ProgressFinish::AndClear);
        Self {
            search,
            destination,
            status_line,
            began: Instant::now(),
            soups_at_start: search.soups_run(),
            last_save: Instant::now(),
        }
    }

    fn tick(&mut self) {
        self.print_news();
        self.status_line.set_message(self.status());
        if self.last_save.elapsed() < SAVE_INTERVAL {
            return;
        }
        self.last_save = Instant::now();
        if let Err(error) = self.destination.checkpoint(self.search) {
            self.print(format!("warning: {error}; trying again in a minute"));
        }
        // A cluster's log has no line to redraw.
        if !io::stderr().is_terminal() {
            self.print(self.status());
        }
    }

    fn status(&self) -> String {
        self.search.inspect(|findings| {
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

    fn print_news(&self) {
        let series = self.search.series();
        for news in self.search.take_news() {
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
