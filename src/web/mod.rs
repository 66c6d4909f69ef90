//! The player inside an exported page, as wasm-bindgen offers it to the page's script in `web/page`; and the
//! studio's requests, for `web/studio`.

mod host;
mod names;
mod page;
mod storage;
#[cfg(feature = "studio")]
mod studio;
mod trace;
