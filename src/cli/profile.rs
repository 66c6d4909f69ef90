//! `pzl profile`: which rule lines take the time.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::load::{self, Loaded};
use super::position::{self, Position, report_faults};
use super::{Failure, Outcome, output};
use crate::engine::{self, Board, Cause, Engine, Input, Observer, Options};
use crate::game::{Line, RuleId, Rules};
use crate::source::prose;

/// A rule takes a few nanoseconds, so the moves are played over and over for about this long.
const MEASURING_TIME: Duration = Duration::from_millis(200);
const LONGEST_RULE_SHOWN: usize = 70;

/// Show which rule lines take the time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pzl profile game.pzl --moves rrdlu
  pzl profile game.pzl --level 7 --moves-file solution.txt --top 5

A line's runs count only the times that the engine had to look at it: it skips a rule until
something that the rule reads or writes has changed.")]
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: PathBuf,
    #[command(flatten)]
    position: Position,
    /// Show this many lines
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Print the figures of every line as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Default, Serialize)]
struct LineCost<'a> {
    line: u32,
    rule: &'a str,
    /// Over all the inputs, like the counts.
    nanoseconds: f64,
    runs: u64,
    matches: u64,
    changes: u64,
}

#[derive(Serialize)]
struct Profile<'a> {
    inputs: usize,
    /// Of all the inputs, unobserved.
    nanoseconds: f64,
    lines: Vec<LineCost<'a>>,
}

struct Stopwatch<'a> {
    rules: &'a Rules,
    started: Instant,
    /// By line.
    costs: Vec<LineCost<'a>>,
}

impl Observer for Stopwatch<'_> {
    fn rule_started(&mut self, _: RuleId, _: &Board) {
        self.started = Instant::now();
    }

    fn rule_ended(&mut self, rule: RuleId, matched: bool, changed: bool) {
        let taken = self.started.elapsed();
        let cost = &mut self.costs[self.rules.rule(rule).line.index()];
        cost.nanoseconds += taken.as_nanos() as f64;
        cost.runs += 1;
        cost.matches += u64::from(matched);
        cost.changes += u64::from(changed);
    }
}

pub(super) fn run(args: Args) -> Outcome {
    let loaded = load::game(&args.game)?;
    let mut inputs = args.position.inputs(&loaded.game)?;
    if inputs.is_empty() {
        return Err(Failure::usage("there is nothing to time: give some moves with --moves or --moves-file"));
    }

    let engine = args.position.set_up(&loaded, Options { quiet: true, ..Options::default() })?;
    let start = position::play(&loaded, engine, &[])?;
    if start.won() {
        return Err(Failure::job("there is nothing to time: the level is won before any move"));
    }

    let (mut rehearsal, mut played) = (start.clone(), 0);
    while played < inputs.len() && matches!(rehearsal.outcome(), engine::Outcome::On | engine::Outcome::Lost) {
        let result = rehearsal.play(inputs[played]);
        report_faults(&loaded, rehearsal.events(), result)?;
        played += 1;
    }
    if played < inputs.len() && !rehearsal.won() {
        output::note(format_args!("move {played} leaves the level, so the moves after it are not timed"));
    }
    inputs.truncate(played);

    let profile = measure(&loaded, &start, &inputs);
    match args.json {
        true => output::print(output::json_line(&profile)?),
        false => output::print(table(&profile, args.top)),
    }
}

/// Runs `round` until the measuring time is up, and returns how often it ran.
fn repeat(mut round: impl FnMut()) -> u64 {
    let (started, mut rounds) = (Instant::now(), 0);
    while rounds == 0 || started.elapsed() < MEASURING_TIME {
        round();
        rounds += 1;
    }
    rounds
}

fn measure<'a>(loaded: &'a Loaded, start: &Engine, inputs: &[Input]) -> Profile<'a> {
    let mut best = Duration::MAX;
    repeat(|| {
        let (mut engine, started) = (start.clone(), Instant::now());
        inputs.iter().for_each(|&input| drop(engine.play(input)));
        best = best.min(started.elapsed());
    });

    let rules = &loaded.game.rules;
    let unspent = |line: &Line| LineCost {
        line: line.number,
        rule: loaded.text()[line.span.range()].trim(),
        ..LineCost::default()
    };
    let mut stopwatch = Stopwatch { rules, started: Instant::now(), costs: rules.lines.iter().map(unspent).collect() };
    let rounds = repeat(|| {
        let mut engine = start.clone();
        inputs.iter().for_each(|&input| drop(engine.observe(Cause::Input(input), &mut stopwatch)));
    });

    // Reading the clock takes as long as a simple rule does.
    let clock = (0..1000).map(|_| Instant::now().elapsed()).min().unwrap_or_default().as_nanos() as f64;
    let mut lines: Vec<_> = stopwatch.costs.into_iter().filter(|cost| cost.runs > 0).collect();
    for cost in &mut lines {
        cost.nanoseconds = ((cost.nanoseconds - clock * cost.runs as f64).max(0.0) / rounds as f64).round();
        (cost.runs, cost.matches, cost.changes) = (cost.runs / rounds, cost.matches / rounds, cost.changes / rounds);
    }
    lines.sort_by(|a, b| b.nanoseconds.total_cmp(&a.nanoseconds));
    Profile { inputs: inputs.len(), nanoseconds: best.as_nanos() as f64, lines }
}

fn table(profile: &Profile<'_>, top: usize) -> String {
    let per_input = |nanoseconds: f64| nanoseconds / 1e3 / profile.inputs as f64;
    let mut text =
        format!("{}, {:.2} µs each\n", prose::count(profile.inputs, "input"), per_input(profile.nanoseconds));
    if profile.lines.is_empty() {
        return text + "No rule had to be looked at.\n";
    }
    let total = profile.lines.iter().map(|cost| cost.nanoseconds).sum::<f64>().max(1.0);
    text += "\n share  µs/input      runs   matches   changes   line\n";
    for LineCost { line, rule, nanoseconds, runs, matches, changes } in profile.lines.iter().take(top) {
        let cut = rule.char_indices().nth(LONGEST_RULE_SHOWN);
        let rule = cut.map_or((*rule).to_owned(), |(at, _)| format!("{}…", &rule[..at]));
        let (share, time) = (100.0 * nanoseconds / total, per_input(*nanoseconds));
        let _ = writeln!(text, "{share:5.1}% {time:9.3} {runs:9} {matches:9} {changes:9} {line:6}  {rule}");
    }
    if let Some(rest) = profile.lines.get(top..).filter(|rest| !rest.is_empty()) {
        let share = 100.0 * rest.iter().map(|cost| cost.nanoseconds).sum::<f64>() / total;
        let _ = writeln!(text, "{share:5.1}% in {} more lines", rest.len());
    }
    text
}
