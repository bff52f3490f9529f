//! How each class of star and each condition affects play, from `skies.toml`.

use std::collections::BTreeMap;

use hullsong_galaxy::{Star, StarClass, StarSystem, SystemCondition};
use hullsong_ship::{DataError, Tweak, number};
use serde::Deserialize;

use crate::{ContentError, Source};

/// What a star does over time to the ships in its system.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum StarWeather {
    /// The star is quiet, then gives a warning, and then heats every ship outside a planet's shadow.
    Flares {
        #[serde(deserialize_with = "number::positive")]
        quiet_s: f32,
        #[serde(deserialize_with = "number::positive")]
        warning_s: f32,
        #[serde(deserialize_with = "number::positive")]
        lasts_s: f32,
        heat: f32,
    },
    /// Two beams sweep round the star, and heat and drain the ships that they cross.
    Beams {
        #[serde(deserialize_with = "number::positive")]
        turn_s: f32,
        width_deg: f32,
        heat: f32,
        charge_per_s: f32,
    },
    /// The star's heat rises and falls between a lowest and a highest value.
    Pulses {
        #[serde(deserialize_with = "number::positive")]
        period_s: f32,
        heat: [f32; 2],
    },
    /// The star charges ships' batteries.
    Charges { charge_per_s: f32 },
}

/// How one class of star, or one condition, affects play.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SystemEffect {
    /// The name that the player sees.
    pub title: String,
    /// The hint that tells the player how it affects a fight. It may be empty.
    pub advice: String,
    /// The radius of such a star.
    #[serde(deserialize_with = "number::positive")]
    pub radius_ps: f32,
    /// The gravity at the star's surface.
    pub gravity_m_s2: f32,
    /// The pull that drags ships round the star, as a share of its gravity.
    pub swirl: f32,
    /// A factor on the star's gravity for shells.
    pub shell_pull: f32,
    /// Whether the star is cold, and has ground to land on.
    pub is_solid: bool,
    /// A factor on how far pilots see.
    #[serde(deserialize_with = "number::factor")]
    pub sight: f32,
    /// The star's weather, if it has any.
    pub weather: Option<StarWeather>,
    /// The changes to the parts of every ship in the system.
    pub parts: Vec<Tweak>,
    /// Whether such a star should not exist, which makes it a discovery.
    #[serde(rename = "is_a_find")]
    pub is_anomaly: bool,
}

impl Default for SystemEffect {
    fn default() -> Self {
        Self {
            title: String::new(),
            advice: String::new(),
            radius_ps: 12.0,
            gravity_m_s2: 9.0,
            swirl: 0.0,
            shell_pull: 1.0,
            is_solid: false,
            sight: 1.0,
            weather: None,
            parts: Vec::new(),
            is_anomaly: false,
        }
    }
}

/// The effect of every class of star and every condition.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SystemEffects {
    stars: BTreeMap<StarClass, SystemEffect>,
    conditions: BTreeMap<SystemCondition, SystemEffect>,
}

impl SystemEffects {
    pub(crate) fn read(source: &Source) -> Result<Self, ContentError> {
        let effects: Self = source.parse()?;
        let is_complete = StarClass::all().all(|class| effects.stars.contains_key(&class))
            && SystemCondition::ALL
                .iter()
                .all(|condition| effects.conditions.contains_key(condition));
        is_complete.then_some(effects).ok_or_else(|| {
            source.locate(&DataError::at("stars", "every class and condition needs a table"))
        })
    }

    /// The effect of a class of star.
    pub fn of_star(&self, class: StarClass) -> &SystemEffect {
        &self.stars[&class]
    }

    /// The description of a star that the player sees, such as “K2 orange dwarf”.
    pub fn star_title(&self, star: &Star) -> String {
        let spectral_type = star.spectral_type();
        let title = &self.of_star(star.class).title;
        if star.class == StarClass::MainSequence {
            let description = match &spectral_type[..1] {
                "M" => "red dwarf",
                "K" => "orange dwarf",
                "G" => "yellow dwarf",
                "F" | "A" => "white star",
                _ => "blue star",
            };
            format!("{spectral_type} {description}")
        } else if star.class == StarClass::Giant {
            format!("{spectral_type} {}", title.to_lowercase())
        } else {
            title.clone()
        }
    }

    /// The effects that apply in `system`: that of its first star, and that of its condition.
    pub fn of_system(&self, system: &StarSystem) -> impl Iterator<Item = &SystemEffect> + use<'_> {
        let of_star = system.stars().next().map(|(_, star)| self.of_star(star.class));
        let of_condition = system.condition().map(|condition| &self.conditions[&condition]);
        of_star.into_iter().chain(of_condition)
    }
}
