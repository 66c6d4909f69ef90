//! From keys, buttons, the mouse and fingers to actions. It reads the screens and their layout, and changes neither.

mod fingers;
mod held;
mod pointer;
mod router;
mod touch;

pub(crate) use pointer::cells_between;
pub(crate) use router::Input;
