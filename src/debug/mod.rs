//! Tells what a turn did, and why a rule did not fire.
//!
//! `record` watches the engine and keeps a `Trace`: steps, each with the cells that it changed, so that a `Sheet` can be
//! wound forwards and backwards through them. `words` puts a step into words, `tell` a whole trace, and `why` explains
//! one line, with `miss` to find where it came nearest.

mod miss;
mod pattern;
mod readings;
mod record;
mod sheet;
mod subject;
mod tell;
#[cfg(test)]
mod tests;
mod trace;
mod usage;
mod why;
mod words;

pub(crate) use record::{OPTIONS, record};
pub(crate) use sheet::Sheet;
pub(crate) use subject::Subject;
pub(crate) use tell::{Detail, board_with_rulers, tell};
pub(crate) use trace::{Step, Trace, What};
pub(crate) use usage::Usage;
pub(crate) use why::{Inquiry, rule_on_line};
pub(crate) use words::{Teller, cause_name};
