//! Whether design decides a fight, and whether there are many good designs. `--nocapture` prints the
//! figures. The ignored tests breed ships, and take minutes.

use std::{collections::BTreeSet, sync::Arc};

use glam::IVec2;
use hullsong_content::{Content, Seed};
use hullsong_economy::Pixels;
use hullsong_game::{Tournament, duel_score};
use hullsong_ship::{
    Design, DesignPilot, Facing, Layout, Outline, Part, Placement, Prototype, Wire, cells_between,
};
use hullsong_shipgen::{Breeder, Recipe, Role};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::support::{content, mean, stock};

/// The tiers that are measured, each with what a player's ship is worth there.
const BUDGETS: [(u32, Pixels); 3] =
    [(3, Pixels::new(2500)), (6, Pixels::new(8000)), (9, Pixels::new(20_000))];
/// As many as `hullsong breed` runs by default.
const GENERATIONS: u32 = 12;

/// The seed of everything here, which `HULLSONG_SEED` changes.
fn seed_for(purpose: &str) -> u64 {
    Seed::from_text(&std::env::var("HULLSONG_SEED").unwrap_or("reported".into())).derive(purpose)
}

/// The first ship's score over some `rounds` with the ace at both helms, with a draw counting half.
fn score(ships: [&Arc<Layout>; 2], rounds: u32) -> f32 {
    let entries = ships.map(|ship| (ship.clone(), DesignPilot::Ace));
    let duel =
        Tournament::new(entries.into(), rounds, Seed::from_text(&seed_for("duels").to_string()));
    let content = content();
    let points = |index| match duel.play(&content, index).expect("the match exists").winner {
        Some(winner) => f32::from(winner == 0),
        None => 0.5,
    };
    mean(Vec::from_par_iter((0..rounds as usize).into_par_iter().map(points)))
}

fn compile(parts: Vec<Placement>, wires: Vec<Wire>) -> Arc<Layout> {
    Arc::new(
        Layout::new(Design::new("Changed", parts, wires), content().catalogue())
            .expect("it is whole"),
    )
}

/// A ship of these `parts`, each in the first of the `cells` where it fits and touches another. Wedges
/// become blocks, which join on every side.
fn packed(parts: Vec<&Part>, cells: &[IVec2]) -> Arc<Layout> {
    let content = content();
    let as_blocks = |part: &Part| match (part.prototype().outline, &*part.prototype().kind) {
        (Outline::Block, kind) => vec![(kind.to_owned(), part.facing())],
        (Outline::Wedge, "hull-wedge") => vec![("hull".into(), Facing::Up)],
        (Outline::Wedge, _) => {
            vec![("armour".into(), Facing::Up); part.prototype().cells().div_ceil(2) as usize]
        }
    };
    let mut taken = BTreeSet::<[i32; 2]>::new();
    let place = |(kind, facing): (String, Facing)| {
        let prototype = content.catalogue().get(&kind).expect("it is a stock part");
        let footprint = |at| {
            let (low, high) = prototype.footprint(at, facing);
            cells_between(low, high)
        };
        let is_taken = |cell: IVec2| taken.contains(&cell.to_array());
        let touches = |cell| Facing::ALL.iter().any(|side| is_taken(cell + side.turn(IVec2::Y)));
        let fits = |&&at: &&IVec2| {
            !footprint(at).any(is_taken) && (taken.is_empty() || footprint(at).any(touches))
        };
        let at = *cells.iter().find(fits).expect("there is room");
        taken.extend(footprint(at).map(|cell| cell.to_array()));
        Placement::new(kind, at.into(), facing)
    };
    compile(parts.into_iter().flat_map(as_blocks).map(place).collect(), Vec::new())
}

/// The cells round the origin, the nearest first.
fn disc_cells() -> Vec<IVec2> {
    let mut cells = Vec::from_iter(cells_between(IVec2::splat(-16), IVec2::splat(16)));
    cells.sort_by_key(|cell| cell.length_squared());
    cells
}

/// The parts of a `ship` as a disc: the core, then the machinery, and the plating outside.
fn packed_as_disc(ship: &Layout) -> Arc<Layout> {
    let mut parts = Vec::from_iter(ship.parts());
    parts.sort_by_key(|part| {
        (!part.machines().core, part.prototype().is_plating(), part.prototype().health as u32)
    });
    packed(parts, &disc_cells())
}

