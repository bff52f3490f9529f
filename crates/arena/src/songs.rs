//! Songs in the arena. Each spreads as a ring that passes all armour, and puts its effect on the
//! vessels that it names.

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies, checked};
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{How, Note, Song, SongEffect, TICK_S, What, Who};
use serde::{Deserialize, Serialize};

use crate::{
    Arena, Event, PerkTrigger, Repertoire, SongError, SongStats, Vessel, environment,
    perks::Occurrence, vessel::DamageSource,
};

/// The share of its speed and its spin that a hushed hull loses in a second.
const HUSH_DRAG_PER_S: f32 = 4.0;

/// A song for everyone lasts this many times as long where it does what the singer wants, and the
/// second many times where it works against the singer.
const EVERYONE_WANTED: f32 = 1.5;
const EVERYONE_UNWANTED: f32 = 0.3;
/// A foe whose strength a song drains is hushed for this share of the song's length.
const DRAINED_SHARE: f32 = 0.5;
/// Each wreck that a song draws on adds this share of its length, up to the second.
const SHARE_PER_WRECK: f32 = 0.5;
const MAX_SHARE_FROM_WRECKS: f32 = 2.0;

/// The ring in which a song spreads from its singer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SongRing {
    #[serde(deserialize_with = "checked::position")]
    pub(crate) centre: Vec2,
    #[serde(deserialize_with = "checked::radius")]
    radius_m: f32,
    #[serde(deserialize_with = "environment::reach")]
    reach_m: f32,
    song: Song,
    #[serde(deserialize_with = "checked::quantity")]
    lasts_s: f32,
    singer: DamageSource,
    team: Team,
    /// The value, as electricity, that the ring has left for refilling stores. Each ship takes
    /// half, so that all the refills together never repay the song.
    refill_budget: Amount,
    reached: Vec<ShipId>,
    /// How many perks lie between the ring and a song that was sung.
    #[serde(default)]
    generation: u8,
}

impl SongRing {
    /// The ring of a `song` as it leaves its `singer`, where a PS is `ps_m` long.
    pub(crate) fn new(singer: &Vessel, song: Song, stats: SongStats, ps_m: f32) -> Self {
        Self {
            centre: singer.motion().position,
            radius_m: 0.0,
            reach_m: stats.reach_ps * ps_m,
            song,
            lasts_s: stats.lasts_s,
            singer: singer.damage_source(),
            team: singer.team(),
            refill_budget: stats.cost,
            reached: Vec::new(),
            generation: 0,
        }
    }

    /// The ring as a perk sends it from another `centre`. It was not paid for, so it refills nothing.
    pub(crate) fn echoed_from(self, centre: Vec2, generation: u8) -> Self {
        Self { centre, generation, refill_budget: Amount::ZERO, ..self }
    }

    /// The point from which the ring spreads.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// The ring's present radius.
    pub fn radius_m(&self) -> f32 {
        self.radius_m
    }

    /// The share of its reach that the ring has yet to cover, from 1 down to 0.
    pub fn fraction_left(&self) -> f32 {
        1.0 - self.radius_m / self.reach_m
    }

    /// The song that the ring carries.
    pub fn song(&self) -> Song {
        self.song
    }

    fn affects(&self, vessel: &Vessel) -> bool {
        match self.song.who() {
            Who::Me => vessel.is_active() && vessel.owner() == self.singer.ship,
            Who::Foes => vessel.is_active() && vessel.team().opposes(self.team),
            Who::Wrecks => !vessel.is_active() && vessel.team() != Team::NEUTRAL,
            Who::Everyone => true,
        }
    }

    /// What the ring does to a `listener` that it affects.
    fn effect_on(&self, listener: &Vessel) -> SongEffect {
        let song = self.song;
        let is_own = listener.is_active() && listener.team() == self.team;
        let is_foe = listener.is_active() && !is_own;
        let (how, share) = match (song.who(), song.how()) {
            (Who::Foes, How::Mend) => (How::Hush, DRAINED_SHARE),
            (Who::Everyone, how @ (How::Surge | How::Mend)) if is_foe => (how, EVERYONE_UNWANTED),
            (Who::Everyone, how @ (How::Hush | How::Burn)) if is_own => (how, EVERYONE_UNWANTED),
            (Who::Everyone, how) => (how, EVERYONE_WANTED),
            (Who::Me | Who::Foes | Who::Wrecks, how) => (how, 1.0),
        };
        SongEffect::new(Song::new(song.who(), song.what(), how), share * self.lasts_s, is_own)
    }

