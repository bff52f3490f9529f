//! A part that was paid for once is in flight or on the ship, and never both.

use hullsong_ship::Layout;

use super::*;

impl Trip {
    /// At home with no enemy, in a stock ship whose generator may be swapped for another part.
    fn flying(stock: &str, generator: &str) -> Self {
        let mut trip = Self::at_the_shop(5000);
        let design = CONTENT.stock_ship(stock).unwrap().design();
        let mut parts = design.parts().to_vec();
        parts
            .iter_mut()
            .filter(|part| part.kind == "generator")
            .for_each(|part| part.kind = generator.into());
        let design = Design::new("Carrier", parts, design.wires().to_vec());
        let ship = Ship::new(Arc::new(Layout::new(design, CONTENT.catalogue()).unwrap()));
        trip.turn(|turn| turn.arena.refit(turn.run.player, ship));
        trip.put_at(Vec2::new(300.0, -300.0));
        trip
    }

    fn launch(&mut self) {
        for is_pressed in [true, false] {
            let mut helm = Helm::default();
            helm.buttons[0] = is_pressed;
            self.step(&[Command::Helm(helm)]);
            self.wait(0.6);
        }
    }

    /// On the ship and on all that it has launched, running or not.
    fn drone_cores(&self) -> usize {
        let own =
            self.0.arena.vessels().iter().filter(|vessel| vessel.master() == self.run().run.player);
        let parts = own.flat_map(|vessel| vessel.ship().living());
        parts.filter(|(_, part)| part.machines().drone.is_some()).count()
    }

    fn drones(&self) -> usize {
        self.0.arena.vessels().iter().filter(|vessel| vessel.ship().is_drone()).count()
    }
}

#[test]
fn a_repair_that_rebuilds_a_drone_or_a_missile_scraps_the_one_in_flight() {
    for stock in ["example-escort", "example-missile"] {
        let mut trip = Trip::flying(stock, "generator");
        for _ in 0..5 {
            trip.launch();
            assert_eq!((trip.drones(), trip.drone_cores()), (1, 1), "{stock}");
            assert!(trip.order(Order::Repair).unwrap() < 0);
            assert_eq!(trip.drones(), 0);
        }
    }
}

#[test]
fn a_repair_of_other_parts_leaves_it_flying() {
    let mut trip = Trip::flying("example-escort", "generator");
    trip.launch();
    let core = trip.ship().layout().core().unwrap();
    trip.turn(|turn| turn.arena.repair(turn.run.player, &[core]));
    assert_eq!(trip.drones(), 1);
}

#[test]
fn a_vat_grows_a_drone_again_only_once_it_is_gone() {
    let mut trip = Trip::flying("example-escort", "regrowth-vat");
    for _ in 0..4 {
        trip.launch();
        trip.wait(8.0);
        assert_eq!((trip.drones(), trip.drone_cores()), (1, 1));
    }
    trip.turn(|turn| turn.arena.shut_down_drones_of(turn.run.player));
    trip.wait(25.0);
    assert_eq!((trip.drones(), trip.drone_cores()), (0, 1));
    assert_eq!(trip.ship().living().count(), trip.ship().layout().parts().len());
}

#[test]
fn a_refit_a_jump_and_a_return_leave_no_second_one() {
    let ways: [fn(&mut Trip); 3] = [
        |trip| {
            let whole = Ship::new(trip.ship().layout().clone());
            trip.turn(|turn| turn.arena.refit(turn.run.player, whole));
        },
        |trip| {
            trip.jump().unwrap();
            trip.turn(|turn| {
                turn.arena.repair(turn.run.player, &turn.view().ship().unwrap().hurt_parts())
            });
        },
        |trip| assert_eq!(trip.order(Order::TriggerMatter(0)), Ok(0)),
    ];
    for way in ways {
        let mut trip = Trip::flying("example-escort", "generator");
        trip.order(Order::SetMatter).unwrap();
        trip.launch();
        way(&mut trip);
        trip.wait(0.6);
        assert_eq!((trip.drones(), trip.drone_cores()), (0, 1));
    }
}
