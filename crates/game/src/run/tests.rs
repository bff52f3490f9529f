//! The rules of a run, one at a time. These tests put the ship where they need it.

mod autopilot;
mod drones;
mod growth;
mod lives;
mod systems;
mod trade;
mod travel;
mod ways;
mod ways_found;

use std::sync::LazyLock;

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};
use hullsong_galaxy::{CENTRE, Square};
use hullsong_pilot::Aim;
use hullsong_ship::{Facing, Placement, ticks};

use super::*;
use crate::{Game, game::Mode};

pub(super) static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Content::stock().expect("it loads")));

pub(super) struct Trip(pub(super) Game);

impl Trip {
    /// At home, in one galaxy that is made only once.
    pub(super) fn new() -> Self {
        static START: LazyLock<crate::Save> =
            LazyLock::new(|| Game::run(CONTENT.clone(), "1", Difficulty::Normal).save());
        Self(Game::load(CONTENT.clone(), START.clone()).expect("it loads"))
    }

    /// The same, but no encounter is drawn wherever it goes.
    pub(super) fn undisturbed() -> Self {
        let mut trip = Self::new();
        trip.turn(|turn| turn.run.staging = Some(Default::default()));
        trip
    }

    /// At home with no enemy, a rich purse, and the ship at the shop.
    pub(super) fn at_the_shop(pixels: u64) -> Self {
        let mut trip = Self::new();
        trip.clear();
        trip.turn(|turn| turn.run.purse = Pixels::new(pixels));
        let (shop, range_m) = trip.run().dock().expect("home has a shop");
        trip.put_at(shop - Vec2::Y * range_m * 0.9);
        trip
    }

    pub(super) fn run(&self) -> RunView<'_> {
        self.0.view().run().expect("it is a run")
    }

    pub(super) fn ship(&self) -> &Ship {
        self.run().ship().expect("it lives")
    }

    pub(super) fn turn<T>(&mut self, deed: impl FnOnce(&mut Turn) -> T) -> T {
        let Mode::Run(run) = &mut self.0.state.mode else { panic!("it is a run") };
        deed(&mut Turn {
            run,
            arena: &mut self.0.arena,
            content: &CONTENT,
            events: &mut Vec::new(),
        })
    }

    pub(super) fn step(&mut self, commands: &[Command]) -> Vec<News> {
        self.0
            .step(commands)
            .into_iter()
            .filter_map(|it| if let Event::Run(news) = it { Some(news) } else { None })
            .collect()
    }

    pub(super) fn wait(&mut self, seconds: f32) -> Vec<News> {
        (0..ticks(seconds)).flat_map(|_| self.step(&[])).collect()
    }

    /// Returns what it did to the purse. No time passes.
    pub(super) fn order(&mut self, order: Order) -> Result<i64, Refusal> {
        let before = self.run().pixels().count() as i64;
        self.turn(|turn| turn.carry_out(&order))?;
        Ok(self.run().pixels().count() as i64 - before)
    }

    pub(super) fn warp(&mut self, to: Square) {
        let ship = self.ship().clone();
        self.turn(|turn| turn.arrive(to, ship, Vec::new()));
    }

    pub(super) fn alter(&mut self, change: impl FnOnce(&mut hullsong_arena::Arrival)) {
        self.turn(|turn| {
            let mut arrival = turn.arena.leave(turn.run.player).expect("it lives");
            change(&mut arrival);
            turn.run.player = turn.arena.enter(arrival);
        });
    }

    pub(super) fn put_at(&mut self, point: Vec2) {
        self.turn(|turn| turn.arena.carry(turn.run.player, point));
    }

    pub(super) fn hurt(&mut self, kind: &str, damage: f32) {
        self.alter(|it| {
            let part = it.ship.living().find(|(_, it)| it.prototype().kind == kind).map(|it| it.0);
            part.into_iter().for_each(|part| it.ship.hurt(part, damage));
        });
        self.step(&[]);
    }

    pub(super) fn kill(&mut self, ships: Vec<ShipId>) -> Vec<News> {
        self.turn(|turn| ships.into_iter().for_each(|it| turn.arena.scuttle(it, turn.run.player)));
        self.wait(2.0)
    }

    pub(super) fn clear(&mut self) -> Vec<News> {
        self.kill(self.run().enemies_near().map(|it| it.id()).collect())
    }

    pub(super) fn go_to_portal(&mut self) -> hullsong_galaxy::Bridge {
        let bridge = self.run().next_bridge().expect("there is a course");
        let portal = self.run().portals().find(|it| it.0 == bridge.kind);
        self.put_at(portal.expect("it has a portal").1);
        bridge
    }

    /// Takes the next bridge, and returns how long it took to open.
    pub(super) fn jump(&mut self) -> Result<f32, Refusal> {
        let bridge = self.go_to_portal();
        self.order(Order::Jump(bridge.to))?;
        let ticks = (1..2000).find(|_| self.step(&[]).contains(&News::Jumped)).expect("it opens");
        Ok(ticks as f32 / 60.0)
    }

    /// A refit to the design as it is, with a row of these parts on its nose.
    pub(super) fn adding(&self, kinds: &[&str]) -> Order {
        let (design, top) = (
            self.ship().layout().design(),
            self.ship().layout().design().parts().iter().map(|it| it.at[1]).max(),
        );
        let row = kinds
            .iter()
            .zip(0..)
            .map(|(kind, x)| Placement::new(*kind, [x, top.unwrap_or(0) + 1], Facing::Up));
        Order::Refit(Arc::new(Design::new(
            "Test",
            design.parts().iter().cloned().chain(row).collect(),
            Vec::new(),
        )))
    }

    pub(super) fn without(&self, kind: &str) -> Order {
        let parts = self.ship().layout().design().parts().iter().filter(|it| it.kind != kind);
        Order::Refit(Arc::new(Design::new("Test", parts.cloned().collect(), Vec::new())))
    }
}
