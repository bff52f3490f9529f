//! A player with a session of their own, and everything that their hands can do.

use egui::{Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase};
use hullsong_pilot::Motion;
use hullsong_ship::Layout;

use super::*;

pub(super) struct Player {
    pub(super) session: Session<'static>,
    pub(super) egui: egui::Context,
    /// The size of the screen, in points.
    pub(super) screen_size: Vec2,
    /// The text that the game last put on the clipboard.
    pub(super) clipboard: String,
    pub(super) heard: Vec<Sound>,
    pub(super) hardest_rumble: f32,
    pub(super) home: Arc<TempDir>,
    pointer: Pos2,
}

/// Starting and restarting the game.
impl Player {
    pub(super) fn at_title() -> Self {
        Self::living_in(Arc::new(TempDir::new().expect("there is a temp folder")))
    }

    pub(super) fn living_in(home: Arc<TempDir>) -> Self {
        Self::with_content(home, Content::stock().expect("it loads"))
    }

    pub(super) fn with_content(home: Arc<TempDir>, content: Content) -> Self {
        let content = Arc::new(content);
        let egui = egui::Context::default();
        hullsong_ui::install_theme(&egui);
        let data_dir = DataDir::at(home.path().into(), content.clone());
        let mut session =
            Session::new(content, StartScreen::Title, data_dir, || Seed::from_text("1"))
                .expect("it opens");
        session.feed(InputEvent::Focus(true));
        Self {
            session,
            egui,
            screen_size: Vec2::new(1280.0, 720.0),
            clipboard: String::new(),
            heard: Vec::new(),
            hardest_rumble: 0.0,
            home,
            pointer: Pos2::ZERO,
        }
    }

    /// A player at the start of a skirmish that is the same each time.
    pub(super) fn in_flight(tier: u32) -> Self {
        let mut player = Self::at_title();
        player.taps(&[KEYS, KEYS].concat());
        player.tap(KeyCode::Enter);
        let game = Game::skirmish(player.session.content.clone(), tier, Seed::from_text("1"));
        player.switch_to(game.expect("there is such a tier"));
        player.session.active.timestep = FixedTimestep::default();
        player
    }

    /// Replaces the current game, and leaves whatever screen is open.
    pub(super) fn switch_to(&mut self, game: Game) {
        self.session.switch_game(Box::new(LiveGame::new(game)));
    }

    pub(super) fn open_workshop(&mut self, design: Option<Arc<Layout>>) {
        self.session.interface.show_workshop(design, self.session.active.world());
    }

    pub(super) fn import(&mut self, import: Import) {
        self.session.import(import);
    }

    /// Waits for the writes that the frames so far have started, and starts none.
    pub(super) fn wait_for_the_disk(&mut self) {
        self.session.storage.wait_for_writes();
        self.session.profile.wait_for_writes();
        if let Some(game) = self.session.active.driver.live_game() {
            game.wait_for_writes();
        }
    }

    /// Closes the window, and opens the game again.
    pub(super) fn relaunch(mut self) -> Self {
        self.session.save_all().expect("everything is written");
        self.relaunch_after_a_kill()
    }

    /// Opens the game again after it had no chance to save.
    pub(super) fn relaunch_after_a_kill(mut self) -> Self {
        self.wait_for_the_disk();
        let home = self.home.clone();
        let content = Content::clone(&self.session.content);
        drop(self);
        Self::with_content(home, content)
    }
}

/// Letting time pass, and reading the game.
impl Player {
    /// Runs a frame. Drawing is slow, so it is done only for a text field, which needs it to type.
    pub(super) fn frame(&mut self, elapsed: Duration) {
        if self.session.interface.wants_text() {
            self.draw(Vec::new());
        }
        let feedback = self.session.advance(elapsed, 16.0 / 9.0).expect("it runs");
        self.heard.extend(feedback.cues.iter().map(|cue| cue.sound));
        self.hardest_rumble = self.hardest_rumble.max(feedback.rumble);
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.frame(FRAME));
    }

    pub(super) fn wait_for_defeat(&mut self) {
        for _ in 0..600 {
            self.wait(1.0);
            if self.sees("Another go") {
                return;
            }
        }
        panic!("a ship that does nothing should lose");
    }

    pub(super) fn game(&self) -> &Game {
        self.session.active.driver.game()
    }

    pub(super) fn motion(&self) -> Motion {
        *self.session.view().player().expect("the player lives").motion()
    }

    pub(super) fn shots(&self) -> u64 {
        self.session.view().player_totals().shots
    }

    pub(super) fn ticks(&self) -> u64 {
        self.session.view().ticks()
    }
}

/// Keys, buttons and the pointer.
impl Player {
    pub(super) fn feed(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        events.into_iter().for_each(|event| self.session.feed(event));
    }

    pub(super) fn hold(&mut self, control: impl Into<Control>) {
        self.set_pressed(control.into(), true);
    }

