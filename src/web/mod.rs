//! The WebAssembly front end.
