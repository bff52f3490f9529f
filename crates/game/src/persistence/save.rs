//! A game as plain data, and the hash of it.

use std::{fmt, io, sync::Arc};

use hullsong_arena::{Arena, ArenaRecord};
use hullsong_content::Content;
use hullsong_ship::Design;
use hullsong_starsystem::LiveSystem;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{
    FileKind, LoadError, RunSummary, SaveLabel,
    container::{Unpacked, pack},
    hashing,
};
use crate::{Game, game::GameState, modes::Mode};

/// A hash of the whole state of the simulation. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateHash(u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A game at one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    game: GameState,
    arena: ArenaRecord,
    /// The physics engine's own state, which lets the game resume bit for bit. It can be dropped.
    physics: Option<ByteBuf>,
    /// A hash of `arena` and `physics`. Nothing can validate the engine's state, so it is used only
    /// with the very arena that it was taken of.
    #[serde(default)]
    seal: u64,
    /// The name of the place that a run's ship is in, so that a list of saves needs no galaxy. It is
    /// no part of the simulation.
    #[serde(default)]
    location: String,
    /// The refit that was open, which is no part of the simulation until it is applied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refit: Option<OpenRefit>,
    /// Whether the bot was flying, which earns the player's profile nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_by_bot: bool,
}

/// A refit that the player has begun, and has neither applied nor left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenRefit {
    /// The ship as the player has changed it so far.
    pub draft: Design,
    /// The design that the player is building toward.
    pub ghost: Option<Arc<Design>>,
}

impl Save {
    /// What a list shows of the save, if it is of a run that can go on with this `content`.
    pub fn summary(&self, content: &Content) -> Result<RunSummary, LoadError> {
        let Mode::Run(run) = &self.game.mode else {
            return Err(LoadError::Damaged("run", "it is another game".into()));
        };
        run.validate(content)?;
        let mut summary = run.summary(self.location.clone(), content);
        summary.record.take_if(|_| self.is_by_bot);
        Ok(summary)
    }

    /// Whether the save is of a run whose ship is lost for good.
    pub fn has_ended(&self) -> bool {
        matches!(&self.game.mode, Mode::Run(run) if run.stats().has_ended())
    }

    /// The save as it would load after an update of the physics engine.
    pub fn without_physics(self) -> Self {
        Self { physics: None, ..self }
    }

    /// The save as a file holds it.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        pack(FileKind::Save, None, self)
    }

    /// The save as a file holds it, with the `label` that a list of saves shows.
    pub fn to_labelled_bytes(&self, label: &SaveLabel) -> io::Result<Vec<u8>> {
        pack(FileKind::Save, Some(label), self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Unpacked::new(FileKind::Save, bytes)?.contents()
    }
}

impl Game {
    /// A save of the game as it stands.
    pub fn save(&self) -> Save {
        let physics = self.arena.physics_snapshot().map(ByteBuf::from);
        let arena = self.arena.record();
        let seal = hashing::exact(&(&arena, &physics));
        let location = self.view().run().map(|run| run.location_name()).unwrap_or_default();
        Save {
            game: self.state.clone(),
            seal,
            location,
            arena,
            physics,
            refit: None,
            is_by_bot: false,
        }
    }

    /// The game that `save` was made from.
    pub fn load(content: Arc<Content>, mut save: Save) -> Result<Self, LoadError> {
        match &mut save.game.mode {
            Mode::Run(run) => {
                run.validate(&content)?;
                run.drop_unbuildable_rivals(&content);
            }
            Mode::Scenario(scenario) => scenario.system().map_or(Ok(()), LiveSystem::validate)?,
            Mode::Match(arena_match) => {
                arena_match.system().map_or(Ok(()), LiveSystem::validate)?
            }
            Mode::Skirmish(_) => {}
        }
        let is_sealed = save.seal == hashing::exact(&(&save.arena, &save.physics));
        let physics = save.physics.as_ref().filter(|_| is_sealed).map(|bytes| bytes.as_slice());
        let arena = Arena::restore(save.arena, physics, content.rules(), content.catalogue())?;
        Ok(Self { content, arena, state: save.game })
    }

    /// A hash that is equal for two games only if they are in the same state.
    pub fn state_hash(&self) -> StateHash {
        StateHash(hashing::portable(&(&self.state, self.arena.record())))
    }
}
