//! What `atlas` reports of a system, and of a list of them.

use std::fmt;

use hullsong_content::Content;
use hullsong_economy::Ware;
use hullsong_galaxy::{
    Address, BridgeKind, Condition, Galaxy, Nature, PlanetKind, Square, Star, StarSystem,
};
use hullsong_game::Outlook;
use serde::Serialize;

use crate::report;

#[derive(Serialize)]
pub(super) struct Systems {
    pub(super) systems: Vec<System>,
}

#[derive(Serialize)]
pub(super) struct System {
    at: Square,
    name: String,
    tier: u32,
    enemies: usize,
    hulks: usize,
    warden: bool,
    bridges: Vec<Bridge>,
    shop: Option<Shop>,
    stars: Vec<Star>,
    planets: Vec<World>,
    condition: Option<Condition>,
    wormholes: Vec<Square>,
    gate: Option<Address>,
    plus: Square,
    minus: Square,
    jumpgate: bool,
    catapult: bool,
    /// For the text alone: the name, the sort and the figures of each member.
    #[serde(skip)]
    members: Vec<[String; 5]>,
}

#[derive(Serialize)]
struct World {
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

impl System {
    pub(super) fn of(at: Square, galaxy: &Galaxy, content: &Content) -> Self {
        let (outlook, shop) = Outlook::untouched(galaxy, at, content);
        let bridge = |it: hullsong_galaxy::Bridge| Bridge {
            to: it.to,
            kind: it.kind,
            electricity: content.run().toll(it.kind).into(),
        };
        let system = galaxy.system(at);
        let world = |(index, it): (usize, &hullsong_galaxy::Planet)| World {
            kind: it.kind,
            orbit_au: system.members()[index].orbit.au,
            mass_earth: it.mass_earth,
            radius_earth: it.radius_earth,
            rings: it.rings,
            moons: system.children(index).count(),
        };
        Self {
            stars: system.stars().map(|it| *it.1).collect(),
            planets: system.planets().map(world).collect(),
            condition: system.condition(),
            wormholes: galaxy.wormholes(at),
            gate: galaxy.stargate(at).map(|it| it.address),
            plus: galaxy.plus(at),
            minus: galaxy.minus(at),
            jumpgate: galaxy.has_jumpgate(at),
            catapult: galaxy.has_catapult(at),
            members: members(&system, content),
            at,
            name: galaxy.name(at),
            tier: galaxy.tier(at),
            enemies: outlook.enemies,
            hulks: outlook.hulks,
            warden: outlook.wardens > 0,
            bridges: galaxy.bridges(at).into_iter().map(bridge).collect(),
            shop: shop.map(|it| Shop {
                upgrades: it.upgrades().into(),
                blueprints: it.blueprints().into(),
            }),
        }
    }

    fn features(&self) -> String {
        let features = [
            (self.warden, "Warden"),
            (self.shop.is_some(), "shop"),
            (self.jumpgate, "jumpgate"),
            (self.catapult, "catapult"),
        ];
        features.iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>().join(", ")
    }
}

fn members(system: &StarSystem, content: &Content) -> Vec<[String; 5]> {
    let rows = system.members().iter().enumerate().filter_map(|(index, member)| {
        let (sort, mass, kelvin) = match member.nature {
            Nature::Star(it) => (
                content.skies().title_of(&it),
                format!("{:.2} Suns", it.mass_sun),
                it.temperature_k,
            ),
            Nature::Planet(it) if !system.is_moon(index) => {
                (it.kind.title().into(), format!("{:.2} Earths", it.mass_earth), it.temperature_k)
            }
            _ => return None,
        };
        let orbit = member.parent.map_or(String::new(), |_| format!("{:.3}", member.orbit.au));
        Some([system.designation(index), sort, mass, format!("{kelvin:.0}"), orbit])
    });
    rows.collect()
}

impl fmt::Display for Systems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |it: &System| {
            let [tier, enemies, bridges] =
                [it.tier as usize, it.enemies, it.bridges.len()].map(|it| it.to_string());
            [it.at.to_string(), it.name.clone(), tier, enemies, bridges, it.features()]
        };
        let head = ["At", "Name", "Tier", "Enemies", "Bridges", ""];
        write!(
            f,
            "{}\nSystems: {}",
            report::table(head, self.systems.iter().map(row), &[2, 3, 4]),
            self.systems.len()
        )
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, name, tier, enemies, hulks, .. } = self;
        writeln!(
            f,
            "{name}, at {at}\nTier {tier}   Enemies {enemies}   Hulks {hulks}   {}\n",
            self.features()
        )?;
        writeln!(
            f,
            "{}",
            report::table(
                ["", "Body", "Mass", "Kelvin", "Orbit, AU"],
                self.members.iter().cloned(),
                &[2, 3, 4]
            )
        )?;
        let bridges = self
            .bridges
            .iter()
            .map(|it| [it.kind.title().into(), it.to.to_string(), it.electricity.to_string()]);
        writeln!(f, "{}", report::table(["Bridge", "To", "Electricity"], bridges, &[2]))?;
        let wormholes: Vec<_> = self.wormholes.iter().map(Square::to_string).collect();
        writeln!(
            f,
            "Wormholes  {}",
            if wormholes.is_empty() { "none".into() } else { wormholes.join(", ") }
        )?;
        writeln!(f, "Stargate   {}", self.gate.map_or("none".into(), String::from))?;
        writeln!(f, "Plus       {}\nMinus      {}\n", self.plus, self.minus)?;
        let Some(shop) = &self.shop else { return Ok(()) };
        let wares = shop.upgrades.iter().chain(&shop.blueprints);
        let wares = wares.map(|it| [report::printable(&it.kind), it.price.to_string()]);
        f.write_str(&report::table(["For sale", "Pixels"], wares, &[1]))
    }
}
