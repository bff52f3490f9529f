//! The bot's ships. Each is a disc in layers: the core in armour, then stores, guns and thrusters,
//! and armour again outside. It builds the largest that it can pay for.

use std::sync::Arc;

use glam::IVec2;
use hullsong_economy::{Pixels, Resource};
use hullsong_editor::{Draft, Editor, MAX_RUN_SIDE, Terms};
use hullsong_ship::{Catalogue, Design, Facing, Layout, Placement, Prototype, Ship};

/// What it builds with.
pub(crate) const KINDS: [&str; 7] =
    ["core", "armour", "laser", "thruster", "fuel-tank", "battery", "generator"];

/// A refit must gain this much value.
const WORTH_IT: f32 = 1.1;
const MOST_PAIRS_OF_GUNS: usize = 90;
/// Of a ship 10 m long: forward, back and sideways. A longer ship has to be quicker.
const ACCELERATION_M_S2: [f32; 3] = [34.0, 20.0, 22.0];
/// How long its guns should fire on the batteries, and on the tanks.
const FIRING_S: [f32; 2] = [55.0, 170.0];
/// The share of its guns' draw that its generators make.
const GENERATED: f32 = 0.7;

/// The best grade of each of [`KINDS`] that is owned, and of the repair bay and the lab if they are.
struct Kit<'a>([&'a Arc<Prototype>; KINDS.len()], [Option<&'a Arc<Prototype>>; 2]);

/// A design that is worth a refit, and leaves the `savings` untouched.
pub(crate) fn better_than(
    ship: &Ship,
    terms: &Terms,
    savings: Pixels,
    catalogue: &Catalogue,
) -> Option<Design> {
    let (value, purse) =
        (ship.layout().value().count() as f32, (terms.purse() - savings).count() as f32);
    if value + purse < value * WORTH_IT {
        return None;
    }
    let largest = largest(ship, terms, savings, catalogue);
    let is_worth_it = |it: &Layout| it.value().count() as f32 >= value * WORTH_IT;
    let better = largest
        .filter(is_worth_it)
        .or_else(|| upgraded(ship, terms, catalogue).filter(is_worth_it))?;
    Some(Design::clone(better.design()))
}

/// The largest of its designs that the ship and the purse would pay for.
pub(crate) fn largest(
    ship: &Ship,
    terms: &Terms,
    savings: Pixels,
    catalogue: &Catalogue,
) -> Option<Layout> {
    let best = |kind| terms.blueprints().best(kind, catalogue);
    let kit = Kit(
        KINDS.map(best).into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()?,
        ["repair-bay", "lab"].map(best),
    );
    let layout = |size| Layout::new(kit.design(size, ship), catalogue).ok();
    let is_within_reach = |&size: &usize| {
        layout(size)
            .and_then(|it| terms.check(&it).ok())
            .is_some_and(|bill| bill.balance(terms.purse()) >= savings.count().into())
    };
    let sizes: Vec<_> = (0..=MOST_PAIRS_OF_GUNS).collect();
    layout(*sizes[..sizes.partition_point(is_within_reach)].last()?)
}

/// The ship as it is, with better grades.
fn upgraded(ship: &Ship, terms: &Terms, catalogue: &Catalogue) -> Option<Layout> {
    let editor = Editor::new(Draft::of(ship.layout()));
    let plan = editor.plan(&terms.upgrade(editor.draft(), catalogue)).ok()?;
    Layout::new(plan.after().design(), catalogue).ok()
}

impl Kit<'_> {
    /// `size` is its pairs of guns. At 0 it has one pair and next to nothing else.
    fn design(&self, size: usize, old: &Ship) -> Design {
        let guns = size.max(1);
        use Facing::{Down, Left, Up};
        let Self([core, armour, laser, thruster, tank, battery, generator], [bay, lab]) = *self;
        // Every count is of pairs, one part to each side.
        let pairs = |wanted: f32, each: f32| {
            (wanted / each.max(f32::MIN_POSITIVE) / 2.0).ceil().clamp(1.0, 200.0) as usize
        };
        let holds =
            |part: &Prototype, it| part.machines.store.map_or(0.0, |store| store[it].units());
        let draw = laser
            .machines
            .gun
            .map_or(0.0, |it| it.cost[Resource::Electricity].units() / it.cooldown_s)
            * 2.0
            * guns as f32;
        let (makes, burns) = generator.machines.generator.map_or((0.0, 0.0), |it| {
            (it.electricity_per_s.units(), it.fuel_per_electricity as f32)
        });
        let mut stores = vec![
            (generator, size.min(pairs(draw * GENERATED, makes))),
            (battery, pairs(draw * FIRING_S[0] + 1.5, holds(battery, Resource::Electricity))),
            (tank, pairs(draw * burns * FIRING_S[1] + 60.0, holds(tank, Resource::Fuel))),
        ];
        stores.extend(bay.map(|it| (it, guns / 5)));
        stores.extend(lab.map(|it| (it, usize::from(guns > 3))));
        let (inner_armour, outer_armour) =
            if size == 0 { (0, 0) } else { (5 + guns / 2, 6 + 3 * guns) };
        let cells = 2
            * (guns * 2
                + inner_armour
                + outer_armour
                + stores.iter().map(|it| it.1).sum::<usize>());
        let (mass_kg, length_m) = (cells as f32 * 500.0, (cells as f32).sqrt() * 1.2);
        let thrust_n = thruster.machines.rocket.map_or(0.0, |it| it.thrust_n);
        let [forward, back, side] =
            ACCELERATION_M_S2.map(|it| pairs(it * (length_m / 10.0).sqrt() * mass_kg, thrust_n));

        let all = 2
            * (guns
                + inner_armour
                + outer_armour
                + forward
                + back
                + 2 * side
                + stores.iter().map(|it| it.1).sum::<usize>());
        let mut slip = Slip::new(all);
        slip.lay(armour, Up, inner_armour, |at| at.length_squared());
        // Spread out, so that one blast does not set off the next tank.
        stores.iter().rev().for_each(|&(part, pairs)| {
            slip.lay(part, Up, pairs, |at| {
                at.length_squared() + 2 * at.y + 999 * ((at.x + at.y) & 1)
            })
        });
        slip.lay(laser, Up, guns, |at| (at - IVec2::Y * 2).length_squared());
        let arm = (slip.radius * 3 / 5).max(2);
        slip.lay(thruster, Left, side, |at| at.distance_squared(IVec2::new(arm / 2, arm)));
        slip.lay(thruster, Left, side, |at| at.distance_squared(IVec2::new(arm / 2, -arm)));
        slip.lay(thruster, Up, forward, |at| at.distance_squared(IVec2::new(arm, -arm)));
        slip.lay(thruster, Down, back, |at| at.distance_squared(IVec2::new(arm, 0)));
        let design = old.layout().design();
        Design::new(design.name(), slip.finish(core, armour), Vec::new()).painted(design.colour())
    }
}

