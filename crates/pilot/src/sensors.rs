//! All that a pilot knows.

use glam::Vec2;
use hullsong_ship::{Ship, ShipRules, Veiling};
use serde::{Deserialize, Serialize};

use crate::{Contacts, Doctrine, Motion, Search, Space, contacts::Squad};

/// A pilot spots what is within this many player ships.
pub const SPOTS_PS: f32 = 14.0;

static EMPTY: Space = Space::EMPTY;

/// Names one body for as long as it lasts, and is never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ShipId(u64);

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
    /// The side of those whom nobody fights, and who fight nobody.
    pub const NEUTRAL: Self = Self(i32::MIN);

    /// Whether the two are enemies.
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
    pub(crate) nose: Vec2,
    pub(crate) core: Vec2,
    pub(crate) is_hulk: bool,
    pub(crate) is_cloaked: bool,
    /// Whom it tells its team that it would follow.
    pub(crate) leader: Option<ShipId>,
    /// Whom its radar is locked on.
    pub(crate) target: Option<ShipId>,
}

impl Contact {
    /// How a ship shows up. Wreckage, which has no core, does not.
    pub fn of(id: ShipId, team: Team, ship: &Ship, motion: &Motion) -> Option<Self> {
        let (layout, mass) = (ship.layout(), ship.mass());
        let core = layout.parts()[layout.core()?].centre();
        Some(Self {
            id,
            team,
            position: motion.position,
            velocity: motion.velocity,
            radius_m: mass.radius_m,
            nose: motion.nose(),
            core: motion.position + motion.to_arena(core - mass.centre),
            is_hulk: layout.is_hulk(),
            is_cloaked: ship.is_veiled(Veiling::Cloak),
            leader: None,
            target: None,
        })
    }

    /// The same contact, with what its `pilot` gives away.
    pub fn flown_by(self, pilot: &crate::Pilot) -> Self {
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
    pub(crate) doctrine: &'a Doctrine,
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
        doctrine: &'a Doctrine,
        rules: &'a ShipRules,
    ) -> Option<Self> {
        Some(Self {
            own: contacts.get(id)?,
            ship,
            motion,
            contacts,
            ps,
            doctrine,
            rules,
            space: &EMPTY,
        })
    }

    /// The same view, with stars and planets in it.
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

    /// In order of id.
    pub(crate) fn others_within(&self, range_m: f32) -> impl Iterator<Item = &'a Contact> {
        let near = self.contacts.within(self.motion.position, range_m);
        near.filter(|other| other.id != self.own.id && self.sees(other))
    }

    fn sight_m(&self) -> f32 {
        SPOTS_PS * self.space.sight * self.ps
    }

    /// The ships of other teams that are near enough to spot, and behind no globe.
    pub(crate) fn foes(&self) -> impl Iterator<Item = &'a Contact> {
        self.others_within(self.sight_m())
            .filter(|other| other.team.opposes(self.own.team) && self.is_in_the_open(other))
    }

    /// The nearest of those, and a hulk only failing a ship.
    pub(crate) fn nearest_foe(&self) -> Option<&'a Contact> {
        let is_spotted = |foe: &Contact| self.sees(foe) && self.is_in_the_open(foe);
        self.contacts.nearest(self.search_for_foes(self.sight_m()), is_spotted)
    }

    /// The same at any range, and through globes.
    pub(crate) fn nearest_echo(&self) -> Option<&'a Contact> {
        self.contacts.nearest(self.search_for_foes(f32::INFINITY), |foe| self.sees(foe))
    }

    fn search_for_foes(&self, range_m: f32) -> Search {
        Search { from: self.motion.position, range_m, enemies_of: Some(self.own.team) }
    }

    /// Of the team's other piloted ships, which report in from any range: the nearest that follows
    /// nobody, and the nearest that follows somebody.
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

    /// A stand-off in metres: never less than both radii and one player ship.
    pub(crate) fn stand_off_m(&self, contact: &Contact, wanted_ps: f32) -> f32 {
        (wanted_ps * self.ps).max(self.own.radius_m + contact.radius_m + self.ps)
    }

    /// How far outside its stand-off from a contact the ship is.
    pub(crate) fn gap_m(&self, contact: &Contact, wanted_ps: f32) -> f32 {
        self.offset(contact).length() - self.stand_off_m(contact, wanted_ps)
    }

    /// The velocity to match in order to keep station on a contact. Two pilots that each matched
    /// all of the other's would race off together, so of one that is attacking it takes only the
    /// part that changes the range, and not all of that.
    pub(crate) fn pace_of(&self, contact: &Contact) -> Vec2 {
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
