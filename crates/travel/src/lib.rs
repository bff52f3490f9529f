//! The ways to travel between stars. This crate knows nothing of a run or an arena: it is given the
//! facts that it needs, and returns what should happen.
//!
//! - A [`Departure`] is one way to leave a system, and belongs to a [`Way`].
//! - A [`Navigator`] says what a departure can reach, what its [`Fare`] is, and which route is best.
//! - A [`Transit`] is a trip that is under way.
//! - [`TravelKnowledge`] holds the wormholes, addresses and artifacts that the player has found.
//! - [`PortalOpening`], [`Dialling`] and [`Slingshot`] are the departures that take time to begin.
//!
//! ```
//! use hullsong_galaxy::Galaxy;
//! use hullsong_travel::{Departure, Navigator, TravelKnowledge};
//!
//! let galaxy = Galaxy::new(1);
//! let navigator = Navigator {
//!     galaxy: &galaxy,
//!     knowledge: &TravelKnowledge::default(),
//!     transit: None,
//!     ship: None,
//!     square: galaxy.home(),
//!     is_between_stars: false,
//!     wormholes: &[],
//!     knows_plus_minus: false,
//!     tick: 0,
//! };
//! let neighbour = galaxy.bridges(galaxy.home())[0].to;
//! assert_eq!(navigator.route_to(neighbour), [galaxy.home(), neighbour]);
//! assert_eq!(navigator.fare(Departure::Jumpgate).pixels.count(), 40);
//! ```

mod artifact;
mod departures;
mod error;
mod fare;
mod flight;
mod knowledge;
mod lead;
mod navigator;
mod portal;
mod routing;
mod slingshot;
mod stargate;
mod transit;
mod wanderer;
mod way;

pub use artifact::Artifact;
pub use error::TravelError;
pub use fare::{Fare, scaled_by_mass};
pub use flight::{Flight, FlightInput, FlightOutput};
pub use knowledge::{AddressEntry, Information, TravelKnowledge};
pub use lead::{LEAD_TIME_LIMIT_S, Lead};
pub use navigator::{Launch, Navigator};
pub use portal::{PortalOpening, PortalPower, portal_fare};
pub use routing::Leg;
pub use slingshot::Slingshot;
pub use stargate::{Dialling, GateEvent};
pub use transit::{Exit, Transit};
pub use wanderer::{Timetable, wanderer_hulks};
pub use way::{Departure, Way};
