//! The ships and marks that encounters put in space.

use std::sync::Arc;

use glam::Vec2;
use hullsong_encounter::{Casting, Marking, Place, Side, Story, Thing};
use hullsong_pilot::{Pilot, PilotKind, ScriptStep, ShipId, Team};
use hullsong_ship::{Design, Flier, Layout, Placement, Ship};

use crate::{
    ENEMY_TEAM, Event, PLAYER_TEAM,
    run::{
        RunView, Turn,
        here::{Body, Tag},
    },
};

const MOST_THINGS: usize = 40;
const FARTHEST_PS: f32 = 200.0;
/// In search of room. Far enough out, a step is lost in rounding.
const MOST_STEPS: usize = 2000;

impl RunView<'_> {
    /// A vector of a story's own, in player ships, as one of the arena.
    fn vector(self, story: &Story, [out, back]: [f32; 2]) -> Vec2 {
        let host = self.sky().member(self.sky().host());
        let outward = host.map_or(Vec2::X, |it| (story.origin - it.position).normalize_or(Vec2::X));
        let ahead: Vec2 = self.portals().map(|it| it.1 - story.origin).sum();
        let backward = outward.perp() * -outward.perp_dot(ahead).signum();
        (outward * out + backward * back).clamp_length_max(FARTHEST_PS) * self.arena.ps()
    }

    /// Where a place is. If a thing of this radius must have room, it is moved on until it does.
    fn locate(self, place: &Place, story: &Story, own: Vec2, room_m: Option<f32>) -> Vec2 {
        let from = match place.by.as_deref() {
            Some("player") => own,
            Some("shade") => self.shade(own).unwrap_or(own),
            Some(id) => story.things(id).next().map_or(story.origin, |it| it.at),
            None => story.origin,
        };
        let (mut at, step) = (from + self.vector(story, place.at), self.vector(story, [0.3, 0.6]));
        let sites = self.run.here.sites().map(|it| (it.1.at, self.site_radius_m()));
        let taken: Vec<_> =
            self.obstacles().into_iter().chain(sites).chain([(own, self.arena.ps())]).collect();
        for _ in 0..MOST_STEPS {
            let is_in_the_way = |it: &(Vec2, f32)| {
                room_m.is_some_and(|room_m| it.0.distance(at) < it.1 + room_m + self.arena.ps())
            };
            if !taken.iter().any(is_in_the_way) {
                break;
            }
            at += step;
        }
        at
    }

    fn shade(self, near: Vec2) -> Option<Vec2> {
        let light = self.sky().member(self.sky().system().stars().next()?.0)?.position;
        let planets =
            self.sky().globes().filter(|it| !it.burns && !self.sky().system().is_moon(it.id));
        let planet = planets.min_by_key(|it| it.position.distance(near).to_bits())?;
        Some(
            planet.position
                + (planet.position - light).normalize_or_zero()
                    * (planet.radius_m + 3.0 * self.arena.ps()),
        )
    }

    fn layout_for(self, casting: &Casting, story: &Story) -> Option<Layout> {
        let people = story.people.and_then(|it| self.peoples().get(it));
        let of_family = |family: &str, tier: u32| {
            let tier =
                tier.saturating_add_signed(casting.tiers.into()).clamp(1, hullsong_galaxy::TIERS);
            self.content.stock_ship(&format!("{family}-{tier}"))
        };
        let design = match casting.design.as_str() {
            "own" => &self.run.design,
            "theirs" => of_family(
                people.map_or("hawk", |it| it.family),
                people.map_or(self.tier(), |it| it.level),
            )?
            .design(),
            name => {
                self.content.stock_ship(name).or_else(|| of_family(name, self.tier()))?.design()
            }
        };
        let paint = casting.colour.or(people.map(|it| it.colours[0])).unwrap_or(design.colour());
        let dress = |old: &Placement| {
            let mut part = old.clone();
            part.colour = people.map(|it| it.colours[1]).filter(|_| part.at[0].abs() % 3 == 2);
            if casting.wrecked
                && self.content.catalogue().get(&part.kind).is_ok_and(|it| it.machines.core)
            {
                part.kind = "hulk-core".into();
            }
            part
        };
        let wires = if casting.wrecked { Vec::new() } else { design.wires().into() };
        let dressed = Design::new(
            self.worded(&casting.name, story),
            design.parts().iter().map(dress).collect(),
            wires,
        );
        let pilot = casting.pilot.unwrap_or(design.pilot());
        Layout::new(dressed.painted(paint).flown_by(pilot), self.content.catalogue()).ok()
    }
}

