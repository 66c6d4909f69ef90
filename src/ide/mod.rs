//! What an editor asks about a script, as plain functions of its text.
