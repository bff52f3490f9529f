//! Choosing opponents, and the report after a test flight.

use super::*;

fn enemy_names(player: &Player) -> Vec<String> {
    let view = player.session.view();
    let enemies = view
        .arena()
        .vessels()
        .iter()
        .filter(|vessel| vessel.is_piloted() && Some(vessel.id()) != view.player_id());
    enemies.map(|vessel| vessel.ship().layout().design().name().into()).collect()
}

#[test]
fn every_device_flies_against_its_own_design_and_a_generated_ship_at_once() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.save_as("Mine");
        builder.pick_from_menu("Test flight against…");
        builder.press("Your designs", KeyCode::KeyE, PadButton::RightBumper);
        builder.press("Mine", KeyCode::Enter, PadButton::South);
        builder.press("Generated", KeyCode::KeyE, PadButton::RightBumper);
        builder.press("Brawler", KeyCode::Enter, PadButton::South);
        builder.press("Fly", KeyCode::KeyT, PadButton::Select);
        builder.player.wait(0.1);
        assert_eq!(enemy_names(&builder.player), ["Mine", "Brawler"], "{device:?}");
    }
}

#[test]
fn the_report_names_the_guns_that_dealt_damage_and_adds_up_to_the_ships_totals() {
    let mut player = Player::at_title();
    player.open_workshop(player.session.content.stock_ship("example-sentry").cloned());
    player.taps(
        &[KeyCode::KeyG, KeyCode::ArrowRight, KeyCode::ArrowRight, KeyCode::KeyT].map(Control::Key),
    );
    let totals = |player: &Player| {
        player
            .session
            .view()
            .player_stats()
            .map(|stats| [stats.damage_dealt(), stats.damage_taken()])
            .unwrap()
    };
    for _ in 0..300 {
        player.wait(0.1);
        if totals(&player).iter().all(|&damage| damage > 20.0) {
            break;
        }
    }
    let [dealt, taken] = totals(&player);
    player.tap(KeyCode::KeyT);

    let texts = player.texts();
    let table = |heading: &str| {
        let rows = texts.iter().map(|(text, _)| text).skip_while(|text| *text != heading).skip(2);
        let rows = Vec::from_iter(rows.take_while(|text| {
            !text.starts_with(|c: char| c.is_alphabetic()) || **text != text.to_uppercase()
        }));
        (
            rows[0].clone(),
            rows.iter().filter_map(|text| text.replace(',', "").parse::<f64>().ok()).sum::<f64>(),
        )
    };
    let (gun, listed) = table("DAMAGE DEALT, BY");
    assert!(gun == "Turret" && (listed - dealt).abs() < 2.0, "{gun} {listed} {dealt}");
    assert!((table("DEALT TO").1 - dealt).abs() < 2.0);
    assert!((table("DAMAGE TAKEN, FROM").1 - taken).abs() < 2.0);
    assert!(table("HEALTH LOST, BY PART").1 >= taken - 3.0, "parts that were cut off count too");
    player.assert_text_is_clear();
    player.tap(KeyCode::KeyT);
    assert_eq!(player.session.interface.screen_name(), "Trial");
}
