//! A star system in play. Its members hang in a satellite tree, and the field of the fight keeps pace
//! with one of them, its host.

mod squeeze;
mod weather;

use std::f64::consts::TAU;

use glam::{DVec2, I64Vec2, Vec2};
use hullsong_arena::{Arena, Environment};
use hullsong_content::{Content, Influence};
use hullsong_galaxy::{CENTRE, Galaxy, Nature, Square, StarSystem};
use hullsong_orbit::{
    ActiveArea, Attractor, Kepler, Precision, SatelliteId, Trajectory, Tree, Turning,
};
use hullsong_pilot::{Globe, PULL_REACH};
use hullsong_ship::{Fault, Ship, TICKS_PER_SECOND, Tweak};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::squeeze::Squeeze;
pub use self::weather::Forecast;

/// A light-year in the galaxy's units of 256 m.
const LIGHT_YEAR: i64 = 36_955_978_408_519;
pub(crate) const TICKS_A_SECOND: f64 = TICKS_PER_SECOND as f64;
/// The ship arrives this far from its host's ground or fire, which lies this way from it.
const ARRIVAL_PS: f32 = 2.8;
const TOWARD_HOST: Vec2 = Vec2::new(-0.94, 0.34);
/// The stargate goes round this far beyond all else, and the rim is this far.
const RIM_PS: [f32; 2] = [25.0, 45.0];
const GATE_M_S: f64 = 1.0;
/// A planet's air reaches this many of its radii.
const AIR: f32 = 1.25;
/// Its ground moves at about this speed.
const GROUND_M_S: f64 = 1.5;
/// The arena is told of a globe whose pull ends within this of a vessel.
const HEEDED_PS: f32 = 110.0;

/// One member as it is played.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Played {
    id: SatelliteId,
    orbit: Option<Kepler>,
    day: Turning,
    /// A pair and a belt have no radius.
    globe: Globe,
}

/// A system at a squeezed scale, in the metres of its arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sky {
    at: Square,
    system: StarSystem,
    members: Vec<Played>,
    host: usize,
    /// The player ship that it was scaled to.
    unit_m: f32,
    /// From its middle to the mouths of its wormholes.
    rim_m: f32,
    top: SatelliteId,
    pub(crate) area: ActiveArea,
    /// The clock of its weather, since it was made.
    ticks: u32,
    /// That stands still in the next tick.
    pub(crate) is_weather_held: bool,
}

impl Sky {
    /// Makes a tree for a system, which may be empty space, as it stands at a `tick`. `turn` takes
    /// a point of the field, in player ships, to the arena's metres.
    pub(crate) fn new<Body>(
        galaxy: &Galaxy,
        (at, system): (Square, StarSystem),
        turn: impl Fn(Vec2) -> Vec2,
        tick: u64,
        content: &Content,
    ) -> (Self, Tree<Body>) {
        let (unit_m, mut rng) = (turn(Vec2::X).length(), galaxy.stream("sky", at));
        let squeeze = Squeeze::of(&system, at == galaxy.home(), content, &mut rng);
        let mut tree = Tree::new(Precision::GALAXY);
        tree.skip_to(tick);
        let position = (at.at().as_i64vec2() - CENTRE.at().as_i64vec2()) * LIGHT_YEAR;
        let hang = |tree: &mut Tree<Body>, parent, position| {
            tree.add(parent, position, Precision::SYSTEM, None).expect("a new tree has room")
        };
        let (top, mut members) =
            (hang(&mut tree, Tree::<Body>::ROOT, position), Vec::<Played>::new());
        for (index, member) in system.members().iter().enumerate() {
            let id = hang(&mut tree, member.parent.map_or(top, |it| members[it].id), I64Vec2::ZERO);
            let (mut globe, orbit) = (squeeze.globe(index, unit_m), squeeze.orbit(index, unit_m));
            let rad_s =
                GROUND_M_S * rng.random_range(0.5..1.0) / f64::from(globe.radius_m.max(unit_m));
            let day = Turning::new(rng.random_range(0.0..TAU), 0, rad_s / TICKS_A_SECOND);
            globe.spin = rad_s as f32;
            if globe.radius_m > 0.0 {
                tree.set_attractor(id, attractor(&globe, day));
            }
            tree.set_trajectory(
                id,
                orbit
                    .filter(|_| member.nature != Nature::Belt)
                    .map_or(Trajectory::Fixed, Trajectory::Kepler),
            );
            members.push(Played { id, orbit, day, globe });
        }
        let (host, danger_m) =
            members.get(squeeze.host).map_or((top, 0.0), |it| (it.id, it.globe.danger_m()));
        let arrival_m = -turn(TOWARD_HOST) * (danger_m / unit_m + ARRIVAL_PS);
        let area =
            ActiveArea::new(hang(&mut tree, host, Precision::SYSTEM.units(arrival_m.as_dvec2())));
        let rim_m = (squeeze.reach + RIM_PS[1]) * unit_m;
        let mut sky = Self {
            at,
            host: squeeze.host,
            system,
            members,
            unit_m,
            rim_m,
            top,
            area,
            ticks: 0,
            is_weather_held: false,
        };
        sky.look(&tree);
        (sky, tree)
    }

    /// Whether a saved sky plays each member of its system, under that member's index.
    pub(crate) fn check(&self) -> Result<(), Fault> {
        let ids = self.members.iter().map(|it| it.globe.id);
        let fault = Fault::at("sky", "its globes are not those of its system");
        ids.eq(0..self.system.members().len()).then_some(()).ok_or(fault)
    }

