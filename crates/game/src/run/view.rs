//! A run, for looking at. It shows nothing that the player could not know.

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, Vessel};
use hullsong_content::{Boon, Content};
use hullsong_economy::{Amount, Pixels};
use hullsong_editor::{Blueprints, Terms};
use hullsong_galaxy::{Bridge, BridgeKind, Galaxy, Square};
use hullsong_pilot::LOSES_PS;
use hullsong_ship::{Design, Ship, TICK_S};

use super::{
    Anchor, Difficulty, Outlook, Record, Refusal, Run, Shop,
    here::{Body, Tag},
    roster::{Resident, Role},
    shop::DOCK_PS,
    travel::{OPEN, PORTAL_PS},
};
use crate::{PLAYER_TEAM, Sky};

/// All that screens, reports and the bot may know of a run.
#[derive(Clone, Copy)]
pub struct RunView<'a> {
    pub(crate) run: &'a Run,
    pub(crate) arena: &'a Arena,
    pub(crate) content: &'a Content,
}

/// The player.
impl<'a> RunView<'a> {
    /// The parts and the rules.
    pub fn content(self) -> &'a Content {
        self.content
    }

    /// The seed, as it was typed.
    pub fn seed(self) -> &'a str {
        &self.run.seed
    }

    /// How hard it is.
    pub fn difficulty(self) -> Difficulty {
        self.run.difficulty
    }

    /// The Pixels in hand.
    pub fn pixels(self) -> Pixels {
        self.run.purse
    }

    /// What the player may place.
    pub fn blueprints(self) -> &'a Blueprints {
        &self.run.blueprints
    }

    /// What a refit would start from, while the ship lives.
    pub fn terms(self) -> Option<Terms> {
        Some(Terms::new(self.ship().ok()?, self.run.purse, self.run.blueprints.clone()))
    }

    /// The design that the player is building toward.
    pub fn ghost(self) -> Option<&'a Arc<Design>> {
        self.run.ghost.as_ref()
    }

    /// The blueprints that a Warden has left, of which one may be taken.
    pub fn spoils(self) -> &'a [String] {
        self.run.wardens.spoils.first().map_or(&[], Vec::as_slice)
    }

    /// The time-freezing matter, set or not. Nothing, if it never runs out.
    pub fn matter(self) -> Option<Amount> {
        (self.run.difficulty != Difficulty::Easy).then_some(self.run.matter.held)
    }

    /// The units of it that are set.
    pub fn anchors(self) -> &'a [Anchor] {
        &self.run.matter.anchors
    }

    /// How long the ship has been dead, if it is.
    pub fn lost_s(self) -> Option<f32> {
        self.run.lost_ticks.map(|ticks| ticks as f32 * TICK_S)
    }

    /// The totals.
    pub fn record(self) -> &'a Record {
        &self.run.record
    }

    fn vessel(self) -> Option<&'a Vessel> {
        self.arena.vessel(self.run.player)
    }

    pub(super) fn ship(self) -> Result<&'a Ship, Refusal> {
        self.vessel().map(Vessel::ship).ok_or(Refusal::NoShip)
    }

    pub(super) fn is_within(self, point: Vec2, range_m: f32) -> bool {
        self.vessel().is_some_and(|it| it.motion().position.distance(point) <= range_m)
    }
}

/// The system that the ship is in.
impl<'a> RunView<'a> {
    /// Where it is. Between the stars, that is the square that the ship is in.
    pub fn at(self) -> Square {
        self.run.here.at
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.run.here.name
    }

    /// Its tier.
    pub fn tier(self) -> u32 {
        self.run.here.tier
    }

    /// How long the ship has been in it.
    pub fn stay_s(self) -> f32 {
        self.run.here.ticks as f32 * TICK_S
    }

