//! Seeded random commands, which must never break the game or trap the player.

use std::collections::BTreeMap;

use hullsong_game::{Order, Save};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use winit::keyboard::KeyCode::*;

use super::*;

/// The monkey starts a new session after this many commands.
const COMMANDS_PER_SESSION: u32 = 2000;

#[rustfmt::skip]
const ANY_KEY: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyE, KeyF, KeyG, KeyI, KeyJ, KeyL, KeyM, KeyN, KeyO, KeyQ, KeyR, KeyS, KeyT,
    KeyV, KeyW, KeyX, KeyY, KeyZ, Digit1, Digit2, Digit3, Digit4, Tab, Space, Delete, Home, Equal, Minus, F2, F3,
    ShiftLeft, ControlLeft, ArrowUp, ArrowUp, ArrowDown, ArrowDown, ArrowDown, ArrowDown, ArrowLeft, ArrowRight,
    ArrowRight, Enter, Enter, Enter, Enter, Enter, Escape, Escape,
];
#[rustfmt::skip]
const ANY_BUTTON: &[PadButton] = {
    use PadButton::*;
    &[South, South, East, West, North, Up, Down, Down, Left, Right, LeftTrigger, RightTrigger, LeftBumper,
      RightBumper, LeftStick, RightStick, Select, Start]
};

struct Monkey {
    rng: ChaCha8Rng,
    held: Vec<Control>,
    /// How many commands each screen has had.
    screens: BTreeMap<String, u32>,
    /// Runs that stand beside something to dock at, take or enter.
    saves: Vec<Save>,
}

impl Monkey {
    fn new() -> Self {
        let mut player = Player::on_a_run();
        let mut saves = Vec::new();
        let stops: [fn(&Order) -> bool; 3] = [
            |order| *order == Order::Dock,
            |order| matches!(order, Order::TakeSpoil(_)),
            |order| matches!(order, Order::Jump(_)),
        ];
        for stop in stops {
            player.let_the_bot_fly_until(stop);
            saves.push(player.game().save());
        }
        player = Player::on_a_run();
        player.fly_to_the_stargate(KeyF.into(), KEYS);
        saves.push(player.game().save());
        Self {
            rng: ChaCha8Rng::seed_from_u64(1),
            held: Vec::new(),
            screens: BTreeMap::new(),
            saves,
        }
    }

    fn start_session(&mut self, session: u32) -> Player {
        let mut player = Player::at_title();

        let content = player.session.content.clone();
        let encounters: Vec<_> = content
            .encounter_catalogue()
            .encounters()
            .map(|encounter| encounter.id.clone())
            .collect();
        let game = match session % 8 {
            0 => return player,
            1 => return Player::in_the_lobby(),
            2 => return Player::in_flight(session % 10 + 1),
            3..=5 => {
                Game::load(content, self.saves.choose(&mut self.rng).unwrap().clone()).unwrap()
            }
            _ => Game::encounter(
                content,
                &session.to_string(),
                encounters.choose(&mut self.rng).unwrap(),
            )
            .unwrap(),
        };
        let flight = player.session.storage.data_dir().saves().start(game);
        player.session.fly(Box::new(flight));
        player
    }

    fn command(&mut self, player: &mut Player) {
        let rng = &mut self.rng;
        let spot = Vec2::new(rng.random_range(-0.1..1.1), rng.random_range(-0.1..1.1));
        let control = match rng.random_range(0..10) {
            0..6 => Control::Key(*ANY_KEY.choose(rng).unwrap()),
            6..9 => Control::Pad(*ANY_BUTTON.choose(rng).unwrap()),
            _ => Control::Mouse(
                *[MouseButton::Left, MouseButton::Right, MouseButton::Middle].choose(rng).unwrap(),
            ),
        };
        match rng.random_range(0..200) {
            0..20 => {
                let pad = PadId(rng.random_range(0..5));
                let button = *ANY_BUTTON.choose(rng).unwrap();
                let events = match rng.random_range(0..30) {
                    0 => vec![PadEvent::Lost],
                    1..5 => vec![PadEvent::Tilted(Stick::Left, 2.0 * spot - 1.0)],
                    _ => {
                        vec![PadEvent::Pressed(button, PadFamily::Xbox), PadEvent::Released(button)]
                    }
                };
                player.feed(events.into_iter().map(|event| InputEvent::OnPad(pad, event)));
            }
            20..140 => {
                player.hold(control);
                player.release(control);
            }
            140..148 => {
                player.hold(control);
                self.held.push(control);
            }
            148..158 => self.held.drain(..).for_each(|control| player.release(control)),
            158..166 => player.feed([InputEvent::Pointer(spot)]),
            166..172 => player.click_at(Pos2::from((spot * player.screen_size).to_array())),
            172..182 => {
                let tilt = if rng.random() { 2.0 * spot - 1.0 } else { Vec2::ZERO };
                player.feed([InputEvent::Tilted(
                    *[Stick::Left, Stick::Right].choose(rng).unwrap(),
                    tilt,
                )]);
            }
            182..183 => player.turn_wheel(rng.random_range(-9.0..9.0)),
            183..186 => player.swipe(rng.random_range(-400.0..400.0)),
            186..194 => player.type_text(
                ["a", "7", "9", "-", ".", "/", " ", "é", "🚀", "星", "\u{1b}"].choose(rng).unwrap(),
            ),
            194..196 => player.edit_with(egui::Modifiers::NONE, egui::Key::Backspace),
            196 => player.feed([InputEvent::Focus(false), InputEvent::Focus(true)]),
            197 => player.feed([InputEvent::PadLost]),
            198 => {
                player.screen_size = *[
                    [640.0, 360.0],
                    [1707.0, 960.0],
                    [1280.0, 9000.0],
                    [4.0, 4.0],
                    [1280.0, 720.0],
                ]
                .map(Vec2::from)
                .choose(rng)
                .unwrap()
            }
            _ => player.frame(Duration::from_secs(3600)),
        }
        player.frame(FRAME);
        // The monkey plays on after choosing Quit.
        player.session.has_quit = false;
        *self.screens.entry(player.session.interface.screen_name()).or_default() += 1;
    }

