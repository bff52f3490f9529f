//! What an edit costs on a large ship, and what a large circuit costs in a tick.

#[path = "support/clock.rs"]
mod clock;

use std::{hint::black_box, sync::Arc};

use glam::IVec2;
use hullsong_content::Content;
use hullsong_editor::{Draft, Edit, Editor, Pattern, Survey};
use hullsong_ship::{Controls, Design, Facing, Layout, Placement, Ship, Surroundings, Wire};

use self::clock::time;

/// 5,000 parts, of which a tenth are thrusters and a tenth are guns.
const SHIP: IVec2 = IVec2::new(100, 50);
const MIX: [&str; 20] = [
    "thruster",
    "hull",
    "armour",
    "laser",
    "hull",
    "battery",
    "hull",
    "fuel-tank",
    "armour",
    "not",
    "thruster",
    "hull",
    "armour",
    "cannon",
    "hull",
    "magazine",
    "hull",
    "generator",
    "armour",
    "hull",
];
const GATES: i32 = 1000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Content::stock()?;
    clock::heading();
    edits(&content)?;

    let mut ship = Ship::new(Arc::new(Layout::new(circuit(), content.catalogue())?));
    let (mut controls, rules) = (Controls::default(), content.rules().ships());
    time("A tick of a ship of 1,000 gates", 20_000, |tick| {
        controls.buttons[0] = tick % 3 == 0;
        ship.run(&controls, &Surroundings::default(), &rules, &mut Vec::new());
    });
    Ok(())
}

fn edits(content: &Content) -> Result<(), Box<dyn std::error::Error>> {
    let mut editor = Editor::new(Draft::of(&Layout::new(large_ship(), content.catalogue())?));
    let kinds: Vec<_> = content
        .catalogue()
        .iter()
        .filter(|it| ["thruster", "armour"].contains(&&*it.kind))
        .collect();
    let cell = |round: usize| IVec2::new(1 + round as i32 % 98, 1 + round as i32 / 98);
    time("An edit of 5,000 parts, with figures and advice", 400, |round| {
        let pattern = Pattern::of_part(kinds[round % 2].clone(), Facing::ALL[round / 2 % 4]);
        // Beyond the nose, so that each one is a change.
        let edit = Edit::Place {
            pattern,
            at: cell(round) + IVec2::new(0, SHIP.y - 1),
            mirror: None,
            replaces: true,
        };
        let is_made = editor.plan(&edit).and_then(|plan| editor.apply(plan)).is_ok();
        assert!(is_made && black_box(Survey::of(editor.draft(), content.catalogue())).is_some());
    });
    let survey = Survey::of(editor.draft(), content.catalogue()).ok_or("it has no parts")?;
    time("What erasing one of them would cut loose", 400, |round| {
        black_box(survey.cut_loose_by(&Vec::from_iter(editor.draft().part_at(cell(round)))));
    });
    Ok(())
}

fn large_ship() -> Design {
    let place = |index: i32| {
        let (x, y) = (index % SHIP.x, index / SHIP.x);
        let kind = if index == 0 { "core" } else { MIX[(x + 3 * y) as usize % MIX.len()] };
        let mut part = Placement::new(kind, [x, y], Facing::ALL[(x / 10 + y) as usize % 4]);
        part.id = (kind == "not").then(|| format!("gate{index}"));
        part
    };
    let parts: Vec<_> = (0..SHIP.element_product()).map(place).collect();
    let gates: Vec<_> = parts.iter().filter_map(|part| part.id.as_ref()).collect();
    let wires = gates
        .windows(2)
        .map(|pair| Wire::new(format!("{}.out", pair[0]), format!("{}.in", pair[1])));
    Design::new("Large", parts.clone(), wires.collect())
}

/// One long chain of AND, OR, NOT and latch, whose second inputs reach forward into loops.
fn circuit() -> Design {
    let (mut parts, mut wires) = (vec![Placement::new("core", [0, -1], Facing::Up)], Vec::new());
    for gate in 0..GATES {
        let sorts: [(_, &[_]); 4] = [
            ("and", &["a", "b"]),
            ("not", &["in"]),
            ("or", &["a", "b"]),
            ("latch", &["set", "reset"]),
        ];
        // Out of step, so that the processor cannot guess the next kind.
        let (kind, inputs) = sorts[(gate * gate / 7 + gate / 3) as usize % 4];
        let mut part = Placement::new(kind, [gate % 40, gate / 40], Facing::Up);
        part.id = Some(format!("gate{gate}"));
        parts.push(part);
        let before =
            if gate == 0 { "core.button1".into() } else { format!("gate{}.out", gate - 1) };
        let sources = [before, format!("gate{}.out", (gate * 37 + 11) % GATES)];
        wires.extend(
            sources
                .iter()
                .zip(inputs)
                .map(|(from, to)| Wire::new(from, format!("gate{gate}.{to}"))),
        );
    }
    Design::new("Circuit", parts, wires)
}
