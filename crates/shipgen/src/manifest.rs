//! The list of machinery for a recipe at one size, before any of it is placed.

use hullsong_economy::{Amount, Resource};
use hullsong_ship::Prototype;

use crate::{
    Recipe,
    kit::{Kind, Kit, needs_bow, thrust_n},
};

/// The forward thrust is at most this many times that to each side, or the ship could not strafe.
const MAX_FORWARD_RATIO: f32 = 3.2;
const MAX_FORWARD_ENGINES: u32 = 6;
/// Guns take at most this many columns of the bow, if the rest of their load can go to turrets.
const MAX_BOW_COLUMNS: u32 = 10;
/// The flanks have room for this many drones.
const MAX_DRONES: u32 = 10;
/// A ship has stores of more than one cell if its guns and engines take at least this load.
const LARGE_STORES_LOAD: u32 = 36;
/// The extras take at most this share of any load above [`BARE_LOAD`], which a ship needs for its
/// engines and its first guns. Each counts for a load of at least 1.
const MAX_EXTRAS_SHARE: f32 = 0.4;
const BARE_LOAD: u32 = 17;
/// The share of the guns' electricity and ammo that the ship makes for itself.
const MADE_SHARE: f32 = 0.55;
/// The share of the time for which an engine burns in a fight.
const ENGINE_DUTY: f32 = 0.5;
/// The fuel lasts this many times as long as the guns' stores.
const FUEL_ENDURANCE_FACTOR: f32 = 2.2;
/// A ship for a voyage carries this many times the fuel and the ammo that its endurance asks for.
const VOYAGE_RESERVE_FACTOR: f32 = 2.5;
/// On a voyage, a main weapon that needs ammo or flies off gets this share of the load for guns.
const VOYAGE_MAIN_GUN_SHARE: f32 = 0.8;
/// The electricity for portals, songs and shields, for each second of endurance.
const SPARE_ELECTRICITY_PER_S: f32 = 0.03;

/// So many parts of one kind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch<'a> {
    pub(crate) kind: Kind<'a>,
    pub(crate) count: u32,
}

impl Batch<'_> {
    fn load(&self) -> u32 {
        self.kind.load() * self.count
    }

    /// The columns that the parts take, side by side.
    pub(crate) fn width(&self) -> i32 {
        i32::from(self.kind.size[0]) * self.count as i32
    }
}

/// The engines of a ship.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engines<'a> {
    pub(crate) forward: Batch<'a>,
    /// The thrusters that push astern. As many again push to port, and as many to starboard.
    pub(crate) manoeuvring: Batch<'a>,
}

impl<'a> Engines<'a> {
    /// The strongest engines that take about this `load`, or else the weakest there are.
    fn within(load: u32, kit: &Kit<'a>) -> Option<Self> {
        let batches = kit.engines().flat_map(|kind| [2, 4].map(|count| Batch { kind, count }));
        let thrust = |batch: &Batch| thrust_n(batch.kind) * batch.count as f32;
        let affordable = batches.clone().filter(|batch| 4 * batch.load() <= load);
        let manoeuvring = (affordable.max_by_key(|batch| thrust(batch).to_bits()))
            .or_else(|| batches.min_by_key(|batch| (batch.load(), batch.kind.price)))?;
        let spare_load = load.saturating_sub(3 * manoeuvring.load());
        // Engines come in pairs, so their load is rounded to the nearest pair and not down.
        let spare_load = spare_load + spare_load / 3;
        let forward = kit.engines().filter_map(|kind| {
            let by_thrust = (MAX_FORWARD_RATIO * thrust(&manoeuvring) / thrust_n(kind)) as u32;
            let count = (spare_load / kind.load().max(1)).min(by_thrust);
            let count = count.min(MAX_FORWARD_ENGINES) / 2 * 2;
            (count > 0).then_some(Batch { kind, count })
        });
        // A few large engines are worth a little less thrust than a row of small ones.
        let merit = |batch: &Batch| thrust(batch) / (batch.count as f32).sqrt();
        let forward = forward.max_by_key(|batch| merit(batch).to_bits()).unwrap_or(manoeuvring);
        Some(Self { forward, manoeuvring })
    }

