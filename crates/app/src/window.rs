//! The event loop.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    time::{Duration, Instant},
};

use anyhow::{Context as _, anyhow};
use glam::Vec2;
use hullsong_cli::{Fault, on_interrupt};
use hullsong_render::{GpuError, Quality};
use hullsong_scene::Feedback;
use hullsong_ui::{Control, Look, Signal};
use winit::{
    application::ApplicationHandler,
    event::{MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use crate::{
    audio::Audio,
    awake::Awake,
    display,
    frame_clock::{Due, FrameClock},
    importer::Importer,
    keyboard,
    microphone::Microphone,
    pads::Pads,
    screen::Screen,
    session::Session,
};

const DISPLAY_LOST: &str = "the display went away";
/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PX: f32 = 40.0;

/// The system has asked the program to end.
struct Interrupt;

struct App<'s, 'a> {
    session: &'s mut Session<'a>,
    quality: Option<Quality>,
    screen: Option<Screen>,
    audio: Audio,
    pads: Pads,
    microphone: Microphone,
    awake: Awake,
    importer: Importer,
    clock: FrameClock,
    /// How many have been drawn, and when the first was.
    frames: Option<(u32, Instant)>,
    /// Set once the game has ended and has been saved.
    outcome: Option<anyhow::Result<()>>,
}

/// Opens the window, and returns once it has closed.
pub(crate) fn run(session: &mut Session, quality: Option<Quality>) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        log::info!("{error}");
        anyhow!(display::missing())
    })?;
    let proxy = event_loop.create_proxy();
    on_interrupt(move || drop(proxy.send_event(Interrupt)))?;

    let mut app = App {
        session,
        quality,
        screen: None,
        audio: Audio::start(),
        pads: Pads::open(),
        microphone: Microphone::default(),
        awake: Awake::start(),
        importer: Importer::default(),
        clock: FrameClock::new(Instant::now()),
        frames: None,
        outcome: None,
    };
    // Winit itself can panic, if the connection breaks while it reads an event.
    let ran = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut app)));
    app.finish(Ok(()));
    let ran = ran.unwrap_or_else(|panic| resume_unwind(panic)).context(DISPLAY_LOST);
    if let Some((frames, first)) = app.frames {
        let seconds = first.elapsed().as_secs_f32();
        log::info!("{frames} frames in {seconds:.1} s: {:.1} a second", frames as f32 / seconds);
    }
    app.outcome.unwrap_or(Ok(())).and(ran)
}

impl App<'_, '_> {
    /// The command line overrides the options.
    fn look(&self) -> Look {
        let mut look = self.session.options().look();
        look.quality = self.quality.or(look.quality);
        look
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        self.screen = Some(Screen::open(event_loop, self.look())?);
        keyboard::layout().into_iter().for_each(|signal| self.session.feed(signal));
        self.clock = FrameClock::new(Instant::now());
        Ok(())
    }

    /// Lets the game go on, and draws it if the desktop `wants_a_picture`.
    fn frame(&mut self, wants_a_picture: bool) -> anyhow::Result<()> {
        let start = Instant::now();
        let elapsed = self.clock.begin_frame(start);
        self.read_devices();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if !screen.has_gpu() {
            screen.reopen_gpu(start)?;
        }
        let has_gpu = screen.has_gpu();
        let size = screen.size().as_vec2().max(Vec2::ONE);
        // Nothing may happen to the ship while the player cannot see it.
        let feedback = if has_gpu {
            self.session.advance(elapsed, size.x / size.y)?
        } else {
            self.session.feed(Signal::GpuLost);
            Feedback::default()
        };
        self.pads.rumble(feedback.rumble, elapsed);
        self.audio.play(feedback, self.session.options().volumes());
        screen.confine_pointer(self.session.interface().aims_by_pointer());
        if let Some(source) = self.session.interface().take_import_request() {
            self.importer.begin(source, screen.window());
        }

        // Wayland asks for no picture until the last has been shown, which a lost one never is.
        let draws = wants_a_picture || screen.is_blank();
        let was_skipped = draws && !self.draw(elapsed)?;
        if draws && !was_skipped {
            log::debug!("a frame took {:.0} ms", start.elapsed().as_secs_f32() * 1e3);
        }
        self.clock.end_frame(Instant::now(), was_skipped);
        Ok(())
    }

    fn read_devices(&mut self) {
        for signal in self.pads.poll() {
            self.awake.notice(signal);
            self.session.feed(signal);
        }
        let heard = self.microphone.poll(self.session.wants_microphone());
        heard.into_iter().for_each(|signal| self.session.feed(signal));
        for import in self.importer.take_finished() {
            self.session.interface().finish_import(import);
        }
    }