    pub(super) fn release(&mut self, control: impl Into<Control>) {
        self.set_pressed(control.into(), false);
    }

    /// Reports a press or a release as the window does, which tells egui of a mouse button too.
    fn set_pressed(&mut self, control: Control, pressed: bool) {
        self.session.feed(if pressed {
            InputEvent::Pressed(control)
        } else {
            InputEvent::Released(control)
        });
        let button = match control {
            Control::Mouse(MouseButton::Left) => PointerButton::Primary,
            Control::Mouse(MouseButton::Right) => PointerButton::Secondary,
            Control::Mouse(MouseButton::Middle) => PointerButton::Middle,
            _ => return,
        };
        // Egui tests a click against the widgets of the picture before.
        self.draw(Vec::new());
        self.draw(vec![egui::Event::PointerButton {
            pos: self.pointer,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// Presses and releases a control within one frame.
    pub(super) fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.hold(control);
        self.release(control);
        self.frame(FRAME);
    }

    pub(super) fn taps(&mut self, controls: &[Control]) {
        controls.iter().for_each(|&control| self.tap(control));
    }

    /// Steps down a list to the row with this `label`, and chooses it.
    #[track_caller]
    pub(super) fn pick(&mut self, label: &str, [down, choose]: [Control; 2]) {
        self.select(label, down);
        self.tap(choose);
    }

    /// Steps down a list to the row with this `label`.
    #[track_caller]
    pub(super) fn select(&mut self, label: &str, down: Control) {
        for _ in 0..60 {
            if self.is_selected(label) {
                return;
            }
            self.tap(down);
        }
        panic!("there is no `{label}` in {:?}", self.texts());
    }

    pub(super) fn point_at(&mut self, position: Pos2) {
        // Egui sees a move only from a position that it knows.
        self.draw(vec![egui::Event::PointerMoved(self.pointer)]);
        self.pointer = position;
        self.feed([InputEvent::Pointer(Vec2::new(position.x, position.y) / self.screen_size)]);
        self.draw(vec![egui::Event::PointerMoved(position)]);
        self.frame(FRAME);
    }

    /// Clicks a `text`, after turning the wheel over a list if the text is farther down in it.
    #[track_caller]
    pub(super) fn click(&mut self, text: &str) {
        if !self.sees(text) {
            self.scroll_to(text);
        }
        let position = self.find(text).center();
        self.click_at(position);
    }

    fn scroll_to(&mut self, text: &str) {
        for list in self.draw(Vec::new()).scroll_areas {
            self.point_at(list.center());
            self.turn_wheel(100.0);
            for _ in 0..40 {
                if self.sees(text) {
                    return;
                }
                self.swipe(-0.6 * list.height());
            }
        }
    }

    pub(super) fn click_at(&mut self, position: Pos2) {
        self.point_at(position);
        self.hold(MouseButton::Left);
        self.frame(FRAME);
        self.release(MouseButton::Left);
        self.frame(FRAME);
        self.frame(FRAME);
    }

    pub(super) fn drag(&mut self, button: MouseButton, from: Pos2, to: Pos2) {
        self.point_at(from);
        self.hold(button);
        self.frame(FRAME);
        self.point_at(to);
        self.release(button);
        self.frame(FRAME);
    }

    /// Turns the wheel away from the player, and waits until egui has spread the turn over frames.
    pub(super) fn turn_wheel(&mut self, notches: f32) {
        self.draw(vec![wheel_event(MouseWheelUnit::Line, notches, TouchPhase::Move)]);
        while self.egui.input(|input| input.is_scrolling()) {
            self.draw(Vec::new());
        }
        self.frame(FRAME);
    }

    /// Drags two fingers over a touchpad, which moves what is under the pointer down by `points`.
    pub(super) fn swipe(&mut self, points: f32) {
        let event = |points, phase| wheel_event(MouseWheelUnit::Point, points, phase);
        self.draw(vec![event(0.0, TouchPhase::Start), event(points, TouchPhase::Move)]);
        self.draw(vec![event(0.0, TouchPhase::End)]);
        self.frame(FRAME);
    }

    /// Sends the keyboard's or the IME's `event` to egui, if the window would.
    pub(super) fn send_to_text_field(&mut self, event: egui::Event) {
        if self.session.interface.wants_text() {
            self.draw(vec![event]);
        }
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.send_to_text_field(egui::Event::Text(text.into()));
    }

    /// Presses a key that edits a text, such as an arrow or Backspace.
    pub(super) fn edit_with(&mut self, modifiers: Modifiers, key: egui::Key) {
        for pressed in [true, false] {
            self.send_to_text_field(egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
    }
}

fn wheel_event(unit: MouseWheelUnit, y: f32, phase: TouchPhase) -> egui::Event {
    let source = MouseWheelSource::Unknown;
    egui::Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, y),
        phase,
        source,
        modifiers: Modifiers::NONE,
    }
}
