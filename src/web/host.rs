//! What only the page can do. `Host` in `web/page/host.mjs` does it.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::play::Effect;

#[wasm_bindgen]
extern "C" {
    /// None of its methods may call the `Page` before it returns.
    pub type Host;
    /// Milliseconds since the game was started.
    #[wasm_bindgen(method)]
    fn now(this: &Host) -> f64;
    #[wasm_bindgen(method)]
    pub(super) fn paint(this: &Host, rgba: &[u8], width: usize, height: usize);
    #[wasm_bindgen(method)]
    fn sound(this: &Host, seed: &str, volume: f32);
    #[wasm_bindgen(method)]
    fn music(this: &Host, file: Option<&[u8]>);

    #[wasm_bindgen(method, js_name = musicVolume)]
    fn music_volume(this: &Host, volume: f32);

    #[wasm_bindgen(method)]
    fn fullscreen(this: &Host, on: bool);
    #[wasm_bindgen(method)]
    fn screenshot(this: &Host);
    #[wasm_bindgen(method)]
    fn download(this: &Host, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = pickFile)]
    fn pick_file(this: &Host);
    #[wasm_bindgen(js_namespace = console)]
    fn warn(text: &str);
}

impl Host {
    pub(super) fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.now() / 1000.0).unwrap_or_default()
    }

    pub(super) fn carry_out(&self, effect: Effect) {
        match effect {
            Effect::Sound { seed, volume } => self.sound(&seed, volume),
            Effect::Music(file) => self.music(file.as_deref()),
            Effect::MusicVolume(volume) => self.music_volume(volume),
            Effect::Fullscreen(on) => self.fullscreen(on),
            Effect::Screenshot => self.screenshot(),
            Effect::SaveFile { name, bytes } => self.download(&name, &bytes),
            Effect::PickFile => self.pick_file(),
            Effect::Warn(text) => warn(&text),
            Effect::Fault { fault, .. } => warn(&fault.to_string()),
            // A page has one game, which names it, and is closed by its browser.
            Effect::Title(_) | Effect::Open(_) | Effect::Say(_) | Effect::Quit => {}
        }
    }
}
