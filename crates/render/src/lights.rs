//! The lights that fall on hulls.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// A distant light that casts shadows, such as a star.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyLight {
    /// The unit vector toward the light.
    pub direction: Vec2,
    /// The light's colour. White is 1.
    pub colour: Vec3,
}

impl Default for KeyLight {
    /// White light from the upper left.
    fn default() -> Self {
        Self { direction: Vec2::new(-0.6, 0.8), colour: Vec3::ONE }
    }
}

/// A light that reaches only what is near it, such as an explosion.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct PointLight {
    /// Where the light is.
    pub centre: Vec2,
    /// The distance at which it has faded to nothing.
    pub radius_m: f32,
    /// Its colour and strength at the centre.
    pub colour: Vec3,
}

/// The two `lights` that are strongest on a circle, the stronger first. Where there are fewer, the rest are dark.
pub(crate) fn strongest_on(centre: Vec2, radius_m: f32, lights: &[PointLight]) -> [PointLight; 2] {
    let mut best = [(0.0, PointLight::default()); 2];
    for &light in lights {
        let gap_m = (light.centre.distance(centre) - radius_m).max(0.0);
        let strength = (light.radius_m - gap_m) * light.colour.max_element();
        if strength > best[0].0 {
            best = [(strength, light), best[0]];
        } else if strength > best[1].0 {
            best[1] = (strength, light);
        }
    }
    best.map(|(_, light)| light)
}
