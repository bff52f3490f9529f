//! A design at rest, for the workshop and for pictures to share.

use glam::Vec2;
use hullsong_render::{Hull, Lens, Scene};
use hullsong_ship::Ship;

use crate::{
    Pose, exhaust,
    hulls::{self, Look},
    plating::plates_of,
};

const BACKDROP: u64 = 5;

/// How a part of a [`Mockup`] is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Showing {
    /// As it would fly.
    Solid,
    /// Grey and dim, so that others stand out.
    Dimmed,
    /// See-through, as something that is not there yet.
    Ghost,
    /// Not at all.
    Hidden,
}

/// Ships nose up in quiet space, where a metre is a cell of the design.
#[derive(Clone, Debug)]
pub struct Mockup(Scene);

impl Mockup {
    /// Nothing but the stars.
    pub fn new(lens: Lens, time_s: f32) -> Self {
        let mut scene = Scene::new(lens, BACKDROP);
        (scene.time_s, scene.has_planet, scene.nebula) = (time_s, false, 0.35);
        Self(scene)
    }

    /// Next to nothing at all, for a map to lie on.
    pub fn void() -> Scene {
        let mut scene = Self::new(Lens::new(Vec2::ZERO, 100.0), 0.0).0;
        (scene.nebula, scene.has_stars) = (0.16, false);
        scene
    }

    /// The whole of one ship, filling a square picture.
    pub fn portrait(ship: &Ship) -> Self {
        let size = ship.layout().grid().size().as_vec2();
        let centre = ship.layout().origin().as_vec2() + size / 2.0 + Vec2::Y * 0.2;
        let lens = Lens::new(centre, (size.max_element() + 2.5) * 1.1);
        Self::new(lens, 0.0).with_light_of(ship).with_parts(ship, |_| Showing::Solid)
    }

    /// With a ship's aura and flames.
    pub fn with_light_of(mut self, ship: &Ship) -> Self {
        hulls::draw_aura(ship, Pose::as_designed(ship), 0.6, &mut self.0);
        exhaust::draw_flames(ship, Pose::as_designed(ship), &mut self.0);
        self
    }

    /// With a ship's parts, each as `showing` says of its index.
    pub fn with_parts(mut self, ship: &Ship, showing: impl Fn(usize) -> Showing) -> Self {
        let look = |part| match showing(part) {
            Showing::Solid => Some(Look::PLAIN),
            Showing::Dimmed => Some(Look { power: 0.1, opacity: 0.5 }),
            Showing::Ghost => Some(Look { opacity: 0.6, ..Look::PLAIN }),
            Showing::Hidden => None,
        };
        let mut wear = hulls::bare(ship);
        hulls::dress(ship, &mut wear, look, self.0.time_s);
        self.0
            .hulls
            .push(Pose::as_designed(ship).place(Hull::new(plates_of(ship.layout()), wear.into())));
        self
    }

    /// The picture.
    pub fn into_scene(self) -> Scene {
        self.0
    }
}