    fn play(&mut self, commands: u32) {
        for session in 0..commands / COMMANDS_PER_SESSION {
            let mut player = self.start_session(session);
            for command in 0..COMMANDS_PER_SESSION {
                self.command(&mut player);
                if command % 8 == 0 {
                    player.assert_all_is_finite();
                }
            }
            self.held.drain(..).for_each(|control| player.release(control));
            player.assert_it_can_leave(session);
        }
    }
}

impl Player {
    fn assert_all_is_finite(&mut self) {
        let camera = self.session.scene().camera;
        let screen = self.session.interface.screen_name();
        assert!(camera.centre.is_finite() && camera.height_m.is_finite(), "{screen}: {camera:?}");
        for motion in self.session.view().arena().vessels().iter().map(|vessel| vessel.motion()) {
            assert!(
                motion.position.is_finite()
                    && motion.velocity.is_finite()
                    && motion.angle().is_finite()
            );
        }
        for (text, rect) in self.texts() {
            let is_number = !text
                .split(|character: char| !character.is_alphabetic())
                .any(|word| word == "NaN" || word == "inf");
            assert!(
                is_number && (text.trim().is_empty() || !rect.any_nan()),
                "{screen}: `{text}` at {rect:?}"
            );
        }
    }

    /// Checks that the player can reach the title menu, and that every file that was saved opens.
    fn assert_it_can_leave(&mut self, session: u32) {
        self.screen_size = Vec2::new(1280.0, 1000.0);
        self.session.interface.set_options(Options::default());
        let ways_out = [
            "Title menu",
            "Leave without it",
            "Leave without repairs",
            "Fly on",
            "Don't save",
            "Discard",
            "Workshop",
        ];
        let mut path = Vec::new();
        while self.session.interface.screen_name() != "Title menu" {
            path.push(self.session.interface.screen_name());
            assert!(path.len() < 30, "session {session} is stuck: {path:?} {:?}", self.texts());
            let is_a_list = path.last().is_some_and(|name| {
                ["Pause menu", "Defeat menu", "RunSummary", "Choice"].contains(&&**name)
            });
            match ways_out.into_iter().find(|row| is_a_list && self.sees(row)) {
                Some(row) => self.click(row),
                None if self.sees("YOUR SHIP IS DESTROYED") => self.tap(Enter),
                None => self.tap(Escape),
            }
            self.wait(0.1);
        }
        self.wait_for_the_disk();
        let folder = self.session.storage.data_dir();
        let mut list = hullsong_runtime::SaveList::open(folder);
        list.wait();
        let saves = list.saves();
        assert!(saves.iter().all(|save| save.summary().is_some()), "session {session}: {saves:?}");
        let (_, errors) = hullsong_runtime::SettingsFile::new(folder.clone()).read::<Options>();
        assert!(errors.is_empty(), "session {session}: {errors:?}");
    }
}

#[test]
fn a_monkey_causes_no_panic_no_stuck_state_and_no_number_that_is_not_finite() {
    let mut monkey = Monkey::new();
    monkey.play(32_000);
    assert!(monkey.screens.len() >= 30, "{:?}", monkey.screens);
}

#[test]
#[ignore = "it takes minutes; scripts/endure runs it"]
fn a_monkey_plays_a_million_commands() {
    let mut monkey = Monkey::new();
    monkey.play(1_000_000);
    println!("{} screens: {:?}", monkey.screens.len(), monkey.screens);
    assert!(monkey.screens.len() >= 50);
}
