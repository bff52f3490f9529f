//! Seeded random commands, with nothing drawn.

use std::collections::BTreeMap;

use hullsong_game::{Order, Save};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use winit::keyboard::KeyCode::*;

use super::*;

/// Each start is followed by this many.
const COMMANDS_IN_A_SITTING: u32 = 2000;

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
        let (mut player, mut saves) = (Player::on_a_run(), Vec::new());
        let stops: [fn(&Order) -> bool; 3] = [
            |it| *it == Order::Dock,
            |it| matches!(it, Order::TakeSpoil(_)),
            |it| matches!(it, Order::Jump(_)),
        ];
        for stop in stops {
            player.let_the_bot_fly_until(stop);
            saves.push(player.session.show.game().save());
        }
        player = Player::on_a_run();
        player.fly_to_the_stargate(KeyF.into(), KEYS);
        saves.push(player.session.show.game().save());
        Self {
            rng: ChaCha8Rng::seed_from_u64(1),
            held: Vec::new(),
            screens: BTreeMap::new(),
            saves,
        }
    }

    fn sit_down(&mut self, sitting: u32) -> Player {
        let mut player = Player::at_title();

        let content = player.session.content.clone();
        let encounters: Vec<_> =
            content.compendium().encounters().map(|it| it.id.clone()).collect();
        let game = match sitting % 8 {
            0 | 1 => return player,
            2 => return Player::in_flight(sitting % 10 + 1),
            3..=5 => {
                Game::load(content, self.saves.choose(&mut self.rng).unwrap().clone()).unwrap()
            }
            _ => Game::encounter(
                content,
                &sitting.to_string(),
                encounters.choose(&mut self.rng).unwrap(),
            )
            .unwrap(),
        };
        let flight = player.session.storage.folder.host(game);
        player.session.take_up(flight);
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
            0..140 => player.feed([Signal::Pressed(control), Signal::Released(control)]),
            140..148 => {
                player.hold(control);
                self.held.push(control);
            }
            148..158 => player.feed(self.held.drain(..).map(Signal::Released)),
            158..166 => player.feed([Signal::Pointer(spot)]),
            166..172 => player.click_at(Pos2::from((spot * player.points).to_array())),
            172..182 => {
                let tilt = if rng.random() { 2.0 * spot - 1.0 } else { Vec2::ZERO };
                player.feed([Signal::Tilted(
                    *[Stick::Left, Stick::Right].choose(rng).unwrap(),
                    tilt,
                )]);
            }
            182..186 => player.feed([Signal::Wheel(rng.random_range(-9.0..9.0))]),
            186..196 => player.feed([Signal::Typed(
                *['a', '7', '9', '-', '.', '/', ' ', 'é', '🚀', '\u{8}', '\u{1b}']
                    .choose(rng)
                    .unwrap(),
            )]),
            196 => player.feed([Signal::Focus(false), Signal::Focus(true)]),
            197 => player.feed([Signal::PadLost]),
            198 => {
                player.points = *[
                    [1024.0, 576.0],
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
        // It has had its way with Quit, and sits on.
        player.session.has_quit = false;
        *self.screens.entry(player.session.interface.screen_name()).or_default() += 1;
    }

    fn play(&mut self, commands: u32) {
        for sitting in 0..commands / COMMANDS_IN_A_SITTING {
            let mut player = self.sit_down(sitting);
            for command in 0..COMMANDS_IN_A_SITTING {
                self.command(&mut player);
                if command % 8 == 0 {
                    player.assert_all_is_finite();
                }
            }
            player.feed(self.held.drain(..).map(Signal::Released));
            player.assert_it_can_leave(sitting);
        }
    }
}

impl Player {
    fn assert_all_is_finite(&mut self) {
        let (lens, screen) = (self.session.scene().lens, self.session.interface.screen_name());
        assert!(lens.centre.is_finite() && lens.height_m.is_finite(), "{screen}: {lens:?}");
        for motion in self.session.view().arena().vessels().iter().map(|it| it.motion()) {
            assert!(
                motion.position.is_finite()
                    && motion.velocity.is_finite()
                    && motion.angle().is_finite()
            );
        }
        for (text, rect) in self.look(Vec::new()).0 {
            let is_number =
                !text.split(|it: char| !it.is_alphabetic()).any(|it| it == "NaN" || it == "inf");
            assert!(
                is_number && (text.trim().is_empty() || !rect.any_nan()),
                "{screen}: `{text}` at {rect:?}"
            );
        }
    }

    /// By the rows that say so, or else by going back, it reaches the title; and all that it saved
    /// opens.
    fn assert_it_can_leave(&mut self, sitting: u32) {
        self.points = Vec2::new(1280.0, 1000.0);
        self.session.interface.set_options(Options::default());
        let ways_out =
            ["Title menu", "Leave without it", "Fly on", "Don't save", "Discard", "Workshop"];
        let mut path = Vec::new();
        while self.session.interface.screen_name() != "Title menu" {
            path.push(self.session.interface.screen_name());
            assert!(
                path.len() < 30,
                "sitting {sitting} is stuck: {path:?} {:?}",
                self.look(Vec::new()).0
            );
            let is_a_list = path.last().is_some_and(|it| {
                ["Pause menu", "Defeat menu", "Summary"].contains(&&**it) || it.ends_with("Choice")
            });
            match ways_out.into_iter().find(|it| is_a_list && self.sees(it)) {
                Some(row) => self.click(row),
                None if self.sees("CORE LOST") => self.tap(Enter),
                None => self.tap(Escape),
            }
            self.wait(0.1);
        }
        self.wait_for_the_disk();
        let folder = &self.session.storage.folder;
        let mut list = hullsong_cli::SaveList::open(folder);
        list.wait();
        let saves = list.saves();
        assert!(saves.iter().all(|save| save.heading().is_some()), "sitting {sitting}: {saves:?}");
        let (_, errors) = hullsong_cli::SettingsFile::new(folder.clone()).read::<Options>();
        assert!(errors.is_empty(), "sitting {sitting}: {errors:?}");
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
