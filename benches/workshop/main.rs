//! Times an edit of a large ship, the ship generator, and a tick of a large circuit.

#[path = "../support/microbench.rs"]
mod microbench;
mod window;

use std::{hint::black_box, sync::Arc};

use glam::IVec2;
use hullsong_content::Content;
use hullsong_economy::Pixels;
use hullsong_editor::{Draft, DraftAnalysis, Edit, Editor, Pattern, Replaces};
use hullsong_ship::{Controls, Design, Facing, Layout, Placement, Ship, Surroundings, Wire};
use hullsong_shipgen::Role;
use hullsong_ui::PadButton;

use self::{microbench::measure, window::Window};

/// The size of the large ship, which has 5,000 parts.
const SHIP_SIZE: IVec2 = IVec2::new(100, 50);
/// The pattern that fills the large ship. A tenth of it is thrusters, and a tenth is guns.
const PART_MIX: [&str; 20] = [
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
const GATE_COUNT: i32 = 1000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test` also runs benchmarks, but without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    microbench::print_heading();
    measure_edits(&content)?;
    measure_frames(&content)?;
    let generator = content.generator_for_tier(9);
    measure("Generating a ship of 20,000 Pixels", 400, |round| {
        let seed = round as u64;
        let style = content.design_book().style_from_number(seed);
        let recipe = generator.recipe(Role::from_number(seed), style, seed);
        generator.build(&recipe, Pixels::new(20_000))
    });

    let mut ship = Ship::new(Arc::new(Layout::new(circuit(), content.catalogue())?));
    let mut controls = Controls::default();
    let rules = content.rules().ships();
    measure("A tick of a ship of 1,000 gates", 20_000, |tick| {
        controls.buttons[0] = tick % 3 == 0;
        ship.run(&controls, &Surroundings::default(), &rules, &mut Vec::new());
    });
    Ok(())
}

fn measure_edits(content: &Content) -> Result<(), Box<dyn std::error::Error>> {
    let mut editor = Editor::new(Draft::of(&Layout::new(large_ship(), content.catalogue())?));
    let kinds: Vec<_> = content
        .catalogue()
        .iter()
        .filter(|prototype| ["thruster", "armour"].contains(&prototype.kind.as_str()))
        .collect();
    let cell = |round: usize| IVec2::new(1 + round as i32 % 98, 1 + round as i32 / 98);
    measure("An edit of 5,000 parts, with figures and advice", 400, |round| {
        let pattern = Pattern::of_part(kinds[round % 2].clone(), Facing::ALL[round / 2 % 4]);
        // The part goes beyond the nose, so that every edit changes the ship.
        let edit = Edit::Place {
            pattern,
            at: cell(round) + IVec2::new(0, SHIP_SIZE.y - 1),
            mirror: None,
            replaces: Replaces::Anything,
        };
        let is_applied = editor.plan(&edit).and_then(|plan| editor.apply(plan)).is_ok();
        assert!(
            is_applied
                && black_box(DraftAnalysis::of(editor.draft(), content.catalogue())).is_some()
        );
    });
    let analysis =
        DraftAnalysis::of(editor.draft(), content.catalogue()).ok_or("the draft has no parts")?;
    measure("What erasing one of them would cut loose", 400, |round| {
        analysis.cut_loose_by(&Vec::from_iter(editor.draft().part_at(cell(round))))
    });
    Ok(())
}

/// Times whole frames of the workshop, with every overlay on and all of the large ship in sight.
fn measure_frames(content: &Arc<Content>) -> Result<(), Box<dyn std::error::Error>> {
    let mut window = Window::editing(Layout::new(large_ship(), content.catalogue())?, content)?;
    window.draw_interface();
    let plain = window.draw_interface();
    for overlay in ["Arcs", "Heat", "Load", "Cover"] {
        window.click(overlay)?;
    }
    assert!(window.draw_interface() > plain + 5_000, "the overlays are on");
    window.tap(PadButton::Right);
    // The cursor is inside the ship, where a part is erased and placed by turns.
    let edit = |window: &mut Window, round: usize| {
        window.tap([PadButton::West, PadButton::South][round % 2]);
        window.draw_interface()
    };
    measure("A frame of it with every overlay on", 400, |_| window.draw_interface());
    measure("The same with an edit", 400, |round| edit(&mut window, round));
    measure("The same with the ship's new picture", 400, |round| {
        (edit(&mut window, round), window.scene())
    });
    Ok(())
}

fn large_ship() -> Design {
    let place = |index: i32| {
        let x = index % SHIP_SIZE.x;
        let y = index / SHIP_SIZE.x;
        let kind =
            if index == 0 { "core" } else { PART_MIX[(x + 3 * y) as usize % PART_MIX.len()] };
        let mut part = Placement::new(kind, [x, y], Facing::ALL[(x / 10 + y) as usize % 4]);
        part.id = (kind == "not").then(|| format!("gate{index}"));
        part
    };
    let parts: Vec<_> = (0..SHIP_SIZE.element_product()).map(place).collect();
    let gates: Vec<_> = parts.iter().filter_map(|part| part.id.as_ref()).collect();
    let wires = gates
        .windows(2)
        .map(|pair| Wire::new(format!("{}.out", pair[0]), format!("{}.in", pair[1])));
    Design::new("Large", parts.clone(), wires.collect())
}

/// One long chain of AND, OR, NOT and latch, whose second inputs reach forward into loops.
fn circuit() -> Design {
    let mut parts = vec![Placement::new("core", [0, -1], Facing::Up)];
    let mut wires = Vec::new();
    for gate in 0..GATE_COUNT {
        let gate_kinds: [(_, &[_]); 4] = [
            ("and", &["a", "b"]),
            ("not", &["in"]),
            ("or", &["a", "b"]),
            ("latch", &["set", "reset"]),
        ];
        // The order of kinds is irregular, so that the branch predictor cannot guess the next one.
        let (kind, inputs) = gate_kinds[(gate * gate / 7 + gate / 3) as usize % 4];
        let mut part = Placement::new(kind, [gate % 40, gate / 40], Facing::Up);
        part.id = Some(format!("gate{gate}"));
        parts.push(part);
        let previous =
            if gate == 0 { "core.button1".into() } else { format!("gate{}.out", gate - 1) };
        let sources = [previous, format!("gate{}.out", (gate * 37 + 11) % GATE_COUNT)];
        wires.extend(
            sources
                .iter()
                .zip(inputs)
                .map(|(from, to)| Wire::new(from, format!("gate{gate}.{to}"))),
        );
    }
    Design::new("Circuit", parts, wires)
}
