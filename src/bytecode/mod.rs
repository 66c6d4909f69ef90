//! The instructions that rules are lowered to.
