//! The rules of a run, one at a time. These tests put the ship where they need it.

mod autopilot;
mod drives;
mod drones;
mod encounters;
mod enemies;
mod leads;
mod lives;
mod missions;
mod next_run;
mod perks;
mod portals;
mod progress;
mod salvage;
mod sites;
mod systems;
mod trade;

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use glam::{UVec2, Vec2};
use hullsong_arena::{ShipSpawn, Vessel};
use hullsong_economy::{Amount, Pixels, Purse, Resource, Supplies};
use hullsong_galaxy::{Area, Bridge, CENTRE, Galaxy, Square, StarClass};
use hullsong_pilot::{Aim, Helm, Motion, Movement};
use hullsong_ship::{Design, Facing, Layout, Part, Placement, TICK_S, ticks};
use hullsong_starsystem::{Entrance, ShipTag, Site, WAVE_WARNING_S};
use hullsong_travel::{Departure, Information, TravelError};
use proptest::test_runner::{Config, RngSeed};

use super::{
    coordinators::{arrival, commands, rewards, scripts, start},
    *,
};
use crate::{Command, Game, PlayerId, Save, modes::Mode};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::stock().unwrap()));

fn fixed_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn stock_ship(name: &str) -> Ship {
    Ship::new(CONTENT.stock_ship(name).unwrap().clone())
}

fn ship_of(design: Design) -> Ship {
    Ship::new(Arc::new(Layout::new(design, CONTENT.catalogue()).unwrap()))
}

/// A game that is a run, with shortcuts that no player has.
struct TestRun(Game);

impl TestRun {
    /// A run at home, in one galaxy that is made only once.
    fn new() -> Self {
        static START: LazyLock<Save> =
            LazyLock::new(|| Game::run(CONTENT.clone(), "1", Difficulty::Normal).save());
        Self(Game::load(CONTENT.clone(), START.clone()).unwrap())
    }

    fn from_setup(setup: &RunSetup) -> Self {
        Self(Game::run_from(CONTENT.clone(), setup))
    }

    fn without_encounters() -> Self {
        let mut test = Self::new();
        test.edit(|run, _| run.staging = Some(Staging::default()));
        test
    }

    /// A run at the shop at home, with no enemy left.
    fn at_the_shop(pixels: u64) -> Self {
        let mut test = Self::new();
        test.kill_enemies();
        test.set_pixels(pixels);
        let (shop, range_m) = test.run().system().dock().unwrap();
        test.put_at(shop - Vec2::Y * range_m * 0.9);
        test
    }

    /// A run at home with no enemy left, in a ship that has every drive.
    fn with_every_drive() -> Self {
        let mut test = Self::new();
        test.kill_enemies();
        test.arrive_in(stock_ship("pathfinder"), test.square());
        test
    }

    /// A run with no enemy left, in the first system near home that has a star of this `class`.
    fn beside(class: StarClass) -> Self {
        let mut test = Self::new();
        test.warp_to_first(|galaxy, square| {
            galaxy.system(square).stars().any(|(_, star)| star.class == class)
        });
        test
    }

