//! What the player can set from the menus, as the settings file holds it.

use std::{collections::BTreeSet, fmt};

use hullsong_render::{Quality, Recolouring};
use hullsong_scene::Comfort;
use hullsong_sound::Volumes;
use serde::{Deserialize, Serialize};

use crate::{keymap::Keymap, palette::Palette, tutor::Lesson};

/// A whole percentage, and the steps in which a menu changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Percent<const LEAST: u8, const MOST: u8, const STEP: u8>(u8);

impl<const LEAST: u8, const MOST: u8, const STEP: u8> Percent<LEAST, MOST, STEP> {
    pub(crate) fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// It stops at its ends, so that silence is never one press from full blast.
    pub(crate) fn step(&mut self, steps: i32) {
        let stepped = i32::from(self.0) + steps * i32::from(STEP);
        self.0 = stepped.clamp(LEAST.into(), MOST.into()) as u8;
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> TryFrom<f64> for Percent<LEAST, MOST, STEP> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_fit = number.fract() == 0.0 && (LEAST.into()..=MOST.into()).contains(&number);
        is_fit
            .then_some(Self(number as u8))
            .ok_or_else(|| format!("it must be a whole number from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> fmt::Display for Percent<LEAST, MOST, STEP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

type Volume = Percent<0, 100, 10>;
type DeadZone = Percent<0, 60, 5>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Preset {
    Automatic,
    Low,
    High,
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
    pub(crate) quality: Preset,
    /// Every screen is laid out to fit at the most.
    pub(crate) text_scale: Percent<75, 125, 5>,
    pub(crate) palette: Palette,
    pub(crate) shake: bool,
    pub(crate) flashes: bool,
    /// Whether the overlay is shown.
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
            quality: Preset::Automatic,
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
            controls: Keymap::default(),
        }
    }
}

/// What the options ask of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// It covers its monitor.
    pub is_full_screen: bool,
    /// Frames wait for the monitor.
    pub vsync: bool,
    /// With none, the preset suits the GPU.
    pub quality: Option<Quality>,
    /// Of all that lies over the scene, where 1 is the usual size.
    pub text_scale: f32,
    /// For a colour-blind player.
    pub recolouring: Option<Recolouring>,
}

impl Options {
    /// The text of a settings file that holds them.
    pub fn to_file(&self) -> Result<String, toml::ser::Error> {
        let mut table = toml::Table::try_from(self)?;
        table.remove("controls");
        // Left to itself, the library would give each binding a table and three lines.
        let controls = toml::Table::try_from(&self.controls)?.into_iter();
        let lines: String =
            controls.map(|(action, bindings)| format!("{action} = {bindings}\n")).collect();
        Ok(format!("format = 1\n{table}\n[controls]\n{lines}"))
    }

    /// Which effects are on.
    pub fn comfort(&self) -> Comfort {
        let mut comfort = Comfort::default();
        (comfort.shake, comfort.flashes) = (self.shake, self.flashes);
        comfort
    }

    /// How loud things are.
    pub fn volumes(&self) -> Volumes {
        let mut volumes = Volumes::default();
        [volumes.master, volumes.music, volumes.effects] =
            [self.volume, self.music, self.effects].map(Percent::share);
        volumes
    }

    /// Whether the player has turned the microphone on.
    pub fn microphone(&self) -> bool {
        self.microphone
    }

    /// How the window should be.
    pub fn look(&self) -> Look {
        Look {
            is_full_screen: self.full_screen,
            vsync: self.vsync,
            quality: match self.quality {
                Preset::Automatic => None,
                Preset::Low => Some(Quality::Low),
                Preset::High => Some(Quality::High),
            },
            text_scale: self.text_scale.share(),
            recolouring: self.palette.recolouring(),
        }
    }
}
