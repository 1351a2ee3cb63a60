//! Background work that nobody asked for by a command, and whose answer may cease to matter.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bevy::prelude::*;

use super::jobs::{Mailbox, guarded};
use crate::engine::Stop;

/// A thread that answers questions in turn. It lasts, because the allocator keeps a heap for each
/// thread, and questions on ever new threads would grow every one of those heaps.
pub struct Analyst {
    queue: Sender<Box<dyn FnOnce() + Send>>,
    mailbox: Mailbox,
}

impl FromWorld for Analyst {
    fn from_world(world: &mut World) -> Self {
        let (queue, tasks) = channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || tasks.into_iter().for_each(|task| task()));
        Self {
            queue,
            mailbox: world.resource::<Mailbox>().clone(),
        }
    }
}

impl Analyst {
    /// Starts `work` after `delay`, unless the question is withdrawn by then.
    pub fn ask<T: Send + 'static>(
        &self,
        delay: Duration,
        work: impl FnOnce(&Stop) -> anyhow::Result<T> + Send + 'static,
    ) -> Inquiry<T> {
        let ((sender, answer), (interest, withdrawal)) = (channel(), channel());
        let inquiry = Inquiry {
            stop: Stop::default(),
            answer: Mutex::new(answer),
            _interest: interest,
        };
        let (stop, mailbox) = (inquiry.stop.clone(), self.mailbox.clone());
        self.run(move || {
            let is_wanted = withdrawal.recv_timeout(delay) == Err(RecvTimeoutError::Timeout);
            if is_wanted && sender.send(guarded(|| work(&stop))).is_ok() {
                mailbox.wake();
            }
        });
        inquiry
    }

    /// Runs a task that has no answer.
    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        // The thread ends only when the queue is dropped.
        let _ = self.queue.send(Box::new(task));
    }
}

/// A question that an [`Analyst`] is answering. Dropping it withdraws the question.
pub struct Inquiry<T> {
    stop: Stop,
    answer: Mutex<Receiver<anyhow::Result<T>>>,
    /// Hanging up ends the delay at once.
    _interest: Sender<()>,
}

impl<T> Inquiry<T> {
    pub fn answer(&self) -> Option<anyhow::Result<T>> {
        self.answer
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .try_recv()
            .ok()
    }
}

impl<T> Drop for Inquiry<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
