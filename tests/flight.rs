//! The flight computer, flight assist, wires and the bare core.

use glam::Vec2;
use hullsong_arena::{Environment, Event};
use hullsong_economy::{Amount, Resource};
use hullsong_pilot::{Helm, Movement, ShipId};
use hullsong_ship::ticks;

use crate::support::{
    PS, ScenarioBuilder, Trace, ascii_ship, assert_near, content, enemy, max_of, player,
    pointing_at,
};

const CRUISE_M_S: f32 = 36.0;

fn scripted(design: &str, steps: &str, seconds: f32) -> Trace {
    ScenarioBuilder::new(1, seconds, [player(design, "script").with_script(steps)]).run()
}

#[test]
fn a_lopsided_ship_holds_its_heading_under_full_forward_input() {
    let shapes: [&[&str]; 3] = [
        &["AAAAhCF", "^    ^^"],
        &[">hhv<", "AACF ", "AAhh<", ">h^^ "],
        &["AAAAAACF", "^     ^^", "      ^^"],
    ];
    for shape in shapes {
        let trace = scripted(&ascii_ship(shape), "{ seconds = 10, move = [0, 1] }", 10.0);
        let ship = &trace.ships[0];
        let off_deg =
            max_of(ship.samples.iter().map(|sample| sample.motion.angle().abs())).to_degrees();
        assert!(off_deg < 5.0, "{shape:?} turned by {off_deg}°");
        assert!(ship.last().motion.velocity.y > 0.8 * CRUISE_M_S, "{shape:?}");
    }
}

#[test]
fn a_ship_that_has_lost_half_its_thrusters_holds_its_heading() {
    for design in ["starter", "fly-2", "hawk-1", "vulture-1"] {
        for (side, flight_assist) in [(-1.0, true), (1.0, true), (1.0, false)] {
            let mut arena = ScenarioBuilder::new(1, 1.0, [player(design, "idle")]).arena();
            let id = ShipId::default();
            let mut ship = arena.vessels()[0].ship().clone();
            let layout = ship.layout().clone();
            let middle = ship.mass().centre.x;
            for (index, part) in layout.parts().iter().enumerate() {
                if part.machines().rocket.is_some() && (part.centre().x - middle) * side > 0.0 {
                    ship.damage_part(index, f32::MAX);
                }
            }
            ship.break_up();
            arena.refit(id, ship);
            let helm = Helm { movement: Movement::Ship(Vec2::Y), flight_assist, ..Helm::default() };
            arena.take_helm(id, helm);
            for _ in 0..ticks(8.0) {
                arena.step(&Environment::default());
                let off_deg = arena.vessels()[0].motion().angle().to_degrees();
                assert!(off_deg.abs() < 5.0, "{design} turned by {off_deg}°");
            }
            let velocity = arena.vessels()[0].motion().velocity;
            assert!(velocity.y > 10.0, "{design} only reached {velocity}");
        }
    }
}

#[test]
fn flight_assist_caps_speed_and_brakes_but_an_idle_ship_coasts() {
    let trace =
        scripted("starter", "{ seconds = 5, move = [1, 1] }, { seconds = 1, turn = 1 }", 9.0);
    let ship = &trace.ships[0];
    let fastest =
        max_of(ship.during(0.0..5.0).iter().map(|sample| sample.motion.velocity.length()));
    assert_near(fastest, CRUISE_M_S, 0.5, "the top speed");
    assert!(ship.last().motion.velocity.length() < 0.05 && ship.last().motion.spin.abs() < 0.01);

    let trace =
        ScenarioBuilder::new(1, 5.0, [player("starter", "idle").with("velocity", "[90, 0]")]).run();
    assert_eq!(trace.ships[0].last().motion.velocity, Vec2::X * 90.0);
}

