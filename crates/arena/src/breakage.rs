//! What follows from destroyed parts: explosions, pieces, deaths and crumbling wreckage.

use glam::Vec2;
use hullsong_pilot::Motion;
use hullsong_ship::{Explosive, How, Piece, What, ticks};
use rand::{RngExt, seq::IteratorRandom};

use crate::{
    Arena, DeathCause, Event, PerkTrigger, Vessel,
    blasts::Blast,
    perks::{Occurrence, is_fair_game},
    vessel::{DamageSource, Status},
};

/// The time between the explosions of a burning wreck.
const BURSTS_EVERY_TICKS: u32 = 11;
/// Lighter pieces of a kill do not explode as they burn, so that something is left to tumble away.
const BURNS_ABOVE_KG: f32 = 2500.0;

impl Arena {
    pub(crate) fn run_breakage(&mut self) {
        for index in 0..self.vessels.len() {
            self.decay_wreckage(index);
        }
        self.remove_destroyed_parts();
    }

    /// Kills the ships that have lost their cores, and breaks up those that have lost any part.
    pub(crate) fn remove_destroyed_parts(&mut self) {
        for index in 0..self.vessels.len() {
            let ship = &self.vessels[index].ship;
            if ship.layout().core().is_some_and(|core| !ship.has_part(core)) {
                self.kill(index);
            }
            self.break_up(index);
        }
        self.vessels.retain(|vessel| {
            vessel.ship.mass().kg > 0.0 && vessel.status.crumbles_in_ticks != Some(0)
        });
    }

    fn decay_wreckage(&mut self, index: usize) {
        let vessel = &mut self.vessels[index];
        if vessel.has_core() || vessel.ship.is_drone() {
            return;
        }
        // A drone that has just shut down has no countdown yet.
        let left =
            vessel.status.crumbles_in_ticks.get_or_insert(ticks(self.rules.wreckage.lasts_s));
        *left = left.saturating_sub(1);
        vessel.status.burning_ticks = vessel.status.burning_ticks.saturating_sub(1);
        let bursts = vessel.status.burning_ticks % BURSTS_EVERY_TICKS == 1;
        if bursts && vessel.ship.mass().kg > BURNS_ABOVE_KG {
            let part = vessel.ship.live_parts().choose(&mut self.state.rng);
            self.state.blasts.extend(part.map(|(_, part)| {
                let at = vessel.to_arena(part.centre());
                let burst = self.rules.wreckage.burst;
                Blast::new(at, vessel.motion().velocity_at(at), burst, vessel.status.attacker)
            }));
        }
    }

    fn kill(&mut self, index: usize) {
        let vessel = &mut self.vessels[index];
        let layout = vessel.ship.layout();
        let rules = self.rules.wreckage;
        let is_warden = !layout.signature_parts().is_empty();
        vessel.status.burning_ticks =
            ticks(if is_warden { rules.warden_burns_s } else { rules.burns_s });
        let motion = vessel.motion();
        let core = layout.core().map(|core| layout.parts()[core].centre());
        let at = core.map_or(motion.position, |core| vessel.to_arena(core));
        let cause = DeathCause {
            by: vessel.attacker(),
            by_drone: vessel.status.attacker.is_some_and(|source| source.by_drone),
            melted: layout.core().is_some_and(|core| vessel.ship.heat(core) >= 1.0),
        };
        self.events.push(Event::Killed {
            ship: vessel.id(),
            design: layout.design().clone(),
            at,
            velocity: motion.velocity,
            radius_m: vessel.ship.mass().radius_m,
            cause,
        });
        if let Some(killer) = cause.by.filter(|_| is_fair_game(vessel)) {
            self.state.perks.record(killer, Occurrence::on(PerkTrigger::Kill, vessel));
        }
        self.record_kill(index, at);
    }

