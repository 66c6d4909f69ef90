//! The studio's requests, as its workers make them.

use std::time::Duration;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::host::Host;
use super::page::Page;
use crate::render::Renderer;

// `web/studio/worker` defines them.
#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the worker started.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_name = drawGlyph)]
    fn draw_glyph(character: char) -> Vec<u16>;
}

#[wasm_bindgen]
pub struct Studio(crate::studio::Studio);

#[wasm_bindgen]
impl Studio {
    /// `date` is in milliseconds since 1970.
    #[wasm_bindgen(constructor)]
    pub fn new(date: f64) -> Studio {
        #[cfg(not(feature = "unifont"))]
        crate::render::DRAW_GLYPH.get_or_init(|| draw_glyph);
        Self(crate::studio::Studio::new(Duration::from_millis(date as u64), || Duration::from_secs_f64(now() / 1000.0)))
    }

    /// A refusal is thrown as a string. Anything else that is thrown is a trap.
    pub fn ask(&mut self, request: &str, json: &str) -> Result<String, JsValue> {
        self.0.ask(request, json).map_err(JsValue::from)
    }

    /// The game beside the text, once there is one, to be driven as that of an exported page is.
    pub fn page(&self, host: Host) -> Option<Page> {
        Some(Page::of(self.0.machine()?, host, Renderer::default()))
    }
}
