//! The twelve ways to travel, the autopilot, the lander and the shop, played by script.

use std::sync::Arc;

use glam::Vec2;
use hullsong_bot::Bot;
use hullsong_content::{Content, Source};
use hullsong_galaxy::{Address, Square, StarClass};
use hullsong_game::{Departure, Destination, Difficulty, Game, Information, Order, RunView, Site};
use hullsong_pilot::{Crippling, Helm};
use hullsong_ship::Design;

use super::{pins::Pins, probe::Probe};
use crate::support::{PS, content, pointing_at, stock};

const DRIVES: [&str; 7] = [
    "ftl-drive",
    "ftl-capsule",
    "chronocapsule",
    "jump-drive",
    "stretch-engine",
    "teleporter",
    "wormhole-catcher",
];
/// With these the explorer can win the fights at the ends of its trips.
const BEST_GRADES: [&str; 3] = ["laser-4", "core-4", "battery-4"];

/// A run that starts at a modded encounter with these `effects`, in a system with no enemy.
pub(super) fn outfitted_with(effects: &str) -> Game {
    let text = format!(
        "[[encounters]]
        id = 'outfitter'
        title = 'Outfitter'
        setting = 'called'
        stages = [{{ id = 'done', text = 'Done.', do = [{effects}] }}]

        [[items]]
        id = 'service-kit'
        name = 'Service kit'
        text = 'Repairs and restocks the ship.'
        sort = 'equipment'
        worth = 0
        mass_kg = 0
        do = ['mend', {{ fill = ['fuel', 1] }}, {{ fill = ['electricity', 1] }}]"
    );
    let content = Content::with_mods(vec![Source::new("outfitter.toml", text.as_bytes())]);
    let content = content.expect("the stock content loads");
    assert!(content.skipped_mods().is_empty(), "{:?}", content.skipped_mods());
    Game::encounter(Arc::new(content), "1", "outfitter").expect("the mod adds the encounter")
}

/// A ship with every drive, the technologies, a full purse and a service kit.
fn explorer(pins: &mut Pins) -> Probe<'_> {
    let mut effects = vec!["{ pay = 100 }".to_owned(), "{ give = 'service-kit' }".to_owned()];
    effects.extend(
        DRIVES.iter().chain(&BEST_GRADES).map(|kind| format!("{{ blueprint = '{kind}' }}")),
    );
    effects.extend(content().technologies().technologies().iter().map(|_| "'technology'".into()));
    let mut probe = Probe::new(outfitted_with(&effects.join(", ")), pins);
    let mut parts = stock("pathfinder").design().parts().to_vec();
    for part in &mut parts {
        let best = format!("{}-4", part.kind);
        if BEST_GRADES.contains(&&*best) {
            part.kind = best;
        }
    }
    let design = Design::clone(stock("pathfinder").design()).with_parts(parts);
    probe.order(Order::SetDifficulty(Difficulty::Easy));
    probe.order(Order::Refit(Arc::new(design)));
    service(&mut probe);
    probe.checkpoint("outfitted");
    probe
}

fn service(probe: &mut Probe) {
    let kit = probe.run().cargo().items().find(|(item, _)| item.id == "service-kit");
    probe.order(Order::UseItem(kit.expect("the kit is aboard").0.serial));
}

#[track_caller]
fn depart(probe: &mut Probe, departure: Departure) {
    service(probe);
    probe.order(Order::Depart(departure));
}

/// Waits for the end of the trip, and lets the bot kill or cripple whatever waits there.
#[track_caller]
fn arrive(probe: &mut Probe, label: &str) {
    assert!(probe.run().travel().transit().is_some(), "{label}: the ship is not under way");
    probe.wait_until(|run| run.travel().transit().is_none());
    probe.checkpoint(label);
    probe.repeat_until(
        |run| {
            let mut enemies = run.system().enemies_near();
            enemies.all(|enemy| Crippling::of(enemy.ship()).is_some())
                && run.system().reserve_count() == 0
        },
        |probe| probe.step_by_bot(Bot::without_refits()),
    );
    probe.steer(Helm::default());
}

