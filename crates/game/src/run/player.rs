//! The player: ship, purse and blueprints here, with the hold, the salvage and the checkpoints in submodules.

mod cargo;
mod difficulty;
mod lives;
mod refit;
mod salvage;

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, ShipSpawn, Vessel};
use hullsong_content::Content;
use hullsong_economy::{Pixels, Purse};
use hullsong_editor::{Blueprints, SalvageStock};
use hullsong_pilot::{Crippling, Helm, LOSE_TARGET_PS, Motion, Pilot, ShipId};
use hullsong_ship::{Design, Layout, Ship, TICK_S};
use hullsong_starsystem::PLAYER_TEAM;
use serde::{Deserialize, Serialize};

pub(super) use self::{cargo::Cargo, lives::Lives, refit::RefitPlan, salvage::Salvage};
pub use self::{
    cargo::{CargoItem, CargoView},
    difficulty::Difficulty,
    lives::{Checkpoint, LivesView},
    refit::Fitting,
    salvage::{LoosePart, SalvageView},
};
use super::Refusal;
use crate::Totals;

/// The kinds of part that a new player can place.
pub fn first_blueprints(content: &Content) -> Blueprints {
    let mut blueprints = Blueprints::default();
    for part in &content.run().starting_parts {
        blueprints.learn(part, content.catalogue());
    }
    blueprints
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    /// The player's ship in the current arena, dead or alive.
    ship: ShipId,
    difficulty: Difficulty,
    /// The controls as the player holds them, before a trip or the lander takes any over.
    helm: Helm,
    /// The ship's design, which is kept after the ship is lost.
    design: Arc<Design>,
    /// A design from the library that the player is building toward.
    ghost: Option<Arc<Design>>,
    purse: Purse,
    blueprints: Blueprints,
    /// Set in a run that began before the rules of placement, until its next refit.
    has_free_refit: bool,
    /// The parts that were cut from other ships.
    #[serde(default)]
    salvage: SalvageStock,
    /// The ticks since the ship was lost, if it is.
    lost_ticks: Option<u32>,
    earlier_totals: Totals,
}

impl Player {
    /// A player who starts in a `ship`, and can place every kind of part that it has.
    pub(super) fn new(
        difficulty: Difficulty,
        ship: &Layout,
        purse: Pixels,
        content: &Content,
    ) -> Self {
        let mut blueprints = first_blueprints(content);
        for part in ship.parts() {
            blueprints.learn(part.prototype(), content.catalogue());
        }
        Self {
            ship: ShipId::default(),
            difficulty,
            helm: Helm::default(),
            design: ship.design().clone(),
            ghost: None,
            purse: Purse::new(purse),
            blueprints,
            has_free_refit: false,
            salvage: SalvageStock::default(),
            lost_ticks: None,
            earlier_totals: Totals::default(),
        }
    }

    pub(super) fn view<'a>(&'a self, arena: &'a Arena, content: &'a Content) -> PlayerView<'a> {
        PlayerView { player: self, arena, content }
    }

    pub(super) fn ship_id(&self) -> ShipId {
        self.ship
    }

    pub(super) fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    pub(super) fn helm(&self) -> Helm {
        self.helm
    }

    pub(super) fn design(&self) -> &Arc<Design> {
        &self.design
    }

    pub(super) fn blueprints(&self) -> &Blueprints {
        &self.blueprints
    }

    /// The shots fired and the metres flown in earlier arenas.
    pub(super) fn earlier_totals(&self) -> Totals {
        self.earlier_totals
    }

    pub(super) fn purse_mut(&mut self) -> &mut Purse {
        &mut self.purse
    }

    pub(super) fn salvage(&self) -> &SalvageStock {
        &self.salvage
    }

    pub(super) fn salvage_mut(&mut self) -> &mut SalvageStock {
        &mut self.salvage
    }

    pub(super) fn set_helm(&mut self, helm: Helm) {
        self.helm = helm.bounded();
    }

    pub(super) fn set_ghost(&mut self, ghost: Option<Arc<Design>>) {
        self.ghost = ghost;
    }

    pub(super) fn set_difficulty(
        &mut self,
        difficulty: Difficulty,
        arena: &mut Arena,
        content: &Content,
    ) {
        self.difficulty = difficulty;
        arena.set_damage_factor(self.ship, difficulty.damage_factor(content));
    }

    /// Adds a `kind` of part to the blueprints, and returns whether there is such a part.
    pub(super) fn learn_blueprint(&mut self, kind: &str, content: &Content) -> bool {
        let part = content.catalogue().get(kind);
        part.map(|part| self.blueprints.learn(part, content.catalogue())).is_ok()
    }

    /// Describes the player's `ship` for a new arena, with what it brings from the `old` one.
    pub(super) fn leave_arena(
        &mut self,
        old: &Arena,
        mut ship: Ship,
        motion: Motion,
        content: &Content,
    ) -> ShipSpawn {
        self.earlier_totals = self.earlier_totals.plus(old.stats(self.ship));
        ship.set_damage_factor(self.difficulty.damage_factor(content));
        let mut spawn =
            ShipSpawn::new("player", ship, PLAYER_TEAM, Pilot::player(self.helm), motion);
        spawn.voice = old.vessel(self.ship).map(|own| own.voice().clone()).unwrap_or_default();
        spawn
    }

    /// Puts a ship in the `arena` as the player's.
    pub(super) fn spawn(&mut self, spawn: ShipSpawn, arena: &mut Arena) {
        self.design = spawn.ship.layout().design().clone();
        self.lost_ticks = None;
        self.ship = arena.spawn(spawn);
    }

    /// Replaces the player's ship with a refitted one, and rescales the `arena` to it.
    pub(super) fn refit(&mut self, ship: Ship, arena: &mut Arena) {
        if let Some(old) = arena.vessel(self.ship) {
            self.salvage.refit(old.ship().layout(), ship.layout());
        }
        self.design = ship.layout().design().clone();
        self.has_free_refit = false;
        arena.set_ps(ship.layout().ps_m());
        arena.refit(self.ship, ship);
    }

    pub(super) fn on_ship_lost(&mut self) {
        self.lost_ticks = Some(0);
    }

    pub(super) fn count_tick(&mut self) {
        self.lost_ticks = self.lost_ticks.map(|ticks| ticks.saturating_add(1));
    }
}

