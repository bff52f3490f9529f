//! The figures that make a first fight fair and worth having. `--nocapture` prints them.

use glam::Vec2;
use hullsong_arena::{Arena, Arrival, Environment};
use hullsong_economy::Resource;
use hullsong_pilot::{Helm, Motion, Pilot, PilotKind, Team};
use hullsong_ship::{Ship, TICK_S, ticks};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{FirstTimer, PS, Setup, Trace, Track, circling, content, enemy, mean, player};

/// How a dozen duels of the starter went.
#[derive(Debug)]
struct Outcome {
    won: f32,
    median_s: f32,
    /// The share of its parts, and all of them if it died.
    lost: f32,
}

fn duels(pilot: &str, hands: impl Fn(&Trace) -> Helm) -> Outcome {
    let traces: Vec<_> = (0..12)
        .map(|seed| {
            let foe = enemy(&format!("{pilot}-1"), pilot, Vec2::from_angle(seed as f32) * 13.5);
            Setup::new(seed, 90.0, [player("starter", "idle"), foe]).run_by_hand(&hands)
        })
        .collect();
    let left = |ship: &Track| ship.last().parts as f32 / ship.at(0.0).parts as f32;
    let lost = |ship: &Track| if ship.is_alive() { 1.0 - left(ship) } else { 1.0 };
    let outcome = Outcome {
        won: mean(traces.iter().map(|trace| f32::from(!trace.ships[1].is_alive()))),
        median_s: median(traces.iter().map(|trace| trace.ships[0].last().t).collect()),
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
fn a_first_timer_kills_a_fly_in_10_to_25_s_and_pays_more_for_a_hawk() {
    for hands in [FirstTimer::Mouse, FirstTimer::Keys] {
        let [fly, hawk] = ["fly", "hawk"].map(|pilot| duels(pilot, |trace| hands.helm(trace)));
        assert!(fly.won == 1.0 && (10.0..=25.0).contains(&fly.median_s), "{hands:?}: {fly:?}");
        assert!(hawk.won >= 0.75 && hawk.lost > fly.lost, "{hands:?}: {hawk:?}");
    }
}

#[test]
fn sitting_before_a_vulture_costs_half_the_ship_and_flanking_it_wins() {
    let sitting = duels("vulture", |trace| FirstTimer::Mouse.helm(trace));
    let flanking = duels("vulture", |trace| {
        let offset = trace.ships[1].offset_ps(&trace.ships[0], trace.ships[0].last().t);
        circling(offset * PS, 2.5, 0.7)
    });
    assert!(sitting.lost >= 0.5, "{sitting:?}");
    assert!(flanking.won > 0.9 && flanking.lost < 0.25, "{flanking:?}");
}

#[test]
fn an_ordinary_fight_pays_three_times_what_it_burns_and_the_stores_last() {
    for pilot in ["fly", "hawk", "vulture"] {
        let (mut paid, mut burnt) = (0.0, 0.0);
        for seed in 0..6 {
            let foe = enemy(&format!("{pilot}-1"), pilot, Vec2::from_angle(seed as f32) * 13.5);
            let trace = Setup::new(seed, 120.0, [player("starter", "ace"), foe]).run();
            let ship = &trace.ships[0];
            paid += ship.tally.pixels().count() as f32;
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

/// Flies the waves of Skirmish with the ace at the helm. Returns the tier it died in, and when.
fn aces_run(seed: u64) -> (u32, f32) {
    let (content, mut rng) = (content(), ChaCha8Rng::seed_from_u64(seed));
    let plan = content.skirmish();
    let mut seconds = 0.0;
    for wave in (0..20).map(|index| plan.wave(index)) {
        let mut arena = Arena::new(content.rules(), PS, rng.random());
        let mut bearing = rng.random_range(0.0..6.0);
        let ace = Pilot::new(PilotKind::Ace, &[], &mut rng);
        let (ship, motion) = (Ship::new(plan.player.clone()), Motion::at_rest(Vec2::ZERO, 0.0));
        let player = arena.enter(Arrival::new("player", ship, Team(0), ace, motion));
        for (kind, layout) in &wave.enemies {
            bearing += rng.random_range(0.5..1.2);
            let motion = Motion::at_rest(Vec2::from_angle(bearing) * plan.arrival_ps * PS, bearing);
            let (ship, pilot) = (Ship::new(layout.clone()), Pilot::new(*kind, &[], &mut rng));
            let id = arena.enter(Arrival::new("enemy", ship, Team(1), pilot, motion));
            arena.set_on(id, player);
        }
        let over = (0..ticks(180.0)).any(|_| {
            arena.step(&Environment::default());
            seconds += TICK_S;
            arena.vessels().iter().all(|it| !it.is_ship() || it.id() == player)
                || arena.vessel(player).is_none()
        });
        // A wave that two cripples cannot finish ends the go too.
        if !over || arena.vessel(player).is_none() {
            return (wave.tier, seconds);
        }
        seconds += plan.between_waves_s;
    }
    (u32::MAX, seconds)
}

#[test]
fn the_ace_clears_tier_1_and_dies_in_tier_2_or_3_some_minutes_in() {
    let runs: Vec<_> = (0..15).map(aces_run).collect();
    println!("the tier and the second of each death: {runs:.0?}");
    assert!(runs.iter().filter(|(tier, _)| (2..=3).contains(tier)).count() >= 13, "{runs:?}");
    let median_s = median(runs.iter().map(|run| run.1).collect());
    assert!((180.0..=360.0).contains(&median_s), "{median_s} s");
}