    /// Its stars and planets.
    pub fn sky(self) -> &'a Sky {
        &self.run.here.sky
    }

    /// Its bridges, the shortest kinds first.
    pub fn bridges(self) -> &'a [Bridge] {
        &self.run.here.bridges
    }

    /// The electricity that a bridge takes.
    pub fn toll(self, bridge: Bridge) -> Amount {
        let factor = self
            .run
            .factor(self.content, |it| if let Boon::Tolls(it) = it { Some(*it) } else { None });
        self.content.run().toll(bridge.kind).share((1000.0 * factor).round() as u64, 1000)
    }

    /// Whether a Warden keeps one of its bridges shut.
    pub fn is_shut(self, bridge: Bridge) -> bool {
        self.residents().iter().any(|it| it.role == Role::Warden)
            && self.galaxy().gates().any(|gate| gate == (self.at(), Some(bridge.to)))
    }

    /// Its portals, one for each kind of bridge, and where they are.
    pub fn portals(self) -> impl Iterator<Item = (BridgeKind, Vec2)> + use<'a> {
        self.run.here.find(|body| if let &Body::Portal(kind) = body { Some(kind) } else { None })
    }

    /// How large each is.
    pub fn portal_radius_m(self) -> f32 {
        PORTAL_PS * self.arena.ps()
    }

    /// The one that the ship is in.
    pub fn portal_at_hand(self) -> Option<BridgeKind> {
        self.portals()
            .find(|&(_, at)| self.is_within(at, self.portal_radius_m()))
            .map(|(kind, _)| kind)
    }

    /// The bridge that is opening, and how far it has, from 0 to 1.
    pub fn opening(self) -> Option<(Bridge, f32)> {
        self.run.here.opening.map(|it| (it.bridge, it.progress as f32 / OPEN as f32))
    }

    /// Its shop, while that is open.
    pub fn shop(self) -> Option<&'a Shop> {
        self.run
            .chart
            .visited
            .get(&self.at())
            .filter(|_| !self.is_between_stars())?
            .shop
            .as_ref()
            .filter(|shop| shop.is_open())
    }

    /// Where that is, and the distance from there within which the ship can dock.
    pub fn dock(self) -> Option<(Vec2, f32)> {
        let at = self.shop().and(self.whereabouts(|tag| tag == Tag::Station).next())?;
        Some((at, self.content.run().station.length_m() / 2.0 + DOCK_PS * self.arena.ps()))
    }

    /// Whether the ship is that near.
    pub fn is_at_the_shop(self) -> bool {
        self.dock().is_some_and(|(at, range_m)| self.is_within(at, range_m))
    }

    /// Whether it has called there since it arrived.
    pub fn has_docked(self) -> bool {
        self.run.here.has_docked
    }

    /// Where its Wardens are, however far off.
    pub fn wardens(self) -> impl Iterator<Item = Vec2> + use<'a> {
        self.whereabouts(|tag| matches!(tag, Tag::Resident(it) if it.role == Role::Warden))
    }

    /// The tier of each, with that of the system's own first.
    pub fn warden_tiers(self) -> impl Iterator<Item = u32> + use<'a> {
        self.residents().iter().filter(|it| it.role == Role::Warden).map(|it| it.tier)
    }

    fn whereabouts(self, is_meant: fn(Tag) -> bool) -> impl Iterator<Item = Vec2> + use<'a> {
        let present = self.run.here.present.iter().filter(move |(_, tag)| is_meant(**tag));
        let dormant = self
            .run
            .here
            .find(move |body| matches!(body, Body::Ship(it) if is_meant(it.tag)).then_some(()));
        let present =
            present.filter_map(move |(&id, _)| Some(self.arena.vessel(id)?.motion().position));
        present.chain(dormant.map(|(_, at)| at))
    }

    fn residents(self) -> &'a [Resident] {
        self.run
            .here
            .strays
            .as_ref()
            .or(self.run.chart.visited.get(&self.at()))
            .map_or(&[], |it| &it.residents)
    }

    /// The enemies in the arena, which is all but those that the ship has left far behind.
    pub fn enemies_near(self) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        self.residents_near(true)
    }

    /// The hulks in it.
    pub fn hulks_near(self) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        self.residents_near(false)
    }

    fn residents_near(self, enemies: bool) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        self.run.here.present.iter().filter_map(move |(&id, tag)| {
            self.arena.vessel(id).filter(|vessel| match tag {
                Tag::Resident(it) => it.is_enemy() == enemies,
                Tag::Cast(_) => enemies && vessel.team().opposes(PLAYER_TEAM),
                Tag::Station => false,
            })
        })
    }

    /// Whether an enemy is after the player, and near enough to matter.
    pub fn is_alerted(self) -> bool {
        self.arena.vessels().iter().any(|it| {
            it.team().opposes(PLAYER_TEAM)
                && it.pilot().target() == Some(self.run.player)
                && self.is_within(it.motion().position, LOSES_PS * self.arena.ps())
        })
    }
}

