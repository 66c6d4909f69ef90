//! The module's C interface. A request and its reply are JSON, which pass through one buffer.
//!
//! The module imports nothing, and Rust never follows a pointer from the page.
#![allow(unsafe_code, reason = "only `no_mangle` exports a function by name; the prefix keeps the names unique")]

use std::cell::RefCell;
use std::time::Duration;

use super::Page;
use super::message::Reply;

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, keeping what fits, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn pzl_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its reply, and returns the reply's length.
/// `clock` gives the milliseconds since the game was started.
#[unsafe(no_mangle)]
extern "C" fn pzl_answer(clock: extern "C" fn() -> f64) -> usize {
    let now = || Duration::try_from_secs_f64(clock() / 1000.0).unwrap_or_default();
    BUFFER.with_borrow_mut(|buffer| {
        let request = serde_json::from_slice(buffer).map_err(|error| error.to_string());
        let reply = request.and_then(|request| PAGE.with_borrow_mut(|page| page.answer(request, &now)));
        *buffer = serde_json::to_vec(&reply.unwrap_or_else(Reply::Error)).expect("a reply is plain data");
        buffer.len()
    })
}
