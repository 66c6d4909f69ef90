//! `pzl run`: plays moves with no window.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::load;
use super::position::{Position, report_faults};
use super::{Outcome, output};
use crate::engine::{Event, Fault, Input, Options};
use crate::game::Level;
use crate::journey::{self, Playthrough, Summary, Tracer, names};
use crate::source::{limits, prose};

/// Play moves from the start of a level without a window, and print the board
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
    /// After a win, play on in the level that comes next
    #[arg(long = "continue")]
    go_on: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let loaded = load::game(&args.game)?;
    let inputs = args.position.inputs(&loaded.game)?;
    let mut run = args.position.set_up(&loaded, Options { quiet: args.json, ..Options::default() })?;
    let mut out = output::stdout();
    let mut tracer = Tracer::default();
    let mut report = |run: &Playthrough, result, input: Option<Input>| -> Outcome {
        report_faults(&loaded, run.events(), result)?;
        if args.trace {
            return write_json(&mut out, &tracer.line(run, input));
        }
        let mut messages = run.events().filter_map(Event::message);
        Ok(messages.try_for_each(|words| writeln!(out, "message: {}", output::printable(words)))?)
    };

    let (mut result, mut input) = (run.start(), None);
    let (mut inputs, mut played) = (inputs.into_iter(), 0);
    loop {
        let is_on = matches!(result, Ok(journey::Outcome::On));
        if args.trace || !is_on || run.events().next().is_some() {
            report(&run, result, input)?;
        }
        if !is_on && args.go_on {
            for _ in 0..limits::ENTRIES_PER_INPUT as usize + loaded.game.levels.len() {
                if run.won() {
                    let result = run.go_on();
                    report(&run, result, None)?;
                }
            }
            if run.won() {
                report(&run, Err(Fault::endless_journey(None)), None)?;
            }
        }
        if !is_on && (run.has_ended() || run.won() && played > 0) {
            break;
        }
        let Some(next) = inputs.next() else { break };
        (result, input, played) = (run.play(next), Some(next), played + 1);
    }

    if args.json {
        write_json(&mut out, &Ending::new(&run, played)?)?;
    } else if !args.trace {
        write!(out, "{}", output::printable(&for_people(&run, args.position.level(&loaded.game)?, played)))?;
    }
    Ok(out.flush()?)
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> Outcome {
    Ok(out.write_all(output::json_line(value)?.as_bytes())?)
}

#[derive(Serialize)]
struct Ending<'a> {
    width: usize,
    height: usize,
    cells: Cells,
    inputs: usize,
    #[serde(flatten)]
    summary: Summary<'a>,
}

impl<'a> Ending<'a> {
    fn new(run: &'a Playthrough, inputs: usize) -> std::io::Result<Self> {
        let engine = &run.engine;
        let Level { width, height, tiles, cells, .. } = engine.board().to_level();
        let tiles = tiles.iter().map(|tile| to_raw_value(&names(engine.game(), tile))).collect::<Result<_, _>>()?;
        Ok(Self { width, height, cells: Cells { tiles, cells }, inputs, summary: Summary::of(run) })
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

fn for_people(run: &Playthrough, first_level: usize, played: usize) -> String {
    let engine = &run.engine;
    let mut text = crate::game::sketch(engine.game(), &engine.board().to_level());
    if let Some(level) = run.level().filter(|&level| level != first_level) {
        text.insert_str(0, &format!("level {}\n", level + 1));
    }
    if let Some(status) = engine.status().filter(|status| !status.is_empty()) {
        text += &format!("{status}\n");
    }
    let inputs = prose::count(played, "input");
    text + &match engine.lost() {
        Some(words) if words.trim().is_empty() => format!("lost after {inputs}\n"),
        Some(words) => format!("lost after {inputs}: {words}\n"),
        None if run.has_ended() => format!("ended after {inputs}\n"),
        None if engine.won() => format!("won after {inputs}\n"),
        None => format!("not won after {inputs}\n"),
    }
}
