//! `pzl run`: plays moves with no window.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::load::{self, Loaded};
use super::position::{Position, report_faults};
use super::{Outcome, output};
use crate::engine::{Engine, Event, Options};
use crate::game::{CounterId, Game, Level, ObjectId};
use crate::journey;
use crate::source::prose;

/// Play moves on one level without a window, and print the board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pzl run game.pzl --moves rrdl             show the board after four moves
  pzl run game.pzl --level 3 --moves-file solution.txt --json
  pzl run game.pzl --moves urz --trace      a line of JSON for each input")]
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: PathBuf,
    #[command(flatten)]
    position: Position,
    /// Print a line of JSON for the start and for each input: changed cells, sounds, messages, the win
    #[arg(long, conflicts_with = "json")]
    trace: bool,
    /// Print the final board as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let inputs = args.position.inputs()?;
    let loaded = load::game(&args.game)?;
    let mut run = args.position.set_up(&loaded, Options { quiet: args.json, ..Options::default() })?;
    let mut out = output::stdout();
    let mut traced = None;
    let mut report = |engine: &Engine, input: &dyn ToString| -> Outcome {
        if args.trace {
            write_json(&mut out, &TraceLine::new(engine, input.to_string(), &mut traced))?;
        } else {
            messages(engine).try_for_each(|words| writeln!(out, "message: {}", output::printable(words)))?;
        }
        Ok(())
    };

    let started = run.start();
    report_faults(&loaded, &run.engine, started)?;
    report(&run.engine, &"start")?;
    let mut played = 0;
    for input in inputs {
        let result = run.play(input);
        played += 1;
        let has_won = matches!(result, Ok(journey::Outcome::Won));
        if args.trace || result.is_err() || !run.engine.events().is_empty() {
            report_faults(&loaded, &run.engine, result)?;
            report(&run.engine, &input)?;
        }
        if has_won {
            break;
        }
    }

    if args.json {
        write_json(&mut out, &Ending::new(&run.engine, played)?)?;
    } else if !args.trace {
        write!(out, "{}", output::printable(&for_people(&loaded, &run.engine, played)))?;
    }
    Ok(out.flush()?)
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> Outcome {
    Ok(out.write_all(output::json_line(value)?.as_bytes())?)
}

fn messages(engine: &Engine) -> impl Iterator<Item = &str> {
    engine.events().iter().filter_map(Event::message)
}

fn names(game: &Game, objects: &[ObjectId]) -> String {
    objects.iter().map(|&object| game.object(object).name.as_str()).collect::<Vec<_>>().join(" ")
}

#[derive(Serialize)]
struct TraceLine<'a> {
    input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<usize>,
    changed: Vec<(usize, usize, String)>,
    sounds: Vec<serde_json::Number>,
    messages: Vec<&'a str>,
    won: bool,
    #[serde(flatten)]
    counters: Option<Counters<'a>>,
}

impl<'a> TraceLine<'a> {
    /// `shown` is the board of the line before, and becomes this one's.
    fn new(engine: &'a Engine, input: String, shown: &mut Option<Level>) -> Self {
        let (game, first) = (engine.game(), shown.is_none());
        let mut changed = Vec::new();
        if first || engine.changed() {
            let board = engine.board().to_level();
            let differs =
                |&cell: &usize| shown.as_ref().is_none_or(|old| old.objects_at(cell) != board.objects_at(cell));
            let described = |cell| (cell % board.width, cell / board.width, names(game, board.objects_at(cell)));
            changed = (0..board.cells.len()).filter(differs).map(described).collect();
            *shown = Some(board);
        }
        let sounds = engine.events().iter().filter_map(Event::sound).map(|seed| seed_number(game.sounds.seed(seed)));
        Self {
            input,
            width: first.then(|| engine.board().width()),
            height: first.then(|| engine.board().height()),
            changed,
            sounds: sounds.collect(),
            messages: messages(engine).collect(),
            won: engine.won(),
            counters: Counters::of(engine),
        }
    }
}

/// A seed as the reference reads it: the nearest float, which is exact up to 2⁵³.
fn seed_number(digits: &str) -> serde_json::Number {
    let seed = digits.parse::<f64>().unwrap_or_default().min(f64::MAX);
    seed.to_string().parse().unwrap_or_else(|_| 0.into())
}

#[derive(Serialize)]
struct Ending<'a> {
    width: usize,
    height: usize,
    cells: Cells,
    inputs: usize,
    won: bool,
    #[serde(flatten)]
    counters: Option<Counters<'a>>,
}

impl<'a> Ending<'a> {
    fn new(engine: &'a Engine, inputs: usize) -> std::io::Result<Self> {
        let Level { width, height, tiles, cells, .. } = engine.board().to_level();
        let tiles = tiles.iter().map(|tile| to_raw_value(&names(engine.game(), tile))).collect::<Result<_, _>>()?;
        Ok(Self {
            width,
            height,
            cells: Cells { tiles, cells },
            inputs,
            won: engine.won(),
            counters: Counters::of(engine),
        })
    }
}

/// The names in each cell of a board. Thousands of cells have the same few tiles, so each is made JSON once.
struct Cells {
    tiles: Vec<Box<RawValue>>,
    cells: Vec<u16>,
}

impl Serialize for Cells {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.cells.iter().map(|&tile| &self.tiles[usize::from(tile)]))
    }
}

/// What a game with counters adds to each object of JSON.
#[derive(Serialize)]
struct Counters<'a> {
    counters: std::collections::BTreeMap<&'a str, i32>,
    status: String,
    lost: bool,
}

impl<'a> Counters<'a> {
    fn of(engine: &'a Engine) -> Option<Self> {
        let game = engine.game();
        let counters = game.counters.iter().enumerate();
        game.dialect.has_counters.then(|| Self {
            counters: counters
                .map(|(id, counter)| (counter.name.as_str(), engine.counter(CounterId::new(id))))
                .collect(),
            status: engine.status().unwrap_or_default(),
            lost: engine.lost().is_some(),
        })
    }
}

fn for_people(loaded: &Loaded, engine: &Engine, played: usize) -> String {
    let mut text = crate::game::sketch(&loaded.game, &engine.board().to_level());
    if let Some(status) = engine.status().filter(|status| !status.is_empty()) {
        text += &format!("{status}\n");
    }
    let inputs = prose::count(played, "input");
    text + &match engine.lost() {
        Some(words) if words.trim().is_empty() => format!("lost after {inputs}\n"),
        Some(words) => format!("lost after {inputs}: {words}\n"),
        None if engine.won() => format!("won after {inputs}\n"),
        None => format!("not won after {inputs}\n"),
    }
}
