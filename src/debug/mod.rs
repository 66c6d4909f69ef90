//! Tells what a turn did, and why.
