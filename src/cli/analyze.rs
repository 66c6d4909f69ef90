//! `pzl analyze`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::budget::{self, Machine};
use super::interrupt::interrupted;
use super::load::Loaded;
use super::progress::Bar;
use super::selection::Selection;
use super::{Outcome, batch, load, output};
use crate::analyze::{Analysis, METHOD, Playback, report};
use crate::engine::{Engine, Input};
use crate::solve::{Exploration, Goal, Search, Timed, Verdict};
use crate::source::prose;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// Rate each level: par, dead ends, difficulty, and what its solution never uses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pzl analyze game.pzl                          a table of every level
  pzl analyze game.pzl --html report.html       with solutions to play, and the difficulty curve
  pzl analyze games/*.pzl --timeout 5 --json    a line of JSON for each level of each game")]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The time for each level; inf for no limit [default: 20, or with --states no limit]
    #[arg(long, value_name = "SECONDS", value_parser = budget::parse_seconds)]
    timeout: Option<Duration>,
    /// Stop each search after about this many states. It then runs on one thread, and is the same on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    states: Option<u64>,
    #[command(flatten)]
    machine: Machine,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Write a report as a web page, by default beside the first game, as NAME-analysis.html
    #[arg(long, value_name = "FILE.html", num_args = 0..=1, value_parser = parse_page_name)]
    html: Option<Option<PathBuf>>,
    /// The file to write that report to, under any name; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// In `--html *.pzl` the first game would otherwise be taken for the file to write.
fn parse_page_name(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    let is_page =
        path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|own| ending.eq_ignore_ascii_case(own)));
    is_page.then_some(path).ok_or("the report's name must end in .html. If this is a game, put it before --html")
}

pub(super) fn run(args: Args) -> Outcome {
    let games = &args.selection.games;
    let inputs: Vec<&Path> = games.iter().map(PathBuf::as_path).collect();
    let beside_game =
        || games[0].with_file_name(format!("{}-analysis.html", games[0].file_stem().unwrap_or_default().display()));
    let page = args.output.clone().or_else(|| args.html.clone().map(|named| named.unwrap_or_else(beside_game)));
    page.iter().try_for_each(|page| batch::check_output(page, &inputs, args.json))?;
    let has_table = !args.json && !page.as_deref().is_some_and(output::is_stdout);
    let columns = has_table.then_some("level         par       states  dead ends  solutions  difficulty  never used");

    let (mut chapters, mut rated) = (String::new(), 0);
    let outcome = batch::for_each_game(games, args.json, |path| {
        let (loaded, mut levels, mut playbacks) = (load::game(path)?, Vec::new(), Vec::new());
        let outcome = args.selection.for_each_level(&loaded, &[], columns, |level, start| {
            let analysis = analyze_level(&args, start, level);
            if args.json {
                batch::print_line(path, &analysis)?;
            } else if has_table {
                output::print(row(&analysis, &loaded))?;
            }
            let moves = analysis.moves.as_deref().filter(|_| page.is_some()).and_then(|it| Input::parse_all(it).ok());
            playbacks.push(moves.and_then(|moves| Playback::new(start, &moves)));
            levels.push(analysis);
            Ok(())
        });
        if page.is_some() && !levels.is_empty() {
            let png = |image: &_| crate::export::picture::png(image).unwrap_or_default();
            chapters += &report::chapter(&load::name(path), &loaded.game, loaded.text(), &levels, &playbacks, png);
        }
        rated += levels.len();
        outcome
    });
    if let Some(page) = page.filter(|_| rated > 0) {
        output::write_file(&page, report::page(&chapters).as_bytes(), &inputs)?;
        output::note_written(format_args!("a report on {}", prose::count(rated, "level")), &page);
    }
    let footnote = if has_table && rated > 0 { output::print(format_args!("{METHOD}\n")) } else { Ok(()) };
    outcome.and(footnote)
}

/// Half of the time is for par. If that is proved, the rest is for visiting every state; if not, for any solution.
fn analyze_level(args: &Args, start: &Engine, level: usize) -> Analysis {
    let (began, memory, most_states) = (Instant::now(), args.machine.memory, args.states.unwrap_or(u64::MAX));
    let timeout = budget::time_limit(args.timeout, args.states, DEFAULT_TIMEOUT);
    let threads = if args.states.is_some() { 1 } else { args.machine.threads.count() };
    let bar = Bar::new(format!("{level:5}"), !args.json);
    let show = |doing: &str, states: u64| {
        bar.show(began.elapsed().div_duration_f64(timeout), || format!("{doing}: {} states", HumanCount(states)));
        true
    };
    let clock = || began.elapsed();
    let search = |goal, time| {
        let mut search = Search::on_threads(start, goal, memory, threads);
        search.limit_states(most_states);
        let mut timed = Timed::new(search, time);
        (
            timed.finish(&clock, &interrupted, |search| show("solving", search.progress().states)),
            timed.job.progress().states,
        )
    };
    let (mut verdict, states) = search(Goal::Shortest, timeout / 2);
    let mut figures = Default::default();
    if verdict == Verdict::Unknown {
        verdict = search(Goal::Any, timeout.saturating_sub(began.elapsed())).0;
    } else {
        let mut timed = Timed::new(Exploration::new(start, most_states, memory), timeout.saturating_sub(clock()));
        figures = timed.finish(&clock, &interrupted, |exploration| show("exploring", exploration.states()));
    }
    Analysis::new(level, start, verdict, states, figures)
}

/// With a line under it for each unused rule.
fn row(analysis: &Analysis, loaded: &Loaded) -> String {
    const MOST_LINES_SHOWN: usize = 8;
    let known = |figure: Option<String>| figure.unwrap_or_else(|| "?".into());
    let par = analysis.par_in_words();
    let row = format!(
        "{:5}  {par:>10}  {:>11}  {:>9}  {:>9}  {:>10}  {}",
        analysis.level,
        HumanCount(analysis.states).to_string(),
        known(analysis.dead_ends.map(|share| format!("{:.1}%", share * 100.0))),
        known(analysis.shortest_solutions.map(|count| count.to_string())),
        known(analysis.difficulty.map(|difficulty| format!("{difficulty:.1}"))),
        analysis.unused_objects.join(", ")
    );
    let mut text = format!("{}\n", row.trim_end());
    for &number in analysis.unused_rules.iter().take(MOST_LINES_SHOWN) {
        text +=
            &format!("       never uses line {number}: {}\n", report::rule_text(&loaded.game, loaded.text(), number));
    }
    if let more @ 1.. = analysis.unused_rules.len().saturating_sub(MOST_LINES_SHOWN) {
        text += &format!("       nor {}\n", prose::count(more, "more rule"));
    }
    text
}