    fn run(&self) -> RunView<'_> {
        self.0.view().run().unwrap()
    }

    fn galaxy(&self) -> Arc<Galaxy> {
        self.run().galaxy().clone()
    }

    fn square(&self) -> Square {
        self.run().system().square()
    }

    fn vessel(&self) -> &Vessel {
        self.0.view().player().expect("the ship is alive")
    }

    fn ship(&self) -> &Ship {
        self.vessel().ship()
    }

    fn motion(&self) -> Motion {
        *self.vessel().motion()
    }

    fn held(&self, resource: Resource) -> Amount {
        self.ship().stores().held()[resource]
    }

    fn is_unharmed(&self) -> bool {
        self.ship().damaged_parts().is_empty()
    }

    fn is_in_transit(&self) -> bool {
        self.run().travel().transit().is_some()
    }

    fn enemy_count(&self) -> usize {
        self.run().system().enemies_near().count()
    }

    fn first_enemy(&self) -> &Vessel {
        self.run().system().enemies_near().next().unwrap()
    }

    fn systems_near_home(&self) -> Vec<Square> {
        let galaxy = self.galaxy();
        galaxy.systems_in(Area::new(galaxy.home().coords() - 200, UVec2::splat(400))).collect()
    }

    /// Some systems of tier 3 that have no Warden.
    fn systems_of_tier_3(&self, count: usize) -> Vec<Square> {
        let galaxy = self.galaxy();
        let systems = self.systems_near_home().into_iter();
        let off_route = systems.filter(|square| !galaxy.route_to_centre().contains(square));
        off_route.filter(|&square| galaxy.tier(square) == 3).take(count).collect()
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut Run, &mut Context) -> T) -> T {
        let Mode::Run(run) = &mut self.0.state.mode else { panic!("the game is not a run") };
        let events = &mut Vec::new();
        change(run, &mut Context { arena: &mut self.0.arena, content: &CONTENT, events })
    }

    /// Changes the arena, given the id of the player's ship.
    fn edit_arena<T>(&mut self, change: impl FnOnce(&mut Arena, ShipId) -> T) -> T {
        self.edit(|run, context| change(context.arena, run.player_ship()))
    }

    /// Takes the player's ship out of the arena, changes it, and puts it back.
    fn respawn(&mut self, change: impl FnOnce(&mut ShipSpawn)) {
        self.edit(|run, context| {
            let mut spawn = context.arena.despawn(run.player_ship()).unwrap();
            change(&mut spawn);
            run.player.spawn(spawn, context.arena);
        });
    }

    fn make_invulnerable(&mut self) {
        self.respawn(|spawn| spawn.invulnerable = true);
    }

    fn set_pixels(&mut self, pixels: u64) {
        self.edit(|run, _| *run.player.purse_mut() = Purse::new(Pixels::new(pixels)));
    }

    fn drain_stores(&mut self) {
        let held = self.ship().stores().held();
        self.edit_arena(|arena, player| arena.take_supplies(player, held));
    }

    fn fill_stores(&mut self) {
        let capacity = self.ship().stores().capacity();
        self.edit_arena(|arena, player| arena.add_supplies(player, capacity));
    }

    fn learn_blueprint(&mut self, kind: &str) {
        self.edit(|run, context| rewards::learn_blueprint(run, context, kind));
    }

    fn learn_technology(&mut self, id: &str) {
        self.edit(|run, context| {
            run.researcher.grant(id, &CONTENT);
            rewards::apply_technology(run, context, id);
        });
    }

    fn put_at(&mut self, point: Vec2) {
        self.edit_arena(|arena, player| arena.teleport(player, point));
    }

    fn arrive_in(&mut self, ship: Ship, to: Square) {
        self.edit(|run, context| arrival::arrive(run, context, to, Entrance::Field, ship, vec![]));
    }

    fn warp(&mut self, to: Square) {
        self.arrive_in(self.ship().clone(), to);
    }

    /// Goes to the first system near home that passes the `filter`, and kills its enemies.
    fn warp_to_first(&mut self, filter: impl Fn(&Galaxy, Square) -> bool) {
        let mut systems = self.systems_near_home().into_iter();
        self.warp(systems.find(|&square| filter(&self.galaxy(), square)).unwrap());
        self.kill_enemies();
    }

    fn step(&mut self, commands: &[Command]) -> Vec<RunEvent> {
        let commands = commands.iter().map(|command| command.clone().by(PlayerId::FIRST));
        let of_run = |event| if let Event::Run(event) = event { Some(event) } else { None };
        self.0.step(&Vec::from_iter(commands)).into_iter().filter_map(of_run).collect()
    }

    fn wait(&mut self, seconds: f32) -> Vec<RunEvent> {
        (0..ticks(seconds)).flat_map(|_| self.step(&[])).collect()
    }

    /// Steps one tick, and returns the real seconds that it would take a player.
    fn step_in_real_time(&mut self) -> f32 {
        let real_s = TICK_S / self.0.view().time_scale() as f32;
        self.step(&[]);
        real_s
    }

    fn hold(&mut self, helm: Helm) -> Vec<RunEvent> {
        self.step(&[Command::Helm(helm)])
    }

    fn steer(&mut self, movement: Vec2, aim: Vec2, triggers: [bool; 2]) {
        let movement = Movement::Arena(movement);
        self.hold(Helm { movement, aim: Aim::Point(aim * 100.0), triggers, ..Helm::default() });
    }

    /// Carries out an `order` with no time passing, and returns the change in Pixels.
    fn order(&mut self, order: Order) -> Result<i64, Refusal> {
        let before = self.run().player().pixels().count() as i64;
        self.edit(|run, context| commands::apply_order(run, context, &order))?;
        Ok(self.run().player().pixels().count() as i64 - before)
    }

    fn depart(&mut self, departure: Departure) -> Result<i64, Refusal> {
        self.order(Order::Depart(departure))
    }

    /// Damages the first live part of a `kind`, if there is one.
    fn damage(&mut self, kind: &str, damage: f32) {
        self.respawn(|ShipSpawn { ship, .. }| {
            let found = ship.live_parts().find(|(_, part)| part.prototype().kind == kind);
            if let Some((index, _)) = found {
                ship.damage_part(index, damage);
            }
        });
        self.step(&[]);
    }

    /// Destroys every part of a `ship` that passes the `filter`, as a shot would.
    fn shoot_off(&mut self, ship: ShipId, filter: impl Fn(&Part) -> bool) -> Vec<RunEvent> {
        let parts = self.0.view().arena().vessel(ship).unwrap().ship().live_parts();
        let parts = Vec::from_iter(parts.filter(|(_, part)| filter(part)).map(|(index, _)| index));
        self.edit_arena(|arena, _| arena.destroy_parts(ship, &parts));
        self.step(&[])
    }

    fn kill(&mut self, ships: Vec<ShipId>) -> Vec<RunEvent> {
        for ship in ships {
            self.edit_arena(|arena, player| arena.destroy_by(ship, player));
        }
        self.wait(2.0)
    }

    /// Kills the enemies, and each wave as it arrives.
    fn kill_enemies(&mut self) -> Vec<RunEvent> {
        let mut events = Vec::new();
        while self.run().system().reserve_count() > 0 {
            for ship in Vec::from_iter(self.run().system().enemies_near().map(Vessel::id)) {
                self.edit_arena(|arena, player| arena.destroy_by(ship, player));
            }
            events.extend(self.step(&[]));
        }
        events.extend(self.kill(self.run().system().enemies_near().map(Vessel::id).collect()));
        events
    }

    fn go_to_portal(&mut self) -> Bridge {
        let bridge = self.run().map().next_bridge().unwrap();
        let portal = self.run().system().portals().find(|&(kind, _)| kind == bridge.kind);
        self.put_at(portal.map(|(_, position)| position).unwrap());
        bridge
    }

    /// Takes the next bridge of the course, and returns the seconds that its portal took to open.
    fn jump(&mut self) -> Result<f32, Refusal> {
        let bridge = self.go_to_portal();
        self.order(Order::Jump(bridge.to))?;
        let ticks = (1..2000).find(|_| self.step(&[]).contains(&RunEvent::Jumped)).unwrap();
        Ok(ticks as f32 * TICK_S)
    }

    /// Flies unharmed by autopilot, and returns the real seconds that it took.
    fn fly_to(&mut self, destination: Destination) -> f32 {
        self.order(Order::Autopilot(Some(destination))).unwrap();
        let mut real_s = 0.0;
        while self.run().autopilot().destination().is_some() && real_s < 60.0 {
            real_s += self.step_in_real_time();
            assert!(self.is_unharmed(), "{destination:?} at {}", self.square());
        }
        real_s
    }

    /// A copy of the run that has been through a save file.
    fn reloaded(&self) -> Self {
        let save = Save::from_bytes(&self.0.save().to_bytes().unwrap()).unwrap();
        Self(Game::load(CONTENT.clone(), save).unwrap())
    }

    /// Goes on from a save in the middle of a trip, which must play as the game itself does.
    fn resume_transit(&mut self) {
        assert!(self.is_in_transit());
        let mut resumed = self.reloaded();
        resumed.wait(0.2);
        self.wait(0.2);
        assert_eq!(resumed.0.state_hash(), self.0.state_hash());
        *self = resumed;
    }

    /// Resumes the trip from a save, and returns the real seconds until it is over.
    fn finish_transit(&mut self) -> f32 {
        self.resume_transit();
        let mut real_s = 0.0;
        while self.is_in_transit() {
            real_s += self.step_in_real_time();
            assert!(real_s < 1500.0);
        }
        let nearest = self.galaxy().nearest_system(self.run().navigator().position_ly());
        assert!(nearest.distance_ly(self.square()) <= 20.0);
        real_s
    }

    /// Refits the ship with a row of these parts on its nose.
    fn refit_adding(&mut self, kinds: &[&str]) -> Result<i64, Refusal> {
        let mut parts = self.ship().layout().design().parts().to_vec();
        let row = parts.iter().map(|part| part.at[1]).max().unwrap_or(0) + 1;
        let place = |(kind, x): (&&str, i32)| Placement::new(*kind, [x, row], Facing::Up);
        parts.extend(kinds.iter().zip(0..).map(place));
        self.refit(parts)
    }

    fn refit_without(&mut self, kind: &str) -> Result<i64, Refusal> {
        let parts = self.ship().layout().design().parts().iter();
        self.refit(parts.filter(|part| part.kind != kind).cloned().collect())
    }

    fn refit(&mut self, parts: Vec<Placement>) -> Result<i64, Refusal> {
        self.order(Order::Refit(Arc::new(Design::new("Test", parts, Vec::new()))))
    }
}
