//! Every stock encounter and item, and trade with a people.

use glam::Vec2;
use hullsong_bot::Bot;
use hullsong_economy::Resource;
use hullsong_game::{Deal, Game, Information, Order, RunView};

use super::{pins::Pins, probe::Probe, travel::outfitted_with};
use crate::support::{content, pointing_at};

fn start<'a>(id: &str, pins: &'a mut Pins) -> Probe<'a> {
    Probe::new(Game::encounter(content(), "1", id).expect("the encounter exists"), pins)
}

/// The orders for every choice on show, whether or not the ship is near enough to take it.
fn choices(run: RunView) -> Vec<Order> {
    let choices = run.encounters().active().flat_map(|encounter| {
        run.encounters()
            .choices(encounter)
            .map(move |(index, _)| Order::Choose(encounter.state.id.clone(), index))
    });
    choices.collect()
}

/// Where the ship must be in order to choose.
fn venue(run: RunView) -> Option<Vec2> {
    run.encounters().active().find_map(|encounter| Some(encounter.venue()?.position))
}

/// Flies up to the encounter for three seconds. The bot takes over in a fight, and after a death.
fn approach(probe: &mut Probe) {
    probe.repeat_for(3.0, |probe| match probe.position() {
        Some(own) if !probe.run().player().is_alerted() => {
            let offset = venue(probe.run()).map_or(Vec2::ZERO, |at| at - own);
            probe.steer(pointing_at(offset, (offset / 40.0).clamp_length_max(1.0), false));
        }
        _ => probe.step_by_bot(Bot::without_refits()),
    });
}

/// Plays each encounter, and lets `pick` take one of the choices that are open.
fn play_every_encounter(name: &'static str, pick: fn(&[Order]) -> Option<&Order>) {
    let mut pins = Pins::new(name);
    for encounter in content().encounter_catalogue().encounters() {
        let mut probe = start(&encounter.id, &mut pins);
        for half in ["first half", "second half"] {
            for _ in 0..5 {
                approach(&mut probe);
                let mut open = choices(probe.run());
                open.retain(|choice| probe.allows(choice));
                if let Some(choice) = pick(&open) {
                    probe.order(choice.clone());
                }
            }
            probe.checkpoint(&format!("{}, {half}", encounter.id));
        }
    }
    pins.assert_unchanged();
}

#[test]
fn every_encounter_by_its_first_choices() {
    play_every_encounter("encounters-first-choices", <[Order]>::first);
}

#[test]
fn every_encounter_by_its_last_choices() {
    play_every_encounter("encounters-last-choices", <[Order]>::last);
}

#[test]
fn every_item_is_used_and_jettisoned() {
    let mut pins = Pins::new("items");
    for item in content().encounter_catalogue().items() {
        let game = outfitted_with(&format!("{{ give = '{}' }}", item.id));
        let mut probe = Probe::new(game, &mut pins);
        let number = newest_item(probe.run());
        for order in [Order::UseItem(number), Order::SetKeepsake(number), Order::Jettison(number)] {
            probe.attempt(order);
            probe.wait(1.0);
        }
        probe.checkpoint(&item.id);
    }
    pins.assert_unchanged();
}

fn newest_item(run: RunView) -> u32 {
    run.cargo().items().map(|(item, _)| item.serial).max().unwrap_or_default()
}

#[test]
fn every_deal_with_a_people() {
    let mut pins = Pins::new("deals");
    let deals = [
        ("scan", Deal::Scan),
        ("fuel", Deal::Fill(Resource::Fuel)),
        ("map", Deal::Map),
        ("wormholes", Deal::Ask(Information::Wormholes)),
        ("address", Deal::Ask(Information::Address)),
        ("purchase", Deal::Buy(0)),
        ("jumpgate", Deal::Jumpgate),
        ("ferry", Deal::Ferry),
    ];
    for (label, deal) in deals {
        let mut probe = start("friendly", &mut pins);
        probe.repeat_until(
            |run| run.check(&Order::Deal(Deal::Map)).is_ok(),
            |probe| {
                approach(probe);
                if let Some(choice) = choices(probe.run()).into_iter().next() {
                    probe.attempt(choice);
                }
            },
        );
        probe.attempt(Order::Deal(deal));
        probe.attempt(Order::Deal(Deal::Sell(newest_item(probe.run()))));
        probe.wait(6.0);
        probe.checkpoint(label);
    }
    pins.assert_unchanged();
}