    /// What the singer draws from the listeners that the ring has reached so far, if anything.
    fn effect_on_singer(&self) -> Option<SongEffect> {
        let song = self.song;
        let share = match (song.who(), song.what(), song.how()) {
            // The guns of wrecks fire for the singer instead.
            (Who::Wrecks, What::Weapons, How::Surge) => return None,
            (Who::Wrecks, _, How::Surge | How::Mend) => {
                (SHARE_PER_WRECK * self.reached.len() as f32).min(MAX_SHARE_FROM_WRECKS)
            }
            (Who::Foes, _, How::Mend) => 1.0,
            _ => return None,
        };
        Some(SongEffect::new(
            Song::new(Who::Me, song.what(), song.how()),
            share * self.lasts_s,
            true,
        ))
    }

    /// Refills the stores that go with the parts that the song mends.
    fn refill(&mut self, vessel: &mut Vessel) {
        let has_room = |resource: &&Resource| vessel.ship.stores().room(**resource) > Amount::ZERO;
        let resources: &[Resource] = match self.song.what() {
            What::Weapons => &[Resource::Ammo],
            What::Engines => &[Resource::Fuel],
            What::Stores => &Resource::ALL,
            What::Hull => &[],
        };
        let to_refill: Vec<_> = resources.iter().filter(has_room).collect();
        self.refill_budget = self.refill_budget.share(1, if to_refill.is_empty() { 1 } else { 2 });
        for &&resource in &to_refill {
            let (units, pixels) = resource.rate();
            let (electricity_units, electricity_pixels) = Resource::Electricity.rate();
            let amount = self.refill_budget.share(
                units * electricity_pixels.count(),
                electricity_units * pixels.count() * to_refill.len() as u64,
            );
            vessel.ship.add_supplies(Supplies::of(resource, amount));
        }
    }
}

impl Arena {
    /// Makes a ship play a note. The third note completes a song.
    pub fn play_note(&mut self, id: ShipId, note: Note) {
        if let Some(index) = self
            .index_of(id)
            .filter(|&index| !self.vessels[index].voice().is_playing_automatically())
        {
            self.sound_note(index, note);
        }
    }

    /// Makes a ship play a whole song, one note after the other.
    pub fn begin_song(&mut self, id: ShipId, song: Song) {
        let Some(index) = self.index_of(id) else { return };
        match self.check_song(&self.vessels[index], song) {
            Err(error) => self.events.push(Event::SongFailed { ship: id, error }),
            Ok(_) if self.vessels[index].voice().is_playing_automatically() => {}
            Ok(_) => self.vessels[index].status.voice.begin(song),
        }
    }

    /// The stats that `song` would have if `singer` sang it now, or why it cannot.
    pub fn check_song(&self, singer: &Vessel, song: Song) -> Result<SongStats, SongError> {
        singer.voice().check(song, &singer.ship, &self.rules.songs)
    }

    /// The stats that `song` would have for `singer`, whether or not it can sing it now.
    pub fn song_stats(&self, singer: &Vessel, song: Song) -> SongStats {
        singer.voice().stats(song, &singer.ship, &self.rules.songs)
    }

