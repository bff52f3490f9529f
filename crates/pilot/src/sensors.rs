//! All that a pilot knows.

use glam::Vec2;
use hullsong_ship::{Ship, Veiling};
use serde::{Deserialize, Serialize};

use crate::{Doctrine, Motion, Space};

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
    contacts: &'a [Contact],
    pub(crate) ps: f32,
    pub(crate) doctrine: &'a Doctrine,
    pub(crate) space: &'a Space,
}

impl<'a> Sensors<'a> {
    /// The view from the ship `id`, if it is among the `contacts`, which are in order of id.
    /// `ps` is the length of a player ship in metres.
    pub fn new(
        id: ShipId,
        ship: &'a Ship,
        motion: &'a Motion,
        contacts: &'a [Contact],
        ps: f32,
        doctrine: &'a Doctrine,
    ) -> Option<Self> {
        Some(Self { own: find(contacts, id)?, ship, motion, contacts, ps, doctrine, space: &EMPTY })
    }

    /// The same view, with stars and planets in it.
    pub fn in_space(self, space: &'a Space) -> Self {
        Self { space, ..self }
    }

    pub(crate) fn contact(&self, id: ShipId) -> Option<&'a Contact> {
        find(self.contacts, id).filter(|it| self.sees(it))
    }

    fn sees(&self, contact: &Contact) -> bool {
        !contact.is_cloaked
            || contact.team == self.own.team
            || self.range_ps(contact) <= self.ship.radar_ps()
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = &'a Contact> + use<'a> {
        let sensors = *self;
        self.contacts.iter().filter(move |it| it.id != sensors.own.id && sensors.sees(it))
    }

    /// The ships of other teams that are near enough to spot, and behind no globe.
    pub(crate) fn foes(&self) -> impl Iterator<Item = &'a Contact> {
        self.others().filter(|other| {
            other.team.opposes(self.own.team)
                && self.range_ps(other) <= SPOTS_PS * self.space.sight
                && self.is_in_the_open(other)
        })
    }

    /// The team's other piloted ships, which report in from any range.
    pub(crate) fn allies(&self) -> impl Iterator<Item = &'a Contact> {
        self.others().filter(|other| other.team == self.own.team && !other.is_hulk)
    }

    /// The nearest of `among`, taking a `second_best` one only if there is no other.
    pub(crate) fn nearest(
        &self,
        among: impl Iterator<Item = &'a Contact>,
        second_best: impl Fn(&Contact) -> bool,
    ) -> Option<&'a Contact> {
        // Ties break by id, so that replays agree. Distances are never negative, so their bits
        // sort as they do.
        among.min_by_key(|contact| (second_best(contact), self.range_ps(contact).to_bits()))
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

fn find(contacts: &[Contact], id: ShipId) -> Option<&Contact> {
    contacts.binary_search_by_key(&id, |contact| contact.id).ok().map(|index| &contacts[index])
}
