//! Scenario files: some ships, and how long they have.

use std::{collections::BTreeMap, num::NonZeroU8, sync::Arc};

use glam::{DVec2, Vec2};
use hullsong_encounter::Compendium;
use hullsong_galaxy::Square;
use hullsong_pilot::{Motion, PilotKind, ScriptStep, Team};
use hullsong_ship::{Fault, Flier, Layout, Note, Song, number};
use serde::Deserialize;

use crate::{ContentError, Seed, Source};

pub(crate) const MAX_SHIPS: usize = 5000;
const MAX_SECONDS: f32 = 86_400.0;
/// Farther out, 32-bit positions are too coarse to fight in.
const MAX_DISTANCE_M: f64 = 100_000.0;
/// The physics engine's cap.
const MAX_SPEED_M_S: f64 = 400.0;

/// A duel starts this many lengths of the longer ship apart, which counts as at least so long.
const DUEL_APART: f32 = 14.0;
const DUEL_LEAST_M: f32 = 8.0;
/// A ship with no pilot must start within sight of its sensors: this many of their mean length apart.
const WIRED_APART: f32 = 13.0;

/// A fight, ready to start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// Where its chance comes from.
    pub seed: Seed,
    /// How long it lasts at most.
    pub seconds: f32,
    /// Its ships, in the order of the file.
    pub ships: Vec<Entrant>,
    /// The system of the seed's galaxy that it is fought in. The origin is where a ship arrives.
    pub system: Option<Square>,
    /// Its two ships hunt each other at any range, and neither is the player's, whatever it is called.
    pub is_duel: bool,
    /// The id of the encounter that it stages.
    pub encounter: Option<String>,
    /// The choices that are taken in it, each counted from 1, as they come up.
    pub choices: Vec<NonZeroU8>,
}

/// One ship of a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// What reports call it. The one called `player` sets the length of a PS.
    pub name: String,
    /// Its design.
    pub layout: Arc<Layout>,
    /// Its side.
    pub team: Team,
    /// Who flies it.
    pub pilot: PilotKind,
    /// What a script pilot does.
    pub script: Vec<ScriptStep>,
    /// Who takes over when that ends.
    pub then: Option<PilotKind>,
    /// Where it starts.
    pub motion: Motion,
    /// Shots neither hurt nor push it.
    pub invulnerable: bool,
    /// Its stores never run out.
    pub unlimited: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    seed: Seed,
    seconds: f32,
    system: Option<Place>,
    encounter: Option<String>,
    #[serde(default)]
    choices: Vec<NonZeroU8>,
    ships: Vec<ShipEntry>,
}

