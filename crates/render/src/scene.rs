//! Everything in one picture.

use glam::{Vec2, Vec3};

use crate::{Burst, Fire, Glow, Hull, Orb, Particle, Terrain};

/// What the camera sees: +y is up, and the width follows from the target's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// The point in the middle of the picture.
    pub centre: Vec2,
    /// From the bottom of the picture to its top.
    pub height_m: f32,
    /// How the camera moves, which streaks the dust.
    pub velocity: Vec2,
}

impl Lens {
    /// A camera at rest.
    pub fn new(centre: Vec2, height_m: f32) -> Self {
        Self { centre, height_m, velocity: Vec2::ZERO }
    }

    /// Where a point is on a screen of this `size`, counted from its top left.
    pub fn to_screen(&self, point: Vec2, size: Vec2) -> Vec2 {
        size / 2.0 + (point - self.centre) * Vec2::new(1.0, -1.0) * size.y / self.height_m
    }

    /// The reverse of [`Self::to_screen`].
    pub fn to_world(&self, point: Vec2, size: Vec2) -> Vec2 {
        self.centre + (point - size / 2.0) * Vec2::new(1.0, -1.0) * self.height_m / size.y.max(1.0)
    }
}

/// One picture. Its lists are drawn in the order of the fields, each from first to last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The camera.
    pub lens: Lens,
    /// Picks the nebula, the stars and the planet.
    pub backdrop: u64,
    /// Whether the planet is drawn.
    pub has_planet: bool,
    /// Whether the far stars are.
    pub has_stars: bool,
    /// How bright the nebula is, from 0 to 1.
    pub nebula: f32,
    /// Drives whatever flickers.
    pub time_s: f32,
    /// Reddens the edges, from 0 to 1.
    pub alarm: f32,
    /// Light that hangs in the nebula, wherever nothing hides that.
    pub haze: Vec3,
    /// The centre and the Einstein radius of a mass that bends the backdrop. A negative one spreads it.
    pub bend: (Vec2, f32),
    /// Stars, then black holes, then planets.
    pub orbs: Vec<Orb>,
    /// Light behind the hulls.
    pub under: Vec<Glow>,
    /// Solid things.
    pub hulls: Vec<Hull>,
    /// Particles.
    pub bursts: Vec<Burst>,
    /// Light in front of everything.
    pub over: Vec<Glow>,
}

impl Scene {
    /// Empty space.
    pub fn new(lens: Lens, backdrop: u64) -> Self {
        let (haze, bend, orbs, under, hulls, bursts, over) = Default::default();
        Self {
            lens,
            backdrop,
            has_planet: true,
            has_stars: true,
            nebula: 1.0,
            time_s: 0.0,
            alarm: 0.0,
            haze,
            bend,
            orbs,
            under,
            hulls,
            bursts,
            over,
        }
    }

    /// The same picture, with one more kind of shape in it that cannot be seen, while `step` counts up
    /// from 0 through the kinds. A driver may compile a shader only when it is first drawn with, and
    /// these get that over before a fight needs it.
    pub fn rehearsing(&self, step: usize) -> Option<Self> {
        let (at, speck_m) = (self.lens.centre, self.lens.height_m / 100.0);
        let orbs = [
            Orb::planet(Terrain::default(), Vec2::Y),
            Orb::star(Fire::default()),
            Orb::hole(Vec3::ZERO, Vec3::ZERO),
        ];
        let orb = orbs.get(step)?.at(at, speck_m).faded(0.0);
        let mut scene = self.clone();
        scene.orbs.push(orb);
        scene
            .bursts
            .push(Burst::new(Particle::Ember, speck_m, 1.0, Vec3::ZERO).leaving(at, Vec2::ZERO));
        Some(scene)
    }
}

/// The light that a display colour stands for.
pub fn linear(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(|channel| (f32::from(channel) / 255.0).powi(2)))
}
