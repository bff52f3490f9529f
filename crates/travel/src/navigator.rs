//! What each departure needs and can reach, and where a trip starts and ends.

use glam::DVec2;
use hullsong_galaxy::{Address, Galaxy, Square};
use hullsong_ship::{Drive, Ship};
use hullsong_starsystem::{Entrance, Site};
use rand::{Rng, RngExt};

use crate::{
    Artifact, Departure, Exit, Flight, Timetable, Transit, TravelError, TravelKnowledge, Way,
    transit::CAPTURE_RANGE_LY, way::Requirement,
};

/// The teleporter reaches stars whose distance is near a multiple of this.
const TELEPORT_STEP_LY: f64 = 50.0;
const TELEPORT_TOLERANCE_LY: f64 = 2.0;
const TELEPORT_RANGE_LY: f64 = 1000.0;
const CHRONOCAPSULE_RANGE_LY: f64 = 1000.0;
const SUBLIGHT_RANGE_LY: f64 = 20.0;
/// The random drive goes up to this far along each axis.
const RANDOM_DRIVE_RANGE_LY: f64 = 250.0;

/// The facts about the player that the rules of travel depend on.
#[derive(Clone, Copy)]
pub struct Navigator<'a> {
    /// The galaxy that the player is in.
    pub galaxy: &'a Galaxy,
    /// The wormholes, addresses and artifacts that the player has found.
    pub knowledge: &'a TravelKnowledge,
    /// The trip that is under way, if any.
    pub transit: Option<&'a Transit>,
    /// The player's ship, while it lives.
    pub ship: Option<&'a Ship>,
    /// The square that the ship is in.
    pub square: Square,
    /// Whether the ship is in no system.
    pub is_between_stars: bool,
    /// The systems that the current system's wormholes lead to, whether found or not.
    pub wormholes: &'a [Square],
    /// Whether the technology of plus and minus travel has been researched.
    pub knows_plus_minus: bool,
    /// The tick of the run, which sets where the wandering region is.
    pub tick: u64,
}

/// How a departure begins.
#[derive(Clone, Debug)]
pub enum Launch {
    /// The ship leaves at once, on this flight.
    Flight(Flight),
    /// The stargate dials this address first.
    Dial(Address),
}

fn is_teleport_distance(distance_ly: f64) -> bool {
    let steps =
        (distance_ly / TELEPORT_STEP_LY).round().clamp(1.0, TELEPORT_RANGE_LY / TELEPORT_STEP_LY);
    (distance_ly - steps * TELEPORT_STEP_LY).abs() <= TELEPORT_TOLERANCE_LY
}

impl<'a> Navigator<'a> {
    pub(crate) fn tier(self) -> u32 {
        self.galaxy.tier(self.square)
    }

    /// Where the ship is in the galaxy, in light-years, as far as the player knows.
    pub fn position_ly(self) -> DVec2 {
        self.transit.map_or(self.square.middle(), Transit::position_ly)
    }

    /// Where the wandering region is on its round.
    pub fn timetable(self) -> Timetable {
        Timetable::at(self.tick, self.galaxy)
    }

    /// Whether the player knows the system in `square` to have a `site` now.
    pub fn has_site(self, square: Square, site: Site) -> bool {
        self.knowledge.has_site(square, site, self.galaxy, self.tick)
    }

