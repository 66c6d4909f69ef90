//! `pzl render`.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::load::{self, Loaded};
use super::position::{self, Position};
use super::{Failure, Outcome, output};
use crate::engine::Options;
use crate::export::picture::{self, Animation};
use crate::play::{self, Beginning, Picture, Playback};
use crate::render::{self, Image};
use crate::stored::{Replay, Step};

/// A picture takes seven bytes a pixel while it is written.
const MOST_PIXELS: usize = 1 << 27;
/// How long an animation rests on its first and last boards.
const REST: Duration = Duration::from_secs(1);
const SLIDE_FRAMES: u32 = 3;
const SLIDE_FRAME: Duration = Duration::from_millis(30);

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
    let is_gif = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    let bytes = match &args.replay {
        Some(path) if is_gif => animate(&args, replayed(&loaded, path)?)?,
        Some(path) => {
            let mut playback = replayed(&loaded, path)?;
            while playback.advance() {}
            still(&args, &playback.picture())?
        }
        None if is_gif => animate(&args, played(&args.position, &loaded)?)?,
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

fn played(position: &Position, loaded: &Loaded) -> Outcome<Playback> {
    let inputs = position.inputs()?;
    // A first run reports faults just as `pzl run` does.
    position::play(loaded, position.set_up(loaded, Options::default())?, &inputs)?;
    let level = position.level(&loaded.game)?;
    let beginning = Beginning { game: loaded.game.clone(), level, seed: position.seed.clone(), from: None };
    Ok(Playback::new(beginning, inputs.into_iter().map(Step::Input).collect()))
}

fn draw(args: &Args, picture: &Picture, largest_side: usize) -> Outcome<Image> {
    let (width, height) = render::size(picture, args.scale as usize);
    if width.saturating_mul(height) > MOST_PIXELS || width.max(height) > largest_side {
        let size = format!("a picture of {width} × {height} pixels is too large");
        return Err(match args.scale {
            1 => Failure::job(size),
            _ => Failure::usage(format!("{size}: use a smaller --scale")),
        });
    }
    Ok(render::picture(picture, args.scale as usize))
}

fn still(args: &Args, picture: &Picture) -> Outcome<Vec<u8>> {
    picture::png(&draw(args, picture, usize::MAX)?).map_err(unencodable)
}

fn animate(args: &Args, mut playback: Playback) -> Outcome<Vec<u8>> {
    let draw = |picture: &Picture| draw(args, picture, Animation::LARGEST_SIDE);
    let first = playback.picture();
    let slide_frames = if args.slide || first.game.presentation.tween_length.is_some() { SLIDE_FRAMES } else { 0 };
    let mut animation = Animation::new(draw(&first)?).map_err(unencodable)?;
    let mut pause = REST;
    while let Some(sliding) = playback.advance_sliding(slide_frames) {
        animation.wait(pause);
        for picture in &sliding {
            animation.show(draw(picture)?).map_err(unencodable)?;
            animation.wait(SLIDE_FRAME);
        }
        animation.show(draw(&playback.picture())?).map_err(unencodable)?;
        pause = playback.pause(Duration::from_millis(args.delay)).saturating_sub(SLIDE_FRAME * sliding.len() as u32);
    }
    animation.wait(REST);
    animation.finish().map_err(unencodable)
}

fn unencodable(error: impl Display) -> Failure {
    Failure::job(format!("cannot encode the picture: {error}"))
}
