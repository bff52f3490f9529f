//! What each tick of a fight had to deal with.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use hullsong_arena::{Arena, Event as Fight, Vessel};
use hullsong_content::{Content, Scenario};
use hullsong_game::{Event, Game};
use hullsong_pilot::{Motion, ShipId, Team};
use hullsong_ship::{Layout, TICK_S};

use crate::times;

/// The way of one shot during one tick.
pub(crate) struct Shot {
    pub(crate) from: Vec2,
    pub(crate) line: Vec2,
    pub(crate) team: Team,
}

/// A ship or a piece at the end of a tick.
pub(crate) struct Body {
    pub(crate) layout: Arc<Layout>,
    pub(crate) team: Team,
    /// Of the origin of its grid.
    pub(crate) motion: Motion,
    /// Its parts that have gone since the tick before.
    pub(crate) gone: Vec<usize>,
}

pub(crate) struct Load {
    pub(crate) bodies: BTreeMap<ShipId, Body>,
    /// The shells and the laser pulses.
    pub(crate) shots: Vec<Shot>,
    parts: usize,
    parts_lost: usize,
    touching: usize,
}

impl Load {
    pub(crate) fn of_each_tick(
        content: &Arc<Content>,
        scenario: &Scenario,
        ticks: usize,
    ) -> Vec<Self> {
        let mut game = Game::scenario(content.clone(), scenario);
        let tick = |_| {
            let before = game.view().arena().vessels().to_vec();
            let shells = shells(game.view().arena());
            let events = game.step(&[]);
            Self::of(&before, game.view().arena(), shells, &events)
        };
        (0..ticks).map(tick).collect()
    }

    /// `shots` are the shells that were in flight as the tick began.
    fn of(before: &[Vessel], arena: &Arena, mut shots: Vec<Shot>, events: &[Event]) -> Self {
        let mut parts_lost = 0;
        for event in events {
            match *event {
                Event::Arena(Fight::BeamFired { ship, at, length_m, .. }) => {
                    shots.extend(arena.vessel(ship).map(|it| Shot {
                        from: at,
                        line: it.motion().nose() * length_m,
                        team: it.team(),
                    }))
                }
                Event::Arena(Fight::PartDestroyed { .. }) => parts_lost += 1,
                _ => {}
            }
        }
        let body = |vessel: &Vessel| {
            let was = before.binary_search_by_key(&vessel.id(), Vessel::id).ok();
            let had = was.into_iter().flat_map(|it| before[it].ship().living());
            let gone = had.map(|it| it.0).filter(|&part| !vessel.ship().has(part)).collect();
            let motion = Motion { position: vessel.to_arena(Vec2::ZERO), ..*vessel.motion() };
            let layout = vessel.ship().layout().clone();
            (vessel.id(), Body { layout, team: vessel.team(), motion, gone })
        };
        Self {
            bodies: arena.vessels().iter().map(body).collect(),
            parts: arena.vessels().iter().map(|it| it.ship().living().count()).sum(),
            touching: arena.touching_pairs(),
            parts_lost,
            shots,
        }
    }

    fn ships(&self) -> usize {
        self.bodies.values().filter(|it| it.layout.core().is_some()).count()
    }
}

fn shells(arena: &Arena) -> Vec<Shot> {
    let shots = arena.shells().iter().filter_map(|shell| {
        let team = arena.tally(shell.shooter())?.team();
        Some(Shot { from: shell.position(), line: shell.velocity() * TICK_S, team })
    });
    shots.collect()
}

pub(crate) fn print(loads: &[Load]) {
    let row = |label: &str, count: fn(&Load) -> usize| {
        times::figure(label, loads.iter().map(count).sum::<usize>() as f64 / loads.len() as f64);
    };
    println!("The armada's load, as the mean of {} ticks", loads.len());
    row("ships", Load::ships);
    row("pieces of wreckage", |load| load.bodies.len() - load.ships());
    row("pairs in contact", |load| load.touching);
    row("parts", |load| load.parts);
    row("shots in flight", |load| load.shots.len());
    row("parts lost a tick", |load| load.parts_lost);
}
