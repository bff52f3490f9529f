//! Portals, and arriving in a system.

use glam::Vec2;
use hullsong_arena::{Arena, Arrival};
use hullsong_content::Boon;
use hullsong_economy::{Resource, Supplies};
use hullsong_galaxy::{Bridge, Square};
use hullsong_pilot::{Motion, Pilot};
use hullsong_ship::{Ship, ticks};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    News, Refusal, RunView, Shop, Turn,
    chart::Memory,
    field::Field,
    here::{Body, Dormant, Here, Tag},
    roster::{Resident, Role},
};
use crate::{ENEMY_TEAM, Event, PLAYER_TEAM};

/// The radius of a portal, within which the ship must stay while it opens.
pub(super) const PORTAL_PS: f32 = 2.5;
/// A portal is open at this much. It gains 60, 10 or 5 a tick, and so takes 1⅓, 8 or 16 s.
pub(super) const OPEN: u32 = 4800;
const PAID_AND_CALM: u32 = 60;
const PAID_UNDER_THREAT: u32 = 10;
const CHARGED_BY_THE_CORE: u32 = 5;
/// Hunters set out this long after the ship arrives.
const HEAD_START_S: f32 = 6.0;

/// A portal on its way to being open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Opening {
    pub(super) bridge: Bridge,
    pub(super) progress: u32,
}

impl RunView<'_> {
    /// What the portal to a `bridge` gains in a tick, or why it cannot open.
    pub(super) fn opening_rate(self, bridge: Bridge) -> Result<u32, Refusal> {
        let (stores, toll) = (self.ship()?.stores(), self.toll(bridge));
        if self.is_shut(bridge) {
            Err(Refusal::Shut)
        } else if self.portal_at_hand() != Some(bridge.kind) {
            Err(Refusal::NotAtThePortal)
        } else if stores.held()[Resource::Electricity] >= toll {
            Ok(if self.is_alerted() { PAID_UNDER_THREAT } else { PAID_AND_CALM })
        } else if self.enemies_near().next().is_none() {
            Ok(CHARGED_BY_THE_CORE)
        } else {
            Err(Refusal::NoElectricity(toll))
        }
    }
}

impl Turn<'_> {
    pub(super) fn open_the_portal(&mut self) {
        let Some(Opening { bridge, progress }) = self.run.here.opening.take() else { return };
        let haste = self
            .run
            .factor(self.content, |it| if let Boon::Portals(it) = it { Some(*it) } else { None });
        match self
            .view()
            .opening_rate(bridge)
            .map(|rate| progress.saturating_add((rate as f32 * haste).ceil() as u32))
        {
            Ok(OPEN..) => self.jump(bridge),
            Ok(progress) => self.run.here.opening = Some(Opening { bridge, progress }),
            Err(refusal) => self.tell(News::Refused(refusal)),
        }
    }

    fn jump(&mut self, bridge: Bridge) {
        let paid = self.arena.pay_all_bounties();
        self.heed(&paid);
        self.judge_the_leaving();
        // If the batteries cannot pay, the core has.
        self.arena
            .charge(self.run.player, Supplies::of(Resource::Electricity, self.view().toll(bridge)));
        let Ok(ship) = self.view().ship().cloned() else { return };
        let followers = self.run.memory().residents.extract_if(.., |it| it.is_hunter).collect();
        self.run.chart.crossed.insert([self.run.here.at, bridge.to]);
        self.arrive(bridge.to, ship, followers);
        self.tell(News::Jumped);
    }

    /// Starts a new arena, with `ship` at the arrival point of a system.
    pub(super) fn arrive(&mut self, at: Square, ship: Ship, followers: Vec<Resident>) {
        let (galaxy, run) = (self.run.galaxy().clone(), &mut *self.run);
        if let Some(tally) = self.arena.tally(run.player) {
            run.earlier_totals = tally.added_to(run.earlier_totals);
        }
        let voice = self.arena.vessel(run.player).map(|it| it.voice().clone()).unwrap_or_default();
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

        *self.arena =
            Arena::new(self.content.rules(), ship.layout().length_m(), run.combat.random());
        let mut field =
            Field::new(self.arena.ps(), &galaxy.bridges(at), &mut galaxy.stream("field", at));
        run.here = Here::new(&galaxy, at, |it| field.metres(it), run.record.ticks, self.content);
        run.lost_ticks = None;
        let mut ship = run.equip(ship, self.content);
        ship.set_fragility(self.content.run().fragility[run.difficulty as usize]);
        run.design = ship.layout().design().clone();
        let (pilot, motion) =
            (Pilot::player(run.helm), Motion::at_rest(Vec2::ZERO, field.heading()));
        let mut arrival = Arrival::new("player", ship, PLAYER_TEAM, pilot, motion);
        arrival.voice = voice;
        run.player = self.arena.enter(arrival);
        self.teach_the_songs();
        self.look_round();
        self.furnish(&mut field);
        self.tend_the_areas();
        self.arena.surround(&self.run.here.sky.environment(self.arena, self.content));
        self.set_matter_by_itself();
        self.events.extend([Event::Restarted, Event::Arrived(self.run.player)]);
        if is_new {
            self.make_the_find();
        }
    }

    fn furnish(&mut self, field: &mut Field) {
        let gate =
            self.view().bridges().iter().find(|&&it| self.view().is_shut(it)).map(|it| it.kind);
        let (Memory { residents, shop }, plan) = (self.run.memory().clone(), self.content.run());
        let here = &mut self.run.here;
        here.sky.room_of_the_host().into_iter().for_each(|it| field.reserve(it));
        field.portals().for_each(|(kind, at)| _ = here.put(at, Body::Portal(kind)));
        if let Some(shop) = shop {
            let (ship, (team, pilot)) = (Ship::new(plan.station.clone()), shop.crew());
            let station =
                Dormant { tag: Tag::Station, ship: ship.record(), team, pilot, angle: 0.0 };
            here.put(field.place_shop(ship.mass().radius_m), Body::Ship(Box::new(station)));
        }
        for resident in residents {
            let Some(ship) = resident.layout(self.content).map(Ship::new) else { continue };
            let ship = here.sky.acclimatise(ship, self.content);
            let (at, angle) = field.place(resident, ship.mass().radius_m, gate);
            let pilot = match resident.role {
                Role::Warden => Pilot::warden(plan.warden(resident.tier).tactics),
                _ => Pilot::new(resident.pilot(), &[], &mut self.run.combat),
            };
            let (tag, team) = (Tag::Resident(resident), ENEMY_TEAM);
            here.put(
                at,
                Body::Ship(Box::new(Dormant { tag, ship: ship.record(), team, pilot, angle })),
            );
        }
    }

    pub(super) fn loose_the_hunters(&mut self) {
        if self.run.here.ticks != ticks(HEAD_START_S) {
            return;
        }
        let is_hunter = |tag: &Tag| matches!(tag, Tag::Resident(it) if it.is_hunter);
        let hunters: Vec<_> =
            self.run.here.present.iter().filter(|it| is_hunter(it.1)).map(|it| *it.0).collect();
        hunters.iter().for_each(|&hunter| self.arena.set_on(hunter, self.run.player));
        if !hunters.is_empty() {
            self.tell(News::Hunted);
        }
    }
}
