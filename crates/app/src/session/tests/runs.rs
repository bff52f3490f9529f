//! A run's screens, by each device.

use hullsong_bot::Bot;
use hullsong_game::{Difficulty, Order, RunView};

use super::*;

/// Up, down, choose, back, interact, map, refit, the map's menu, and pause.
pub(super) fn hands() -> [[Control; 9]; 2] {
    use {KeyCode::*, PadButton::*};
    [
        [ArrowUp, ArrowDown, Enter, Escape, KeyE, KeyM, Tab, Tab, Escape].map(Control::Key),
        [Up, Down, South, East, South, PadButton::Select, North, North, Start].map(Control::Pad),
    ]
}

impl Player {
    pub(super) fn on_a_run() -> Self {
        let mut player = Self::at_title();
        player.session.begin_run("1".into(), Difficulty::Normal, Default::default());
        player.wait_for_the_disk();
        player
    }

    pub(super) fn run(&self) -> RunView<'_> {
        self.session.view().run().expect("it is a run")
    }

    /// The bot plays, up to the moment at which it would give an order that is `wanted`.
    pub(super) fn let_the_bot_fly_until(&mut self, wanted: impl Fn(&Order) -> bool) {
        for _ in 0..40_000 {
            let commands = Bot::default().decide(self.session.view());
            if commands.iter().any(|it| matches!(it, Command::Order(order) if wanted(order))) {
                return self.session.last_helm = None;
            }
            self.session.show.step(&commands).expect("it runs");
        }
        panic!("the bot never got there");
    }
}

#[test]
fn keys_alone_and_a_pad_alone_go_from_the_title_through_every_part_of_a_run_to_quitting() {
    for [up, down, choose, back, interact, map, refit, more, pause] in hands() {
        let (mut player, hand) = (Player::at_title(), [down, choose]);
        ["New run", "Seed"].into_iter().for_each(|it| player.pick(it, hand));
        match choose {
            Control::Pad(_) => player.taps(&[up, choose, pause]),
            _ => {
                player.feed([Signal::Typed('1'), Signal::Pressed(choose), Signal::Released(choose)])
            }
        }
        player.wait(0.1);
        player.pick("Begin", hand);
        assert_eq!(player.run().seed(), "1");
        player.feed([match choose {
            Control::Pad(_) => Signal::Tilted(Stick::Left, Vec2::Y),
            _ => Signal::Pressed(up),
        }]);
        let start = player.motion().position;
        player.wait(2.0);
        player.feed([Signal::Tilted(Stick::Left, Vec2::ZERO), Signal::Released(up)]);
        assert!(player.motion().position.distance(start) > 10.0);
        player.assert_text_is_clear();
        player.let_the_bot_fly_until(|it| *it == Order::Dock);
        let (ware, ticks) = (player.run().shop().unwrap().upgrades()[1].clone(), player.ticks());
        player.taps(&[interact, down]);
        player.assert_text_is_clear();
        let pixels = player.run().pixels();
        player.taps(&[choose]);
        player.wait(1.0);
        assert!(
            player.run().blueprints().has(&ware.kind)
                && player.run().pixels() == pixels - ware.price
        );
        assert!(
            player.heard.contains(&Sound::Purchase) && player.ticks() < ticks + 5,
            "the fight stands still"
        );

        let parts = player.session.view().player().unwrap().ship().layout().parts().len();
        player.taps(&[back, refit, choose]);
        player.assert_text_is_clear();
        player.taps(&[pause, choose]);
        assert_eq!(
            player.session.view().player().unwrap().ship().layout().parts().len(),
            parts + 1
        );
        assert_eq!(player.run().pixels().count(), (pixels - ware.price).count() - 4);

        player.taps(&[map]);
        player.wait(1.0);
        player.assert_text_is_clear();
        let next = player.run().course()[1];
        player.taps(&[choose, more, down, choose, back]);
        assert!(player.run().course().last() == Some(&next) && player.run().is_explored(next));

        player.let_the_bot_fly_until(|it| matches!(it, Order::Jump(_)));
        player.taps(&[interact]);
        player.assert_text_is_clear();
        player.taps(&[choose]);
        player.wait(2.0);
        assert!(player.run().at() == next && player.heard.contains(&Sound::Jump));

        player.taps(&[pause]);
        ["Options", "Hints", "Hints"].into_iter().for_each(|it| player.pick(it, hand));
        player.taps(&[back]);
        ["Sound", "Music"].into_iter().for_each(|it| player.pick(it, hand));
        player.taps(&[back, back, back, pause]);
        player.pick("Research", hand);
        player.frame(FRAME);
        player.taps(&[choose]);
        assert_eq!(player.run().research_report().idle(), 0);
        player.taps(&[back]);
        player.assert_text_is_clear();
        let hash = player.session.show.game().state_hash();
        player.pick("Title menu", hand);
        assert!(player.sees("Continue"));
        player.feed([Signal::Pressed(choose)]);
        player.frame(Duration::ZERO);
        assert_eq!(player.session.show.game().state_hash(), hash);
        if player.session.interface.screen_name() == "Run" {
            player.tap(pause);
        }
        player.pick("Quit", hand);
        assert!(player.session.is_finished());
        assert_eq!(player.relaunch().session.options().volumes().music, 1.0);
    }
}