/// The map.
impl<'a> RunView<'a> {
    /// The stars and the bridges, which the map shows anywhere.
    pub fn galaxy(self) -> &'a Arc<Galaxy> {
        self.run.galaxy()
    }

    /// From this system to where the player is bound.
    pub fn course(self) -> &'a [Square] {
        &self.run.chart.course
    }

    /// The two ends of each bridge that the ship has crossed.
    pub fn trail(self) -> impl Iterator<Item = [Square; 2]> + use<'a> {
        self.run.chart.crossed.iter().copied()
    }

    /// The first bridge of the course.
    pub fn next_bridge(self) -> Option<Bridge> {
        self.bridges().iter().copied().find(|it| self.course().get(1) == Some(&it.to))
    }

    /// The systems that have been within two jumps.
    pub fn seen(self) -> impl Iterator<Item = Square> + use<'a> {
        self.run.chart.seen.iter().copied()
    }

    /// Those that the ship has been in.
    pub fn visited(self) -> impl Iterator<Item = Square> + use<'a> {
        self.run.chart.visited.keys().copied()
    }

    /// Whether the ship has been in a system.
    pub fn has_visited(self, square: Square) -> bool {
        self.run.chart.visited.contains_key(&square)
    }

    /// The same, unless the player has marked it otherwise.
    pub fn is_explored(self, square: Square) -> bool {
        self.run.chart.explored.get(&square).copied().unwrap_or(self.has_visited(square))
    }

    /// Whether a system has an open shop. Nothing, if it has not been seen.
    pub fn has_shop(self, square: Square) -> Option<bool> {
        match self.run.chart.visited.get(&square) {
            Some(memory) => Some(memory.shop.as_ref().is_some_and(Shop::is_open)),
            None => self
                .run
                .chart
                .seen
                .contains(&square)
                .then(|| self.galaxy().has_shop(square) && !self.is_erased(square)),
        }
    }

    /// What waits in a system. Nothing, if it has never been one jump away.
    pub fn outlook(self, square: Square) -> Option<Outlook> {
        let follows = |it: &Resident| it.is_hunter && square != self.at();
        let followers: Vec<_> = self.residents().iter().copied().filter(follows).collect();
        let is_known = self.run.chart.scouted.contains(&square) || self.has_visited(square);
        is_known.then(|| Outlook::of(&self.run.residents_at(square, &followers)))
    }

    /// The gates whose Wardens still stand at them.
    pub fn guarded_gates(self) -> impl Iterator<Item = Square> + use<'a> {
        let gates = self.galaxy().gates().map(|(gate, _)| gate);
        gates.filter(move |&it| self.run.wardens.is_posted(self.galaxy().tier(it), it))
    }

    /// The player's notes, by system.
    pub fn notes(self) -> impl Iterator<Item = (Square, &'a str)> + use<'a> {
        self.run.chart.notes.iter().map(|(&at, text)| (at, text.as_str()))
    }
}
