//! Presents by sending the picture to the X server. Cargo.toml says why softbuffer does not do this.

use std::error::Error;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::image::{BitsPerPixel, ColorComponent, Image, ImageOrder, PixelLayout, ScanlinePad};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Gcontext, Window};
use x11rb::rust_connection::RustConnection;

pub(super) struct Canvas {
    connection: RustConnection,
    window: Window,
    context: Gcontext,
    layout: PixelLayout,
    bytes: Vec<u8>,
}

/// `None` under Wayland.
pub(super) fn id_of(window: &winit::window::Window) -> Option<Window> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => handle.window.try_into().ok(),
        _ => None,
    }
}

impl Canvas {
    pub(super) fn new(window: Window) -> Result<Self, Box<dyn Error>> {
        let (connection, _) = RustConnection::connect(None)?;
        let visual = connection.get_window_attributes(window)?.reply()?.visual;
        let depths = connection.setup().roots.iter().flat_map(|screen| &screen.allowed_depths);
        let visual = depths.flat_map(|depth| &depth.visuals).find(|known| known.visual_id == visual);
        let layout = visual.and_then(|&visual| PixelLayout::from_visual_type(visual).ok());
        let layout = layout.ok_or("the display is not in true colour")?;
        let context = connection.generate_id()?;
        connection.create_gc(context, window, &CreateGCAux::new())?.check()?;
        Ok(Self { connection, window, context, layout, bytes: Vec::new() })
    }

    pub(super) fn present(&mut self, pixels: &[u32], width: u32, height: u32) -> Result<(), Box<dyn Error>> {
        let byte_at = |shift| ColorComponent::new(8, shift);
        let ours = PixelLayout::new(byte_at(16)?, byte_at(8)?, byte_at(0)?);
        self.bytes.clear();
        self.bytes.extend(pixels.iter().flat_map(|pixel| pixel.to_le_bytes()));
        let (width, height, bytes) = (width.try_into()?, height.try_into()?, self.bytes.as_slice().into());
        let image = Image::new(
            width,
            height,
            ScanlinePad::Pad32,
            ours.depth(),
            BitsPerPixel::B32,
            ImageOrder::LsbFirst,
            bytes,
        )?;
        let image = image.reencode(ours, self.layout, self.connection.setup())?;
        // Waiting for the server keeps frames from piling up behind a slow one.
        image.put(&self.connection, self.window, self.context, 0, 0)?.into_iter().try_for_each(|sent| sent.check())?;
        Ok(())
    }
}
