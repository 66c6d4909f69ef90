//! From scenes to pixels.
