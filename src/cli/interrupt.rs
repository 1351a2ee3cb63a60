//! Ctrl+C ends any subcommand within a second, with status 130.
//!
//! The handler has a thread of its own and ends the process from there, so that reading and
//! encoding need not poll. Only stoppable work and a save are first given a moment to finish.
//! A search is the exception: it has a night's work to save, and takes the time that that needs.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::terminal;
use crate::board::grouped;
use crate::engine::Stop;

/// How long stoppable work or a save may take to finish.
const GRACE: Duration = Duration::from_millis(700);
const INTERRUPTED_STATUS: i32 = 130;

struct State {
    /// The generation to report.
    generation: Option<u128>,
    /// Reaches the stoppable work, while there is some.
    stop: Option<Stop>,
    is_saving: bool,
    /// Whether the work is waited for, unless a second signal comes.
    winds_down: bool,
    is_interrupted: bool,
}

static STATE: Mutex<State> = Mutex::new(State {
    generation: None,
    stop: None,
    is_saving: false,
    winds_down: false,
    is_interrupted: false,
});

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn listen() {
    // Where no handler can be set, the system's own still ends the process.
    let _ = ctrlc::set_handler(on_ctrl_c);
}

fn on_ctrl_c() {
    let mut now = state();
    let is_waited_for = now.winds_down && !now.is_interrupted;
    now.is_interrupted = true;
    if let Some(stop) = &now.stop {
        stop.request();
    } else if !now.is_saving {
        exit(&now);
    }
    if is_waited_for {
        return;
    }
    drop(now);
    std::thread::sleep(GRACE);
    exit(&state());
}

/// Records the generation to report if the program is interrupted.
pub fn reached(generation: u128) {
    state().generation = Some(generation);
}

/// Runs `work` with a stop that Ctrl+C requests, and ends the process afterwards if it did.
pub fn stoppable<T>(work: impl FnOnce(&Stop) -> T) -> T {
    let stop = Stop::default();
    state().stop = Some(stop.clone());
    let result = work(&stop);
    let mut now = state();
    now.stop = None;
    if stop.is_requested() {
        exit(&now);
    }
    result
}

/// Like [`stoppable`], for work that saves what it has when it is stopped. That may take any time,
/// and its error is not lost.
pub fn winding_down(work: impl FnOnce(&Stop) -> anyhow::Result<()>) -> anyhow::Result<()> {
    #[cfg(unix)]
    listen_to_other_signals();
    let stop = Stop::default();
    let mut before = state();
    before.stop = Some(stop.clone());
    before.winds_down = true;
    drop(before);

    work(&stop)?;
    let after = state();
    if after.is_interrupted {
        exit(&after);
    }
    Ok(())
}

/// Makes two signals act as Ctrl+C: SIGTERM, with which a cluster takes a machine back, and SIGHUP,
/// which comes when the terminal closes.
#[cfg(unix)]
fn listen_to_other_signals() {
    let mut wanted = vec![libc::SIGTERM];
    if !is_under_nohup() {
        wanted.push(libc::SIGHUP);
    }
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Both a terminal and its shell may send SIGHUP, and the second must not cut the save short.
            let is_repeat = signal == libc::SIGHUP && state().is_interrupted;
            if !is_repeat {
                on_ctrl_c();
            }
        }
    });
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "only libc tells whether a signal is ignored")]
fn is_under_nohup() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Call just before the output file is replaced: from then on, finishing is better than stopping.
pub fn begin_saving() {
    state().is_saving = true;
}

/// Call between the files of a batch, so that an interrupted one begins no other.
pub fn end_saving() {
    let mut now = state();
    now.is_saving = false;
    if now.is_interrupted {
        exit(&now);
    }
}

/// The caller holds the lock, so only one thread reports.
fn exit(state: &State) -> ! {
    let message = match state.generation {
        Some(generation) => format!("interrupted at generation {}", grouped(generation)),
        None => "interrupted".to_owned(),
    };
    terminal::note(message);
    std::process::exit(INTERRUPTED_STATUS)
}
