//! Chooses a front end, and starts the player on it.

use std::time::SystemTime;

use super::Console;
use crate::cli::{Failure, Outcome, output};
use crate::frontend::storage::{self, Folder};
use crate::frontend::{Launch, terminal, text};
use crate::play::{Memory, Player, Seed, Setup, Start, Storage, Surface};

const WITHOUT_A_SCREEN: &str = "\
`pzl play --text` plays line by line. `pzl run`, `solve`, `check` and `render` need no screen either";

#[derive(clap::Args, Default)]
pub(in crate::cli) struct Stage {
    /// Play in the terminal, in colour; the default when there is no display
    #[arg(long)]
    terminal: bool,
    /// Play line by line, for screen readers and scripts
    #[arg(long, conflicts_with = "terminal")]
    text: bool,
}

impl Stage {
    /// Plays until the player quits.
    pub(in crate::cli) fn show(&self, mut console: Console, launch: Launch) -> Outcome {
        if self.text {
            text::run(launch, &mut console);
            return console.failure.map_or(Ok(()), Err);
        }
        let no_window = if self.terminal {
            None
        } else {
            #[cfg(feature = "window")]
            match crate::frontend::window::Display::connect() {
                Ok(display) => return display.run(launch, &mut console).map_err(Failure::job),
                Err(reason) => Some(reason),
            }
            #[cfg(not(feature = "window"))]
            Some("this pzl was built without the `window` feature".to_owned())
        };
        let played = terminal::check().and_then(|()| {
            no_window.iter().for_each(|reason| output::note(format!("{reason}; playing in the terminal")));
            terminal::run(launch, &mut console)
        });
        played.map_err(|no_terminal| {
            let no_window = no_window.map(|reason| reason + ", and ").unwrap_or_default();
            Failure::job(format!("{no_window}{no_terminal}.\n{WITHOUT_A_SCREEN}"))
        })
    }
}

/// The plain player, with the user's saves.
pub(in crate::cli) fn player(start: Start, seed: Seed) -> Launch<'static> {
    let storage = user_storage();
    Box::new(move |surface, _| Box::new(Player::new(setup(start, seed, surface), storage)))
}

pub(super) fn setup(start: Start, seed: Seed, surface: Surface) -> Setup {
    let date = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Setup { start, seed, surface, date, can_quit: true, has_threads: true }
}

pub(super) fn user_storage() -> Box<dyn Storage> {
    match storage::data_directory() {
        Some(path) => Box::new(Folder(path)),
        None => {
            output::note(format!("there is no home directory, so nothing will be saved; set {}", storage::VARIABLE));
            Box::new(Memory::default())
        }
    }
}
