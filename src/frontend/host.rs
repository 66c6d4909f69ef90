//! What a front end needs from the command that starts it.

use super::mailbox::Mailbox;
use crate::engine::Fault;
use crate::play::{Machine, Opened, Surface};

pub(crate) trait Host {
    /// Loads a game for `Effect::Open`. It may write to standard error.
    fn open(&mut self, location: &str) -> Result<Opened, String>;
    /// Writes a line to standard output. Returns false if nobody can read it.
    fn say(&mut self, line: &str) -> bool;
    /// Writes a line to standard error.
    fn warn(&mut self, line: &str);
    /// Writes a fault of play in the game at `location` to standard error.
    fn fault(&mut self, location: &str, fault: &Fault);
}

/// Makes the machine, once the surface is known. Other threads can wake it through the mailbox.
pub(crate) type Launch<'a> = Box<dyn FnOnce(Surface, Mailbox) -> Box<dyn Machine> + 'a>;
