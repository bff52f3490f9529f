//! A trip that is under way. The ship has an arena of empty space to itself, while its position in
//! the galaxy moves.

use glam::{DVec2, Vec2};
use hullsong_economy::checked;
use hullsong_galaxy::{Galaxy, SIDE_LY, Square};
use hullsong_pilot::{Aim, CelestialBody, Helm, Motion, Movement};
use hullsong_ship::TICK_S;
use hullsong_starsystem::{Entrance, Resident};
use serde::{Deserialize, Serialize};

use crate::{
    Flight, FlightInput, FlightOutput, Way,
    flight::{self, Track},
};

/// A ship that comes out this near to a star is in its system.
pub(crate) const CAPTURE_RANGE_LY: f64 = 4.0;
/// A ship that would come out farther than this from any star is drawn in to this distance.
const MAX_ADRIFT_LY: f64 = 18.0;
const CAPSULE_DAMAGE_FACTOR: f32 = 3.0;

/// Where a trip ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    /// In a system, by an entrance.
    System(Square, Entrance),
    /// At a point of the galaxy, or in a system that is near enough to capture the ship.
    Point(#[serde(deserialize_with = "checked::position")] DVec2),
    /// At a point of the galaxy, even if a system is near.
    Adrift(#[serde(deserialize_with = "checked::position")] DVec2),
}

impl Exit {
    pub(crate) fn position_ly(self) -> DVec2 {
        match self {
            Self::System(square, _) => square.middle(),
            Self::Point(point) | Self::Adrift(point) => point,
        }
    }

    /// The square that the ship ends up in, with its entrance unless that is between the stars.
    pub fn resolve(self, galaxy: &Galaxy) -> (Square, Option<Entrance>) {
        let point = match self {
            Self::System(square, entrance) => return (square, Some(entrance)),
            Self::Point(point) | Self::Adrift(point) => point,
        };
        let star = galaxy.nearest_system(point);
        if self == Self::Point(point) && point.distance(star.middle()) <= CAPTURE_RANGE_LY {
            return (star, Some(Entrance::Field));
        }
        let from_star = point - star.middle();
        let square = Square::containing(star.middle() + from_star.clamp_length_max(MAX_ADRIFT_LY));
        (square, (square == star).then(|| Entrance::RimAt(from_star.as_vec2().to_angle())))
    }
}

/// A trip that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transit {
    way: Way,
    flight: Flight,
    track: Track,
    /// In light-years a second.
    #[serde(deserialize_with = "checked::quantity")]
    velocity: DVec2,
    /// The hunters that will follow the ship out of a stargate.
    pursuers: Vec<Resident>,
}

impl Transit {
    /// Starts a trip from the square `from`.
    pub fn new(way: Way, flight: Flight, from: Square, pursuers: Vec<Resident>) -> Self {
        let track = Track { position_ly: from.middle(), ticks: 0, rocks: Vec::new() };
        Self { way, flight, track, velocity: DVec2::ZERO, pursuers }
    }

    /// The way that the ship is travelling.
    pub fn way(&self) -> Way {
        self.way
    }

    pub(crate) fn flight(&self) -> &Flight {
        &self.flight
    }

    /// Whether the ship is sealed in a chronocapsule.
    pub fn is_chronocapsule(&self) -> bool {
        self.way == Way::Ftl && !self.flight.is_steered()
    }

    /// Where the ship is in light-years, as far as the player knows.
    pub fn position_ly(&self) -> DVec2 {
        self.track.position_ly
    }

    /// The ship's velocity across the galaxy, in light-years a second.
    pub fn velocity(&self) -> DVec2 {
        self.velocity
    }

    /// The ticks since the trip began.
    pub fn ticks(&self) -> u32 {
        self.track.ticks
    }

    /// The seconds since the trip began.
    pub fn elapsed_s(&self) -> f32 {
        self.track.elapsed_s()
    }

    /// The rocks that are in the way of an FTL flight.
    pub fn rocks(&self) -> &[CelestialBody] {
        &self.track.rocks
    }

    /// The hunters that will follow the ship out of a stargate.
    pub fn pursuers(&self) -> &[Resident] {
        &self.pursuers
    }

