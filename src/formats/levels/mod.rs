//! Levels from elsewhere: Sokoban collections and JSON packs.
