//! Scenes of ships at rest, for the workshop, menus and the pictures that designs are shared in.

use glam::{Vec2, Vec3};
use hullsong_render::{Camera, CellState, Hull, Scene};
use hullsong_ship::Ship;

use crate::{Pose, exhaust, ship_model::ShipModel};

const BACKDROP_SEED: u64 = 5;
const DIMMED_GREY: Vec3 = Vec3::splat(0.09);

/// How a part is drawn in a [`PreviewScene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartVisibility {
    /// The part looks as it does in flight.
    Solid,
    /// The part is grey and dim, so that others stand out.
    Dimmed,
    /// The part is not drawn.
    Hidden,
}

/// Builds a scene of ships nose up on a quiet backdrop. One metre is one cell of a design.
#[derive(Clone, Debug)]
pub struct PreviewScene {
    scene: Scene,
}

impl PreviewScene {
    /// A preview with only stars and a dim nebula in it.
    pub fn new(camera: Camera, time_s: f32) -> Self {
        let scene = Scene {
            time_s,
            has_backdrop_planet: false,
            nebula_brightness: 0.35,
            ..Scene::new(camera, BACKDROP_SEED)
        };
        Self { scene }
    }

    /// A nearly black scene with no stars, for a map to be drawn over.
    pub fn blank() -> Scene {
        let scene = Self::new(Camera::new(Vec2::ZERO, 100.0), 0.0).scene;
        Scene { nebula_brightness: 0.16, has_backdrop_stars: false, ..scene }
    }

    /// A preview of one whole ship, which fills a square picture.
    pub fn portrait(ship: &Ship) -> Self {
        let size = ship.layout().grid().size().as_vec2();
        let centre = ship.layout().origin().as_vec2() + size / 2.0 + Vec2::Y * 0.2;
        let camera = Camera::new(centre, (size.max_element() + 3.5) * 1.1);
        let mut preview = Self::new(camera, 0.0).with_parts(ship, |_| PartVisibility::Solid);
        if ship.layout().is_piloted() {
            exhaust::draw_idle_flames(ship, Pose::as_designed(ship), &mut preview.scene);
        }
        preview
    }

    /// Adds a ship and its flames, with each part as `visibility` says for its index.
    pub fn with_parts(mut self, ship: &Ship, visibility: impl Fn(usize) -> PartVisibility) -> Self {
        let model = ShipModel::new(ship.layout());
        let mut states = model.part_states(ship);
        for (part, state) in states.iter_mut().enumerate() {
            match visibility(part) {
                PartVisibility::Solid => {}
                PartVisibility::Dimmed => *state = state.with_lights(0.0).with_tint(DIMMED_GREY),
                PartVisibility::Hidden => *state = CellState::HIDDEN,
            }
        }
        let pose = Pose::as_designed(ship);
        exhaust::draw_flames(ship, pose, &mut self.scene);
        self.scene.hulls.push(pose.place(model.hull(ship, &states)));
        self
    }

    /// Adds those of a ship's parts that `is_included`, see-through at this `opacity`.
    pub fn with_ghost(
        mut self,
        ship: &Ship,
        opacity: f32,
        is_included: impl Fn(usize) -> bool,
    ) -> Self {
        let model = ShipModel::of_some_parts(ship.layout(), is_included);
        let hull = Hull { opacity, ..model.hull(ship, &model.part_states(ship)) };
        self.scene.hulls.push(Pose::as_designed(ship).place(hull));
        self
    }

    /// The finished scene.
    pub fn into_scene(self) -> Scene {
        self.scene
    }
}
