//! Runs a long job until it is done or Ctrl-C is pressed, game after game.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::failure::Kind;
use super::interrupt::{catch_interrupts, interrupted};
use super::{Failure, Outcome, load, output};

/// Runs `job` on each game in turn, until Ctrl-C. A game that fails is reported, with `json` also as a line on standard
/// output, and the rest go on. Fails at the end if any did.
pub(super) fn for_each_game(paths: &[PathBuf], json: bool, mut job: impl FnMut(&Path) -> Outcome) -> Outcome {
    catch_interrupts();
    let mut outcome = Ok(());
    for path in paths.iter().take_while(|_| !interrupted()) {
        let Err(failure) = job(path) else { continue };
        match failure.kind() {
            Kind::Output | Kind::ClosedPipe => return Err(failure),
            Kind::Usage if paths.len() == 1 => return Err(failure),
            Kind::Usage | Kind::Job => {}
        }
        if json {
            #[derive(Serialize)]
            struct Failed<'m> {
                error: &'m str,
            }
            print_line(path, &Failed { error: failure.message().unwrap_or("the game cannot be played") })?;
        }
        let name = load::name(path);
        match failure.message() {
            Some(message) if message.contains(&name) => output::note(format_args!("error: {message}")),
            Some(message) => output::note(format_args!("error: {name}: {message}")),
            None => {}
        }
        outcome = Err(Failure::reported());
    }
    if interrupted() { Err(Failure::job("interrupted")) } else { outcome }
}

/// Fails before the job starts if its file could not be written at the end.
pub(super) fn check_output(path: &Path, inputs: &[&Path], json: bool) -> Outcome {
    if json && output::is_stdout(path) {
        return Err(Failure::usage("--json and `-o -` would both write to standard output: give -o a file"));
    }
    output::check_target(path, inputs)
}

/// Prints one line of JSON: the game's path, then `fields`.
pub(super) fn print_line(game: &Path, fields: &impl Serialize) -> Outcome {
    #[derive(Serialize)]
    struct Line<'l, T> {
        game: &'l str,
        #[serde(flatten)]
        fields: &'l T,
    }
    output::print(output::json_line(&Line { game: &game.to_string_lossy(), fields })?)
}