    fn batches(&self) -> [Batch<'a>; 2] {
        [self.forward, Batch { count: 3 * self.manoeuvring.count, ..self.manoeuvring }]
    }
}

/// Everything in a ship but its plating.
#[derive(Clone, Debug)]
pub(crate) struct Manifest<'a> {
    pub(crate) core: Kind<'a>,
    pub(crate) engines: Engines<'a>,
    pub(crate) guns: Vec<Batch<'a>>,
    pub(crate) aids: Vec<Batch<'a>>,
    pub(crate) supplies: Vec<Batch<'a>>,
    pub(crate) coolers: Option<Batch<'a>>,
}

impl<'a> Manifest<'a> {
    /// The machinery of a `recipe` whose guns, engines and aids take about this `load`. Returns
    /// `None` if no core can carry it.
    pub(crate) fn new(recipe: &Recipe, load: u32, kit: &Kit<'a>) -> Option<Self> {
        let engines = Engines::within((load as f32 * recipe.engine_share) as u32, kit)?;
        let core_width = kit.core_for(load)?.size[0];
        // A part sits alone on the spine only if that leaves the ship symmetric.
        let fewest = |kind: Kind| {
            if kind.size[0] % 2 == core_width % 2 && kind.machines.drone.is_none() { 1 } else { 2 }
        };
        let batch_of =
            |base_kind: &String| kit.get(base_kind).map(|kind| Batch { kind, count: fewest(kind) });
        let mut allowance = (MAX_EXTRAS_SHARE * load.saturating_sub(BARE_LOAD) as f32) as u32;
        let is_allowed = |batch: &Batch| {
            let left = allowance.checked_sub(batch.load().max(batch.count));
            left.inspect(|&left| allowance = left).is_some()
        };
        let extras = recipe.extras.iter().filter_map(batch_of).filter(is_allowed);
        let aids: Vec<_> = recipe.signature.iter().filter_map(batch_of).chain(extras).collect();

        let spare_load = load.saturating_sub(total_load(&engines.batches()) + total_load(&aids));
        let has_ram = aids.iter().any(|batch| needs_bow(batch.kind));
        let guns = guns_within(spare_load, recipe, kit, |kind, earlier| {
            let is_on_spine = |batch: &Batch| needs_bow(batch.kind) && batch.count % 2 == 1;
            let is_spine_taken = has_ram || earlier.iter().any(is_on_spine);
            if is_spine_taken && needs_bow(kind) { 2 } else { fewest(kind) }
        })?;

        let supplies = supplies_for(recipe, &guns, &aids, &engines, kit);
        let gun_count = guns.iter().filter(|batch| batch.kind.machines.drone.is_none());
        let gun_count = gun_count.map(|batch| batch.count * batch.kind.cells().isqrt()).sum();
        let coolers = recipe.cooler.as_deref().and_then(|kind| kit.get(kind));
        let coolers = coolers.map(|kind| Batch { kind, count: gun_count });
        let all = [&engines.batches()[..], &guns, &aids, &supplies].concat();
        // Only a core of the same parity keeps the single parts on the spine.
        let cores = kit.cores().filter(|core| core.size[0] % 2 == core_width % 2);
        let core = cores
            .filter(|core| core.load_capacity.round() >= total_load(&all) as f32)
            .min_by_key(|core| core.price)
            .filter(|core| core.size[0] == core_width)?;
        Some(Self { core, engines, guns, aids, supplies, coolers })
    }

    /// The cells of everything that goes inside the outline.
    pub(crate) fn cells(&self) -> u32 {
        let batches =
            [&self.engines.batches()[..], &self.guns, &self.aids, &self.supplies].concat();
        let inboard = batches.iter().chain(&self.coolers);
        let inboard = inboard.filter(|batch| batch.kind.machines.drone.is_none());
        self.core.cells() + inboard.map(|batch| batch.count * batch.kind.cells()).sum::<u32>()
    }

    pub(crate) fn has_drones(&self) -> bool {
        self.guns.iter().any(|batch| batch.kind.machines.drone.is_some())
    }

    /// The rows of straight flank that the drones need, with their fittings and a gap between each two.
    pub(crate) fn dock_rows(&self) -> i32 {
        let drones = self.guns.iter().filter(|batch| batch.kind.machines.drone.is_some());
        let rows = |batch: &Batch| batch.count as i32 / 2 * (i32::from(batch.kind.size[1]) + 2) - 1;
        drones.map(rows).sum()
    }
}

