//! Background work that nobody asked for by a command, and whose answer may cease to matter.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::jobs::{Mailbox, guarded};
use crate::engine::Stop;

/// A question that another thread is answering. Dropping it withdraws the question.
pub struct Inquiry<T> {
    stop: Stop,
    answer: Mutex<Receiver<anyhow::Result<T>>>,
}

impl<T: Send + 'static> Inquiry<T> {
    pub fn new(
        mailbox: &Mailbox,
        delay: Duration,
        work: impl FnOnce(&Stop) -> anyhow::Result<T> + Send + 'static,
    ) -> Self {
        let ((sender, answer), stop, mailbox) = (channel(), Stop::default(), mailbox.clone());
        let own_stop = stop.clone();
        std::thread::spawn(move || {
            std::thread::sleep(delay);
            if !own_stop.is_requested() && sender.send(guarded(|| work(&own_stop))).is_ok() {
                mailbox.wake();
            }
        });
        Self { stop, answer: Mutex::new(answer) }
    }

    pub fn answer(&self) -> Option<anyhow::Result<T>> {
        self.answer.lock().unwrap_or_else(PoisonError::into_inner).try_recv().ok()
    }
}

impl<T> Drop for Inquiry<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
