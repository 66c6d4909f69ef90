//! ALSA, loaded at run time, so that pzl builds without its headers and runs without the library.
//!
//! Calls into C cannot be checked by the compiler, hence the `unsafe`. Each signature below is that of
//! `alsa/pcm.h` or `alsa/error.h`, which are fixed for as long as the library is named `libasound.so.2`.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;
use std::sync::LazyLock;
use std::time::Duration;

use libloading::Library;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
const OPEN_NONBLOCKING: c_int = 1;

type Handle = *mut c_void;
/// File, line, function, error number, format, and its `va_list`.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

#[derive(Clone, Copy)]
struct Api {
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> *const c_void,
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_nonblocking: unsafe extern "C" fn(Handle, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    drain: unsafe extern "C" fn(Handle) -> c_int,
    prepare: unsafe extern "C" fn(Handle) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
}

impl Api {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: libasound has no initialiser with conditions to meet, and each field has its symbol's type.
        // The library is leaked, so the pointers stay good, as do those that its plug-ins hold.
        unsafe {
            let library: &Library = Box::leak(Box::new(Library::new("libasound.so.2")?));
            Ok(Self {
                set_error_handler: *library.get(b"snd_lib_error_set_local")?,
                open: *library.get(b"snd_pcm_open")?,
                set_nonblocking: *library.get(b"snd_pcm_nonblock")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                write: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                drain: *library.get(b"snd_pcm_drain")?,
                prepare: *library.get(b"snd_pcm_prepare")?,
                close: *library.get(b"snd_pcm_close")?,
            })
        }
    }
}

/// Takes the place of ALSA's own handler, which prints a page about its configuration when there is no card.
extern "C" fn say_nothing(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

/// The default device. Its handle is open until it is dropped, and never leaves the thread.
pub(super) struct Pcm {
    api: Api,
    handle: Handle,
    channels: usize,
}

impl Pcm {
    pub(super) fn open(channels: u16, rate: u32, latency: Duration) -> Result<Self, String> {
        static API: LazyLock<Option<Api>> = LazyLock::new(|| Api::load().ok());
        let api = API.ok_or("no sound: libasound.so.2 is missing (on Debian, install libasound2)")?;
        let mut handle = ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, the name ends in NUL, and `handle` can be written.
        // Opening does not block, so a device that another program holds is an error and not a hang.
        let opened = unsafe {
            (api.set_error_handler)(say_nothing);
            (api.open)(&mut handle, c"default".as_ptr(), STREAM_PLAYBACK, OPEN_NONBLOCKING)
        };
        if opened < 0 {
            return Err("no sound device".into());
        }
        let pcm = Self { api, handle, channels: channels.into() };
        let (channels, may_resample, micros) = (channels.into(), 1, latency.as_micros() as c_uint);
        // SAFETY: the handle is open.
        let ready = unsafe {
            (pcm.api.set_nonblocking)(handle, 0);
            (pcm.api.set_params)(handle, FORMAT_S16, ACCESS_RW_INTERLEAVED, channels, rate, may_resample, micros)
        };
        if ready < 0 { Err(format!("the sound device cannot play at {rate} Hz")) } else { Ok(pcm) }
    }

    /// Blocks until the device has taken the samples. Returns false if it is gone.
    pub(super) fn write(&mut self, mut samples: &[i16]) -> bool {
        let silently = 1;
        while samples.len() >= self.channels {
            // SAFETY: the handle is open, and a frame is an `i16` to a channel, so ALSA reads just the slice.
            let written =
                unsafe { (self.api.write)(self.handle, samples.as_ptr(), (samples.len() / self.channels) as c_ulong) };
            match usize::try_from(written) {
                Ok(count) => samples = &samples[count * self.channels..],
                // SAFETY: the handle is open.
                Err(_) if unsafe { (self.api.recover)(self.handle, written as c_int, silently) } < 0 => return false,
                Err(_) => {}
            }
        }
        true
    }

    /// Lets the device play what it holds, and stops it until the next write.
    pub(super) fn rest(&mut self) {
        // SAFETY: the handle is open.
        unsafe {
            (self.api.drain)(self.handle);
            (self.api.prepare)(self.handle);
        }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.api.close)(self.handle) };
    }
}
