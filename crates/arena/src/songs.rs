//! Songs: each spreads as a ring that passes all armour, and puts a spell on those it is meant for.

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{How, Note, Song, Spell, TICK_S, What, Who};
use serde::{Deserialize, Serialize};

use crate::{Arena, Event, Falter, Repertoire, SongFigures, Vessel, vessel::Culprit};

/// How fast a hushed hull loses its speed and its spin.
const STILLING_PER_S: f32 = 4.0;

/// A song on its way out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpreadingRing {
    pub(crate) centre: Vec2,
    radius_m: f32,
    reach_m: f32,
    song: Song,
    lasts_s: f32,
    singer: Culprit,
    team: Team,
    /// What it has left to refill stores with, as electricity. Each ship takes half, so that all of
    /// it together never repays the song.
    gift: Amount,
    reached: Vec<ShipId>,
}

impl SpreadingRing {
    /// Where it began.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// How far it has got.
    pub fn radius_m(&self) -> f32 {
        self.radius_m
    }

    /// How much of its way is left, from 1 down to 0.
    pub fn left(&self) -> f32 {
        1.0 - self.radius_m / self.reach_m
    }

    /// What was sung.
    pub fn song(&self) -> Song {
        self.song
    }

    fn is_meant_for(&self, vessel: &Vessel) -> bool {
        match self.song.who() {
            Who::Me => vessel.is_running() && vessel.master() == self.singer.ship,
            Who::Foes => vessel.is_running() && vessel.team().opposes(self.team),
            Who::Wrecks => !vessel.is_running(),
            Who::Everyone => true,
        }
    }

    /// Refills the stores that go with the parts that it mends.
    fn refill(&mut self, vessel: &mut Vessel) {
        let has_room = |it: &&Resource| vessel.ship.stores().room(**it) > Amount::ZERO;
        let resources: &[Resource] = match self.song.what() {
            What::Weapons => &[Resource::Ammo],
            What::Engines => &[Resource::Fuel],
            What::Stores => &Resource::ALL,
            What::Hull => &[],
        };
        let wanting: Vec<_> = resources.iter().filter(has_room).collect();
        self.gift = self.gift.share(1, if wanting.is_empty() { 1 } else { 2 });
        for &&resource in &wanting {
            let ((units, pixels), (one, price)) = (resource.rate(), Resource::Electricity.rate());
            let amount =
                self.gift.share(units * price.count(), one * pixels.count() * wanting.len() as u64);
            vessel.ship.take_on(Supplies::of(resource, amount));
        }
    }
}

impl Arena {
    /// Has a ship play a note. The third makes a song.
    pub fn play_note(&mut self, id: ShipId, note: Note) {
        if let Some(index) =
            self.index_of(id).filter(|&it| !self.vessels[it].voice().is_playing_itself())
        {
            self.sound(index, note);
        }
    }

    /// Has a ship play a whole song, one note after the other.
    pub fn begin_song(&mut self, id: ShipId, song: Song) {
        let Some(index) = self.index_of(id) else { return };
        match self.plan_song(&self.vessels[index], song) {
            Err(falter) => self.events.push(Event::Faltered { ship: id, falter }),
            Ok(_) if self.vessels[index].voice().is_playing_itself() => {}
            Ok(_) => self.vessels[index].status.voice.begin(song),
        }
    }

    /// What a song would take and give if the `singer` sang it now, or why it cannot.
    pub fn plan_song(&self, singer: &Vessel, song: Song) -> Result<SongFigures, Falter> {
        singer.voice().plan(song, &singer.ship, &self.rules.songs)
    }

    /// The same figures, whether it can or not.
    pub fn song_figures(&self, singer: &Vessel, song: Song) -> SongFigures {
        singer.voice().figures(song, &singer.ship, &self.rules.songs)
    }

    /// Sets what a ship can sing.
    pub fn teach(&mut self, id: ShipId, repertoire: Repertoire) {
        self.vessel_mut(id).into_iter().for_each(|it| it.status.voice.repertoire = repertoire);
    }

