//! `pzl solve`.

use std::time::{Duration, Instant};

use indicatif::HumanCount;
use serde::Serialize;

use super::budget::{self, Machine};
use super::interrupt::interrupted;
use super::progress::Bar;
use super::selection::Selection;
use super::{Outcome, batch, load, output, position};
use crate::engine::{Engine, Input};
use crate::solve::{Goal, Obstacle, Search, Timed, Verdict};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  pzl solve game.pzl                          solve every level, with a minute for each
  pzl solve game.pzl --level 3 --optimal      prove the shortest solution of one
  pzl solve game.pzl --level 3 --from rrdl    can it still be won after these moves?
  pzl solve games/*.pzl --timeout 5 --json    a line of JSON for each level of each game";

/// Find a solution to each level, or prove that there is none
///
/// A solution uses the keys and clicks that the game offers, and never undo. It is replayed before it is reported.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Start from the position after these moves, on level 1 unless --level says, and report the moves that follow
    #[arg(long, visible_alias = "moves", value_name = "M")]
    from: Option<String>,
    /// Find a shortest solution, and prove it so
    #[arg(long)]
    optimal: bool,
    /// The time for each level; inf for no limit [default: 60, or with --states no limit]
    #[arg(long, value_name = "SECONDS", value_parser = budget::parse_seconds)]
    timeout: Option<Duration>,
    /// Give up on a level after about this many states. On one thread the result is then the same on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    states: Option<u64>,
    #[command(flatten)]
    machine: Machine,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    level: usize,
    status: &'static str,
    moves: Option<String>,
    optimal: bool,
    states: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Reason>,
    /// No solution has fewer moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    seconds: f64,
    bytes: usize,
}

/// Why a level has no proof.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Reason {
    Time,
    States,
    Memory,
    Chance,
    Exit,
    Interrupted,
}

pub(super) fn run(mut args: Args) -> Outcome {
    let moves = position::parse_moves(args.from.as_deref().unwrap_or_default(), "--from")?;
    let from = args.from.as_ref().map(|_| Input::spell(&moves));
    if from.is_some() {
        args.selection.level.get_or_insert("1".into());
    }
    let columns = (!args.json).then_some("level  result       moves       states  seconds  solution");
    batch::for_each_game(&args.selection.games, args.json, |path| {
        args.selection.for_each_level(&load::game(path)?, &moves, columns, |level, engine| {
            let answer = Answer { from: from.clone(), ..solve_level(&args, engine, level) };
            if args.json { batch::print_line(path, &answer) } else { output::print(answer.row()) }
        })
    })
}

fn solve_level(args: &Args, engine: &Engine, level: usize) -> Answer {
    let start = Instant::now();
    let timeout = budget::time_limit(args.timeout, args.states, DEFAULT_TIMEOUT);
    let goal = if args.optimal { Goal::Shortest } else { Goal::Any };
    let bar = Bar::new(format!("{level:5}"), !args.json);
    let mut search = Search::on_threads(engine, goal, args.machine.memory, args.machine.threads.count());
    search.limit_states(args.states.unwrap_or(u64::MAX));
    let mut timed = Timed::new(search, timeout.saturating_sub(start.elapsed()));
    let verdict = timed.finish(&|| start.elapsed(), &interrupted, |search| {
        let share_of_states = args.states.map_or(0.0, |most| search.progress().states as f64 / most as f64);
        bar.show(start.elapsed().div_duration_f64(timeout).max(share_of_states), || news(search));
        true
    });

    let reason = match timed.job.obstacle() {
        Some(Obstacle::States) => Some(Reason::States),
        Some(Obstacle::Memory) => Some(Reason::Memory),
        Some(Obstacle::Chance) => Some(Reason::Chance),
        Some(Obstacle::Exit) => Some(Reason::Exit),
        None if verdict == Verdict::Unsolvable => None,
        None if interrupted() => Some(Reason::Interrupted),
        None => timed.budget.is_zero().then_some(Reason::Time),
    };
    let (status, moves, optimal) = match verdict {
        Verdict::Solved { moves, optimal } => ("solved", Some(moves), optimal),
        Verdict::Unsolvable => ("unsolvable", None, false),
        Verdict::Unknown => ("timeout", None, false),
    };
    let progress = timed.job.progress();
    Answer {
        level,
        status,
        optimal,
        states: progress.states,
        length: moves.as_ref().map(Vec::len),
        moves: moves.as_deref().map(Input::spell),
        reason: reason.filter(|_| !optimal),
        at_least: Some(progress.at_least).filter(|&moves| moves > 0 && status == "timeout"),
        from: None,
        seconds: start.elapsed().as_millis() as f64 / 1000.0,
        bytes: progress.bytes,
    }
}

fn news(search: &Search) -> String {
    let progress = search.progress();
    let states = HumanCount(progress.states);
    match (search.best(), progress.at_least) {
        (Some(moves), _) => format!("shortening {} moves", moves.len()),
        (None, 0) => format!("{states} states"),
        (None, moves) => format!("{states} states, at least {moves} moves"),
    }
}

impl Answer {
    fn row(&self) -> String {
        let result = if self.optimal { "shortest" } else { self.status };
        let length = self.length.map(|length| length.to_string());
        let length = length.or(self.at_least.map(|moves| format!("{moves}+"))).unwrap_or_default();
        let why = self.reason.map(|reason| match reason {
            Reason::Time => "(out of time)",
            Reason::States => "(reached --states)",
            Reason::Memory => "(reached --memory)",
            Reason::Chance => "(no win with these draws, but undo or restart would draw again)",
            Reason::Exit => "(no win within the level, but a rule leads out of it or undoes a move)",
            Reason::Interrupted => "(interrupted)",
        });
        let solution = self.moves.as_deref().map(|moves| if moves.is_empty() { "(already won)" } else { moves });
        let (level, states, seconds) = (self.level, HumanCount(self.states).to_string(), self.seconds);
        let row = format!(
            "{level:5}  {result:10}  {length:>6}  {states:>11}  {seconds:7.2}  {}",
            solution.or(why).unwrap_or("")
        );
        format!("{}\n", row.trim_end())
    }
}
