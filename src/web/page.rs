//! The player as the page's script drives it: any events, then `advance`, then `draw` if `take_redraw` says so.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::host::Host;
use super::storage::LocalStorage;
use super::{names, trace};
use crate::compile::compile;
use crate::game::Attachments;
use crate::play::{
    Button, Display, Event, Machine, Memory, Modifiers, Opened, Phase, Player, Pointer, Seed, Setup, Start, Storage,
    Surface, Touch,
};
use crate::render::{Font, Renderer};
use crate::sound;
use crate::source::Source;

#[wasm_bindgen]
pub struct Page {
    player: Rc<RefCell<dyn Machine>>,
    host: Host,
    renderer: Renderer,
    rgba: Vec<[u8; 4]>,
}

#[wasm_bindgen]
impl Page {
    /// `date` is in milliseconds since 1970. With no `storage`, progress lasts as long as the page.
    #[wasm_bindgen(constructor)]
    pub fn new(
        script: &str,
        glyphs: Option<String>,
        attachments: Option<String>,
        location: String,
        date: f64,
        storage: Option<LocalStorage>,
        host: Host,
    ) -> Result<Page, JsError> {
        let game = compile(&Source::new(script)).game;
        let mut game = game.ok_or_else(|| JsError::new("its script has errors, which `pzl check` lists"))?;
        serde_json::from_slice::<Attachments>(attachments.as_deref().unwrap_or("{}").as_bytes())?.attach_to(&mut game);
        let setup = Setup {
            start: Start::Title(Opened { game, location }),
            seed: Seed::Clock,
            surface: Surface::Pixels { width: 1, height: 1 },
            date: Duration::from_millis(date as u64),
            can_quit: false,
            has_threads: false,
        };
        let storage = storage.map_or(Box::new(Memory::default()) as Box<dyn Storage>, |storage| Box::new(storage));
        let mut fonts = glyphs.as_deref().unwrap_or_default().lines().chain(["{}"; 2]);
        let font = Font::with_subset(fonts.next().unwrap_or_default())?;
        let outlines = serde_json::from_slice(fonts.next().unwrap_or_default().as_bytes())?;
        let renderer = Renderer::with_fonts(font, outlines);
        Ok(Self::of(Rc::new(RefCell::new(Player::new(setup, storage))), host, renderer))
    }

    pub(super) fn of(player: Rc<RefCell<dyn Machine>>, host: Host, renderer: Renderer) -> Self {
        Self { player, host, renderer, rgba: Vec::new() }
    }

    fn handle(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.player.borrow_mut().handle(event, self.host.time()));
    }

    pub fn press(&mut self, key: &str, is_repeat: bool, control: bool, shift: bool) {
        let event = if is_repeat { Event::Repeat } else { Event::Press };
        self.handle(names::key(key).map(|key| event(key, Modifiers { control, shift, ..Modifiers::default() })));
    }

    pub fn release(&mut self, key: &str) {
        self.handle(names::key(key).map(Event::Release));
    }

    pub fn command(&mut self, name: &str) {
        self.handle(names::command(name).map(Event::Command));
    }

    pub fn hold(&mut self, name: &str, is_down: bool) {
        self.handle(names::command(name).map(|command| Event::Hold(command, is_down)));
    }

    /// A pointer event at a pixel of the canvas. With no `finger` it is the mouse's. Buttons have the DOM's numbers.
    pub fn point(&mut self, finger: Option<i32>, phase: &str, x: i32, y: i32, button: u8) {
        let button = match button {
            1 => Button::Middle,
            2 => Button::Right,
            _ => Button::Left,
        };
        let (phase, pointer) = match phase {
            "down" => (Phase::Down, Pointer::Down(button)),
            "move" => (Phase::Moved, Pointer::Moved),
            "up" => (Phase::Up, Pointer::Up(button)),
            _ => (Phase::Cancelled, Pointer::Up(button)),
        };
        let touch = |id| Event::Touch(Touch { id: id as u64, phase, at: (x, y), button });
        self.handle([finger.map_or(Event::Pointer(pointer, x, y), touch)]);
    }

    pub fn wheel(&mut self, notches: i32) {
        self.handle([Event::Wheel(notches)]);
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f32, is_touch: bool) {
        self.handle([Event::Resize(Surface::Pixels { width, height }), Event::Display(Display { density, is_touch })]);
    }

    /// A page that is left may never run again, so it saves.
    pub fn focus(&mut self, is_here: bool) {
        self.handle([Event::Focus(is_here)].into_iter().chain((!is_here).then_some(Event::Suspend)));
    }

    pub fn notice(&mut self, text: String) {
        self.handle([Event::Notice(text)]);
    }

    #[wasm_bindgen(js_name = filePicked)]
    pub fn file_picked(&mut self, bytes: Vec<u8>) {
        self.handle([Event::FilePicked(bytes)]);
    }

    /// Returns the host's time at which to call it again, if anything will then be due.
    pub fn advance(&mut self) -> Option<f64> {
        self.player.borrow_mut().advance(&|| self.host.time());
        self.player.borrow_mut().take_effects().into_iter().for_each(|effect| self.host.carry_out(effect));
        self.player.borrow().wake_at().map(|at| at.as_secs_f64() * 1000.0)
    }

    #[wasm_bindgen(js_name = takeRedraw)]
    pub fn take_redraw(&mut self) -> bool {
        self.player.borrow_mut().take_redraw()
    }

    pub fn draw(&mut self) {
        let image = self.renderer.draw(&self.player.borrow().scene());
        self.rgba.clear();
        self.rgba.extend(image.pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be_bytes()));
        self.host.paint(self.rgba.as_flattened(), image.width, image.height);
    }

    #[wasm_bindgen(js_name = isMuted)]
    pub fn is_muted(&self) -> bool {
        self.player.borrow().is_muted()
    }
}

#[wasm_bindgen]
pub fn samples(seed: &str) -> Vec<i16> {
    sound::samples(seed)
}

#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> u32 {
    sound::RATE
}

/// From a `Case` in JSON to the lines that `pzl run --trace` prints.
#[wasm_bindgen]
pub fn trace(case: &str) -> Result<String, JsError> {
    trace::trace(&serde_json::from_slice(case.as_bytes())?).map_err(|cause| JsError::new(&cause))
}
