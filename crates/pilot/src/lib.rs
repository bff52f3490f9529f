//! Pilots: [`Sensors`] in, [`Controls`](hullsong_ship::Controls) out.
//!
//! A pilot has no other way to learn or to act, and the player's [`Helm`] is one pilot among
//! the others. Distances in names that end in `_ps` are in player ships.

mod ace;
mod contacts;
mod doctrine;
mod envelope;
mod fly;
mod follow;
mod globes;
mod hawk;
mod helm;
mod kd_tree;
mod lookout;
mod motion;
mod pilot;
mod script;
mod sensors;
mod steering;
mod voyage;
mod vulture;
mod warden;

pub use ace::Errand;
pub use contacts::Contacts;
pub use doctrine::Doctrine;
pub use envelope::Envelope;
pub use globes::{BURN_REACH, Globe, PULL_REACH, SHADE_REACH, Space};
pub use helm::{Aim, Helm, Movement};
pub use kd_tree::{KdTree, Point, Search};
pub use lookout::LOSES_PS;
pub use motion::Motion;
pub use pilot::{Pilot, PilotKind};
pub use script::ScriptStep;
pub use sensors::{Contact, SPOTS_PS, Sensors, ShipId, Team};
pub use voyage::{Berth, Obstacle};
pub use warden::Tactics;
