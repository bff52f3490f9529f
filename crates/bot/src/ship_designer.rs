//! Designs the bot's ships. Each is a symmetric disc in layers: the core in armour, then stores,
//! guns and thrusters, and armour again outside.

use glam::IVec2;
use hullsong_economy::{Pixels, Resource};
use hullsong_editor::{Draft, Editor, MAX_RUN_SIDE, RefitPricing};
use hullsong_ship::{Catalogue, Design, Facing, Layout, Placement, Prototype, Ship};

/// The kinds of part that every design needs.
pub(crate) const REQUIRED_KINDS: [&str; 7] =
    ["core", "armour", "laser", "thruster", "fuel-tank", "battery", "generator"];
/// The kinds of part that a design includes if they are owned, the most wanted first.
pub(crate) const OPTIONAL_KINDS: [&str; 2] = ["repair-bay", "lab"];

/// A refit must multiply the ship's value by at least this.
const MIN_VALUE_GAIN: f32 = 1.1;
const MAX_GUN_PAIRS: usize = 90;
/// The accelerations wanted of a ship that is 10 m long. A longer ship has to be quicker.
const FORWARD_M_S2: f32 = 34.0;
const BACKWARD_M_S2: f32 = 20.0;
const SIDEWAYS_M_S2: f32 = 22.0;
/// How long the guns should be able to fire on the batteries' charge.
const BATTERY_ENDURANCE_S: f32 = 55.0;
/// How long the guns should be able to fire on the tanks' fuel.
const FUEL_ENDURANCE_S: f32 = 170.0;
/// The share of the guns' draw of electricity that the generators make.
const GENERATED_SHARE: f32 = 0.7;

/// Designs replacements for one ship, within what the player owns and can pay for.
#[derive(Clone, Copy)]
pub(crate) struct ShipDesigner<'a> {
    pub(crate) ship: &'a Ship,
    pub(crate) pricing: &'a RefitPricing,
    pub(crate) catalogue: &'a Catalogue,
}

impl ShipDesigner<'_> {
    /// A layout that is worth a refit: the largest that leaves `savings` unspent, or else the
    /// current one with better grades of its parts.
    pub(crate) fn improvement(self, savings: Pixels) -> Option<Layout> {
        let value = self.ship.layout().value().count() as f32;
        let budget = (self.pricing.purse() - savings).count() as f32;
        let min_value = value * MIN_VALUE_GAIN;
        if value + budget < min_value {
            return None;
        }
        let is_worthwhile = |layout: &Layout| layout.value().count() as f32 >= min_value;
        let largest = self.largest_affordable(savings).filter(is_worthwhile);
        largest.or_else(|| self.with_better_grades().filter(is_worthwhile))
    }

    /// The largest layout that the ship's parts and the purse pay for, leaving `savings` unspent.
    pub(crate) fn largest_affordable(self, savings: Pixels) -> Option<Layout> {
        let kit = PartKit::best_owned(self.pricing, self.catalogue)?;
        let current = self.ship.layout().design();
        let layout = |size| {
            let design = Design::new(current.name(), kit.placements(size), Vec::new());
            Layout::new(design.with_colour(current.colour()), self.catalogue).ok()
        };
        let is_affordable = |&size: &usize| {
            let bill = layout(size).and_then(|layout| self.pricing.check(&layout).ok());
            bill.is_some_and(|bill| bill.balance(self.pricing.purse()) >= savings.count().into())
        };
        let sizes: Vec<_> = (0..=MAX_GUN_PAIRS).collect();
        layout(sizes.partition_point(is_affordable).checked_sub(1)?)
    }

    fn with_better_grades(self) -> Option<Layout> {
        let editor = Editor::new(Draft::of(self.ship.layout()));
        let plan = editor.plan(&self.pricing.upgrade(editor.draft(), self.catalogue)).ok()?;
        Layout::new(plan.after().design(), self.catalogue).ok()
    }
}

/// The best grade that the player owns of each kind of part in a design.
struct PartKit<'a> {
    core: &'a Prototype,
    armour: &'a Prototype,
    laser: &'a Prototype,
    thruster: &'a Prototype,
    tank: &'a Prototype,
    battery: &'a Prototype,
    generator: &'a Prototype,
    repair_bay: Option<&'a Prototype>,
    lab: Option<&'a Prototype>,
}

impl<'a> PartKit<'a> {
    fn best_owned(pricing: &RefitPricing, catalogue: &'a Catalogue) -> Option<Self> {
        let best = |kind| pricing.blueprints().best(kind, catalogue).map(AsRef::as_ref);
        let [core, armour, laser, thruster, tank, battery, generator] = REQUIRED_KINDS.map(best);
        let [repair_bay, lab] = OPTIONAL_KINDS.map(best);
        Some(Self {
            core: core?,
            armour: armour?,
            laser: laser?,
            thruster: thruster?,
            tank: tank?,
            battery: battery?,
            generator: generator?,
            repair_bay,
            lab,
        })
    }

