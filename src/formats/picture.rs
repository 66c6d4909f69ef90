//! PNG and GIF.