/// A read-only view of the player's ship, Pixels and blueprints.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    player: &'a Player,
    pub(super) arena: &'a Arena,
    pub(super) content: &'a Content,
}

impl<'a> PlayerView<'a> {
    /// How hard the run is.
    pub fn difficulty(self) -> Difficulty {
        self.player.difficulty
    }

    /// The Pixels in the purse.
    pub fn pixels(self) -> Pixels {
        self.player.purse.balance()
    }

    /// The kinds of part that the player can place.
    pub fn blueprints(self) -> &'a Blueprints {
        &self.player.blueprints
    }

    /// Whether the next refit is allowed in a fight, repairs for nothing, and refunds in full.
    pub fn has_free_refit(self) -> bool {
        self.player.has_free_refit
    }

    /// The design of the player's ship, alive or lost.
    pub fn design(self) -> &'a Design {
        &self.player.design
    }

    /// The design that the player is building toward.
    pub fn ghost(self) -> Option<&'a Arc<Design>> {
        self.player.ghost.as_ref()
    }

    /// The seconds since the ship was lost, if it is.
    pub fn lost_s(self) -> Option<f32> {
        self.player.lost_ticks.map(|ticks| ticks as f32 * TICK_S)
    }

    /// Whether an enemy is attacking the player, and is near enough to matter.
    pub fn is_alerted(self) -> bool {
        self.attackers().next().is_some()
    }

    /// Whether the ship is under attack, and has no thrusters, no weapons or no ammo for them.
    pub fn is_helpless(self) -> bool {
        let has_drones = || {
            self.arena
                .vessels()
                .iter()
                .any(|other| other.ship().is_drone() && other.owner() == self.id())
        };
        let is_crippled = |ship: &Ship| match Crippling::of(ship) {
            Some(Crippling::Stranded) => true,
            Some(Crippling::Disarmed) => !has_drones(),
            None => ship.is_out_of_ammo() && !has_drones(),
        };
        self.ship().is_ok_and(is_crippled) && self.is_threatened()
    }

    /// Whether an attacker still has a weapon. Without this, two ships that have shot off each
    /// other's guns would keep the player from repairs for ever.
    pub(super) fn is_threatened(self) -> bool {
        self.attackers().any(|attacker| attacker.ship().is_armed())
    }

    fn attackers(self) -> impl Iterator<Item = &'a Vessel> {
        self.arena.vessels().iter().filter(move |other| {
            other.team().opposes(PLAYER_TEAM)
                && other.pilot().target() == Some(self.id())
                && self.is_within(other.motion().position, LOSE_TARGET_PS * self.arena.ps())
        })
    }

    pub(super) fn id(self) -> ShipId {
        self.player.ship
    }

    pub(super) fn vessel(self) -> Option<&'a Vessel> {
        self.arena.vessel(self.id())
    }

    pub(super) fn motion(self) -> Option<Motion> {
        self.vessel().map(|own| *own.motion())
    }

    /// The ship's position, or the arena's origin once the ship is lost.
    pub(super) fn position(self) -> Vec2 {
        self.motion().map_or(Vec2::ZERO, |motion| motion.position)
    }

    /// The ship, unless it is lost.
    pub fn ship(self) -> Result<&'a Ship, Refusal> {
        self.vessel().map(Vessel::ship).ok_or(Refusal::NoShip)
    }

    pub(super) fn is_within(self, point: Vec2, range_m: f32) -> bool {
        self.vessel().is_some_and(|own| own.motion().position.distance(point) <= range_m)
    }

    /// Returns `price` if the player can pay it.
    pub(super) fn afford(self, price: Pixels) -> Result<Pixels, Refusal> {
        Ok(self.player.purse.afford(price)?)
    }
}
