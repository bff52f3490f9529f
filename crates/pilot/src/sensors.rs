//! Sensors: all that a pilot knows of its ship and of others.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::{Ship, ShipRules, VeilKind};
use serde::{Deserialize, Serialize};

use crate::{Contacts, Motion, NearestQuery, PilotRules, Space, contacts::Squad};

/// A pilot spots what is within this many player ships.
pub const SIGHT_RANGE_PS: f32 = 14.0;

static EMPTY: Space = Space::EMPTY;

/// The id of a ship or a piece in one arena. An id is never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ShipId(#[serde(deserialize_with = "checked::long_counter")] u64);

impl ShipId {
    /// The id after this one.
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// A side in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Team(pub i32);

impl Team {
    /// The team that fights nobody and that nobody fights.
    pub const NEUTRAL: Self = Self(i32::MIN);

    /// Whether the two teams are enemies.
    pub fn opposes(self, other: Self) -> bool {
        self != other && self != Self::NEUTRAL && other != Self::NEUTRAL
    }
}

/// A ship as sensors show it.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub(crate) id: ShipId,
    pub(crate) team: Team,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) radius_m: f32,
    pub(crate) aim_radius_m: f32,
    /// The acceleration of the ship's strongest side.
    pub(crate) thrust_m_s2: f32,
    /// The reach of the ship's longest gun, leaving out its core's own beam.
    pub(crate) reach_ps: f32,
    pub(crate) nose: Vec2,
    pub(crate) core: Vec2,
    pub(crate) is_hulk: bool,
    pub(crate) is_cloaked: bool,
    /// The ship that this one would follow, which its team knows.
    pub(crate) leader: Option<ShipId>,
    /// The ship that this one is attacking.
    pub(crate) target: Option<ShipId>,
}

impl Contact {
    /// The contact for a ship. Wreckage and drones, which have no core, give none.
    pub fn of(id: ShipId, team: Team, ship: &Ship, motion: &Motion) -> Option<Self> {
        let layout = ship.layout();
        let mass = ship.mass();
        let core = layout.parts()[layout.core()?].centre();
        let guns = ship.usable_guns().filter(|gun| !gun.last_resort);
        Some(Self {
            id,
            team,
            position: motion.position,
            velocity: motion.velocity,
            radius_m: mass.radius_m,
            aim_radius_m: mass.aim_radius_m,
            thrust_m_s2: ship.handling().best_m_s2(),
            reach_ps: guns.map(|gun| gun.reach_ps).fold(0.0, f32::max),
            nose: motion.nose(),
            core: motion.position + motion.to_arena(core - mass.centre),
            is_hulk: layout.is_hulk(),
            is_cloaked: ship.is_veiled(VeilKind::Cloak),
            leader: None,
            target: None,
        })
    }

    /// This contact with the leader and the target of its `pilot`.
    pub fn with_pilot(self, pilot: &crate::Pilot) -> Self {
        Self { leader: pilot.leader(), target: pilot.target(), ..self }
    }
}

/// One ship's view of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Sensors<'a> {
    pub(crate) own: &'a Contact,
    pub(crate) ship: &'a Ship,
    pub(crate) motion: &'a Motion,
    pub(crate) contacts: &'a Contacts,
    pub(crate) ps: f32,
    pub(crate) pilot_rules: &'a PilotRules,
    pub(crate) rules: &'a ShipRules,
    pub(crate) space: &'a Space,
}

impl<'a> Sensors<'a> {
    /// The view from the ship `id`, if it is among the `contacts`.
    /// `ps` is the length of a player ship in metres.
    pub fn new(
        id: ShipId,
        ship: &'a Ship,
        motion: &'a Motion,
        contacts: &'a Contacts,
        ps: f32,
        pilot_rules: &'a PilotRules,
        rules: &'a ShipRules,
    ) -> Option<Self> {
        Some(Self {
            own: contacts.get(id)?,
            ship,
            motion,
            contacts,
            ps,
            pilot_rules,
            rules,
            space: &EMPTY,
        })
    }

    /// These sensors, with the stars and planets of `space` in view.
    pub fn in_space(self, space: &'a Space) -> Self {
        Self { space, ..self }
    }

