//! Shares out the parts that need a lane ahead between the spine and the bays of a plan.

use std::iter::repeat_n;

use hullsong_ship::Facing;

use crate::{
    kit::{Kind, needs_bow},
    manifest::{Batch, Manifest},
    plan::Span,
};

/// Where each ram, gun and braking thruster goes, from side to side.
#[derive(Clone, Debug)]
pub(crate) struct Bow<'a> {
    /// The rams, or else a gun that has no twin.
    pub(crate) spine: Option<Batch<'a>>,
    /// The parts in each starboard bay, from the spine out.
    pub(crate) bays: Vec<Vec<(Kind<'a>, Facing)>>,
}

impl<'a> Bow<'a> {
    /// Fills the `bays` in proportion to their widths, with the main guns innermost. The braking
    /// thrusters go outermost, where they turn the ship best.
    pub(crate) fn new(manifest: &Manifest<'a>, bays: &[Span]) -> Self {
        let guns = || manifest.guns.iter().filter(|batch| needs_bow(batch.kind));
        let rams = manifest.aids.iter().copied().find(|batch| needs_bow(batch.kind));
        let odd_gun = guns().find(|batch| batch.count % 2 == 1);
        let spine = rams.or(odd_gun.map(|&batch| Batch { count: 1, ..batch }));
        let mut bow = Self { spine, bays: vec![Vec::new(); bays.len()] };

        let starboard_half = |batch: &Batch<'a>| repeat_n(batch.kind, batch.count as usize / 2);
        if let Some(outermost) = bow.bays.last_mut() {
            let brakes = starboard_half(&manifest.engines.manoeuvring);
            outermost.extend(brakes.map(|kind| (kind, Facing::Down)));
        }
        for gun in guns().flat_map(starboard_half) {
            let crowding = |(parts, [low, high]): &(&mut Vec<_>, &Span)| {
                100 * (width_of(parts) + 1) / i32::from(high - low)
            };
            if let Some((parts, _)) = bow.bays.iter_mut().zip(bays).min_by_key(crowding) {
                let guns = parts.partition_point(|&(_, facing)| facing == Facing::Up);
                parts.insert(guns, (gun, Facing::Up));
            }
        }
        bow
    }

    /// The columns that each bay needs.
    pub(crate) fn bay_widths(&self) -> impl Iterator<Item = i32> {
        self.bays.iter().map(|parts| width_of(parts))
    }

    /// The columns that the parts on the spine need.
    pub(crate) fn spine_width(&self) -> i32 {
        self.spine.map_or(0, |batch| batch.width())
    }

    pub(crate) fn has_ram(&self) -> bool {
        self.spine.is_some_and(|batch| batch.kind.machines.ram.is_some())
    }
}

fn width_of(parts: &[(Kind, Facing)]) -> i32 {
    parts.iter().map(|(kind, _)| i32::from(kind.size[0])).sum()
}