    /// Whether the player's controls have any effect.
    pub fn is_steered(&self) -> bool {
        self.flight.is_steered()
    }

    /// For a trip of fixed length, the fraction that is done, and the real seconds that are left.
    pub fn progress(&self) -> Option<(f32, f32)> {
        let Flight::Timed { ticks, .. } = self.flight else { return None };
        let left_s = ticks.saturating_sub(self.ticks()) as f32 * TICK_S / self.time_scale() as f32;
        Some((self.ticks() as f32 / ticks.max(1) as f32, left_s))
    }

    /// In AboveSpace, the ship's height, and how many light-years its position may be off.
    pub fn height(&self) -> Option<(f64, f64)> {
        let Flight::AboveSpace { height, uncertainty_ly, .. } = self.flight else { return None };
        Some((height, uncertainty_ly))
    }

    /// In hyperspace, the seconds until it puts the ship out.
    pub fn hyperspace_left_s(&self) -> Option<f32> {
        matches!(self.flight, Flight::Hyperspace).then(|| flight::hyperspace_left_s(&self.track))
    }

    /// While a ship that is moving as `own` aims the catapult, the seconds until it is thrown, and
    /// the start of the path that it would take.
    pub fn catapult_aim(&self, own: &Motion) -> Option<(f32, Vec<DVec2>)> {
        let Flight::Catapult { velocity: None, stars, .. } = &self.flight else { return None };
        Some(flight::catapult_aim(&self.track, stars, own))
    }

    /// How many ticks pass in the real time of one.
    pub fn time_scale(&self) -> u32 {
        self.way.time_scale()
    }

    /// The factor on how far ships can see.
    pub fn sight_factor(&self) -> f32 {
        self.way.sight_factor()
    }

    /// The factor on damage to the ship.
    pub fn damage_factor(&self) -> f32 {
        match self.flight {
            Flight::Ftl { is_capsule: true } => CAPSULE_DAMAGE_FACTOR,
            Flight::Ftl { is_capsule: false }
            | Flight::Timed { .. }
            | Flight::Hyperspace
            | Flight::AboveSpace { .. }
            | Flight::Catapult { .. }
            | Flight::Wanderer => 1.0,
        }
    }

    /// Whether the ship passes through the squares on its way, and so can meet what lies in them.
    pub fn passes_through_space(&self) -> bool {
        self.way.can_meet_finds() && !self.is_chronocapsule()
    }

    /// The part of the player's controls that has any effect on this trip.
    pub fn restrict(&self, helm: Helm) -> Helm {
        match self.flight {
            Flight::Timed { .. } | Flight::Catapult { velocity: Some(_), .. } => {
                let ahead = self.velocity.normalize_or_zero().as_vec2();
                let aim = Aim::Point(ahead * f32::from(!self.way.is_outside_space()));
                Helm { aim, ..Helm::default() }
            }
            Flight::Catapult { velocity: None, .. } => {
                Helm { movement: Movement::Ship(Vec2::ZERO), triggers: [false; 2], ..helm }
            }
            Flight::AboveSpace { .. } => Helm { flight_assist: true, triggers: [false; 2], ..helm },
            Flight::Hyperspace => Helm { flight_assist: false, ..helm },
            Flight::Ftl { .. } | Flight::Wanderer => helm,
        }
    }

    /// Advances the trip by one tick.
    pub fn step(&mut self, input: FlightInput) -> FlightOutput {
        let before = self.position_ly();
        self.track.ticks = self.track.ticks.saturating_add(1);
        let output = self.flight.step(&mut self.track, input);
        let far_corner = DVec2::splat(f64::from(SIDE_LY - 1));
        self.track.position_ly = self.track.position_ly.clamp(DVec2::ZERO, far_corner);
        self.velocity = (self.position_ly() - before) / f64::from(TICK_S);
        output
    }

    /// Keeps the rocks in place when the arena's origin moves by `shift`.
    pub fn move_origin(&mut self, shift: Vec2) {
        for rock in &mut self.track.rocks {
            rock.position -= shift;
        }
    }
}
