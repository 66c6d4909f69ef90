//! Files other than scripts. What `pzl` stores carries a version.

#[cfg(feature = "cli")]
pub(crate) mod levels;
#[cfg(feature = "cli")]
pub(crate) mod page;
#[cfg(feature = "cli")]
pub(crate) mod picture;
pub(crate) mod stored;
#[cfg(feature = "cli")]
pub(crate) mod wav;