/// The parts of a `ship` in random places, within its own outline as far as they fit.
fn shuffled(ship: &Layout, seed: u64) -> Arc<Layout> {
    let mut parts = Vec::from_iter(ship.parts());
    parts.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let mut cells = disc_cells();
    cells.sort_by_key(|&cell| ship.grid().part_at(cell + ship.grid().size() / 2).is_none());
    packed(parts, &cells)
}

#[test]
fn a_stock_ship_beats_its_own_parts_as_a_disc_and_in_a_shuffle() {
    let ships =
        ["starter", "fly-3", "hawk-3", "vulture-4", "fly-7", "hawk-8", "vulture-7"].map(stock);
    let against_disc = mean(ships.iter().map(|ship| score([ship, &packed_as_disc(ship)], 6)));
    let shuffles =
        ships.iter().flat_map(|ship| (0..6).map(move |index| (ship, seed_for("shuffle") ^ index)));
    let against_shuffle =
        mean(shuffles.map(|(ship, seed)| score([ship, &shuffled(ship, seed)], 2)));
    println!("against a disc {against_disc:.2}, and against a shuffle {against_shuffle:.2}");
    assert!(against_disc >= 0.65 && against_shuffle >= 0.9, "{against_disc} {against_shuffle}");
}

fn generated(
    content: &Content,
    role: Role,
    index: u64,
    (tier, budget): (u32, Pixels),
    adjust: impl Fn(&mut Recipe),
) -> Arc<Layout> {
    let generator = content.generator_for_tier(tier);
    let seed = seed_for(&format!("{role} {tier} {index}"));
    let mut recipe = generator.recipe(role, content.design_book().style_from_number(seed), seed);
    adjust(&mut recipe);
    Arc::new(generator.build(&recipe, budget).expect("the budget is enough"))
}

/// The `ship` with an enemy sensor in place of its last cell of plating, which aims all its guns.
fn aimed_by_sensor(ship: &Layout) -> Arc<Layout> {
    let mut parts = ship.design().parts().to_vec();
    let mut wires = Vec::new();
    for (index, part) in ship.parts().iter().enumerate() {
        if part.machines().gun.is_some() && !part.machines().core {
            parts[index].id = Some(format!("gun{index}"));
            wires.extend(
                ["aim", "lead"]
                    .map(|port| Wire::new(format!("eye.{port}"), format!("gun{index}.{port}"))),
            );
        }
    }
    let is_plain = |part: &Part| {
        part.prototype().is_plating()
            && part.joints().len() == 4
            && part.prototype().outline == Outline::Block
    };
    let sensor = &mut parts[ship.parts().iter().rposition(is_plain).expect("it has plating")];
    sensor.kind = "enemy-sensor".into();
    sensor.id = Some("eye".into());
    compile(parts, wires)
}

#[test]
fn a_sensor_aims_about_as_well_as_the_ace() {
    let roles = [Role::Brawler, Role::Sniper, Role::Beam, Role::Skirmisher];
    let ships = BUDGETS[..2].iter().flat_map(|&budget| {
        (0..16).map(move |index| {
            generated(&content(), roles[index as usize % 4], index, budget, |_| {})
        })
    });
    let sensor = mean(ships.map(|ship| score([&aimed_by_sensor(&ship), &ship], 6)));
    println!("a sensor scores {sensor:.2} against the ace");
    assert!((0.4..=0.65).contains(&sensor), "{sensor}");
}

fn bred(
    ancestors: &[Arc<Layout>],
    role: Option<Role>,
    (tier, budget): (u32, Pixels),
    generations: u32,
) -> Arc<Layout> {
    let content = content();
    let generator = content.generator_for_tier(tier);
    let seed = seed_for(&format!("breeding {role:?} {tier}"));
    let mut breeder =
        Breeder::new(&generator, ancestors, budget, role, seed).expect("the budget is enough");
    (0..generations).for_each(|_| breeder.step(|ships, seed| duel_score(&content, ships, seed)));
    breeder.champion().clone()
}

