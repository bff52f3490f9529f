//! The script of an encounter: its stages, and the rules and choices that lead between them.

use hullsong_ship::Colour;
use serde::{Deserialize, Serialize};

use crate::{Condition, Effect, ScriptText};

/// An encounter, as its file defines it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    /// The id by which files, saves and commands refer to the encounter.
    pub id: String,
    /// The title that the player sees, with placeholders for [`crate::Narrator::fill`].
    pub title: String,
    /// Each step of rarity halves the chance of meeting the encounter.
    #[serde(default)]
    pub rarity: u32,
    /// Where the encounter can take place.
    #[serde(default)]
    pub setting: EncounterSetting,
    /// The lowest tier in which the encounter takes place.
    #[serde(default)]
    pub from_tier: u32,
    /// How to escape the encounter. Having this text makes it a threat, and it is shown at once.
    pub way_out: Option<String>,
    /// Whether the encounter goes on after the player jumps.
    #[serde(default)]
    pub follows: bool,
    /// The stages. The encounter begins with the first.
    pub stages: Vec<Stage>,
}

impl Encounter {
    /// The stage with this id.
    pub fn stage(&self, id: &str) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.id == id)
    }
}

/// Where an encounter can take place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EncounterSetting {
    /// In any system, on the first visit.
    #[default]
    System,
    /// In a system where the player arrives beside a planet.
    Planet,
    /// In a system whose star and planets the encounter removes.
    Vanished,
    /// Between the stars, at a place that the run's event seed picks.
    Between,
    /// Between the stars, at a place that the galaxy's seed picks.
    Uncharted,
    /// On meeting a people whose [`crate::Attitude::id`] is the encounter's id.
    People,
    /// Only when an item or another encounter begins it.
    Called,
}

/// One state of an encounter.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stage {
    /// The id by which rules and choices lead to the stage.
    pub id: String,
    /// The text that the player sees. If it is empty, the previous text stays.
    pub text: ScriptText,
    /// The effects of entering the stage.
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
    /// The rules, which are tested in order on every tick.
    pub rules: Vec<Rule>,
    /// The id of the actor that the player must be near in order to choose. Without one, the player
    /// can choose from anywhere.
    pub at: Option<String>,
    /// The choices that the player has.
    pub choices: Vec<Choice>,
    /// Whether the encounter's people trade during the stage.
    pub trades: bool,
    /// The colour that tints the sky during the stage.
    pub haze: Option<Colour>,
}

impl Stage {
    /// How long the stage lasts, if it has a rule that ends it on time alone.
    pub fn duration_s(&self) -> Option<f32> {
        self.rules.iter().find_map(|rule| match rule.when[..] {
            [Condition::After(seconds)] if rule.go.is_some() => Some(seconds),
            _ => None,
        })
    }

    /// Whether the stage ends the encounter: it has no rules, no choices and no trade.
    pub fn is_ending(&self) -> bool {
        self.rules.is_empty() && self.choices.is_empty() && !self.trades
    }

    /// The effects of entering the stage, then those of its rules, then those of its choices.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let of_rules = self.rules.iter().flat_map(|rule| &rule.effects);
        let of_choices = self.choices.iter().flat_map(|choice| &choice.effects);
        self.effects.iter().chain(of_rules).chain(of_choices)
    }

    /// The stage's texts in the order that numbers them. Saves hold those numbers, so the order must
    /// not change.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut ScriptText> {
        let of_rules = self.rules.iter_mut().flat_map(|rule| &mut rule.effects);
        let of_choices = self.choices.iter_mut().flat_map(|choice| &mut choice.effects);
        let effects = self.effects.iter_mut().chain(of_rules).chain(of_choices);
        std::iter::once(&mut self.text).chain(effects.filter_map(Effect::text_mut))
    }
}

/// Effects that take place by themselves when some conditions hold.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// The conditions, which must all hold.
    pub when: Vec<Condition>,
    /// The effects of the rule.
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
    /// The id of the next stage. Without one, the rule applies on every tick on which it holds.
    pub go: Option<String>,
}

/// Effects that the player can choose.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// The label that the player sees, with placeholders for [`crate::Narrator::fill`].
    pub say: String,
    /// The conditions for offering the choice, which must all hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// The effects of the choice.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
    /// The id of the next stage. Without one, the stage goes on.
    pub go: Option<String>,
    /// Whether the choice avoids trouble. The bot takes such a choice.
    #[serde(default)]
    pub cautious: bool,
}

impl Choice {
    /// The total that the choice charges, in bounties.
    pub fn price(&self) -> f32 {
        let charge =
            |effect: &Effect| if let Effect::Charge(price) = effect { *price } else { 0.0 };
        self.effects.iter().map(charge).sum()
    }
}
