//! `pzl generate`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::budget::{self, Threads};
use super::interrupt::interrupted;
use super::load::{self, Loaded};
use super::progress::Bar;
use super::{Failure, Outcome, batch, output, position};
use crate::analyze::to_tenths;
use crate::compile::{Compilation, compile};
use crate::debug::rule_on_line;
use crate::engine::Input;
use crate::game::{Game, Objects};
use crate::generate::{Generator, Proved, Recipe, Refusal, Tightening, is_earlier_output};
use crate::source::{limits, prose};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_COUNT: u32 = 10;
/// The share of the time in which levels are made; the rest is for simplifying or tightening them, or just for writing them.
const SHARE_BEFORE_SIMPLIFYING: f64 = 0.6;
const SHARE_BEFORE_WRITING: f64 = 0.97;

const EXAMPLES: &str = "\
Examples:
  pzl generate game.pzl --level 2 --count 20 --min-moves 30 -o more.pzl
  pzl generate game.pzl --level 2 --size 9x8 --add wall --remove wall --use-rule 84 -o more.pzl
  pzl generate push.pzl --reverse pull.pzl --count 5 -o more.pzl
  pzl generate game.pzl --level 4 --simplify -o plain.pzl      level 4, less what it does not need
  pzl generate game.pzl --level 4 --tighten -o harder.pzl      level 4, with one small change
  pzl generate game.pzl --count 5 --append -o longer.pzl       the game, with five more levels
  pzl generate games/*.pzl --states 2000000 --json -o out/     repeatable, for many games";

/// Make new levels like one that a game has, each proved solvable
///
/// The output is the game with the new levels in place of its own, from the easiest, each with its par and solution.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(value_name = "GAME", required = true, help = load::GAMES)]
    games: Vec<PathBuf>,
    /// The script to write, or for many games a folder; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The original: the level to vary, by its name or its number from 1; messages between levels do not count
    #[arg(long, value_name = "N", default_value = "1")]
    level: String,
    /// How many levels to make [default: 10]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::GENERATED_LEVELS as i64))]
    count: Option<u32>,
    /// Any text; another seed gives other levels
    #[arg(long, value_name = "S", default_value = "1", value_parser = position::parse_seed, allow_hyphen_values = true)]
    seed: String,
    /// The least number of moves in a level's shortest solution
    /// [default: 3/4 of the original's, and no level may be much easier in other ways]
    #[arg(long, value_name = "N")]
    min_moves: Option<usize>,
    /// The time for each game; inf for no limit. What is found by then is written
    /// [default: 60, or with --states no limit]
    #[arg(long, value_name = "SECONDS", value_parser = budget::parse_seconds)]
    timeout: Option<Duration>,
    /// Stop after about this many states. One seed then gives one result, on any number of threads
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    states: Option<u64>,
    /// Pass over a level that takes more states than this to prove; more allows harder levels
    /// [default: twice what the original takes, and at least 30000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    level_states: Option<u64>,
    /// What may be moved: names from the script, or none [default: all that is inside the wall]
    #[arg(long = "move", value_name = "NAMES", value_delimiter = ',')]
    movable: Option<Vec<String>>,
    /// What may be added [default: all that the level has, but the player]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    add: Option<Vec<String>>,
    /// What may be removed [default: all that the level has, but the player]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    remove: Option<Vec<String>>,
    /// Keep a cell, or a rectangle X,Y-X,Y, as it is, counted from 0; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = parse_rectangle)]
    lock: Vec<[(usize, usize); 2]>,
    /// The size of the new levels, wall included
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Every solution must use the rule on this line; may be repeated
    #[arg(long, value_name = "LINE")]
    use_rule: Vec<u32>,
    /// No solution may use the rule on this line; may be repeated
    #[arg(long, value_name = "LINE")]
    avoid_rule: Vec<u32>,
    /// Remove what each level does not need, keeping its par; without --count, from the original itself
    #[arg(long)]
    simplify: bool,
    /// Make the small change to each level that most raises its par; without --count, to the original itself
    #[arg(long)]
    tighten: bool,
    /// Keep the game's own levels, and put the new ones after them
    #[arg(long)]
    append: bool,
    /// Scramble back from a solved board with this script's rules
    #[arg(long, value_name = "GAME")]
    reverse: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

impl Args {
    fn refines(&self) -> bool {
        self.simplify || self.tighten
    }

    fn only_refines(&self) -> bool {
        self.refines() && self.count.is_none()
    }

    fn count(&self) -> usize {
        if self.only_refines() { 1 } else { self.count.unwrap_or(DEFAULT_COUNT) as usize }
    }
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
    if args.games.len() > 1 && output::is_stdout(&args.output) {
        return Err(Failure::usage("each game gets a script of its own, so give -o a folder"));
    }
    let reverse = args.reverse.as_deref().map(load::game).transpose()?;
    let inputs: Vec<&Path> = args.games.iter().chain(&args.reverse).map(PathBuf::as_path).collect();
    let mut written = Vec::new();
    batch::for_each_game(&args.games, args.json, |path| {
        let compilation = compile(&load::source(path)?);
        let loaded = load::playable(path, &compilation)?;
        let recipe = recipe(&args, &loaded.game, &compilation, reverse.as_ref())?;
        let target = target(&args, path, &compilation, &written)?;
        batch::check_output(&target, &inputs, args.json)?;
        written.push(target.clone());
        let (generator, levels) = make(&args, &loaded, recipe)?;
        let script = generator.script(&compilation.script, &levels, args.append).map_err(Failure::job)?;
        output::write_file(&target, script.as_bytes(), &inputs)?;
        let first = if args.append { loaded.game.levels.len() + 1 } else { 1 };
        report(&args, path, &target, &generator, &levels, first)
    })
}

/// Where a game's levels go. Two games of one name get different files.
fn target(args: &Args, game: &Path, compilation: &Compilation, taken: &[PathBuf]) -> Outcome<PathBuf> {
    let named = &args.output;
    let is_folder =
        args.games.len() > 1 || named.is_dir() || named.to_string_lossy().ends_with(std::path::is_separator);
    if !is_folder || output::is_stream(named) {
        return Ok(named.clone());
    }
    output::make_folder(named)?;
    let stem = game.file_stem().unwrap_or_default().to_string_lossy();
    let mut paths = (1..).map(|n| named.join(if n == 1 { format!("{stem}.pzl") } else { format!("{stem}-{n}.pzl") }));
    let path = paths.find(|path| !taken.contains(path)).unwrap_or_default();
    // The user has not named this file, so it is replaced only if this command made it.
    if path.symlink_metadata().is_ok()
        && !load::text(&path).is_ok_and(|text| is_earlier_output(&compilation.script, &text))
    {
        let advice = "move it, or name it with -o to replace it";
        return Err(Failure::job(format!("{} exists, and was not generated from this game: {advice}", path.display())));
    }
    Ok(path)
}

fn recipe(args: &Args, game: &Game, compilation: &Compilation, reverse: Option<&Loaded>) -> Outcome<Recipe> {
    let named = |option: &str, names: &Option<Vec<String>>| {
        let objects = names.as_deref().map(|names| objects(compilation, names)).transpose();
        objects.map_err(|why| Failure::usage(format!("{option}: {why}")))
    };
    let lines = |option: &str, numbers: &[u32]| {
        let lines: Result<_, _> = numbers.iter().map(|&number| rule_on_line(game, number)).collect();
        lines.map_err(|why| Failure::usage(format!("{option}: {why}")))
    };
    Ok(Recipe {
        level: position::find_level(game, &args.level)?,
        count: args.count(),
        threads: args.threads.count(),
        seed: args.seed.clone(),
        min_moves: args.min_moves,
        level_states: args.level_states,
        movable: named("--move", &args.movable)?,
        addable: named("--add", &args.add)?,
        removable: named("--remove", &args.remove)?,
        locked: args.lock.clone(),
        size: args.size,
        needed: lines("--use-rule", &args.use_rule)?,
        avoided: lines("--avoid-rule", &args.avoid_rule)?,
        reverse: reverse.map(|reverse| reverse.game.clone()),
    })
}

fn objects(compilation: &Compilation, names: &[String]) -> Result<Objects, String> {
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
                return Err(format!("the game has nothing called {name}{near}"));
            }
        }
    }
    Ok(objects)
}

/// At least one level.
fn make(args: &Args, loaded: &Loaded, recipe: Recipe) -> Outcome<(Generator, Vec<Proved>)> {
    let (began, count) = (Instant::now(), args.count());
    let timeout = budget::time_limit(args.timeout, args.states, DEFAULT_TIMEOUT);
    let spent = || began.elapsed().div_duration_f64(timeout);
    let past = |share: f64| move || interrupted() || spent() >= share;
    let refused = |refusal| match refusal {
        Refusal::Recipe(why) => Failure::usage(format!("level {}: {why}", args.level)),
        Refusal::Game(why) => Failure::job(format!("level {}: {why}", args.level)),
    };
    let mut generator =
        Generator::new(&loaded.game, loaded.text(), recipe, &past(SHARE_BEFORE_WRITING)).map_err(refused)?;
    if args.only_refines() {
        let halt = past(SHARE_BEFORE_WRITING);
        let mut level = generator.original(&halt).map_err(refused)?;
        if args.tighten {
            level = tighten(&generator, &level, generator.tighten(&level, &halt)).map_err(refused)?;
        }
        if args.simplify {
            level = generator.simplify(level, &halt);
        }
        return Ok((generator, vec![level]));
    }

    let halt = past(if args.refines() { SHARE_BEFORE_SIMPLIFYING } else { SHARE_BEFORE_WRITING });
    let (bar, most_states) = (Bar::new("generating".into(), !args.json), args.states.unwrap_or(u64::MAX));
    while !halt() && generator.states() < most_states && !generator.advance(&halt) {
        let (finished, climbing) = generator.found();
        let share = spent().max(generator.states() as f64 / most_states as f64).max(finished as f64 / count as f64);
        bar.show(share, || format!("{finished} of {count} finished, {climbing} more being made harder"));
    }
    let levels = generator.finish(args.simplify, args.tighten, &past(SHARE_BEFORE_WRITING));
    if levels.is_empty() {
        return Err(Failure::job(format!("no level was found, so nothing was written. {}", advice(args, &generator))));
    }
    Ok((generator, levels))
}

/// Says what has changed.
fn tighten(generator: &Generator, before: &Proved, tightening: Tightening) -> Result<Proved, Refusal> {
    let Tightening { level, changes, unsettled } = tightening;
    if unsettled > 0 {
        let advice = "A larger --timeout or --level-states may find a better one";
        output::note(format_args!("warning: par was not settled for {unsettled} of {changes} changes. {advice}"));
    }
    let par = before.solution.len();
    let after =
        level.ok_or_else(|| Refusal::Game(format!("no small change was found that raises its par of {par}")))?;
    let mut cells = Vec::new();
    for (y, (old, new)) in generator.rows(before).iter().zip(generator.rows(&after)).enumerate() {
        let changed = old.chars().zip(new.chars()).enumerate().filter(|(_, (old, new))| old != new);
        cells.extend(changed.map(|(x, (old, new))| format!("{x},{y} from `{old}` to `{new}`")));
    }
    output::note(format_args!("changing {} raises par from {par} to {}", cells.join(" and "), after.solution.len()));
    Ok(after)
}

fn advice(args: &Args, generator: &Generator) -> String {
    let budget = if args.states.is_some() { "--states" } else { "--timeout" };
    let shorter = match generator.min_moves() {
        0 | 1 => String::new(),
        moves => format!(" a --min-moves under {moves},"),
    };
    format!("Try a larger {budget} or --level-states,{shorter} or another --level or --size")
}

/// `first` is the number that the first of `levels` has in the output.
fn report(args: &Args, game: &Path, target: &Path, generator: &Generator, levels: &[Proved], first: usize) -> Outcome {
    output::note_written(prose::count(levels.len(), "level"), target);
    if levels.len() < args.count() {
        let (found, wanted, advice) = (levels.len(), args.count(), advice(args, generator));
        output::note(format_args!("warning: only {found} of {wanted} levels were found. {advice}"));
    }
    if let near @ 1.. = generator.near_copies(levels) {
        let near = prose::count(near, "level");
        output::note(format_args!("warning: there is little variety in {near}. A larger --size allows more"));
    }
    let output = target.to_string_lossy();
    let mut table = String::from("level    par  difficulty  solution\n");
    for (level, proved) in (first..).zip(levels) {
        let (par, moves) = (proved.solution.len(), Input::spell(&proved.solution));
        let difficulty = to_tenths(proved.difficulty);
        table += &format!("{level:5}  {par:5}  {difficulty:10.1}  {moves}\n");
        if args.json {
            let (rows, optimal) = (generator.rows(proved), proved.is_certain);
            batch::print_line(game, &Made { output: &output, level, par, moves, optimal, difficulty, rows })?;
        }
    }
    if args.json || output::is_stdout(target) { Ok(()) } else { output::print(table) }
}
