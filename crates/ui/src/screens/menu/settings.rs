//! The items of a menu that hold a value.

use std::sync::Arc;

use hullsong_game::{Difficulty, Order};
use hullsong_research::RuleSet;
use hullsong_ship::Layout;

use super::{new_run, pages::Wording};
use crate::{
    Request,
    options::{Palette, QualityPreset},
    stack::Context,
    widgets::{cycle, step_index},
};

pub(super) const SEED_HELP: &str = "Any text. The same seed makes the same galaxy.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    /// The difficulty of the next run.
    Difficulty,
    /// The difficulty of the run that is being played.
    RunDifficulty,
    Research,
    /// The ship that the next run starts in.
    Starter,
    Challenge,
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
    pub(super) fn wording(self) -> Wording {
        const DEAD_ZONE: &str =
            "How far the stick must tilt to count. Raise it if the ship drifts or turns by itself.";
        let (label, description) = match self {
            Self::Difficulty | Self::RunDifficulty => (
                "Difficulty",
                "Easy never runs out of lives, and Hard cannot save a copy. Change it at any time.",
            ),
            Self::Research => (
                "Research",
                "How you earn research points. By default, each lab on your ship earns more.",
            ),
            Self::Starter => ("Ship", "Each has a perk of its own and a drawback."),
            Self::Challenge => {
                ("Challenge", "Each level adds one rule. A win opens the next, up to 10.")
            }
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
            Self::Hints => ("Hints", "With none, every prompt shows from the start."),
        };
        Wording { label, description }
    }

    pub(super) fn value(self, cx: &Context) -> String {
        let Context { options, setup, .. } = cx;
        let switch = |is_on| if is_on { "On" } else { "Off" }.to_owned();
        match self {
            Self::Difficulty => setup.difficulty.title().into(),
            Self::RunDifficulty => {
                cx.view.run().map_or("", |run| run.player().difficulty().title()).into()
            }
            Self::Research => setup.research.title().into(),
            Self::Starter => setup.starter.layout(cx.content).design().name().into(),
            Self::Challenge if setup.challenge == 0 => "None".into(),
            Self::Challenge => setup.challenge.to_string(),
            Self::Ship => setup.ship.design().name().into(),
            Self::Tier => setup.tier.to_string(),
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

    /// Whether a held key goes on changing the value. One that wraps round would only flicker.
    pub(super) fn repeats(self) -> bool {
        use Setting::*;
        match self {
            Volume | Music | Effects | TextScale | GameSpeed | LeftDeadZone | RightDeadZone => true,
            Difficulty | RunDifficulty | Research | Starter | Challenge | Ship | Tier
            | Microphone | Window | Vsync | Quality | Palette | Shake | Flashes | Performance
            | FlightAssist | AimAssist | SwapSticks | Rumble | Hints => false,
        }
    }

    /// Steps the value up or down. `hangar` holds the ships that a skirmish can be flown in.
    pub(super) fn change(self, steps: i32, hangar: &[Arc<Layout>], cx: &mut Context) {
        let Context { options, setup, .. } = cx;
        match self {
            Self::Difficulty => setup.difficulty = cycle(Difficulty::ALL, setup.difficulty, steps),
            Self::RunDifficulty => {
                if let Some(run) = cx.view.run() {
                    let difficulty = cycle(Difficulty::ALL, run.player().difficulty(), steps);
                    cx.request(Request::Order(Order::SetDifficulty(difficulty)));
                }
            }
            Self::Research => setup.research = cycle(RuleSet::ALL, setup.research, steps),
            Self::Starter => cx.setup.starter = new_run::step_ship(steps, cx),
            Self::Challenge => {
                let levels = Vec::from_iter(0..=cx.profile.highest_challenge());
                setup.challenge = cycle(&levels, setup.challenge, steps);
            }
            Self::Ship => {
                if let Some(index) = hangar.iter().position(|ship| Arc::ptr_eq(ship, &setup.ship)) {
                    setup.ship = hangar[step_index(index, steps, hangar.len())].clone();
                }
            }
            Self::Tier => {
                let tiers = Vec::from_iter(1..=cx.content.skirmish().last_tier());
                setup.tier = cycle(&tiers, setup.tier, steps);
            }
            Self::Volume => options.volume.step(steps),
            Self::Music => options.music.step(steps),
            Self::Effects => options.effects.step(steps),
            Self::Microphone => options.microphone ^= true,
            Self::Window => options.full_screen ^= true,
            Self::Vsync => options.vsync ^= true,
            Self::Quality => options.quality = cycle(&QualityPreset::ALL, options.quality, steps),
            Self::TextScale => options.text_scale.step(steps),
            Self::Palette => options.palette = cycle(&Palette::ALL, options.palette, steps),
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
