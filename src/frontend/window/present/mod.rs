//! Puts a finished picture in the window, pixel for pixel: through the GPU if there is one, else by the system.

#[cfg(feature = "gpu")]
mod gpu;
#[cfg(target_os = "linux")]
mod x11;

use std::error::Error;
use std::num::NonZero;
use std::sync::Arc;

use winit::window::Window;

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
    ) -> Result<(), Box<dyn Error>> {
        let software = match &mut self.software {
            Some(software) => software,
            none => none.insert(Software::new(&self.window)?),
        };
        match software {
            #[cfg(target_os = "linux")]
            Software::X11(canvas) => canvas.present(pixels, width.get(), height.get()),
            Software::Buffer(surface) => {
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                buffer.iter_mut().zip(pixels).for_each(|(to, from)| *to = *from);
                Ok(buffer.present()?)
            }
        }
    }
}

enum Software {
    #[cfg(target_os = "linux")]
    X11(Box<x11::Canvas>),
    Buffer(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Software {
    fn new(window: &Arc<Window>) -> Result<Self, Box<dyn Error>> {
        #[cfg(target_os = "linux")]
        if let Some(id) = x11::id_of(window) {
            return Ok(Self::X11(Box::new(x11::Canvas::new(id)?)));
        }
        Ok(Self::Buffer(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?))
    }
}
