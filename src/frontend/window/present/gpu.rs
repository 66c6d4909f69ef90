//! Presents through the GPU.

use std::env;
use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use pixels::wgpu::PowerPreference;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

#[cfg(target_os = "linux")]
use super::subwindow::Subwindow;

/// Set to anything, it keeps pzl away from a faulty driver.
const OPT_OUT: &str = "PZL_NO_GPU";

pub(super) struct Gpu {
    pixels: Pixels<'static>,
    size: (u32, u32),
    #[cfg(target_os = "linux")]
    subwindow: Option<Arc<Subwindow>>,
}

impl Gpu {
    /// `None` if there is no adapter.
    pub(super) fn new(window: &Arc<Window>) -> Option<Self> {
        // Drivers look for Wayland as they load, and print errors if they have no folder to look in. With none
        // there is no desktop session, and seldom a GPU: this is a container, or X over SSH.
        let runtime = env::var_os("XDG_RUNTIME_DIR").filter(|folder| Path::new(folder).is_absolute());
        if env::var_os(OPT_OUT).is_some() || cfg!(target_os = "linux") && runtime.is_none() {
            return None;
        }
        let size = window.inner_size();
        let (width, height) = (size.width.max(1), size.height.max(1));
        #[cfg(target_os = "linux")]
        let subwindow = Subwindow::new(window, width, height).ok()?.map(Arc::new);
        let target: Arc<dyn wgpu::DisplayAndWindowHandle> = window.clone();
        #[cfg(target_os = "linux")]
        let target = subwindow.clone().map_or(target, |subwindow| subwindow);
        // Copying a picture is no reason to wake a laptop's second GPU.
        let options = wgpu::RequestAdapterOptions { power_preference: PowerPreference::LowPower, ..Default::default() };
        let builder = PixelsBuilder::new(width, height, SurfaceTexture::new(width, height, target));
        Some(Self {
            pixels: builder.request_adapter_options(options).build().ok()?,
            size: (width, height),
            #[cfg(target_os = "linux")]
            subwindow,
        })
    }

    pub(super) fn present(&mut self, pixels: &[u32], width: u32, height: u32) -> Result<(), Box<dyn Error>> {
        #[cfg(target_os = "linux")]
        self.subwindow.iter().try_for_each(|subwindow| subwindow.resize(width, height))?;
        if self.size != (width, height) {
            self.pixels.resize_surface(width, height)?;
            self.pixels.resize_buffer(width, height)?;
            self.size = (width, height);
        }
        for (rgba, pixel) in self.pixels.frame_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
            *rgba = (pixel << 8 | 0xff).to_be_bytes();
        }
        Ok(self.pixels.render()?)
    }
}
