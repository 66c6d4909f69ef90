//! What a player can do in the window, but for undo.

use super::rules::Live;
use crate::engine::{Engine, Input};
use crate::game::{Camera, Game, Mouse, Setting};

/// Every input that some position of the level allows.
pub(super) fn inputs(engine: &Engine, live: &Live, restart: bool) -> Vec<Input> {
    let game = engine.game();
    let ticks = [*engine.settings(), game.prelude.settings].iter().any(|it| it.realtime_interval.is_some());
    let mut inputs = every_input(engine, ticks || live.reach.changes(game, Setting::RealtimeInterval));
    inputs.extend(restart.then_some(Input::Restart));
    inputs
}

/// The keys, perhaps a tick, and each mouse event in each cell.
pub(super) fn every_input(engine: &Engine, ticks: bool) -> Vec<Input> {
    let (game, mut inputs) = (engine.game(), Vec::new());
    if !game.prelude.nokeyboard {
        inputs.extend(Input::DIRECTIONS);
        inputs.extend((!game.prelude.noaction).then_some(Input::Action));
    }
    inputs.extend(game.keys.iter().map(|key| Input::Key(key.name)));
    inputs.extend(ticks.then_some(Input::Tick));
    let (width, height) = (engine.board().width(), engine.board().height());
    let begins_gesture =
        |event| has_gestures(game) && Button::ALL.iter().any(|it| it.press == event && it.is_held(game));
    for event in Mouse::ALL.into_iter().filter(|&event| game.prelude.takes(event) || begins_gesture(event)) {
        inputs
            .extend((0..width * height).map(|cell| Input::Mouse(event, (cell % width) as u16, (cell / width) as u16)));
    }
    inputs
}

/// Whether it matters which button is down, and where.
pub(super) fn has_gestures(game: &Game) -> bool {
    game.dialect.drags_by_button && Button::ALL.iter().any(|button| button.is_held(game))
}

struct Button {
    press: Mouse,
    drag: Mouse,
    release: Mouse,
}

impl Button {
    const ALL: [Self; 2] = [
        Self { press: Mouse::Left, drag: Mouse::Drag, release: Mouse::Up },
        Self { press: Mouse::Right, drag: Mouse::RightDrag, release: Mouse::RightUp },
    ];

    fn is_held(&self, game: &Game) -> bool {
        game.prelude.takes(self.drag) || game.prelude.takes(self.release)
    }
}

/// The button that is down and its cell, as one number, which is 0 if none is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hand(pub(super) u32);

impl Hand {
    /// `None` if no hand can give the input next.
    pub(super) fn after(self, input: Input, engine: &Engine, view: Viewport) -> Option<Self> {
        let Input::Mouse(event, x, y) = input else { return Some(self) };
        let (game, width, to) = (engine.game(), engine.board().width(), (usize::from(x), usize::from(y)));
        view.has(to).then_some(())?;
        if !has_gestures(game) {
            return Some(self);
        }
        if event == Mouse::Hover {
            return (self.0 == 0).then_some(self);
        }
        let number = Button::ALL.iter().position(|it| [it.press, it.drag, it.release].contains(&event))?;
        let button = &Button::ALL[number];
        let down = Self(if button.is_held(game) { (2 * (to.1 * width + to.0) + number + 1) as u32 } else { 0 });
        let Some(held) = (self.0 as usize).checked_sub(1) else { return (event == button.press).then_some(down) };
        let (held, from) = (&Button::ALL[held % 2], (held / 2 % width, held / 2 / width));
        let (steps, roams) = (from.0.abs_diff(to.0) + from.1.abs_diff(to.1), !game.prelude.takes(held.drag));
        match event {
            _ if event == held.drag => (steps == 1).then_some(down),
            _ if event == held.release => (steps == 0 || roams).then_some(Self(0)),
            // A release off the board is no event.
            _ if event == button.press => {
                (!game.prelude.takes(held.release) || roams || view.is_edge(from)).then_some(down)
            }
            _ => None,
        }
    }
}

/// The cells that can be pointed at.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    origin: (usize, usize),
    size: (usize, usize),
    /// Whether it may really be smaller, and lie anywhere.
    is_loose: bool,
}

impl Viewport {
    /// Where the camera depends on more than the board, it is taken to show everything.
    pub(super) fn of(engine: &Engine, camera_is_fixed: bool) -> Self {
        let (game, board) = (engine.game(), engine.board());
        let whole = Self { origin: (0, 0), size: (board.width(), board.height()), is_loose: false };
        let has_player = || !game.player.all && board.present().any(|object| game.player.objects.contains(&object));
        match engine.settings().camera() {
            _ if !game.dialect.drags_by_button => whole,
            Camera::Whole if camera_is_fixed => whole,
            Camera::Flick { width, height } | Camera::Zoom { width, height } if camera_is_fixed && has_player() => {
                let (x, y) = engine.origin();
                let size = (width.min(board.width().saturating_sub(x)), height.min(board.height().saturating_sub(y)));
                Self { origin: (x, y), size, is_loose: false }
            }
            _ => Self { is_loose: true, ..whole },
        }
    }

    fn has(self, (x, y): (usize, usize)) -> bool {
        x.wrapping_sub(self.origin.0) < self.size.0 && y.wrapping_sub(self.origin.1) < self.size.1
    }

    fn is_edge(self, (x, y): (usize, usize)) -> bool {
        self.is_loose || !(self.has((x.wrapping_sub(1), y.wrapping_sub(1))) && self.has((x + 1, y + 1)))
    }
}
