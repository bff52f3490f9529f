//! The event loop.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    time::{Duration, Instant},
};

use anyhow::{Context as _, anyhow};
use glam::Vec2;
use hullsong_render::{GpuError, Quality};
use hullsong_runtime::{CaughtPanic, on_interrupt};
use hullsong_scene::Feedback;
use hullsong_ui::{Control, DisplayOptions, Import, InputEvent};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use crate::{
    audio::Audio,
    display,
    frame_clock::{FrameClock, NextFrame},
    keyboard,
    microphone::Microphone,
    pads::Pads,
    screen_saver::ScreenSaverInhibitor,
    session::Session,
    ship_importer::ShipImporter,
    window_surface::WindowSurface,
};

const DISPLAY_LOST: &str = "the display went away";

/// The system has asked the program to end.
struct Interrupt;

struct App<'s, 'a> {
    session: &'s mut Session<'a>,
    quality: Option<Quality>,
    surface: Option<WindowSurface>,
    audio: Audio,
    pads: Pads,
    microphone: Microphone,
    screen_saver: ScreenSaverInhibitor,
    importer: ShipImporter,
    clock: FrameClock,
    frames_drawn: u32,
    first_frame_at: Option<Instant>,
    /// Set once the game has ended and has been saved.
    outcome: Option<anyhow::Result<()>>,
}

/// Opens the window, and returns once it has closed.
pub(crate) fn run(session: &mut Session, quality: Option<Quality>) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        log::info!("{error}");
        anyhow!(display::NO_DISPLAY_HELP)
    })?;
    let proxy = event_loop.create_proxy();
    on_interrupt(move || drop(proxy.send_event(Interrupt)))?;

    let mut app = App {
        session,
        quality,
        surface: None,
        audio: Audio::start(),
        pads: Pads::open(),
        microphone: Microphone::default(),
        screen_saver: ScreenSaverInhibitor::start(),
        importer: ShipImporter::default(),
        clock: FrameClock::new(Instant::now()),
        frames_drawn: 0,
        first_frame_at: None,
        outcome: None,
    };
    // Winit itself can panic, if the connection breaks while it reads an event.
    let ran = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut app)));
    app.finish(Ok(()));
    let ran = ran.unwrap_or_else(|panic| resume_unwind(panic)).context(DISPLAY_LOST);
    if let Some(first) = app.first_frame_at {
        let frames = app.frames_drawn;
        let seconds = first.elapsed().as_secs_f32();
        log::info!("{frames} frames in {seconds:.1} s: {:.1} a second", frames as f32 / seconds);
    }
    app.outcome.unwrap_or(Ok(())).and(ran)
}

impl App<'_, '_> {
    /// The player's display options, with the quality from the command line if it gave one.
    fn display_options(&self) -> DisplayOptions {
        let mut display_options = self.session.options().display();
        display_options.quality = self.quality.or(display_options.quality);
        display_options
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        self.surface = Some(WindowSurface::open(event_loop, self.display_options())?);
        self.feed(keyboard::layout());
        self.clock = FrameClock::new(Instant::now());
        Ok(())
    }

    /// Lets the game go on, and draws it if the desktop `wants_redraw`.
    fn frame(&mut self, wants_redraw: bool) -> anyhow::Result<()> {
        let start = Instant::now();
        let elapsed = self.clock.begin_frame(start);
        self.poll_devices();
        let Some(surface) = &mut self.surface else { return Ok(()) };
        if !surface.has_gpu() {
            surface.reopen_gpu(start)?;
        }
        let has_gpu = surface.has_gpu();
        let size = surface.size().as_vec2().max(Vec2::ONE);
        // Nothing may happen to the ship while the player cannot see it.
        let feedback = if has_gpu {
            self.session.advance(elapsed, size.x / size.y)?
        } else {
            self.session.feed(InputEvent::GpuLost);
            Feedback::default()
        };
        self.pads.rumble(feedback.rumble, elapsed);
        self.audio.play(feedback, self.session.options().volumes());
        surface.confine_pointer(self.session.interface().aims_by_pointer());
        if let Some(source) = self.session.take_import_request() {
            self.importer.begin(source, surface.window());
        }

        // Wayland asks for no picture until the last has been shown, which a lost one never is.
        let draws = wants_redraw || surface.is_blank();
        let was_skipped = draws && !self.draw(elapsed)?;
        if draws && !was_skipped {
            log::debug!("a frame took {:.0} ms", start.elapsed().as_secs_f32() * 1e3);
        }
        self.clock.end_frame(Instant::now(), was_skipped);
        Ok(())
    }

    fn feed(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        for event in events {
            self.session.feed(event);
        }
    }

    fn poll_devices(&mut self) {
        for event in self.pads.poll() {
            self.screen_saver.on_pad_event(event);
            self.session.feed(event);
        }
        let heard = self.microphone.poll(self.session.wants_microphone());
        self.feed(heard);
        for import in self.importer.take_finished() {
            self.session.import(import);
        }
    }

