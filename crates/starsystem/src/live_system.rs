//! The stars, planets and moons of a system, in motion. They hang in a satellite tree, and the arena
//! keeps pace with one of them, called the host.

mod scale;
mod weather;

use std::f64::consts::TAU;

use glam::{DVec2, I64Vec2, Vec2};
use hullsong_arena::{Arena, Environment};
use hullsong_content::{Content, SystemEffect};
use hullsong_economy::checked;
use hullsong_galaxy::{BodyKind, CENTRE, Galaxy, Square, StarSystem};
use hullsong_orbit::{
    ActiveArea, Attractor, KeplerOrbit, Precision, SatelliteId, SatelliteTree, Trajectory,
    UniformRotation,
};
use hullsong_pilot::{CelestialBody, GRAVITY_RANGE_RADII};
use hullsong_ship::{DataError, Ship, Tweak};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::scale::PlayScale;
pub use self::weather::Forecast;
use crate::{TICKS_PER_SECOND, spawn_layout::Circle};

/// A light-year in the galaxy's units of 256 m.
const LIGHT_YEAR: i64 = 36_955_978_408_519;
/// The player arrives this far from the host's ground or fire.
const ARRIVAL_HEIGHT_PS: f32 = 2.8;
/// The direction from the arrival point to the host, before the field is rotated.
pub const TOWARD_HOST: Vec2 = Vec2::new(-0.94, 0.34);
/// The stargate orbits this far beyond the outermost body.
const OUTER_ORBIT_PS: f32 = 25.0;
const OUTER_ORBIT_M_S: f64 = 1.0;
/// The rim lies this far beyond the outermost body.
const RIM_PS: f32 = 45.0;
/// A planet's atmosphere reaches this many of its radii.
const ATMOSPHERE_RADII: f32 = 1.25;
/// A body spins so that its ground moves at up to this speed.
const GROUND_M_S: f64 = 1.5;
/// The arena simulates a globe only if its pull ends within this of some vessel.
const SIMULATED_RANGE_PS: f32 = 110.0;

/// One body of the system, at the scale of play.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct LiveBody {
    id: SatelliteId,
    orbit: Option<KeplerOrbit>,
    rotation: UniformRotation,
    /// A binary pair and a belt have a globe with no radius.
    globe: CelestialBody,
}

/// A system at a compressed scale, in the metres of its arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LiveSystem {
    square: Square,
    system: StarSystem,
    bodies: Vec<LiveBody>,
    host: usize,
    /// The length of the PS that the system was scaled to.
    #[serde(deserialize_with = "hullsong_arena::checked_ps")]
    unit_m: f32,
    #[serde(deserialize_with = "checked::radius")]
    rim_m: f32,
    /// The satellite that the whole system hangs from.
    barycentre: SatelliteId,
    active_area: ActiveArea,
    weather_ticks: u32,
    is_weather_paused: bool,
    /// The weather tick at which a mission makes the first star flare, whatever its kind.
    #[serde(default)]
    flare_at_tick: Option<u32>,
}

