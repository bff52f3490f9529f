//! The saved state of an encounter that is under way.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_galaxy::Square;
use hullsong_ship::{Colour, DesignPilot, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{MarkStyle, Message, ScriptText, TextContext};

/// How fast a chasing mark turns toward the player: slowly enough to be sidestepped.
const CHASE_STEERING_PER_S: f32 = 1.2;

/// The stage that an encounter has reached, and the actors that it has spawned.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EncounterState {
    /// The id of the [`crate::Encounter`].
    pub id: String,
    /// The id of the current [`crate::Stage`].
    pub stage: String,
    /// The last text that the encounter showed.
    pub message: Message,
    /// The ticks since the encounter began.
    pub ticks: u32,
    /// The ticks since the stage began.
    pub stage_ticks: u32,
    /// The player's jumps since the stage began.
    #[serde(deserialize_with = "checked::counter")]
    pub jumps: u32,
    /// The seed of the encounter's rolls. It is fixed at the start, so that reloading a save cannot
    /// change the outcome of a choice.
    pub luck: u64,
    /// The index of the encounter's [`crate::People`].
    pub people: Option<usize>,
    /// The system that [`crate::Effect::Goal`] named.
    pub goal: Option<Square>,
    /// Where in the arena the encounter began, or where the player arrived if it has followed.
    #[serde(deserialize_with = "checked::position")]
    pub origin: Vec2,
    /// The encounter's ships and marks that still exist.
    pub actors: Vec<Actor>,
}

/// A ship or a mark that an encounter has spawned.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Actor {
    /// The id by which the script refers to the actor. Several actors can share one.
    pub id: String,
    /// The name that the player sees, which is empty for some marks.
    pub name: Message,
    /// How the actor is drawn, if it is a mark.
    pub look: Option<MarkStyle>,
    /// The actor's ship, if it is one.
    pub ship: Option<ActorShip>,
    /// The colour of a mark's light or of a ship's paint.
    pub colour: Colour,
    /// The actor's position in the arena.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// The actor's velocity in m/s.
    #[serde(deserialize_with = "checked::quantity")]
    pub velocity: Vec2,
    /// The radius of the actor.
    #[serde(deserialize_with = "checked::radius")]
    pub radius_m: f32,
    /// The speed at which a mark chases the player, or zero if it does not.
    #[serde(deserialize_with = "checked::quantity")]
    pub chase_speed_m_s: f32,
    /// Whether the player has shot the actor during this stage.
    pub was_shot: bool,
    /// The time since a mark appeared.
    #[serde(deserialize_with = "checked::quantity")]
    pub age_s: f32,
}

impl Actor {
    /// The id by which a script refers to the player's ship.
    pub const PLAYER_ID: &str = "player";
}

/// Links an [`Actor`] to a ship in the system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActorShip {
    /// The number that the game tags the ship with, which is unique in the run.
    pub number: u32,
    /// The pilot that takes over when the ship joins a fight.
    pub pilot: DesignPilot,
}

impl EncounterState {
    /// The actors with this id.
    pub fn actors_with_id<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Actor> {
        self.actors.iter().filter(move |actor| actor.id == id)
    }

    /// What placeholders stand for while the player is in `system`, which is `None` between the stars.
    pub fn context(&self, system: Option<Square>) -> TextContext {
        TextContext { people: self.people, system, goal: self.goal }
    }

    /// A reference to `text` in the present [`Self::context`], for storing or for an event.
    pub fn quote(&self, text: &ScriptText, system: Option<Square>) -> Message {
        Message::quote(text, self.context(system))
    }

    /// Advances the clocks and the marks by one tick. Ships are moved by the arena.
    pub fn step(&mut self, player_position: Vec2) {
        self.ticks = self.ticks.saturating_add(1);
        self.stage_ticks = self.stage_ticks.saturating_add(1);
        for mark in self.actors.iter_mut().filter(|actor| actor.look.is_some()) {
            if mark.chase_speed_m_s != 0.0 {
                let toward_player = (player_position - mark.position).normalize_or_zero();
                let wanted = toward_player * mark.chase_speed_m_s;
                mark.velocity = mark.velocity.lerp(wanted, CHASE_STEERING_PER_S * TICK_S);
            }
            mark.position += mark.velocity * TICK_S;
            mark.age_s += TICK_S;
        }
    }

    /// Moves on to the stage with this id, and resets all that is counted within a stage.
    pub fn enter_stage(&mut self, id: &str) {
        self.stage = id.into();
        self.stage_ticks = 0;
        self.jumps = 0;
        for actor in &mut self.actors {
            actor.was_shot = false;
        }
    }

    /// Shifts every position, after the arena's origin has moved to the point `new_origin`.
    pub fn move_origin(&mut self, new_origin: Vec2) {
        self.origin -= new_origin;
        for actor in &mut self.actors {
            actor.position -= new_origin;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_play_cannot_reach_is_refused() {
        let opens = |change: fn(&mut EncounterState)| {
            let mut state = EncounterState { actors: vec![Actor::default()], ..Default::default() };
            change(&mut state);
            let stored = rmp_serde::to_vec_named(&state).unwrap();
            rmp_serde::from_slice::<EncounterState>(&stored).is_ok()
        };
        assert!(opens(|_| ()));
        assert!(!opens(|state| state.jumps = u32::MAX));
        assert!(!opens(|state| state.origin.x = 1e11));
        assert!(!opens(|state| state.actors[0].radius_m = -1.0));
        assert!(!opens(|state| state.actors[0].velocity.y = f32::NAN));
    }
}
