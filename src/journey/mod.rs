//! The way through a game, from level to level.
