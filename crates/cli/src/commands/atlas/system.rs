//! What `atlas` reports of one system, and of a list of systems.

use std::fmt;

use hullsong_content::Content;
use hullsong_economy::Ware;
use hullsong_galaxy::{
    Address, BodyKind, BridgeKind, Galaxy, PlanetKind, Square, Star, StarSystem, SystemCondition,
};
use hullsong_game::first_blueprints;
use hullsong_starsystem::{Population, new_shop, roster};
use serde::Serialize;

use crate::report::{
    Column::{Left, Right},
    join_or_none, table,
};

#[derive(Serialize)]
pub(super) struct SystemList {
    pub(super) systems: Vec<SystemReport>,
}

#[derive(Serialize)]
pub(super) struct SystemReport {
    at: Square,
    name: String,
    tier: u32,
    enemies: usize,
    hulks: usize,
    warden: bool,
    bridges: Vec<Bridge>,
    shop: Option<Shop>,
    stars: Vec<Star>,
    planets: Vec<Planet>,
    condition: Option<SystemCondition>,
    wormholes: Vec<Square>,
    gate: Option<Address>,
    plus: Square,
    minus: Square,
    jumpgate: bool,
    catapult: bool,
    /// The stars and planets in one table, which only the text report has.
    #[serde(skip)]
    bodies: Vec<BodyRow>,
}

#[derive(Serialize)]
struct Planet {
    kind: PlanetKind,
    orbit_au: f64,
    mass_earth: f64,
    radius_earth: f64,
    rings: bool,
    moons: usize,
}

#[derive(Serialize)]
struct Bridge {
    to: Square,
    kind: BridgeKind,
    electricity: f64,
}

#[derive(Serialize)]
struct Shop {
    upgrades: Vec<Ware>,
    blueprints: Vec<Ware>,
}

struct BodyRow {
    designation: String,
    kind: String,
    mass: String,
    temperature_k: f64,
    /// `None` for a star that orbits nothing.
    orbit_au: Option<f64>,
}

impl SystemReport {
    pub(super) fn of(at: Square, galaxy: &Galaxy, content: &Content) -> Self {
        let population = Population::of(&roster(galaxy, at));
        let shop = new_shop(at, galaxy, &first_blueprints(content), &content.run().player, content);
        let system = galaxy.system(at);
        let bridges = galaxy.bridges(at).into_iter().map(|bridge| Bridge {
            to: bridge.to,
            kind: bridge.kind,
            electricity: content.run().portal_fare(bridge.kind).into(),
        });
        let planets = system.planets().map(|(index, planet)| Planet {
            kind: planet.kind,
            orbit_au: system.bodies()[index].orbit.au,
            mass_earth: planet.mass_earth,
            radius_earth: planet.radius_earth,
            rings: planet.rings,
            moons: system.children(index).count(),
        });
        Self {
            at,
            name: galaxy.name(at),
            tier: galaxy.tier(at),
            enemies: population.enemies,
            hulks: population.hulks,
            warden: population.wardens > 0,
            bridges: bridges.collect(),
            shop: shop.map(|shop| Shop {
                upgrades: shop.upgrades().into(),
                blueprints: shop.blueprints().into(),
            }),
            stars: system.stars().map(|(_, star)| *star).collect(),
            planets: planets.collect(),
            condition: system.condition(),
            wormholes: galaxy.wormholes(at),
            gate: galaxy.stargate(at).map(|gate| gate.address),
            plus: galaxy.plus(at),
            minus: galaxy.minus(at),
            jumpgate: galaxy.has_jumpgate(at),
            catapult: galaxy.has_catapult(at),
            bodies: (0..system.bodies().len())
                .filter_map(|index| BodyRow::of(index, &system, content))
                .collect(),
        }
    }

    fn features(&self) -> String {
        let features = [
            self.warden.then_some("Warden"),
            self.shop.is_some().then_some("shop"),
            self.jumpgate.then_some("jumpgate"),
            self.catapult.then_some("catapult"),
        ];
        features.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl BodyRow {
    /// The row of the body at `index`, if it is a star or a planet.
    fn of(index: usize, system: &StarSystem, content: &Content) -> Option<Self> {
        let body = system.bodies()[index];
        let orbit_au = body.parent.map(|_| body.orbit.au);
        match body.kind {
            BodyKind::Star(star) => Some(Self {
                designation: system.designation(index),
                kind: content.system_effects().star_title(&star),
                mass: format!("{:.2} Suns", star.mass_sun),
                temperature_k: star.temperature_k,
                orbit_au,
            }),
            BodyKind::Planet(planet) if !system.is_moon(index) => Some(Self {
                designation: system.designation(index),
                kind: planet.kind.title().into(),
                mass: format!("{:.2} Earths", planet.mass_earth),
                temperature_k: planet.temperature_k,
                orbit_au,
            }),
            BodyKind::Planet(_) | BodyKind::Pair(_) | BodyKind::Belt => None,
        }
    }
}

impl fmt::Display for SystemList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns =
            [Left("At"), Left("Name"), Right("Tier"), Right("Enemies"), Right("Bridges"), Left("")];
        let rows = self.systems.iter().map(|system| {
            [
                system.at.to_string(),
                system.name.clone(),
                system.tier.to_string(),
                system.enemies.to_string(),
                system.bridges.len().to_string(),
                system.features(),
            ]
        });
        write!(f, "{}\nSystems: {}", table(columns, rows), self.systems.len())
    }
}

impl fmt::Display for SystemReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, name, tier, enemies, hulks, .. } = self;
        writeln!(f, "{name}, at {at}")?;
        writeln!(f, "Tier {tier}   Enemies {enemies}   Hulks {hulks}   {}\n", self.features())?;

        let columns = [Left(""), Left("Body"), Right("Mass"), Right("Kelvin"), Right("Orbit, AU")];
        let bodies = self.bodies.iter().map(|body| {
            [
                body.designation.clone(),
                body.kind.clone(),
                body.mass.clone(),
                format!("{:.0}", body.temperature_k),
                body.orbit_au.map(|au| format!("{au:.3}")).unwrap_or_default(),
            ]
        });
        writeln!(f, "{}", table(columns, bodies))?;

        let bridges = self.bridges.iter().map(|bridge| {
            [bridge.kind.title().into(), bridge.to.to_string(), bridge.electricity.to_string()]
        });
        writeln!(f, "{}", table([Left("Bridge"), Left("To"), Right("Electricity")], bridges))?;

        writeln!(f, "Wormholes  {}", join_or_none(&self.wormholes, ", "))?;
        writeln!(f, "Stargate   {}", self.gate.map_or("none".into(), String::from))?;
        writeln!(f, "Plus       {}", self.plus)?;
        writeln!(f, "Minus      {}\n", self.minus)?;

        let Some(shop) = &self.shop else { return Ok(()) };
        let wares = shop.upgrades.iter().chain(&shop.blueprints);
        let wares = wares.map(|ware| [ware.kind.clone(), ware.price.to_string()]);
        f.write_str(&table([Left("For sale"), Right("Pixels")], wares))
    }
}
