//! The player inside an exported page. The page's script, in `web/page`, sends requests and carries out the replies.

mod exports;
mod input;
mod message;
mod mirror;
#[cfg(test)]
mod tests;
mod touch;
mod trace;

use std::sync::Arc;
use std::time::Duration;

use input::{Canvas, Input};
use message::{Action, Reply, Request};
use mirror::Mirror;
use touch::Finger;

use crate::compile::compile;
use crate::game::Game;
use crate::play::{Clock, Effect, Event, Machine, Opened, Player, Seed, Setup, Start};
use crate::render::Renderer;
use crate::sound;
use crate::source::Source;

#[derive(Default)]
struct Page {
    playing: Option<Playing>,
    files: Mirror,
    renderer: Renderer,
    /// What the last reply points to.
    pixels: Vec<[u8; 4]>,
    samples: Vec<i16>,
}

struct Playing {
    player: Player,
    finger: Finger,
}

impl Page {
    fn answer(&mut self, request: Request, clock: Clock<'_>) -> Result<Reply, String> {
        let events = match (request, &mut self.playing) {
            (Request::Trace(case), _) => return trace::trace(&case).map(Reply::Trace),
            (Request::Samples(seed), _) => return Ok(self.synthesise(&seed)),
            (Request::Stored(files), _) => {
                self.files.learn(files);
                Vec::new()
            }
            (Request::Start { script, canvas, date }, _) => {
                self.start(playable(&script)?, canvas, Duration::from_millis(date));
                Vec::new()
            }
            (_, None) => return Err("no game has been started".into()),
            (Request::Draw, Some(playing)) => {
                let image = self.renderer.draw(&playing.player.scene());
                self.pixels.clear();
                self.pixels.extend(image.pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be_bytes()));
                return Ok(Reply::Frame { width: image.width, height: image.height, at: self.pixels.as_ptr().addr() });
            }
            (Request::Advance, _) => Vec::new(),
            (Request::Touch(touch), Some(playing)) => playing.finger.follow(&touch, &playing.player),
            (Request::Input(input), Some(playing)) => {
                if let Input::Resize(canvas) = input {
                    playing.player.fit_finger(canvas.finger);
                }
                input.event().into_iter().collect()
            }
        };
        Ok(self.settle(events, clock))
    }

    fn start(&mut self, game: Arc<Game>, canvas: Canvas, date: Duration) {
        let finger = Finger::new(&game);
        let start = Start::Title(Opened { game, location: String::new() });
        let setup = Setup { start, seed: Seed::Clock, surface: canvas.surface(), date, can_quit: false };
        let mut player = Player::new(setup, Box::new(self.files.clone()));
        player.fit_finger(canvas.finger);
        self.playing = Some(Playing { player, finger });
    }

    fn synthesise(&mut self, seed: &str) -> Reply {
        self.samples = sound::samples(seed);
        Reply::Samples { rate: sound::RATE, length: self.samples.len(), at: self.samples.as_ptr().addr() }
    }

    fn settle(&mut self, events: Vec<Event>, clock: Clock<'_>) -> Reply {
        let Some(Playing { player, .. }) = &mut self.playing else {
            return Reply::Settled { actions: Vec::new(), redraw: false, wake: None };
        };
        for event in events {
            player.handle(event, clock());
        }
        player.advance(clock);
        let mut actions = self.files.take_changes();
        actions.extend(player.take_effects().into_iter().filter_map(action));
        let wake = player.wake_at().map(|at| at.as_secs_f64() * 1000.0);
        Reply::Settled { actions, redraw: player.take_redraw(), wake }
    }
}

fn action(effect: Effect) -> Option<Action> {
    match effect {
        Effect::Sound { seed, volume } => Some(Action::Sound { seed, volume }),
        Effect::Fullscreen(on) => Some(Action::Fullscreen { on }),
        Effect::Screenshot => Some(Action::Screenshot),
        Effect::Warn(text) => Some(Action::Warn { text }),
        Effect::Fault { fault, .. } => Some(Action::Warn { text: fault.to_string() }),
        // A page has one game, which names it, and is closed by its browser.
        Effect::Title(_) | Effect::Open(_) | Effect::Say(_) | Effect::Quit => None,
    }
}

fn playable(script: &str) -> Result<Arc<Game>, String> {
    compile(&Source::new(script)).game.ok_or_else(|| "its script has errors, which `pzl check` lists".into())
}