/// As many of the recipe's main weapon as this `load` allows, then sidearms, and then turrets if the
/// bow is full. Each kind comes in multiples of its `fewest`, which depends on the guns before it.
fn guns_within<'a>(
    load: u32,
    recipe: &Recipe,
    kit: &Kit<'a>,
    fewest: impl Fn(Kind, &[Batch]) -> u32,
) -> Option<Vec<Batch<'a>>> {
    // A gun of this sort works whatever else has run out or flown off.
    let is_dependable = |part: &Kind| {
        let needs_ammo =
            part.machines.gun.is_some_and(|gun| gun.cost[Resource::Ammo] > Amount::ZERO);
        !needs_ammo && part.machines.drone.is_none()
    };
    let share_for = |kind: &Kind| {
        if recipe.is_for_voyage && !is_dependable(kind) { VOYAGE_MAIN_GUN_SHARE } else { 1.0 }
    };
    let kind_of = |name: &Option<String>| name.as_deref().and_then(|kind| kit.get(kind));
    let sidearm =
        kind_of(&recipe.sidearm).filter(|kind| is_dependable(kind) || !recipe.is_for_voyage);
    let sidearm =
        sidearm.or_else(|| kit.guns().filter(is_dependable).min_by_key(|gun| gun.price))?;
    // On a ship that is too small for its main weapon, the role's own sidearm takes that place.
    let fits =
        |kind: &Kind<'a>| (kind.load() * fewest(kind, &[])) as f32 <= share_for(kind) * load as f32;
    let main = [&recipe.gun, &recipe.sidearm].into_iter().filter_map(kind_of).find(fits);
    let turrets = kit.guns().filter(|gun| !needs_bow(gun) && gun.machines.drone.is_none());
    let turrets = Vec::from_iter(turrets.filter(|gun| is_dependable(gun) || !recipe.is_for_voyage));
    let max_columns = if turrets.is_empty() { u32::MAX } else { MAX_BOW_COLUMNS };
    let columns_of = |guns: &[Batch]| -> u32 {
        let at_bow = guns.iter().filter(|batch| needs_bow(batch.kind));
        at_bow.map(|batch| batch.width().unsigned_abs()).sum()
    };
    let most_of = |kind: Kind<'a>, share: f32, guns: &[Batch]| {
        let room = if needs_bow(kind) {
            (max_columns - columns_of(guns)) / u32::from(kind.size[0])
        } else if kind.machines.drone.is_some() {
            MAX_DRONES
        } else {
            u32::MAX
        };
        let affordable = (share * (load - total_load(guns)) as f32) as u32 / kind.load().max(1);
        let count = affordable.min(room) / fewest(kind, guns) * fewest(kind, guns);
        (count > 0).then_some(Batch { kind, count })
    };
    let mut guns = Vec::from_iter(main.and_then(|main| most_of(main, share_for(&main), &[])));
    guns.extend(most_of(sidearm, 1.0, &guns));
    let turrets = turrets.into_iter().filter_map(|turret| most_of(turret, 1.0, &guns));
    let largest = turrets.max_by_key(|batch| batch.kind.load());
    guns.extend(largest);
    if guns.is_empty() {
        guns.push(Batch { kind: sidearm, count: fewest(sidearm, &[]) });
    }
    Some(guns)
}

fn total_load(batches: &[Batch]) -> u32 {
    batches.iter().map(Batch::load).sum()
}