#[test]
fn the_map_zooms_from_a_star_to_the_galaxy_keeps_notes_and_finds_by_name() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::KeyM);
    player.tap(KeyCode::Tab);
    player.click("Write a note on it");
    player.feed("Rich hulks".chars().map(Signal::Typed));
    player.tap(KeyCode::Enter);
    assert!(
        player.run().notes().eq([(player.run().course()[1], "Rich hulks")])
            && player.sees("Rich hulks")
    );

    for (notches, line) in [(-8.0, "182,625,846 stars"), (8.0, "5 light-years across")] {
        for _ in 0..12 {
            player.feed([Signal::Wheel(notches)]);
            player.wait(0.3);
            player.assert_text_is_clear();
        }
        assert!(player.sees(line));
    }
    player.tap(KeyCode::KeyF);
    player.feed("WELL".chars().map(Signal::Typed));
    player.tap(KeyCode::Enter);
    player.click("The Well");
    assert!(player.reads("27 jumps, for ") && player.sees("10 Wardens on the way"));
}

#[test]
fn a_test_flight_from_a_refit_costs_nothing_and_leaves_the_run_as_it_was() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::Tab);
    let hash = player.session.show.game().state_hash();
    [KeyCode::Enter, KeyCode::KeyT].into_iter().for_each(|it| player.tap(it));
    player.wait(1.0);
    assert!(player.sees("Test flight"));
    [KeyCode::KeyT, KeyCode::Escape, KeyCode::ArrowUp].into_iter().for_each(|it| player.tap(it));
    player.feed([Signal::Pressed(KeyCode::Enter.into())]);
    player.frame(Duration::ZERO);
    assert_eq!(player.session.show.game().state_hash(), hash);
    assert!(!player.home.path().join("draft.toml").exists());
}

#[test]
fn a_death_offers_a_return_and_the_last_one_a_summary() {
    let mut player = Player::on_a_run();
    player.let_the_bot_fly_until(|it| matches!(it, Order::TakeSpoil(_)));
    player.wait(3.0);
    player.tap(KeyCode::Space);
    assert_eq!(player.run().spoils().len(), 3, "a shot takes no blueprint");
    player.tap(KeyCode::KeyE);
    assert!(player.sees("THE WARDEN'S BLUEPRINTS"));
    player.tap(KeyCode::Enter);
    player.let_the_bot_fly_until(|it| matches!(it, Order::Jump(_)));
    player.taps(&[KeyCode::KeyE.into(), KeyCode::Enter.into()]);
    let mut returns_to_safety = 0;
    let ends = (0..4).map(|_| {
        // A ship that is beaten twice in one system returns to a cleared one, so the bot flies it on.
        let has_returned = player.run().record().deaths() > 0;
        returns_to_safety += u32::from(has_returned && player.run().enemies_near().count() == 0);
        while has_returned && player.run().enemies_near().count() == 0 {
            player.session.show.step(&Bot::without_refits().decide(player.session.view())).unwrap();
            assert!(player.ticks() < 200_000);
        }
        // It drifts among the enemies with its hands off.
        while player.run().lost_s().is_none() {
            let own = player.session.view().player().unwrap().motion().position;
            let way = player
                .run()
                .enemies_near()
                .next()
                .map_or(Vec2::ZERO, |it| it.motion().position - own);
            let mut helm = Helm::default();
            helm.movement = hullsong_pilot::Movement::Arena((way / 400.0).clamp_length_max(1.0));
            player.session.show.step(&[Command::Helm(helm)]).unwrap();
            assert!(player.ticks() < 200_000);
        }
        player.wait(3.0);
        player.assert_text_is_clear();
        let is_over = player.sees("THE RUN IS OVER");
        assert!(is_over != player.sees("CORE LOST"));
        player.tap(KeyCode::Enter);
        is_over
    });
    assert_eq!(ends.collect::<Vec<_>>(), [false, false, false, true]);
    assert!(returns_to_safety > 0);
    assert_eq!(player.run().record().systems(), 1, "its first row starts a new run");
}
