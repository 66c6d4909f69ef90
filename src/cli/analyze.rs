//! `pzl analyze`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::batch::{self, Machine};
use super::load::Loaded;
use super::position::{self, Position};
use super::{Failure, Outcome, output};
use crate::analyze::{Analysis, METHOD, report};
use crate::engine::{Engine, Options};
use crate::solve::{Exploration, Goal, Search, Verdict};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// Rate each level: par, dead ends, difficulty, and what its solution never uses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pzl analyze game.pzl                          a table of every level
  pzl analyze game.pzl --html report.html       with pictures and the difficulty curve
  pzl analyze games/*.pzl --timeout 5 --json    a line of JSON for each level of each game")]
pub(super) struct Args {
    /// The scripts
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// The level, from 1 [default: every level]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Any text, to seed the game's random choices
    #[arg(long, value_name = "S", default_value = "1", value_parser = position::parse_seed, allow_hyphen_values = true)]
    seed: String,
    /// The time for each level; inf for no limit [default: 20, or with --states no limit]
    #[arg(long, value_name = "SECONDS", value_parser = batch::parse_seconds)]
    timeout: Option<Duration>,
    /// Stop each search after about this many states. The result is then the same on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    states: Option<u64>,
    #[command(flatten)]
    machine: Machine,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Write a report as a web page; with no FILE, beside the first game, as NAME-analysis.html
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    html: Option<Option<PathBuf>>,
    /// The same as --html FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Outcome {
    let beside_game = || {
        args.games[0]
            .with_file_name(format!("{}-analysis.html", args.games[0].file_stem().unwrap_or_default().display()))
    };
    let page = args.output.clone().or_else(|| args.html.clone().map(|named| named.unwrap_or_else(beside_game)));
    let mut chapters = String::new();
    let outcome = batch::for_each_game(&args.games, args.json, |loaded| {
        let mut levels = Vec::new();
        let outcome = analyze_game(&args, loaded, &mut levels);
        if page.is_some() && !levels.is_empty() {
            chapters += &report::chapter(&loaded.path.to_string_lossy(), &loaded.game, loaded.text(), &levels);
        }
        outcome
    });
    if let Some(page) = page.filter(|_| !chapters.is_empty()) {
        let inputs: Vec<&Path> = args.games.iter().map(PathBuf::as_path).collect();
        output::write_file(&page, report::page(&chapters).as_bytes(), &inputs)?;
        output::note(format_args!("wrote {}", page.display()));
    }
    outcome
}

fn analyze_game(args: &Args, loaded: &Loaded, done: &mut Vec<Analysis>) -> Outcome {
    let levels = match args.level {
        Some(level) => position::level(&loaded.game, level).map(|_| level..=level)?,
        None => 1..=loaded.game.levels.len(),
    };
    if !args.json {
        let name = output::printable(&loaded.path.to_string_lossy()).into_owned();
        output::print(format_args!(
            "{name}\nlevel         par       states  dead ends  solutions  difficulty  never used\n"
        ))?;
    }
    let mut outcome = Ok(());
    for level in levels.take_while(|_| !batch::interrupted()) {
        let position = Position { level: Some(level), seed: args.seed.clone(), moves: None, moves_file: None };
        let Ok(start) = position.reach(loaded, Options { quiet: true, ..Options::default() }) else {
            outcome = Err(Failure::job(format!("level {level} cannot be played")));
            continue;
        };
        let analysis = analyze_level(args, &start, level);
        if args.json {
            batch::print_line(&loaded.path, &analysis)?
        } else {
            output::print(row(&analysis))?
        }
        done.push(analysis);
    }
    if !args.json {
        output::print(format_args!("{METHOD}\n"))?;
    }
    outcome
}

/// Half of the time is for par. If that is proved, the rest is for visiting every state; if not, for any solution.
fn analyze_level(args: &Args, start: &Engine, level: usize) -> Analysis {
    let (began, memory, most_states) = (Instant::now(), args.machine.memory, args.states.unwrap_or(u64::MAX));
    let timeout = args.timeout.unwrap_or(if args.states.is_some() { Duration::MAX } else { DEFAULT_TIMEOUT });
    let threads = if args.states.is_some() { 1 } else { args.machine.threads() };
    let bar = batch::progress_bar(format!("{level:5}"), !args.json);
    let show = |doing: &str, states: u64| {
        bar.set_position((1000.0 * began.elapsed().div_duration_f64(timeout)) as u64);
        bar.set_message(format!("{doing}: {} states", HumanCount(states)));
    };
    let search = |goal, time| {
        let mut search = Search::on_threads(start, goal, memory, threads);
        search.limit_states(most_states);
        let _ = batch::in_slices(time, |turns| {
            show("solving", search.progress().states);
            search.advance(turns)
        });
        (search.stop(), search.progress().states)
    };
    let (mut verdict, states) = search(Goal::Shortest, timeout / 2);
    let mut figures = Default::default();
    if verdict == Verdict::Unknown {
        verdict = search(Goal::Any, timeout.saturating_sub(began.elapsed())).0;
    } else {
        let mut exploration = Exploration::new(start, most_states, memory);
        let _ = batch::in_slices(timeout.saturating_sub(began.elapsed()), |turns| {
            show("exploring", exploration.states());
            exploration.advance(turns)
        });
        figures = exploration.stop();
    }
    bar.finish_and_clear();
    Analysis::new(level, start, verdict, states, figures)
}

fn row(analysis: &Analysis) -> String {
    const MOST_LINES_SHOWN: usize = 8;
    let known = |figure: Option<String>| figure.unwrap_or_else(|| "?".into());
    let par = match (analysis.par, analysis.status) {
        (Some(par), _) => par.to_string(),
        (None, "solved") => "not proved".into(),
        (None, status) => status.into(),
    };
    let mut unused = analysis.unused_objects.clone();
    unused.extend(analysis.unused_rules.iter().take(MOST_LINES_SHOWN).map(|line| format!("line {line}")));
    if analysis.unused_rules.len() > MOST_LINES_SHOWN {
        unused.push(format!("{} more lines", analysis.unused_rules.len() - MOST_LINES_SHOWN));
    }
    let row = format!(
        "{:5}  {par:>10}  {:>11}  {:>9}  {:>9}  {:>10}  {}",
        analysis.level,
        HumanCount(analysis.states).to_string(),
        known(analysis.dead_ends.map(|share| format!("{:.1}%", share * 100.0))),
        known(analysis.shortest_solutions.map(|count| count.to_string())),
        known(analysis.difficulty.map(|difficulty| format!("{difficulty:.1}"))),
        unused.join(", ")
    );
    format!("{}\n", output::printable(row.trim_end()))
}
