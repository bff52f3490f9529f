//! No enemy of any tier kites for ever or goes passive.

use glam::Vec2;
use hullsong_arena::{Event, ShipSpawn, Vessel};
use hullsong_pilot::{Crippling, Pilot, PilotKind, has_escaped};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::{TestRange, content, manual_helm, stock};

const LONGEST_DUEL_S: u32 = 300;

/// The design and the pilot of each of a tier's four enemies.
fn enemies(tier: u32) -> [(String, Pilot); 4] {
    let mut rng = ChaCha8Rng::seed_from_u64(tier.into());
    [PilotKind::Fly, PilotKind::Hawk, PilotKind::Vulture, PilotKind::Warden].map(|kind| {
        let pilot = if kind == PilotKind::Warden {
            Pilot::warden(content().warden(tier).tactics())
        } else {
            Pilot::new(kind, &[], &mut rng)
        };
        (format!("{}-{tier}", kind.name()), pilot)
    })
}

fn flown_by(pilot: &Pilot) -> impl FnOnce(&mut ShipSpawn) {
    |spawn| spawn.pilot = pilot.clone()
}

/// A test range whose PS is that of this `design`.
fn range_for(design: &str) -> TestRange {
    let mut range = TestRange::new();
    range.arena.set_ps(stock(design).ps_m());
    range
}

/// Two ships of one kind are not matched, since they can cripple or outlast each other, which a
/// tournament calls a draw.
#[test]
fn duels_between_two_kinds_of_enemy_end_in_a_death_or_an_escape_in_every_tier() {
    let mut endless = Vec::new();
    for enemies in (1..=10).map(enemies) {
        for (index, (first, pilot)) in enemies.iter().enumerate() {
            for (second, foe) in &enemies[index + 1..] {
                // A Fly or a Hawk cannot break a Warden's seal, and its circling dodges every attack.
                if !first.starts_with("vulture") && second.starts_with("warden") {
                    continue;
                }
                let mut range = range_for(first);
                let apart = Vec2::new(3.0, 9.0) * range.arena.ps();
                let ships = [
                    range.add_with(stock(first), 0, [0.0, 0.0], flown_by(pilot)),
                    range.add_with(stock(second), 1, apart.into(), flown_by(foe)),
                ];
                let seconds = (1..=LONGEST_DUEL_S).find(|_| {
                    range.run(1.0).events.clear();
                    let [Some(one), Some(other)] = ships.map(|id| range.arena.vessel(id)) else {
                        return true;
                    };
                    let range_ps =
                        one.motion().position.distance(other.motion().position) / range.arena.ps();
                    let has_fled = |ship: &Vessel, from: &Vessel| {
                        let away = ship.motion().position - from.motion().position;
                        let is_receding = ship.motion().velocity.dot(away) > 0.0;
                        has_escaped(ship.ship(), ship.pilot().kind(), range_ps, is_receding)
                    };
                    has_fled(one, other) || has_fled(other, one)
                });
                println!("{first} against {second}: {seconds:?} s");
                let states = ships.map(|id| {
                    let vessel = range.arena.vessel(id)?;
                    let (ship, motion) = (vessel.ship(), vessel.motion());
                    Some((
                        Crippling::of(ship),
                        ship.is_out_of_ammo(),
                        motion.position,
                        motion.velocity,
                    ))
                });
                endless.extend(
                    seconds.is_none().then(|| format!("{first} against {second}: {states:.0?}")),
                );
            }
        }
    }
    assert_eq!(endless, [""; 0]);
}

#[test]
fn every_enemy_of_every_tier_answers_fire() {
    for tier in 1..=10 {
        let gunner = format!("hawk-{tier}");
        for (design, pilot) in enemies(tier) {
            let mut range = range_for(&gunner);
            let own = range.add_with(stock(&gunner), 0, [0.0, 0.0], |spawn| {
                (spawn.pilot, spawn.invulnerable) =
                    (Pilot::player(manual_helm(true, Vec2::ZERO)), true)
            });
            let ahead = [0.0, 7.0 * range.arena.ps()];
            let foe = range.add_with(stock(&design), 1, ahead, flown_by(&pilot));
            range.run(0.1).arena.take_helm(own, manual_helm(false, Vec2::ZERO));
            let is_answer = |event: &Event| match *event {
                Event::Hit { ship, by, .. } => (ship, by) == (own, foe),
                Event::Shielded { ship, .. } => ship == own,
                _ => false,
            };
            let seconds = (1..=15).find(|_| range.run(1.0).count_events(is_answer) > 0);
            println!("{design}: {seconds:?} s");
            assert!(seconds.is_some(), "{design}");
        }
    }
}
