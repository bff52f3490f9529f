//! The camera and the player's aim: how large ships are on the screen, and what stays in view.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_arena::{Environment, Event as ArenaEvent};
use hullsong_bot::Bot;
use hullsong_game::{Difficulty, Event, Game, PlayerCommand};
use hullsong_pilot::{Aim, Helm, PilotKind, ShipId};
use hullsong_scene::{ActiveWarden, SceneBuilder};
use hullsong_ship::TICK_S;
use hullsong_shipgen::Role;

use crate::support::{
    ObservedGame, PS, ScenarioBuilder, ascii_ship, content, enemy, mean, player, run_of,
};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

fn step(observed: &mut ObservedGame, commands: &[PlayerCommand]) -> Vec<Event> {
    let ObservedGame { game, scene_builder } = observed;
    scene_builder.advance(TICK_S);
    let events = game.step(commands);
    scene_builder.observe(&events, game.view());
    scene_builder.update_camera(TICK_S, 1.0, SCREEN.x / SCREEN.y, game.view());
    scene_builder.take_feedback();
    events
}

fn is_on_screen(point: Vec2, scene_builder: &SceneBuilder) -> bool {
    (scene_builder.camera().to_screen(point, SCREEN) / SCREEN - 0.5).abs().max_element() < 0.5
}

#[derive(Clone, Copy)]
struct Frame {
    ship_px: f32,
    cell_px: f32,
    height_ps: f32,
    shows_target: bool,
}

/// The frame, if the player is within 10 PS of a target, and no Warden is awake. A Warden's
/// fight has a wider view, and so do its escorts.
fn fight_frame(ObservedGame { game, scene_builder }: &ObservedGame) -> Option<Frame> {
    let view = game.view();
    let (own, target) = (view.player()?, view.arena().vessel(scene_builder.target()?)?);
    let range_ps = own.motion().position.distance(target.motion().position) / view.arena().ps();
    let is_ordinary = target.is_piloted()
        && target.pilot().kind() != Some(PilotKind::Warden)
        && ActiveWarden::find(view).is_none();
    let cell_px = SCREEN.y / scene_builder.camera().height_m;
    (is_ordinary && range_ps < 10.0).then(|| Frame {
        ship_px: own.ship().layout().length_m() * cell_px,
        cell_px,
        height_ps: scene_builder.camera().height_m / view.arena().ps(),
        shows_target: is_on_screen(target.motion().position, scene_builder),
    })
}

#[test]
fn in_every_tier_the_bots_ship_is_90_pixels_long_and_a_cell_is_3_and_a_half() {
    let game = Game::run(content(), "camera", Difficulty::Easy);
    let mut observed = ObservedGame { game, scene_builder: SceneBuilder::default() };
    let bot = Bot::default().with_role(Some(Role::Beam));
    let mut tiers = BTreeMap::<_, Vec<_>>::new();
    while run_of(&observed.game).stats().outcome().is_none() {
        assert!(run_of(&observed.game).stats().minutes() < 300.0, "the bot has not won");
        tiers
            .entry(run_of(&observed.game).system().tier())
            .or_default()
            .extend(fight_frame(&observed));
        let commands = bot.decide(observed.game.view());
        step(&mut observed, &commands);
    }
    assert_eq!(tiers.len(), 10);
    assert_ships_are_large(tiers);
}

fn assert_ships_are_large(tiers: BTreeMap<u32, Vec<Frame>>) {
    for (tier, frames) in tiers {
        let median = |figure: fn(&Frame) -> f32| {
            let mut values = Vec::from_iter(frames.iter().map(figure));
            values.sort_by(f32::total_cmp);
            values[values.len() / 2]
        };
        let figures = [
            median(|frame| frame.ship_px),
            median(|frame| frame.cell_px),
            median(|frame| frame.height_ps),
        ];
        let shown = mean(frames.iter().map(|frame| f32::from(frame.shows_target)));
        println!("tier {tier}: ship, cell and height {figures:.1?}, target in view {shown:.2}");
        assert!(
            figures[0] >= 90.0 && figures[1] >= 3.5 && figures[2] <= 10.0 && shown > 0.85,
            "tier {tier}"
        );
    }
}

#[test]
fn the_camera_stays_on_a_kill_and_then_turns_to_the_next_target() {
    let gunner = player("duellist-laser", "script").with_script("{ seconds = 60, fire = true }");
    let ships = [gunner, enemy("fly-1", "idle", [0.0, 9.0]), enemy("fly-1", "idle", [10.0, -3.0])];
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 60.0, ships));
    let is_kill = |event: &Event| matches!(event, Event::Arena(ArenaEvent::Killed { .. }));
    assert!((0..1800).any(|_| step(&mut observed, &[]).iter().any(is_kill)));
    let wreck = Vec2::Y * 9.0 * PS;
    observed.run(1.5);
    assert!(is_on_screen(wreck, &observed.scene_builder));
    observed.run(3.0);
    assert!(!is_on_screen(wreck, &observed.scene_builder));
}

#[test]
fn aim_assist_goes_for_the_picked_part() {
    let armour = "AAAAAAAAAAAAAAA";
    let rows = [armour, "AAAAAAACAAAAAAA", armour, armour, armour, armour, "AK           KA"];
    let target = ascii_ship(&rows).replace("'armour'", "'armour-4'");
    let ships = [player("starter", "idle"), enemy(&target, "idle", [0.0, 5.0])];
    let scenario = ScenarioBuilder::new(1, 60.0, ships);
    let mut observed = ObservedGame::of(&scenario);
    observed.run(0.1);
    observed.scene_builder.choose_next_part(observed.game.view());
    let gun = observed.scene_builder.focused_part().unwrap();
    let survives = |focus| {
        let mut arena = scenario.arena();
        let helm = Helm {
            aim: Aim::Direction(Vec2::Y),
            triggers: [true, false],
            focus,
            ..Helm::default()
        };
        arena.take_helm(ShipId::default(), helm);
        (0..480).for_each(|_| _ = arena.step(&Environment::default()));
        let ship = arena.vessels()[1].ship();
        assert_eq!(ship.layout().parts()[gun].prototype().kind, "cannon");
        ship.has_part(gun)
    };
    assert!(survives(None) && !survives(observed.scene_builder.focus(observed.game.view())));
}

#[test]
fn the_target_is_the_enemy_that_the_player_fires_toward_even_if_every_shot_falls_short() {
    let target_after = |fires: bool| {
        let script = format!("{{ seconds = 60, fire = {fires} }}");
        let gunner = player("duellist-laser", "script").with_script(&script);
        let ships =
            [gunner, enemy("fly-1", "idle", [5.0, -3.0]), enemy("hawk-1", "idle", [0.0, 18.0])];
        let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 60.0, ships));
        observed.run(0.5);
        let arena = observed.game.view().arena();
        assert!(arena.all_stats().all(|(_, stats)| stats.damage_taken() == 0.0));
        arena.vessels().iter().position(|ship| Some(ship.id()) == observed.scene_builder.target())
    };
    assert_eq!([false, true].map(target_after), [Some(1), Some(2)]);
}