    pub(crate) fn step<Body>(&mut self, tree: &mut Tree<Body>) -> &Self {
        self.ticks = self.ticks.saturating_add((!self.is_weather_held).into());
        tree.step();
        self.look(tree);
        self
    }

    /// Finds where every member is now.
    pub(crate) fn look<Body>(&mut self, tree: &Tree<Body>) {
        let found = tree.survey(self.top, self.area.origin());
        for Played { id, day, globe, .. } in &mut self.members {
            let (offset, velocity) = found.get(id).copied().unwrap_or_default();
            (globe.position, globe.velocity) =
                (offset.as_vec2(), (velocity * TICKS_A_SECOND).as_vec2());
            globe.angle = day.at(tree.tick()) as f32;
        }
    }

    /// What an arena is told of it.
    pub(crate) fn environment(&self, arena: &Arena, content: &Content) -> Environment {
        let points = arena.vessels().iter().map(|it| it.motion().position);
        let is_near = |globe: &&Globe| {
            points.clone().any(|it| {
                it.distance(globe.position) < PULL_REACH * globe.radius_m + HEEDED_PS * self.unit_m
            })
        };
        let mut environment = Environment::default();
        environment.space.globes = self.globes().filter(is_near).copied().collect();
        environment.space.sight = self.influences(content).map(|it| it.sight).product();
        environment.rays = self.forecast(content).and_then(|it| it.rays);
        environment
    }

    /// A ship as it works here.
    pub(crate) fn acclimatise(&self, ship: Ship, content: &Content) -> Ship {
        let tweaks = Some(self.tweaks(content)).filter(|it| !it.is_empty());
        tweaks.and_then(|it| ship.tuned(it, content.catalogue()).ok()).unwrap_or(ship)
    }

    /// What it does to the parts of every ship.
    pub(crate) fn tweaks(&self, content: &Content) -> Vec<Tweak> {
        self.influences(content).flat_map(|it| it.parts.clone()).collect()
    }

    /// How its first star and its condition are played.
    pub fn influences<'a>(
        &self,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a Influence> + use<'a> {
        content.skies().of_system(&self.system)
    }

    /// Its square of the galaxy.
    pub fn at(&self) -> Square {
        self.at
    }

    /// Hangs a body this `way` from its middle: standing on the rim, or in orbit just inside it.
    pub(crate) fn hang_at_the_rim<Body>(
        &self,
        tree: &mut Tree<Body>,
        way: DVec2,
        orbits: bool,
        body: Body,
    ) -> Option<()> {
        let range_m =
            f64::from(self.rim_m - f32::from(orbits) * (RIM_PS[1] - RIM_PS[0]) * self.unit_m);
        let id = tree.add(
            self.top,
            Precision::SYSTEM.units(way * range_m),
            Precision::SYSTEM,
            Some(body),
        )?;
        let turning = Turning::new(way.to_angle(), 0, GATE_M_S / range_m / TICKS_A_SECOND);
        orbits.then(|| {
            tree.set_trajectory(id, Trajectory::Kepler(Kepler::ellipse(range_m, 0.0, 0.0, turning)))
        })
    }

    /// The point of its rim that lies this `way` from its middle.
    pub fn on_the_rim(&self, way: Vec2) -> Vec2 {
        self.member(0).map_or(Vec2::ZERO, |it| it.position + way * self.rim_m)
    }

    /// Its real figures.
    pub fn system(&self) -> &StarSystem {
        &self.system
    }

    /// Its stars, planets and moons. The id of each is its index among the system's members.
    pub fn globes(&self) -> impl Iterator<Item = &Globe> {
        self.members.iter().map(|it| &it.globe).filter(|it| it.radius_m > 0.0)
    }

    /// Any member. A pair and a belt have no radius, and lie at the middle of what goes round.
    pub fn member(&self, index: usize) -> Option<&Globe> {
        self.members.get(index).map(|it| &it.globe)
    }

    /// The point of a member's orbit that is this `share` of the way round.
    pub fn orbit_point(&self, index: usize, share: f32) -> Option<Vec2> {
        let focus = self.member(self.system.members().get(index)?.parent?)?.position;
        Some(focus + self.members.get(index)?.orbit?.point(TAU * f64::from(share)).as_vec2())
    }

    /// The index of the member that the field lies beside.
    pub fn host(&self) -> usize {
        self.host
    }

    /// The centre and the radius of the room that the host and its moons take up.
    pub(crate) fn room_of_the_host(&self) -> Option<(Vec2, f32)> {
        let host = self.member(self.host)?;
        let moons = self
            .system
            .children(self.host)
            .filter(|&it| self.system.is_moon(it))
            .filter_map(|it| self.member(it));
        let reach_m = moons
            .map(|it| it.position.distance(host.position) + it.radius_m)
            .fold(host.danger_m(), f32::max);
        Some((host.position, reach_m + 2.0 * self.unit_m))
    }

    /// The player ship that it was scaled to.
    pub fn unit_m(&self) -> f32 {
        self.unit_m
    }
}

fn attractor(globe: &Globe, spin: Turning) -> Attractor {
    let radius_m = f64::from(globe.radius_m);
    let pull =
        f64::from(globe.gravity_m_s2) * radius_m * radius_m / (TICKS_A_SECOND * TICKS_A_SECOND);
    let air_m = if globe.burns { 0.0 } else { radius_m * f64::from(AIR) };
    Attractor { pull, radius_m, air_m, reach_m: radius_m * f64::from(PULL_REACH), spin }
}
