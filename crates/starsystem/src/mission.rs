//! The eight kinds of system. Each has a goal, called its mission, and a layout of its own.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_galaxy::{Galaxy, Square, StarClass};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::Resident;

// Points are in player ships, in the field as `SpawnLayout` describes it. The host lies to the left.
const RING_CENTRE: Vec2 = Vec2::new(12.0, 21.0);
const OUTPOST: Vec2 = Vec2::new(9.0, 16.0);
const WALL_Y: f32 = 17.0;
const BETWEEN_ROCKS_PS: f32 = 2.8;

/// What a system asks of the player on the first visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mission {
    /// The enemies wait on all sides, and attack together.
    Ambush,
    /// A jammer behind a wall of rock keeps the portals shut.
    Blockade,
    /// A freighter must cross the field.
    Escort,
    /// The enemies are attacking an outpost.
    Siege,
    /// The hulks must be broken before the enemies arrive.
    Derelicts,
    /// A cache lies inside two rings of rock.
    Maze,
    /// An elite fights alone, and the other enemies flee if it loses.
    Duel,
    /// Three pods must be gathered before the star flares.
    FlareRace,
}

/// A ship that the player must keep alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ally {
    Freighter,
    Outpost,
}

/// Where a mission puts things.
#[derive(Clone, Debug, Default)]
pub(crate) struct MissionLayout {
    /// Enemies take these points in turn. With none, they gather in squads as usual.
    pub(crate) enemies: Vec<Vec2>,
    /// Hulks take these points in turn. With none, they are scattered as usual.
    pub(crate) hulks: Vec<Vec2>,
    /// With none, a few asteroids are scattered as usual, unless there is an ally.
    pub(crate) rocks: Vec<Vec2>,
    pub(crate) markers: Vec<Vec2>,
    pub(crate) ally: Option<(Ally, Vec2)>,
}

impl Mission {
    /// Every mission.
    pub const ALL: [Self; 8] = [
        Self::Ambush,
        Self::Blockade,
        Self::Escort,
        Self::Siege,
        Self::Derelicts,
        Self::Maze,
        Self::Duel,
        Self::FlareRace,
    ];

    /// The mission of the system in `square`, for a first visit that finds these `residents`. Home and
    /// the gates between tiers have none.
    pub fn of(galaxy: &Galaxy, square: Square, residents: &[Resident]) -> Option<Self> {
        let has_enemies = residents.iter().any(|resident| resident.is_enemy());
        if square == galaxy.home() || galaxy.is_tier_gate(square) || !has_enemies {
            return None;
        }
        let fits = |mission: &Self| match mission {
            Self::Duel => residents.iter().any(|resident| resident.is_elite()),
            // An outpost would be taken for the trading post.
            Self::Siege => !galaxy.has_shop(square),
            Self::FlareRace => (galaxy.system(square).stars().next())
                .is_some_and(|(_, star)| star.class != StarClass::BlackHole),
            Self::Ambush | Self::Blockade | Self::Escort | Self::Derelicts | Self::Maze => true,
        };
        let mut missions = Self::ALL;
        missions.shuffle(&mut galaxy.rng("mission", square));
        missions.into_iter().find(fits)
    }

    /// The mission's name, as players see it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Ambush => "Ambush",
            Self::Blockade => "Blockade",
            Self::Escort => "Escort",
            Self::Siege => "Siege",
            Self::Derelicts => "Derelict field",
            Self::Maze => "Asteroid maze",
            Self::Duel => "Duel",
            Self::FlareRace => "Flare race",
        }
    }

    /// The seconds after arrival at which the mission is lost, if it has a limit.
    pub fn time_limit_s(self) -> Option<f32> {
        match self {
            Self::Derelicts => Some(25.0),
            Self::FlareRace => Some(35.0),
            Self::Ambush
            | Self::Blockade
            | Self::Escort
            | Self::Siege
            | Self::Maze
            | Self::Duel => None,
        }
    }

    pub(crate) fn layout(self) -> MissionLayout {
        let points = |points: &[[f32; 2]]| points.iter().copied().map(Vec2::from).collect();
        let plain = MissionLayout::default();
        let hulks_aside = points(&[[25.0, 9.0], [28.0, 16.0], [27.0, 24.0]]);
        match self {
            Self::Ambush => MissionLayout {
                enemies: points(&[[3.0, 14.0], [-3.0, -14.0], [12.0, 8.0], [11.0, -9.0]]),
                ..plain
            },
            Self::Blockade => {
                let posts = (-4..11_i8).filter(|post| !(3..=4).contains(post));
                let rock = |post| Vec2::new(f32::from(post) * BETWEEN_ROCKS_PS, WALL_Y);
                MissionLayout {
                    enemies: points(&[[5.0, 22.0], [15.0, 22.0], [6.0, 31.0], [15.0, 30.0]]),
                    hulks: points(&[[8.0, 11.0], [16.0, 11.0], [22.0, 9.0]]),
                    rocks: posts.map(rock).collect(),
                    markers: points(&[[10.0, 27.0]]),
                    ..plain
                }
            }
            Self::Escort => MissionLayout {
                enemies: points(&[[17.0, 18.0], [2.0, 26.0], [20.0, 30.0], [4.0, 36.0]]),
                hulks: hulks_aside,
                markers: points(&[[14.0, 40.0]]),
                ally: Some((Ally::Freighter, Vec2::new(4.0, 3.0))),
                ..plain
            },
            Self::Siege => MissionLayout {
                enemies: ring(OUTPOST, 10.0, 0.1).step_by(3).take(4).collect(),
                hulks: hulks_aside,
                ally: Some((Ally::Outpost, OUTPOST)),
                ..plain
            },
            Self::Derelicts => MissionLayout {
                hulks: points(&[[5.0, 13.0], [12.0, 12.0], [10.0, 19.0]]),
                rocks: points(&[[3.0, 20.0], [18.0, 17.0], [16.0, 24.0], [7.0, 25.0]]),
                ..plain
            },
            Self::Maze => {
                // The way in faces the player, and the way on is at the far side.
                let outer = ring(RING_CENTRE, 9.5, 0.70).skip(2);
                let inner = ring(RING_CENTRE, 4.2, 0.15).skip(2);
                MissionLayout {
                    enemies: ring(RING_CENTRE, 6.9, 0.0).step_by(4).collect(),
                    hulks: points(&[[22.0, 8.0], [27.0, 14.0], [28.0, 22.0]]),
                    rocks: outer.chain(inner).collect(),
                    markers: vec![RING_CENTRE],
                    ..plain
                }
            }
            Self::Duel => MissionLayout {
                enemies: vec![RING_CENTRE],
                hulks: hulks_aside,
                rocks: ring(RING_CENTRE, 9.0, 0.0).step_by(3).collect(),
                ..plain
            },
            Self::FlareRace => MissionLayout {
                markers: points(&[[7.0, 12.0], [23.0, 19.0], [10.0, 31.0]]),
                ..plain
            },
        }
    }
}

/// Points one rock apart round a circle, anticlockwise from `start_turns` past the right.
fn ring(centre: Vec2, radius_ps: f32, start_turns: f32) -> impl Iterator<Item = Vec2> {
    let count = (TAU * radius_ps / BETWEEN_ROCKS_PS).round();
    (0..count as u32).map(move |index| {
        centre + Vec2::from_angle(TAU * (start_turns + index as f32 / count)) * radius_ps
    })
}