    /// The parts of a ship with `size` pairs of guns. Size 0 has one pair and next to nothing else.
    /// Every count here is of pairs, with one part on each side of the ship.
    fn placements(&self, size: usize) -> Vec<Placement> {
        let guns = size.max(1);
        let support = self.support_parts(size);
        let support_pairs: usize = support.iter().map(|&(_, pairs)| pairs).sum();
        let inner_armour = if size == 0 { 0 } else { 5 + guns / 2 };
        let outer_armour = if size == 0 { 0 } else { 6 + 3 * guns };
        let unpowered_pairs = guns + inner_armour + outer_armour + support_pairs;

        // The thrusters are sized for an estimate of the ship, which has as many of them as of
        // guns.
        let estimated_cells = (2 * (unpowered_pairs + guns)) as f32;
        let mass_kg = estimated_cells * 500.0;
        let length_m = estimated_cells.sqrt() * 1.2;
        let thrust_n = self.thruster.machines.rocket.map_or(0.0, |rocket| rocket.thrust_n);
        let thrusters_for =
            |m_s2: f32| pairs_needed(m_s2 * (length_m / 10.0).sqrt() * mass_kg, thrust_n);
        let forward = thrusters_for(FORWARD_M_S2);
        let backward = thrusters_for(BACKWARD_M_S2);
        let sideways = thrusters_for(SIDEWAYS_M_S2);

        let mut disc = MirroredDisc::new(unpowered_pairs + forward + backward + 2 * sideways);
        disc.place(self.armour, Facing::Up, inner_armour, IVec2::length_squared);
        // Support parts go on a chequerboard, so that one tank's blast does not set off the next.
        let chequered =
            |cell: IVec2| cell.length_squared() + 2 * cell.y + 999 * ((cell.x + cell.y) & 1);
        for &(part, pairs) in support.iter().rev() {
            disc.place(part, Facing::Up, pairs, chequered);
        }
        let near = |x, y| move |cell: IVec2| cell.distance_squared(IVec2::new(x, y));
        disc.place(self.laser, Facing::Up, guns, near(0, 2));
        let lever = (disc.radius * 3 / 5).max(2);
        disc.place(self.thruster, Facing::Left, sideways, near(lever / 2, lever));
        disc.place(self.thruster, Facing::Left, sideways, near(lever / 2, -lever));
        disc.place(self.thruster, Facing::Up, forward, near(lever, -lever));
        disc.place(self.thruster, Facing::Down, backward, near(lever, 0));
        disc.finish(self.core, self.armour)
    }

    /// The generators, stores and extras of a ship of `size`, each with its number of pairs.
    fn support_parts(&self, size: usize) -> Vec<(&'a Prototype, usize)> {
        let guns = size.max(1);
        let capacity = |part: &Prototype, resource| {
            part.machines.store.map_or(0.0, |store| store[resource].units())
        };
        let laser = self.laser.machines.gun;
        let laser_draw =
            laser.map_or(0.0, |gun| gun.cost[Resource::Electricity].units() / gun.cooldown_s);
        let draw_per_s = laser_draw * 2.0 * guns as f32;
        let generator = self.generator.machines.generator;
        let output_per_s = generator.map_or(0.0, |generator| generator.electricity_per_s.units());
        let fuel_per_unit =
            generator.map_or(0.0, |generator| generator.fuel_per_electricity as f32);

        let electricity = draw_per_s * BATTERY_ENDURANCE_S + 1.5;
        let fuel = draw_per_s * fuel_per_unit * FUEL_ENDURANCE_S + 60.0;
        let mut parts = vec![
            (self.generator, size.min(pairs_needed(draw_per_s * GENERATED_SHARE, output_per_s))),
            (
                self.battery,
                pairs_needed(electricity, capacity(self.battery, Resource::Electricity)),
            ),
            (self.tank, pairs_needed(fuel, capacity(self.tank, Resource::Fuel))),
        ];
        parts.extend(self.repair_bay.map(|bay| (bay, guns / 5)));
        parts.extend(self.lab.map(|lab| (lab, usize::from(guns > 3))));
        parts
    }
}

/// The number of pairs of parts that provide `total`, if one part provides `each`.
fn pairs_needed(total: f32, each: f32) -> usize {
    (total / each.max(f32::MIN_POSITIVE) / 2.0).ceil().clamp(1.0, 200.0) as usize
}

/// A disc of cells that is filled with its two sides alike. The middle column is kept for armour
/// and the core.
struct MirroredDisc {
    radius: i32,
    /// The empty cells of the starboard side.
    free_cells: Vec<IVec2>,
    parts: Vec<Placement>,
}

impl MirroredDisc {
    /// A disc with room for a number of `pairs`, or the largest that a run allows.
    fn new(pairs: usize) -> Self {
        let limit = MAX_RUN_SIDE / 2 - 1;
        let mut free_cells: Vec<_> =
            (1..=limit).flat_map(|x| (-limit..=limit).map(move |y| IVec2::new(x, y))).collect();
        free_cells.sort_by_key(|cell| (cell.length_squared(), -cell.y));
        free_cells.truncate(pairs);
        let radius = free_cells.iter().map(|cell| cell.y.abs()).max().unwrap_or(0);
        Self { radius, free_cells, parts: Vec::new() }
    }

    /// Places `pairs` of a part in the free cells of the lowest `cost`. `facing` is the starboard
    /// one's.
    fn place(
        &mut self,
        part: &Prototype,
        facing: Facing,
        pairs: usize,
        cost: impl Fn(IVec2) -> i32,
    ) {
        self.free_cells.sort_by_key(|&cell| cost(cell));
        let mirrored = if facing == Facing::Left { Facing::Right } else { facing };
        for cell in self.free_cells.drain(..pairs.min(self.free_cells.len())) {
            self.parts.push(Placement::new(&part.kind, [cell.x, cell.y], facing));
            self.parts.push(Placement::new(&part.kind, [-cell.x, cell.y], mirrored));
        }
    }

    /// Fills the remaining cells with armour, and puts the core in the middle.
    fn finish(mut self, core: &Prototype, armour: &Prototype) -> Vec<Placement> {
        self.place(armour, Facing::Up, usize::MAX, |_| 0);
        for y in -self.radius..=self.radius {
            let part = if y == 0 { core } else { armour };
            self.parts.push(Placement::new(&part.kind, [0, y], Facing::Up));
        }
        self.parts
    }
}
