//! The designer's commands and the library, as their users run them.
#![cfg(feature = "cli")]

mod compiling;
mod diagnostics;
mod fmt;
mod generating;
mod ide;
mod library;
mod limits;
mod lsp;
mod solving;
mod test_files;
mod testing;
mod turns;
mod worlds;

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A folder to work in, which also holds the player's data.
struct Desk(TempDir);

/// The exit status, and all that was printed.
type Ran = (i32, String);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk with the `maze.pzl` and `maze.tests` of `pzl new`.
    fn with_maze() -> Self {
        let desk = Self::new();
        assert_eq!(desk.run(&["new", "maze"]).0, 0);
        desk
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pzl"));
        command.args(args).current_dir(self.path()).env("PZL_DATA_DIR", self.path().join("data"));
        command
    }

    fn run(&self, args: &[&str]) -> Ran {
        self.run_with(args, "")
    }

    fn run_with(&self, args: &[&str], input: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path().join(name), contents).unwrap();
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old));
        self.write(name, self.read(name).replace(old, new));
    }
}

#[track_caller]
fn assert_says((status, said): Ran, wanted_status: i32, wanted: &str) {
    assert!(status == wanted_status && said.contains(wanted), "status {status}:\n{said}");
}
