//! The arena: one active area in play, with physics, shots, blasts, songs, perks, breakage and bounties.
//!
//! [`Arena::step`] runs one tick and returns its [`Event`]s. Between ticks, the rules of the game
//! change the arena through the methods in `commands.rs`. Positions are in local metres. The same
//! ships, seed and input give the same fight, bit for bit.
//!
//! ```
//! use std::sync::Arc;
//!
//! use glam::Vec2;
//! use hullsong_arena::{Arena, Environment, Event, ShipSpawn};
//! use hullsong_pilot::{Motion, Pilot, Team};
//! use hullsong_ship::{Catalogue, Design, Explosive, Facing, Layout, Placement, Ship};
//!
//! let mut catalogue = Catalogue::default();
//! let core = "kind = 'core'\nprice = 50\nmass_kg = 900\nhealth = 200\nmachines.core = true";
//! catalogue.add(toml::from_str(core)?)?;
//! let design = Design::new("Buoy", vec![Placement::new("core", [0, 0], Facing::Up)], Vec::new());
//! let ship = Ship::new(Arc::new(Layout::new(design, &catalogue)?));
//!
//! let rules = toml::from_str(include_str!("../../../assets/balance.toml"))?;
//! let mut arena = Arena::new(rules, 10.0, 1);
//! let motion = Motion::at_rest(Vec2::ZERO, 0.0);
//! let buoy = arena.spawn(ShipSpawn::new("buoy", ship, Team(1), Pilot::default(), motion));
//! arena.explode_at(Vec2::ZERO, Explosive::new(5.0, 1000.0));
//!
//! let mut events = (0..10).flat_map(|_| arena.step(&Environment::default()));
//! assert!(events.any(|event| matches!(event, Event::Killed { ship, .. } if ship == buoy)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alarms;
mod arena;
mod blasts;
mod bounties;
mod breakage;
mod commands;
mod crowding;
mod environment;
mod event;
mod interception;
mod launched;
mod machines;
mod pass;
mod perks;
mod physics;
mod record;
mod repertoire;
mod rules;
mod shells;
mod shots;
mod sightings;
mod songs;
mod spatial_grid;
mod stats;
mod targets;
mod vessel;
mod voice;
mod wardens;

pub use arena::{Arena, checked_ps};
pub use bounties::BOUNTY_TICKS;
pub use environment::{Environment, RayBeam, Rays};
pub use event::{DamageCause, DeathCause, Event, Weapon};
pub use pass::{Pass, PassCallback};
pub use perks::{
    HeldRule, MAX_PERK_RANK, MotifName, PerkCondition, PerkEffect, PerkRule, PerkTrigger, Power,
    Reach, SongName, Volley, perk_strength,
};
pub use record::ArenaRecord;
pub use repertoire::{MAX_MOTIF_RANK, Repertoire, SongModifier};
pub use rules::ArenaRules;
pub use shells::FlyingShell;
pub use songs::SongRing;
pub use stats::ShipStats;
pub use vessel::{ShipSpawn, Vessel};
pub use voice::{SongError, SongStats, Voice};
pub use wardens::{danger_zones, nearest_weak_point, weak_points};
