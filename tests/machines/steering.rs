//! Rockets on wires, the thrust mixer and the autopilot, in flight.

use std::sync::Arc;

use glam::Vec2;
use hullsong_pilot::{Aim, Movement};
use hullsong_ship::Layout;

use super::{Range, with_row};
use crate::support::{assert_near, drawn, stock};

const NIMBLE: &[&str] = &[">vFv<", " hCh ", ">^F^<"];

/// Gives the thrusters of a picture the ids `t0`, `t1` and so on, from the bottom left.
fn with_named_thrusters(rows: &[&str]) -> String {
    let text = drawn(rows);
    let name = |(index, piece): (usize, &str)| match index {
        0 => piece.to_owned(),
        _ => format!("id = 't{}', kind = 'thruster'{piece}", index - 1),
    };
    text.split("kind = 'thruster'").enumerate().map(name).collect()
}

fn autopiloted(settings: &str) -> Arc<Layout> {
    let pilot = format!("pilot autopilot {settings}");
    with_row(&drawn(NIMBLE), [2, 3], &[&pilot], &["pilot.move core.move", "pilot.turn core.turn"])
}

#[test]
fn a_thruster_on_a_button_leaves_the_flight_computer() {
    let speed_with = |wires: &[&str], button: bool| {
        let mut range =
            Range::new(with_row(&with_named_thrusters(&["C", "F", "^"]), [0, 3], &[], wires));
        (range.helm.flight_assist, range.helm.buttons[0]) = (false, button);
        range.helm.movement = Movement::Arena(if button { Vec2::ZERO } else { Vec2::Y });
        range.run(0.5);
        range.motion().velocity.y
    };
    let (by_default, wired) = (speed_with(&[], false), ["core.button1 t0.on"]);
    assert!(speed_with(&wired, false) < 0.05 * by_default, "only the core's crawl is left");
    assert_near(speed_with(&wired, true), by_default, 0.05 * by_default, "on its button");
}

#[test]
fn throttle_scales_the_push_and_the_gimbal_turns_it() {
    let motion_with = |number: &str, wire: &str| {
        let file = with_named_thrusters(&["C", "F", "^"]);
        let mut range =
            Range::new(with_row(&file, [0, 3], &[number], &["core.button1 t0.on", wire]));
        (range.helm.flight_assist, range.helm.buttons[0]) = (false, true);
        range.run(0.2);
        range.motion()
    };
    let speed_at = |number| motion_with(number, "knob.out t0.throttle").velocity.y;
    assert_near(
        speed_at("knob constant value = 0.25") / speed_at("knob constant"),
        0.25,
        0.01,
        "a quarter",
    );
    let [left, right] = ["knob constant", "knob constant value = -1"]
        .map(|it| motion_with(it, "knob.out t0.gimbal").spin);
    // A push at the tail that swings anticlockwise turns the nose clockwise.
    assert!(left < -0.1, "{left}");
    assert_near(left, -right, 0.01, "either way");
}

#[test]
fn a_mixer_drives_and_turns_a_ship_with_four_thrusters() {
    let wires = [
        "mixer.port t0.throttle",
        "mixer.starboard t1.throttle",
        "mixer.port_back t2.throttle",
        "mixer.starboard_back t3.throttle",
    ];
    let layout = with_row(
        &with_named_thrusters(&["v v", "FCF", "^ ^"]),
        [1, 2],
        &["mixer thrust-mixer"],
        &wires,
    );
    let motion_with = |forward: f32, turn: f32| {
        let mut range = Range::new(layout.clone());
        (range.helm.movement, range.helm.aim) =
            (Movement::Arena(Vec2::Y * forward), Aim::Turn(turn));
        range.helm.flight_assist = false;
        range.run(0.2);
        range.motion()
    };
    for way in [-1.0, 1.0] {
        let (driven, turned) = (motion_with(way, 0.0), motion_with(0.0, way));
        assert!(driven.velocity.y * way > 10.0 && driven.spin.abs() < 0.01, "{driven:?}");
        assert!(turned.spin * way > 2.0 && turned.velocity.length() < 1.0, "{turned:?}");
    }
}

#[test]
fn an_autopilot_that_is_off_leaves_the_pilot_in_charge_and_holds_once_it_is_on() {
    let wires = ["pilot.move core.move", "pilot.turn core.turn", "core.button1 pilot.on"];
    let mut range =
        Range::new(with_row(&drawn(NIMBLE), [2, 3], &["pilot autopilot mode = 'hold'"], &wires));
    (range.helm.movement, range.helm.flight_assist) = (Movement::Arena(Vec2::X), false);
    range.run(1.0);
    assert!(range.motion().velocity.x > 20.0);
    range.helm.buttons[0] = true;
    range.run(4.0);
    assert!(range.motion().velocity.length() < 0.1, "{:?}", range.motion());
}

#[test]
fn an_autopilot_faces_chases_and_orbits_a_moving_target() {
    for flight_assist in [false, true] {
        let offsets_in = |settings| {
            let mut range = Range::new(autopiloted(settings));
            range.helm.flight_assist = flight_assist;
            let target = range.add(stock("fly-1"), [70.0, -40.0], [0.0, 6.0]);
            let mut offsets = Vec::new();
            while let Some(target) = range.arena.vessel(target).filter(|_| offsets.len() < 120) {
                offsets.push((target.motion().position - range.motion().position, range.motion()));
                range.run(0.1);
            }
            offsets
        };
        let (offset, own) = offsets_in("mode = 'face'")[40];
        assert!(own.nose().angle_to(offset).abs() < 0.05 && own.position.length() < 1.0);

        let chase = offsets_in("mode = 'chase', speed = 15");
        assert!(chase.iter().take(70).any(|it| it.0.length() < 7.0), "it runs into it");

        let orbit = offsets_in("mode = 'orbit', radius = 30, speed = 20").split_off(60);
        orbit.iter().for_each(|it| assert_near(it.0.length(), 30.0, 3.0, "the radius"));
        let swept: f32 = orbit.windows(2).map(|pair| pair[0].0.angle_to(pair[1].0)).sum();
        assert!(swept.abs() > 3.0, "{swept} rad in 6 s");
    }
}
