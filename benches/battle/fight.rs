//! Runs the game, and notes the load of each tick.

use glam::Vec2;
use hullsong_arena::{Arena, Event as ArenaEvent};
use hullsong_game::{Event, Game};
use hullsong_pilot::Team;
use hullsong_ship::TICK_S;

use crate::timing::{TIMED_TICKS, Times, WARM_UP_TICKS};

/// The reach of a laser, in PS.
const BEAM_PS: f32 = 11.0;

/// The way of one shot during one tick.
pub(crate) struct Shot {
    pub(crate) from: Vec2,
    pub(crate) line: Vec2,
    pub(crate) team: Team,
}

/// What one tick had to deal with.
pub(crate) struct Load {
    ships: usize,
    pieces: usize,
    parts: usize,
    shells: usize,
    parts_lost: usize,
    /// The shells and the laser pulses.
    pub(crate) shots: Vec<Shot>,
}

pub(crate) fn run(mut game: Game) -> (Times, Vec<Load>) {
    let (mut times, mut loads) = (Times::default(), Vec::new());
    for _ in 0..WARM_UP_TICKS + TIMED_TICKS {
        let shells = shells(game.view().arena());
        let events = times.time(|| game.step(&[]));
        loads.push(Load::of(game.view().arena(), shells, &events));
    }
    assert!(!game.is_over(), "the fight ended early");
    (times, loads)
}

fn shells(arena: &Arena) -> Vec<Shot> {
    let shots = arena.shells().iter().filter_map(|shell| {
        let team = arena.tally(shell.shooter())?.team();
        Some(Shot { from: shell.position(), line: shell.velocity() * TICK_S, team })
    });
    shots.collect()
}

impl Load {
    /// `shots` are the shells that were in flight as the tick began.
    fn of(arena: &Arena, mut shots: Vec<Shot>, events: &[Event]) -> Self {
        let mut parts_lost = 0;
        for event in events {
            let (ship, from, length_m) = match *event {
                Event::Arena(ArenaEvent::BeamFired { ship, at, .. }) => {
                    (ship, at, BEAM_PS * arena.ps())
                }
                Event::Arena(ArenaEvent::ShellFired { ship, at, .. }) => (ship, at, 2.0),
                Event::Arena(ArenaEvent::PartDestroyed { .. }) => {
                    parts_lost += 1;
                    continue;
                }
                _ => continue,
            };
            shots.extend(arena.vessel(ship).map(|shooter| Shot {
                from,
                line: shooter.motion().nose() * length_m,
                team: shooter.team(),
            }));
        }
        let ships = arena.vessels().iter().filter(|vessel| vessel.is_ship()).count();
        Self {
            ships,
            pieces: arena.vessels().len() - ships,
            parts: arena.vessels().iter().map(|vessel| vessel.ship().living().count()).sum(),
            shells: arena.shells().len(),
            parts_lost,
            shots,
        }
    }
}

pub(crate) fn print_load(loads: &[Load]) {
    let row = |label: &str, count: fn(&Load) -> usize| {
        let mean = loads.iter().map(count).sum::<usize>() as f64 / loads.len() as f64;
        println!("{label:<40}{mean:>10.1}");
    };
    println!("Load, as the mean of {} ticks", loads.len());
    row("ships", |load| load.ships);
    row("pieces of wreckage", |load| load.pieces);
    row("parts", |load| load.parts);
    row("shells in flight", |load| load.shells);
    row("shots traced a tick", |load| load.shots.len());
    row("parts lost a tick", |load| load.parts_lost);
}
