//! The language server.

mod colours;
mod completion;
mod diagnostics;
mod document;
mod glossary;
mod hover;
mod navigation;
mod outline;
mod server;
#[cfg(test)]
mod tests;
mod tokens;
mod transport;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;

use server::Server;

/// Serves one client until it says `exit` or goes away. Returns whether it asked for `shutdown` first.
pub(crate) fn serve(mut input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(message) = transport::read(&mut input) {
            if sender.send(message).is_err() {
                return;
            }
        }
    });
    let mut server = Server::new(output);
    loop {
        // Checking waits for a pause, so that fast typing in a large script builds up no backlog.
        let mut next = inbox.try_recv().ok();
        if next.is_none() {
            server.publish_diagnostics()?;
            next = inbox.recv().ok();
        }
        let Some(message) = next else { break };
        if server.handle(message)?.is_break() {
            break;
        }
    }
    Ok(server.was_shut_down())
}