/// The weapons and the defences of a `ship`, by their base kinds.
fn armament(ship: &Layout) -> BTreeSet<&str> {
    use hullsong_ship::PartGroup::{Defence, Weapons};
    let parts = ship.parts().iter().map(|part| &**part.prototype());
    parts
        .filter(|part| matches!(part.group, Weapons | Defence))
        .map(|part| part.base_kind())
        .collect()
}

#[test]
#[ignore = "it breeds 24 ships"]
fn the_champion_of_every_role_scores_30_to_70_percent_and_loses_to_another() {
    let mut misses = Vec::new();
    for budget in BUDGETS {
        println!(
            "\n| Tier {} | {} | Score | Carries |",
            budget.0,
            Role::ALL.map(Role::name).join(" | ")
        );
        let champions = Role::ALL.map(|role| bred(&[], Some(role), budget, GENERATIONS));
        let mut table = [[0.0; 8]; 8];
        for (one, other) in (0..8).flat_map(|one| (0..one).map(move |other| (one, other))) {
            table[one][other] = score([&champions[one], &champions[other]], 10);
            table[other][one] = 1.0 - table[one][other];
        }
        for (own, (role, row)) in Role::ALL.into_iter().zip(table).enumerate() {
            let total = row.iter().sum::<f32>() / 7.0;
            let cells = (0..8).map(|other| {
                if other == own {
                    String::new()
                } else {
                    format!("{}", (20.0 * row[other]).round() / 2.0)
                }
            });
            let carries = Vec::from_iter(armament(&champions[own])).join(", ");
            println!(
                "| {role} | {} | {:.0}% | {carries} |",
                Vec::from_iter(cells).join(" | "),
                100.0 * total
            );
            let has_counter = (0..8).any(|other| other != own && row[other] < 0.401);
            misses.extend(
                (!(0.295..0.705).contains(&total) || !has_counter).then_some((role, budget.0)),
            );
        }
    }
    assert_eq!(misses, []);
}

/// The score against generated ships of a ship that is bred from ships with a `part`, or `None` if
/// breeding drops the part.
fn score_when_bred_with(part: &Prototype, budget: (u32, Pixels)) -> Option<f32> {
    let content = content();
    let names_it =
        |&role: &Role| content.design_book().role(role).kinds().any(|kind| *kind == part.kind);
    let role = Role::ALL.into_iter().find(names_it).unwrap_or(Role::Brawler);
    let with_part = |recipe: &mut Recipe| match &part.machines {
        machines if machines.gun.is_some() => recipe.gun = Some(part.kind.clone()),
        machines if machines.mirror.is_some() => recipe.skin = Some(part.kind.clone()),
        _ => recipe.extras.insert(0, part.kind.clone()),
    };
    let has_part = |ship: &Arc<Layout>| armament(ship).contains(&*part.kind);
    let ancestors = (0..8).map(|index| generated(&content, role, index, budget, with_part));
    let champion = bred(&Vec::from_iter(ancestors.filter(has_part)), None, budget, 2);
    let opponents = (8..11)
        .flat_map(|index| Role::ALL.map(|role| generated(&content, role, index, budget, |_| {})));
    has_part(&champion).then(|| mean(opponents.map(|opponent| score([&champion, &opponent], 2))))
}

#[test]
#[ignore = "it breeds a ship for each weapon and defence"]
fn every_weapon_and_defence_is_on_a_bred_ship_that_scores_over_half() {
    use hullsong_ship::PartGroup::{Defence, Weapons};
    let content = content();
    let budgets_for = |part| {
        let run = content.run();
        BUDGETS.into_iter().filter(move |&(tier, _)| run.is_sold_by(tier, part))
    };
    let parts = content.catalogue().iter().filter(|part| {
        // A warhead is no use without a drone and its wires, which the generator does not design.
        matches!(part.group, Weapons | Defence)
            && part.grade() == 1
            && !part.is_plating()
            && !part.machines.detonator
    });
    let mut misses = Vec::new();
    for part in parts.filter(|part| budgets_for(part).next().is_some()) {
        let first_success = budgets_for(part).find_map(|budget| {
            Some((budget.0, score_when_bred_with(part, budget).filter(|&total| total > 0.5)?))
        });
        match first_success {
            Some((tier, total)) => println!("| {} | {tier} | {:.0}% |", part.name, 100.0 * total),
            None => misses.push(&part.kind),
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
}