impl Turn<'_> {
    pub(super) fn mark(&mut self, marking: &Marking, story: &mut Story) {
        let (view, mut thing) = (self.view(), Thing::default());
        thing.radius_m = marking.radius.min(FARTHEST_PS) * self.arena.ps();
        thing.at = view.locate(
            &marking.place,
            story,
            self.own_position(),
            marking.place.by.is_none().then_some(thing.radius_m),
        );
        (thing.id, thing.name, thing.velocity) = (
            marking.id.clone(),
            view.worded(&marking.name, story),
            view.vector(story, marking.drift),
        );
        (thing.look, thing.colour) = (Some(marking.look), marking.colour);
        story.things.retain(|it| it.id != marking.id || it.look.is_none());
        story.things.extend((story.things.len() < MOST_THINGS).then_some(thing));
    }

    pub(super) fn cast(&mut self, casting: &Casting, story: &mut Story) {
        let Some(layout) = self.view().layout_for(casting, story).map(Arc::new) else { return };
        let drift = self.view().vector(story, casting.drift) / self.arena.ps();
        for _ in 0..casting
            .count
            .map_or(1, |it| usize::from(it.get()))
            .min(MOST_THINGS.saturating_sub(story.things.len()))
        {
            let (ship, mut thing) = (
                self.run.here.sky.acclimatise(Ship::new(layout.clone()), self.content),
                Thing::default(),
            );
            (thing.id, thing.name, thing.colour) =
                (casting.id.clone(), layout.design().name().into(), layout.design().colour());
            thing.radius_m = ship.mass().radius_m;
            thing.at = self.view().locate(
                &casting.place,
                story,
                self.own_position(),
                Some(thing.radius_m),
            );
            self.run.meetings.ships_cast += 1;
            thing.ship = Some((self.run.meetings.ships_cast, layout.design().pilot()));

            let cruise =
                ScriptStep::new(3600.0, Vec2::Y * drift.length().min(1.0), 0.0, false, [false; 4]);
            let pilot = Pilot::new(PilotKind::Script, &[cruise], &mut self.run.combat);
            let angle = (-drift.try_normalize().unwrap_or(self.own_position() - thing.at).perp())
                .to_angle();
            let (tag, at) = (Tag::Cast(self.run.meetings.ships_cast), thing.at);
            self.run.here.put(at, Body::dormant(tag, &ship, Team::NEUTRAL, pilot, angle));
            self.wake_ships(|it| it.distance(at) < 1.0);
            self.events.extend(self.ship_of(&thing).map(Event::Arrived));
            if casting.side != Side::Neutral {
                self.enlist(&thing, casting.side);
            }
            story.things.push(thing);
        }
    }

    fn ship_of(&self, thing: &Thing) -> Option<ShipId> {
        let tag = Tag::Cast(thing.ship?.0);
        self.run.here.present.iter().find(|it| *it.1 == tag).map(|it| *it.0)
    }

    pub(super) fn turn(&mut self, id: &str, side: Side, story: &Story) {
        story.things(id).for_each(|it| self.enlist(it, side));
    }

    fn enlist(&mut self, thing: &Thing, side: Side) {
        let Some((number, flier)) = thing.ship else { return };
        let (team, flier) = match side {
            Side::Hostile => (ENEMY_TEAM, flier),
            Side::Ally => (PLAYER_TEAM, flier),
            _ => (Team::NEUTRAL, Flier::Wires),
        };
        let pilot = Pilot::new(flier.into(), &[], &mut self.run.combat);
        if let Some(ship) = self.ship_of(thing) {
            self.arena.enlist(ship, team, pilot.clone());
            if side == Side::Hostile {
                self.arena.set_on(ship, self.run.player);
            }
        }
        for body in self.run.here.tree.bodies_mut() {
            if let Body::Ship(it) = body
                && it.tag == Tag::Cast(number)
            {
                (it.team, it.pilot) = (team, pilot.clone());
            }
        }
    }

    pub(super) fn dismiss(&mut self, id: &str, story: &mut Story) {
        for thing in story.things.extract_if(.., |it| it.id == id).collect::<Vec<_>>() {
            if let Some(ship) = self.ship_of(&thing) {
                self.run.here.present.remove(&ship);
                self.arena.leave(ship);
            }
            let tag = thing.ship.map(|it| Tag::Cast(it.0));
            let far_off = self
                .run
                .here
                .tree
                .bodies()
                .find(|it| matches!(it.1, Body::Ship(it) if Some(it.tag) == tag))
                .map(|it| it.0);
            far_off.into_iter().for_each(|it| _ = self.run.here.tree.remove(it));
        }
    }

    pub(super) fn follow_the_cast(&mut self) {
        for (&ship, &tag) in &self.run.here.present {
            let (Tag::Cast(number), Some(vessel)) = (tag, self.arena.vessel(ship)) else {
                continue;
            };
            let things = self.run.meetings.stories.iter_mut().flat_map(|it| &mut it.things);
            for thing in things.filter(|it| it.ship.is_some_and(|it| it.0 == number)) {
                (thing.at, thing.velocity) = (vessel.motion().position, vessel.motion().velocity);
            }
        }
    }

    /// The player has hit a `ship`.
    pub(in crate::run) fn offend_the_cast(&mut self, ship: ShipId) {
        let Some(&Tag::Cast(number)) = self.run.here.present.get(&ship) else { return };
        let things = self.run.meetings.stories.iter_mut().flat_map(|it| &mut it.things);
        things.for_each(|thing| thing.was_shot |= thing.ship.is_some_and(|it| it.0 == number));
    }

    /// The ship of this number is dead. A people that loses one does not come back to the system.
    pub(in crate::run) fn bury(&mut self, number: u32) {
        let meetings = &mut self.run.meetings;
        for story in &mut meetings.stories {
            let was_theirs =
                story.things.extract_if(.., |it| it.ship.is_some_and(|it| it.0 == number)).count()
                    > 0;
            meetings.forsaken.extend(story.people.filter(|_| was_theirs).map(|_| self.run.here.at));
        }
    }
}
