//! `pzl generate`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::batch;
use super::load::{self, Loaded};
use super::{Failure, Outcome, output, position};
use crate::compile::{Compilation, compile};
use crate::engine::Input;
use crate::game::{Game, LineId, Objects};
use crate::generate::{Generator, Proved, Recipe};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_COUNT: u32 = 10;
/// The share of the time in which levels are made; the rest is for simplifying them, or just for writing them.
const SHARE_BEFORE_SIMPLIFYING: f64 = 0.6;
const SHARE_BEFORE_WRITING: f64 = 0.97;

const EXAMPLES: &str = "\
Examples:
  pzl generate game.pzl --level 2 --count 20 --min-moves 30 -o more.pzl
  pzl generate game.pzl --level 2 --size 9x8 --add wall --remove wall --use-rule 84 -o more.pzl
  pzl generate push.pzl --reverse pull.pzl --count 5 -o more.pzl
  pzl generate game.pzl --level 4 --simplify -o plain.pzl      level 4, less what it does not need
  pzl generate games/*.pzl --states 2000000 --json -o out/     repeatable, for many games";

/// Make new levels like one that a game has, each proved solvable
///
/// The output is the game with the new levels in place of its own, from the easiest, each with its par and solution.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The scripts
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// The script to write, or for many games a folder
    #[arg(short, long, value_name = "OUT.pzl")]
    output: PathBuf,
    /// The level to vary, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// How many levels to make [default: 10]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    count: Option<u32>,
    /// Any text; another seed gives other levels
    #[arg(long, value_name = "S", default_value = "1", value_parser = position::parse_seed, allow_hyphen_values = true)]
    seed: String,
    /// The least number of moves in a level's shortest solution
    #[arg(long, value_name = "M", default_value_t = 1)]
    min_moves: usize,
    /// The time for each game; what is found by then is written [default: 60, or with --states no limit]
    #[arg(long, value_name = "SECONDS", value_parser = batch::parse_seconds)]
    timeout: Option<Duration>,
    /// Stop after about this many states. One seed then gives one result, on any number of threads
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    states: Option<u64>,
    /// Pass over a level that takes more states than this to prove; more allows harder levels
    /// [default: twice what level N takes, and at least 30000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    level_states: Option<u64>,
    /// What may be moved: names from the script, or none [default: all that is inside the wall]
    #[arg(long = "move", value_name = "NAMES", value_delimiter = ',')]
    movable: Option<Vec<String>>,
    /// What may be added [default: all that the level has, but the player]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    add: Option<Vec<String>>,
    /// What may be removed [default: likewise]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    remove: Option<Vec<String>>,
    /// Keep a cell, or a rectangle X,Y-X,Y, as it is; from 0. May be repeated
    #[arg(long, value_name = "X,Y", value_parser = parse_rectangle)]
    lock: Vec<[(usize, usize); 2]>,
    /// The size of the new levels, wall included
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Every solution must use the rule on this line. May be repeated
    #[arg(long, value_name = "LINE")]
    use_rule: Vec<u32>,
    /// No solution may use the rule on this line. May be repeated
    #[arg(long, value_name = "LINE")]
    avoid_rule: Vec<u32>,
    /// Remove what each level does not need, keeping its par; without --count, from level N itself
    #[arg(long)]
    simplify: bool,
    /// Scramble back from a solved board with this script's rules
    #[arg(long, value_name = "GAME2")]
    reverse: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

fn parse_pair(text: &str, between: char) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(between)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn parse_rectangle(text: &str) -> Result<[(usize, usize); 2], &'static str> {
    let (first, second) = text.split_once('-').unwrap_or((text, text));
    parse_pair(first, ',')
        .zip(parse_pair(second, ','))
        .map(Into::into)
        .ok_or("expected X,Y or X,Y-X,Y, such as 1,1-3,2")
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let is_sensible = |&(width, height): &(usize, usize)| [width, height].iter().all(|side| (1..=256).contains(side));
    parse_pair(&text.to_lowercase(), 'x').filter(is_sensible).ok_or("expected a size such as 9x7, up to 256x256")
}

#[derive(Serialize)]
struct Made<'a> {
    output: &'a str,
    level: usize,
    par: usize,
    moves: String,
    /// False in a game that draws random numbers.
    optimal: bool,
    difficulty: f64,
    rows: Vec<String>,
}

pub(super) fn run(args: Args) -> Outcome {
    let reverse = args.reverse.as_deref().map(load::game).transpose()?;
    let inputs: Vec<&Path> = args.games.iter().chain(&args.reverse).map(PathBuf::as_path).collect();
    let mut written = Vec::new();
    batch::for_each_game(&args.games, args.json, |loaded| {
        let target = target(&args, loaded, &written)?;
        output::spare_inputs(&target, &inputs)?;
        written.push(target.clone());
        let recipe = Recipe { reverse: reverse.as_ref().map(|reverse| reverse.game.clone()), ..recipe(&args, loaded)? };
        let (generator, levels) = make(&args, loaded, recipe)?;
        let script = generator.script(loaded.text(), &levels).map_err(Failure::job)?;
        output::write_file(&target, script.as_bytes(), &inputs)?;
        report(&args, loaded, &target, &generator, &levels)
    })
}

/// Where a game's levels go. Two games of one name get different files.
fn target(args: &Args, loaded: &Loaded, taken: &[PathBuf]) -> Outcome<PathBuf> {
    let folder = &args.output;
    if args.games.len() == 1 && !folder.is_dir() && !folder.to_string_lossy().ends_with(std::path::is_separator) {
        return Ok(folder.clone());
    }
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::job(format!("cannot make {}: {error}", folder.display())))?;
    let stem = loaded.path.file_stem().unwrap_or_default().to_string_lossy();
    let mut paths = (1..).map(|n| folder.join(if n == 1 { format!("{stem}.pzl") } else { format!("{stem}-{n}.pzl") }));
    Ok(paths.find(|path| !taken.contains(path)).unwrap_or_default())
}

fn recipe(args: &Args, loaded: &Loaded) -> Outcome<Recipe> {
    position::level(&loaded.game, args.level)?;
    let compilation = compile(&loaded.source);
    let named = |names: &Option<Vec<String>>| names.as_deref().map(|names| objects(&compilation, names)).transpose();
    let lines = |numbers: &[u32]| numbers.iter().map(|&number| rule_on(&loaded.game, number)).collect::<Outcome<_>>();
    Ok(Recipe {
        level: args.level - 1,
        count: args.count.unwrap_or(DEFAULT_COUNT) as usize,
        seed: args.seed.clone(),
        min_moves: args.min_moves,
        level_states: args.level_states,
        movable: named(&args.movable)?,
        addable: named(&args.add)?,
        removable: named(&args.remove)?,
        locked: args.lock.clone(),
        size: args.size,
        needed: lines(&args.use_rule)?,
        avoided: lines(&args.avoid_rule)?,
        reverse: None,
    })
}

fn objects(compilation: &Compilation, names: &[String]) -> Outcome<Objects> {
    let mut objects = Objects::new();
    for name in names.iter().map(|name| name.trim().to_lowercase()) {
        match compilation.script.symbols.find(&name).and_then(|symbol| compilation.names.selector(symbol)) {
            Some(selector) => objects.extend(selector.objects),
            None if name == "none" || name.is_empty() => {}
            None => {
                let near = compilation
                    .script
                    .nearest_name(&name)
                    .map_or(String::new(), |near| format!(": did you mean {near}?"));
                return Err(Failure::usage(format!("the game has nothing called {name}{near}")));
            }
        }
    }
    Ok(objects)
}

fn rule_on(game: &Game, number: u32) -> Outcome<LineId> {
    let found = game.rules.lines.iter().position(|line| line.number == number);
    found.map(LineId::new).ok_or_else(|| Failure::usage(format!("there is no rule on line {number}")))
}

/// At least one level.
fn make(args: &Args, loaded: &Loaded, recipe: Recipe) -> Outcome<(Generator, Vec<Proved>)> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (began, count, threads) = (Instant::now(), recipe.count, args.threads.map_or(cores, usize::from));
    let timeout = args.timeout.unwrap_or(if args.states.is_some() { Duration::MAX } else { DEFAULT_TIMEOUT });
    let spent = || began.elapsed().div_duration_f64(timeout);
    let past = |share: f64| move || batch::interrupted() || spent() >= share;
    let about_level = |why: String| Failure::job(format!("level {}: {why}", args.level));
    let mut generator =
        Generator::new(&loaded.game, loaded.text(), recipe, &past(SHARE_BEFORE_WRITING)).map_err(about_level)?;
    if args.simplify && args.count.is_none() {
        let level = generator.simplify_template(&past(SHARE_BEFORE_WRITING)).map_err(about_level)?;
        return Ok((generator, vec![level]));
    }

    let halt = past(if args.simplify { SHARE_BEFORE_SIMPLIFYING } else { SHARE_BEFORE_WRITING });
    let (bar, most_states) = (batch::progress_bar("generating".into(), !args.json), args.states.unwrap_or(u64::MAX));
    while !halt() && generator.states() < most_states && !generator.advance(threads, &halt) {
        let (finished, climbing) = generator.found();
        let share = spent().max(generator.states() as f64 / most_states as f64).max(finished as f64 / count as f64);
        bar.set_position((1000.0 * share) as u64);
        bar.set_message(format!("{finished} of {count} finished, {climbing} more being made harder"));
    }
    let levels = generator.finish(args.simplify, threads, &past(SHARE_BEFORE_WRITING));
    bar.finish_and_clear();
    if levels.is_empty() {
        return Err(Failure::job(format!("no level was found, so nothing was written. {}", advice(args))));
    }
    Ok((generator, levels))
}

fn advice(args: &Args) -> String {
    let budget = if args.states.is_some() { "--states" } else { "--timeout" };
    format!("Try a larger {budget} or --level-states, a lower --min-moves, or another --level or --size")
}

fn report(args: &Args, loaded: &Loaded, target: &Path, generator: &Generator, levels: &[Proved]) -> Outcome {
    let (output, wanted) =
        (target.to_string_lossy(), args.count.unwrap_or(if args.simplify { 1 } else { DEFAULT_COUNT }));
    let mut table = String::from("level    par  difficulty  solution\n");
    for (index, level) in levels.iter().enumerate() {
        let (par, moves, difficulty) =
            (level.solution.len(), Input::spell(&level.solution), (level.difficulty * 10.0).round() / 10.0);
        table += &format!("{:5}  {par:5}  {difficulty:10.1}  {moves}\n", index + 1);
        if args.json {
            let (rows, optimal) = (generator.rows(level), level.is_certain);
            batch::print_line(
                &loaded.path,
                &Made { output: &output, level: index + 1, par, moves, optimal, difficulty, rows },
            )?;
        }
    }
    if !args.json && output != "-" {
        output::print(table)?;
    }
    match levels.len() {
        found if found < wanted as usize => {
            output::note(format_args!(
                "warning: only {found} of {wanted} levels were found, and written to {output}. {}",
                advice(args)
            ));
        }
        1 => output::note(format_args!("wrote 1 level to {output}")),
        found => output::note(format_args!("wrote {found} levels to {output}")),
    }
    Ok(())
}
