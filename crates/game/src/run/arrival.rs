//! Leaving one arena for the next: a system with all that is in it, or empty space.

use glam::Vec2;
use hullsong_arena::{Arena, Arrival};
use hullsong_galaxy::Square;
use hullsong_pilot::{Motion, Pilot};
use hullsong_ship::{Ship, ticks};
use rand::RngExt;

use super::{
    News, Shop, Site, Turn,
    chart::Memory,
    field::Field,
    here::{Body, Here, Tag},
    roster::{Resident, Role},
    ways::Entrance,
};
use crate::{ENEMY_TEAM, Event, PLAYER_TEAM};

/// Hunters set out this long after the ship arrives.
const HEAD_START_S: f32 = 6.0;
/// Those who come through a gate appear this far from its middle.
const PURSUERS_PS: f32 = 5.0;

impl Turn<'_> {
    /// Settles what is owed in this arena, and returns the ship if it lives.
    pub(super) fn take_leave(&mut self) -> Option<Ship> {
        let paid = self.arena.pay_all_bounties();
        self.heed(&paid);
        if !self.view().is_between_stars() {
            self.judge_the_leaving();
        }
        self.view().ship().ok().cloned()
    }

    /// Starts a new arena, with `ship` at the arrival point of a system.
    pub(super) fn arrive(&mut self, at: Square, ship: Ship, followers: Vec<Resident>) {
        self.arrive_by(Entrance::Field, at, ship, followers);
    }

    pub(super) fn arrive_by(
        &mut self,
        entrance: Entrance,
        at: Square,
        ship: Ship,
        followers: Vec<Resident>,
    ) {
        let (galaxy, run) = (self.run.galaxy().clone(), &mut *self.run);
        let (residents, is_new) =
            (run.residents_at(at, &followers), !run.chart.visited.contains_key(&at));
        let memory = run.chart.visited.entry(at).or_insert_with(|| {
            run.record.note_system(galaxy.tier(at));
            Memory {
                residents: Vec::new(),
                shop: Shop::at(at, &galaxy, &run.blueprints, self.content),
            }
        });
        memory.residents = residents;
        run.wardens.note_arrival(at);
        let arena = Arena::new(self.content.rules(), ship.layout().length_m(), run.combat.random());
        let mut field =
            Field::new(arena.ps(), &galaxy.bridges(at), &mut galaxy.stream("field", at));
        let (tick, content) = (run.record.ticks, self.content);
        let here = |system| Here::new(&galaxy, (at, system), |it| field.metres(it), tick, content);
        run.here = here(galaxy.system(at));
        let meeting = self.draw_a_meeting(is_new);
        let run = &mut *self.run;
        if run.meetings.erased.contains(&at) {
            run.here = here(Default::default());
            *run.memory() = Memory { residents: followers.clone(), shop: None };
        }
        if entrance == Entrance::At(Site::Stargate) {
            run.here.pursuers = run
                .memory()
                .residents
                .iter()
                .copied()
                .filter(|it| followers.contains(it))
                .collect();
        }
        let point = self.lay_the_sites(&field, entrance);
        self.enter(arena, ship, Motion::at_rest(point, field.heading()), false);
        if is_new && at == galaxy.home() {
            field.offer_practice();
        }
        self.furnish(&mut field);
        self.note_the_gate();
        self.tend_the_areas();
        self.arena.surround(&self.run.environment(self.arena, self.content));
        self.look_round();
        self.set_matter_by_itself();
        if is_new {
            self.make_the_find();
        }
        self.meet(meeting, is_new);
    }

    /// Starts an arena of empty space. A ship that is sealed in cannot be hurt.
    pub(super) fn drift_at(&mut self, at: Square, ship: Ship, name: &str, is_sealed: bool) {
        let arena =
            Arena::new(self.content.rules(), ship.layout().length_m(), self.run.combat.random());
        let angle = self.arena.vessel(self.run.player).map_or(0.0, |it| it.motion().angle());
        self.run.here = Here::void(self.run.galaxy(), at, name, arena.ps(), self.content);
        self.enter(arena, ship, Motion::at_rest(Vec2::ZERO, angle), is_sealed);
        self.look_round();
    }

    fn enter(&mut self, arena: Arena, ship: Ship, motion: Motion, invulnerable: bool) {
        let (run, old) = (&mut *self.run, std::mem::replace(self.arena, arena));
        if let Some(tally) = old.tally(run.player) {
            run.earlier_totals = tally.added_to(run.earlier_totals);
        }
        let mut ship = run.equip(ship, self.content);
        ship.set_fragility(self.content.run().fragility[run.difficulty as usize]);
        (run.design, run.lost_ticks, run.passage) = (ship.layout().design().clone(), None, None);
        let mut arrival =
            Arrival::new("player", ship, PLAYER_TEAM, Pilot::player(run.helm), motion);
        (arrival.voice, arrival.invulnerable) =
            (old.vessel(run.player).map(|it| it.voice().clone()).unwrap_or_default(), invulnerable);
        run.player = self.arena.enter(arrival);
        self.leave_the_stories();
        self.give_the_helm();
        self.teach_the_songs();
        self.events.extend([Event::Restarted, Event::Arrived(self.run.player)]);
    }

    fn furnish(&mut self, field: &mut Field) {
        let gate =
            self.view().bridges().iter().find(|&&it| self.view().is_shut(it)).map(|it| it.kind);
        let (Memory { mut residents, shop }, here) =
            (self.run.memory().clone(), &mut self.run.here);
        here.sky.room_of_the_host().into_iter().for_each(|it| field.reserve(it));
        field.portals().for_each(|(kind, at)| _ = here.put(at, Body::Portal(kind)));
        if let Some(shop) = shop {
            let (ship, (team, pilot)) =
                (Ship::new(self.content.run().station.clone()), shop.crew());
            let station = Body::dormant(Tag::Station, &ship, team, pilot, 0.0);
            here.put(field.place_shop(ship.mass().radius_m), station);
        }
        residents.retain(|it| !here.pursuers.contains(it));
        for resident in residents {
            self.lodge_by(resident, |radius_m| field.place(resident, radius_m, gate));
        }
    }

    /// Puts a resident at a point, turned by an angle, where it waits for an active area.
    pub(super) fn lodge(&mut self, resident: Resident, at: Vec2, angle: f32) {
        self.lodge_by(resident, |_| (at, angle));
    }

    /// The same, where `place` finds room for its radius.
    fn lodge_by(&mut self, resident: Resident, place: impl FnOnce(f32) -> (Vec2, f32)) {
        let Some(ship) = resident.layout(self.content).map(Ship::new) else { return };
        let ship = self.run.here.sky.acclimatise(ship, self.content);
        let (at, angle) = place(ship.mass().radius_m);
        let pilot = match resident.role {
            Role::Warden => Pilot::warden(self.content.run().warden(resident.tier).tactics),
            _ => Pilot::new(resident.pilot(), &[], &mut self.run.combat),
        };
        self.run
            .here
            .put(at, Body::dormant(Tag::Resident(resident), &ship, ENEMY_TEAM, pilot, angle));
    }

    /// Brings a resident in at a point, and sets it on the player.
    pub(super) fn send_after_the_player(&mut self, resident: Resident, at: Vec2) {
        self.lodge(resident, at, 0.0);
        self.wake_ships(|it| it.distance(at) < 1.0);
        self.set_on_the_player(|it| it == resident);
    }

    /// Returns how many there are.
    fn set_on_the_player(&mut self, is_meant: impl Fn(Resident) -> bool) -> usize {
        let hunters = self
            .run
            .here
            .present
            .iter()
            .filter(|it| matches!(*it.1, Tag::Resident(it) if is_meant(it)));
        hunters.inspect(|it| self.arena.set_on(*it.0, self.run.player)).count()
    }

    pub(super) fn loose_the_hunters(&mut self) {
        if self.run.here.ticks != ticks(HEAD_START_S) {
            return;
        }
        let gate = self
            .run
            .here
            .sites()
            .find(|it| it.0 == Site::Stargate)
            .map_or(Vec2::ZERO, |it| it.1.at);
        for (place, pursuer) in std::mem::take(&mut self.run.here.pursuers).into_iter().enumerate()
        {
            let way = Vec2::from_angle(2.4 * place as f32) * (PURSUERS_PS + 0.5 * place as f32);
            self.send_after_the_player(pursuer, gate + way * self.arena.ps());
        }
        if self.set_on_the_player(|it| it.is_hunter) > 0 {
            self.tell(News::Hunted);
        }
    }
}