/// The stores, generators and presses that feed these `guns`, `aids` and `engines`.
fn supplies_for<'a>(
    recipe: &Recipe,
    guns: &[Batch],
    aids: &[Batch],
    engines: &Engines,
    kit: &Kit<'a>,
) -> Vec<Batch<'a>> {
    let sum = |batches: &[Batch], each: &dyn Fn(&Prototype) -> Option<f32>| -> f32 {
        batches.iter().map(|batch| each(batch.kind).unwrap_or(0.0) * batch.count as f32).sum()
    };
    let use_per_s = |resource| {
        sum(guns, &|part| part.machines.gun.map(|gun| gun.cost[resource].units() / gun.cooldown_s))
    };
    let electricity_per_s = use_per_s(Resource::Electricity);
    let ammo_per_s = use_per_s(Resource::Ammo);
    let generators = enough(
        kit.with(|machines| machines.generator.is_some()),
        MADE_SHARE * electricity_per_s.max(f32::from(recipe.is_for_voyage) * 0.01),
        |part| part.machines.generator.map(|generator| generator.electricity_per_s.units()),
    );
    let presses = enough(
        kit.with(|machines| machines.press.is_some()),
        MADE_SHARE * ammo_per_s * f32::from(recipe.is_for_voyage),
        |part| part.machines.press.map(|press| press.ammo_per_s.units()),
    );
    let burnt_per_s = sum(&engines.batches(), &|part| {
        part.machines.rocket.map(|rocket| rocket.fuel_per_s.units())
    });
    let converted_per_s = sum(generators.as_slice(), &|part| {
        let generator = part.machines.generator?;
        Some(generator.electricity_per_s.units() * generator.fuel_per_electricity as f32)
    });
    let pressed_per_s = sum(presses.as_slice(), &|part| {
        part.machines.press.map(|press| press.ammo_per_s.units() * press.fuel_per_ammo as f32)
    });
    let reserve = if recipe.is_for_voyage { VOYAGE_RESERVE_FACTOR } else { 1.0 };
    let fuel_per_s = ENGINE_DUTY * burnt_per_s + 0.5 * converted_per_s + 0.25 * pressed_per_s;
    let has_powered_aid = aids.iter().any(|batch| batch.kind.machines.ram.is_none());
    let spare_per_s =
        f32::from(recipe.has_spare_battery || has_powered_aid) * SPARE_ELECTRICITY_PER_S;
    let needs_per_s = [
        (Resource::Ammo, reserve * ammo_per_s * if presses.is_some() { 2.0 } else { 3.0 }),
        (Resource::Electricity, (1.0 - MADE_SHARE) * electricity_per_s + spare_per_s),
        (Resource::Fuel, reserve * FUEL_ENDURANCE_FACTOR * fuel_per_s),
    ];
    let boosted = [guns, &[engines.forward]].concat();
    let is_large = total_load(guns) + total_load(&engines.batches()) >= LARGE_STORES_LOAD;
    let stores = needs_per_s.into_iter().filter_map(|(resource, per_s)| {
        let capacity = |part: &Prototype| part.machines.store.map(|store| store[resource].units());
        let gains = |store: Kind, batches: &[Batch]| {
            sum(batches, &|part| {
                store.boost.map(|boost| f32::from(boost.target.includes(&part.machines)))
            })
        };
        // Magazines lie among the guns, where the blast of a large one would do too much harm.
        let wants_large = is_large && resource != Resource::Ammo;
        let suits = |store: &Kind| wants_large && store.cells() > 1 && gains(store, &boosted) > 0.0;
        let wanted = per_s * recipe.endurance_s;
        let mut batch = enough(kit.stores(resource).filter(suits), wanted, capacity)
            .or_else(|| enough(kit.stores(resource), wanted, capacity))?;
        // A large store can touch two parts.
        let for_boosts =
            gains(batch.kind, guns) * recipe.boosts_per_gun / (batch.kind.cells() as f32).sqrt();
        batch.count = batch.count.max(for_boosts.round() as u32);
        Some(batch)
    });
    stores.chain(generators).chain(presses).collect()
}

/// Enough parts of one kind to provide the `wanted` amount: the largest kind of which that takes
/// more than one, or else the smallest.
fn enough<'a>(
    kinds: impl Iterator<Item = Kind<'a>> + Clone,
    wanted: f32,
    provides: impl Fn(&Prototype) -> Option<f32>,
) -> Option<Batch<'a>> {
    let rated = kinds.filter_map(|kind| Some((kind, provides(kind).filter(|&each| each > 0.0)?)));
    let by_size = |&(_, each): &(Kind, f32)| each.to_bits();
    let largest = rated.clone().filter(|&(_, each)| each < wanted).max_by_key(by_size);
    let (kind, each) = largest.or_else(|| rated.min_by_key(by_size))?;
    (wanted > 0.0).then(|| Batch { kind, count: (wanted / each).ceil().min(200.0) as u32 })
}
