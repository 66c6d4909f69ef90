//! A solution as something that a page can play: the different looks of a cell, and which cells each move changes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Engine, Input};
use crate::render::{self, Image};

/// A solution that would take more drawing than this is not played.
const MOST_PIXELS: usize = 1 << 29;
const LOOKS_TO_A_ROW: usize = 32;

/// Plays each `figure` that has `data-frames`. Its `img` shows the start, for a reader with no scripts.
pub(super) const SCRIPT: &str = r#"
for (const figure of document.querySelectorAll("figure[data-frames]")) {
  const { columns, rows, size: [w, h], across, frames } = JSON.parse(figure.dataset.frames);
  const [still, looks] = figure.querySelectorAll("img"), controls = figure.querySelector("p");
  const [button, slider, count] = controls.children, canvas = document.createElement("canvas");
  let timer = 0;
  const show = () => {
    const cells = [], pen = canvas.getContext("2d");
    for (const frame of frames.slice(0, +slider.value + 1)) for (const [cell, look] of frame) cells[cell] = look;
    cells.forEach((look, cell) => pen.drawImage(looks, look % across * w, Math.floor(look / across) * h, w, h,
      cell % columns * w, Math.floor(cell / columns) * h, w, h));
    count.value = `${slider.value} of ${slider.max}`;
    still.replaceWith(canvas);
  };
  const stop = () => { clearInterval(timer); timer = 0; button.textContent = "Play"; };
  const step = () => { slider.stepUp(); show(); if (slider.value === slider.max) stop(); };
  button.onclick = () => {
    if (timer) return stop();
    if (slider.value === slider.max) slider.value = 0;
    timer = setInterval(step, 140);
    button.textContent = "Pause";
  };
  slider.oninput = () => { stop(); show(); };
  [canvas.width, canvas.height, controls.hidden] = [columns * w, rows * h, false];
}"#;

pub(crate) struct Playback {
    pub(super) looks: Image,
    /// As JSON, for `SCRIPT`.
    pub(super) frames: String,
    pub(super) moves: usize,
}

impl Playback {
    pub(crate) fn new(start: &Engine, moves: &[Input]) -> Option<Self> {
        let (game, mut engine) = (Arc::clone(start.game()), start.clone());
        let (columns, rows) = (start.board().width(), start.board().height());
        let draw = |engine: &Engine| render::level(&game, &engine.board().to_level(), 1);
        let mut image = draw(start);
        let (width, height) = (image.width / columns, image.height / rows);
        (!moves.is_empty() && width * height > 0 && image.pixels.len() * moves.len() <= MOST_PIXELS).then_some(())?;

        let mut looks: FxHashMap<Vec<u32>, usize> = FxHashMap::default();
        let (mut shown, mut frames, mut pixels) = (vec![usize::MAX; columns * rows], Vec::new(), Vec::new());
        for input in moves.iter().map(Some).chain([None]) {
            let mut changes = Vec::new();
            for (cell, shown) in shown.iter_mut().enumerate() {
                let corner = cell / columns * height * image.width + cell % columns * width;
                pixels.clear();
                (0..height).for_each(|y| pixels.extend_from_slice(&image.pixels[corner + y * image.width..][..width]));
                let look = looks.get(&pixels).copied().unwrap_or_else(|| {
                    looks.insert(pixels.clone(), looks.len());
                    looks.len() - 1
                });
                changes.extend((std::mem::replace(shown, look) != look).then_some([cell, look]));
            }
            frames.push(changes);
            if let Some(&input) = input {
                engine.play(input).ok()?;
                image = draw(&engine);
            }
        }

        (image.width, image.height) = (LOOKS_TO_A_ROW * width, looks.len().div_ceil(LOOKS_TO_A_ROW) * height);
        image.pixels = vec![0; image.width * image.height];
        for (pixels, look) in looks {
            let corner = look / LOOKS_TO_A_ROW * height * image.width + look % LOOKS_TO_A_ROW * width;
            for (y, row) in pixels.chunks(width).enumerate() {
                image.pixels[corner + y * image.width..][..width].copy_from_slice(row);
            }
        }
        let frames = serde_json::json!({
            "columns": columns, "rows": rows, "size": [width, height], "across": LOOKS_TO_A_ROW, "frames": frames,
        });
        Some(Self { looks: image, frames: frames.to_string(), moves: moves.len() })
    }
}
