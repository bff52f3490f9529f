//! The mass properties of a set of parts.

use glam::Vec2;

use crate::Part;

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
        for part in parts {
            let offset = part.centre() - mass.centre;
            let spread_m2 = offset.length_squared() + part.extent().length_squared() / 12.0;
            mass.inertia_kg_m2 += part.prototype().mass_kg * spread_m2;
            farthest_m2 = farthest_m2.max((offset.abs() + part.extent() / 2.0).length_squared());
        }
        mass.radius_m = farthest_m2.sqrt();
        mass
    }
}
