//! The event loop.

use std::time::{Duration, Instant};

use anyhow::{Context as _, anyhow};
use glam::Vec2;
use hullsong_cli::Fault;
use hullsong_render::Quality;
use hullsong_ui::{Control, Look, Signal};
use winit::{
    application::ApplicationHandler,
    event::{MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use crate::{
    audio::Audio, keyboard, microphone::Microphone, pads::Pads, screen::Screen, session::Session,
};

const NO_DISPLAY: &str = "no display was found. Run this from a desktop, or set DISPLAY or \
    WAYLAND_DISPLAY; on Debian or Ubuntu, the libraries come with `sudo apt install \
    libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`";
/// While nothing can be drawn, as when the window is minimised, frames are this far apart.
const IDLE_FRAME: Duration = Duration::from_millis(50);
/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PX: f32 = 40.0;

/// Ctrl-C or SIGTERM.
struct Interrupt;

struct App<'a> {
    session: Session<'a>,
    quality: Option<Quality>,
    screen: Option<Screen>,
    audio: Audio,
    pads: Pads,
    microphone: Microphone,
    last_frame: Instant,
    next_frame: Instant,
    /// How many have been drawn, and when the first was.
    frames: Option<(u32, Instant)>,
    outcome: anyhow::Result<()>,
}

/// Opens the window, and returns once it has closed.
pub(crate) fn run(session: Session, quality: Option<Quality>) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        log::info!("{error}");
        anyhow!(NO_DISPLAY)
    })?;
    let proxy = event_loop.create_proxy();
    ctrlc::set_handler(move || drop(proxy.send_event(Interrupt)))?;

    let now = Instant::now();
    let mut app = App {
        session,
        quality,
        screen: None,
        audio: Audio::start(),
        pads: Pads::open(),
        microphone: Microphone::default(),
        last_frame: now,
        next_frame: now,
        frames: None,
        outcome: Ok(()),
    };
    let ran = event_loop.run_app(&mut app).context("the display went away");
    // However it ended, a run that was played is saved.
    let kept = if app.frames.is_some() {
        app.session.keep().context("the run was not saved")
    } else {
        Ok(())
    };
    if let Some((frames, first)) = app.frames {
        let seconds = first.elapsed().as_secs_f32();
        log::info!("{frames} frames in {seconds:.1} s: {:.1} a second", frames as f32 / seconds);
    }
    let fault = app.session.fault().map_or(Ok(()), |it| Err(anyhow!(it.to_owned())));
    kept.and(ran).and(app.outcome).and(fault)
}

/// For `doctor`.
pub(crate) fn check() -> Result<String, String> {
    EventLoop::new().map(|_| "a window can open".into()).map_err(|_| NO_DISPLAY.into())
}

impl App<'_> {
    /// The command line overrides the options.
    fn look(&self) -> Look {
        let mut look = self.session.options().look();
        look.quality = self.quality.or(look.quality);
        look
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        self.screen = Some(Screen::open(event_loop, self.look())?);
        keyboard::layout().into_iter().for_each(|signal| self.session.feed(signal));
        self.last_frame = Instant::now();
        Ok(())
    }

    fn frame(&mut self) -> anyhow::Result<()> {
        let look = self.look();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.take_on(look);
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.pads.poll(|signal| self.session.feed(signal));
        let heard = self.microphone.poll(self.session.options().microphone());
        heard.into_iter().for_each(|signal| self.session.feed(signal));
        let size = screen.size().as_vec2().max(Vec2::ONE);
        let feedback = self.session.advance(elapsed, size.x / size.y)?;
        self.pads.rumble(feedback.rumble, elapsed);
        self.audio.play(feedback, self.session.options().volumes());

        let composing = Instant::now();
        let (scene, composing) = (self.session.scene(), composing.elapsed());
        if screen.draw(&scene, |ui| self.session.show_interface(ui))? {
            if let Some((meters, easel)) = self.session.meters().zip(screen.easel()) {
                let (cost, submitting, gpu) = easel.bill();
                meters.note_frame(elapsed, composing + submitting, cost, gpu);
            }
            log::debug!("a frame took {:.0} ms", now.elapsed().as_secs_f32() * 1e3);
            self.frames.get_or_insert_with(|| (0, Instant::now())).0 += 1;
        } else {
            self.next_frame = now + IDLE_FRAME;
        }
        Ok(())
    }

    fn answer(&mut self, event: WindowEvent, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.notice(&event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.frame()?,
            WindowEvent::Focused(has_focus) => self.session.feed(Signal::Focus(has_focus)),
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

    fn carry_on(&mut self, outcome: anyhow::Result<()>, event_loop: &ActiveEventLoop) {
        if outcome.is_err() || self.session.is_finished() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Interrupt> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open(event_loop);
            self.carry_on(outcome, event_loop);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, Interrupt: Interrupt) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if !event_loop.exiting() {
            let outcome = Fault::catch(|| self.answer(event, event_loop)).unwrap_or_else(|fault| {
                // The panic may have left a pass or a frame open.
                self.screen.iter_mut().for_each(Screen::start_afresh);
                self.session.recover_from(&fault)
            });
            self.carry_on(outcome, event_loop);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() < self.next_frame {
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
        } else if let Some(screen) = &self.screen {
            event_loop.set_control_flow(ControlFlow::Wait);
            screen.request_frame();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}
