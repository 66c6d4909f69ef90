//! `pzl studio`.

use std::path::{Path, PathBuf};

use super::test::tests_beside;
use super::{Failure, Outcome, load, output};
use crate::compile::compile;
use crate::export::studio::{Opening, Template, studio, template};
use crate::frontend::storage;
use crate::game::Attachments;
use crate::syntax::self_describing;
use crate::tools::starter;

const EXAMPLES: &str = "\
Examples:
  pzl studio                      open it in the browser
  pzl studio maze.pzl             with a copy of that game, its tests and its music
  pzl studio -o index.html        write it, to keep or to put on any web host";

/// Write, play, debug, solve and share a game in the browser
///
/// The studio is one web page that needs no server and no network. Projects are kept in the browser.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: Option<PathBuf>,
    /// Write the page to this file instead of opening it; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Outcome {
    let starter = template("my-game", &starter::script("my-game"), starter::TESTS);
    let page = studio(&Opening { starter, game: args.game.as_deref().map(own_game).transpose()? });
    let inputs = Vec::from_iter(args.game.as_deref());
    if let Some(path) = &args.output {
        output::write_file(path, page.as_bytes(), &inputs)?;
        output::note_written("the studio", path);
        return Ok(());
    }
    // Browsers keep a page's storage by its address, so this never changes.
    let folder = storage::data_directory().ok_or_else(|| Failure::job("there is no data directory: give -o FILE"))?;
    let path = folder.join("studio.html");
    output::make_folder(&folder)?;
    output::write_file(&path, page.as_bytes(), &inputs)?;
    output::note(format_args!("opening {}", path.display()));
    open::that_detached(&path)
        .map_err(|why| Failure::job(format!("cannot start a browser ({why}): open that file in one")))
}

/// The script may have any errors, since mending them is what the studio is for.
fn own_game(path: &Path) -> Outcome<Template> {
    let source = load::source(path)?;
    let mut compilation = compile(&source);
    load::attach(load::origin(path), &mut compilation);
    let tests = match load::built_in(path) {
        Some(game) => game.tests.into(),
        None if !output::is_stream(path) && tests_beside(path).is_file() => load::text(&tests_beside(path))?,
        None => String::new(),
    };
    let name =
        path.file_stem().filter(|_| !output::is_stream(path)).map_or("game".into(), |stem| stem.to_string_lossy());
    let files = compilation.game.map(|game| Attachments::of(&game).files).unwrap_or_default();
    Ok(Template { files, ..template(&name, &self_describing(&source), &tests) })
}
