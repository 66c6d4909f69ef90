//! A game as a program: a copy of `pzl`, then the script and its attachments as JSON, their length and a mark.
//! Systems ignore what follows the code.
//! macOS will not sign such a file, so there it may be a bundle instead, with the script beside the program.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{CommandFactory, FromArgMatches};

use crate::cli::load::{self, Loaded};
use crate::cli::play::{self, Stage};
use crate::cli::{Failure, Outcome, output};
use crate::export::app::{self, BUNDLED_PROGRAM, BUNDLED_SCRIPT};
use crate::game::Attachments;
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
    app::hide_build_folders(&mut bytes);
    app::without_console(&mut bytes);
    if cfg!(target_os = "macos") {
        bytes = signed_ad_hoc(&bytes).map_err(|error| Failure::job(format!("cannot sign the program: {error}")))?;
    }
    let contents = serde_json::to_vec(&(loaded.text(), Attachments::of(&loaded.game))).map_err(Failure::job)?;
    let (script, inputs) = (&contents[..], [&*loaded.path, &own_path]);
    let ends_with = |wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    if cfg!(target_os = "macos") && ends_with("app") {
        write_bundle(path, &bytes, script, &inputs)?;
        return Ok((path.to_owned(), bytes.len() + script.len()));
    }
    bytes.extend([script, &(script.len() as u64).to_le_bytes(), MARK].concat());
    let needs_extension = cfg!(windows) && !output::is_stream(path) && !ends_with("exe");
    let path = if needs_extension { path.with_added_extension("exe") } else { path.to_owned() };
    write_program(&path, &bytes, &inputs)?;
    Ok((path, bytes.len()))
}

fn write_bundle(bundle: &Path, program: &[u8], script: &[u8], inputs: &[&Path]) -> Outcome {
    let [program_path, script_path, info_path] =
        [BUNDLED_PROGRAM, BUNDLED_SCRIPT, "Info.plist"].map(|name| bundle.join("Contents").join(name));
    if info_path.exists() && !script_path.exists() {
        return Err(output::unwritable(bundle, "it is another application"));
    }
    [&program_path, &script_path].iter().try_for_each(|path| output::make_folder(output::folder_of(path)))?;
    output::write_file(&script_path, script, inputs)?;
    write_program(&program_path, program, inputs)?;
    let info = app::bundle_info(&bundle.file_stem().unwrap_or_default().to_string_lossy());
    output::write_file(&info_path, info.as_bytes(), inputs)
}

/// macOS runs no program that has changed since it was signed, and this signature needs no certificate.
fn signed_ad_hoc(program: &[u8]) -> io::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game");
    fs::write(&path, program)?;
    let ran = Command::new("/usr/bin/codesign").args(["--force", "--sign", "-"]).arg(&path).output()?;
    if ran.status.success() { fs::read(path) } else { Err(io::Error::other(String::from_utf8_lossy(&ran.stderr))) }
}

fn write_program(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Outcome {
    output::write_file(path, bytes, inputs)?;
    #[cfg(unix)]
    if !output::is_stdout(path) && path.is_file() {
        make_executable(path)
            .map_err(|error| Failure::job(format!("cannot make {} executable: {error}", path.display())))?;
    }
    Ok(())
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
    let script = if path.ends_with(BUNDLED_PROGRAM) {
        fs::read_to_string(path.parent()?.with_file_name(BUNDLED_SCRIPT))
    } else {
        let mut file = File::open(&path).ok()?;
        script_length(&mut file).map(|length| read_script(&mut file, length))?
    };
    #[cfg(windows)]
    find_console();
    Some(match script.and_then(|json| Ok(serde_json::from_str::<(String, Attachments)>(&json)?)) {
        Ok((script, attachments)) => {
            play_script(Path::new(path.file_name().unwrap_or_default()), &script, &attachments)
        }
        Err(error) => Err(Failure::job(format!("the game in {} is damaged ({error}): copy it again", path.display()))),
    })
}

/// The program has no console. Playing in one needs a console of its own, since the shell does not wait for it.
#[cfg(windows)]
#[allow(unsafe_code)]
fn find_console() {
    const PARENT: u32 = u32::MAX;
    // SAFETY: these are their signatures, and neither takes a pointer.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AllocConsole() -> i32;
        safe fn AttachConsole(process: u32) -> i32;
    }
    if std::env::args_os().any(|argument| argument == "--text" || argument == "--terminal") {
        AllocConsole();
    } else {
        AttachConsole(PARENT);
    }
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

fn play_script(name: &Path, script: &str, attachments: &Attachments) -> Outcome {
    let loaded = load::script(name, script, load::Origin::Export(attachments))?;
    let title = output::printable(loaded.game.prelude.title.as_deref().unwrap_or("a PuzzleScript game"));
    let matches = Args::command().about(format!("Play {title}")).get_matches();
    let args = Args::from_arg_matches(&matches).map_err(Failure::usage)?;
    play::run_embedded(loaded, &args.stage)
}
