//! A run's screens, by each device.

use hullsong_bot::Bot;
use hullsong_game::{Difficulty, Order, RunView};
use hullsong_pilot::Helm;

use super::*;

/// For the keyboard and for the pad: up, down, choose, back, interact, map, refit, the map's menu,
/// and pause.
fn controls_of_each_device() -> [[Control; 9]; 2] {
    use {KeyCode::*, PadButton::*};
    [
        [ArrowUp, ArrowDown, Enter, Escape, KeyE, KeyM, Tab, Tab, Escape].map(Control::Key),
        [Up, Down, South, East, South, PadButton::Select, North, North, Start].map(Control::Pad),
    ]
}

impl Player {
    pub(super) fn on_a_run() -> Self {
        let mut player = Self::at_title();
        player.session.begin_run(RunSetup::new("1", Difficulty::Normal));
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
            if commands
                .iter()
                .any(|given| matches!(&given.command, Command::Order(order) if wanted(order)))
            {
                return self.session.active.last_helm = None;
            }
            self.session.active.driver.step(&commands).expect("it runs");
        }
        panic!("the bot never got there");
    }
}

#[test]
fn keys_alone_and_a_pad_alone_go_from_the_title_through_every_part_of_a_run_to_quitting() {
    for [up, down, choose, back, interact, map, refit, more, pause] in controls_of_each_device() {
        let mut player = Player::at_title();
        let menu_controls = [down, choose];
        ["New run", "Seed"].into_iter().for_each(|label| player.pick(label, menu_controls));
        match choose {
            Control::Pad(_) => player.taps(&[up, choose, pause]),
            _ => {
                player.type_text("1");
                player.tap(choose);
            }
        }
        player.wait(0.1);
        player.pick("Begin", menu_controls);
        assert!(player.sees("THE CALL"));
        player.tap(choose);
        assert_eq!(player.run().seed(), "1");
        player.feed([match choose {
            Control::Pad(_) => InputEvent::Tilted(Stick::Left, Vec2::Y),
            _ => InputEvent::Pressed(up),
        }]);
        let start = player.motion().position;
        player.wait(2.0);
        player.feed([InputEvent::Tilted(Stick::Left, Vec2::ZERO), InputEvent::Released(up)]);
        assert!(player.motion().position.distance(start) > 10.0);
        player.assert_text_is_clear();
        player.let_the_bot_fly_until(|order| *order == Order::Dock);
        let ware = player.run().system().shop().unwrap().upgrades()[1].clone();
        let ticks = player.ticks();
        player.taps(&[interact, down]);
        player.assert_text_is_clear();
        let pixels = player.run().player().pixels();
        player.taps(&[choose]);
        player.wait(1.0);
        assert!(
            player.run().player().blueprints().has(&ware.kind)
                && player.run().player().pixels() == pixels - ware.price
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
        assert_eq!(player.run().player().pixels().count(), (pixels - ware.price).count() - 4);

        player.taps(&[map]);
        player.wait(1.0);
        player.assert_text_is_clear();
        let next = player.run().map().course()[1];
        player.taps(&[choose, more, down, choose, back]);
        assert!(
            player.run().map().course().last() == Some(&next)
                && player.run().map().is_explored(next)
        );

        player.let_the_bot_fly_until(|order| matches!(order, Order::Jump(_)));
        player.taps(&[interact]);
        player.wait(0.5);
        player.assert_text_is_clear();
        player.taps(&[choose]);
        player.wait(2.0);
        assert!(player.run().system().square() == next && player.heard.contains(&Sound::Jump));

        player.taps(&[pause]);
        ["Options", "Hints", "Hints"]
            .into_iter()
            .for_each(|label| player.pick(label, menu_controls));
        player.taps(&[back]);
        ["Sound", "Music"].into_iter().for_each(|label| player.pick(label, menu_controls));
        player.taps(&[back, back, back, pause]);
        player.pick("Research", menu_controls);
        player.frame(FRAME);
        player.taps(&[choose]);
        assert_eq!(player.run().research().report().idle(), 0);
        player.taps(&[back]);
        player.assert_text_is_clear();
        let hash = player.game().state_hash();
        player.pick("Title menu", menu_controls);
        assert!(player.sees("Continue"));
        player.feed([InputEvent::Pressed(choose)]);
        player.frame(Duration::ZERO);
        assert_eq!(player.game().state_hash(), hash);
        if player.session.interface.screen_name() == "Run" {
            player.tap(pause);
        }
        player.pick("Quit", menu_controls);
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
    player.type_text("Rich hulks");
    player.tap(KeyCode::Enter);
    assert!(
        player.run().map().notes().eq([(player.run().map().course()[1], "Rich hulks")])
            && player.sees("Rich hulks")
    );

    for (notches, line) in [(-8.0, "182,625,846 stars"), (8.0, "5 light-years across")] {
        for _ in 0..12 {
            player.point_at(Pos2::new(640.0, 360.0));
            player.turn_wheel(notches);
            player.wait(0.3);
            player.assert_text_is_clear();
        }
        assert!(player.sees(line));
    }
    player.tap(KeyCode::KeyF);
    player.type_text("WELL");
    player.tap(KeyCode::Enter);
    player.click("The Well");
    assert!(player.reads("27 jumps, for ") && player.sees("10 Wardens on the way"));
}

#[test]
fn a_test_flight_from_a_refit_costs_nothing_and_leaves_the_run_as_it_was() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::Tab);
    let hash = player.game().state_hash();
    [KeyCode::Enter, KeyCode::KeyT].into_iter().for_each(|key| player.tap(key));
    player.wait(1.0);
    assert!(player.sees("Test flight"));
    [KeyCode::KeyT, KeyCode::Escape, KeyCode::ArrowUp].into_iter().for_each(|key| player.tap(key));
    player.feed([InputEvent::Pressed(KeyCode::Enter.into())]);
    player.frame(Duration::ZERO);
    assert_eq!(player.game().state_hash(), hash);
    assert!(!player.home.path().join("draft.toml").exists());
}

