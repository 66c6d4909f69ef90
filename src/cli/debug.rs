//! `pzl debug`.

use std::io::Write;
use std::path::PathBuf;

use super::load::{self, Loaded};
use super::position::{Position, report_faults};
use super::{Failure, Outcome, output};
use crate::compile::compile_with_listing;
use crate::debug::{self, Detail, Inquiry, Subject, Trace};
use crate::engine::{Cause, Engine, Options};
use crate::game::LineId;

const EXAMPLES: &str = "\
Examples:
  pzl debug game.pzl                           the concrete rules that its rules expand to
  pzl debug game.pzl --level 2 --moves rrd     what each turn does, rule by rule
  pzl debug game.pzl --moves rrd --why 41      why line 41 did not fire in the last move
  pzl debug game.pzl --bytecode --level 2      the instructions that run on that level

Cells are given as (x,y), from (0,0) at the top left. In `pzl play`, F3 steps through a turn on the board.";

/// Show what a game's rules expand to, what they do in each turn, or why one did not fire
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: PathBuf,
    #[command(flatten)]
    position: Position,
    /// Say why the rule on this line did not fire in the last move, or why the win condition on it does not hold
    #[arg(long, value_name = "LINE")]
    why: Option<u32>,
    /// Tell every match and every `again` turn, however many
    #[arg(long, conflicts_with = "why")]
    all: bool,
    /// Draw the board after each move, not only the last
    #[arg(long, conflicts_with = "why")]
    boards: bool,
    /// List the bytecode that the rules become on the level
    #[arg(long, conflicts_with_all = ["moves", "moves_file", "why", "all", "boards"])]
    bytecode: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let Position { level, moves, moves_file, .. } = &args.position;
    let has_position = level.is_some() || moves.is_some() || moves_file.is_some();
    if !(has_position || args.why.is_some() || args.all || args.boards || args.bytecode) {
        let (compilation, listing) = compile_with_listing(&load::source(&args.game)?);
        load::playable(&args.game, &compilation)?;
        return output::print(listing.to_string());
    }
    let loaded = load::game(&args.game)?;
    let subject = Subject::new(loaded.game.clone(), loaded.source.clone());
    match args.why {
        Some(line) => why(&args, &loaded, &subject, line),
        None if args.bytecode => {
            let engine = args.position.set_up(&loaded, Options::default())?.engine;
            output::print(engine.bytecode(loaded.text()))
        }
        None => tell(&args, &loaded, &subject),
    }
}

fn tell(args: &Args, loaded: &Loaded, subject: &Subject) -> Outcome {
    let mut out = output::stdout();
    let mut say = |text: String| write!(out, "{}", output::printable(&text)).and_then(|()| out.flush());
    let draw = |engine: &Engine| debug::board_with_rulers(&subject.game, &engine.board().to_level());
    let detail = if args.all { Detail::All } else { Detail::Brief };
    let mut is_drawn = false;
    let engine = play(&args.position, loaded, None, |number, level, trace, engine| {
        let is_arrival = matches!(trace.cause, Cause::Start | Cause::Return);
        let heading = match trace.cause {
            Cause::Start => format!("Level {}", level + 1),
            Cause::Return => format!("Back in level {}", level + 1),
            Cause::Input(_) | Cause::Again => format!("Move {number}: {}", debug::cause_name(trace.cause)),
        };
        let is_first = number == 0 && !is_drawn;
        say(if is_first { String::new() } else { "\n".into() })?;
        say(if is_arrival && trace.steps.is_empty() {
            heading + "\n"
        } else {
            debug::tell(subject, &trace, &heading, detail)
        })?;
        is_drawn = is_arrival || args.boards;
        if is_drawn {
            say(format!("\n{}", draw(engine)))?;
        }
        Ok(())
    })?;
    if !is_drawn {
        say(format!("\n{}", draw(&engine)))?;
    }
    Ok(())
}

fn why(args: &Args, loaded: &Loaded, subject: &Subject, line: u32) -> Outcome {
    let mut inquiry = Inquiry::new(subject, line).map_err(|why| Failure::usage(format!("--why: {why}")))?;
    let engine = play(&args.position, loaded, inquiry.focus(), |number, _, trace, _| {
        inquiry.hear(number, trace);
        Ok(())
    })?;
    output::print(inquiry.answer(&engine))
}

/// Plays up to the move that wins, and shows `visit` each trace, with its move and level. The start is move 0, and a
/// move that goes to other levels has a trace on each.
fn play(
    position: &Position,
    loaded: &Loaded,
    focus: Option<LineId>,
    mut visit: impl FnMut(usize, usize, Trace, &Engine) -> Outcome,
) -> Outcome<Engine> {
    let inputs = position.inputs(&loaded.game)?;
    let mut run = position.set_up(loaded, debug::OPTIONS)?;
    for (number, cause) in [Cause::Start].into_iter().chain(inputs.iter().copied().map(Cause::Input)).enumerate() {
        if run.won() || run.has_ended() {
            let how = if run.won() { "wins" } else { "ends play" };
            output::note(format_args!("move {} {how}, so the moves after it are not played", number - 1));
            break;
        }
        let mut shown = Ok(());
        let played = run.cause(cause, &mut |engine, level, cause| {
            let trace = debug::record(engine, cause, focus);
            let failure = trace.failure().cloned();
            if shown.is_ok() {
                shown = visit(number, level.unwrap_or(0), trace, engine);
            }
            failure.map_or(Ok(()), Err)
        });
        shown?;
        report_faults(loaded, [], played)?;
    }
    Ok(run.engine)
}