    pub(crate) fn break_up(&mut self, index: usize) {
        let vessel = &mut self.vessels[index];
        let whole = *vessel.motion();
        let centre = vessel.ship.mass().centre;
        let Some(breakage) = vessel.ship.break_up() else { return };
        // Every point carries on as it moved in the whole, so both kinds of momentum are kept.
        let motion_of = |point: Vec2| {
            let position = whole.position + whole.to_arena(point - centre);
            Motion { position, velocity: whole.velocity_at(position), ..whole }
        };
        vessel.status.motion = motion_of(vessel.ship.mass().centre);
        vessel.status.revision += 1;

        // A warhead's blast is credited to its mother, whoever set it off.
        let mother =
            vessel.status.mother.map(|ship| DamageSource { ship, ..vessel.damage_source() });
        let attacker = mother.or(vessel.status.attacker);
        let is_bomb = !vessel.is_active() && vessel.ship.has_song_effect(What::Stores, How::Burn);
        let is_hushed = vessel.ship.has_song_effect(What::Stores, How::Hush);
        let songs = self.rules.songs;
        let bomb_radius_m = (songs.bomb_ps * self.state.ps).min(100.0);
        let with_song_effect = |explosive: Explosive| {
            if is_bomb {
                Explosive::new(bomb_radius_m, explosive.damage * songs.bomb_share)
            } else {
                explosive
            }
        };
        let ship = vessel.id();
        let layout = vessel.ship.layout().clone();
        if let Some(core) = layout.core().filter(|_| is_bomb) {
            // The whole hulk goes up with its first tank.
            vessel.ship.destroy_part(core);
            vessel.ship.take_damage_tally();
        }
        for &part in &breakage.decoupled {
            let Motion { position: at, velocity, .. } = motion_of(layout.parts()[part].centre());
            self.events.push(Event::Decoupled { ship, at, velocity });
        }
        for part in breakage.destroyed.iter().map(|&part| &layout.parts()[part]) {
            let Motion { position: at, velocity, .. } = motion_of(part.centre());
            let design = layout.design().clone();
            self.events.push(Event::PartDestroyed { ship, design, at, velocity });
            self.state.perks.record(ship, Occurrence::at(PerkTrigger::PartLost, at));
            let is_inert = is_hushed && part.machines().song_category() == What::Stores;
            let explosive = part.machines().explosive.filter(|_| !is_inert).map(with_song_effect);
            self.state
                .blasts
                .extend(explosive.map(|explosive| Blast::new(at, velocity, explosive, attacker)));
        }
        for piece in breakage.pieces {
            let motion =
                motion_of(layout.point_from_piece(piece.ship.layout(), piece.ship.mass().centre));
            self.spawn_piece(index, piece, motion, whole.position);
        }
    }

    /// Makes a vessel of a `piece` of the vessel at `index`, and shoves it away from `centre`.
    fn spawn_piece(&mut self, index: usize, piece: Piece, motion: Motion, centre: Vec2) {
        let Piece { ship, shove } = piece;
        let id = self.new_id();
        let rules = self.rules.wreckage;
        let parent = &mut self.vessels[index];
        let rng = &mut self.state.rng;
        let is_large = ship.layout().cells() >= rules.large_cells;
        let lasts_s = if is_large { rules.large_lasts_s } else { rules.lasts_s };
        let lifetime = ticks(lasts_s * rng.random_range(0.8..1.2)).max(1);
        let is_launched = ship.is_drone() || shove.is_some();
        let mother = if is_launched { Some(parent.owner()) } else { parent.status.mother };
        let mut status = Status {
            attacker: parent.status.attacker,
            mother,
            ..Status::new(id, parent.team(), motion)
        };
        if !ship.is_drone() {
            status.crumbles_in_ticks =
                Some(parent.status.crumbles_in_ticks.map_or(lifetime, |left| left.min(lifetime)));
            status.burning_ticks = parent.status.burning_ticks;
        }
        let mut piece = Vessel { ship, status };

        // The two impulses are equal and opposite, at one point. With no parent left there is
        // nothing to push against, and the core's blast does the scattering.
        let piece_kg = piece.ship.mass().kg;
        let parent_kg = parent.ship.mass().kg;
        if parent_kg > 0.0 {
            let outward = (motion.position - centre).normalize_or(Vec2::Y);
            let off_centre_m = rng.random_range(-0.25..0.25) * piece.ship.mass().radius_m;
            let (parting, at) = match shove {
                Some(shove) => (motion.to_arena(shove), motion.position),
                None => {
                    (outward * rules.parting_m_s, motion.position + outward.perp() * off_centre_m)
                }
            };
            let impulse = parting * piece_kg * parent_kg / (piece_kg + parent_kg);
            piece.push(impulse, at);
            parent.push(-impulse, at);
        }
        if let Some(cutter) =
            parent.attacker().filter(|_| parent_kg > 0.0 && !is_launched && is_fair_game(parent))
        {
            let cut = Occurrence {
                other: Some(parent.id()),
                ..Occurrence::at(PerkTrigger::Cut, motion.position)
            };
            self.state.perks.record(cutter, cut);
        }
        self.events.push(Event::BrokeOff { ship: parent.id(), piece: id, at: motion.position });
        self.vessels.push(piece);
    }
}