#[track_caller]
fn travel(probe: &mut Probe, departure: Departure, label: &str) {
    depart(probe, departure);
    arrive(probe, label);
}

/// The nearest other system that `is_wanted`.
fn nearest(run: RunView, is_wanted: impl Fn(Square) -> bool) -> Square {
    let mut systems = run.galaxy().systems_by_distance(run.navigator().position_ly());
    systems
        .find(|&system| system != run.system().square() && is_wanted(system))
        .expect("there is such a system")
}

#[track_caller]
fn go_to_nearest(probe: &mut Probe, is_wanted: impl Fn(RunView, Square) -> bool) {
    let run = probe.run();
    let system = nearest(run, |system| is_wanted(run, system));
    travel(probe, Departure::Chronocapsule(system), "came by chronocapsule");
}

#[track_caller]
fn fly_to(probe: &mut Probe, destination: Destination, label: &str) {
    service(probe);
    probe.order(Order::Autopilot(Some(destination)));
    probe.wait_until(|run| run.autopilot().destination().is_none());
    probe.checkpoint(label);
}

#[track_caller]
fn go_to_site(probe: &mut Probe, site: Site) {
    go_to_nearest(probe, |run, system| run.navigator().has_site(system, site));
    fly_to(probe, Destination::Site(site), "at the site");
}

/// Holds the stick and the nose along `direction` for so many seconds.
fn fly_along(probe: &mut Probe, direction: Vec2, triggers: [bool; 2], seconds: f32) {
    probe.steer(Helm { triggers, ..pointing_at(direction * 100.0, direction, false) });
    probe.wait(seconds);
    probe.steer(Helm::default());
}

/// Plays a `script` with the explorer, and compares it with the pinned file of this `name`.
fn pin(name: &'static str, script: impl FnOnce(&mut Probe)) {
    let mut pins = Pins::new(name);
    let mut probe = explorer(&mut pins);
    script(&mut probe);
    probe.checkpoint("the end");
    pins.assert_unchanged();
}

#[test]
fn wormholes() {
    pin("wormholes", |probe| {
        go_to_nearest(probe, |run, system| run.galaxy().wormholes(system).len() > 1);
        service(probe);
        probe.order(Order::ScanForWormholes);
        let far_end = probe.run().navigator().wormholes_here().flatten().next().unwrap();
        fly_to(probe, Destination::Site(Site::Wormhole(far_end)), "at the mouth");
        travel(probe, Departure::Wormhole(far_end), "through the mouth");
        travel(probe, Departure::CatchWormhole(0), "by the catcher");
    });
}

#[test]
fn stargates() {
    pin("stargates", |probe| {
        go_to_site(probe, Site::Stargate);
        let run = probe.run();
        let galaxy = run.galaxy();
        let [locked, open] = [true, false].map(|is_locked| {
            nearest(run, |system| {
                !run.map().has_visited(system)
                    && galaxy.stargate(system).is_some_and(|gate| gate.is_locked == is_locked)
            })
        });
        let [own, no_gate, locked, open] =
            [run.system().square(), Square::new(0, 0).unwrap(), locked, open]
                .map(|system| galaxy.gate_key().address(system));
        let [too_large, malformed] = [7, 0].map(|digit| Address::from_digits([digit; 12]));
        for address in [own, too_large, malformed, no_gate, locked] {
            depart(probe, Departure::Dial(address));
            probe.wait(10.0);
        }
        probe.checkpoint("five failed calls");
        depart(probe, Departure::Dial(open));
        probe.wait_until(|run| run.travel().transit().is_some());
        arrive(probe, "through the gate");
    });
}