    /// Returns whether a picture reached the window.
    fn draw(&mut self, elapsed: Duration) -> Result<bool, GpuError> {
        let display_options = self.display_options();
        let Some(surface) = &mut self.surface else { return Ok(false) };
        let start = Instant::now();
        let scene = self.session.scene();
        let composing = start.elapsed();
        match surface.draw(&scene, display_options, |ui| self.session.show_interface(ui)) {
            Ok(true) => {
                if let Some((overlay, gpu_context)) =
                    self.session.performance_overlay().zip(surface.gpu_context())
                {
                    let stats = gpu_context.frame_stats();
                    overlay.record_frame(
                        elapsed,
                        composing + stats.submit_time,
                        stats.cost,
                        stats.gpu_time,
                    );
                }
                self.frames_drawn += 1;
                self.first_frame_at.get_or_insert_with(Instant::now);
                Ok(true)
            }
            Ok(false) => Ok(false),
            Err(failure) => self.lose_gpu(failure).map(|()| false),
        }
    }

    /// Closes a GPU that has failed. The run is saved first, since a failed driver may crash as it is closed.
    fn lose_gpu(&mut self, failure: GpuError) -> Result<(), GpuError> {
        log::warn!("reopening the GPU: {failure}");
        self.session.feed(InputEvent::GpuLost);
        self.stop_and_save();
        let Some(surface) = &mut self.surface else { return Ok(()) };
        surface.close_gpu_after(failure, Instant::now())
    }

    /// Saves the run, unless none of it was ever shown.
    fn save(&mut self) -> anyhow::Result<()> {
        if self.frames_drawn > 0 { self.session.save_all() } else { Ok(()) }
    }

    /// Stops the rumble and saves, for when the player may not come back.
    fn stop_and_save(&mut self) {
        self.pads.stop_rumble();
        if let Err(error) = self.save() {
            self.session.report(&error);
        }
    }

    /// Saves the run for the last time. Only the first call counts.
    fn finish(&mut self, outcome: anyhow::Result<()>) {
        if self.outcome.is_none() {
            // If saving panics, the state may be broken, so it must not be saved again.
            self.outcome = Some(Ok(()));
            self.pads.stop_rumble();
            self.outcome = Some(self.save().and(outcome));
        }
    }

    /// Ends the event loop. The run is saved at once, since after a logout the next call into Xlib ends the process.
    fn exit(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.finish(outcome);
        event_loop.exit();
    }

    fn handle_event(
        &mut self,
        event: WindowEvent,
        event_loop: &ActiveEventLoop,
    ) -> anyhow::Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        surface.handle_event(&event, self.session.interface().wants_text());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.exit(event_loop, Ok(())),
            WindowEvent::RedrawRequested => self.frame(true)?,
            WindowEvent::Focused(true) => self.session.feed(InputEvent::Focus(true)),
            WindowEvent::Focused(false) => {
                surface.confine_pointer(false);
                self.session.feed(InputEvent::Focus(false));
                self.stop_and_save();
            }
            WindowEvent::CursorMoved { position, .. } => {
                let at = Vec2::new(position.x as f32, position.y as f32);
                self.session
                    .feed(InputEvent::Pointer(at / surface.size().as_vec2().max(Vec2::ONE)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.session.feed(keyboard::press_or_release(Control::Mouse(button), state));
            }
            WindowEvent::DroppedFile(path) => self.session.import(Import::File(path)),
            // The keys that are down when the focus comes back were pressed for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.feed(keyboard::events(&event));
            }
            _ => {}
        }
        Ok(())
    }

    /// Does some `work`, recovers from a panic in it, and ends the game if that fails or the player has quit.
    fn run_guarded(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> anyhow::Result<()>,
    ) {
        if self.outcome.is_some() {
            return;
        }
        let outcome =
            CaughtPanic::catch(|| work(self)).unwrap_or_else(|panic| self.recover_from(&panic));
        if outcome.is_err() || self.session.is_finished() {
            self.exit(event_loop, outcome);
        }
    }

    fn recover_from(&mut self, panic: &CaughtPanic) -> anyhow::Result<()> {
        if let Some(surface) = &mut self.surface {
            // With the display gone, the panic was winit's, and the run is intact.
            anyhow::ensure!(surface.is_connected(), DISPLAY_LOST);
            // The panic may have left a pass or a frame open.
            surface.close_gpu();
        }
        self.session.recover_from(panic)
    }

    fn schedule(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(surface) = &self.surface else { return Ok(()) };
        match self.clock.next_frame(Instant::now()) {
            NextFrame::Sleep { until } => display::sleep_until(event_loop, until),
            NextFrame::Redraw { deadline } => {
                surface.window().request_redraw();
                event_loop.set_control_flow(ControlFlow::WaitUntil(deadline));
            }
            NextFrame::Unseen => {
                surface.window().request_redraw();
                event_loop.set_control_flow(ControlFlow::Poll);
                self.frame(false)?;
            }
        }
        // This is the last moment before winit calls Xlib, which exits on a broken connection.
        anyhow::ensure!(self.surface.iter().all(WindowSurface::is_connected), DISPLAY_LOST);
        Ok(())
    }
}

impl ApplicationHandler<Interrupt> for App<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none()
            && let Err(error) = self.open(event_loop)
        {
            self.exit(event_loop, Err(error));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, Interrupt: Interrupt) {
        self.exit(event_loop, Ok(()));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.run_guarded(event_loop, |app| app.handle_event(event, event_loop));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.run_guarded(event_loop, |app| app.schedule(event_loop));
    }

    /// After Cmd-Q on macOS the process ends when this returns, and `run_app` never does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish(Ok(()));
        // The surface must go before the connection to the display does.
        self.surface = None;
    }
}
