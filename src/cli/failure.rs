//! How a command ends when it cannot do its job.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use super::output::printable;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) struct Failure {
    message: Option<String>,
    status: u8,
}

impl Failure {
    /// The game cannot be read or played, or the job failed.
    pub(super) fn job(message: impl Display) -> Self {
        Self { message: Some(message.to_string()), status: 1 }
    }

    /// The command line is wrong.
    pub(super) fn usage(message: impl Display) -> Self {
        Self { message: Some(message.to_string()), status: 2 }
    }

    /// The job failed, and the reasons have been printed.
    pub(super) fn reported() -> Self {
        Self { message: None, status: 1 }
    }

    pub(super) fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    pub(super) fn status(&self) -> u8 {
        self.status
    }

    pub(super) fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            // With standard error gone too, the status is all that is left to say it.
            let _ = writeln!(io::stderr(), "error: {}", printable(&message));
        }
        ExitCode::from(self.status)
    }
}

/// For writes to standard output. A reader that has gone away, as `head` does, is no failure.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self { message: None, status: 0 },
            _ => Self::job(format!("cannot write the output: {error}")),
        }
    }
}
