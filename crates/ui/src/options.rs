//! What the player can set from the menus, as the settings file holds it.

mod palette;

use std::{collections::BTreeSet, fmt};

use hullsong_render::{ColourFilter, Quality};
use hullsong_scene::ComfortOptions;
use hullsong_sound::Volumes;
use serde::{Deserialize, Serialize};

pub(crate) use self::palette::Palette;
use crate::{
    input::{Action, Keymap},
    tutor::Lesson,
};

/// A whole percentage, and the steps in which a menu changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Percent<const MIN: u8, const MAX: u8, const STEP: u8>(u8);

impl<const MIN: u8, const MAX: u8, const STEP: u8> Percent<MIN, MAX, STEP> {
    pub(crate) fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// Moves the value by some steps. It does not wrap, so that silence is never one press from full blast.
    pub(crate) fn step(&mut self, steps: i32) {
        // A value from the settings file can lie between two steps.
        let from = if steps < 0 { self.0.div_ceil(STEP) } else { self.0 / STEP };
        let stepped = (i32::from(from) + steps) * i32::from(STEP);
        self.0 = stepped.clamp(MIN.into(), MAX.into()) as u8;
    }
}

impl<const MIN: u8, const MAX: u8, const STEP: u8> TryFrom<f64> for Percent<MIN, MAX, STEP> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_valid = number.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&number);
        is_valid
            .then_some(Self(number as u8))
            .ok_or_else(|| format!("it must be a whole number from {MIN} to {MAX}"))
    }
}

impl<const MIN: u8, const MAX: u8, const STEP: u8> fmt::Display for Percent<MIN, MAX, STEP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

type Volume = Percent<0, 100, 10>;
type DeadZone = Percent<0, 60, 5>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum QualityPreset {
    Automatic,
    Low,
    High,
}

impl QualityPreset {
    pub(crate) const ALL: [Self; 3] = [Self::Automatic, Self::Low, Self::High];
}

/// The player's choices. A key that the file lacks has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub(crate) volume: Volume,
    pub(crate) music: Volume,
    pub(crate) effects: Volume,
    pub(crate) microphone: bool,
    pub(crate) full_screen: bool,
    pub(crate) vsync: bool,
    pub(crate) quality: QualityPreset,
    pub(crate) text_scale: Percent<75, 200, 25>,
    pub(crate) palette: Palette,
    pub(crate) shake: bool,
    pub(crate) flashes: bool,
    /// Whether the performance overlay is shown.
    pub(crate) performance: bool,
    pub(crate) flight_assist: bool,
    pub(crate) aim_assist: bool,
    pub(crate) game_speed: Percent<40, 100, 10>,
    pub(crate) left_dead_zone: DeadZone,
    pub(crate) right_dead_zone: DeadZone,
    pub(crate) swap_sticks: bool,
    pub(crate) rumble: bool,
    pub(crate) hints: bool,
    pub(crate) learnt: BTreeSet<Lesson>,
    /// The actions that the player has used enough to need no prompt for.
    pub(crate) known_keys: BTreeSet<Action>,
    pub(crate) controls: Keymap,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            volume: Percent(90),
            music: Percent(90),
            effects: Percent(100),
            microphone: false,
            full_screen: false,
            vsync: true,
            quality: QualityPreset::Automatic,
            text_scale: Percent(100),
            palette: Palette::Usual,
            shake: true,
            flashes: true,
            performance: false,
            flight_assist: true,
            aim_assist: true,
            game_speed: Percent(100),
            left_dead_zone: Percent(20),
            right_dead_zone: Percent(20),
            swap_sticks: false,
            rumble: true,
            hints: true,
            learnt: BTreeSet::new(),
            known_keys: BTreeSet::new(),
            controls: Keymap::default(),
        }
    }
}

/// What the options ask of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayOptions {
    /// Whether the window covers its monitor.
    pub is_full_screen: bool,
    /// Whether frames wait for the monitor.
    pub vsync: bool,
    /// The quality of the picture, or `None` to choose one that suits the GPU.
    pub quality: Option<Quality>,
    /// The scale of the menus and the HUD, where 1 is the usual size.
    pub text_scale: f32,
    /// The shift of colours for a colour-blind player.
    pub colour_filter: Option<ColourFilter>,
}

impl Options {
    /// The text of a settings file that holds these options.
    pub fn to_file(&self) -> Result<String, toml::ser::Error> {
        let mut table = toml::Table::try_from(self)?;
        table.remove("controls");
        // Left to itself, the TOML library would give each binding a table and three lines.
        let controls = toml::Table::try_from(&self.controls)?.into_iter();
        let lines: String =
            controls.map(|(action, bindings)| format!("{action} = {bindings}\n")).collect();
        Ok(format!("format = 1\n{table}\n[controls]\n{lines}"))
    }

    /// Which effects are on.
    pub fn comfort(&self) -> ComfortOptions {
        ComfortOptions { shake: self.shake, flashes: self.flashes }
    }

    /// How loud things are.
    pub fn volumes(&self) -> Volumes {
        Volumes {
            master: self.volume.fraction(),
            music: self.music.fraction(),
            effects: self.effects.fraction(),
        }
    }

    /// Whether the player has turned the microphone on.
    pub fn microphone(&self) -> bool {
        self.microphone
    }

    /// The options that concern the window.
    pub fn display(&self) -> DisplayOptions {
        DisplayOptions {
            is_full_screen: self.full_screen,
            vsync: self.vsync,
            quality: match self.quality {
                QualityPreset::Automatic => None,
                QualityPreset::Low => Some(Quality::Low),
                QualityPreset::High => Some(Quality::High),
            },
            text_scale: self.text_scale.fraction(),
            colour_filter: self.palette.colour_filter(),
        }
    }
}
