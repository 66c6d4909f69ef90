//! Connects to the display, or says why not.

use winit::event_loop::EventLoop;

use crate::frontend::mailbox::Message;

#[cfg(not(target_os = "linux"))]
pub(super) fn connect() -> Result<EventLoop<Message>, String> {
    EventLoop::with_user_event().build().map_err(|error| format!("there is no display ({error})"))
}

/// winit loads its libraries at run time, and panics if some of them are missing, so they are tried first.
#[cfg(target_os = "linux")]
pub(super) fn connect() -> Result<EventLoop<Message>, String> {
    let set = |variable| std::env::var(variable).ok().filter(|value| !value.is_empty());
    let mut libraries = vec![("libxkbcommon0", xkbcommon_dl::xkbcommon_option().is_some())];
    let display = if let Some(name) = set("WAYLAND_DISPLAY").or_else(|| set("WAYLAND_SOCKET")) {
        format!("the Wayland display `{name}`")
    } else if let Some(name) = set("DISPLAY") {
        libraries.extend([
            ("libx11-6", x11_dl::xlib::Xlib::open().is_ok()),
            ("libx11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
            ("libxcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
            ("libxi6", x11_dl::xinput2::XInput2::open().is_ok()),
            ("libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        ]);
        format!("the X display `{name}`")
    } else {
        return Err("there is no display".into());
    };
    let missing: Vec<&str> = libraries.into_iter().filter(|(_, found)| !found).map(|(package, _)| package).collect();
    if !missing.is_empty() {
        return Err(format!(
            "a window needs libraries that are missing (on Debian: apt install {})",
            missing.join(" ")
        ));
    }
    EventLoop::with_user_event().build().map_err(|_| format!("cannot connect to {display}"))
}
