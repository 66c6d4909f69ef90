//! How other threads reach the one that runs the machine.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::signals;
use crate::play::Event;

/// `None` says only that `Machine::advance` is due.
pub(super) type Message = Option<Event>;

#[derive(Clone)]
pub(crate) struct Mailbox(Arc<dyn Fn(Message) + Send + Sync>);

impl Mailbox {
    pub(super) fn new(deliver: impl Fn(Message) + Send + Sync + 'static) -> Self {
        Self(Arc::new(deliver))
    }

    /// For a front end with no event loop but its own.
    pub(super) fn with_inbox() -> (Self, Inbox) {
        let (sender, receiver) = mpsc::channel();
        (Self::new(move |message| drop(sender.send(message))), Inbox(receiver))
    }

    /// Has `Machine::advance` called soon.
    pub(crate) fn wake(&self) {
        (self.0)(None);
    }

    pub(super) fn send(&self, event: Event) {
        (self.0)(Some(event));
    }

    /// Turns Ctrl-C, SIGTERM and SIGHUP into `Event::Quit`, so that the game is saved. A process that is stuck
    /// ends at the third, after `tidy`: a closing terminal alone can send two.
    pub(super) fn quit_on_signals(&self, tidy: fn()) {
        let mailbox = self.clone();
        let mut received = 0;
        signals::on_interrupt(move || {
            received += 1;
            if received == 3 {
                tidy();
                signals::exit();
            }
            mailbox.send(Event::Quit);
        });
    }
}

pub(super) struct Inbox(Receiver<Message>);

impl Inbox {
    /// Sleeps until there is a message or `deadline` has come, and gives the events that are waiting.
    pub(super) fn wait(&self, deadline: Option<Instant>) -> Vec<Event> {
        let first = match deadline {
            Some(deadline) => self.0.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => self.0.recv().ok(),
        };
        first.into_iter().chain(self.0.try_iter()).flatten().collect()
    }
}
