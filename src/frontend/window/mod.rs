//! Play in a window.

mod display;
mod input;
mod present;

use std::num::NonZero;
use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use super::mailbox::Message;
use super::session::{Device, Session};
use super::{Host, Launch, Mailbox, gamepad};
use crate::play::{Event, Key, Surface};
use crate::render::Renderer;
use crate::source::chars;
use input::Input;
use present::Presenter;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(960.0, 720.0);
/// The most of a small monitor that a new window takes.
const SHARE_OF_MONITOR: f64 = 0.85;
/// A text screen at scale 1.
const LEAST_SIZE: PhysicalSize<u32> = PhysicalSize::new(204, 169);

/// A connection to the system's windows. A process can make only one.
pub(crate) struct Display(EventLoop<Message>);

impl Display {
    /// Fails with the reason, and names any package that is missing.
    pub(crate) fn connect() -> Result<Self, String> {
        display::connect().map(Self)
    }

    pub(crate) fn run<'a>(self, launch: Launch<'a>, host: &'a mut dyn Host) -> Result<(), String> {
        let proxy = self.0.create_proxy();
        let mailbox = Mailbox::new(move |message| drop(proxy.send_event(message)));
        mailbox.quit_on_signals(|| {});
        gamepad::listen(mailbox.clone());
        let mut app = App { waiting: Some((launch, mailbox, host)), playing: None, failure: None };
        let ended = self.0.run_app(&mut app).map_err(|_| "the display has gone".to_owned());
        app.failure.map_or(ended, Err)
    }
}

struct App<'a> {
    waiting: Option<(Launch<'a>, Mailbox, &'a mut dyn Host)>,
    playing: Option<Playing<'a>>,
    failure: Option<String>,
}

struct Playing<'a> {
    session: Session<'a>,
    window: Arc<Window>,
    presenter: Presenter,
    renderer: Renderer,
    input: Input,
    /// As last reported. Asking the window makes winit panic if the display has just gone.
    size: PhysicalSize<u32>,
}

impl App<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, reason: String) {
        self.failure = Some(reason);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, mailbox, host)) = self.waiting.take() else { return };
        let (mut window, presenter) = match open_window(event_loop) {
            Ok(opened) => opened,
            Err(reason) => return self.fail(event_loop, format!("cannot open a window: {reason}")),
        };
        let size = window.inner_size();
        let mut session = Session::new(launch, surface(size), mailbox, host);
        session.handle(input::density(window.scale_factor()), &mut window);
        let (renderer, input) = Default::default();
        self.playing = Some(Playing { session, window, presenter, renderer, input, size });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(playing) = &mut self.playing else { return };
        match event {
            WindowEvent::RedrawRequested => {
                if let Err(reason) = playing.draw() {
                    self.fail(event_loop, format!("cannot draw in the window: {reason}"));
                }
            }
            WindowEvent::Resized(size) => playing.resize(size),
            event => playing.input.translate(event).into_iter().for_each(|event| playing.handle(event)),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match (&mut self.playing, message) {
            // Unlike keys, a gamepad's buttons reach every program at once.
            (Some(playing), Some(Event::Press(Key::Pad(_), _))) if playing.input.is_unfocused() => {}
            (Some(playing), Some(event)) => playing.handle(event),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(Playing { session, window, .. }) = &mut self.playing else { return };
        session.advance(window);
        if session.is_over() {
            return event_loop.exit();
        }
        if session.take_redraw() {
            window.request_redraw();
        }
        event_loop.set_control_flow(session.deadline().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The loop can end without a request to close, as with Command-Q or a lost display.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut playing) = self.playing.take() {
            playing.handle(Event::Quit);
        }
    }
}

impl Playing<'_> {
    fn handle(&mut self, event: Event) {
        // A pointer left over the board is in the way, until it moves again.
        match event {
            Event::Press(..) if self.window.fullscreen().is_some() => self.window.set_cursor_visible(false),
            Event::Pointer(..) => self.window.set_cursor_visible(true),
            _ => {}
        }
        self.session.handle(event, &mut self.window);
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size = size;
        self.handle(Event::Resize(surface(size)));
        self.window.request_redraw();
    }

    fn draw(&mut self) -> Result<(), String> {
        // A minimised window has no size on some systems.
        let (Some(width), Some(height)) = (NonZero::new(self.size.width), NonZero::new(self.size.height)) else {
            return Ok(());
        };
        let image = self.renderer.draw(&self.session.scene());
        self.window.pre_present_notify();
        self.presenter.present(&image.pixels, [width, height]).map_err(|error| error.to_string())
    }
}

impl Device for Arc<Window> {
    fn set_title(&mut self, title: &str) {
        // winit panics on a NUL, and Wayland drops a client whose title is very long.
        const LONGEST: usize = 200;
        Window::set_title(
            self,
            &title.chars().filter(|&c| !chars::is_unprintable(c)).take(LONGEST).collect::<String>(),
        );
    }

    fn set_fullscreen(&mut self, on: bool) {
        Window::set_fullscreen(self, on.then_some(Fullscreen::Borderless(None)));
    }
}

fn surface(size: PhysicalSize<u32>) -> Surface {
    Surface::Pixels { width: size.width, height: size.height }
}

fn open_window(event_loop: &ActiveEventLoop) -> Result<(Arc<Window>, Presenter), String> {
    let attributes = WindowAttributes::default()
        .with_title("pzl")
        .with_inner_size(first_size(event_loop))
        .with_min_inner_size(LEAST_SIZE);
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "pzl", "pzl");
    let window = Arc::new(event_loop.create_window(attributes).map_err(|error| error.to_string())?);
    Ok((window.clone(), Presenter::new(window)))
}

fn first_size(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let fit = room.map_or(1.0, |room| {
        SHARE_OF_MONITOR * f64::min(room.width / USUAL_SIZE.width, room.height / USUAL_SIZE.height)
    });
    let scale = fit.clamp(0.25, 1.0);
    LogicalSize::new(scale * USUAL_SIZE.width, scale * USUAL_SIZE.height)
}
