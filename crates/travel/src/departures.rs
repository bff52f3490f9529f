//! The departures that the player is offered, and where each leads.

use hullsong_galaxy::Square;

use crate::{Departure, Navigator, Way};

/// The ways that end the list of departures from here, in this order.
const LAST_FROM_HERE: [Way; 4] = [Way::PlusMinus, Way::Artifact, Way::Wormhole, Way::Sublight];
/// The ways that start the list of departures to a system, since they are listed for few systems.
const FIRST_TO_A_SYSTEM: [Way; 3] = [Way::Wormhole, Way::PlusMinus, Way::Artifact];

impl Navigator<'_> {
    /// The departures that the player is equipped for and need not pick a system for.
    pub fn departures_from_here(self) -> Vec<Departure> {
        let mut departures = self.equipped_departures(None);
        departures.sort_by_key(|departure| {
            let way = departure.way();
            // Sublight is the last resort in a system, and the first when adrift.
            let is_rescue = way == Way::Sublight && self.is_between_stars;
            (!is_rescue, LAST_FROM_HERE.iter().position(|&last| last == way))
        });
        departures
    }

    /// The departures by which the player could head for the system `to`, besides following a route.
    /// The teleporter is listed even when `to` is out of its reach, so that the player sees why.
    pub fn departures_to(self, to: Square) -> Vec<Departure> {
        if to == self.square {
            return Vec::new();
        }
        let mut departures = self.equipped_departures(Some(to));
        departures.retain(|&departure| {
            departure.way() == Way::Teleporter || self.check_reach(departure).is_ok()
        });
        departures.sort_by_key(|departure| !FIRST_TO_A_SYSTEM.contains(&departure.way()));
        departures
    }

    fn equipped_departures(self, to: Option<Square>) -> Vec<Departure> {
        let all = Way::ALL.iter().flat_map(|&way| self.departures_by(way, to));
        all.filter(|&departure| self.is_equipped_for(departure)).collect()
    }

    /// The departures by one `way` that head for the system `to`, or that need no system picked.
    fn departures_by(self, way: Way, to: Option<Square>) -> Vec<Departure> {
        use Departure::*;
        // A departure at a site is a leg of the route to a system, so it is not listed again.
        let leads_there = |departure: &Departure| {
            to.is_none() || (self.destination(*departure) == to && departure.site().is_none())
        };
        match way {
            Way::Wormhole => {
                (0..self.wormholes.len()).map(CatchWormhole).filter(leads_there).collect()
            }
            Way::PlusMinus => [Plus, Minus, PlusAndMinus].into_iter().filter(leads_there).collect(),
            Way::Artifact => {
                let artifacts = self.knowledge.artifacts().iter().copied();
                artifacts.map(Artifact).filter(leads_there).collect()
            }
            Way::Teleporter => vec![to.map_or(PanicTeleport, Teleport)],
            Way::Ftl => match to {
                Some(to) => vec![Chronocapsule(to), Capsule, Ftl],
                None => vec![Ftl, Capsule],
            },
            Way::Hyperspace => vec![Hyperspace],
            Way::AboveSpace => vec![AboveSpace],
            Way::Sublight => {
                Vec::from_iter(to.or_else(|| self.nearest_other_system()).map(Sublight))
            }
            // These ways are offered at their sites.
            Way::Stargate | Way::Catapult | Way::Wanderer => Vec::new(),
            // These ways have no departure: a close pass starts one, and a deal the other.
            Way::BlackHole | Way::Ferry => Vec::new(),
        }
    }

    /// The nearest system that the ship is not in.
    fn nearest_other_system(self) -> Option<Square> {
        let mut systems = self.galaxy.systems_by_distance(self.position_ly());
        systems.find(|&system| system != self.square || self.is_between_stars)
    }

    /// The system that a `departure` leads to, if the player can know it before leaving.
    pub fn destination(self, departure: Departure) -> Option<Square> {
        use Departure::*;
        match departure {
            Wormhole(to) | Teleport(to) | Chronocapsule(to) | Sublight(to) => Some(to),
            CatchWormhole(index) => self.wormholes_here().nth(index).flatten(),
            Plus => Some(self.galaxy.plus(self.square)),
            Minus => Some(self.galaxy.minus(self.square)),
            Artifact(artifact) => self.artifact_destination(artifact),
            Dial(_) | PlusAndMinus | PanicTeleport | Ftl | Capsule | Catapult | Jumpgate
            | Hyperspace | AboveSpace | Wanderer => None,
        }
    }
}
