//! `pzl test`.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Failure, Outcome, budget, load, output};
use crate::compile::{Compilation, compile};
use crate::frontend::storage;
use crate::game::Game;
use crate::play::Opened;
use crate::source::{Decoded, Encoding};
use crate::tools::testing::record::{self, Win};
use crate::tools::testing::{self, Runner, Solver, Test};
use crate::workshop;

const EXAMPLES: &str = "\
A file of tests, maze.tests for maze.pzl, looks like this:
  pzl tests 2

  test level 1 can be won
  level 1
  moves rrdl
  wins

  test a crate can be pushed
  board
  | P*.
  moves r
  gives
  | .P*

Set-up: level, board, seed, set, key, ignore
Checks: wins, loses, goes on, gives, cell, count, counter, message, sound, status, solvable, unsolvable, takes

Examples:
  pzl test maze.pzl                 run maze.tests
  pzl test maze.pzl --record        add a test for each level that has none
  pzl test maze.pzl --only crate    run the tests with \"crate\" in their names
  pzl test games/                   test every game in a folder";

/// Run the tests that lie beside a game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scripts, their .tests files, folders of .pzl files or built-in games' names
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// Run only the tests whose names hold this text
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["record", "strict"])]
    only: Option<String>,
    /// Also fail if some rule is fired by no test
    #[arg(long)]
    strict: bool,
    /// First add a test for each level that no test wins, from your own wins or else from the solver
    #[arg(long)]
    record: bool,
    /// The time that each search by the solver may take; inf for no limit
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = budget::parse_seconds)]
    timeout: Duration,
}

pub(super) fn tests_beside(game: &Path) -> PathBuf {
    game.with_extension("tests")
}

pub(super) fn run(args: Args) -> Outcome {
    let (mut all_passed, mut any_ran) = (true, false);
    for path in scripts(&args.games)? {
        match test_game(&path, &args) {
            Ok(report) => {
                any_ran |= report.passed + report.failed > 0;
                all_passed &= report.failed == 0 && !(args.strict && report.unfired > 0);
                output::print_verdict(report.text)?;
            }
            Err(failure) => {
                all_passed = false;
                failure.report();
            }
        }
    }
    match args.only {
        _ if !all_passed => Err(Failure::reported()),
        Some(text) if !any_ran => Err(Failure::job(format!("no test has \"{text}\" in its name"))),
        _ => Ok(()),
    }
}

/// The scripts that the arguments stand for.
fn scripts(arguments: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut scripts = Vec::new();
    for path in arguments {
        if output::is_stream(path) {
            return Err(Failure::usage("tests lie beside a file, so the game cannot come from standard input"));
        } else if path.is_dir() {
            scripts.extend(scripts_in(path)?);
        } else if path.extension().is_some_and(|ending| ending == "tests") {
            let beside = ["pzl", "txt"].map(|ending| path.with_extension(ending));
            scripts.push(beside.iter().find(|script| script.exists()).unwrap_or(&beside[0]).clone());
        } else {
            scripts.push(path.clone());
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    scripts.retain(|script| seen.insert(script.clone()));
    Ok(scripts)
}

/// The `.pzl` files directly inside a folder, in order of name.
pub(super) fn scripts_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|error| Failure::job(format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "pzl") && !path.is_dir());
    paths.sort();
    if paths.is_empty() { Err(Failure::job(format!("{} has no .pzl files", folder.display()))) } else { Ok(paths) }
}

#[derive(Default)]
struct Report {
    text: String,
    passed: usize,
    failed: usize,
    unfired: usize,
}

/// A game with its file of tests.
struct Suite<'a> {
    script: &'a Path,
    compilation: &'a Compilation,
    game: Arc<Game>,
    path: PathBuf,
    args: &'a Args,
    solver: &'a Solver<'a>,
}

fn test_game(script: &Path, args: &Args) -> Outcome<Report> {
    let started = Instant::now();
    let solver = Solver { clock: &|| started.elapsed(), timeout: args.timeout };
    let compilation = compile(&load::source(script)?);
    let game = load::playable(script, &compilation)?.game;
    let suite = Suite { script, compilation: &compilation, game, path: tests_beside(script), args, solver: &solver };
    let mut text = match load::built_in(script) {
        _ if suite.path.exists() => load::text(&suite.path)?,
        built_in => built_in.map_or("", |game| game.tests).into(),
    };
    if text.trim().is_empty() {
        text = record::empty_file();
    }
    if args.record {
        suite.record(&mut text)?;
    }
    let tests = suite.read(&text)?;
    if tests.is_empty() {
        let (script, path) = (script.display(), suite.path.display());
        let advice = if args.record { "" } else { ", or let --record do it" };
        return Err(Failure::job(format!("{script} has no tests: write some in {path}{advice}")));
    }
    Ok(suite.run(&tests))
}

