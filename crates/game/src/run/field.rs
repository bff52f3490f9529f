//! Where things stand in a system: one field, some 50 player ships across.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_galaxy::{Bridge, BridgeKind};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    roster::{Resident, Role},
    travel::PORTAL_PS,
};

// In player ships, before the field is turned. The ship arrives at the origin, facing +y.
const MIDDLE: Vec2 = Vec2::new(0.0, 21.0);
const SHOP: Vec2 = Vec2::new(15.0, -1.0);
/// Far enough apart that a fight with one need not alert the next.
const SQUADS: [Vec2; 3] = [Vec2::new(-13.0, 22.0), Vec2::new(14.0, 25.0), Vec2::new(0.0, 35.0)];
const SQUAD_PS: f32 = 3.0;
/// Hulks lie ahead, between these distances.
const HULKS_PS: std::ops::Range<f32> = 14.0..27.0;
/// But the first hulk of a run is in plain sight, on the side away from the host.
const PRACTICE: Vec2 = Vec2::new(3.5, 2.0);
const PORTALS_PS: f32 = 18.0;
const BETWEEN_PORTALS_RAD: f32 = 0.48;
/// The field is turned by no more than this, so that onward is always more or less up the screen.
const MOST_TURN_RAD: f32 = 0.8;
/// A Warden stands this far short of its portal.
const POST_PS: f32 = 5.0;
/// Nothing armed starts nearer to the ship than this, besides its own radius: no gun reaches so far.
const CLEAR_PS: f32 = 13.0;

/// Turns the plan above into metres.
pub(super) struct Field {
    /// The rotation, as long as a player ship.
    axis: Vec2,
    /// −1 if the plan is mirrored.
    hand: f32,
    portals: Vec<BridgeKind>,
    /// Of the fan that they stand in.
    middle: Vec2,
    /// The centre and radius of each ship placed so far.
    taken: Vec<(Vec2, f32)>,
    /// The same of the star or the planet that the field lies beside.
    reserved: (Vec2, f32),
    /// The next hulk is the one to practise on.
    wants_practice: bool,
}

impl Field {
    pub(super) fn new(ps: f32, bridges: &[Bridge], rng: &mut impl Rng) -> Self {
        let mut portals: Vec<_> = bridges.iter().map(|bridge| bridge.kind).collect();
        portals.dedup();
        let (axis, hand) = (
            Vec2::from_angle(rng.random_range(-MOST_TURN_RAD..MOST_TURN_RAD)) * ps,
            if rng.random() { 1.0 } else { -1.0 },
        );
        Self {
            axis,
            hand,
            portals,
            middle: MIDDLE,
            taken: Vec::new(),
            reserved: (Vec2::ZERO, 0.0),
            wants_practice: false,
        }
    }

    pub(super) fn offer_practice(&mut self) {
        self.wants_practice = true;
    }

    pub(super) fn metres(&self, point_ps: Vec2) -> Vec2 {
        self.axis.rotate(point_ps * Vec2::new(self.hand, 1.0))
    }

    /// The angle at which the ship arrives.
    pub(super) fn heading(&self) -> f32 {
        self.axis.to_angle()
    }

    /// Keeps ships and portals out of a circle, which lies to the left of the plan.
    pub(super) fn reserve(&mut self, (centre, radius_m): (Vec2, f32)) {
        self.reserved = (centre, radius_m);
        while self
            .portals()
            .any(|it| it.1.distance(centre) < radius_m + PORTAL_PS * self.axis.length())
        {
            self.middle.x += 1.0;
        }
    }

    pub(super) fn portals(&self) -> impl Iterator<Item = (BridgeKind, Vec2)> {
        self.portals.iter().map(|&kind| (kind, self.metres(self.toward_portal(kind, PORTALS_PS))))
    }

    fn toward_portal(&self, kind: BridgeKind, range_ps: f32) -> Vec2 {
        let place = self.portals.partition_point(|&it| it < kind) as f32
            - (self.portals.len() as f32 - 1.0) / 2.0;
        self.middle + Vec2::from_angle(place * BETWEEN_PORTALS_RAD).perp() * range_ps
    }

    pub(super) fn place_shop(&mut self, radius_m: f32) -> Vec2 {
        self.claim(SHOP, radius_m)
    }

    /// Where a resident starts, and its angle. `gate` is the portal that a Warden guards.
    pub(super) fn place(
        &mut self,
        resident: Resident,
        radius_m: f32,
        gate: Option<BridgeKind>,
    ) -> (Vec2, f32) {
        let mut rng = ChaCha8Rng::seed_from_u64(resident.mark);
        let angle = rng.random_range(0.0..TAU);
        let wanted = match (resident.role, gate) {
            (Role::Hulk, _) if std::mem::take(&mut self.wants_practice) => {
                return (self.metres(PRACTICE), angle);
            }
            (Role::Hulk, _) => {
                Vec2::from_angle(rng.random_range(-0.6..1.1)).perp() * rng.random_range(HULKS_PS)
            }
            (Role::Warden, Some(kind)) => self.toward_portal(kind, PORTALS_PS - POST_PS),
            _ => SQUADS[rng.random_range(0..SQUADS.len())] + Vec2::from_angle(angle) * SQUAD_PS,
        };
        (self.claim(wanted, radius_m), angle)
    }

    /// The first place from `wanted_ps` outward where a ship touches no other and is out of range.
    fn claim(&mut self, wanted_ps: Vec2, radius_m: f32) -> Vec2 {
        let (outward, range_m) = self.metres(wanted_ps).normalize_and_length();
        let mut at = outward * range_m.max(CLEAR_PS * self.axis.length() + radius_m);
        let touches =
            |at: Vec2, (other, its_m): (Vec2, f32)| other.distance(at) < its_m + radius_m + 4.0;
        // Outward may lead through the host, and so it goes past.
        let is_toward_it = outward.dot(self.reserved.0) > 0.0;
        let way = if is_toward_it {
            outward.reject_from(self.reserved.0).normalize_or(outward)
        } else {
            outward
        };
        while self.taken.iter().chain([&self.reserved]).any(|&it| touches(at, it)) {
            at += 4.0 * way;
        }
        self.taken.push((at, radius_m));
        at
    }
}