    /// For each wormhole of the current system, where it leads if the player has found it.
    pub fn wormholes_here(self) -> impl Iterator<Item = Option<Square>> + use<'a> {
        let if_found = move |&to| self.has_site(self.square, Site::Wormhole(to)).then_some(to);
        self.wormholes.iter().map(if_found)
    }

    /// The direction in which the current system's wormhole at `index` leads.
    pub fn wormhole_bearing(self, index: usize) -> Option<DVec2> {
        self.wormholes.get(index).map(|to| (to.middle() - self.square.middle()).normalize())
    }

    /// Whether the player has the drive, the artifact or the technology that a `departure` takes.
    pub fn is_equipped_for(self, departure: Departure) -> bool {
        match departure.requirement() {
            Requirement::Nothing | Requirement::Site(_) => true,
            Requirement::Drive(drive) => self.has_drive(drive),
            Requirement::Artifact(artifact) => self.knowledge.artifacts().contains(&artifact),
            Requirement::PlusMinusTechnology => self.knows_plus_minus,
        }
    }

    fn has_drive(self, drive: Drive) -> bool {
        let mut parts = self.ship.into_iter().flat_map(Ship::live_parts);
        parts.any(|(_, part)| part.machines().drive == Some(drive))
    }

    /// Checks that the place which a `departure` leads to is within its reach.
    pub fn check_reach(self, departure: Departure) -> Result<(), TravelError> {
        let check = |to: Square, is_in_reach: fn(f64) -> bool, error| {
            if !self.galaxy.has_system(to) {
                Err(TravelError::NoSystem)
            } else if to == self.square {
                Err(TravelError::AlreadyThere)
            } else if is_in_reach(to.distance_ly(self.square)) {
                Ok(())
            } else {
                Err(error)
            }
        };
        match departure {
            Departure::Teleport(to) => {
                check(to, is_teleport_distance, TravelError::BeyondTeleporter)
            }
            Departure::Chronocapsule(to) => {
                check(to, |ly| ly <= CHRONOCAPSULE_RANGE_LY, TravelError::BeyondChronocapsule)
            }
            Departure::Sublight(to) if self.is_rescue(to) => Ok(()),
            Departure::Sublight(to) => {
                check(to, |ly| ly <= SUBLIGHT_RANGE_LY, TravelError::BeyondSublight)
            }
            Departure::CatchWormhole(index) => self.wormhole(index).map(drop),
            Departure::Artifact(artifact) => self.artifact_exit(artifact).map(drop),
            Departure::Wormhole(_)
            | Departure::Dial(_)
            | Departure::Plus
            | Departure::Minus
            | Departure::PlusAndMinus
            | Departure::PanicTeleport
            | Departure::Ftl
            | Departure::Capsule
            | Departure::Catapult
            | Departure::Jumpgate
            | Departure::Hyperspace
            | Departure::AboveSpace
            | Departure::Wanderer => Ok(()),
        }
    }

    fn wormhole(self, index: usize) -> Result<Square, TravelError> {
        self.wormholes.get(index).copied().ok_or(TravelError::NoWormhole)
    }

    /// Whether the ship is adrift and `to` is the nearest system, which it can always reach.
    pub fn is_rescue(self, to: Square) -> bool {
        self.is_between_stars && to == self.galaxy.nearest_system(self.position_ly())
    }

    /// Decides how a `departure` begins, with `rng` for those that go somewhere at random.
    pub fn launch(self, departure: Departure, rng: &mut impl Rng) -> Result<Launch, TravelError> {
        let Self { galaxy, square, .. } = self;
        let timed = |seconds, to, entrance| Flight::timed(seconds, square, to, entrance);
        let rim = Entrance::RimAt(rng.random_range(0.0..std::f32::consts::TAU));
        Ok(Launch::Flight(match departure {
            Departure::Dial(address) => return Ok(Launch::Dial(address)),
            Departure::Wormhole(to) => timed(3.0, to, Entrance::Wormhole(square)),
            Departure::CatchWormhole(index) => timed(3.0, self.wormhole(index)?, Entrance::Field),
            Departure::Plus => timed(6.0, galaxy.plus(square), rim),
            Departure::Minus => timed(6.0, galaxy.minus(square), rim),
            Departure::PlusAndMinus if rng.random() => {
                timed(6.0, galaxy.plus(galaxy.plus(square)), rim)
            }
            Departure::PlusAndMinus => timed(6.0, galaxy.minus(galaxy.minus(square)), rim),
            Departure::Teleport(to) => timed(0.5, to, Entrance::Field),
            Departure::PanicTeleport => {
                timed(0.5, self.random_teleport_target(rng), Entrance::Field)
            }
            Departure::Ftl => Flight::Ftl { is_capsule: false },
            Departure::Capsule => Flight::Ftl { is_capsule: true },
            Departure::Chronocapsule(to) => Flight::chronocapsule(square, to),
            Departure::Catapult => Flight::catapult(),
            Departure::Jumpgate | Departure::Hyperspace => Flight::Hyperspace,
            Departure::AboveSpace => Flight::above_space(),
            Departure::Artifact(artifact) => {
                Flight::timed_to_exit(2.0, square, self.artifact_exit(artifact)?)
            }
            Departure::Wanderer => Flight::Wanderer,
            Departure::Sublight(to) => Flight::sublight(square, to, self.is_rescue(to)),
        }))
    }

    /// A star that the teleporter reaches, near a random point on one of its first three rings.
    fn random_teleport_target(self, rng: &mut impl Rng) -> Square {
        let direction = DVec2::from_angle(rng.random_range(0.0..std::f64::consts::TAU));
        let ring = f64::from(rng.random_range(1..=3));
        let aim = self.square.middle() + direction * TELEPORT_STEP_LY * ring;
        let mut nearest = self.galaxy.systems_by_distance(aim).take(5000);
        let in_reach = nearest.find(|star| is_teleport_distance(star.distance_ly(self.square)));
        in_reach.unwrap_or_else(|| self.galaxy.nearest_system(aim))
    }

    /// The system that an `artifact` leads to from here, if the player can know it.
    pub fn artifact_destination(self, artifact: Artifact) -> Option<Square> {
        if let Ok(Exit::System(to, _)) = self.artifact_exit(artifact) { Some(to) } else { None }
    }

    fn artifact_exit(self, artifact: Artifact) -> Result<Exit, TravelError> {
        let (to, entrance) = match artifact {
            Artifact::Beacon => (self.knowledge.beacon(), Entrance::Field),
            Artifact::Key => (self.knowledge.key_destination(), Entrance::Field),
            Artifact::Twins => (self.knowledge.other_twin(self.square), Entrance::At(Site::Twin)),
            Artifact::RandomDrive => {
                let mut rng = self.galaxy.rng("random drive", self.square);
                let mut offset = || rng.random_range(-RANDOM_DRIVE_RANGE_LY..RANDOM_DRIVE_RANGE_LY);
                return Ok(Exit::Point(self.square.middle() + DVec2::new(offset(), offset())));
            }
        };
        let elsewhere = to.filter(|&to| to != self.square);
        elsewhere.map(|to| Exit::System(to, entrance)).ok_or(TravelError::ArtifactLeadsNowhere)
    }

    /// Checks that an `artifact` can be left in the current system.
    pub fn check_plant(self, artifact: Artifact) -> Result<(), TravelError> {
        let is_here = match artifact {
            Artifact::Beacon => self.knowledge.beacon() == Some(self.square),
            Artifact::Twins => self.has_site(self.square, Site::Twin),
            Artifact::Key | Artifact::RandomDrive => return Err(TravelError::ArtifactNotPlantable),
        };
        if !self.knowledge.artifacts().contains(&artifact) {
            Err(TravelError::ArtifactNotOwned)
        } else if self.is_between_stars {
            Err(TravelError::ArtifactNeedsSystem)
        } else if is_here {
            Err(TravelError::ArtifactAlreadyHere)
        } else {
            Ok(())
        }
    }

    /// Whether the ship is in hyperspace with no jump drive, so that only a jumpgate lets it out.
    pub fn needs_jumpgate(self) -> bool {
        self.transit.is_some_and(|transit| transit.way() == Way::Hyperspace)
            && !self.has_drive(Drive::Jump)
    }

    /// The system that the ship would come out in if it dropped out now.
    pub fn drop_out_system(self) -> Option<Square> {
        let position = self.position_ly();
        let is_near = |star: &Square| star.middle().distance(position) <= CAPTURE_RANGE_LY;
        let mut near = self.galaxy.systems_by_distance(position).take_while(is_near);
        near.find(|&star| !self.needs_jumpgate() || self.has_site(star, Site::Jumpgate))
    }

    /// Where the ship would come out if it left its trip now, or why it cannot.
    pub fn plan_drop_out(self) -> Result<Exit, TravelError> {
        let transit = self.transit.ok_or(TravelError::NotInTransit)?;
        let position = transit.position_ly();
        let at_site = |site| self.drop_out_system().map(|to| Exit::System(to, Entrance::At(site)));
        match *transit.flight() {
            Flight::Timed { .. } if transit.way().can_stop_timed_flight() => {
                Ok(Exit::Adrift(position))
            }
            Flight::Timed { .. } | Flight::Catapult { .. } => Err(TravelError::CannotLeaveEarly),
            Flight::AboveSpace { height, .. } if height > 1.0 => Err(TravelError::TooHigh),
            Flight::AboveSpace { error, .. } => Ok(Exit::Point(position + error)),
            Flight::Wanderer if !self.timetable().is_parked => Err(TravelError::WandererMoving),
            Flight::Wanderer => Ok(at_site(Site::Wanderer).unwrap_or(Exit::Point(position))),
            Flight::Hyperspace if self.needs_jumpgate() => {
                at_site(Site::Jumpgate).ok_or(TravelError::NeedsJumpgate)
            }
            Flight::Hyperspace | Flight::Ftl { .. } => Ok(Exit::Point(position)),
        }
    }
}
