//! The renderer's draw calls and uploads, and what it caches from one frame to the next.

use glam::UVec2;
use hullsong_game::Game;
use hullsong_render::{Picture, Quality, RenderStats, Renderer, Scene};
use hullsong_scene::{ComfortOptions, PreviewScene};
use hullsong_ship::Ship;
use hullsong_shipgen::Role;

use crate::{
    pictures::GPU,
    support::{ObservedGame, ScenarioBuilder, content, enemy, player, stock},
};

const SIZE: UVec2 = UVec2::new(320, 180);
/// The place, the lights and the textures of one hull.
const POSE_BYTES: usize = 152;

fn renderer() -> Renderer {
    Renderer::new(&GPU, Picture::FORMAT, Quality::Low)
}

fn draw(scene: &Scene, renderer: &mut Renderer) -> RenderStats {
    renderer.draw(scene, &GPU.texture(SIZE, Picture::FORMAT).create_view(&Default::default()))
}

#[test]
fn ships_that_only_move_upload_only_their_poses() {
    let drifting = (0..6).map(|index| {
        enemy("vulture-10", "idle", [8.0 * index as f32, 0.0]).with("velocity", "[3, 1]")
    });
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 9.0, Vec::from_iter(drifting)));
    let mut renderer = renderer();
    let mut scene_after = |seconds| {
        observed.run(seconds);
        let mut scene = observed.scene(ComfortOptions::default());
        scene.glows_behind.clear();
        scene.glows_in_front.clear();
        scene.hulls.iter_mut().for_each(|hull| hull.fittings.clear());
        scene
    };
    let first = scene_after(0.1);
    let mut later = scene_after(0.5);
    let [whole, moved] = [&first, &later].map(|scene| draw(scene, &mut renderer));
    assert_eq!([whole.baked_reliefs, moved.baked_reliefs], [1, 0]);
    later.hulls.clear();
    let [whole, moved] = [whole, moved].map(|stats| stats.uploaded_bytes);
    assert_eq!(moved - draw(&later, &mut renderer).uploaded_bytes, 6 * POSE_BYTES);
    assert!(whole > 15 * moved, "{whole} and {moved}");
}

#[test]
fn a_ship_that_is_shot_to_pieces_is_never_baked_again() {
    let ships = [
        player("flagship-brawler", "ace").invulnerable(),
        enemy("hawk-8", "idle", [0.0, 8.0]),
        enemy("hawk-8", "idle", [0.0, 900.0]),
    ];
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 60.0, ships));
    let mut renderer = renderer();
    let mut has_seen_wreckage = false;
    let baked = Vec::from_iter((0..100).map(|_| {
        observed.run(0.1);
        let mut scene = observed.scene(ComfortOptions::default());
        scene.hulls.iter_mut().for_each(|hull| hull.fittings.clear());
        has_seen_wreckage |= scene.hulls.iter().any(|hull| hull.power == 0.0);
        draw(&scene, &mut renderer).baked_reliefs
    }));
    assert!(has_seen_wreckage);
    assert_eq!(baked.iter().sum::<u32>(), 2, "{baked:?}");
}

#[test]
fn when_the_atlas_is_full_the_oldest_ships_make_room_and_are_baked_again_as_needed() {
    let scene_of = |name: &str| {
        let mut scene = PreviewScene::portrait(&Ship::new(stock(name))).into_scene();
        scene.camera.height_m = 5.0;
        scene
    };
    let mut renderer = renderer();
    let first = scene_of("flagship-beam");
    let before = Picture::render_with(&mut renderer, &first, SIZE, &GPU).unwrap();
    assert_eq!(draw(&first, &mut renderer).baked_reliefs, 0);
    for role in Role::ALL.into_iter().filter(|&role| role != Role::Beam) {
        draw(&scene_of(&format!("flagship-{role}")), &mut renderer);
    }
    assert!(draw(&first, &mut renderer).baked_reliefs > 0);
    assert_alike(&Picture::render_with(&mut renderer, &first, SIZE, &GPU).unwrap(), &before);
}

/// Where a ship lies in the atlas changes how its texels' coordinates round, and no more.
fn assert_alike(one: &Picture, other: &Picture) {
    let differences = one.rgba().iter().zip(other.rgba()).map(|(one, other)| one.abs_diff(*other));
    assert!(differences.max() <= Some(4));
}

#[test]
fn the_armada_takes_few_draw_calls_and_looks_the_same_with_warm_caches() {
    let game = Game::scenario(content(), &content().read_stock_scenario("armada").unwrap());
    let mut observed = ObservedGame { game, scene_builder: Default::default() };
    let mut renderer = renderer();
    let mut uploaded_bytes = 0;
    for _ in 0..40 {
        observed.run(0.035);
        let mut scene = observed.scene(ComfortOptions::default());
        // Only the renderer's caches matter here, so nothing is left in view for a slow adapter to
        // fill.
        scene.camera.centre.x += 1e4;
        scene.glows_behind.clear();
        scene.particles.clear();
        scene.glows_in_front.clear();
        let stats = draw(&scene, &mut renderer);
        assert!(scene.hulls.len() >= 200 && (3..=12).contains(&stats.draw_calls), "{stats:?}");
        uploaded_bytes += stats.uploaded_bytes;
    }
    assert!(uploaded_bytes > 6_000_000, "the caches were never reallocated: {uploaded_bytes}");
    let scene = observed.scene(ComfortOptions::default());
    let fresh = Picture::render(&scene, SIZE, &GPU, Quality::Low).unwrap();
    assert_alike(&Picture::render_with(&mut renderer, &scene, SIZE, &GPU).unwrap(), &fresh);
}
