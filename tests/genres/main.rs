//! What must hold of the games of chance on every seed. Single cases are in the `.tests` files beside the games.

mod blocks;
mod blocks_bot;
mod match3;
mod match3_bot;
mod script;
