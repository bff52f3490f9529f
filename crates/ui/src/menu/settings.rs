//! The rows of a menu that hold a value.

use hullsong_game::Difficulty;
use hullsong_research::RuleSet;

use super::Choices;
use crate::{
    Options,
    lists::{cycled, stepped},
    options::Preset,
    palette::Palette,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Difficulty,
    Research,
    Ship,
    Tier,
    Volume,
    Music,
    Effects,
    Microphone,
    Window,
    Vsync,
    Quality,
    TextScale,
    Palette,
    Shake,
    Flashes,
    Performance,
    GameSpeed,
    FlightAssist,
    AimAssist,
    LeftDeadZone,
    RightDeadZone,
    SwapSticks,
    Rumble,
    Hints,
}

impl Setting {
    pub(super) fn words(self) -> (&'static str, &'static str) {
        const DEAD_ZONE: &str =
            "How far the stick must tilt to count. Raise it if the ship drifts or turns by itself.";
        match self {
            Self::Difficulty => (
                "Difficulty",
                "Easy never runs out of lives, and Hard has no copies. Change it at any time.",
            ),
            Self::Research => (
                "Research",
                "Points from the core and labs; one point, for one thing at a time; or 100 to \
                 share.",
            ),
            Self::Ship => ("Ship", "Skirmish can be flown in any design of your library."),
            Self::Tier => ("Starting tier", "Higher tiers send larger ships."),
            Self::Volume => ("Volume", ""),
            Self::Music => ("Music", ""),
            Self::Effects => ("Effects", ""),
            Self::Microphone => {
                ("Microphone", "In flight, hum a root and then the three notes of a song.")
            }
            Self::Window => ("Window", ""),
            Self::Vsync => {
                ("Vsync", "Frames wait for the monitor, so that the picture never tears.")
            }
            Self::Quality => {
                ("Quality", "Low has a coarser nebula and bloom, and draws fewer pixels.")
            }
            Self::TextScale => {
                ("Text size", "Of menus and the HUD. They also grow with the window.")
            }
            Self::Palette => {
                ("Colours", "Choose the two colours that you find hard to tell apart.")
            }
            Self::Shake => ("Screen shake", ""),
            Self::Flashes => ("Flashes", "Of hits, blasts and the screen's edge."),
            Self::Performance => ("Performance", "Shows what each frame and each tick costs."),
            Self::GameSpeed => ("Game speed", "Slows everything in flight, friend and foe alike."),
            Self::FlightAssist => ("Flight assist", "Brakes when you let go, and caps your speed."),
            Self::AimAssist => {
                ("Aim assist", "Tracks the enemy that you aim near, with keys or a stick.")
            }
            Self::LeftDeadZone => ("Left dead zone", DEAD_ZONE),
            Self::RightDeadZone => ("Right dead zone", DEAD_ZONE),
            Self::SwapSticks => ("Swap sticks", "The right stick moves, and the left one aims."),
            Self::Rumble => ("Rumble", "For a gamepad."),
            Self::Hints => ("Hints", "With none, every prompt and menu item shows from the start."),
        }
    }

    pub(super) fn value(self, options: &Options, choices: &Choices) -> String {
        let switch = |is_on| if is_on { "On" } else { "Off" }.to_owned();
        match self {
            Self::Difficulty => choices.difficulty.title().into(),
            Self::Research => choices.research.title().into(),
            Self::Ship => choices.ship().design().name().into(),
            Self::Tier => choices.tier.to_string(),
            Self::Volume => options.volume.to_string(),
            Self::Music => options.music.to_string(),
            Self::Effects => options.effects.to_string(),
            Self::Microphone => switch(options.microphone),
            Self::Window => if options.full_screen { "Full screen" } else { "Windowed" }.into(),
            Self::Vsync => switch(options.vsync),
            Self::Quality => format!("{:?}", options.quality),
            Self::TextScale => options.text_scale.to_string(),
            Self::Palette => options.palette.title().into(),
            Self::Shake => switch(options.shake),
            Self::Flashes => switch(options.flashes),
            Self::Performance => switch(options.performance),
            Self::GameSpeed => options.game_speed.to_string(),
            Self::FlightAssist => switch(options.flight_assist),
            Self::AimAssist => switch(options.aim_assist),
            Self::LeftDeadZone => options.left_dead_zone.to_string(),
            Self::RightDeadZone => options.right_dead_zone.to_string(),
            Self::SwapSticks => switch(options.swap_sticks),
            Self::Rumble => switch(options.rumble),
            Self::Hints => switch(options.hints),
        }
    }

    /// `steps` is 1 or −1.
    pub(crate) fn change(self, options: &mut Options, choices: &mut Choices, steps: i32) {
        match self {
            Self::Difficulty => {
                choices.difficulty = cycled(Difficulty::ALL, choices.difficulty as usize, steps)
            }
            Self::Research => {
                choices.research = cycled(RuleSet::ALL, choices.research as usize, steps)
            }
            Self::Ship => choices.ship = stepped(choices.ship, steps, choices.hangar.len()),
            Self::Tier => {
                choices.tier =
                    stepped(choices.tier as usize - 1, steps, choices.last_tier as usize) as u32 + 1
            }
            Self::Volume => options.volume.step(steps),
            Self::Music => options.music.step(steps),
            Self::Effects => options.effects.step(steps),
            Self::Microphone => options.microphone ^= true,
            Self::Window => options.full_screen ^= true,
            Self::Vsync => options.vsync ^= true,
            Self::Quality => {
                let all = [Preset::Automatic, Preset::Low, Preset::High];
                options.quality = cycled(&all, options.quality as usize, steps);
            }
            Self::TextScale => options.text_scale.step(steps),
            Self::Palette => {
                options.palette = cycled(&Palette::ALL, options.palette as usize, steps)
            }
            Self::Shake => options.shake ^= true,
            Self::Flashes => options.flashes ^= true,
            Self::Performance => options.performance ^= true,
            Self::GameSpeed => options.game_speed.step(steps),
            Self::FlightAssist => options.flight_assist ^= true,
            Self::AimAssist => options.aim_assist ^= true,
            Self::LeftDeadZone => options.left_dead_zone.step(steps),
            Self::RightDeadZone => options.right_dead_zone.step(steps),
            Self::SwapSticks => options.swap_sticks ^= true,
            Self::Rumble => options.rumble ^= true,
            Self::Hints => options.hints ^= true,
        }
    }
}
