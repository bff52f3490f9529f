//! Whole sittings, played through the signals that devices send.

mod devices;
mod drafts;
mod encounters;
mod faults;
mod first_steps;
mod flying;
mod menus;
mod monkey;
mod refits;
mod runs;
mod saves;
mod screens;
mod settings;
mod songs;
mod travel;
mod watching;
mod workshop;

use egui::{Pos2, Rect, Shape, epaint::ClippedShape};
use glam::UVec2;

use hullsong_pilot::Motion;
use hullsong_sound::Sound;
use hullsong_ui::{Control, PadButton, Stick};
use tempfile::TempDir;
use winit::{event::MouseButton, keyboard::KeyCode};

use super::*;

const FRAME: Duration = Duration::from_micros(16_667);
/// Down, and choose.
const KEYS: [Control; 2] = [Control::Key(KeyCode::ArrowDown), Control::Key(KeyCode::Enter)];
const PAD: [Control; 2] = [Control::Pad(PadButton::Down), Control::Pad(PadButton::South)];

/// Ends a text that did not fit its room.
const CUT_SHORT: &str = " [cut short]";

struct Player {
    session: Session<'static>,
    context: egui::Context,
    /// Of the screen.
    points: Vec2,
    /// The marks of the selected rows, as they were last seen.
    highlights: Vec<Rect>,
    heard: Vec<Sound>,
    hardest_rumble: f32,
    home: Arc<TempDir>,
}

impl Player {
    fn at_title() -> Self {
        Self::living_in(Arc::new(TempDir::new().expect("there is a temp folder")))
    }

    fn living_in(home: Arc<TempDir>) -> Self {
        Self::with_content(home, Content::stock().expect("it loads"))
    }

    fn with_content(home: Arc<TempDir>, content: Content) -> Self {
        let content = Arc::new(content);
        let context = egui::Context::default();
        hullsong_ui::install_theme(&context);
        let library = Folder::at(home.path().into(), content.clone());
        let mut session = Session::new(content, Opening::Title, library, || Seed::from_text("1"))
            .expect("it opens");
        session.feed(Signal::Focus(true));
        let points = Vec2::new(1280.0, 720.0);
        Self {
            session,
            context,
            points,
            highlights: Vec::new(),
            heard: Vec::new(),
            hardest_rumble: 0.0,
            home,
        }
    }

    /// At the start of a skirmish that is the same each time.
    fn in_flight(tier: u32) -> Self {
        let mut player = Self::at_title();
        player.taps(&[KeyCode::ArrowDown, KeyCode::Enter, KeyCode::Enter].map(Control::Key));
        let game = Game::skirmish(player.session.content.clone(), tier, Seed::from_text("1"));
        player.session.put_on(game.expect("there is such a tier"));
        player.session.pacer = Pacer::default();
        player
    }

    fn feed(&mut self, signals: impl IntoIterator<Item = Signal>) {
        signals.into_iter().for_each(|signal| self.session.feed(signal));
    }

    fn hold(&mut self, control: impl Into<Control>) {
        self.session.feed(Signal::Pressed(control.into()));
    }

