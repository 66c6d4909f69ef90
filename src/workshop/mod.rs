//! The debugger and level editor in the window.
