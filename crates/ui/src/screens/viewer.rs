//! The replay viewer: a spectator's pause, speed, seeking and camera.

mod sides;

use egui::{Align, Align2, Sense, Ui, vec2};
use glam::Vec2;
use hullsong_ship::TICKS_PER_SECOND;

use crate::{
    Request, Stage, Stick, hud,
    input::{Action, Press},
    stack::{Context, Route, Screen},
    theme,
    widgets::{PainterExt, Prompt, UiExt, prompts},
};

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// One press seeks at least this far.
const MIN_SEEK_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// This many presses seek through a long replay.
const SEEKS_PER_REPLAY: u64 = 60;
/// How fast keys and the stick pan, in heights of the view a second.
const PAN_SPEED: f32 = 0.8;
/// How fast keys and the stick zoom, in doublings a second.
const ZOOM_SPEED: f32 = 1.6;
const DOUBLINGS_PER_NOTCH: f32 = 0.25;
const TIMELINE_SIZE: egui::Vec2 = vec2(700.0, 40.0);
/// While a replay plays, its controls go after this long without input.
const CONTROLS_S: f32 = 4.0;
const CONTROLS_FADE_S: f32 = 0.4;
/// The actions that a press can be. Their controls do not also move the camera.
const ACTIONS: [Action; 8] = {
    use Action::*;
    [Back, PlayPause, Rewind, Skip, Faster, Slower, Follow, ZoomToFit]
};

/// How far a replay has got, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// The tick that is shown, or is being sought.
    pub position: u64,
    /// The tick at which the replay ends.
    pub length: u64,
    /// Whether the replay has yet to reach `position`.
    pub is_seeking: bool,
}

pub(crate) struct Viewer {
    title: String,
    /// The stage that the viewer was opened from, unless the command line opened it.
    opener: Option<Stage>,
    timeline: Option<Timeline>,
    speed: f32,
    is_paused: bool,
    /// Whether the player has used any of the viewer's controls.
    is_used: bool,
    /// How long the replay has played without input.
    idle_s: f32,
}

impl Viewer {
    pub(crate) fn new(title: String, opener: Option<Stage>) -> Self {
        Self {
            title,
            opener,
            timeline: None,
            speed: 1.0,
            is_paused: false,
            is_used: false,
            idle_s: 0.0,
        }
    }

    pub(crate) fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether the window closes when the game ends. It does if the command line asked for the game,
    /// unless that is a replay whose controls or menu the player has used.
    pub(crate) fn closes_at_the_end(&self, has_menu: bool) -> bool {
        self.opener.is_none() && (self.timeline.is_none() || !(self.is_used || has_menu))
    }

    pub(crate) fn set_timeline(&mut self, timeline: Option<Timeline>) {
        self.timeline = timeline;
    }

    fn is_at_the_end(&self) -> bool {
        self.timeline
            .is_some_and(|timeline| timeline.position >= timeline.length && !timeline.is_seeking)
    }

    /// Seeks to a tick. The timeline moves at once, so that two presses in one frame add up.
    fn seek(&mut self, tick: u64, cx: &mut Context) {
        if let Some(timeline) = &mut self.timeline {
            timeline.position = tick.min(timeline.length);
            self.is_used = true;
            cx.request(Request::Seek(timeline.position));
        }
    }

    fn move_camera(&mut self, pan: Vec2, doublings: f32, cx: &mut Context) {
        if (pan != Vec2::ZERO || doublings != 0.0) && pan.is_finite() {
            self.is_used = true;
            cx.request(Request::MoveCamera { pan, zoom: doublings.exp2() });
        }
    }

    fn prompts(&self, is_compact: bool, is_camera_free: bool) -> Vec<Prompt> {
        use Action::*;
        let play_pause = match (self.is_paused, self.is_at_the_end()) {
            (true, _) => "Play",
            (false, true) => "Again",
            (false, false) => "Pause",
        };
        let mut prompts: Vec<Prompt> =
            vec![(play_pause, &[PlayPause]), ("Speed", &[Faster, Slower])];
        if self.timeline.is_some() {
            prompts.push((if self.is_paused { "Tick by tick" } else { "Seek" }, &[Rewind, Skip]));
        }
        prompts.push(if self.opener.is_none() { ("Menu", &[Back]) } else { prompts::BACK });
        if !is_compact {
            prompts.push(("Camera", prompts::MOVE.1));
            prompts.push(("Zoom", &[MapZoomIn, MapZoomOut]));
            prompts.push(("Performance", &[Performance]));
        }
        if is_camera_free {
            prompts.push(("Follow the fight", &[Follow]));
        }
        prompts
    }