    /// Down and up again within one frame.
    fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.feed([Signal::Pressed(control), Signal::Released(control)]);
        self.frame(FRAME);
    }

    fn taps(&mut self, controls: &[Control]) {
        controls.iter().for_each(|&it| self.tap(it));
    }

    /// Steps down a menu to the row with this `label`, and chooses it.
    #[track_caller]
    fn pick(&mut self, label: &str, [down, choose]: [Control; 2]) {
        self.select(label, down);
        self.tap(choose);
    }

    #[track_caller]
    fn select(&mut self, label: &str, down: Control) {
        let is_selected = |player: &mut Self| {
            let row = player.look(Vec::new()).0.into_iter().rfind(|it| it.0 == label);
            row.is_some_and(|(_, row)| player.highlights.iter().any(|it| it.contains(row.center())))
        };
        let steps = (0..60).find(|_| {
            is_selected(self) || {
                self.tap(down);
                false
            }
        });
        assert!(steps.is_some(), "there is no `{label}` in {:?}", self.look(Vec::new()).0);
    }

    fn frame(&mut self, elapsed: Duration) {
        let feedback = self.session.advance(elapsed, 16.0 / 9.0).expect("it runs");
        self.heard.extend(feedback.cues.iter().map(|cue| cue.sound));
        self.hardest_rumble = self.hardest_rumble.max(feedback.rumble);
    }

    /// Waits for the writes that the frames so far have started, and starts none.
    fn wait_for_the_disk(&mut self) {
        self.session.storage.wait();
        if let Some(flight) = self.session.show.flight() {
            flight.wait();
        }
    }

    /// Closes the window, and opens the game again.
    fn relaunch(mut self) -> Self {
        self.session.keep().expect("everything is written");
        self.relaunch_after_a_kill()
    }

    /// The same, with no chance to save.
    fn relaunch_after_a_kill(mut self) -> Self {
        self.wait_for_the_disk();
        let (home, content) = (self.home.clone(), Content::clone(&self.session.content));
        drop(self);
        Self::with_content(home, content)
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.frame(FRAME));
    }

    fn wait_for_defeat(&mut self) {
        for _ in 0..600 {
            self.wait(1.0);
            if self.sees("Another go") {
                return;
            }
        }
        panic!("a ship that does nothing should lose");
    }

    /// Every piece of text on the screen, and the screen itself.
    fn look(&mut self, events: Vec<egui::Event>) -> (Vec<(String, Rect)>, Rect) {
        let screen = Rect::from_min_size(egui::Pos2::ZERO, self.points.to_array().into());
        let input = egui::RawInput { screen_rect: Some(screen), events, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.session.show_interface(ui));
        output.textures_delta.clear();
        // A dialog darkens all that was drawn before it.
        let is_scrim = |it: &ClippedShape| matches!(&it.shape, Shape::Rect(it) if it.rect.contains_rect(screen.shrink(1.0)));
        let scrim = output.shapes.iter().rposition(is_scrim).unwrap_or(0);
        let washes = output.shapes[scrim..].iter().filter(|it| matches!(it.shape, Shape::Mesh(_)));
        self.highlights = washes
            .map(|it| it.shape.visual_bounding_rect())
            .filter(|it| it.height() < 50.0)
            .collect();
        let texts =
            output.shapes.into_iter().skip(scrim).filter_map(|clipped| match clipped.shape {
                Shape::Text(text) => {
                    let cut = if text.galley.elided { CUT_SHORT } else { "" };
                    Some((text.galley.text().to_owned() + cut, text.visual_bounding_rect()))
                }
                _ => None,
            });
        (texts.collect(), screen)
    }

    fn sees(&mut self, text: &str) -> bool {
        // A menu that opens in one frame is drawn in it, but egui knows its rows only in the next.
        self.look(Vec::new());
        self.look(Vec::new()).0.iter().any(|(seen, _)| seen == text)
    }

    /// Whether some text on the screen begins so.
    fn reads(&mut self, beginning: &str) -> bool {
        self.look(Vec::new()).0.iter().any(|(seen, _)| seen.starts_with(beginning))
    }

    #[track_caller]
    fn find(&mut self, text: &str) -> Rect {
        assert!(self.sees(text), "there is no `{text}` in {:?}", self.look(Vec::new()).0);
        self.look(Vec::new()).0.iter().find(|(seen, _)| seen == text).expect("it was seen").1
    }

    /// Each text that is off the screen, cut short or on top of another, in any window and text scale.
    fn unclear_text(&mut self) -> Vec<String> {
        let mut faults = Vec::new();
        let windows = [[3840, 2160], [1920, 1080], [1024, 768], [3440, 1440], [1280, 720]];
        for (window_px, scale) in [1.25, 1.1, 0.75, 1.0]
            .into_iter()
            .flat_map(|scale| windows.map(|it| (UVec2::from(it), scale)))
        {
            self.points = window_px.as_vec2() / (scale * hullsong_ui::pixels_per_point(window_px));
            let (texts, screen) = self.look(Vec::new());
            assert!(texts.len() > 5);
            for (index, (text, rect)) in texts.iter().enumerate().filter(|it| !it.1.0.is_empty()) {
                let covered = texts[..index].iter().find(|other| other.1.intersects(*rect));
                if covered.is_some() || !screen.contains_rect(*rect) || text.ends_with(CUT_SHORT) {
                    faults
                        .push(format!("`{text}` at {rect:?} of {}, over {covered:?}", self.points));
                }
            }
        }
        faults.dedup();
        faults
    }

    #[track_caller]
    fn assert_text_is_clear(&mut self) {
        let faults = self.unclear_text();
        assert!(faults.is_empty(), "{}: {faults:#?}", self.session.interface.screen_name());
    }

    fn point_at(&mut self, pos: Pos2) {
        let screen = self.look(vec![egui::Event::PointerMoved(pos)]).1;
        self.feed([Signal::Pointer(Vec2::new(pos.x / screen.width(), pos.y / screen.height()))]);
        self.frame(FRAME);
    }

    #[track_caller]
    fn click(&mut self, text: &str) {
        let pos = self.find(text).center();
        self.click_at(pos);
    }

    fn click_at(&mut self, pos: Pos2) {
        self.point_at(pos);
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
            let signal = if pressed { Signal::Pressed } else { Signal::Released };
            self.session.feed(signal(MouseButton::Left.into()));
            self.frame(FRAME);
            self.look(vec![egui::Event::PointerButton { pos, button, pressed, modifiers }]);
        }
        self.frame(FRAME);
    }

    fn motion(&self) -> Motion {
        *self.session.view().player().expect("the player lives").motion()
    }

    fn shots(&self) -> u64 {
        self.session.view().player_totals().0
    }

    fn ticks(&self) -> u64 {
        self.session.view().ticks()
    }
}
