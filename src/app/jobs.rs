//! Work that would freeze the window. Each job runs on a thread and ends by sending a command.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use bevy::prelude::*;

use super::AppSystems;
use super::command::{Command, Inbox};
use crate::engine::Stop;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mailbox>().init_resource::<Jobs>();
    app.add_systems(Update, collect_mail.in_set(AppSystems::Input));
}

/// Takes commands from any thread, and wakes the window if it sleeps.
#[derive(Resource, Clone, Default)]
pub struct Mailbox {
    commands: Arc<Mutex<Vec<Command>>>,
    waker: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Mailbox {
    pub fn waking(waker: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            commands: Arc::default(),
            waker: Some(Arc::new(waker)),
        }
    }

    pub fn send(&self, command: Command) {
        self.commands
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(command);
        self.wake();
    }

    pub fn wake(&self) {
        self.waker.iter().for_each(|wake| wake());
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    ChoosingFile,
    Reading,
    Saving,
    Exporting,
    Mixing,
    Working,
}

impl Task {
    /// A save must finish, and only the user can close a dialog.
    pub const CANCELLABLE: [Self; 4] =
        [Self::Reading, Self::Exporting, Self::Mixing, Self::Working];

    pub fn label(self) -> &'static str {
        match self {
            Self::ChoosingFile => "Choosing a file…",
            Self::Reading => "Reading…",
            Self::Saving => "Saving…",
            Self::Exporting => "Exporting…",
            Self::Mixing => "Mixing the soup…",
            Self::Working => "Working…",
        }
    }
}

#[derive(Resource)]
pub struct Jobs {
    mailbox: Mailbox,
    running: Vec<Job>,
}

struct Job {
    task: Task,
    stop: Stop,
    thread: JoinHandle<()>,
}

impl FromWorld for Jobs {
    fn from_world(world: &mut World) -> Self {
        Self {
            mailbox: world.resource::<Mailbox>().clone(),
            running: Vec::new(),
        }
    }
}

impl Jobs {
    /// Runs `work` in the background. An error, or even a panic, becomes a notice.
    pub fn spawn(
        &mut self,
        task: Task,
        work: impl FnOnce(&Stop) -> anyhow::Result<Command> + Send + 'static,
    ) {
        let (mailbox, stop) = (self.mailbox.clone(), Stop::default());
        let own_stop = stop.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            let outcome = guarded(|| work(&own_stop));
            if !own_stop.is_requested() {
                mailbox.send(outcome.unwrap_or_else(Command::failure));
            }
        });
        match thread {
            Ok(thread) => self.running.push(Job { task, stop, thread }),
            Err(error) => self.mailbox.send(Command::failure(error)),
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = Task> {
        self.running
            .iter()
            .filter(|job| !job.stop.is_requested())
            .map(|job| job.task)
    }

    pub fn is_doing(&self, task: Task) -> bool {
        self.tasks().any(|other| other == task)
    }

    pub fn cancel(&self, tasks: &[Task]) {
        self.running
            .iter()
            .filter(|job| tasks.contains(&job.task))
            .for_each(|job| job.stop.request());
    }
}

impl Drop for Jobs {
    /// Quitting waits for a save to finish, and for an export to remove its partial file.
    fn drop(&mut self) {
        self.cancel(&Task::CANCELLABLE);
        for job in self
            .running
            .drain(..)
            .filter(|job| matches!(job.task, Task::Saving | Task::Exporting))
        {
            let _ = job.thread.join();
        }
    }
}

/// Turns a panic into an error, so that a fault in background work does not cost the user's board.
pub fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| panic.downcast_ref::<&str>().copied());
        Err(anyhow::anyhow!(
            "something failed unexpectedly: {}",
            text.unwrap_or("no cause was given")
        ))
    })
}

fn collect_mail(mailbox: Res<Mailbox>, mut jobs: ResMut<Jobs>, mut inbox: ResMut<Inbox>) {
    // In this order, a job is never seen to have ended before its command is in the inbox.
    jobs.running.retain(|job| !job.thread.is_finished());
    inbox.extend(
        mailbox
            .commands
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .drain(..),
    );
}
