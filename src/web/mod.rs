//! The player inside an exported page, as wasm-bindgen offers it to the page's script in `web/page`.

mod host;
mod names;
mod page;
mod storage;
mod trace;