    /// Adds the speed, the time, and between them a track that can be dragged.
    fn show_timeline(&mut self, ui: &mut Ui, cx: &mut Context) {
        let state = match self.timeline {
            Some(timeline) if timeline.is_seeking => "Seeking…".into(),
            _ if self.is_paused => format!("Paused, × {}", self.speed),
            _ if self.is_at_the_end() => "The end".into(),
            _ => format!("× {}", self.speed),
        };
        let time = match self.timeline {
            Some(timeline) => format!("{} / {}", clock(timeline.position), clock(timeline.length)),
            None => clock(cx.view.ticks()),
        };
        let size = TIMELINE_SIZE.min(vec2(ui.available_width().max(0.0), f32::INFINITY));
        let (_, panel) = ui.allocate_space(size);
        let inner = panel.shrink2(vec2(16.0, 0.0));
        ui.painter().panel(panel);
        ui.painter().draw_text(inner.left_center(), Align2::LEFT_CENTER, &state, theme::FIGURE);
        ui.painter().draw_text(inner.right_center(), Align2::RIGHT_CENTER, &time, theme::ROW);

        let Some(timeline) = self.timeline else { return };
        // A narrow panel has no room between its texts, so its track runs under them.
        let track = match inner.width() > 400.0 {
            true => inner.shrink2(vec2(124.0, size.y / 2.0 - 2.0)),
            false => inner.with_min_y(inner.bottom() - 8.0).with_max_y(inner.bottom() - 4.0),
        };
        let share = timeline.position as f32 / timeline.length.max(1) as f32;
        ui.painter().gauge(track, share, theme::ACCENT);
        ui.painter().circle_filled(track.lerp_inside(vec2(share, 0.5)), 6.0, theme::BRIGHT);
        let response = ui.interact(
            track.expand(10.0),
            ui.scope_id().with("track"),
            Sense::CLICK | Sense::DRAG,
        );
        let has_moved = ui.input(|input| input.pointer.any_pressed())
            || response.drag_delta() != egui::Vec2::ZERO;
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| has_moved) {
            let share = (pointer.x - track.left()) / track.width();
            self.seek((f64::from(share) * timeline.length as f64) as u64, cx);
        }
    }
}

impl Screen for Viewer {
    fn name(&self) -> String {
        "Watch".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        self.idle_s = 0.0;
        if press == Press::Action(Action::Performance) {
            cx.options.performance ^= true;
        }
        let Some(action) = cx.action(press, &ACTIONS) else { return };
        self.is_used |= action != Action::Back;
        let Timeline { position, length, .. } = self.timeline.unwrap_or_default();
        let stride = if self.is_paused { 1 } else { MIN_SEEK_TICKS.max(length / SEEKS_PER_REPLAY) };
        let speed = self.speed;
        match action {
            Action::Back => match self.opener {
                Some(Stage::Title) => cx.request(Request::Title),
                Some(_) => {
                    cx.request(Request::EndReplay);
                    cx.close();
                }
                None => cx.open(Route::Pause(None)),
            },
            Action::PlayPause if self.is_at_the_end() && !self.is_paused => self.seek(0, cx),
            Action::PlayPause => self.is_paused ^= true,
            Action::Faster => {
                self.speed = SPEEDS.into_iter().find(|&next| next > speed).unwrap_or(speed)
            }
            Action::Slower => {
                self.speed = SPEEDS.into_iter().rfind(|&next| next < speed).unwrap_or(speed)
            }
            Action::Follow => cx.request(Request::FollowFight),
            Action::Rewind => self.seek(position.saturating_sub(stride), cx),
            Action::Skip => self.seek(position.saturating_add(stride), cx),
            Action::ZoomToFit => self.seek(0, cx),
            _ => {}
        }
    }

    fn update(&mut self, seconds: f32, cx: &mut Context) {
        let is_playing = !self.is_paused && !self.is_at_the_end() && cx.messages.is_empty();
        self.idle_s = if is_playing { self.idle_s + seconds } else { 0.0 };
        let input = cx.input;
        let axis = |less, more| {
            let held = |action| f32::from(input.is_held_apart_from(action, &ACTIONS));
            held(more) - held(less)
        };
        let keys =
            Vec2::new(axis(Action::Left, Action::Right), axis(Action::Backward, Action::Forward));
        let pan = keys + input.stick(Stick::Left);
        let zoom = axis(Action::MapZoomIn, Action::MapZoomOut) - input.stick(Stick::Right).y;
        self.move_camera(pan * PAN_SPEED * seconds, zoom * ZOOM_SPEED * seconds, cx);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let screen = ui.max_rect();
        let backdrop = ui.interact(screen, ui.scope_id().with("camera"), Sense::DRAG);
        let pan = Vec2::new(-backdrop.drag_delta().x, backdrop.drag_delta().y) / screen.height();
        self.move_camera(pan, -ui.wheel_notches(&backdrop) * DOUBLINGS_PER_NOTCH, cx);

        let room = hud::show_replay(ui, cx);
        if cx.view.player_id().is_none() {
            sides::show(ui, &self.title, cx);
        }
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.idle_s = 0.0;
        }
        if self.idle_s >= CONTROLS_S {
            return;
        }
        let prompts = self.prompts(ui.is_compact(), cx.scene_builder.is_camera_free());
        let room = room.shrink2(vec2((room.width() - TIMELINE_SIZE.x).max(0.0) / 2.0, 0.0));
        ui.in_rect(room, |ui| {
            hud::show_fading(ui, cx, |ui, cx| {
                ui.multiply_opacity(((CONTROLS_S - self.idle_s) / CONTROLS_FADE_S).min(1.0));
                cx.footer(ui, Align::Center, &prompts);
                let line = ui.max_rect().with_min_y(ui.max_rect().bottom() - TIMELINE_SIZE.y - 6.0);
                ui.in_rect(line.shrink2(vec2(6.0, 0.0)), |ui| self.show_timeline(ui, cx));
                room.with_min_y(line.top())
            });
        });
    }

    fn stage(&self) -> Option<Stage> {
        Some(Stage::Watch)
    }

    fn pauses_game(&self) -> bool {
        self.is_paused
    }
}

/// A time as minutes and seconds.
fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
