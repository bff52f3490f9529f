//! Scenes of ships at rest, for the workshop, menus and the pictures that designs are shared in.

use glam::Vec2;
use hullsong_render::{Camera, Hull, Scene};
use hullsong_ship::Ship;

use crate::{
    Pose, exhaust,
    hulls::{self, Lighting},
    plates::plates_of,
};

const BACKDROP_SEED: u64 = 5;

/// How a part is drawn in a [`PreviewScene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartVisibility {
    /// The part looks as it does in flight.
    Solid,
    /// The part is grey and dim, so that others stand out.
    Dimmed,
    /// The part is translucent, as one that is about to be placed.
    Ghost,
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
        let camera = Camera::new(centre, (size.max_element() + 2.5) * 1.1);
        Self::new(camera, 0.0).with_glow(ship).with_parts(ship, |_| PartVisibility::Solid)
    }

    /// Adds a ship's aura and flames.
    pub fn with_glow(mut self, ship: &Ship) -> Self {
        let pose = Pose::as_designed(ship);
        hulls::draw_aura(ship, pose, 0.6, &mut self.scene);
        exhaust::draw_flames(ship, pose, &mut self.scene);
        self
    }

    /// Adds a ship's parts, each as `visibility` says for its index.
    pub fn with_parts(mut self, ship: &Ship, visibility: impl Fn(usize) -> PartVisibility) -> Self {
        let lighting_of = |part| match visibility(part) {
            PartVisibility::Solid => Some(Lighting::FULL),
            PartVisibility::Dimmed => Some(Lighting { power: 0.1, opacity: 0.5 }),
            PartVisibility::Ghost => Some(Lighting { opacity: 0.6, ..Lighting::FULL }),
            PartVisibility::Hidden => None,
        };
        let mut states = hulls::base_part_states(ship);
        hulls::update_part_states(ship, &mut states, lighting_of, self.scene.time_s);
        let hull = Hull::new(plates_of(ship.layout()), states.into());
        self.scene.hulls.push(Pose::as_designed(ship).place(hull));
        self
    }

    /// The finished scene.
    pub fn into_scene(self) -> Scene {
        self.scene
    }
}