impl LiveSystem {
    /// Sets a `system`, which may be empty, in motion as it stands at `tick`. Returns it with the
    /// tree that holds its bodies. `to_metres` converts a point of the field, in player ships, to
    /// the arena's metres.
    pub fn new<Body>(
        galaxy: &Galaxy,
        square: Square,
        system: StarSystem,
        to_metres: impl Fn(Vec2) -> Vec2,
        tick: u64,
        content: &Content,
    ) -> (Self, SatelliteTree<Body>) {
        let unit_m = to_metres(Vec2::X).length();
        let mut rng = galaxy.rng("sky", square);
        let scale = PlayScale::new(&system, square == galaxy.home(), content, &mut rng);
        let mut tree = SatelliteTree::new(Precision::GALAXY);
        tree.skip_to(tick);
        let add = |tree: &mut SatelliteTree<Body>, parent, position| {
            tree.add(parent, position, Precision::SYSTEM, None).expect("a new tree has room")
        };
        let from_centre = square.coords().as_i64vec2() - CENTRE.coords().as_i64vec2();
        let barycentre = add(&mut tree, SatelliteTree::<Body>::ROOT, from_centre * LIGHT_YEAR);
        let mut bodies = Vec::<LiveBody>::new();
        for (index, body) in system.bodies().iter().enumerate() {
            let parent = body.parent.map_or(barycentre, |parent| bodies[parent].id);
            let id = add(&mut tree, parent, I64Vec2::ZERO);
            let mut globe = scale.globe(index, unit_m);
            let rad_s =
                GROUND_M_S * rng.random_range(0.5..1.0) / f64::from(globe.radius_m.max(unit_m));
            let rotation =
                UniformRotation::new(rng.random_range(0.0..TAU), 0, rad_s / TICKS_PER_SECOND);
            globe.spin = rad_s as f32;
            if globe.radius_m > 0.0 {
                tree.set_attractor(id, attractor(&globe, rotation));
            }
            let orbit = scale.orbit(index, unit_m);
            let followed = orbit.filter(|_| body.kind != BodyKind::Belt);
            tree.set_trajectory(id, followed.map_or(Trajectory::Fixed, Trajectory::Kepler));
            bodies.push(LiveBody { id, orbit, rotation, globe });
        }
        let (host_id, danger_m) = bodies
            .get(scale.host)
            .map_or((barycentre, 0.0), |host| (host.id, host.globe.danger_radius_m()));
        let arrival_m = -to_metres(TOWARD_HOST) * (danger_m / unit_m + ARRIVAL_HEIGHT_PS);
        let origin = add(&mut tree, host_id, Precision::SYSTEM.units(arrival_m.as_dvec2()));
        let mut live = Self {
            square,
            host: scale.host,
            rim_m: (scale.radius_ps + RIM_PS) * unit_m,
            system,
            bodies,
            unit_m,
            barycentre,
            active_area: ActiveArea::new(origin),
            weather_ticks: 0,
            is_weather_paused: false,
            flare_at_tick: None,
        };
        live.update_globes(&tree);
        (live, tree)
    }

    /// Checks that a loaded system has one globe for each body, under that body's index.
    pub fn validate(&self) -> Result<(), DataError> {
        let ids = self.bodies.iter().map(|body| body.globe.id);
        if ids.eq(0..self.system.bodies().len()) {
            Ok(())
        } else {
            Err(DataError::at("sky", "its globes are not those of its system"))
        }
    }

    /// Advances the weather, and every orbit in the system's `tree`, by one tick.
    pub fn step<Body>(&mut self, tree: &mut SatelliteTree<Body>) {
        self.weather_ticks = self.weather_ticks.saturating_add((!self.is_weather_paused).into());
        tree.step();
        self.update_globes(tree);
    }

    /// Moves the arena's origin to the `player` if that has got far away, and returns the shift.
    pub(crate) fn recentre<Body>(
        &mut self,
        tree: &mut SatelliteTree<Body>,
        player: Vec2,
    ) -> Option<Vec2> {
        let shift = self.active_area.follow(tree, player)?;
        self.update_globes(tree);
        Some(shift)
    }

    fn update_globes<Body>(&mut self, tree: &SatelliteTree<Body>) {
        let states = tree.relative_states(self.barycentre, self.active_area.origin());
        for LiveBody { id, rotation, globe, .. } in &mut self.bodies {
            let state = states.get(id).copied().unwrap_or_default();
            globe.position = state.offset_m.as_vec2();
            globe.velocity = (state.velocity * TICKS_PER_SECOND).as_vec2();
            globe.angle = rotation.angle_at(tree.tick()) as f32;
        }
    }

    pub(crate) fn active_area(&self) -> ActiveArea {
        self.active_area
    }

    /// The gravity, the visibility and the radiation that the `arena` must know about.
    pub fn environment(&self, arena: &Arena, content: &Content) -> Environment {
        let is_simulated = |globe: &&CelestialBody| {
            let range_m = GRAVITY_RANGE_RADII * globe.radius_m + SIMULATED_RANGE_PS * self.unit_m;
            let mut vessels = arena.vessels().iter();
            vessels.any(|vessel| vessel.motion().position.distance(globe.position) < range_m)
        };
        let mut environment = Environment::default();
        environment.space.bodies = self.globes().filter(is_simulated).copied().collect();
        environment.space.sight_factor = self.effects(content).map(|effect| effect.sight).product();
        environment.rays = self.forecast(content).and_then(|forecast| forecast.rays);
        environment
    }

    /// The `ship` with the system's effects on its parts.
    pub fn apply_effects(&self, ship: Ship, content: &Content) -> Ship {
        let tweaks = self.tweaks(content);
        if tweaks.is_empty() {
            ship
        } else {
            ship.with_tweaks(tweaks, content.catalogue()).unwrap_or(ship)
        }
    }

    /// What the system does to the parts of every ship in it.
    pub fn tweaks(&self, content: &Content) -> Vec<Tweak> {
        self.effects(content).flat_map(|effect| effect.parts.clone()).collect()
    }