impl Suite<'_> {
    fn read(&self, text: &str) -> Outcome<Vec<Test>> {
        testing::read(text, &self.game, self.compilation).map_err(|problems| {
            for problem in problems {
                output::note(format!("{}:{}: error: {}", self.path.display(), problem.line, problem.message));
            }
            Failure::reported()
        })
    }

    fn run(&self, tests: &[Test]) -> Report {
        let (mut runner, mut report) = (Runner::new(&self.game, self.solver), Report::default());
        let wanted = self.args.only.as_deref().unwrap_or_default().to_lowercase();
        for test in tests.iter().filter(|test| test.name.to_lowercase().contains(&wanted)) {
            let cases = test.cases();
            for &case in &cases {
                let Err(problem) = runner.run(test, case) else {
                    report.passed += 1;
                    continue;
                };
                report.failed += 1;
                let level =
                    case.filter(|_| cases.len() > 1 || test.has_moved).map(|level| format!(" (level {})", level + 1));
                let (path, level) = (self.path.display(), level.unwrap_or_default());
                let _ = writeln!(report.text, "{path}:{}: failed: {}{level}", problem.line, test.name);
                report.text.extend(problem.message.lines().map(|line| format!("    {line}\n")));
                report.text.push('\n');
            }
        }
        self.summarise(&runner, &mut report);
        report
    }

    fn summarise(&self, runner: &Runner, report: &mut Report) {
        let (script, rules) = (self.script.display(), &self.game.rules);
        let mut coverage = String::new();
        if self.args.only.is_none() && !rules.lines.is_empty() {
            for line in runner.unfired().map(|line| rules.line(line)) {
                let rule = self.compilation.script.source.slice(line.span);
                let _ = writeln!(report.text, "{script}:{}: no test fires {rule}", line.number);
                report.unfired += 1;
            }
            coverage = format!("; {} of {} rules fired", rules.lines.len() - report.unfired, rules.lines.len());
        }
        let failed = if report.failed > 0 { format!(", {} failed", report.failed) } else { String::new() };
        let _ = writeln!(report.text, "{script}: {} passed{failed}{coverage}", report.passed);
    }

    /// Adds tests to `text` and to the file, which is saved after each so that an interruption loses nothing.
    fn record(&self, text: &mut String) -> Outcome {
        let game = &self.game;
        let mut own_wins = own_wins(self.script, game);
        for level in record::levels_not_won(game, &self.read(text)?, self.solver) {
            let own = own_wins.extract_if(.., |win| win.level == level).find_map(|win| win.confirmed(game));
            let found = match own {
                Some(win) => Ok((win, "your own win")),
                None => Win::solved(game, level, self.solver).map(|win| (win, "the solver's win")),
            };
            let (script, number) = (self.script.display(), level + 1);
            match found {
                Ok((win, origin)) => {
                    self.save(text, &win)?;
                    output::note(format!("{script}: level {number}: recorded {origin}"));
                }
                Err(reason) => output::note(format!("{script}: level {number}: not recorded: {reason}")),
            }
        }
        Ok(())
    }

    /// The file is read afresh, since it may have been edited during a long search.
    fn save(&self, text: &mut String, win: &Win) -> Outcome {
        let mut encoding = Encoding::PLAIN;
        if self.path.exists() {
            let Decoded { text: now, encoding: found, .. } = load::decoded(&self.path)?;
            encoding = found;
            if !now.trim().is_empty() {
                *text = now;
            }
        }
        // It may have become a file that cannot take a test.
        self.read(text)?;
        record::append(text, &self.game, win);
        let unfit = || {
            Failure::job(format!("cannot add to {} without losing some of it: save it as UTF-8", self.path.display()))
        };
        output::write_file(&self.path, &encoding.encode(text).ok_or_else(unfit)?, &[self.script])
    }
}

fn own_wins(script: &Path, game: &Arc<Game>) -> Vec<Win> {
    let Some(folder) = storage::data_directory() else { return Vec::new() };
    let location = fs::canonicalize(script).unwrap_or_default().to_string_lossy().into_owned();
    workshop::own_wins(&storage::Folder(folder), &Opened { game: game.clone(), location })
}
