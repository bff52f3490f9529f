//! An encounter as a file gives it: stages, with the rules and the choices that lead between them.

use serde::Deserialize;

use crate::{Condition, Effect};

/// Something that can happen.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Encounter {
    /// What files and commands call it.
    pub id: String,
    /// What players call it.
    pub title: String,
    /// Each step is half as likely.
    #[serde(default)]
    pub rarity: u32,
    /// Where it is met.
    #[serde(default)]
    pub setting: Setting,
    /// The first tier that has it.
    #[serde(default)]
    pub from_tier: u32,
    /// For a threat: how to be rid of it, which is on the screen from the start.
    pub way_out: Option<String>,
    /// It goes on through jumps.
    #[serde(default)]
    pub follows: bool,
    /// It opens with the first.
    pub stages: Vec<Stage>,
}

/// Where an encounter is met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    /// In any new system.
    #[default]
    System,
    /// In one whose field lies beside a planet.
    Planet,
    /// In one that it leaves without its star and planets.
    Vanished,
    /// Between the stars, where the event seed puts it.
    Between,
    /// Between the stars, where the galaxy's seed does.
    Uncharted,
    /// With a people of the attitude that is its id.
    People,
    /// Only when an item or another encounter calls it.
    Called,
}

/// One state of an encounter. With no rules and no choices, it is an ending.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stage {
    /// What `go` calls it.
    pub id: String,
    /// What the player is told. With none, the last stays.
    pub text: String,
    /// What happens as it begins.
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
    /// Tried each tick, in order.
    pub rules: Vec<Rule>,
    /// The thing that the ship must be beside in order to choose. With none, the radio will do.
    pub at: Option<String>,
    /// What the player can say or do.
    pub choices: Vec<Choice>,
    /// Whether its people will trade.
    pub trades: bool,
    /// Light that fills the sky.
    pub haze: Option<hullsong_ship::Colour>,
}

/// What happens by itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    /// All must hold.
    pub when: Vec<Condition>,
    /// What it does.
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
    /// The stage that follows. With none, the rule acts in every tick in which it holds.
    pub go: Option<String>,
}

/// What the player can make happen.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// Its label.
    pub say: String,
    /// All must hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// What it does.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
    /// The stage that follows.
    pub go: Option<String>,
    /// It is what a captain who wants no trouble would do.
    #[serde(default)]
    pub cautious: bool,
}

impl Encounter {
    /// The stage with this id.
    pub fn stage(&self, id: &str) -> Option<&Stage> {
        self.stages.iter().find(|it| it.id == id)
    }
}

impl Stage {
    /// How long it lasts, if a rule ends it by the clock alone.
    pub fn lasts_s(&self) -> Option<f32> {
        self.rules.iter().find_map(|it| match it.when[..] {
            [Condition::After(seconds)] if it.go.is_some() => Some(seconds),
            _ => None,
        })
    }

    /// Whether nothing more can come of it.
    pub fn is_an_ending(&self) -> bool {
        self.rules.is_empty() && self.choices.is_empty() && !self.trades
    }
}

impl Choice {
    /// What it charges, in bounties.
    pub fn price(&self) -> f32 {
        self.effects
            .iter()
            .map(|it| if let Effect::Charge(price) = it { *price } else { 0.0 })
            .sum()
    }
}
