//! The balance that makes a first fight fair and worth having. `--nocapture` prints the figures.

use glam::Vec2;
use hullsong_arena::{Arena, Environment, ShipSpawn};
use hullsong_economy::Resource;
use hullsong_pilot::{Helm, Motion, Pilot, PilotKind, Team};
use hullsong_ship::{Ship, TICK_S, ticks};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{
    Beginner, PS, ScenarioBuilder, Trace, Track, circling, content, enemy, mean, player,
};

/// The results of a dozen duels of the starter.
#[derive(Debug)]
struct Outcome {
    /// The share of the duels that the starter won.
    won: f32,
    /// The share in which the enemy lived, but had fired nothing for the last 30 s.
    drove_off: f32,
    median_s: f32,
    /// The mean share of its parts that the starter lost, where a death counts as all of them.
    lost: f32,
}

fn duels(pilot: &str, helm_for: impl Fn(&Trace) -> Helm) -> Outcome {
    let traces: Vec<_> = (0..12)
        .map(|seed| {
            let foe = enemy(&format!("{pilot}-1"), pilot, Vec2::from_angle(seed as f32) * 13.5);
            ScenarioBuilder::new(seed, 90.0, [player("starter", "idle"), foe])
                .run_with_helm(&helm_for)
        })
        .collect();
    let left = |ship: &Track| ship.last().parts as f32 / ship.at(0.0).parts as f32;
    let lost = |ship: &Track| if ship.is_alive() { 1.0 - left(ship) } else { 1.0 };
    let has_fled = |ship: &Track| {
        ship.is_alive()
            && ship.last().time_s > 60.0
            && ship.at(ship.last().time_s - 30.0).shots == ship.last().shots
    };
    let outcome = Outcome {
        won: mean(traces.iter().map(|trace| f32::from(!trace.ships[1].is_alive()))),
        drove_off: mean(traces.iter().map(|trace| f32::from(has_fled(&trace.ships[1])))),
        median_s: median(traces.iter().map(|trace| trace.ships[0].last().time_s).collect()),
        lost: mean(traces.iter().map(|trace| lost(&trace.ships[0]))),
    };
    println!("against {pilot}-1: {outcome:?}");
    outcome
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

#[test]
fn a_beginner_kills_a_fly_in_10_to_25_s_and_mostly_beats_a_hawk_but_loses_parts_to_both() {
    for beginner in [Beginner::Mouse, Beginner::Keys] {
        let [fly, hawk] = ["fly", "hawk"].map(|pilot| duels(pilot, |trace| beginner.helm(trace)));
        assert!(fly.won == 1.0 && (10.0..=25.0).contains(&fly.median_s), "{beginner:?}: {fly:?}");
        assert!(
            hawk.won + hawk.drove_off >= 0.75 && hawk.lost > 0.0 && fly.lost > 0.0,
            "{beginner:?}: {hawk:?}"
        );
    }
}

#[test]
fn sitting_before_a_vulture_costs_half_the_ship_and_flanking_it_wins() {
    let sitting = duels("vulture", |trace| Beginner::Mouse.helm(trace));
    let flanking = duels("vulture", |trace| {
        let offset = trace.ships[1].offset_ps(&trace.ships[0], trace.ships[0].last().time_s);
        circling(offset * PS, 2.5, 0.7)
    });
    assert!(sitting.lost >= 0.5, "{sitting:?}");
    assert!(flanking.won > 0.9 && flanking.lost < 0.25, "{flanking:?}");
}

#[test]
fn an_ordinary_fight_pays_three_times_what_it_burns_and_the_stores_last() {
    for pilot in ["fly", "hawk", "vulture"] {
        let mut paid = 0.0;
        let mut burnt = 0.0;
        for seed in 0..6 {
            let foe = enemy(&format!("{pilot}-1"), pilot, Vec2::from_angle(seed as f32) * 13.5);
            let trace = ScenarioBuilder::new(seed, 120.0, [player("starter", "ace"), foe]).run();
            let ship = &trace.ships[0];
            paid += ship.stats.pixels().count() as f32;
            for (resource, price) in Resource::ALL.into_iter().zip([0.5, 2.5, 10.0]) {
                // The last tick brings the reward's own supplies.
                let [start, end] =
                    [0, ship.samples.len() - 2].map(|tick| ship.samples[tick].stores);
                burnt += (start.held()[resource] - end.held()[resource]).units() * price;
                let shot_away = end.capacity()[resource].units() == 0.0;
                assert!(shot_away || end.level(resource) > 0.25, "{resource:?} against {pilot}");
            }
            burnt += ship.last().lost_pixels as f32 / 10.0;
        }
        println!("against {pilot}-1: paid {paid} Pixels and burnt {burnt}, repairs included");
        assert!(paid >= 3.0 * burnt, "{pilot}: paid {paid} and burnt {burnt}");
    }
}

/// Flies the waves of Skirmish with the ace at the helm. Returns the tier that it died in, and
/// when.
fn ace_skirmish(seed: u64) -> (u32, f32) {
    let content = content();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let plan = content.skirmish();
    let mut seconds = 0.0;
    for wave in (0..20).map(|index| plan.wave(index)) {
        let mut arena = Arena::new(content.rules(), PS, rng.random());
        let mut bearing = rng.random_range(0.0..6.0);
        let ace = Pilot::new(PilotKind::Ace, &[], &mut rng);
        let ship = Ship::new(plan.player.clone());
        let motion = Motion::at_rest(Vec2::ZERO, 0.0);
        let player = arena.spawn(ShipSpawn::new("player", ship, Team(0), ace, motion));
        for &family in &wave.enemies {
            let layout = content.family_ship(family, wave.tier).expect("every tier has one");
            bearing += rng.random_range(0.5..1.2);
            let motion = Motion::at_rest(Vec2::from_angle(bearing) * plan.arrival_ps * PS, bearing);
            let ship = Ship::new(layout.clone());
            let pilot = Pilot::new(hullsong_content::pilot_of(family), &[], &mut rng);
            let id = arena.spawn(ShipSpawn::new("enemy", ship, Team(1), pilot, motion));
            arena.provoke(id, player);
        }
        let over = (0..ticks(180.0)).any(|_| {
            arena.step(&Environment::default());
            seconds += TICK_S;
            arena.vessels().iter().all(|vessel| !vessel.has_core() || vessel.id() == player)
                || arena.vessel(player).is_none()
        });
        // A wave that two crippled ships cannot finish also ends the attempt.
        if !over || arena.vessel(player).is_none() {
            return (wave.tier, seconds);
        }
        seconds += plan.between_waves_s;
    }
    (u32::MAX, seconds)
}

#[test]
fn the_ace_clears_tier_1_and_dies_in_tier_2_or_3_some_minutes_in() {
    let runs: Vec<_> = (0..15).map(ace_skirmish).collect();
    println!("the tier and the second of each death: {runs:.0?}");
    assert!(runs.iter().filter(|(tier, _)| (2..=3).contains(tier)).count() >= 13, "{runs:?}");
    let median_s = median(runs.iter().map(|&(_, seconds)| seconds).collect());
    assert!((180.0..=360.0).contains(&median_s), "{median_s} s");
}
