//! Whole sittings, played through the signals that devices send.

mod encounters;
mod flying;
mod menus;
mod runs;
mod songs;
mod travel;
mod watching;
mod workshop;

use egui::{Pos2, Rect, Shape, epaint::ClippedShape};
use glam::UVec2;
use hullsong_content::Seed;
use hullsong_pilot::Motion;
use hullsong_sound::Sound;
use hullsong_ui::{Control, PadButton, Stick};
use tempfile::TempDir;
use winit::{event::MouseButton, keyboard::KeyCode};

use super::*;

const FRAME: Duration = Duration::from_micros(16_667);

struct Player {
    session: Session<'static>,
    context: egui::Context,
    window_px: UVec2,
    heard: Vec<Sound>,
    hardest_rumble: f32,
    home: Arc<TempDir>,
}

impl Player {
    fn at_title() -> Self {
        Self::living_in(Arc::new(TempDir::new().expect("there is a temp folder")))
    }

    fn living_in(home: Arc<TempDir>) -> Self {
        let content = Arc::new(Content::stock().expect("it loads"));
        let context = egui::Context::default();
        hullsong_ui::install_theme(&context);
        let library = Folder::at(home.path().into(), content.clone());
        let mut session = Session::new(content, Opening::Title, library).expect("it opens");
        session.feed(Signal::Focus(true));
        let window_px = UVec2::new(1280, 720);
        Self { session, context, window_px, heard: Vec::new(), hardest_rumble: 0.0, home }
    }

    /// At the start of a skirmish that is the same each time.
    fn in_flight(tier: u32) -> Self {
        let mut player = Self::at_title();
        [KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter, KeyCode::Enter]
            .into_iter()
            .for_each(|key| player.tap(key));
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

    fn frame(&mut self, elapsed: Duration) {
        let feedback = self.session.advance(elapsed, 16.0 / 9.0).expect("it runs");
        self.heard.extend(feedback.cues.iter().map(|cue| cue.sound));
        self.hardest_rumble = self.hardest_rumble.max(feedback.rumble);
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
        let points = self.window_px.as_vec2() / hullsong_ui::pixels_per_point(self.window_px);
        let screen = Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into());
        let input = egui::RawInput { screen_rect: Some(screen), events, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.session.show_interface(ui));
        output.textures_delta.clear();
        // A dialog darkens all that was drawn before it.
        let is_scrim =
            |it: &ClippedShape| matches!(&it.shape, Shape::Rect(it) if it.rect == screen);
        let scrim = output.shapes.iter().rposition(is_scrim).unwrap_or(0);
        let texts =
            output.shapes.into_iter().skip(scrim).filter_map(|clipped| match clipped.shape {
                Shape::Text(text) => Some((text.galley.text().into(), text.visual_bounding_rect())),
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

    #[track_caller]
    fn assert_text_is_clear(&mut self) {
        for window_px in [[3840, 2160], [1024, 768], [3440, 1440], [1280, 720]] {
            self.window_px = window_px.into();
            let (texts, screen) = self.look(Vec::new());
            assert!(texts.len() > 5);
            for (index, (text, rect)) in texts.iter().enumerate().filter(|it| !it.1.0.is_empty()) {
                assert!(screen.contains_rect(*rect), "`{text}` at {window_px:?}");
                let covered = texts[..index].iter().find(|other| other.1.intersects(*rect));
                assert_eq!(covered, None, "`{text}` at {window_px:?}");
            }
        }
    }

    fn point_at(&mut self, pos: Pos2) {
        let screen = self.look(vec![egui::Event::PointerMoved(pos)]).1;
        self.feed([Signal::Pointer(Vec2::new(pos.x / screen.width(), pos.y / screen.height()))]);
        self.frame(FRAME);
    }

    #[track_caller]
    fn click(&mut self, text: &str) {
        let pos = self.find(text).center();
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
