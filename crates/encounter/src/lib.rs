//! Encounters and items as checked data, the peoples of a galaxy, and the surfaces of its planets.
//!
//! An [`Encounter`] is a script of stages, whose rules and choices name [`Condition`]s and
//! [`Effect`]s. This crate changes nothing in a run: the game tests the conditions and applies the
//! effects. An [`EncounterState`] is what a save keeps of an encounter under way. It refers to text by
//! id, and a [`Narrator`] looks up the words, so correcting a typo changes no state.
//!
//! Scripts keep the words of their file, which `docs/encounter-files.md` describes.
//!
//! ```
//! use hullsong_encounter::{EncounterCatalogue, EncounterState, Narrator};
//! use hullsong_galaxy::Galaxy;
//!
//! let file = toml::from_str(
//!     r#"
//!     [[encounters]]
//!     id = "buoy"
//!     title = "A buoy"
//!     stages = [{ id = "blinking", text = "The {people} left it here." }]
//!     "#,
//! )?;
//! let mut catalogue = EncounterCatalogue::default();
//! catalogue.add(&file);
//!
//! let stage = &catalogue.encounter("buoy").unwrap().stages[0];
//! let message = EncounterState::default().quote(&stage.text, None);
//!
//! let narrator = Narrator { catalogue: &catalogue, galaxy: &Galaxy::new(1), peoples: &[] };
//! assert_eq!(narrator.words(&message), "The strangers left it here.");
//! # Ok::<(), toml::de::Error>(())
//! ```

mod catalogue;
mod condition;
mod effect;
mod family;
mod item;
mod lander;
mod people;
mod script;
mod spawn;
mod state;
mod surface;
mod text;

pub use catalogue::{EncounterCatalogue, EncounterFile, KnownNames};
pub use condition::Condition;
pub use effect::Effect;
pub use family::ShipFamily;
pub use item::{Item, ItemSort, Transformation};
pub use lander::{Hazard, HazardKind, Lander, LanderControls, LanderEvent, StunShot};
pub use people::{Attitude, People};
pub use script::{Choice, Encounter, EncounterSetting, Rule, Stage};
pub use spawn::{MarkSpec, MarkStyle, ShipSpec, Side, SpawnAnchor, SpawnDesign, SpawnPoint};
pub use state::{Actor, ActorShip, EncounterState};
pub use surface::{Feature, FeatureKind, Lake, Surface, Weather, WeatherKind};
pub use text::{Message, Narrator, ScriptText, TextContext, TextId};