#[derive(Deserialize)]
struct Place(#[serde(deserialize_with = "number::pair")] [f64; 2]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipEntry {
    name: String,
    design: String,
    #[serde(deserialize_with = "number::whole")]
    team: i32,
    pilot: PilotKind,
    #[serde(deserialize_with = "number::pair")]
    at: [f64; 2],
    #[serde(default, deserialize_with = "number::pair")]
    velocity: [f64; 2],
    #[serde(default)]
    angle: f32,
    #[serde(default)]
    invulnerable: bool,
    #[serde(default)]
    unlimited: bool,
    #[serde(default)]
    controls: Vec<ControlsEntry>,
    then: Option<PilotKind>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ControlsEntry {
    #[serde(deserialize_with = "number::not_negative")]
    seconds: f32,
    #[serde(default, rename = "move", deserialize_with = "number::pair")]
    movement: [f64; 2],
    #[serde(default)]
    turn: f32,
    #[serde(default)]
    fire: bool,
    #[serde(default)]
    buttons: Vec<u8>,
    song: Option<Vec<Note>>,
}

type FindShip<'a> = dyn FnMut(&str) -> Result<Arc<Layout>, String> + 'a;

impl Scenario {
    /// Two ships of teams 0 and 1, each set on the other. They start out of each other's reach, and the
    /// `seed` says which way each faces.
    pub fn duel(ships: [(Arc<Layout>, Flier); 2], seed: Seed, seconds: f32) -> Self {
        let [one, other] = ships.each_ref().map(|it| it.0.length_m());
        let apart_m = match ships.iter().any(|it| it.1 == Flier::Wires) {
            true => WIRED_APART * one.midpoint(other).max(DUEL_LEAST_M),
            false => DUEL_APART * one.max(other).max(DUEL_LEAST_M),
        };
        let entrant = |side: usize| {
            let angle = (seed.stream(&format!("heading {side}")) % 360) as f32;
            Entrant {
                name: ships[side].0.design().name().into(),
                layout: ships[side].0.clone(),
                team: Team(side as i32),
                pilot: ships[side].1.into(),
                script: Vec::new(),
                then: None,
                motion: Motion::at_rest(Vec2::X * apart_m * side as f32, angle.to_radians()),
                invulnerable: false,
                unlimited: false,
            }
        };
        Self {
            seed,
            seconds,
            ships: vec![entrant(0), entrant(1)],
            system: None,
            is_duel: true,
            encounter: None,
            choices: Vec::new(),
        }
    }

    /// Checks the length of a scenario, wherever it was given.
    pub fn check_seconds(seconds: f32) -> Result<f32, &'static str> {
        let allowed = (0.0..=MAX_SECONDS).contains(&seconds);
        allowed.then_some(seconds).ok_or("seconds must be from 0 to the limit of 86,400")
    }

    pub(crate) fn read(
        source: &Source,
        compendium: &Compendium,
        find_ship: &mut FindShip,
    ) -> Result<Self, ContentError> {
        let scenario = Self::link(source.parse_versioned()?, find_ship);
        let scenario = scenario.and_then(|it| it.check_encounter(compendium).map(|()| it));
        scenario.map_err(|fault| source.locate(&fault))
    }

    fn check_encounter(&self, compendium: &Compendium) -> Result<(), Fault> {
        let Some(id) = &self.encounter else {
            let fault = Fault::at("choices", "`choices` needs an `encounter`");
            return self.choices.is_empty().then_some(()).ok_or(fault);
        };
        let Some(encounter) = compendium.encounter(id) else {
            let cause = format!("no encounter is called `{id}`; `hullsong encounters` lists them");
            return Err(Fault::at("encounter", cause));
        };
        if !self.ships.iter().any(|it| it.name == "player" && it.layout.is_piloted()) {
            let cause = "an encounter needs a ship called `player`, with a core that has controls";
            return Err(Fault::at("encounter", cause));
        }
        let most = encounter.stages.iter().map(|it| it.choices.len()).max().unwrap_or(0);
        if self.choices.iter().any(|it| usize::from(it.get()) > most) {
            return Err(Fault::at("choices", format!("no stage of `{id}` has so many choices")));
        }
        Ok(())
    }

    fn link(
        File { seed, seconds, system, encounter, choices, ships: entries }: File,
        find_ship: &mut FindShip,
    ) -> Result<Self, Fault> {
        Self::check_seconds(seconds).map_err(|cause| Fault::at("seconds", cause))?;
        let square = |Place([x, y])| {
            let is_whole = [x, y].iter().all(|it| *it >= 0.0 && it.fract() == 0.0);
            let cause = "`system`: each coordinate must be a whole number from 0 to 131071";
            Square::new(x as u32, y as u32).filter(|_| is_whole).ok_or(Fault::at("system", cause))
        };
        let system = system.map(square).transpose()?;
        if entries.len() > MAX_SHIPS {
            let cause = format!("{} ships are past the limit of 5,000", entries.len());
            return Err(Fault::at("name", cause).within("ships", MAX_SHIPS));
        }
        if entries.is_empty() {
            return Err(Fault::at("ships", "a scenario needs at least one ship"));
        }
        let mut players = entries.iter().enumerate().filter(|(_, entry)| entry.name == "player");
        if let Some((index, _)) = players.nth(1) {
            return Err(
                Fault::at("name", "only one ship can be called `player`").within("ships", index)
            );
        }
        let mut layouts = BTreeMap::new();
        let ships = entries.into_iter().enumerate().map(|(index, entry)| {
            if !layouts.contains_key(&entry.design) {
                let found = find_ship(&entry.design).map_err(|cause| Fault::at("design", cause));
                layouts.insert(
                    entry.design.clone(),
                    found.map_err(|fault| fault.within("ships", index))?,
                );
            }
            let layout = layouts[&entry.design].clone();
            entry.link(layout).map_err(|fault| fault.within("ships", index))
        });
        Ok(Self {
            seed,
            seconds,
            system,
            is_duel: false,
            encounter,
            choices,
            ships: ships.collect::<Result<_, _>>()?,
        })
    }
}

impl ShipEntry {
    fn link(self, layout: Arc<Layout>) -> Result<Entrant, Fault> {
        let Self { name, pilot, then, invulnerable, unlimited, .. } = self;
        let (at, velocity) = (DVec2::from(self.at), DVec2::from(self.velocity));
        if at.abs().max_element() > MAX_DISTANCE_M {
            return Err(Fault::at("at", "`at` is past the limit of ±100,000 m"));
        }
        if velocity.length() > MAX_SPEED_M_S {
            return Err(Fault::at("velocity", "`velocity` is past the limit of 400 m/s"));
        }
        if pilot != PilotKind::Script && !self.controls.is_empty() {
            return Err(Fault::at("controls", "only `pilot = \"script\"` takes `controls`"));
        }
        if pilot != PilotKind::Script && then.is_some() {
            return Err(Fault::at("then", "only `pilot = \"script\"` takes `then`"));
        }
        let script = (self.controls.iter().enumerate())
            .map(|(index, entry)| entry.step().map_err(|fault| fault.within("controls", index)))
            .collect::<Result<_, _>>()?;
        let motion =
            Motion { velocity: velocity.as_vec2(), ..Motion::at_rest(at.as_vec2(), self.angle) };
        Ok(Entrant {
            name,
            layout,
            team: Team(self.team),
            pilot,
            script,
            then,
            motion,
            invulnerable,
            unlimited,
        })
    }
}

impl ControlsEntry {
    fn step(&self) -> Result<ScriptStep, Fault> {
        let movement = DVec2::from(self.movement).as_vec2();
        if movement.abs().cmpgt(Vec2::ONE).any() {
            return Err(Fault::at("move", "each number of `move` must be from -1 to 1"));
        }
        if self.turn.abs() > 1.0 {
            return Err(Fault::at("turn", "`turn` must be from -1 to 1"));
        }
        if self.buttons.iter().any(|button| !(1..=4).contains(button)) {
            return Err(Fault::at("buttons", "the spare buttons are 1, 2, 3 and 4"));
        }
        let buttons = [1, 2, 3, 4].map(|button| self.buttons.contains(&button));
        let song = self.song.as_deref().map(|notes| notes.try_into().map(Song)).transpose();
        let song = song.map_err(|_| Fault::at("song", "a song has three notes, like [1, 1, 1]"))?;
        Ok(ScriptStep::new(self.seconds, movement, self.turn, self.fire, buttons).singing(song))
    }
}
