//! Play line by line, for screen readers and scripts.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use super::session::{Device, Session};
use super::{Host, Launch, Mailbox};
use crate::play::{Event, Surface};

/// In bytes. A longer line is taken in pieces, so endless input cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 20;

struct Lines;

impl Device for Lines {}

pub(crate) fn run(launch: Launch, host: &mut dyn Host) {
    let (mailbox, inbox) = Mailbox::with_inbox();
    mailbox.quit_on_signals(|| {});
    let mut session = Session::new(launch, Surface::Lines, mailbox.clone(), host);
    let (ask, asked) = mpsc::channel();
    thread::spawn(move || read_lines(&asked, &mailbox));

    let mut reading = false;
    session.advance(&mut Lines);
    while !session.is_over() {
        // A line is read only once the last has its whole answer, so piped input plays as if typed. A timer that
        // is still to come, such as the next save, is no part of the answer.
        if !reading && session.deadline().is_none_or(|due| due > Instant::now()) {
            reading = ask.send(()).is_ok();
        }
        for event in inbox.wait(session.deadline()) {
            reading = false;
            session.handle(event, &mut Lines);
        }
        session.advance(&mut Lines);
    }
}

fn read_lines(asked: &Receiver<()>, mailbox: &Mailbox) {
    let typed = io::stdin().is_terminal() && io::stdout().is_terminal();
    for () in asked {
        if typed {
            let _ = write!(io::stdout(), "> ").and_then(|()| io::stdout().flush());
        }
        let mut line = Vec::new();
        mailbox.send(match io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            Ok(1..) => Event::Line(String::from_utf8_lossy(&line).trim().to_owned()),
            _ => Event::Quit,
        });
    }
}