#[test]
fn plus_minus() {
    pin("plus-minus", |probe| {
        for (departure, label) in [
            (Departure::Plus, "plus"),
            (Departure::Minus, "minus"),
            (Departure::PlusAndMinus, "both"),
        ] {
            fly_to(probe, Destination::Rim, "on the rim");
            travel(probe, departure, label);
        }
    });
}

#[test]
fn the_teleporter() {
    pin("teleporter", |probe| {
        let run = probe.run();
        let system =
            nearest(run, |system| run.navigator().check_reach(Departure::Teleport(system)).is_ok());
        travel(probe, Departure::Teleport(system), "aimed");
        travel(probe, Departure::PanicTeleport, "in a panic");
    });
}

#[test]
fn ftl_flight() {
    pin("ftl", |probe| {
        for (departure, label) in [(Departure::Ftl, "drive"), (Departure::Capsule, "capsule")] {
            depart(probe, departure);
            fly_along(probe, Vec2::X, [false; 2], 8.0);
            fly_along(probe, Vec2::Y, [true; 2], 4.0);
            probe.checkpoint(label);
            probe.attempt(Order::DropOut);
        }
        go_to_nearest(probe, |_, _| true);
    });
}

#[test]
fn the_catapult() {
    pin("catapult", |probe| {
        go_to_site(probe, Site::Catapult);
        depart(probe, Departure::Catapult);
        fly_along(probe, Vec2::NEG_Y, [false; 2], 6.2);
        probe.checkpoint("thrown");
        arrive(probe, "caught");
    });
}

#[test]
fn hyperspace() {
    pin("hyperspace", |probe| {
        go_to_site(probe, Site::Jumpgate);
        for (departure, label) in [(Departure::Jumpgate, "gate"), (Departure::Hyperspace, "drive")]
        {
            depart(probe, departure);
            fly_along(probe, Vec2::Y, [false; 2], 8.0);
            fly_along(probe, Vec2::X, [true; 2], 10.0);
            probe.checkpoint(label);
            probe.order(Order::DropOut);
        }
    });
}

#[test]
fn above_space() {
    pin("above-space", |probe| {
        depart(probe, Departure::AboveSpace);
        fly_along(probe, Vec2::X, [true, false], 3.0);
        fly_along(probe, Vec2::Y, [false; 2], 4.0);
        probe.checkpoint("aloft");
        let descend = Helm { triggers: [false, true], ..Helm::default() };
        probe.steer(descend);
        arrive(probe, "down");
    });
}

#[test]
fn a_black_hole() {
    pin("black-hole", |probe| {
        go_to_nearest(probe, |run, system| {
            run.galaxy().system(system).stars().any(|(_, star)| star.class == StarClass::BlackHole)
        });
        probe.order(Order::Refit(stock("starter").design().clone()));
        service(probe);
        probe.repeat_until(|run| run.travel().transit().is_some(), circle_the_black_hole);
        probe.checkpoint("slung");
        arrive(probe, "landed");
    });
}

/// Flies one tick of a close pass, at a speed that is neither too low nor too high for a throw.
fn circle_the_black_hole(probe: &mut Probe) {
    let slingshot = probe.run().travel().slingshot().expect("the system has a black hole");
    let motion = *probe.view().player().expect("the ship lives").motion();
    let (inward, range_m) = (slingshot.centre - motion.position).normalize_and_length();
    let closing = ((range_m - 0.75 * slingshot.radius_m) / 20.0).clamp(-3.0, 3.0);
    let direction = (inward.perp() + inward * closing).normalize();
    let stick = if motion.velocity.length() < 4.0 * PS { 1.0 } else { 0.5 };
    probe.steer(pointing_at(direction * 100.0, direction * stick, false));
}

fn board_the_wandering_region(probe: &mut Probe) {
    go_to_site(probe, Site::Wanderer);
    depart(probe, Departure::Wanderer);
    probe.wait(2.0);
    probe.checkpoint("aboard");
}