/// A disc of cells being filled, the two sides alike. The middle column is armour.
struct Slip {
    radius: i32,
    /// To starboard.
    free: Vec<IVec2>,
    parts: Vec<Placement>,
}

impl Slip {
    fn new(cells: usize) -> Self {
        let reach = MAX_RUN_SIDE / 2 - 1;
        let mut free: Vec<_> =
            (1..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y))).collect();
        free.sort_by_key(|at| (at.length_squared(), -at.y));
        free.truncate(cells / 2);
        Self {
            radius: free.iter().map(|at| at.y.abs()).max().unwrap_or(0),
            free,
            parts: Vec::new(),
        }
    }

    /// Lays `pairs` of a part in the free cells that cost the least.
    fn lay(&mut self, part: &Prototype, facing: Facing, pairs: usize, cost: impl Fn(IVec2) -> i32) {
        self.free.sort_by_key(|&at| cost(at));
        let opposite = if facing == Facing::Left { Facing::Right } else { facing };
        for at in self.free.drain(..pairs.min(self.free.len())) {
            let sides = [([at.x, at.y], facing), ([-at.x, at.y], opposite)];
            self.parts.extend(sides.map(|(at, facing)| Placement::new(&part.kind, at, facing)));
        }
    }

    fn finish(mut self, core: &Prototype, armour: &Prototype) -> Vec<Placement> {
        self.lay(armour, Facing::Up, usize::MAX, |_| 0);
        let spine =
            |y| Placement::new(&if y == 0 { core } else { armour }.kind, [0, y], Facing::Up);
        self.parts.into_iter().chain((-self.radius..=self.radius).map(spine)).collect()
    }
}
