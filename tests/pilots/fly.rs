//! The Fly's behaviour.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_ship::TICK_S;

use super::{Case, TIMING_S, cases, resting_player};
use crate::support::{
    PS, ScenarioBuilder, Track, ascii_ship, assert_near, enemy, max_of, mean, min_of,
};

#[test]
fn when_searching_it_spirals_out_for_8_s_stops_and_turns_the_other_way() {
    for case in cases("fly") {
        let trace = case.run(40.0, [resting_player(), case.at_range(100.0)]);
        let fly = &trace.ships[1];
        let name = &case.name;
        let mut start = 0.0;
        let mut turns = Vec::new();
        for _ in 0..3 {
            let centre = fly.at(start).motion.position;
            let out = |time_s: f32| fly.at(start + time_s).motion.position - centre;
            let radii = [2.0, 4.0, 6.0, 8.0].map(|time_s| out(time_s).length());
            assert!(radii.is_sorted() && radii[3] > 1.5 * PS, "{name}: radii {radii:?}");
            let turned: f32 =
                (2..16).map(|n| out(n as f32 / 2.0).angle_to(out((n + 1) as f32 / 2.0))).sum();
            assert!(turned.abs() > TAU, "{name}: it turned {turned} rad");
            turns.push(turned.signum());

            let rest = fly.during(start + 1.0..start + 11.0);
            let fastest = rest.iter().max_by(|a, b| a.speed_ps_s().total_cmp(&b.speed_ps_s()));
            assert_near(fastest.unwrap().time_s - start, 8.0, TIMING_S, name);
            start = rest.iter().find(|sample| sample.speed_ps_s() < 0.02).expect("it stops").time_s;
        }
        assert!(turns[0] == -turns[1] && turns[1] == -turns[2], "{name}: {turns:?}");
    }
}

#[test]
fn when_attacking_it_circles_at_8_ps_and_slows_to_fire_every_15_s() {
    for case in cases("fly") {
        let trace = case.against_resting_player(72.0);
        let player = &trace.ships[0];
        let fly = &trace.ships[1];
        let name = &case.name;
        case.assert_stands_off(fly, player, 8.0);
        assert!(fly.swept_rad(player, 20.0..70.0).abs() > TAU, "{name}");
        assert_bursts_every_15_s(&case, fly);
        for burst in &fly.bursts()[..4] {
            let speed = |span| mean(fly.during(span).iter().map(|sample| sample.speed_ps_s()));
            let firing = speed(burst.clone());
            let after = speed(burst.end + 2.0..burst.end + 9.0);
            assert!(firing < 0.4 * after, "{name}: {firing} PS/s firing and {after} after");
        }
    }
}

fn assert_bursts_every_15_s(case: &Case, fly: &Track) {
    let bursts = fly.bursts();
    assert!(bursts.len() >= 4, "{}: {bursts:?}", case.name);
    for pair in bursts.windows(2) {
        assert_near(pair[1].start - pair[0].start, 15.0, TIMING_S, &case.name);
        assert_near(pair[0].end - pair[0].start, 1.4, TIMING_S, &case.name);
    }
}

#[test]
fn when_the_player_moves_away_it_follows_still_circling() {
    for case in cases("fly") {
        for stick in [0.3, 1.0] {
            let trace = case.against_leaving_player(5.0, stick, 65.0);
            let player = &trace.ships[0];
            let fly = &trace.ships[1];
            case.assert_stands_off(fly, player, 8.0);
            let swept = fly.swept_rad(player, 10.0..65.0).abs();
            assert!(swept > TAU, "{}: it went {swept} rad round", case.name);
            assert_bursts_every_15_s(&case, fly);
        }
    }
}

/// The start times of eight darts, 5 s apart. A dart shows as a jump of the stick, and another a
/// second later.
fn darts(fly: &Track) -> Option<[f32; 8]> {
    let jumps: Vec<_> = (fly.during(15.0..62.0).windows(2))
        .filter(|pair| pair[0].stick().distance(pair[1].stick()) > 0.2)
        .map(|pair| pair[1].time_s)
        .collect();
    let jumps_at = |time_s: f32| jumps.iter().any(|jump| (jump - time_s).abs() <= 0.05);
    (jumps.iter().map(|first| std::array::from_fn(|n| first + 5.0 * n as f32)))
        .find(|starts| starts.iter().all(|&start| jumps_at(start) && jumps_at(start + 1.0)))
}

#[test]
fn it_darts_at_random_for_1_s_every_5_s_but_only_while_the_player_moves() {
    for case in cases("fly") {
        assert_eq!(darts(&case.against_resting_player(62.0).ships[1]), None, "{}", case.name);
        let trace = case.against_leaving_player(5.0, 0.3, 62.0);
        let player = &trace.ships[0];
        let fly = &trace.ships[1];
        let kicks = darts(fly).expect(&case.name).map(|time_s| {
            let kick = fly.at(time_s + 0.9).motion.velocity - fly.at(time_s).motion.velocity;
            assert!(kick.length() > PS, "{}: a kick of {kick} at {time_s} s", case.name);
            Vec2::from_angle(fly.offset_ps(player, time_s).angle_to(kick))
        });
        let agreement = kicks.iter().sum::<Vec2>().length() / 8.0;
        assert!(agreement < 0.8, "{}: the darts all go one way", case.name);
    }
}

#[test]
fn when_the_player_closes_in_it_keeps_its_8_ps() {
    for case in cases("fly") {
        let trace = case.against_closing_player(0.6, 45.0);
        let player = &trace.ships[0];
        let fly = &trace.ships[1];
        case.assert_stands_off(fly, player, 8.0);
        let nearest = min_of(fly.ranges_ps(player, 10.0..45.0));
        assert!(nearest > 4.5, "{}: it let the player within {nearest} PS", case.name);
    }
}

#[test]
fn with_no_thrusters_it_can_only_crawl() {
    let wingless = ascii_ship(&[" L ", "hCh", "BhF"]);
    let fly = enemy(&wingless, "fly", [-3.0, 10.0]).with("velocity", "[3, 0]");
    let trace = ScenarioBuilder::new(1, 20.0, [resting_player(), fly]).run();
    let accelerations = trace.ships[1]
        .samples
        .windows(2)
        .map(|pair| pair[0].motion.velocity.distance(pair[1].motion.velocity) / TICK_S);
    assert!(max_of(accelerations) < 1.0);
}
