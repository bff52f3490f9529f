//! What each sensor reads.

use glam::Vec2;
use hullsong_pilot::Focus;

use super::{Bench, TestFlight, circuit, read};
use crate::support::{ascii_ship, assert_near, content, layout_of, stock};

#[test]
fn the_enemy_sensor_gives_the_bearing_and_range_of_the_nearest() {
    let parts =
        ["eye enemy-sensor", "near proximity-sensor range = 30", "far proximity-sensor range = 70"];
    let mut flight = TestFlight::new(circuit(&parts, &[]));
    flight.run(0.1);
    assert_eq!(read(flight.vessel(flight.own).ship(), "eye.found"), 0.0);

    flight.add(stock("fly-1"), [0.0, 90.0], Vec2::ZERO);
    flight.add(stock("fly-1"), [-40.0, -40.0], Vec2::ZERO);
    flight.add(stock("hulk-1"), [25.0, 0.0], Vec2::ZERO);
    flight.run(0.1);
    let read = |output| read(flight.vessel(flight.own).ship(), output);
    assert_near(read("eye.bearing"), 135.0, 1.0, "bearing");
    assert_near(read("eye.range"), 56.6, 1.0, "range");
    assert_eq!(["eye.found", "near.near", "far.near"].map(read), [1.0, 0.0, 1.0]);
}

#[test]
fn the_enemy_sensor_goes_for_the_part_that_the_player_has_picked() {
    let mut flight = TestFlight::new(circuit(&["eye enemy-sensor"], &[]));
    let target = layout_of(&ascii_ship(&["KhhhhhhhhhChhhhhhhhhK"]));
    let ship = flight.add(target, [0.0, 50.0], Vec2::ZERO);
    let mut bearing_with = |focus| {
        flight.helm.focus = focus;
        flight.run(0.1);
        read(flight.vessel(flight.own).ship(), "eye.bearing")
    };
    assert_near(bearing_with(None), 0.0, 1.0, "bearing of the ship");
    let left_gun = Focus { ship, from_core: Vec2::new(-10.0, 0.0) };
    assert_near(bearing_with(Some(left_gun)), 11.3, 1.0, "bearing of its left gun");
}

#[test]
fn the_motion_sensor_reads_speed_and_spin() {
    let mut bench = Bench::new(&["gauge motion-sensor"], &[]);
    bench.surroundings.velocity = Vec2::new(3.0, -4.0);
    bench.surroundings.spin = std::f32::consts::PI;
    assert_eq!(["gauge.speed", "gauge.spin"].map(|output| bench.tick(output)), [5.0, 180.0]);
}

#[test]
fn the_stores_sensor_falls_as_a_gun_fires() {
    let mut bench = Bench::new(&["gauge stores-sensor", "gun cannon", "store magazine"], &[]);
    assert_eq!(bench.tick("gauge.ammo"), 1.0);
    bench.controls.triggers = [true; 2];
    let left = (0..120).fold(0.0, |_, _| bench.tick("gauge.ammo"));
    assert!(0.0 < left && left < 1.0, "{left}");
    assert_eq!(bench.tick("gauge.fuel"), 1.0);
}

#[test]
fn the_heat_sensor_feels_only_what_it_touches() {
    let mut bench =
        Bench::new(&["far heat-sensor", "gap hull", "near heat-sensor", "hot hull"], &[]);
    bench.ship.add_heat(4, 20.0, &content().rules().ships());
    assert!(bench.tick("near.heat") > 0.0);
    assert_eq!([bench.tick("near.heat"), bench.tick("far.heat")], [bench.ship.heat(4), 0.0]);
}

#[test]
fn the_damage_sensor_pulses_once_for_each_hit() {
    let mut bench = Bench::new(&["nerve damage-sensor", "plate armour"], &[]);
    assert_eq!(bench.pulses("..", "nerve.hit"), "..");
    bench.ship.damage_part(2, 30.0);
    assert_eq!(bench.pulses("...", "nerve.hit"), "#..");
    let whole: f32 = bench.ship.layout().parts().iter().map(|part| part.prototype().health).sum();
    assert_near(bench.tick("nerve.damage"), 30.0 / whole, 1e-4, "damage");
}
