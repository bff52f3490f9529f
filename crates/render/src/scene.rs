//! The description of one frame: a camera, a backdrop and lists of shapes.

use glam::{Vec2, Vec3};

use crate::{
    CelestialSprite, Glow, Hull, KeyLight, ParticleBurst, ParticleKind, PlanetStyle, PointLight,
    StarStyle,
};

/// The part of the world that is in view. +y is up, and the width follows from the target's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub centre: Vec2,
    /// The distance from the bottom of the picture to its top.
    pub height_m: f32,
    /// The camera's velocity, which stretches the backdrop's dust into streaks.
    pub velocity: Vec2,
}

impl Camera {
    /// A camera at rest.
    pub fn new(centre: Vec2, height_m: f32) -> Self {
        Self { centre, height_m, velocity: Vec2::ZERO }
    }

    /// Converts a point in the world to a point on a screen of `size`, measured from the top left.
    pub fn to_screen(&self, point: Vec2, size: Vec2) -> Vec2 {
        size / 2.0 + (point - self.centre) * Vec2::new(1.0, -1.0) * size.y / self.height_m
    }

    /// Converts a point on a screen of `size`, measured from the top left, to a point in the world.
    pub fn to_world(&self, point: Vec2, size: Vec2) -> Vec2 {
        self.centre + (point - size / 2.0) * Vec2::new(1.0, -1.0) * self.height_m / size.y.max(1.0)
    }
}

/// A mass that bends the light of the nebula and the backdrop's stars. The default bends nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GravitationalLens {
    /// The position of the mass.
    pub centre: Vec2,
    /// The radius of the ring that a star right behind the mass would make. A negative radius gives
    /// a diverging lens.
    pub einstein_radius_m: f32,
}

/// Everything in one frame. The lists are drawn in the order of the fields, each from first to
/// last.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The part of the world that is in view.
    pub camera: Camera,
    /// The seed that picks the backdrop's nebula, stars and planet.
    pub backdrop_seed: u64,
    /// Whether the backdrop's decorative planet is drawn.
    pub has_backdrop_planet: bool,
    /// Whether the backdrop's stars and dust are drawn.
    pub has_backdrop_stars: bool,
    /// The brightness of the nebula. 1 is normal.
    pub nebula_brightness: f32,
    /// The clock that animations such as flicker run on.
    pub time_s: f32,
    /// The strength of the red at the screen's edges, from 0 to 1.
    pub damage_vignette: f32,
    /// Coloured light that is added to the nebula, wherever no shape covers it.
    pub haze: Vec3,
    /// The mass that bends the backdrop.
    pub lensing: GravitationalLens,
    /// The light that casts shadows on hulls.
    pub key_light: KeyLight,
    /// The lights that brighten the hulls near them. Each hull takes the two that are strongest on it.
    pub lights: Vec<PointLight>,
    /// Stars, black holes and planets, which are drawn in that order.
    pub celestial_sprites: Vec<CelestialSprite>,
    /// Glows that are drawn behind the hulls.
    pub glows_behind: Vec<Glow>,
    /// Ships, wreckage and other solid things.
    pub hulls: Vec<Hull>,
    /// Sparks, embers, smoke and fire.
    pub particles: Vec<ParticleBurst>,
    /// Glows that are drawn in front of everything else.
    pub glows_in_front: Vec<Glow>,
}

impl Scene {
    /// A scene with nothing in it but the backdrop.
    pub fn new(camera: Camera, backdrop_seed: u64) -> Self {
        Self {
            camera,
            backdrop_seed,
            has_backdrop_planet: true,
            has_backdrop_stars: true,
            nebula_brightness: 1.0,
            time_s: 0.0,
            damage_vignette: 0.0,
            haze: Vec3::ZERO,
            lensing: GravitationalLens::default(),
            key_light: KeyLight::default(),
            lights: Vec::new(),
            celestial_sprites: Vec::new(),
            glows_behind: Vec::new(),
            hulls: Vec::new(),
            particles: Vec::new(),
            glows_in_front: Vec::new(),
        }
    }

    /// A copy of the scene with invisible shapes added, or `None` once `step` has counted from 0
    /// through all the kinds of shape. A driver may compile a shader only when it is first used,
    /// and drawing these at launch keeps that stall out of the first fight.
    pub fn with_shader_warm_up(&self, step: usize) -> Option<Self> {
        let bodies = [
            CelestialSprite::planet(PlanetStyle::default(), Vec2::Y),
            CelestialSprite::star(StarStyle::default()),
            CelestialSprite::black_hole(Vec3::ZERO, Vec3::ZERO),
        ];
        let radius_m = self.camera.height_m / 100.0;
        let body = bodies.get(step)?.at(self.camera.centre, radius_m).with_opacity(0.0);
        let embers = ParticleBurst::new(ParticleKind::Ember, radius_m, 1.0, Vec3::ZERO);
        let mut scene = self.clone();
        scene.celestial_sprites.push(body);
        scene.particles.push(embers.at(self.camera.centre, Vec2::ZERO));
        Some(scene)
    }
}
