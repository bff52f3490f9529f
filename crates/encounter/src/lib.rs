//! Who and what there is to meet: encounters and items as data, peoples, and the surfaces of worlds.
//! It changes nothing itself. It names [`Effect`]s, and the game applies them.

mod compendium;
mod effect;
mod item;
mod lander;
mod people;
mod script;
mod story;
mod surface;

pub use compendium::{Chapter, Compendium, Known};
pub use effect::{Casting, Condition, Effect, Look, Marking, Place, Side};
pub use item::{Item, Sort};
pub use lander::{Driving, Happening, Lander, Peril, PerilKind};
pub use people::{Attitude, People};
pub use script::{Choice, Encounter, Rule, Setting, Stage};
pub use story::{Story, Thing};
pub use surface::{Feature, FeatureKind, Surface};
