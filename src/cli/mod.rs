//! The command line: a file to a command.

mod analyze;
mod batch;
mod budget;
mod check;
mod completions;
mod debug;
mod explain;
mod export;
mod extract;
mod failure;
mod fmt;
mod generate;
mod import;
mod interrupt;
mod load;
mod loaded;
mod lsp;
mod man;
mod new;
mod output;
mod play;
mod position;
mod profile;
mod progress;
mod render;
mod replay;
mod report;
mod run;
mod selection;
mod solve;
mod sound;
mod studio;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  pzl play                            choose one of the built-in games
  pzl play game.pzl                   play a script, or an exported HTML page
  pzl new maze                        start a game of your own
  pzl studio                          make one in the browser
  pzl check game.pzl                  list the mistakes in a script
  pzl run game.pzl --moves rrdl       play moves without a window
  pzl solve game.pzl --level 3        find a solution

`pzl COMMAND --help` tells more.";

/// Play, check, solve and publish PuzzleScript games
#[derive(Parser)]
#[command(name = "pzl", version, after_help = EXAMPLES, max_term_width = 110, defer = true)]
enum Command {
    Play(play::Args),
    Replay(replay::Args),
    New(new::Args),
    Studio(studio::Args),
    Check(check::Args),
    Test(test::Args),
    Debug(debug::Args),
    Profile(profile::Args),
    Run(run::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Generate(generate::Args),
    Render(render::Args),
    Sound(sound::Args),
    Import(import::Args),
    Export(export::Args),
    Extract(extract::Args),
    Fmt(fmt::Args),
    Explain(explain::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    /// Sets up only the command that is named, which is a tenth of a short run. Help needs them all.
    fn from_arguments() -> Self {
        let lazy = Self::command();
        let is_named = std::env::args_os().nth(1).is_some_and(|name| lazy.find_subcommand(name).is_some());
        let pzl = if is_named { load::with_flags(lazy) } else { Self::whole() };
        let mut matches = pzl.get_matches();
        load::read_flags(&matches);
        Self::from_arg_matches_mut(&mut matches).unwrap_or_else(|error| error.exit())
    }

    /// With every command's summary, which otherwise waits with its options until the command is named.
    fn whole() -> clap::Command {
        load::with_flags(Self::command()).mut_subcommands(|command| {
            let mut built = command.clone();
            built.build();
            command.about(built.get_about().cloned().unwrap_or_default())
        })
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = export::play_embedded_game().unwrap_or_else(|| match Command::from_arguments() {
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
        Command::New(args) => new::run(args),
        Command::Studio(args) => studio::run(args),
        Command::Check(args) => check::run(args),
        Command::Test(args) => test::run(args),
        Command::Debug(args) => debug::run(args),
        Command::Profile(args) => profile::run(args),
        Command::Run(args) => run::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Render(args) => render::run(args),
        Command::Sound(args) => sound::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
        Command::Extract(args) => extract::run(args),
        Command::Fmt(args) => fmt::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Lsp(args) => lsp::run(args),
        Command::Completions(args) => completions::run(args, Command::whole()),
        Command::Man(args) => man::run(args, Command::whole()),
    });
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
