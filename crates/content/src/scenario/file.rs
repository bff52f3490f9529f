//! Reads and checks a scenario file.

use std::{collections::BTreeMap, num::NonZeroU8, sync::Arc};

use glam::{DVec2, Vec2};
use hullsong_encounter::EncounterCatalogue;
use hullsong_galaxy::Square;
use hullsong_pilot::{Motion, PilotKind, ScriptStep, Team};
use hullsong_ship::{DataError, Layout, Note, Song, number};
use serde::Deserialize;

use super::{PLAYER_NAME, Scenario, ScenarioShip};
use crate::{Content, ContentError, PerkBook, Seed, Source};

pub(crate) const MAX_SHIPS: usize = 5000;
/// Farther from the origin, `f32` positions are too coarse to fight in.
const MAX_DISTANCE_M: f64 = 100_000.0;
/// The physics engine caps speeds at this.
const MAX_SPEED_M_S: f64 = 400.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    #[serde(default)]
    seed: Seed,
    seconds: f32,
    system: Option<Coordinates>,
    encounter: Option<String>,
    #[serde(default)]
    choices: Vec<NonZeroU8>,
    ships: Vec<ShipEntry>,
}

#[derive(Deserialize)]
struct Coordinates(#[serde(deserialize_with = "number::pair")] [f64; 2]);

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
    #[serde(default)]
    perks: Vec<String>,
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

/// Looks up the value of a `design` key, or gives the message for why it cannot.
type FindShip<'a> = dyn FnMut(&str) -> Result<Arc<Layout>, String> + 'a;

pub(crate) fn read(
    source: &Source,
    content: &Content,
    find_ship: &mut FindShip,
) -> Result<Scenario, ContentError> {
    let file: ScenarioFile = source.parse_versioned()?;
    let scenario =
        file.resolve(content.perks(), find_ship).map_err(|fault| source.locate(&fault))?;
    check_encounter(&scenario, content.encounter_catalogue())
        .map_err(|fault| source.locate(&fault))?;
    Ok(scenario)
}

fn check_encounter(scenario: &Scenario, encounters: &EncounterCatalogue) -> Result<(), DataError> {
    let Some(id) = &scenario.encounter else {
        let fault = DataError::at("choices", "`choices` needs an `encounter`");
        return if scenario.choices.is_empty() { Ok(()) } else { Err(fault) };
    };
    let Some(encounter) = encounters.encounter(id) else {
        let cause = format!("no encounter is called `{id}`; `hullsong encounters` lists them");
        return Err(DataError::at("encounter", cause));
    };
    if !scenario.player().is_some_and(|player| player.layout.is_piloted()) {
        let cause = "an encounter needs a ship called `player`, with a core that has controls";
        return Err(DataError::at("encounter", cause));
    }
    let max_choices = encounter.stages.iter().map(|stage| stage.choices.len()).max().unwrap_or(0);
    if scenario.choices.iter().any(|choice| usize::from(choice.get()) > max_choices) {
        return Err(DataError::at("choices", format!("no stage of `{id}` has so many choices")));
    }
    Ok(())
}

impl ScenarioFile {
    fn resolve(self, perks: &PerkBook, find_ship: &mut FindShip) -> Result<Scenario, DataError> {
        let Self { seed, seconds, system, encounter, choices, ships } = self;
        Scenario::check_seconds(seconds).map_err(|cause| DataError::at("seconds", cause))?;
        let system = system.map(Coordinates::resolve).transpose()?;
        let ships = resolve_ships(ships, perks, find_ship)?;
        Ok(Scenario { seed, seconds, ships, system, is_duel: false, encounter, choices })
    }
}

impl Coordinates {
    fn resolve(self) -> Result<Square, DataError> {
        let Self([x, y]) = self;
        let is_whole = [x, y].iter().all(|&number| number >= 0.0 && number.fract() == 0.0);
        let cause = "`system`: each coordinate must be a whole number from 0 to 131071";
        Square::new(x as u32, y as u32).filter(|_| is_whole).ok_or(DataError::at("system", cause))
    }
}

fn resolve_ships(
    entries: Vec<ShipEntry>,
    perks: &PerkBook,
    find_ship: &mut FindShip,
) -> Result<Vec<ScenarioShip>, DataError> {
    if entries.len() > MAX_SHIPS {
        let cause = format!("{} ships are past the limit of 5,000", entries.len());
        return Err(DataError::at("name", cause).within("ships", MAX_SHIPS));
    }
    if entries.is_empty() {
        return Err(DataError::at("ships", "a scenario needs at least one ship"));
    }
    let mut players = entries.iter().enumerate().filter(|(_, entry)| entry.name == PLAYER_NAME);
    if let Some((index, _)) = players.nth(1) {
        let fault = DataError::at("name", "only one ship can be called `player`");
        return Err(fault.within("ships", index));
    }
    // Each design is read once, however many ships share it.
    let mut layouts = BTreeMap::new();
    let mut resolve = |entry: ShipEntry| {
        if !layouts.contains_key(&entry.design) {
            let layout =
                find_ship(&entry.design).map_err(|cause| DataError::at("design", cause))?;
            layouts.insert(entry.design.clone(), layout);
        }
        let layout = layouts[&entry.design].clone();
        entry.resolve(layout, perks)
    };
    entries
        .into_iter()
        .enumerate()
        .map(|(index, entry)| resolve(entry).map_err(|fault| fault.within("ships", index)))
        .collect()
}

impl ShipEntry {
    fn resolve(self, layout: Arc<Layout>, book: &PerkBook) -> Result<ScenarioShip, DataError> {
        let Self { name, pilot, then, invulnerable, unlimited, .. } = self;
        let position = DVec2::from(self.at);
        let velocity = DVec2::from(self.velocity);
        if position.abs().max_element() > MAX_DISTANCE_M {
            return Err(DataError::at("at", "`at` is past the limit of ±100,000 m"));
        }
        if velocity.length() > MAX_SPEED_M_S {
            return Err(DataError::at("velocity", "`velocity` is past the limit of 400 m/s"));
        }
        if pilot != PilotKind::Script && !self.controls.is_empty() {
            return Err(DataError::at("controls", "only `pilot = \"script\"` takes `controls`"));
        }
        if pilot != PilotKind::Script && then.is_some() {
            return Err(DataError::at("then", "only `pilot = \"script\"` takes `then`"));
        }
        let script = self
            .controls
            .iter()
            .enumerate()
            .map(|(index, entry)| entry.resolve().map_err(|fault| fault.within("controls", index)))
            .collect::<Result<_, _>>()?;
        let perks = self.perks.iter().enumerate().map(|(index, id)| {
            let fault = |cause| DataError::at("perks", cause);
            if self.perks[..index].contains(id) {
                return Err(fault(format!("`{id}` is here twice")));
            }
            let unknown =
                || fault(format!("no perk is called `{id}`; `hullsong perks` lists them"));
            book.get(id).cloned().ok_or_else(unknown)
        });
        let perks = perks.collect::<Result<_, _>>()?;
        let motion = Motion {
            velocity: velocity.as_vec2(),
            ..Motion::at_rest(position.as_vec2(), self.angle)
        };
        Ok(ScenarioShip {
            name,
            layout,
            team: Team(self.team),
            pilot,
            script,
            then,
            motion,
            invulnerable,
            unlimited,
            perks,
        })
    }
}

impl ControlsEntry {
    fn resolve(&self) -> Result<ScriptStep, DataError> {
        let movement = DVec2::from(self.movement).as_vec2();
        if movement.abs().cmpgt(Vec2::ONE).any() {
            return Err(DataError::at("move", "each number of `move` must be from -1 to 1"));
        }
        if self.turn.abs() > 1.0 {
            return Err(DataError::at("turn", "`turn` must be from -1 to 1"));
        }
        if self.buttons.iter().any(|button| !(1..=4).contains(button)) {
            return Err(DataError::at("buttons", "the spare buttons are 1, 2, 3 and 4"));
        }
        let buttons = [1, 2, 3, 4].map(|button| self.buttons.contains(&button));
        let song = self.song.as_deref().map(|notes| notes.try_into().map(Song)).transpose();
        let song =
            song.map_err(|_| DataError::at("song", "a song has three notes, like [1, 1, 1]"))?;
        Ok(ScriptStep::new(self.seconds, movement, self.turn, self.fire, buttons).with_song(song))
    }
}
