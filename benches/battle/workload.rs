//! Records what each tick of a fight had to deal with, for the baseline to replay.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use hullsong_arena::{Arena, Event as ArenaEvent, Vessel};
use hullsong_content::{Content, Scenario};
use hullsong_game::{Event, Game};
use hullsong_pilot::{Motion, ShipId, Team};
use hullsong_ship::{Layout, TICK_S};

use crate::timings;

/// The path of one shot during one tick.
pub(crate) struct ShotPath {
    pub(crate) from: Vec2,
    pub(crate) displacement: Vec2,
    pub(crate) team: Team,
}

/// A ship or a piece of wreckage at the end of a tick.
pub(crate) struct Body {
    pub(crate) layout: Arc<Layout>,
    pub(crate) team: Team,
    /// The body's motion, with the origin of its grid as the position.
    pub(crate) motion: Motion,
    /// The indices of the parts that the body lost in this tick.
    pub(crate) lost_parts: Vec<usize>,
    pub(crate) live_parts: Vec<usize>,
}

impl Body {
    fn new(vessel: &Vessel, before: Option<&Vessel>) -> Self {
        let parts_before = before.into_iter().flat_map(|before| before.ship().live_parts());
        let indices = parts_before.map(|(index, _)| index);
        Self {
            layout: vessel.ship().layout().clone(),
            team: vessel.team(),
            motion: Motion { position: vessel.to_arena(Vec2::ZERO), ..*vessel.motion() },
            live_parts: vessel.ship().live_parts().map(|(index, _)| index).collect(),
            lost_parts: indices.filter(|&part| !vessel.ship().has_part(part)).collect(),
        }
    }
}

pub(crate) struct TickWorkload {
    pub(crate) bodies: BTreeMap<ShipId, Body>,
    /// The shells in flight and the laser pulses.
    pub(crate) shots: Vec<ShotPath>,
    live_cells: usize,
    destroyed_parts: usize,
    touching_pairs: usize,
}

impl TickWorkload {
    /// Plays a scenario, and returns the workload of each tick.
    pub(crate) fn record(content: &Arc<Content>, scenario: &Scenario, ticks: usize) -> Vec<Self> {
        let mut game = Game::scenario(content.clone(), scenario);
        (0..ticks).map(|_| Self::record_tick(&mut game)).collect()
    }

    fn record_tick(game: &mut Game) -> Self {
        let vessels_before = game.view().arena().vessels().to_vec();
        let mut shots = shell_paths(game.view().arena());
        let events = game.step(&[]);
        let arena = game.view().arena();
        let mut destroyed_parts = 0;
        for event in events {
            match event {
                Event::Arena(ArenaEvent::BeamFired { ship, at, length_m, .. }) => {
                    if let Some(shooter) = arena.vessel(ship) {
                        let displacement = shooter.motion().nose() * length_m;
                        shots.push(ShotPath { from: at, displacement, team: shooter.team() });
                    }
                }
                Event::Arena(ArenaEvent::PartDestroyed { .. }) => destroyed_parts += 1,
                _ => {}
            }
        }
        let body = |vessel: &Vessel| {
            let before = vessels_before.binary_search_by_key(&vessel.id(), Vessel::id).ok();
            (vessel.id(), Body::new(vessel, before.map(|index| &vessels_before[index])))
        };
        Self {
            bodies: arena.vessels().iter().map(body).collect(),
            shots,
            live_cells: (arena.vessels().iter().flat_map(|vessel| vessel.ship().live_parts()))
                .map(|(_, part)| part.prototype().cells() as usize)
                .sum(),
            destroyed_parts,
            touching_pairs: arena.touching_pairs(),
        }
    }

    pub(crate) fn has_lost_a_part(&self, id: ShipId) -> bool {
        self.bodies.get(&id).is_some_and(|body| !body.lost_parts.is_empty())
    }

    fn ship_count(&self) -> usize {
        self.bodies.values().filter(|body| body.layout.core().is_some()).count()
    }
}

fn shell_paths(arena: &Arena) -> Vec<ShotPath> {
    let paths = arena.shells().iter().filter_map(|shell| {
        let team = arena.stats(shell.shooter())?.team();
        Some(ShotPath { from: shell.position(), displacement: shell.velocity() * TICK_S, team })
    });
    paths.collect()
}

pub(crate) fn print_means(ticks: &[TickWorkload]) {
    let print_mean = |label: &str, count: fn(&TickWorkload) -> usize| {
        let total: usize = ticks.iter().map(count).sum();
        timings::print_value(label, total as f64 / ticks.len() as f64);
    };
    println!("The armada's load, as the mean of {} ticks", ticks.len());
    print_mean("ships", TickWorkload::ship_count);
    print_mean("pieces of wreckage", |tick| tick.bodies.len() - tick.ship_count());
    print_mean("pairs in contact", |tick| tick.touching_pairs);
    print_mean("cells (at least 40,000)", |tick| tick.live_cells);
    print_mean("shots in flight (at least 5,000)", |tick| tick.shots.len());
    print_mean("parts lost a tick", |tick| tick.destroyed_parts);
}
