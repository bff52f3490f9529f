//! What the renderer draws, read back pixel by pixel.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3};
use hullsong_render::{Camera, Glow, Gpu, ParticleBurst, ParticleKind, Picture, Quality, Scene};
use hullsong_scene::ComfortOptions;

use crate::support::{ObservedGame, ScenarioBuilder, enemy, mean, player};

const SIZE: UVec2 = UVec2::new(640, 360);

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| {
    Gpu::headless().expect("a Vulkan driver is installed, as scripts/test sees to")
});

/// A picture in greyscale, from 0 to 255.
pub(crate) struct Greyscale {
    camera: Camera,
    pixels: Vec<f32>,
}

impl Greyscale {
    pub(crate) fn of(scene: &Scene) -> Self {
        Self::at_quality(scene, Quality::Low)
    }

    fn at_quality(scene: &Scene, quality: Quality) -> Self {
        let picture = Picture::render(scene, SIZE, &GPU, quality).expect("the scene renders");
        let grey = |rgb: &[u8]| 0.3 * rgb[0] as f32 + 0.59 * rgb[1] as f32 + 0.11 * rgb[2] as f32;
        Self { camera: scene.camera, pixels: picture.rgba().chunks(4).map(grey).collect() }
    }

    pub(crate) fn at(&self, point: Vec2) -> f32 {
        let pixel = self.camera.to_screen(point, SIZE.as_vec2()).as_uvec2();
        self.pixels[(pixel.y * SIZE.x + pixel.x) as usize]
    }

    /// The coordinates of the pixels that are clearly lighter or darker than in `other`.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Vec2> {
        let differs = |index: &usize| (self.pixels[*index] - other.pixels[*index]).abs() > 24.0;
        let place =
            |index: usize| UVec2::new(index as u32 % SIZE.x, index as u32 / SIZE.x).as_vec2();
        (0..self.pixels.len()).filter(differs).map(place).collect()
    }
}

fn empty_space(height_m: f32) -> Scene {
    Scene::new(Camera::new(Vec2::ZERO, height_m), 1)
}

#[test]
fn space_is_dark_and_starry_and_each_seed_has_its_own() {
    let [first, again, second] =
        [1, 1, 2].map(|seed| Greyscale::of(&Scene::new(empty_space(100.0).camera, seed)));
    assert!(first.pixels == again.pixels);
    assert!(first.differences(&second).len() > first.pixels.len() / 20);
    assert!((15.0..60.0).contains(&mean(first.pixels.iter().copied())));
    let is_star = |neighbours: &&[f32]| neighbours[1] > neighbours[0].min(neighbours[2]) + 20.0;
    assert!(first.pixels.windows(3).filter(is_star).count() > 50);
}

#[test]
fn light_brighter_than_white_blooms_at_either_quality() {
    for quality in [Quality::Low, Quality::High] {
        let beside = |light: f32| {
            let mut scene = empty_space(100.0);
            scene.glows_in_front.push(Glow::halo(Vec2::ZERO, 3.0, Vec3::splat(light)));
            Greyscale::at_quality(&scene, quality).at(Vec2::X * 5.0)
        };
        let [none, white, blinding] = [0.0, 1.0, 30.0].map(beside);
        assert!(blinding > white + 25.0 && white < none + 15.0, "{none}, {white}, {blinding}");
    }
}

#[test]
fn sparks_fly_outward_and_go_out() {
    let empty = Greyscale::of(&empty_space(100.0));
    let reach_px = |age_s| {
        let mut scene = empty_space(100.0);
        // The sparks are fast, so that they soon outrun the bloom of their own first heap.
        let mut burst = ParticleBurst::new(ParticleKind::Spark, 0.4, 1.0, Vec3::splat(3.0))
            .thrown(Vec2::ZERO, 140.0);
        burst.advance(age_s);
        scene.particles.extend((0..4).map(|seed| burst.with_seed(seed)));
        let lit = Greyscale::of(&scene).differences(&empty).into_iter();
        lit.map(|pixel| pixel.distance(SIZE.as_vec2() / 2.0)).fold(0.0, f32::max)
    };
    let [early, later, spent] = [0.05, 0.4, 1.0].map(reach_px);
    assert!(early > 0.0 && later > 2.0 * early && spent == 0.0, "{early}, {later}, {spent}");
}

#[test]
fn any_size_draws_up_to_the_adapters_limit() {
    let limit = GPU.largest_side_px();
    for (asked, drawn) in
        [([0, 0], [1, 1]), ([1601, 901], [1601, 901]), ([limit + 1, 3], [limit, 3])]
    {
        let picture =
            Picture::render(&empty_space(100.0), asked.into(), &GPU, Quality::Low).unwrap();
        assert_eq!(picture.size().to_array(), drawn);
        assert!(picture.rgba().chunks(4).all(|pixel| pixel[..3] != [0; 3] && pixel[3] == 255));
    }
}

#[test]
fn the_camera_holds_the_player_and_a_circling_fly_and_both_are_lit() {
    let ships = [player("starter", "idle").invulnerable(), enemy("fly-1", "fly", [8.0, 0.0])];
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 60.0, ships));
    for _ in 0..6 {
        observed.run(3.0);
        let grey = Greyscale::of(&observed.scene(ComfortOptions::default()));
        for vessel in observed.game.view().arena().vessels() {
            let layout = vessel.ship().layout();
            let core = vessel.to_arena(layout.parts()[layout.core().unwrap()].centre());
            let on_screen = grey.camera.to_screen(core, SIZE.as_vec2()) / SIZE.as_vec2();
            assert!((on_screen - 0.5).abs().max_element() < 0.48, "{on_screen}");
            assert!(grey.at(core) > 150.0, "{}", grey.at(core));
        }
    }
}

#[test]
fn shake_and_flashes_can_be_turned_off() {
    let ships = [player("starter", "idle"), enemy("vulture-2", "vulture", [0.0, 4.0])];
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 60.0, ships));
    let effects_off = ComfortOptions { shake: false, flashes: false };
    let mut shaken = false;
    let mut reddened = false;
    for _ in 0..100 {
        observed.run(0.05);
        let usual = observed.scene(ComfortOptions::default());
        let calm = observed.scene(effects_off);
        assert!(calm.camera == observed.scene_builder.camera() && calm.damage_vignette == 0.0);
        shaken |= usual.camera != calm.camera;
        reddened |= usual.damage_vignette > 0.0;
    }
    assert!(shaken && reddened);
}
