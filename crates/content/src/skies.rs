//! How each class of star and each condition is played.

use std::collections::BTreeMap;

use hullsong_galaxy::{Condition, Star, StarClass, StarSystem};
use hullsong_ship::{Fault, Tweak, number};
use serde::Deserialize;

use crate::{ContentError, Source};

/// What a star sends out.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Weather {
    /// It is quiet, then gives a warning, and then heats all that is not in shelter.
    Flares { quiet_s: f32, warning_s: f32, lasts_s: f32, heat: f32 },
    /// Two beams so wide sweep round, and heat and drain what they cross.
    Beams { turn_s: f32, width_deg: f32, heat: f32, charge_per_s: f32 },
    /// Its heat rises and falls between these two.
    Pulses { period_s: f32, heat: [f32; 2] },
    /// It charges batteries.
    Charges { charge_per_s: f32 },
}

/// A class of star, or a condition, as it is played.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Influence {
    /// What players call it.
    pub title: String,
    /// What it does to a fight, if anything.
    pub advice: String,
    /// The radius of such a star.
    #[serde(deserialize_with = "number::positive")]
    pub radius_ps: f32,
    /// The pull at its surface.
    pub gravity_m_s2: f32,
    /// The pull round it, as a share of that.
    pub swirl: f32,
    /// A factor on its pull on shells.
    pub shell_pull: f32,
    /// It is cold, and has ground.
    pub is_solid: bool,
    /// A factor on how far pilots see.
    #[serde(deserialize_with = "number::factor")]
    pub sight: f32,
    /// What it sends out.
    pub weather: Option<Weather>,
    /// What it does to the parts of every ship.
    pub parts: Vec<Tweak>,
    /// It should not exist.
    pub is_a_find: bool,
}

impl Default for Influence {
    fn default() -> Self {
        let (title, advice, weather, parts) = Default::default();
        Self {
            title,
            advice,
            radius_ps: 12.0,
            gravity_m_s2: 9.0,
            swirl: 0.0,
            shell_pull: 1.0,
            is_solid: false,
            sight: 1.0,
            weather,
            parts,
            is_a_find: false,
        }
    }
}

/// `skies.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skies {
    stars: BTreeMap<StarClass, Influence>,
    conditions: BTreeMap<Condition, Influence>,
}

impl Skies {
    pub(crate) fn read(source: &Source) -> Result<Self, ContentError> {
        let skies: Self = source.parse()?;
        let is_whole = StarClass::all().all(|it| skies.stars.contains_key(&it))
            && Condition::ALL.iter().all(|it| skies.conditions.contains_key(it));
        is_whole.then_some(skies).ok_or_else(|| {
            source.locate(&Fault::at("stars", "every class and condition needs a table"))
        })
    }

    /// That of a class of star.
    pub fn of_star(&self, class: StarClass) -> &Influence {
        &self.stars[&class]
    }

    /// What players call a star, such as “K2 orange dwarf”.
    pub fn title_of(&self, star: &Star) -> String {
        let (kind, title) = (star.spectral_type(), &self.of_star(star.class).title);
        match (star.class, &kind[..1]) {
            (StarClass::MainSequence, "M") => kind + " red dwarf",
            (StarClass::MainSequence, "K") => kind + " orange dwarf",
            (StarClass::MainSequence, "G") => kind + " yellow dwarf",
            (StarClass::MainSequence, "F" | "A") => kind + " white star",
            (StarClass::MainSequence, _) => kind + " blue star",
            (StarClass::Giant, _) => format!("{kind} {}", title.to_lowercase()),
            _ => title.clone(),
        }
    }

    /// All that hold in a system: its first star's, and its condition's.
    pub fn of_system(&self, system: &StarSystem) -> impl Iterator<Item = &Influence> + use<'_> {
        let star = system.stars().next().map(|it| self.of_star(it.1.class));
        star.into_iter().chain(system.condition().map(|it| &self.conditions[&it]))
    }
}
