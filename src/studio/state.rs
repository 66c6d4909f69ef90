//! All that one worker keeps.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::ideas::Ideas;
use super::project::Project;
use super::stage::Stage;
use super::verdicts::Verdicts;
use crate::play::Machine;

pub(crate) struct Studio {
    pub(super) project: Project,
    pub(super) stage: Stage,
    pub(super) verdicts: Verdicts,
    pub(super) ideas: Ideas,
}

impl Studio {
    /// `date` is the time since 1970, and `clock` the time since now.
    pub(crate) fn new(date: Duration, clock: fn() -> Duration) -> Self {
        Self {
            project: Project::new(clock),
            stage: Stage::new(date),
            verdicts: Verdicts::default(),
            ideas: Ideas::default(),
        }
    }

    /// The game beside the text, once there is one.
    pub(crate) fn machine(&self) -> Option<Rc<RefCell<dyn Machine>>> {
        Some(self.stage.workshop.clone()?)
    }
}