#[test]
fn the_wandering_region() {
    pin("wandering-region", |probe| {
        board_the_wandering_region(probe);
        probe.order(Order::FastForward(true));
        probe.wait_until(|run| !run.navigator().timetable().is_parked);
        probe.checkpoint("moving");
        probe.wait_until(|run| run.navigator().timetable().is_parked);
        probe.order(Order::DropOut);
        probe.wait(5.0);
    });
}

#[test]
fn an_artifact() {
    pin("artifact", |probe| {
        board_the_wandering_region(probe);
        probe.order(Order::DropOut);
        let artifact = probe.run().travel().knowledge().artifacts()[0];
        for label in ["first use", "second use"] {
            travel(probe, Departure::Artifact(artifact), label);
        }
    });
}

#[test]
fn sublight() {
    pin("sublight", |probe| {
        depart(probe, Departure::Sublight(nearest(probe.run(), |_| true)));
        probe.wait(60.0);
        probe.checkpoint("under way");
        probe.order(Order::DropOut);

        depart(probe, Departure::Ftl);
        fly_along(probe, Vec2::X, [false; 2], 3.0);
        probe.order(Order::DropOut);
        assert!(probe.run().system().is_between_stars());
        probe.checkpoint("adrift");
        let system = probe.run().galaxy().nearest_system(probe.run().navigator().position_ly());
        travel(probe, Departure::Sublight(system), "at the nearest star");
    });
}

#[test]
fn the_autopilot_and_the_shop() {
    pin("autopilot-and-shop", |probe| {
        go_to_nearest(probe, |run, system| run.galaxy().has_shop(system));
        let bodies = probe.run().system().live().system().bodies().len();
        for body in 0..bodies.min(4) {
            if probe.allows(&Order::Autopilot(Some(Destination::Body(body)))) {
                fly_to(probe, Destination::Body(body), &format!("beside member {body}"));
                probe.wait(5.0);
            }
        }
        fly_to(probe, Destination::Shop, "at the shop");
        probe.order(Order::Dock);
        let ware = probe.run().system().shop().unwrap().blueprints()[0].kind.clone();
        probe.order(Order::Buy(ware));
        for information in [Information::Wormholes, Information::Address, Information::AddressList]
        {
            probe.attempt(Order::BuyInformation(information));
        }
        probe.order(Order::SetCheckpoint);
        probe.checkpoint("after shopping");

        let (shop, _) = probe.run().system().dock().unwrap();
        probe.steer(pointing_at(shop - probe.position().unwrap(), Vec2::ZERO, true));
        probe.wait(15.0);
        probe.steer(Helm::default());
        probe.checkpoint("after firing on the shop");
        probe.order(Order::ReturnToCheckpoint(probe.run().lives().checkpoints().len() - 1));
        probe.wait(2.0);
    });
}

/// The first world of this system that has ground.
fn solid_world(run: RunView) -> Option<usize> {
    (0..run.system().live().system().bodies().len())
        .find(|&body| run.planets().surface(body).is_some())
}

#[test]
fn the_lander() {
    pin("lander", |probe| {
        for _ in 0..3 {
            go_to_nearest(probe, |run, system| {
                !run.map().has_visited(system) && run.galaxy().system(system).planets().count() > 3
            });
            fly_to(probe, Destination::Body(solid_world(probe.run()).unwrap()), "in orbit");
            probe.order(Order::Land);
            probe.repeat_for(30.0, |probe| {
                let direction = direction_to_nearest_feature(probe.run()).unwrap_or_default();
                probe.steer(pointing_at(direction, direction, true));
            });
            probe.checkpoint("on the ground");
            probe.steer(Helm::default());
            probe.attempt(Order::LiftOff);
            probe.attempt(Order::ReportWorld);
        }
    });
}

fn direction_to_nearest_feature(run: RunView) -> Option<Vec2> {
    let lander = &run.planets().landing()?.lander;
    let offsets = lander.visible_features().map(|feature| feature.position - lander.position);
    offsets.min_by(|a, b| a.length().total_cmp(&b.length()))?.try_normalize()
}