    pub(crate) fn contact(&self, id: ShipId) -> Option<&'a Contact> {
        self.contacts.get(id).filter(|contact| self.sees(contact))
    }

    fn sees(&self, contact: &Contact) -> bool {
        !contact.is_cloaked
            || contact.team == self.own.team
            || self.range_ps(contact) <= self.ship.radar_ps()
    }

    /// The other visible contacts within `range_m`, in order of id.
    pub(crate) fn others_within(&self, range_m: f32) -> impl Iterator<Item = &'a Contact> {
        let near = self.contacts.within(self.motion.position, range_m);
        near.filter(|other| other.id != self.own.id && self.sees(other))
    }

    /// Whether no star or planet hides `other`.
    pub(crate) fn has_line_of_sight(&self, other: &Contact) -> bool {
        self.space.raycast(self.motion.position, other.position).is_none()
    }

    /// The gravity on the pilot's own ship.
    pub(crate) fn gravity(&self) -> Vec2 {
        self.space.gravity_on_ship(self.ship, self.motion.position)
    }

    fn sight_m(&self) -> f32 {
        SIGHT_RANGE_PS * self.space.sight_factor * self.ps
    }

    /// The enemy ships that are near enough to spot, and not behind a star or a planet.
    pub(crate) fn foes(&self) -> impl Iterator<Item = &'a Contact> {
        self.others_within(self.sight_m())
            .filter(|other| other.team.opposes(self.own.team) && self.has_line_of_sight(other))
    }

    /// The nearest of [`Self::foes`], with ships before hulks.
    pub(crate) fn nearest_foe(&self) -> Option<&'a Contact> {
        let is_spotted = |foe: &Contact| self.sees(foe) && self.has_line_of_sight(foe);
        self.contacts.nearest(self.foe_query(self.sight_m()), is_spotted)
    }

    /// The nearest enemy at any range, even behind a star or a planet.
    pub(crate) fn nearest_foe_at_any_range(&self) -> Option<&'a Contact> {
        self.contacts.nearest(self.foe_query(f32::INFINITY), |foe| self.sees(foe))
    }

    fn foe_query(&self, range_m: f32) -> NearestQuery {
        NearestQuery { from: self.motion.position, range_m, enemies_of: Some(self.own.team) }
    }

    /// The nearest piloted ally that follows nobody, and then the nearest that follows somebody.
    /// Allies are known at any range.
    pub(crate) fn nearest_allies(&self) -> impl Iterator<Item = &'a Contact> {
        [false, true].into_iter().filter_map(|is_following| {
            self.contacts.nearest_in(Squad { team: self.own.team, is_following }, self.own)
        })
    }

    pub(crate) fn offset(&self, contact: &Contact) -> Vec2 {
        contact.position - self.motion.position
    }

    /// The unit vector toward a contact.
    pub(crate) fn bearing(&self, contact: &Contact) -> Vec2 {
        self.offset(contact).normalize_or(self.motion.nose())
    }

    pub(crate) fn range_ps(&self, contact: &Contact) -> f32 {
        self.offset(contact).length() / self.ps
    }

    /// The distance to keep from a contact, in metres: never less than both radii plus one player
    /// ship.
    pub(crate) fn stand_off_m(&self, contact: &Contact, wanted_ps: f32) -> f32 {
        (wanted_ps * self.ps).max(self.own.radius_m + contact.radius_m + self.ps)
    }

    /// How far outside its stand-off from a contact the ship is.
    pub(crate) fn gap_m(&self, contact: &Contact, wanted_ps: f32) -> f32 {
        self.offset(contact).length() - self.stand_off_m(contact, wanted_ps)
    }

    /// The velocity to match in order to keep station on a contact. Two pilots that fully matched
    /// each other would race off together, so if the contact is attacking this ship, only most of
    /// its motion along the line between them counts.
    pub(crate) fn velocity_to_match(&self, contact: &Contact) -> Vec2 {
        if contact.target == Some(self.own.id) {
            self.bearing(contact) * self.retreat_m_s(contact) * 0.7
        } else {
            contact.velocity
        }
    }

    /// How fast a contact's own motion takes it away from the ship.
    pub(crate) fn retreat_m_s(&self, contact: &Contact) -> f32 {
        contact.velocity.dot(self.bearing(contact))
    }
}
