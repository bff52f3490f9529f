//! A layout's thermal properties in flat lists, so that the heat pass never follows a pointer.

use crate::Part;

/// The thermal properties of a layout's parts, indexed like the parts.
#[derive(Clone, Debug)]
pub(crate) struct Conductors {
    /// The factor on the heat that each part sheds to space.
    pub(crate) cooling: Vec<f32>,
    /// The parts that shed more heat through their open sides.
    pub(crate) radiators: Vec<usize>,
    /// Each part's mass times its factor on heat capacity.
    pub(crate) thermal_mass_kg: Vec<f32>,
    pub(crate) melts_at_k: Vec<f32>,
    /// The index of each part's first joint, followed by the end of the last part's joints.
    first_joints: Vec<u32>,
    joints: Vec<Joint>,
}

/// A path for heat from one part to a neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub(crate) other: u32,
    /// The higher of the two parts' conduction factors, or the lower if either insulates.
    pub(crate) conduction: f32,
    /// The reciprocal of the other part's thermal mass.
    pub(crate) per_kg: f32,
    /// The most thermal mass to equalise in a tick. With more, the lighter part's temperature would
    /// overshoot the other's.
    pub(crate) max_kg: f32,
}

impl Conductors {
    pub(crate) fn of(parts: &[Part]) -> Self {
        let prototypes = || parts.iter().map(Part::prototype);
        let thermal_mass_kg: Vec<_> =
            prototypes().map(|prototype| prototype.mass_kg * prototype.thermal.capacity).collect();
        let conduction = |part: usize| parts[part].prototype().thermal.conduction;
        let mut first_joints = vec![0];
        let mut joints = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            joints.extend(part.joints().iter().map(|&other| Joint {
                other: other as u32,
                conduction: joint_conduction(conduction(index), conduction(other)),
                per_kg: thermal_mass_kg[other].recip(),
                max_kg: thermal_mass_kg[index].min(thermal_mass_kg[other]) / 2.0,
            }));
            first_joints.push(joints.len() as u32);
        }
        let cooling = prototypes().map(|prototype| prototype.thermal.cooling).collect();
        let radiates = |&part: &usize| parts[part].prototype().thermal.radiation > 0.0;
        Self {
            cooling,
            radiators: (0..parts.len()).filter(radiates).collect(),
            melts_at_k: prototypes().map(|prototype| prototype.melts_at_k).collect(),
            thermal_mass_kg,
            first_joints,
            joints,
        }
    }

    pub(crate) fn joints_of(&self, part: usize) -> &[Joint] {
        &self.joints[self.first_joints[part] as usize..self.first_joints[part + 1] as usize]
    }
}

fn joint_conduction(one: f32, other: f32) -> f32 {
    if one.min(other) < 1.0 { one.min(other) } else { one.max(other) }
}
