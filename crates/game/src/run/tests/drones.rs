//! Drones and missiles. A part that was paid for once is in flight or on the ship, and never both.

use super::*;

/// A run at home with no enemy, in a stock ship with a `replacement` for each generator.
fn carrier(stock: &str, replacement: &str) -> TestRun {
    let mut test = TestRun::at_the_shop(5000);
    let design = CONTENT.stock_ship(stock).unwrap().design();
    let mut parts = design.parts().to_vec();
    for part in parts.iter_mut().filter(|part| part.kind == "generator") {
        part.kind = replacement.into();
    }
    let ship = ship_of(Design::new("Carrier", parts, design.wires().to_vec()));
    test.edit_arena(|arena, player| arena.refit(player, ship));
    test.put_at(Vec2::new(300.0, -300.0));
    test
}

fn launch(test: &mut TestRun) {
    for is_pressed in [true, false] {
        test.hold(Helm { buttons: [is_pressed, false, false, false], ..Helm::default() });
        test.wait(0.6);
    }
}

fn drones(test: &TestRun) -> usize {
    test.0.arena.vessels().iter().filter(|vessel| vessel.ship().is_drone()).count()
}

/// The drone cores on the ship and on all that it has launched, running or not.
fn drone_cores(test: &TestRun) -> usize {
    let own = test.0.arena.vessels().iter().filter(|own| own.owner() == test.vessel().id());
    let parts = own.flat_map(|vessel| vessel.ship().live_parts());
    parts.filter(|(_, part)| part.machines().drone.is_some()).count()
}

#[test]
fn a_repair_that_rebuilds_a_drone_or_a_missile_scraps_the_one_in_flight() {
    for stock in ["example-escort", "example-missile"] {
        let mut test = carrier(stock, "generator");
        for _ in 0..5 {
            launch(&mut test);
            assert_eq!((drones(&test), drone_cores(&test)), (1, 1), "{stock}");
            assert!(test.order(Order::Repair).unwrap() < 0);
            assert_eq!(drones(&test), 0);
        }
    }
}

#[test]
fn a_repair_of_other_parts_leaves_a_drone_flying() {
    let mut test = carrier("example-escort", "generator");
    launch(&mut test);
    let core = test.ship().layout().core().unwrap();
    test.edit_arena(|arena, player| arena.repair(player, &[core]));
    assert_eq!(drones(&test), 1);
}

#[test]
fn a_vat_grows_a_drone_again_only_once_it_is_gone() {
    let mut test = carrier("example-escort", "regrowth-vat");
    for _ in 0..4 {
        launch(&mut test);
        test.wait(8.0);
        assert_eq!((drones(&test), drone_cores(&test)), (1, 1));
    }
    test.edit_arena(Arena::shut_down_drones_of);
    test.wait(25.0);
    assert_eq!((drones(&test), drone_cores(&test)), (0, 1));
    assert_eq!(test.ship().live_parts().count(), test.ship().layout().parts().len());
}

#[test]
fn a_refit_a_jump_and_a_return_leave_no_second_drone() {
    let rebuilds: [fn(&mut TestRun); 3] = [
        |test| {
            let whole = Ship::new(test.ship().layout().clone());
            test.edit_arena(|arena, player| arena.refit(player, whole));
        },
        |test| {
            test.jump().unwrap();
            let damaged = test.ship().damaged_parts();
            test.edit_arena(|arena, player| arena.repair(player, &damaged));
        },
        |test| assert_eq!(test.order(Order::ReturnToCheckpoint(0)), Ok(0)),
    ];
    for rebuild in rebuilds {
        let mut test = carrier("example-escort", "generator");
        test.order(Order::SetCheckpoint).unwrap();
        launch(&mut test);
        rebuild(&mut test);
        test.wait(0.6);
        assert_eq!((drones(&test), drone_cores(&test)), (0, 1));
    }
}

#[test]
fn a_drone_far_away_keeps_flying_and_keeps_what_is_near_it_awake() {
    let mut test = TestRun::at_the_shop(5000);
    test.respawn(|spawn| {
        spawn.ship = stock_ship("warden-6");
        spawn.motion.position *= 0.5;
    });
    test.hold(Helm { triggers: [true; 2], buttons: [true; 4], ..Helm::default() });
    test.wait(0.5);
    assert!(drones(&test) > 0);
    test.put_at(Vec2::splat(1500.0));
    test.wait(1.0);
    let awake_shop = |run: &mut Run, _: &mut Context| run.system.active_id(ShipTag::Station);
    assert!(drones(&test) > 0 && test.edit(awake_shop).is_some());
    test.edit_arena(Arena::shut_down_drones_of);
    test.wait(1.0);
    assert!(test.edit(awake_shop).is_none());
}
