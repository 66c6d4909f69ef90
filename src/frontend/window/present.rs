//! Puts a finished picture in the window, pixel for pixel: through the GPU if there is one, else by the system.

use std::num::NonZero;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError};
use winit::window::Window;

type Software = softbuffer::Surface<Arc<Window>, Arc<Window>>;

pub(super) struct Presenter {
    window: Arc<Window>,
    #[cfg(feature = "gpu")]
    gpu: Option<gpu::Gpu>,
    software: Option<Software>,
}

impl Presenter {
    pub(super) fn new(window: Arc<Window>) -> Self {
        Self {
            #[cfg(feature = "gpu")]
            gpu: gpu::Gpu::new(&window),
            window,
            software: None,
        }
    }

    /// `pixels` are `0x00RRGGBB`, in reading order.
    pub(super) fn present(&mut self, pixels: &[u32], width: NonZero<u32>, height: NonZero<u32>) -> Result<(), String> {
        #[cfg(feature = "gpu")]
        {
            // A GPU that fails once, as on a window larger than its textures, is not tried again.
            self.gpu.take_if(|gpu| gpu.present(pixels, width.get(), height.get()).is_err());
            if self.gpu.is_some() {
                return Ok(());
            }
        }
        self.present_in_software(pixels, width, height).map_err(|error| error.to_string())
    }

    fn present_in_software(
        &mut self,
        pixels: &[u32],
        width: NonZero<u32>,
        height: NonZero<u32>,
    ) -> Result<(), SoftBufferError> {
        let surface = match &mut self.software {
            Some(surface) => surface,
            none => none.insert(Software::new(&Context::new(self.window.clone())?, self.window.clone())?),
        };
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        buffer.iter_mut().zip(pixels).for_each(|(to, from)| *to = *from);
        buffer.present()
    }
}

#[cfg(feature = "gpu")]
mod gpu {
    use std::env;
    use std::error::Error;
    use std::path::Path;

    use pixels::wgpu::PowerPreference;
    use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};

    use super::*;

    /// Set to anything, it keeps pzl away from a faulty driver.
    const OPT_OUT: &str = "PZL_NO_GPU";

    pub(super) struct Gpu {
        pixels: Pixels<'static>,
        size: (u32, u32),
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
            // Copying a picture is no reason to wake a laptop's second GPU.
            let options =
                wgpu::RequestAdapterOptions { power_preference: PowerPreference::LowPower, ..Default::default() };
            let builder = PixelsBuilder::new(width, height, SurfaceTexture::new(width, height, window.clone()));
            Some(Self { pixels: builder.request_adapter_options(options).build().ok()?, size: (width, height) })
        }

        pub(super) fn present(&mut self, pixels: &[u32], width: u32, height: u32) -> Result<(), Box<dyn Error>> {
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
}