    pub(crate) fn songs(&mut self) {
        for index in 0..self.vessels.len() {
            // A drone with a voice of its own would be a way round the cooldown.
            if self.vessels[index].is_fighter() {
                self.let_sing(index);
            }
        }
        self.spread_rings();
        for Vessel { ship, status } in &mut self.vessels {
            ship.run_spells(&self.rules.ships);
            if ship.is_under(What::Hull, How::Hush) {
                status.motion.velocity *= 1.0 - STILLING_PER_S * TICK_S;
                status.motion.spin *= 1.0 - STILLING_PER_S * TICK_S;
            }
        }
    }

    /// Choirs that are asked to sing take turns.
    fn let_sing(&mut self, index: usize) {
        let (vessel, rules) = (&self.vessels[index], self.rules.songs);
        let (voice, wanted) = (vessel.voice(), vessel.ship.songs_wanted());
        let after_the_last = wanted.clone().skip_while(|&it| Some(it) != voice.last_song()).skip(1);
        let mut wishes = vessel.controls().song.into_iter().chain(after_the_last).chain(wanted);
        let song = wishes.find(|&it| !voice.is_busy() && self.plan_song(vessel, it).is_ok());
        drop(wishes);
        let voice = &mut self.vessels[index].status.voice;
        song.into_iter().for_each(|song| voice.begin(song));
        if let Some(note) = voice.tick(&rules) {
            self.sound(index, note);
        }
    }

    fn sound(&mut self, index: usize, note: Note) {
        let vessel = &mut self.vessels[index];
        let (ship, at) = (vessel.id(), vessel.motion().position);
        self.events.push(Event::Played { ship, note, at });
        let Some(song) = vessel.status.voice.play(note) else { return };
        match vessel.status.voice.sing(song, &mut vessel.ship, &self.rules.songs) {
            Err(falter) => self.events.push(Event::Faltered { ship, falter }),
            Ok(figures) => {
                self.events.push(Event::Sang { ship, song, at });
                self.state.rings.push(SpreadingRing {
                    centre: at,
                    radius_m: 0.0,
                    reach_m: figures.reach_ps * self.state.ps,
                    song,
                    lasts_s: figures.lasts_s,
                    singer: vessel.culprit(),
                    team: vessel.team(),
                    gift: figures.cost,
                    reached: Vec::new(),
                });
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
                    && ring.is_meant_for(vessel)
                    && !ring.reached.contains(&vessel.id())
                {
                    ring.reached.push(vessel.id());
                    self.touch(index, ring);
                }
            }
        }
        rings.retain(|ring| ring.left() > 0.0);
        self.state.rings = rings;
    }

    fn touch(&mut self, index: usize, ring: &mut SpreadingRing) {
        let (vessel, song) = (&mut self.vessels[index], ring.song);
        let is_own = vessel.is_running() && vessel.team() == ring.team;
        let is_proof = vessel.status.invulnerable && song.how() == How::Burn;
        if vessel.team() == Team::NEUTRAL || is_proof {
            return;
        }
        vessel.ship.enchant(Spell::new(song, ring.lasts_s, is_own));
        if song.how() == How::Mend {
            ring.refill(vessel);
        }
        if !vessel.is_ship() && !vessel.is_running() {
            // A wreck that wakes or bursts does so for the singer, and holds together until it has.
            let lasts = hullsong_ship::ticks(ring.lasts_s + 1.0);
            (vessel.status.team, vessel.status.mother) = (ring.team, Some(ring.singer.ship));
            vessel.status.crumbles_in_ticks =
                vessel.status.crumbles_in_ticks.map(|it| it.max(lasts));
        }
        let (ship, is_fighter) = (vessel.id(), vessel.is_fighter());
        self.events.push(Event::Enchanted { ship, song });
        if is_fighter || song.how() == How::Burn {
            self.blame(index, ring.singer);
        }
    }
}
