//! The language server: the protocol by which an editor asks `ide`.

mod file;
mod replies;
mod server;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, ErrorKind, Write};
use std::sync::mpsc;

use lsp_server::Message;
use server::Server;

/// Serves one client until it says `exit` or goes away. Returns whether it asked for `shutdown` first.
pub(crate) fn serve(mut input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(message) = read(&mut input) {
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

/// The next message, or why it is none. `None` is the end of the input.
fn read(input: &mut impl BufRead) -> Option<io::Result<Message>> {
    // lsp-server sets aside as many bytes as the header says, and no message needs ten digits.
    let header = input.fill_buf().ok()?.split(|&byte| byte == b'\n').next()?;
    if header.iter().filter(|byte| byte.is_ascii_digit()).count() >= 10 && header.starts_with(b"Content-Length") {
        return None;
    }
    Message::read(input)
        .transpose()
        .filter(|read| read.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::InvalidData))
}