    /// Returns whether a picture reached the window.
    fn draw(&mut self, elapsed: Duration) -> Result<bool, GpuError> {
        let look = self.look();
        let Some(screen) = &mut self.screen else { return Ok(false) };
        let start = Instant::now();
        let scene = self.session.scene();
        let composing = start.elapsed();
        match screen.draw(&scene, look, |ui| self.session.show_interface(ui)) {
            Ok(true) => {
                if let Some((meters, easel)) = self.session.meters().zip(screen.easel()) {
                    let (cost, submitting, gpu) = easel.bill();
                    meters.note_frame(elapsed, composing + submitting, cost, gpu);
                }
                self.frames.get_or_insert_with(|| (0, Instant::now())).0 += 1;
                Ok(true)
            }
            Ok(false) => Ok(false),
            Err(failure) => self.lose_gpu(failure).map(|()| false),
        }
    }

    /// The run is saved first, since a failed driver may crash as it is closed.
    fn lose_gpu(&mut self, failure: GpuError) -> Result<(), GpuError> {
        log::warn!("reopening the GPU: {failure}");
        self.session.feed(Signal::GpuLost);
        self.stop_and_save();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.close_gpu_after(failure, Instant::now())
    }

    /// Saves the run, unless none of it was ever shown.
    fn save(&mut self) -> anyhow::Result<()> {
        if self.frames.is_some() { self.session.keep() } else { Ok(()) }
    }

    /// For when the player may not come back.
    fn stop_and_save(&mut self) {
        self.pads.stop_rumble();
        if let Err(error) = self.save() {
            self.session.report(&error);
        }
    }

    /// Saves the run for the last time. Only the first call counts.
    fn finish(&mut self, outcome: anyhow::Result<()>) {
        if self.outcome.is_none() {
            // If saving panics, it must not be tried again on what that has left.
            self.outcome = Some(Ok(()));
            self.pads.stop_rumble();
            self.outcome = Some(self.save().and(outcome));
        }
    }

    /// It saves at once, since after a logout the next call into Xlib ends the process.
    fn exit(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.finish(outcome);
        event_loop.exit();
    }

    fn answer(&mut self, event: WindowEvent, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.notice(&event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.exit(event_loop, Ok(())),
            WindowEvent::RedrawRequested => self.frame(true)?,
            WindowEvent::Focused(true) => self.session.feed(Signal::Focus(true)),
            WindowEvent::Focused(false) => {
                screen.confine_pointer(false);
                self.session.feed(Signal::Focus(false));
                self.stop_and_save();
            }
            WindowEvent::CursorMoved { position, .. } => {
                let at = Vec2::new(position.x as f32, position.y as f32);
                self.session.feed(Signal::Pointer(at / screen.size().as_vec2().max(Vec2::ONE)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.session.feed(keyboard::change(Control::Mouse(button), state));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.session.feed(Signal::Wheel(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH_PX,
                }))
            }
            WindowEvent::DroppedFile(path) => self.session.open_file(&path),
            // The keys that are down when the focus comes back were pressed for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                keyboard::signals(&event).for_each(|signal| self.session.feed(signal));
            }
            _ => {}
        }
        Ok(())
    }

    /// Does some `work`, and ends the game if that fails or the player has quit.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> anyhow::Result<()>,
    ) {
        if self.outcome.is_some() {
            return;
        }
        let outcome = Fault::catch(|| work(self)).unwrap_or_else(|fault| self.recover_from(&fault));
        if outcome.is_err() || self.session.is_finished() {
            self.exit(event_loop, outcome);
        }
    }

    fn recover_from(&mut self, fault: &Fault) -> anyhow::Result<()> {
        if let Some(screen) = &mut self.screen {
            // The panic was then winit's, and the run is whole.
            anyhow::ensure!(screen.is_connected(), DISPLAY_LOST);
            // It may have left a pass or a frame open.
            screen.close_gpu();
        }
        self.session.recover_from(fault)
    }

    fn schedule(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(screen) = &self.screen else { return Ok(()) };
        match self.clock.due(Instant::now()) {
            Due::Rest { until } => display::rest(event_loop, until),
            Due::Redraw { deadline } => {
                screen.window().request_redraw();
                event_loop.set_control_flow(ControlFlow::WaitUntil(deadline));
            }
            Due::UnseenFrame => {
                screen.window().request_redraw();
                event_loop.set_control_flow(ControlFlow::Poll);
                self.frame(false)?;
            }
        }
        // This is the last moment before winit calls Xlib, which exits on a broken connection.
        anyhow::ensure!(self.screen.iter().all(Screen::is_connected), DISPLAY_LOST);
        Ok(())
    }
}

impl ApplicationHandler<Interrupt> for App<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none()
            && let Err(error) = self.open(event_loop)
        {
            self.exit(event_loop, Err(error));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, Interrupt: Interrupt) {
        self.exit(event_loop, Ok(()));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.attempt(event_loop, |app| app.answer(event, event_loop));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |app| app.schedule(event_loop));
    }

    /// After Cmd-Q on macOS the process ends when this returns, and `run_app` never does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish(Ok(()));
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}
