//! From a tree to a game.
