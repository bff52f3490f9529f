//! The renderer's draw calls and uploads, and what it caches from one frame to the next.

use glam::UVec2;
use hullsong_game::Game;
use hullsong_render::{Picture, Quality, RenderStats, Renderer, Scene};
use hullsong_scene::ComfortOptions;

use crate::{
    pictures::GPU,
    support::{ObservedGame, ScenarioBuilder, content, enemy},
};

const SIZE: UVec2 = UVec2::new(320, 180);
const POSE_BYTES: usize = 32;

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
        scene
    };
    let first = scene_after(0.1);
    let mut later = scene_after(0.5);
    let [whole, moved] = [&first, &later].map(|scene| draw(scene, &mut renderer).uploaded_bytes);
    later.hulls.clear();
    assert_eq!(moved - draw(&later, &mut renderer).uploaded_bytes, 6 * POSE_BYTES);
    assert!(whole > 20 * moved, "{whole} and {moved}");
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
    assert!(Picture::render_with(&mut renderer, &scene, SIZE, &GPU).unwrap() == fresh);
}
