//! The mass properties of a set of parts.

use glam::Vec2;

use crate::Part;

/// The radius of a compact ship, in sides of a square of its area.
const COMPACT_RADIUS: f32 = 0.8;

/// The mass of a body and how it is spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mass {
    /// The total mass.
    pub kg: f32,
    /// The centre of mass, in the ship's frame.
    pub centre: Vec2,
    /// The moment of inertia about the centre of mass.
    pub inertia_kg_m2: f32,
    /// The distance from the centre of mass to the farthest corner.
    pub radius_m: f32,
    /// The radius that an enemy's aim wanders in proportion to. It is at most that of a compact ship
    /// of the same area, so that a long spike draws no fire away from the rest.
    pub aim_radius_m: f32,
}

impl Mass {
    pub(crate) fn of<'a>(parts: impl Iterator<Item = &'a Part> + Clone) -> Self {
        let mut mass = Self::default();
        for part in parts.clone() {
            mass.kg += part.prototype().mass_kg;
            mass.centre += part.centre() * part.prototype().mass_kg;
        }
        mass.centre /= mass.kg.max(f32::MIN_POSITIVE);
        let mut farthest_m2 = 0.0_f32;
        let mut area_m2 = 0.0;
        for part in parts {
            area_m2 += part.extent().element_product();
            let offset = part.centre() - mass.centre;
            let spread_m2 = offset.length_squared() + part.extent().length_squared() / 12.0;
            mass.inertia_kg_m2 += part.prototype().mass_kg * spread_m2;
            farthest_m2 = farthest_m2.max((offset.abs() + part.extent() / 2.0).length_squared());
        }
        mass.radius_m = farthest_m2.sqrt();
        mass.aim_radius_m = mass.radius_m.min(COMPACT_RADIUS * area_m2.sqrt());
        mass
    }
}
