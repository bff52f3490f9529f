//! What the renderer is handed, and what it keeps from one picture to the next.

use glam::UVec2;
use hullsong_game::Game;
use hullsong_render::{Cost, Picture, Quality, Renderer, Scene};
use hullsong_scene::Comfort;

use crate::{
    pictures::GPU,
    support::{Screening, Setup, content, enemy},
};

const SIZE: UVec2 = UVec2::new(320, 180);
const POSE_BYTES: usize = 32;

fn renderer() -> Renderer {
    Renderer::new(&GPU, Picture::FORMAT, Quality::Low)
}

fn cost_of(scene: &Scene, renderer: &mut Renderer) -> Cost {
    renderer.draw(scene, &GPU.texture(SIZE, Picture::FORMAT).create_view(&Default::default()))
}

#[test]
fn ships_that_only_move_upload_only_their_poses() {
    let drifting = (0..6)
        .map(|it| enemy("vulture-10", "idle", [8.0 * it as f32, 0.0]).with("velocity", "[3, 1]"));
    let (mut screening, mut renderer) =
        (Screening::of(&Setup::new(1, 9.0, Vec::from_iter(drifting))), renderer());
    let mut next = |seconds| {
        screening.run(seconds);
        let mut scene = screening.scene(Comfort::default());
        (scene.under, scene.over) = Default::default();
        scene
    };
    let (first, mut later) = (next(0.1), next(0.5));
    let [whole, moved] = [&first, &later].map(|it| cost_of(it, &mut renderer).uploaded_bytes);
    later.hulls.clear();
    assert_eq!(moved - cost_of(&later, &mut renderer).uploaded_bytes, 6 * POSE_BYTES);
    assert!(whole > 20 * moved, "{whole} and {moved}");
}

#[test]
fn the_armada_takes_few_draw_calls_and_looks_the_same_to_a_renderer_that_has_followed_it() {
    let game = Game::scenario(content(), &content().stage("armada").unwrap());
    let (mut screening, mut renderer) =
        (Screening { game, director: Default::default() }, renderer());
    let mut uploaded_bytes = 0;
    for _ in 0..40 {
        screening.run(0.035);
        let mut scene = screening.scene(Comfort::default());
        // Only what the renderer keeps matters here, and a software adapter is slow.
        scene.lens.centre.x += 1e4;
        (scene.under, scene.bursts, scene.over) = Default::default();
        let cost = cost_of(&scene, &mut renderer);
        assert!(scene.hulls.len() >= 200 && (3..=12).contains(&cost.draw_calls), "{cost:?}");
        uploaded_bytes += cost.uploaded_bytes;
    }
    assert!(uploaded_bytes > 6_000_000, "its buffers have not had to move: {uploaded_bytes}");
    let scene = screening.scene(Comfort::default());
    let fresh = Picture::of(&scene, SIZE, &GPU, Quality::Low).unwrap();
    assert!(Picture::by(&mut renderer, &scene, SIZE, &GPU).unwrap() == fresh);
}
