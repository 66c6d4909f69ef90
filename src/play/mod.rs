//! The player's screens, as one state machine.