    /// Sets the motifs that a ship can sing.
    pub fn set_repertoire(&mut self, id: ShipId, repertoire: Repertoire) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.status.voice.repertoire = repertoire;
        }
    }

    pub(crate) fn run_songs(&mut self) {
        for index in 0..self.vessels.len() {
            // Drones do not sing, since they would be a way round the cooldown.
            if self.vessels[index].is_piloted() {
                self.run_voice(index);
            }
        }
        self.spread_rings();
        for Vessel { ship, status } in &mut self.vessels {
            ship.run_song_effects(&self.rules.ships);
            if ship.has_song_effect(What::Hull, How::Hush) {
                status.motion.velocity *= 1.0 - HUSH_DRAG_PER_S * TICK_S;
                status.motion.spin *= 1.0 - HUSH_DRAG_PER_S * TICK_S;
            }
        }
    }

    /// Starts the song that the pilot or a choir asks for, and plays any note that is due. Choirs
    /// take turns, starting after the last song.
    fn run_voice(&mut self, index: usize) {
        let vessel = &self.vessels[index];
        let rules = self.rules.songs;
        let voice = vessel.voice();
        let wanted = vessel.ship.choir_songs();
        let after_the_last =
            wanted.clone().skip_while(|&song| Some(song) != voice.last_song()).skip(1);
        let mut requests = vessel.controls().song.into_iter().chain(after_the_last).chain(wanted);
        let song = requests.find(|&song| !voice.is_busy() && self.check_song(vessel, song).is_ok());
        drop(requests);
        let voice = &mut self.vessels[index].status.voice;
        if let Some(song) = song {
            voice.begin(song);
        }
        if let Some(note) = voice.tick(&rules) {
            self.sound_note(index, note);
        }
    }

    fn sound_note(&mut self, index: usize, note: Note) {
        let vessel = &mut self.vessels[index];
        let ship = vessel.id();
        let at = vessel.motion().position;
        self.events.push(Event::NotePlayed { ship, note, at });
        if self.state.perks.awaits(ship, PerkTrigger::FourthNote)
            && let Some(song) = vessel.voice().last_song_for(note, &self.rules.songs)
        {
            let fourth =
                Occurrence { song: Some(song), ..Occurrence::at(PerkTrigger::FourthNote, at) };
            return self.state.perks.record(ship, fourth);
        }
        let Some(song) = vessel.status.voice.play(note) else { return };
        match vessel.status.voice.sing(song, &mut vessel.ship, &self.rules.songs) {
            Err(error) => self.events.push(Event::SongFailed { ship, error }),
            Ok(stats) => {
                self.events.push(Event::SongSung { ship, song, at });
                self.state.rings.push(SongRing::new(vessel, song, stats, self.state.ps));
                let sung = Occurrence { song: Some(song), ..Occurrence::at(PerkTrigger::Song, at) };
                self.state.perks.record(ship, sung);
            }
        }
    }

    fn spread_rings(&mut self) {
        let mut rings = std::mem::take(&mut self.state.rings);
        for ring in &mut rings {
            ring.radius_m += ring.reach_m * TICK_S / self.rules.songs.spreads_s;
            for index in 0..self.vessels.len() {
                let vessel = &self.vessels[index];
                let range_m =
                    vessel.motion().position.distance(ring.centre) - vessel.ship.mass().radius_m;
                if range_m <= ring.radius_m
                    && ring.affects(vessel)
                    && !ring.reached.contains(&vessel.id())
                {
                    ring.reached.push(vessel.id());
                    self.apply_ring(index, ring);
                }
            }
        }
        rings.retain(|ring| ring.fraction_left() > 0.0);
        self.state.rings = rings;
    }

    fn apply_ring(&mut self, index: usize, ring: &mut SongRing) {
        let vessel = &mut self.vessels[index];
        let song = ring.song;
        let is_immune = vessel.status.invulnerable && song.how() == How::Burn;
        if vessel.team() == Team::NEUTRAL || is_immune {
            return;
        }
        vessel.ship.apply_song_effect(ring.effect_on(vessel));
        let drawn = ring.effect_on_singer();
        if song.how() == How::Mend && drawn.is_none() {
            ring.refill(vessel);
        }
        if !vessel.has_core() && !vessel.is_active() {
            // A wreck that fires or explodes under the song does so for the singer, and lasts until
            // it has.
            let lasts = hullsong_ship::ticks(ring.lasts_s + 1.0);
            vessel.status.team = ring.team;
            vessel.status.mother = Some(ring.singer.ship);
            vessel.status.crumbles_in_ticks =
                vessel.status.crumbles_in_ticks.map(|ticks| ticks.max(lasts));
        }
        let ship = vessel.id();
        let is_piloted = vessel.is_piloted();
        self.events.push(Event::SongApplied { ship, song });
        let reach = Occurrence::on(PerkTrigger::SongReach, vessel);
        let reach = Occurrence { song: Some(song), generation: ring.generation, ..reach };
        self.state.perks.record(ring.singer.ship, reach);
        if is_piloted || song.how() == How::Burn {
            self.record_attacker(index, ring.singer);
        }
        if let Some((effect, singer)) = drawn.zip(self.vessel_mut(ring.singer.ship)) {
            singer.ship.prolong_song_effect(effect);
            if song.how() == How::Mend {
                ring.refill(singer);
            }
        }
    }
}
