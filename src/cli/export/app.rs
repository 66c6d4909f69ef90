//! A game as a program: a copy of `pzl`, then the script, its length and a mark. Systems ignore what follows the code.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches};

use crate::cli::load::{self, Loaded};
use crate::cli::play::{self, Stage};
use crate::cli::{Failure, Outcome, output};
use crate::source::limits;

/// Only the program that wrote it ever reads it.
const MARK: &[u8; 12] = b"\npzl-game-1\n";
const TRAILER: usize = size_of::<u64>() + MARK.len();

#[derive(clap::Parser)]
#[command(version, after_help = "In the game, F1 lists the keys and Esc opens the menu.")]
struct Args {
    #[command(flatten)]
    stage: Stage,
}

/// Returns the program's path, which on Windows must end in `.exe`, and its size.
pub(super) fn write(loaded: &Loaded, path: &Path) -> Outcome<(PathBuf, usize)> {
    let cannot_copy = |error| Failure::job(format!("cannot read the pzl program, to copy it: {error}"));
    let own_path = std::env::current_exe().map_err(cannot_copy)?;
    let mut bytes = fs::read(&own_path).map_err(cannot_copy)?;
    let script = loaded.text().as_bytes();
    bytes.extend([script, &(script.len() as u64).to_le_bytes(), MARK].concat());

    let is_stream = output::is_stream(path);
    let needs_extension =
        cfg!(windows) && !is_stream && !path.extension().is_some_and(|e| e.eq_ignore_ascii_case("exe"));
    let path = if needs_extension { path.with_added_extension("exe") } else { path.to_owned() };
    output::write_file(&path, &bytes, &[&loaded.path, &own_path])?;
    #[cfg(unix)]
    if !is_stream && path.is_file() {
        make_executable(&path)
            .map_err(|error| Failure::job(format!("cannot make {} executable: {error}", path.display())))?;
    }
    Ok((path, bytes.len()))
}

/// Lets whoever can read it run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

/// Plays the game that `pzl export --app` put in this executable, if it has one.
pub(in crate::cli) fn play_embedded_game() -> Option<Outcome> {
    let path = std::env::current_exe().ok()?;
    let mut file = File::open(&path).ok()?;
    let length = script_length(&mut file)?;
    Some(match read_script(&mut file, length) {
        Ok(script) => play_script(Path::new(path.file_name().unwrap_or_default()), &script),
        Err(error) => Err(Failure::job(format!("the game in {} is damaged ({error}): copy it again", path.display()))),
    })
}

fn script_length(file: &mut File) -> Option<u64> {
    let mut trailer = [0; TRAILER];
    file.seek(SeekFrom::End(-(TRAILER as i64))).ok()?;
    file.read_exact(&mut trailer).ok()?;
    trailer.strip_suffix(MARK)?.try_into().ok().map(u64::from_le_bytes)
}

fn read_script(file: &mut File, length: u64) -> io::Result<String> {
    // Decoding can make three bytes of one.
    if length > 3 * limits::FILE_BYTES as u64 {
        return Err(io::Error::other("its length is wrong"));
    }
    file.seek(SeekFrom::End(-(length as i64 + TRAILER as i64)))?;
    io::read_to_string(file.take(length))
}

fn play_script(name: &Path, script: &str) -> Outcome {
    let loaded = load::script(name, script)?;
    let title = output::printable(loaded.game.prelude.title.as_deref().unwrap_or("a PuzzleScript game"));
    let matches = Args::command().about(format!("Play {title}")).get_matches();
    let args = Args::from_arg_matches(&matches).map_err(Failure::usage)?;
    play::run_embedded(loaded, &args.stage)
}
