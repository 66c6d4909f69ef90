//! Puts a finished picture in the window, pixel for pixel: through the GPU if there is one, else by the system.

#[cfg(feature = "gpu")]
mod gpu;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod subwindow;

use std::error::Error;
use std::num::NonZero;
use std::sync::Arc;

use winit::window::Window;

pub(super) struct Presenter {
    window: Arc<Window>,
    #[cfg(feature = "gpu")]
    gpu: Option<gpu::Gpu>,
    software: Option<softbuffer::Surface<Arc<Window>, Arc<Window>>>,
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
    pub(super) fn present(&mut self, pixels: &[u32], [width, height]: [NonZero<u32>; 2]) -> Result<(), Box<dyn Error>> {
        #[cfg(feature = "gpu")]
        {
            // A GPU that fails once, as on a window larger than its textures, is not tried again.
            self.gpu.take_if(|gpu| gpu.present(pixels, width.get(), height.get()).is_err());
            if self.gpu.is_some() {
                return Ok(());
            }
        }
        let surface = match &mut self.software {
            Some(surface) => surface,
            none => {
                let context = softbuffer::Context::new(self.window.clone())?;
                none.insert(softbuffer::Surface::new(&context, self.window.clone())?)
            }
        };
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        buffer.iter_mut().zip(pixels).for_each(|(to, from)| *to = *from);
        Ok(buffer.present()?)
    }
}
