//! `atlas`.

use std::fmt;

use anyhow::{Context as _, ensure};
use glam::UVec2;
use hullsong_content::Content;
use hullsong_economy::Ware;
use hullsong_galaxy::{
    Address, Answer, Area, BridgeKind, CENTRE, Condition, Galaxy, Nature, PlanetKind, SIDE_LY,
    Square, Star, StarSystem,
};
use hullsong_game::{Outlook, galaxy_of};
use hullsong_scene::Starlight;
use serde::Serialize;

use super::Context;
use crate::{
    args::{Atlas, AtlasCommand},
    files, pictures, report,
};

/// `stars` lists no more systems than this.
const MOST_SYSTEMS: u32 = 200_000;
const PICTURE_PX: u32 = 1024;

#[derive(Serialize)]
struct Overview {
    #[serde(rename = "type")]
    kind: &'static str,
    systems: u32,
    home: Square,
    centre: Square,
    gate_modulus: u64,
}

#[derive(Serialize)]
struct Dialled {
    answer: Answer,
    at: Option<Square>,
}

#[derive(Serialize)]
struct Systems {
    systems: Vec<System>,
}

#[derive(Serialize)]
struct System {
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

pub(crate) fn run(args: &Atlas, context: &Context) -> anyhow::Result<()> {
    let (galaxy, json) = (galaxy_of(args.seed), context.json);
    let describe = |square| System::of(square, &galaxy, &context.content);
    match &args.command {
        AtlasCommand::Galaxy { picture } => {
            files::check_outputs(picture, &[])?;
            if let Some(path) = picture.as_ref().filter(|it| !files::has_extension(it, "png")) {
                anyhow::bail!(
                    "{}: the picture is a PNG, so its name must end in .png",
                    path.display()
                );
            }
            if let Some(path) = picture {
                files::write(
                    path,
                    &pictures::png(
                        &Starlight::portrait(&galaxy, PICTURE_PX),
                        UVec2::splat(PICTURE_PX),
                        None,
                    )?,
                )?;
            }
            let (kind, systems, home) = (galaxy.kind().name(), galaxy.systems(), galaxy.home());
            report::print(
                &Overview {
                    kind,
                    systems,
                    home,
                    centre: CENTRE,
                    gate_modulus: galaxy.gate_key().modulus(),
                },
                json,
            )
        }
        AtlasCommand::Stars { area } => {
            let &[x, y, width, height] = &area[..] else {
                anyhow::bail!("--box takes X Y W H, once")
            };
            let area = Area::new(square(&[x, y])?.at(), UVec2::new(width, height));
            ensure!(
                galaxy.count_in(area, MOST_SYSTEMS) <= MOST_SYSTEMS,
                "that box holds more than the limit of 200,000 systems; ask for a smaller one"
            );
            report::print(
                &Systems { systems: galaxy.systems_in(area).map(describe).collect() },
                json,
            )
        }
        &AtlasCommand::System { x, y } => report::print(&describe(system(&[x, y], &galaxy)?), json),
        AtlasCommand::Dial { from, address } => {
            let from = from.as_deref().map(|it| system(it, &galaxy)).transpose()?;
            if let Some(from) = from {
                ensure!(
                    galaxy.stargate(from).is_some(),
                    "the system at {from} has no stargate to dial from"
                );
            }
            let (answer, at) = galaxy.dial(from, address.concat().parse()?);
            report::print(&Dialled { answer, at }, json)
        }
        AtlasCommand::Route { from, to } => {
            let end = |given: &Option<Vec<u32>>, usual| {
                given.as_ref().map_or(Ok(usual), |it| system(it, &galaxy))
            };
            let route =
                galaxy.route(end(from, galaxy.home())?, end(to, CENTRE)?).unwrap_or_default();
            report::print(&Systems { systems: route.into_iter().map(describe).collect() }, json)
        }
    }
}

fn square(numbers: &[u32]) -> anyhow::Result<Square> {
    let &[x, y] = numbers else { anyhow::bail!("a place is two numbers, X Y") };
    Square::new(x, y)
        .with_context(|| format!("{x} {y} is off the grid, which runs from 0 to {}", SIDE_LY - 1))
}

fn system(numbers: &[u32], galaxy: &Galaxy) -> anyhow::Result<Square> {
    let square = square(numbers)?;
    ensure!(
        galaxy.has_system(square),
        "there is no system at {square}; `atlas stars` lists those in a box"
    );
    Ok(square)
}

impl System {
    fn of(at: Square, galaxy: &Galaxy, content: &Content) -> Self {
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

impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, systems, home, centre, gate_modulus } = self;
        writeln!(
            f,
            "Type     {kind}\nSystems  {systems}\nHome     {home}\nCentre   {centre}\nModulus  {gate_modulus}"
        )
    }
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

impl fmt::Display for Dialled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = match self.answer {
            Answer::Own => "own: it is this gate's address",
            Answer::TooLarge => "too-large: it is not below the modulus",
            Answer::Malformed => "malformed: it names no square",
            Answer::NoGate => "no-gate: there is no gate",
            Answer::Locked => "locked: the gate answers only those who have been there",
            Answer::Open => "open: it leads to the gate",
        };
        writeln!(f, "{answer}{}", self.at.map_or(String::new(), |it| format!(", at {it}")))
    }
}
