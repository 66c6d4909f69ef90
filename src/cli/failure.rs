//! How a command ends when it cannot do its job.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::source::chars::printable;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) struct Failure {
    message: Option<String>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Job,
    Usage,
    /// Standard output cannot be written.
    Output,
    /// Its reader has gone away, as `head` does. That ends the command, but is no error.
    ClosedPipe,
}

impl Failure {
    /// The game cannot be read or played, or the job failed.
    pub(super) fn job(message: impl Display) -> Self {
        Self { message: Some(message.to_string()), kind: Kind::Job }
    }

    /// The command line is wrong.
    pub(super) fn usage(message: impl Display) -> Self {
        Self { message: Some(message.to_string()), kind: Kind::Usage }
    }

    /// The job failed, and the reasons have been printed.
    pub(super) fn reported() -> Self {
        Self { message: None, kind: Kind::Job }
    }

    pub(super) fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    pub(super) fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            // With standard error gone too, the status is all that is left to say it.
            let _ = writeln!(io::stderr(), "error: {}", printable(&message));
        }
        ExitCode::from(match self.kind {
            Kind::ClosedPipe => 0,
            Kind::Job | Kind::Output => 1,
            Kind::Usage => 2,
        })
    }
}

/// For writes to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self { message: None, kind: Kind::ClosedPipe },
            _ => Self { message: Some(format!("cannot write the output: {error}")), kind: Kind::Output },
        }
    }
}