    /// The effects on play of the system's first star and of its condition.
    pub fn effects<'a>(
        &self,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a SystemEffect> + use<'a> {
        content.system_effects().of_system(&self.system)
    }

    /// The system's square of the galaxy.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The system's real sizes and distances.
    pub fn system(&self) -> &StarSystem {
        &self.system
    }

    /// The length of the PS that the system was scaled to.
    pub fn unit_m(&self) -> f32 {
        self.unit_m
    }

    /// The index of the body that the field lies beside.
    pub fn host(&self) -> usize {
        self.host
    }

    /// The kind of the body that the field lies beside, unless the system is empty.
    pub fn host_kind(&self) -> Option<BodyKind> {
        self.system.bodies().get(self.host).map(|host| host.kind)
    }

    /// The stars, planets and moons. The id of each is its index among the system's bodies.
    pub fn globes(&self) -> impl Iterator<Item = &CelestialBody> {
        self.bodies.iter().map(|body| &body.globe).filter(|globe| globe.radius_m > 0.0)
    }

    /// The body at an index. A binary pair and a belt have no radius, and lie at their centre.
    pub fn body(&self, index: usize) -> Option<&CelestialBody> {
        self.bodies.get(index).map(|body| &body.globe)
    }

    /// The system's first star, which makes its weather.
    pub fn first_star(&self) -> Option<&CelestialBody> {
        self.system.stars().next().and_then(|(index, _)| self.body(index))
    }

    /// The point of a body's orbit that is a `fraction` of the way round.
    pub fn orbit_point(&self, index: usize, fraction: f32) -> Option<Vec2> {
        let focus = self.body(self.system.bodies().get(index)?.parent?)?.position;
        Some(focus + self.bodies.get(index)?.orbit?.point(TAU * f64::from(fraction)).as_vec2())
    }

    /// The point of the rim that lies in a `direction` from the system's centre.
    pub fn rim_point(&self, direction: Vec2) -> Vec2 {
        self.body(0).map_or(Vec2::ZERO, |centre| centre.position + direction * self.rim_m)
    }

    /// Fixes a `body` on the rim, in a `direction` from the system's centre.
    pub(crate) fn add_on_rim<Body>(
        &self,
        tree: &mut SatelliteTree<Body>,
        direction: DVec2,
        body: Body,
    ) {
        let position = Precision::SYSTEM.units(direction * f64::from(self.rim_m));
        tree.add(self.barycentre, position, Precision::SYSTEM, Some(body));
    }

    /// Puts a `body` in a slow orbit just inside the rim, starting in a `direction` from the centre.
    pub(crate) fn add_in_outer_orbit<Body>(
        &self,
        tree: &mut SatelliteTree<Body>,
        direction: DVec2,
        body: Body,
    ) {
        let radius_m = f64::from(self.rim_m - (RIM_PS - OUTER_ORBIT_PS) * self.unit_m);
        let position = Precision::SYSTEM.units(direction * radius_m);
        if let Some(id) = tree.add(self.barycentre, position, Precision::SYSTEM, Some(body)) {
            let rad_per_tick = OUTER_ORBIT_M_S / radius_m / TICKS_PER_SECOND;
            let rotation = UniformRotation::new(direction.to_angle(), 0, rad_per_tick);
            let orbit = KeplerOrbit::ellipse(radius_m, 0.0, 0.0, rotation);
            tree.set_trajectory(id, Trajectory::Kepler(orbit));
        }
    }

    /// The room that the host and its moons take up.
    pub(crate) fn room_of_host(&self) -> Option<Circle> {
        let host = self.body(self.host)?;
        let moons = self.system.children(self.host).filter(|&child| self.system.is_moon(child));
        let reach_m = moons
            .filter_map(|moon| self.body(moon))
            .map(|moon| moon.position.distance(host.position) + moon.radius_m)
            .fold(host.danger_radius_m(), f32::max);
        Some(Circle { centre: host.position, radius_m: reach_m + 2.0 * self.unit_m })
    }
}

fn attractor(globe: &CelestialBody, spin: UniformRotation) -> Attractor {
    let radius_m = f64::from(globe.radius_m);
    let pull =
        f64::from(globe.gravity_m_s2) * radius_m * radius_m / (TICKS_PER_SECOND * TICKS_PER_SECOND);
    let air_m = if globe.burns { 0.0 } else { radius_m * f64::from(ATMOSPHERE_RADII) };
    Attractor { pull, radius_m, air_m, reach_m: radius_m * f64::from(GRAVITY_RANGE_RADII), spin }
}