#[test]
fn a_death_offers_a_return_and_the_last_one_a_summary() {
    let mut player = Player::on_a_run();
    player.let_the_bot_fly_until(|order| matches!(order, Order::TakeSpoil(_)));
    player.wait(3.0);
    player.tap(KeyCode::Space);
    assert_eq!(player.run().spoils().len(), 3, "a shot takes no blueprint");
    player.tap(KeyCode::KeyE);
    assert!(player.sees("BLUEPRINTS"));
    player.tap(KeyCode::Enter);
    player.let_the_bot_fly_until(|order| matches!(order, Order::Jump(_)));
    player.taps(&[KeyCode::KeyE.into(), KeyCode::Enter.into()]);
    let mut returns_to_safety = 0;
    // The bot may have lost a life on the way here.
    let lives = 3 - player.run().stats().deaths();
    let ends = (0..=lives).map(|_| {
        // A ship that is beaten twice in one system returns to a cleared one, so the bot flies it on.
        let has_returned = player.run().stats().deaths() > 0;
        returns_to_safety +=
            u32::from(has_returned && player.run().system().enemies_near().count() == 0);
        while has_returned && player.run().system().enemies_near().count() == 0 {
            let commands = Bot::without_refits().decide(player.session.view());
            player.session.active.driver.step(&commands).unwrap();
            assert!(player.ticks() < 200_000);
        }
        // The ship drifts toward the enemies, and does not fire.
        while player.run().player().lost_s().is_none() {
            let own = player.session.view().player().unwrap().motion().position;
            let to_enemy = player
                .run()
                .system()
                .enemies_near()
                .next()
                .map_or(Vec2::ZERO, |enemy| enemy.motion().position - own);
            let helm = Helm {
                movement: hullsong_pilot::Movement::Arena((to_enemy / 400.0).clamp_length_max(1.0)),
                ..Helm::default()
            };
            player
                .session
                .active
                .driver
                .step(&[Command::Helm(helm).by(hullsong_game::PlayerId::FIRST)])
                .unwrap();
            assert!(player.ticks() < 200_000);
        }
        player.wait(3.0);
        player.assert_text_is_clear();
        let is_over = player.sees("THE RUN IS OVER");
        assert!(is_over != player.sees("YOUR SHIP IS DESTROYED"));
        player.tap(KeyCode::KeyE);
        assert!(player.run().player().lost_s().is_some(), "only Choose spends a life");
        player.tap(KeyCode::Enter);
        is_over
    });
    assert_eq!(ends.collect::<Vec<_>>(), Vec::from_iter((0..=lives).map(|death| death == lives)));
    assert!(returns_to_safety > 0);
    assert_eq!(player.run().stats().systems(), 1, "its first row starts a new run");
}

#[test]
fn the_mouse_drags_the_map_selects_a_star_and_sets_a_course_to_it() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::KeyM);
    player.wait(2.0);
    let label = format!("You · {}", player.run().location_name());
    let before = player.find(&label);
    player.drag(MouseButton::Left, Pos2::new(500.0, 500.0), Pos2::new(540.0, 470.0));
    let after = player.find(&label);
    assert!((after.min - before.min - egui::vec2(40.0, -30.0)).length() < 2.0, "{after:?}");

    let next = player.run().map().course()[1];
    // The name stands 17 points to the right of its star.
    player.click_at(after.left_center() - egui::vec2(17.0, 0.0));
    assert!(player.reads("You are here"));
    player.tap(KeyCode::KeyE);
    player.click("Set course");
    assert!(player.run().map().course().last() == Some(&next) && player.sees("Course is set"));
    player.click("Galaxy");
    player.wait(3.0);
    assert!(player.sees("182,625,846 stars"));
}

