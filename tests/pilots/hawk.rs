//! The Hawk's behaviour.

use super::{Case, TIMING_S, cases, leader, off_course_deg, resting_player};
use crate::support::{Track, assert_near, max_of, mean, min_of, player};

#[test]
fn when_searching_it_follows_another_enemy_in_a_straight_line_4_ps_off() {
    for case in cases("hawk") {
        for stick in [0.0, 0.4] {
            let ships = [resting_player(), case.at([90.0, -6.0]), leader([100.0, 0.0], stick)];
            let trace = case.run(30.0, ships);
            let hawk = &trace.ships[1];
            let leader = &trace.ships[2];
            case.assert_stands_off(hawk, leader, 4.0);
            let off = off_course_deg(hawk, leader, 1.5..30.0);
            assert!(off < 15.0, "{}: {off}° off course", case.name);
            assert_eq!(hawk.last().shots, 0);
        }
    }
}

fn assert_fires_every_2_s(case: &Case, hawk: &Track) {
    let volleys = hawk.bursts();
    assert!(volleys.len() as f32 >= hawk.last().time_s / 2.0 - 2.0, "{}: {volleys:?}", case.name);
    for pair in volleys.windows(2) {
        assert_near(pair[1].start - pair[0].start, 2.0, TIMING_S, &case.name);
        assert!(pair[0].end - pair[0].start <= 0.5, "{}: {:?}", case.name, pair[0]);
    }
}

#[test]
fn when_attacking_it_circles_slowly_at_6_ps_and_fires_every_2_s() {
    for case in cases("hawk") {
        let trace = case.against_resting_player(60.0);
        let player = &trace.ships[0];
        let hawk = &trace.ships[1];
        case.assert_stands_off(hawk, player, 6.0);
        assert!(hawk.swept_rad(player, 20.0..60.0).abs() > 3.0, "{}", case.name);
        assert!(max_of(hawk.during(20.0..60.0).iter().map(|sample| sample.speed_ps_s())) < 1.2);
        assert_fires_every_2_s(&case, hawk);
    }
}

#[test]
fn when_the_player_moves_away_it_stops_circling_and_flies_straight_after() {
    for case in cases("hawk") {
        for stick in [0.3, 1.0] {
            let trace = case.against_leaving_player(6.0, stick, 30.0);
            let player = &trace.ships[0];
            let hawk = &trace.ships[1];
            case.assert_stands_off(hawk, player, 6.0);
            let off = off_course_deg(hawk, player, 8.0..30.0);
            assert!(off < 15.0, "{}: {off}° off course", case.name);
            assert_fires_every_2_s(&case, hawk);
        }
    }
}

#[test]
fn it_fires_up_to_10_ps_and_no_farther() {
    for case in cases("hawk") {
        let leaving = player("starter", "idle").invulnerable().with("velocity", "[0, 25]");
        let trace = case.run(20.0, [leaving, case.at([0.0, -13.0])]);
        let player = &trace.ships[0];
        let hawk = &trace.ships[1];
        let farthest =
            max_of(hawk.shot_times().into_iter().map(|time_s| hawk.range_ps(player, time_s)));
        assert!((9.5..=10.0).contains(&farthest), "{}: it fired at {farthest} PS", case.name);
    }
}

#[test]
fn when_the_player_closes_in_it_backs_off_to_6_ps() {
    for case in cases("hawk") {
        let trace = case.against_closing_player(0.5, 30.0);
        let player = &trace.ships[0];
        let hawk = &trace.ships[1];
        case.assert_stands_off(hawk, player, 6.0);
        assert!(min_of(hawk.ranges_ps(player, 10.0..30.0)) > 4.5, "{}", case.name);

        let trace = case.run(8.0, [resting_player(), case.at_range(2.5)]);
        let range_ps = mean(trace.ships[1].ranges_ps(&trace.ships[0], 4.0..8.0));
        assert_near(range_ps, 6.0, 0.9, &case.name);
    }
}
