//! A window inside the player's, for the GPU to draw in under X11.
//!
//! `Pixels::render` retries for ever if its surface is not the size of its window, and an X window can be resized by
//! another process at any moment. Only this one resizes the subwindow. It asks for no input, which goes to its parent.

use std::error::Error;
use std::sync::Arc;
use std::thread;

use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawWindowHandle, WindowHandle, XlibWindowHandle,
};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

pub(super) struct Subwindow {
    parent: Arc<Window>,
    connection: Arc<RustConnection>,
    id: u32,
}

impl Subwindow {
    /// `None` under Wayland, where a window chooses its own size.
    pub(super) fn new(parent: &Arc<Window>, width: u32, height: u32) -> Result<Option<Self>, Box<dyn Error>> {
        let RawWindowHandle::Xlib(handle) = parent.window_handle()?.as_raw() else { return Ok(None) };
        let connection = Arc::new(RustConnection::connect(None)?.0);
        let (id, inside) = (connection.generate_id()?, handle.window.try_into()?);
        let (width, height, class) = (width.try_into()?, height.try_into()?, WindowClass::INPUT_OUTPUT);
        let events = CreateWindowAux::new().event_mask(EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY);
        // The zeros take the parent's depth and visual, and leave no offset or border.
        connection.create_window(0, id, inside, 0, 0, width, height, 0, class, 0, &events)?.check()?;
        connection.map_window(id)?.check()?;
        let (listener, window) = (connection.clone(), Arc::downgrade(parent));
        // The parent is not told when a part that the subwindow covers is laid bare.
        thread::spawn(move || {
            while let Ok(event) = listener.wait_for_event() {
                match (event, window.upgrade()) {
                    (Event::DestroyNotify(_), _) | (_, None) => break,
                    (Event::Expose(_), Some(window)) => window.request_redraw(),
                    _ => {}
                }
            }
        });
        Ok(Some(Self { parent: parent.clone(), connection, id }))
    }

    /// Returns once it has that size. Fails if it is gone.
    pub(super) fn resize(&self, width: u32, height: u32) -> Result<(), Box<dyn Error>> {
        Ok(self
            .connection
            .configure_window(self.id, &ConfigureWindowAux::new().width(width).height(height))?
            .check()?)
    }
}

impl Drop for Subwindow {
    fn drop(&mut self) {
        let _ = self.connection.destroy_window(self.id).map(|sent| sent.check());
    }
}

impl HasWindowHandle for Subwindow {
    #[allow(unsafe_code)]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the handle holds no pointer, only an id that is ours until `self` is dropped.
        Ok(unsafe { WindowHandle::borrow_raw(XlibWindowHandle::new(self.id.into()).into()) })
    }
}

impl HasDisplayHandle for Subwindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.parent.display_handle()
    }
}
