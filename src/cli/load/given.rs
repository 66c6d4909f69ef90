//! `--set`, which every command that starts a level takes.

use std::sync::{Arc, OnceLock};

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::cli::{Failure, Outcome};
use crate::game::{Counter, CounterKind, Game};
use crate::source::prose;

const FLAG: &str = "set";
const COMMANDS: [&str; 8] = ["play", "debug", "profile", "run", "solve", "analyze", "generate", "render"];

static GIVEN: OnceLock<Vec<(String, i32)>> = OnceLock::new();

pub(super) fn with_flag(pzl: Command) -> Command {
    let flag = Arg::new(FLAG)
        .long(FLAG)
        .value_name("NAME=N")
        .action(ArgAction::Append)
        .value_parser(parse)
        .display_order(usize::from(u8::MAX))
        .help("Start with this value of a lasting counter; may be repeated");
    pzl.mut_subcommands(|command| if COMMANDS.contains(&command.get_name()) { command.arg(&flag) } else { command })
}

fn parse(text: &str) -> Result<(String, i32), &'static str> {
    let parts =
        text.split_once('=').and_then(|(name, value)| Some((name.trim().to_lowercase(), value.trim().parse().ok()?)));
    parts.ok_or("write a counter's name and a whole number, as in gems=3")
}

pub(super) fn read_flag(matches: &ArgMatches) {
    if let Some(given) = matches.subcommand().and_then(|(_, flags)| flags.try_get_many(FLAG).ok()?) {
        GIVEN.get_or_init(|| given.cloned().collect());
    }
}

/// Makes them the values of a new game.
pub(super) fn give(game: &mut Arc<Game>) -> Outcome {
    for (name, value) in GIVEN.get().into_iter().flatten() {
        let Some(id) = game.find_counter(name).filter(|id| game.counters[id.index()].lasts()) else {
            let names: Vec<&str> = game.counters_where(Counter::lasts).map(|(_, it)| it.name.as_str()).collect();
            let has = if names.is_empty() { "none".to_owned() } else { prose::listed(names) };
            return Err(Failure::usage(format!("--set: `{name}` is not a lasting counter; the game has {has}")));
        };
        let counter = &mut Arc::make_mut(game).counters[id.index()];
        (counter.start, counter.kind) = (*value, CounterKind::Given);
    }
    Ok(())
}
