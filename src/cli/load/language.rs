//! `--language`, which every command that reads a game takes.

use std::sync::OnceLock;

use clap::{Arg, ArgMatches, Command};

use crate::source::Language;

const FLAG: &str = "language";
const COMMANDS: [&str; 14] = [
    "studio", "play", "replay", "check", "test", "debug", "profile", "run", "solve", "analyze", "generate", "render",
    "export", "fmt",
];

/// It holds for every script that the process reads, however it comes to be read again.
static CHOSEN: OnceLock<Language> = OnceLock::new();

pub(in crate::cli) fn with_language_flag(pzl: Command) -> Command {
    let flag = Arg::new(FLAG)
        .long(FLAG)
        .value_name("WORD")
        .value_parser(Language::ALL.map(Language::name))
        .display_order(usize::from(u8::MAX))
        .help("Read the script in this language, whatever it looks like");
    pzl.mut_subcommands(|command| if COMMANDS.contains(&command.get_name()) { command.arg(&flag) } else { command })
}

pub(in crate::cli) fn choose_language(matches: &ArgMatches) {
    let word = matches.subcommand().and_then(|(_, flags)| flags.try_get_one::<String>(FLAG).ok()?);
    if let Some(language) = word.and_then(|word| Language::named(word)) {
        CHOSEN.get_or_init(|| language);
    }
}

pub(in crate::cli) fn language() -> Option<Language> {
    CHOSEN.get().copied()
}
