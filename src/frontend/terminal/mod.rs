//! Play in a terminal.

mod input;
mod modes;
mod paint;

use std::io::{self, IsTerminal};
use std::{env, thread};

use super::session::{Device, Session};
use super::{Host, Launch, Mailbox};
use crate::play::Event;
use crate::render::Renderer;
use paint::{Depth, Painter};

/// Fails with the reason if there is no terminal to draw on.
pub(crate) fn check() -> Result<(), String> {
    if !io::stdout().is_terminal() {
        Err("standard output is not a terminal".into())
    } else if env::var_os("TERM").is_some_and(|name| name == "dumb") {
        Err("this terminal cannot draw (TERM is `dumb`)".into())
    } else {
        Ok(())
    }
}

pub(crate) fn run(launch: Launch, host: &mut dyn Host) -> Result<(), String> {
    let (mailbox, inbox) = Mailbox::with_inbox();
    modes::restore_on_signals_and_panics(&mailbox);
    input::listen_for_resizes();
    let mut session = Session::new(launch, input::surface(), mailbox.clone(), host);
    modes::enter().map_err(|error| format!("cannot set the terminal up: {error}"))?;
    thread::spawn(move || input::forward(&mailbox));

    let mut painter = Painter::new(Depth::of_terminal());
    let mut renderer = Renderer::default();
    session.advance(&mut painter);
    while !session.is_over() {
        if session.take_redraw() || painter.is_stale() {
            let changes = painter.update(renderer.cells(&session.scene()));
            if changes.and_then(|bytes| modes::draw(&bytes)).is_err() {
                // The terminal has gone, as when a connection drops.
                session.handle(Event::Quit, &mut painter);
                break;
            }
        }
        for event in inbox.wait(session.deadline()) {
            if let Event::Resize(_) = event {
                painter.forget();
            }
            session.handle(event, &mut painter);
        }
        session.advance(&mut painter);
    }
    modes::leave();
    Ok(())
}

impl Device for Painter {
    fn set_title(&mut self, title: &str) {
        self.retitle(title);
    }

    /// What is written lands on the ordinary screen, where it can be read after the game.
    fn aside<T>(&mut self, job: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return job();
        }
        self.forget();
        modes::on_ordinary_screen(job)
    }
}
