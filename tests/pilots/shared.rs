//! What all pilots share: spotting, losing a target, being provoked and patrolling. A hulk does
//! none of these.

use glam::Vec2;
use hullsong_arena::Event;

use super::{Case, cases, resting_player};
use crate::support::{PS, ScenarioBuilder, ascii_ship, assert_near, enemy, mean, min_of, player};

fn all_cases() -> impl Iterator<Item = Case> {
    ["fly", "hawk", "vulture"].into_iter().flat_map(cases).filter(|case| case.seed <= 2)
}

#[test]
fn a_pilot_spots_the_player_at_14_ps() {
    for case in all_cases() {
        let coming = player("starter", "idle").invulnerable().with("velocity", "[0, 20]");
        let trace = case.run(12.0, [coming, case.at([0.0, 20.0])]);
        let leaving = player("starter", "idle").with("velocity", "[0, -99]");
        let alone = case.run(12.0, [leaving, case.at([0.0, 20.0])]);
        let player = &trace.ships[0];
        let ship = &trace.ships[1];
        let spotted = (ship.samples.iter().zip(&alone.ships[1].samples))
            .find(|(near, alone)| near.controls != alone.controls);
        assert_near(
            ship.range_ps(player, spotted.expect(&case.name).0.time_s),
            14.0,
            0.2,
            &case.name,
        );
    }
}

#[test]
fn a_pilot_loses_the_player_beyond_25_ps() {
    for case in all_cases() {
        let fleeing = player("starter", "idle").invulnerable().with("velocity", "[0, 250]");
        let trace = case.run(12.0, [fleeing, enemy(&case.design, case.pilot, [0.0, -5.0])]);
        let player = &trace.ships[0];
        let ship = &trace.ships[1];
        let chasing = |time_s: f32| ship.at(time_s).stick().y > 0.0;
        let lost =
            ship.during(0.2..12.0).iter().find(|sample| !chasing(sample.time_s)).expect(&case.name);
        assert_near(ship.range_ps(player, lost.time_s), 25.0, 1.0, &case.name);
        assert!(ship.last().speed_ps_s() < 3.0, "{}", case.name);
    }
}

#[test]
fn a_pilot_that_is_hit_goes_after_the_shooter_at_any_range_with_its_neighbours() {
    let gun = ascii_ship(&["L", "C", "B", "h", "h", "h", "h", "h", "h"]);
    for case in all_cases() {
        for fire in [false, true] {
            // The shooter is backing off far faster than anyone can follow.
            let shooter = player(&gun, "script").invulnerable().with("velocity", "[0, -250]");
            let shooter = shooter.with_script(&format!("{{ seconds = 0.02, fire = {fire} }}"));
            let distant = enemy("fly-1", "fly", [0.0, 60.0]);
            let ships = [shooter, case.at([0.0, 8.0]), case.at([8.0, 16.0]), distant];
            let trace = case.run(6.0, ships);
            let chasing = [1, 2, 3].map(|index| {
                assert!(trace.ships[index].range_ps(&trace.ships[0], 6.0) > 40.0);
                trace.ships[index].last().motion.velocity.y < -6.0 * PS
            });
            assert_eq!(chasing, [fire, fire, false], "{}", case.name);
        }
    }
}

#[test]
fn hitting_a_hulk_brings_the_enemies_from_any_range() {
    for case in all_cases() {
        for fire in [false, true] {
            let steps = format!("{{ seconds = 0.1, fire = {fire} }}");
            let shooter = player("starter", "script").invulnerable().with_script(&steps);
            let hulk = enemy("hulk-3", "idle", [0.0, 4.0]);
            let trace = case.run(22.0, [shooter, case.at([40.0, 0.0]), hulk]);
            let nearest = min_of(trace.ships[1].ranges_ps(&trace.ships[0], 0.0..22.0));
            assert_eq!(nearest < 9.0, fire, "{}: it came within {nearest} PS", case.name);
        }
    }
}

#[test]
fn a_hulk_never_moves_or_fires_whoever_sits_in_it() {
    for (design, pilot) in [("hulk-1", "idle"), ("hulk-2", "vulture"), ("hulk-3", "ace")] {
        let steps = "{ seconds = 0.1, fire = true }, { seconds = 9, move = [0, 0.15] }";
        let pusher = player("starter", "script").with_script(steps);
        let trace = ScenarioBuilder::new(1, 9.0, [pusher, enemy(design, pilot, [0.0, 3.0])]).run();
        let hulk = &trace.ships[1];
        assert!(
            hulk.samples
                .iter()
                .all(|sample| sample.motion.velocity == Vec2::ZERO && sample.shots == 0)
        );
        // Its centre of mass shifts a little with each part that it loses.
        assert!(hulk.last().motion.position.distance(Vec2::Y * 3.0 * PS) < 1.0);
    }
}

#[test]
fn with_no_one_to_follow_a_follower_patrols() {
    for case in cases("hawk").chain(cases("vulture")) {
        let hulk = enemy("hulk-1", "idle", [100.0, 20.0]);
        let trace = case.run(30.0, [resting_player(), case.at([100.0, 0.0]), hulk]);
        let ship = &trace.ships[1];
        assert!(
            ship.during(3.0..30.0).iter().all(|sample| sample.speed_ps_s() > 0.5),
            "{}",
            case.name
        );
        assert!(ship.last().motion.position.distance(Vec2::X * 100.0 * PS) < 14.0 * PS);
    }
}

#[test]
fn followers_that_would_only_follow_each_other_send_one_on_patrol() {
    for (first, second, apart_ps) in
        [("hawk", "hawk", 4.0), ("vulture", "hawk", 4.0), ("hawk", "vulture", 6.0)]
    {
        let ship = |pilot: &str, x| enemy(&format!("{pilot}-1"), pilot, [x, 0.0]);
        let ships = [resting_player(), ship(first, 100.0), ship(second, 110.0)];
        let trace = ScenarioBuilder::new(1, 60.0, ships).run();
        let leader = &trace.ships[1];
        let follower = &trace.ships[2];
        assert!(leader.stats.distance_m() > 300.0);
        assert_near(mean(follower.ranges_ps(leader, 20.0..60.0)), apart_ps, 0.5, second);
    }
}

#[test]
fn pilots_lead_their_shells() {
    let crossing = player("starter", "idle").invulnerable().with("velocity", "[25, 0]");
    let trace =
        ScenarioBuilder::new(1, 30.0, [crossing, enemy("hawk-1", "hawk", [3.0, -7.0])]).run();
    let hits = trace.events.iter().filter(|event| matches!(event, Event::Hit { .. })).count();
    assert!(hits as f32 > 0.8 * trace.ships[1].last().shots as f32 && hits > 10, "{hits} hits");
}
