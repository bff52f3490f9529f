//! The parts that a ship may be built from, found by what they do and never by name.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Catalogue, Machines, Outline, Prototype, Sensor};

pub(crate) type Kind<'a> = &'a Arc<Prototype>;

/// The best allowed grade of each base kind.
#[derive(Clone, Debug)]
pub(crate) struct Kit<'a>(BTreeMap<&'a str, Kind<'a>>);

impl<'a> Kit<'a> {
    pub(crate) fn new(catalogue: &'a Catalogue, is_allowed: impl Fn(&Prototype) -> bool) -> Self {
        let mut best = BTreeMap::<_, Kind>::new();
        for part in catalogue.iter().filter(|part| is_allowed(part)) {
            let kept = best.entry(part.base_kind()).or_insert(part);
            if part.grade() > kept.grade() {
                *kept = part;
            }
        }
        let mut kit = Self(best);
        if kit.drone_fittings().is_none() {
            kit.0.retain(|_, part| part.machines.drone.is_none());
        }
        kit
    }

    /// The kit with no plating that is dearer than its cheapest block.
    pub(crate) fn without_armour(&self) -> Self {
        let mut kit = self.clone();
        let limit = self.hull().map(|hull| hull.price);
        kit.0.retain(|_, part| !part.is_plating() || Some(part.price) <= limit);
        kit
    }

    /// The decoupler, the autopilot and the enemy sensor that each drone needs.
    pub(crate) fn drone_fittings(&self) -> Option<[Kind<'a>; 3]> {
        Some([
            self.cheapest(|machines| machines.decoupler.is_some())?,
            self.cheapest(|machines| machines.autopilot)?,
            self.cheapest(|machines| machines.sensor == Some(Sensor::Enemy))?,
        ])
    }

    pub(crate) fn get(&self, base_kind: &str) -> Option<Kind<'a>> {
        self.0.get(base_kind).copied()
    }

    pub(crate) fn highest_grade(&self) -> u8 {
        self.0.values().map(|part| part.grade()).max().unwrap_or(1)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Kind<'a>> + Clone {
        self.0.values().copied()
    }

    /// The parts other than cores whose machines pass the `filter`.
    pub(crate) fn with(
        &self,
        filter: impl Fn(&Machines) -> bool + Clone,
    ) -> impl Iterator<Item = Kind<'a>> + Clone {
        self.all().filter(move |part| !part.machines.core && filter(&part.machines))
    }

    fn cheapest(&self, filter: fn(&Machines) -> bool) -> Option<Kind<'a>> {
        self.with(filter).min_by_key(|part| part.price)
    }

    pub(crate) fn cores(&self) -> impl Iterator<Item = Kind<'a>> {
        self.all().filter(|part| part.machines.control.is_some())
    }

    /// The cheapest core that carries this `load`.
    pub(crate) fn core_for(&self, load: u32) -> Option<Kind<'a>> {
        let strong_enough = self.cores().filter(|core| core.load_capacity.round() >= load as f32);
        strong_enough.min_by_key(|core| core.price)
    }

    pub(crate) fn guns(&self) -> impl Iterator<Item = Kind<'a>> {
        self.with(|machines| machines.gun.is_some())
    }

    pub(crate) fn engines(&self) -> impl Iterator<Item = Kind<'a>> + Clone {
        self.with(|machines| machines.rocket.is_some())
    }

    /// The parts that hold only this `resource`.
    pub(crate) fn stores(&self, resource: Resource) -> impl Iterator<Item = Kind<'a>> + Clone {
        self.with(move |machines| {
            let holds = |other| machines.store.is_some_and(|store| store[other] > Amount::ZERO);
            machines.drone.is_none()
                && Resource::ALL.into_iter().all(|other| holds(other) == (other == resource))
        })
    }

    /// The parts that protect or repair a ship, or sing for it.
    pub(crate) fn aids(&self) -> impl Iterator<Item = Kind<'a>> {
        self.with(|Machines { shield, point_defence, veil, repair, ram, wheel, choir, .. }| {
            let defends = shield.is_some() || point_defence.is_some() || veil.is_some();
            defends || repair.is_some() || ram.is_some() || wheel.is_some() || *choir
        })
    }

    /// Heat sinks and radiators.
    pub(crate) fn coolers(&self) -> impl Iterator<Item = Kind<'a>> {
        self.all().filter(|part| part.thermal.capacity > 1.0 || part.thermal.radiation > 0.0)
    }

    fn plating(&self, outline: Outline, length: u8) -> impl Iterator<Item = Kind<'a>> {
        let has_shape = move |part: &Kind| part.outline == outline && part.size == [1, length];
        self.all().filter(has_shape).filter(|part| part.is_plating())
    }

    /// The cheapest block of plating.
    pub(crate) fn hull(&self) -> Option<Kind<'a>> {
        self.plating(Outline::Block, 1).min_by_key(|part| part.price)
    }

    /// The toughest block of plating.
    pub(crate) fn armour(&self) -> Option<Kind<'a>> {
        self.plating(Outline::Block, 1).max_by_key(|part| part.health.to_bits())
    }

    /// The toughest wedge of this `length`.
    pub(crate) fn wedge(&self, length: u8) -> Option<Kind<'a>> {
        self.plating(Outline::Wedge, length).max_by_key(|part| part.health.to_bits())
    }
}

/// Whether a `part` must have nothing ahead of it: a ram, or a gun that cannot fire over the hull.
pub(crate) fn needs_bow(part: &Prototype) -> bool {
    let Machines { ram, gun, drone, .. } = &part.machines;
    ram.is_some() || drone.is_none() && gun.is_some_and(|gun| !gun.fires_over_hull())
}

pub(crate) fn thrust_n(engine: &Prototype) -> f32 {
    engine.machines.rocket.map_or(0.0, |rocket| rocket.thrust_n)
}