#[test]
fn a_shop_sells_the_quantity_that_is_set_even_with_text_at_twice_its_size() {
    let mut player = Player::on_a_run();
    // New tanks are empty, and these hold more than the hulks give.
    player.refit_replacing(&[("armour", "fuel-tank")]);
    // The bot makes no refit, which would leave it no Pixels for fuel.
    let fuel = loop {
        let commands = Bot::without_refits().decide(player.session.view());
        let fuel = commands.iter().find_map(|given| match given.command {
            Command::Order(Order::BuyResource(resource, _)) if resource.name() == "fuel" => {
                Some(resource)
            }
            _ => None,
        });
        if let Some(fuel) = fuel {
            break fuel;
        }
        player.session.active.driver.step(&commands).unwrap();
        assert!(player.ticks() < 100_000, "the bot never bought fuel");
    };
    player.frame(FRAME);
    player.screen_size /= 2.0;
    player.tap(KeyCode::KeyE);
    player.select("Supplies and repairs", KeyCode::ArrowDown.into());
    player.wait(0.5);
    player.tap(KeyCode::Enter);
    assert!(player.mentions(". Fill up"));
    let offered = |player: &mut Player| -> f32 {
        let row = player.find("Fuel").y_range();
        let mut texts =
            player.texts().into_iter().filter(|(_, rect)| rect.y_range().intersects(row));
        texts.find_map(|(text, _)| text.split_once(". Buy ")?.1.parse().ok()).unwrap()
    };
    let stores = player.run().player().ship().unwrap().stores();
    let fill_up = stores.room(fuel).units();
    player.tap(KeyCode::ArrowLeft);
    let less = offered(&mut player);
    player.tap(KeyCode::Enter);
    player.frame(FRAME);
    let has_receipt = player.sees(&format!("Took on {less:.1} fuel."));
    assert!(less < fill_up && has_receipt, "{less} of {fill_up}: {:?}", player.texts());
}

#[test]
fn buy_and_refit_opens_the_workshop_only_once_the_blueprint_is_paid_for() {
    let mut player = Player::on_a_run();
    player.let_the_bot_fly_until(|order| *order == Order::Dock);
    player.tap(KeyCode::KeyE);
    player.wait(0.5);
    assert!(player.sees("Supplies and repairs"));
    let run = player.run();
    let shop = run.system().shop().unwrap();
    let (place, ware) =
        shop.blueprints().iter().enumerate().min_by_key(|(_, ware)| ware.price).unwrap();
    let (kind, before) = (ware.kind.clone(), run.player().pixels());
    player.taps(&vec![KeyCode::ArrowRight.into(); shop.upgrades().len() + place]);
    player.tap(KeyCode::Delete);
    player.wait(0.5);
    let left = player.run().player().pixels();
    assert!(left < before && player.run().player().blueprints().has(&kind), "{:?}", player.texts());
    assert!(player.mentions("Apply") && player.mentions(&left.to_string()), "{:?}", player.texts());
}

#[test]
fn keys_and_a_pad_each_follow_a_lead_from_a_portals_cards() {
    let keys = [KeyCode::KeyE, KeyCode::ArrowRight, KeyCode::Enter].map(Control::from);
    let pad = [PadButton::South, PadButton::Right, PadButton::South].map(Control::Pad);
    for [interact, right, choose] in [keys, pad] {
        let mut player = Player::on_a_run();
        let is_at_portal = |run: RunView| {
            run.stats().systems() > 1
                && run.system().is_cleared()
                && run.system().portal_in_reach().is_some()
        };
        while !is_at_portal(player.run()) {
            let commands = Bot::default().with_detours(false).decide(player.session.view());
            player.session.active.driver.step(&commands).unwrap();
            assert!(player.ticks() < 100_000, "the bot never reached a second portal");
        }
        player.frame(FRAME);
        player.tap(interact);
        player.wait(0.5);
        assert!(
            player.sees("ON COURSE")
                && player.reads("LEAD: ")
                && player.reads("Prize for clearing it")
        );
        player.assert_text_is_clear();
        let lead = player.run().leads().offered().unwrap();
        player.taps(&[right, choose]);
        player.wait(9.0);
        assert_eq!(player.run().system().square(), lead.to);
        assert!(player.reads("Lead: destroy every enemy here"));
    }
}

#[test]
fn a_double_tap_of_the_button_that_docks_buys_nothing() {
    for (interact, is_also_choose) in [(KeyCode::KeyE.into(), false), (PAD[1], true)] {
        let mut player = Player::on_a_run();
        player.let_the_bot_fly_until(|order| *order == Order::Dock);
        let pixels = player.run().player().pixels();
        player.tap(interact);
        player.wait(0.2);
        player.tap(interact);
        player.wait(0.5);
        assert_eq!(player.run().player().pixels(), pixels);
        player.tap(interact);
        assert_eq!(player.run().player().pixels() < pixels, is_also_choose);
    }
}

#[test]
fn a_life_is_spent_on_a_living_ship_only_after_a_question() {
    let mut player = Player::on_a_run();
    let lives = player.run().lives().matter();
    player.tap(KeyCode::Escape);
    player.pick("Lives", KEYS);
    player.taps(&KEYS);
    player.pick("Keep it", KEYS);
    assert!(player.run().lives().matter() == lives && player.sees("Set a checkpoint here"));
    player.tap(KeyCode::Enter);
    player.pick("Use it, and return", KEYS);
    player.frame(FRAME);
    assert!(player.run().lives().matter() < lives && player.reads("Your ship is back"));
    assert_eq!(player.session.interface.screen_name(), "Run");
}
