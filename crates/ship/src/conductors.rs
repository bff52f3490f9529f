//! How each part of a layout takes heat, in flat lists, so that a tick's heat never follows a pointer.

use crate::Part;

/// The lists are indexed like the parts.
#[derive(Clone, Debug)]
pub(crate) struct Conductors {
    /// The factor on what each sheds to space.
    pub(crate) cooling: Vec<f32>,
    /// Its mass, times the factor on the heat that warms it.
    pub(crate) bulk_kg: Vec<f32>,
    pub(crate) melts_at_k: Vec<f32>,
    /// Where its joints begin, and then where the last one's end.
    first_joints: Vec<u32>,
    joints: Vec<Joint>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub(crate) other: u32,
    /// The better of the two parts' factors.
    pub(crate) conduction: f32,
    /// One over the other's bulk.
    pub(crate) per_kg: f32,
    /// Any more would take the lighter of the two past the other.
    pub(crate) most_kg: f32,
}

impl Conductors {
    pub(crate) fn of(parts: &[Part]) -> Self {
        let kinds = || parts.iter().map(Part::prototype);
        let bulk_kg: Vec<_> = kinds().map(|it| it.mass_kg * it.thermal.capacity).collect();
        let conduction = |part: usize| parts[part].prototype().thermal.conduction;
        let (mut first_joints, mut joints) = (vec![0], Vec::new());
        for (index, part) in parts.iter().enumerate() {
            joints.extend(part.joints().iter().map(|&other| Joint {
                other: other as u32,
                conduction: conduction(index).max(conduction(other)),
                per_kg: bulk_kg[other].recip(),
                most_kg: bulk_kg[index].min(bulk_kg[other]) / 2.0,
            }));
            first_joints.push(joints.len() as u32);
        }
        let cooling = kinds().map(|it| it.thermal.cooling).collect();
        Self {
            cooling,
            melts_at_k: kinds().map(|it| it.melts_at_k).collect(),
            bulk_kg,
            first_joints,
            joints,
        }
    }

    pub(crate) fn joints_of(&self, part: usize) -> &[Joint] {
        &self.joints[self.first_joints[part] as usize..self.first_joints[part + 1] as usize]
    }
}
