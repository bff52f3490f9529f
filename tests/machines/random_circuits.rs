//! Circuits wired at random, with the worst settings that a file can hold.

use std::sync::Arc;

use hullsong_arena::Arena;
use hullsong_editor::{Draft, DraftAnalysis, Edit, Editor, Pattern, PortRef, Replaces};
use hullsong_ship::{Facing, Layout, MAX_SIGNAL, Port, Prototype, Setting};
use proptest::{prelude::*, sample::Index};

use super::{TestFlight, circuit};
use crate::support::{content, fixed_cases, stock};

const NUMBERS: [f32; 8] = [0.0, -0.0, 1.0, -1.0, 1e-38, 0.5, MAX_SIGNAL, -MAX_SIGNAL];

fn random_circuit(kinds: &[Index], wires: &[[Index; 2]], numbers: &[(Index, f32)]) -> Arc<Layout> {
    let content = content();
    let has_ports = |part: &&Arc<Prototype>| {
        let machines = &part.machines;
        !machines.core && machines.inputs().chain(machines.outputs()).next().is_some()
    };
    let catalogue: Vec<_> =
        content.catalogue().iter().filter(has_ports).filter(|part| part.size == [1, 1]).collect();
    let base =
        circuit(&["a fuel-tank", "b battery", "c magazine", "d thruster", "e fuel-tank"], &[]);
    let mut editor = Editor::new(Draft::of(&base));
    let mut apply = |edit: &dyn Fn(&Draft) -> Edit| {
        editor.plan(&edit(editor.draft())).and_then(|plan| editor.apply(plan)).ok();
    };
    for (place, kind) in (0..).zip(kinds) {
        let pattern =
            Pattern::of_part((*kind.get(&catalogue)).clone(), Facing::ALL[place as usize % 4]);
        let at = [place % 6, 1 + place / 6].into();
        apply(&|_| Edit::Place {
            pattern: pattern.clone(),
            at,
            mirror: None,
            replaces: Replaces::Nothing,
        });
    }
    let ports_of = |draft: &Draft, are_inputs: bool| -> Vec<(PortRef, &'static Port)> {
        let of_part = |(part, placed): (_, &hullsong_editor::PlacedPart)| {
            let machines = &placed.prototype().machines;
            let ports: Vec<_> =
                if are_inputs { machines.inputs().collect() } else { machines.outputs().collect() };
            ports.into_iter().map(move |port| (PortRef { part, port: port.name }, port))
        };
        draft.parts().flat_map(of_part).collect()
    };
    for [from, to] in wires {
        apply(&|draft| {
            let mut outputs = ports_of(draft, false);
            let (to, input) = *to.get(&ports_of(draft, true));
            outputs.retain(|(_, output)| output.signal == input.signal);
            Edit::Connect(vec![[from.get(&outputs).0, to]])
        });
    }
    for &(input, number) in numbers {
        apply(&|draft| {
            Edit::Set(vec![input.get(&ports_of(draft, true)).0], Some(Setting::Number(number)))
        });
    }
    DraftAnalysis::of(editor.draft(), content.catalogue()).expect("it has parts").layout().clone()
}

proptest! {
    #![proptest_config(fixed_cases(150))]

    #[test]
    fn no_circuit_hangs_a_tick_or_puts_nan_into_the_physics(
        kinds in prop::collection::vec(any::<Index>(), 6..40),
        wires in prop::collection::vec(any::<[Index; 2]>(), 0..120),
        numbers in prop::collection::vec((any::<Index>(), prop::sample::select(&NUMBERS)), 0..60),
        (buttons, flight_assist) in any::<([bool; 4], bool)>(),
    ) {
        let mut flight = TestFlight::new(random_circuit(&kinds, &wires, &numbers));
        flight.add(stock("fly-1"), [15.0, 5.0], [-5.0, 0.0]);
        flight.helm.buttons = buttons;
        flight.helm.triggers = [true; 2];
        flight.helm.flight_assist = flight_assist;
        flight.run(1.5);
        for vessel in flight.arena.vessels() {
            let motion = vessel.motion();
            let ship = vessel.ship();
            prop_assert!(motion.position.is_finite() && motion.velocity.is_finite(), "{motion:?}");
            prop_assert!(motion.rotation.is_finite() && motion.spin.is_finite(), "{motion:?}");
            for (part, _) in ship.live_parts() {
                prop_assert!(ship.heat(part).is_finite() && ship.swivel_rad(part).is_finite());
            }
        }
        prop_assert!(flight.arena.shells().iter().all(|shell| shell.position().is_finite()));
        let record = flight.arena.record();
        let physics = flight.arena.physics_snapshot();
        let restored =
            Arena::restore(record, physics.as_deref(), content().rules(), content().catalogue());
        prop_assert!(restored.is_ok(), "it can be saved: {:?}", restored.err());
    }
}

#[test]
fn a_number_that_doubles_itself_for_ever_stays_finite() {
    let parts = ["square multiply", "more sum b = 2", "engine thruster", "tank fuel-tank"];
    let wires = [
        "more.out square.a",
        "more.out square.b",
        "square.out more.a",
        "more.difference engine.throttle",
    ];
    let mut flight = TestFlight::new(circuit(&parts, &wires));
    flight.run(1.0);
    assert_eq!(super::read(flight.vessel(flight.own).ship(), "square.out"), MAX_SIGNAL);
    assert!(flight.motion().velocity.is_finite() && flight.motion().velocity.length() > 1.0);
}
