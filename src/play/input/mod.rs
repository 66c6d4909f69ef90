//! From keys, buttons and the pointer to actions. It reads the screens and their layout, and changes neither.

mod held;
mod pointer;
mod router;

pub(crate) use pointer::cells_between;
pub(crate) use router::Input;
