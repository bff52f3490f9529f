//! What a Warden shows of itself beyond a plain contact: where it can be hurt, and where it will strike.

use std::f32::consts::PI;

use glam::Vec2;

use crate::{Contact, Sensors, ShipId, steering::angle_between};

/// A pilot leaves a danger zone by this much.
const CLEARANCE_PS: f32 = 0.6;
const DODGE_PS_S: f32 = 5.0;
/// A pilot dodges from where its present speed takes it in this long.
const ANTICIPATION_S: f32 = 0.35;

/// The ground that an announced attack will cover: a sector, widened on both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DangerZone {
    /// Where the attack starts.
    pub origin: Vec2,
    /// The unit vector along the zone's middle.
    pub direction: Vec2,
    /// Half the sector's angle. With zero the zone is a strip, and with π a disc.
    pub half_arc_rad: f32,
    /// How far the zone reaches beyond each side of the sector.
    pub half_width_m: f32,
    /// The sector's radius.
    pub reach_m: f32,
}

impl DangerZone {
    /// A disc round `origin`.
    pub fn disc(origin: Vec2, reach_m: f32) -> Self {
        Self { origin, direction: Vec2::Y, half_arc_rad: PI, half_width_m: 0.0, reach_m }
    }

    /// The shortest move that takes a circle out of the zone, if it touches it.
    pub fn way_out(&self, centre: Vec2, radius_m: f32) -> Option<Vec2> {
        let (outward, range_m) = (centre - self.origin).normalize_and_length();
        let bearing_rad = angle_between(self.direction, outward);
        let to_end_m = self.reach_m + radius_m - range_m;
        let to_side_m =
            (self.half_arc_rad - bearing_rad.abs()) * range_m + self.half_width_m + radius_m;
        if to_end_m <= 0.0 || to_side_m <= 0.0 {
            None
        } else if to_end_m < to_side_m || self.half_arc_rad >= PI {
            Some(outward * to_end_m)
        } else {
            Some(outward.perp() * to_side_m.copysign(bearing_rad))
        }
    }
}

/// A Warden's marks on the screen.
#[derive(Clone, Debug)]
pub struct WardenContact {
    /// The Warden.
    pub id: ShipId,
    /// Where its remaining signature parts are.
    pub weak_points: Vec<Vec2>,
    /// Whether it has shields or lays mines, so that to linger beside it is no use.
    pub guards_its_sides: bool,
    /// Where its announced attack will go, and where its mines lie.
    pub zones: Vec<DangerZone>,
}

impl Sensors<'_> {
    /// The point of a `target` that is worth hitting: the signature part that is nearest, or else the core.
    pub(crate) fn weak_point(&self, target: &Contact) -> Vec2 {
        let warden = self.contacts.wardens().iter().find(|warden| warden.id == target.id);
        let points = warden.into_iter().flat_map(|warden| &warden.weak_points);
        let range = |point: &&Vec2| point.distance_squared(self.motion.position).to_bits();
        *points.min_by_key(range).unwrap_or(&target.core)
    }

    /// The nearest signature part of a `target`, if it has one that is worth staying beside.
    pub(crate) fn open_weak_point(&self, target: &Contact) -> Option<Vec2> {
        let warden = self.contacts.wardens().iter().find(|warden| warden.id == target.id)?;
        (!warden.guards_its_sides && !warden.weak_points.is_empty())
            .then(|| self.weak_point(target))
    }

    /// The velocity that takes the ship out of every enemy's danger zone, if it is in one.
    pub(crate) fn dodge(&self) -> Option<Vec2> {
        let is_enemy = |warden: &&WardenContact| {
            self.contact(warden.id).is_some_and(|other| other.team.opposes(self.own.team))
        };
        let zones =
            self.contacts.wardens().iter().filter(is_enemy).flat_map(|warden| &warden.zones);
        let radius_m = self.own.radius_m + CLEARANCE_PS * self.ps;
        let soon = self.motion.position + self.motion.velocity * ANTICIPATION_S;
        let way_out = |zone: &DangerZone| {
            let is_inside = zone.way_out(self.motion.position, radius_m).is_some();
            let onward = || is_inside.then(|| self.motion.velocity.normalize_or_zero());
            zone.way_out(soon, radius_m).or_else(onward)
        };
        let longest = zones.filter_map(way_out).max_by_key(|way| way.length_squared().to_bits())?;
        Some(longest.normalize_or_zero() * DODGE_PS_S * self.ps)
    }
}
