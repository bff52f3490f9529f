//! Rockets on wires, the thrust mixer and the autopilot, in flight.

use std::sync::Arc;

use glam::Vec2;
use hullsong_pilot::{Aim, Movement};
use hullsong_ship::Layout;

use super::{TestFlight, with_row};
use crate::support::{ascii_ship, assert_near, stock};

const NIMBLE: &[&str] = &[">vFv<", " hCh ", ">^F^<"];

/// The ship file for these `rows`, whose thrusters have the ids `t0`, `t1` and so on, from the
/// bottom left.
fn with_named_thrusters(rows: &[&str]) -> String {
    let text = ascii_ship(rows);
    let name = |(index, piece): (usize, &str)| match index {
        0 => piece.to_owned(),
        _ => format!("id = 't{}', kind = 'thruster'{piece}", index - 1),
    };
    text.split("kind = 'thruster'").enumerate().map(name).collect()
}

fn autopiloted(settings: &str) -> Arc<Layout> {
    let pilot = format!("pilot autopilot {settings}");
    with_row(
        &ascii_ship(NIMBLE),
        [2, 3],
        &[&pilot],
        &["pilot.move core.move", "pilot.turn core.turn"],
    )
}

#[test]
fn a_thruster_on_a_button_leaves_the_flight_computer() {
    let speed_with = |wires: &[&str], button: bool| {
        let mut flight =
            TestFlight::new(with_row(&with_named_thrusters(&["C", "F", "^"]), [0, 3], &[], wires));
        flight.helm.flight_assist = false;
        flight.helm.buttons[0] = button;
        flight.helm.movement = Movement::Arena(if button { Vec2::ZERO } else { Vec2::Y });
        flight.run(0.5);
        flight.motion().velocity.y
    };
    let by_default = speed_with(&[], false);
    let wired = ["core.button1 t0.on"];
    assert!(speed_with(&wired, false) < 0.05 * by_default, "only the core's crawl is left");
    assert_near(speed_with(&wired, true), by_default, 0.05 * by_default, "on its button");
}

#[test]
fn throttle_scales_the_push_and_the_gimbal_turns_it() {
    let motion_with = |number: &str, wire: &str| {
        let file = with_named_thrusters(&["C", "F", "^"]);
        let mut flight =
            TestFlight::new(with_row(&file, [0, 3], &[number], &["core.button1 t0.on", wire]));
        flight.helm.flight_assist = false;
        flight.helm.buttons[0] = true;
        flight.run(0.2);
        flight.motion()
    };
    let speed_at = |number| motion_with(number, "knob.out t0.throttle").velocity.y;
    assert_near(
        speed_at("knob constant value = 0.25") / speed_at("knob constant"),
        0.25,
        0.01,
        "a quarter",
    );
    let [left, right] = ["knob constant", "knob constant value = -1"]
        .map(|knob| motion_with(knob, "knob.out t0.gimbal").spin);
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
        let mut flight = TestFlight::new(layout.clone());
        flight.helm.movement = Movement::Arena(Vec2::Y * forward);
        flight.helm.aim = Aim::Turn(turn);
        flight.helm.flight_assist = false;
        flight.run(0.2);
        flight.motion()
    };
    for direction in [-1.0, 1.0] {
        let driven = motion_with(direction, 0.0);
        let turned = motion_with(0.0, direction);
        assert!(driven.velocity.y * direction > 10.0 && driven.spin.abs() < 0.01, "{driven:?}");
        assert!(turned.spin * direction > 2.0 && turned.velocity.length() < 1.0, "{turned:?}");
    }
}

#[test]
fn an_autopilot_that_is_off_leaves_the_pilot_in_charge_and_holds_once_it_is_on() {
    let wires = ["pilot.move core.move", "pilot.turn core.turn", "core.button1 pilot.on"];
    let mut flight = TestFlight::new(with_row(
        &ascii_ship(NIMBLE),
        [2, 3],
        &["pilot autopilot mode = 'hold'"],
        &wires,
    ));
    flight.helm.movement = Movement::Arena(Vec2::X);
    flight.helm.flight_assist = false;
    flight.run(1.0);
    assert!(flight.motion().velocity.x > 20.0);
    flight.helm.buttons[0] = true;
    flight.run(4.0);
    assert!(flight.motion().velocity.length() < 0.1, "{:?}", flight.motion());
}

#[test]
fn an_autopilot_faces_chases_and_orbits_a_moving_target() {
    for flight_assist in [false, true] {
        let offsets_in = |settings| {
            let mut flight = TestFlight::new(autopiloted(settings));
            flight.helm.flight_assist = flight_assist;
            let target = flight.add(stock("fly-1"), [70.0, -40.0], [0.0, 6.0]);
            let mut offsets = Vec::new();
            while let Some(target) = flight.arena.vessel(target).filter(|_| offsets.len() < 120) {
                offsets
                    .push((target.motion().position - flight.motion().position, flight.motion()));
                flight.run(0.1);
            }
            offsets
        };
        let (offset, own) = offsets_in("mode = 'face'")[40];
        assert!(own.nose().angle_to(offset).abs() < 0.05 && own.position.length() < 1.0);

        let chase = offsets_in("mode = 'chase', speed = 15");
        assert!(
            chase.iter().take(70).any(|(offset, _)| offset.length() < 7.0),
            "it runs into the target"
        );

        let orbit = offsets_in("mode = 'orbit', radius = 30, speed = 20").split_off(60);
        for (offset, _) in &orbit {
            assert_near(offset.length(), 30.0, 3.0, "the radius");
        }
        let swept: f32 = orbit.windows(2).map(|pair| pair[0].0.angle_to(pair[1].0)).sum();
        assert!(swept.abs() > 3.0, "{swept} rad in 6 s");
    }
}