#[test]
fn the_starter_turns_crisply_and_soon_reaches_cruise() {
    let setup = ScenarioBuilder::new(1, 3.0, [player("starter", "idle")]);
    let behind = Vec2::new(0.1, -50.0);
    let turn = setup.run_with_helm(|_| pointing_at(behind, Vec2::ZERO, false));
    let astray = |nose: Vec2| nose.angle_to(behind).abs() > 5.0_f32.to_radians();
    let half_turn_s =
        turn.ships[0].samples.iter().rfind(|sample| astray(sample.motion.nose())).unwrap().time_s;
    let cruise_s = [Vec2::Y, Vec2::X, Vec2::NEG_Y].map(|direction| {
        let run = setup.run_with_helm(|_| pointing_at(Vec2::Y, direction, false));
        let cruising = |velocity: Vec2| velocity.dot(direction) > 0.95 * CRUISE_M_S;
        run.ships[0].samples.iter().find(|sample| cruising(sample.motion.velocity)).unwrap().time_s
    });
    println!(
        "a half turn takes {half_turn_s} s, and reaching cruise ahead, abeam and astern {cruise_s:?} s"
    );
    assert_near(half_turn_s, 0.8, 0.15, "a half turn");
    assert_near(max_of(cruise_s), 1.5, 0.25, "reaching cruise");
}

#[test]
fn each_machine_uses_its_own_resource() {
    let used = |rows: &[&str], controls: &str| {
        let trace = scripted(&ascii_ship(rows), &format!("{{ seconds = 2, {controls} }}"), 2.0);
        let before = trace.ships[0].at(0.0).stores.held();
        let after = trace.ships[0].last().stores.held();
        Resource::ALL.map(|resource| before[resource] - after[resource] > Amount::ZERO)
    };
    assert_eq!(used(&["BCM", " ^ "], "move = [0, 1]"), [true, false, false]);
    assert_eq!(used(&[" K ", "BCM"], "fire = true"), [false, true, false]);
    assert_eq!(used(&[" L ", "BCM"], "fire = true"), [false, false, true]);
    assert_eq!(used(&["LLL", "GCM"], "fire = true"), [true, false, true]);
    assert_eq!(used(&["L^K", "GCM"], "fire = false"), [false; 3]);
}

#[test]
fn a_cannon_with_no_ammo_is_silent() {
    let trace = scripted(&ascii_ship(&["K", "C"]), "{ seconds = 2, fire = true }", 2.0);
    assert!(!trace.events.iter().any(|event| matches!(event, Event::ShellFired { .. })));
}

#[test]
fn a_wire_to_a_spare_button_takes_a_thruster_out_of_the_flight_computer() {
    let plain = ascii_ship(&["C", "F", "^"]).replace("'thruster',", "'thruster', id = 'boost',");
    let wired = plain.clone() + "wires = [{ from = 'core.button2', to = 'boost.on' }]";
    let speed = |design: &str, controls: &str| {
        let trace = scripted(design, &format!("{{ seconds = 1, {controls} }}"), 1.0);
        trace.ships[0].last().motion.velocity.y
    };
    assert!(speed(&plain, "move = [0, 1]") > 30.0);
    assert!(speed(&plain, "buttons = [2]") == 0.0);
    assert!(speed(&wired, "move = [0, 1]") < 3.0);
    assert!(speed(&wired, "buttons = [1]") == 0.0);
    assert!(speed(&wired, "buttons = [2]") > 30.0);
}

#[test]
fn the_bare_core_crawls_and_fires_a_weak_beam() {
    let core = player(&ascii_ship(&["C"]), "script")
        .with_script("{ seconds = 4, move = [0, 1], fire = true }");
    let trace = ScenarioBuilder::new(1, 4.0, [core, enemy("hulk-3", "idle", [0.0, 6.0])]).run();
    let speed = trace.ships[0].last().motion.velocity.y;
    assert!((2.0..0.5 * CRUISE_M_S).contains(&speed), "it reached {speed} m/s");
    assert!(trace.events.iter().any(|event| matches!(event, Event::Hit { .. })));
    assert!(trace.ships[1].is_alive());
}

#[test]
fn the_starters_guns_reach_past_10_ps_and_not_past_12() {
    assert_eq!(content().stock_ship("starter").unwrap().ps_m(), PS);
    let hits = |range_ps: f32| {
        let gunner = player("starter", "script").with_script("{ seconds = 0.05, fire = true }");
        let trace =
            ScenarioBuilder::new(1, 2.0, [gunner, enemy("hulk-3", "idle", [0.0, range_ps])]).run();
        trace.events.iter().filter(|event| matches!(event, Event::Hit { .. })).count()
    };
    assert_eq!((hits(11.0), hits(13.5)), (3, 0));
}
