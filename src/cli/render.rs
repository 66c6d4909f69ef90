//! `pzl render`.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::load::{self, Loaded};
use super::position::{self, Position};
use super::{Failure, Outcome, output};
use crate::engine::{Options, Pace};
use crate::export::picture::{self, Animation};
use crate::play::{self, Footage, Picture, Playback};
use crate::render;
use crate::stored::Replay;

/// A picture takes seven bytes a pixel while it is written.
const MOST_PIXELS: usize = 1 << 27;

const EXAMPLES: &str = "\
Examples:
  pzl render game.pzl --level 2 --scale 8 -o level2.png
  pzl render game.pzl --moves rrdl --scale 8 -o moves.gif
  pzl render game.pzl --replay win.json --scale 8 --slide -o win.gif";

/// Draw a position as a PNG, or the moves that lead to it as a GIF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: PathBuf,
    #[command(flatten)]
    position: Position,
    /// Take the level, the seed and the moves from a recorded win
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "seed", "moves", "moves_file"])]
    replay: Option<PathBuf>,
    /// Pixels to each dot of a sprite
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,
    /// In a GIF, milliseconds to a move
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = clap::value_parser!(u64).range(20..=60_000))]
    delay: u64,
    /// In a GIF, slide what moves
    #[arg(long)]
    slide: bool,
    /// The file to write: a GIF if its name ends in .gif, otherwise a PNG; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Outcome {
    let loaded = load::game(&args.game)?;
    render::missing_resources(&loaded.game)
        .iter()
        .for_each(|it| output::note(format_args!("{}", output::printable(it))));
    let is_gif = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    let bytes = match &args.replay {
        Some(path) if is_gif => animate(&args, &Footage::Replay(Box::new(replayed(&loaded, path)?)))?,
        Some(path) => {
            let mut playback = replayed(&loaded, path)?;
            while playback.advance() {}
            still(&args, &playback.picture())?
        }
        None if is_gif => animate(&args, &played(&args.position, &loaded)?)?,
        None => still(&args, &Picture::of_engine(&args.position.reach(&loaded, Options::default())?))?,
    };
    let inputs = [Some(&*args.game), args.replay.as_deref(), args.position.moves_file.as_deref()];
    output::write_file(&args.output, &bytes, &inputs.into_iter().flatten().collect::<Vec<_>>())
}

fn replayed(loaded: &Loaded, path: &Path) -> Outcome<Playback> {
    let unusable = |cause: String| load::in_file(path, cause);
    let replay = Replay::parse(load::text(path)?.as_bytes()).map_err(unusable)?;
    play::check_replay(&loaded.game, &replay).map_err(unusable)?;
    Playback::of_replay(&loaded.game, &replay).map_err(unusable)
}

fn played(position: &Position, loaded: &Loaded) -> Outcome<Footage> {
    let inputs = position.inputs(&loaded.game)?;
    // A first run reports faults just as `pzl run` does.
    position::play(loaded, position.set_up(loaded, Options::default())?, &inputs)?;
    let run = position.set_up(loaded, Options { pace: Pace::Stepwise, ..Options::default() })?;
    Ok(Footage::Moves(Box::new(run), inputs))
}

fn check_size(args: &Args, (width, height): (usize, usize), largest_side: usize) -> Outcome {
    if width.saturating_mul(height) <= MOST_PIXELS && width.max(height) <= largest_side {
        return Ok(());
    }
    let size = format!("a picture of {width} × {height} pixels is too large");
    Err(match args.scale {
        1 => Failure::job(size),
        _ => Failure::usage(format!("{size}: use a smaller --scale")),
    })
}

fn still(args: &Args, picture: &Picture) -> Outcome<Vec<u8>> {
    check_size(args, render::size(picture, args.scale as usize), usize::MAX)?;
    picture::png(&render::picture(picture, args.scale as usize)).map_err(unencodable)
}

fn animate(args: &Args, footage: &Footage) -> Outcome<Vec<u8>> {
    let (pace, scale) = (Duration::from_millis(args.delay), args.scale as usize);
    let size = footage.size(scale);
    check_size(args, size, Animation::LARGEST_SIDE)?;
    footage.gif(pace, args.slide, scale, size).map_err(unencodable)
}

fn unencodable(error: impl Display) -> Failure {
    Failure::job(format!("cannot encode the picture: {error}"))
}
