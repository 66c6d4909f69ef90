//! The kinds of finding. Their names are printed, and are kept for ever.

use crate::source::{Code, Severity};

const fn warning(name: &'static str) -> Code {
    Code { name, severity: Severity::Warning }
}

pub(crate) const UNUSED_OBJECT: Code = warning("unused-object");
pub(crate) const UNUSED_NAME: Code = warning("unused-name");
pub(crate) const UNUSED_SOUND: Code = warning("unused-sound");
pub(crate) const NEVER_FIRES: Code = warning("never-fires");
pub(crate) const NEVER_HOLDS: Code = warning("never-holds");
pub(crate) const LEVEL_WITHOUT_PLAYER: Code = warning("level-without-player");
pub(crate) const WON_AT_START: Code = warning("won-at-start");
