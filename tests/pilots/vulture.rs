//! The Vulture's behaviour.

use hullsong_arena::{Event, Weapon};

use super::{cases, leader, off_course_deg, resting_player};
use crate::support::{
    PS, ScenarioBuilder, ascii_ship, assert_near, enemy, max_of, mean, min_of, player,
};

#[test]
fn when_searching_it_follows_the_nearest_enemy_in_a_straight_line_6_ps_off() {
    for case in cases("vulture") {
        for stick in [0.0, 0.4] {
            let far = leader([70.0, -20.0], 0.0);
            let near = leader([100.0, 0.0], stick);
            let trace = case.run(30.0, [resting_player(), case.at([90.0, -8.0]), far, near]);
            let vulture = &trace.ships[1];
            let nearest = &trace.ships[3];
            case.assert_stands_off(vulture, nearest, 6.0);
            let off = off_course_deg(vulture, nearest, 1.5..30.0);
            assert!(off < 15.0, "{}: {off}° off course", case.name);
        }
    }
}

#[test]
fn when_attacking_it_stops_at_the_nearest_point_3_ps_off_and_fires_as_often_as_it_can() {
    for case in cases("vulture") {
        let trace = case.against_resting_player(60.0);
        let player = &trace.ships[0];
        let vulture = &trace.ships[1];
        let name = &case.name;
        case.assert_stands_off(vulture, player, 3.0);
        assert!(vulture.swept_rad(player, 0.0..60.0).abs() < 0.2, "{name}");
        assert!(
            mean(vulture.during(20.0..60.0).iter().map(|sample| sample.speed_ps_s())) < 0.05,
            "{name}"
        );
        assert!(
            vulture.during(10.0..60.0).iter().all(|sample| sample.controls.triggers == [true; 2])
        );

        let held_down = enemy(&case.design, "script", [50.0, 0.0]).with("unlimited", true);
        let held_down = held_down.with_script("{ seconds = 99, fire = true }");
        let limit = case.run(60.0, [resting_player(), held_down]);
        let [shots, limit] = [vulture, &limit.ships[1]]
            .map(|track| (track.at(60.0).shots - track.at(20.0).shots) as f32);
        assert_near(shots, limit, 0.05 * limit, name);
    }
}

#[test]
fn when_the_player_moves_away_it_follows_slowly_and_beyond_10_ps_flat_out_holding_fire() {
    for case in cases("vulture") {
        let trace = case.against_leaving_player(10.0, 0.6, 40.0);
        let player = &trace.ships[0];
        let vulture = &trace.ships[1];
        let name = &case.name;
        let when = |from: f32, is_wanted: &dyn Fn(f32) -> bool| {
            let mut rest = vulture.during(from..40.0).iter();
            rest.find(|sample| is_wanted(vulture.range_ps(player, sample.time_s)))
                .expect(name)
                .time_s
        };
        let left_behind = when(10.0, &|range_ps| range_ps > 10.0);
        let caught_up = when(left_behind, &|range_ps| range_ps < 3.0 * 1.15);

        let following = vulture.during(12.0..left_behind);
        assert!(following.iter().all(|sample| (0.5..1.2).contains(&sample.speed_ps_s())), "{name}");
        assert!(following.iter().all(|sample| sample.controls.triggers[0]), "{name}");
        let shots = |time_s: f32| vulture.at(time_s).shots;
        assert!(shots(left_behind) > shots(left_behind - 1.0), "{name}");

        assert_eq!(shots(caught_up), shots(left_behind), "{name}");
        // The stick is hard forward until the Vulture is so fast that it must plan to stop.
        let dash = vulture.during(left_behind + 0.1..caught_up);
        let mut speeding_up = dash.iter().take_while(|sample| sample.speed_ps_s() < 4.5);
        assert!(speeding_up.all(|sample| sample.controls.movement.y > 0.95), "{name}");
        assert!(max_of(dash.iter().map(|sample| sample.speed_ps_s())) > 4.5, "{name}");
        assert!(shots(caught_up + 1.0) > shots(caught_up), "{name}");
        assert!(min_of(vulture.ranges_ps(player, 10.0..40.0)) > 3.0 * 0.85, "{name}");
    }
}

#[test]
fn it_stops_short_of_a_player_who_runs_and_then_brakes() {
    for case in cases("vulture") {
        for run_s in [4, 6, 8] {
            let steps = format!(
                "{{ seconds = 10 }}, {{ seconds = {run_s}, move = [0, 1] }}, {{ seconds = 99 }}"
            );
            let runner = player("starter", "script").invulnerable().with_script(&steps);
            let trace = case.run(35.0, [runner, case.at([0.0, -12.0])]);
            let nearest = min_of(trace.ships[1].ranges_ps(&trace.ships[0], 0.0..35.0));
            assert!(nearest > 3.0 * 0.85, "{}, after {run_s} s: {nearest} PS", case.name);
        }
    }
}

#[test]
fn with_only_rear_thrusters_it_turns_round_to_stop() {
    let design = ascii_ship(&[" K ", "MCF", "^h^"]);
    for seed in 1..=3 {
        let vulture = enemy(&design, "vulture", [seed as f32, -12.0]);
        let trace = ScenarioBuilder::new(seed, 40.0, [resting_player(), vulture]).run();
        let ranges = trace.ships[1].ranges_ps(&trace.ships[0], 20.0..40.0);
        assert_near(mean(ranges), 3.0, 0.45, "the stand-off");
        assert!(trace.ships[1].last().shots > 10);
    }
}

#[test]
fn it_does_not_move_away_even_when_rammed() {
    for case in cases("vulture") {
        let trace = case.against_closing_player(0.6, 16.0);
        let player = &trace.ships[0];
        let vulture = &trace.ships[1];
        let name = &case.name;
        let rammed = |event: &Event| matches!(event, Event::Hit { weapon: Weapon::Ram, .. });
        assert!(trace.events.iter().any(rammed), "{name}");
        let until_contact = (vulture.during(10.0..16.0).iter()).take_while(|sample| {
            vulture.range_ps(player, sample.time_s) * PS > sample.radius_m + 6.0
        });
        let start = vulture.at(10.0).motion.position;
        assert!(
            max_of(until_contact.map(|sample| sample.motion.position.distance(start))) < 1.0,
            "{name}"
        );
        let away = (vulture.during(10.0..16.0).iter())
            .map(|sample| sample.stick().dot(vulture.offset_ps(player, sample.time_s).normalize()));
        let away = mean(away);
        assert!(away <= 0.0, "{name}: it thrusts away by {away}");
    }
}

#[test]
fn a_stand_off_is_never_less_than_both_radii_and_1_ps() {
    let girder = "h".repeat(21);
    let sides = " ".repeat(17);
    let wide = ascii_ship(&[
        &format!("{sides}vvvvKvvvv"),
        &format!("{girder}C{girder}"),
        &format!("{sides}>>MFhFM<<"),
        &format!("{sides}>^^^h^^^<"),
    ]);
    let ships = [player("starter", "idle").invulnerable(), enemy(&wide, "vulture", [0.0, -12.0])];
    let trace = ScenarioBuilder::new(1, 30.0, ships).run();
    let player = &trace.ships[0];
    let vulture = &trace.ships[1];
    let least_ps = (player.last().radius_m + vulture.last().radius_m) / PS + 1.0;
    assert!(least_ps > 4.0);
    assert_near(mean(vulture.ranges_ps(player, 20.0..30.0)), least_ps, 0.2, "the stand-off");
}
