//! The list of machinery for a recipe at one size, before any of it is placed.

use hullsong_economy::{Amount, Resource};
use hullsong_ship::Prototype;

use crate::{
    Recipe,
    kit::{Kind, Kit, thrust_n},
};

/// The forward thrust is at most this many times that to each side, or the ship could not strafe.
const MAX_FORWARD_RATIO: f32 = 3.2;
/// The extras take at most this share of any load above [`BARE_LOAD`], which a ship needs for its
/// engines and its first guns. Each counts for a load of at least 1.
const MAX_EXTRAS_SHARE: f32 = 0.4;
const BARE_LOAD: u32 = 17;
/// The share of the guns' electricity and ammo that the ship makes for itself.
const MADE_SHARE: f32 = 0.55;
/// The share of the time for which an engine burns in a fight.
const ENGINE_DUTY: f32 = 0.3;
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
        let forward = kit.engines().filter_map(|kind| {
            let by_thrust = (MAX_FORWARD_RATIO * thrust(&manoeuvring) / thrust_n(kind)) as u32;
            let count = (spare_load / kind.load().max(1)).min(by_thrust) / 2 * 2;
            (count > 0).then_some(Batch { kind, count })
        });
        let forward = forward.max_by_key(|batch| thrust(batch).to_bits()).unwrap_or(manoeuvring);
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
        let guns = guns_within(spare_load, recipe, kit, fewest)?;

        let supplies = supplies_for(recipe, &guns, &engines, kit);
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

    /// The fewest columns that give a lane to everything at the bow, and to everything at the stern.
    pub(crate) fn frontage(&self) -> u32 {
        let width = |batch: &Batch| batch.count * u32::from(batch.kind.size[0]);
        let needs_lane = |batch: &&Batch| {
            let machines = &batch.kind.machines;
            machines.ram.is_some() || machines.gun.is_some_and(|gun| !gun.fires_over_hull())
        };
        let bow: u32 = self.guns.iter().chain(&self.aids).filter(needs_lane).map(width).sum();
        (bow + width(&self.engines.manoeuvring)).max(width(&self.engines.forward))
    }

    /// The fewest rows that hold a gun, the core and an engine in line, and the drones alongside.
    pub(crate) fn depth(&self) -> u32 {
        let length = |kind: Kind| u32::from(kind.size[1]);
        let gun = self.guns.iter().map(|batch| length(batch.kind)).max().unwrap_or(0);
        let Engines { forward, manoeuvring } = self.engines;
        let drones = self.guns.iter().filter(|batch| batch.kind.machines.drone.is_some());
        let docks: u32 = drones.map(|batch| batch.count / 2 * (length(batch.kind) + 2)).sum();
        let flank = docks + manoeuvring.count * u32::from(manoeuvring.kind.size[0]) + 3;
        flank.max(gun.div_ceil(2) + length(self.core) + length(forward.kind) + 2)
    }
}

/// As many of the recipe's main weapon as this `load` allows, and then sidearms. Each kind comes in
/// multiples of its `fewest`.
fn guns_within<'a>(
    mut load: u32,
    recipe: &Recipe,
    kit: &Kit<'a>,
    fewest: impl Fn(Kind) -> u32,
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
        |kind: &Kind<'a>| (kind.load() * fewest(kind)) as f32 <= share_for(kind) * load as f32;
    let main = [&recipe.gun, &recipe.sidearm].into_iter().filter_map(kind_of).find(fits);
    let mut guns = Vec::new();
    let mut add = |kind: Kind<'a>, share: f32| {
        let count = (share * load as f32) as u32 / kind.load().max(1) / fewest(kind) * fewest(kind);
        load -= count * kind.load();
        guns.extend((count > 0).then_some(Batch { kind, count }));
    };
    if let Some(main) = main {
        add(main, share_for(&main));
    }
    add(sidearm, 1.0);
    if guns.is_empty() {
        guns.push(Batch { kind: sidearm, count: fewest(sidearm) });
    }
    Some(guns)
}

fn total_load(batches: &[Batch]) -> u32 {
    batches.iter().map(Batch::load).sum()
}

/// The stores, generators and presses that feed these `guns` and `engines`.
fn supplies_for<'a>(
    recipe: &Recipe,
    guns: &[Batch],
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
    let needs_per_s = [
        (Resource::Ammo, reserve * ammo_per_s * if presses.is_some() { 1.0 } else { 1.5 }),
        (Resource::Electricity, (1.0 - MADE_SHARE) * electricity_per_s + SPARE_ELECTRICITY_PER_S),
        (Resource::Fuel, reserve * FUEL_ENDURANCE_FACTOR * fuel_per_s),
    ];
    let stores = needs_per_s.into_iter().filter_map(|(resource, per_s)| {
        let capacity = |part: &Prototype| part.machines.store.map(|store| store[resource].units());
        let mut batch = enough(kit.stores(resource), per_s * recipe.endurance_s, capacity)?;
        let gains = |part: &Prototype| {
            batch.kind.boost.map(|boost| f32::from(boost.target.includes(&part.machines)))
        };
        // One store can touch two guns.
        let for_boosts =
            sum(guns, &gains) * recipe.boosts_per_gun / (batch.kind.cells() as f32).sqrt();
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
