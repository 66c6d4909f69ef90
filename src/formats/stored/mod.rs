//! Saves, settings and replays.
