//! The real program, in a real window and a real terminal. Each step waits for what it expects to see.
#![cfg(feature = "cli")]

#[cfg(target_os = "linux")]
mod saving;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod terminal;
mod text;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const CORRIDOR: &str = include_str!("corridor.pzl");

/// A folder with `game.pzl` and a data directory, for a user who has no display and no sound device.
struct Home(TempDir);

impl Home {
    fn with_game(script: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::write(home.path("game.pzl"), script).unwrap();
        fs::write(home.path("alsa.conf"), "").unwrap();
        home
    }

    fn new() -> Self {
        Self::with_game(CORRIDOR)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        entries
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .map(|entry| entry.path())
            .collect()
    }

    fn pzl(&self, args: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_pzl"), args)
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.0);
        command.env("PZL_DATA_DIR", self.path("data")).env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }
}
