//! Gamepads, read on threads that sleep until something is pressed or plugged in.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
mod state;

use std::thread;

#[cfg(target_os = "linux")]
use linux::watch;
#[cfg(not(target_os = "linux"))]
use portable::watch;

use super::Mailbox;

pub(super) fn listen(mailbox: Mailbox) {
    thread::spawn(move || watch(&mailbox));
}
