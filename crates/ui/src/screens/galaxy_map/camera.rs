//! What part of the galaxy the map shows, and how it glides to another.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use egui::{Pos2, Rect};
use glam::DVec2;
use hullsong_galaxy::{Area, BridgeKind, CENTRE, SIDE_LY, Square};

/// The limits of the zoom, as the light-years that the height of the screen shows.
const MIN_HEIGHT_LY: f64 = 3.0;
pub(super) const MAX_HEIGHT_LY: f64 = 0.92 * SIDE_LY as f64;
/// A held key pans by this many heights of the screen a second.
const PAN_SPEED: f64 = 0.8;
/// A held key zooms by a factor of e this many times a second.
const ZOOM_SPEED: f64 = 3.2;
const ZOOM_PER_NOTCH: f64 = 1.5;

/// The mapping between the galaxy's light-years and the screen's points.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub(super) centre: DVec2,
    pub(super) height_ly: f64,
    pub(super) screen: Rect,
}

/// Where the map draws a system's star: at a fixed place within its square, so that a crowd of stars is
/// no lattice.
pub(super) fn star_position(system: Square) -> DVec2 {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(system.coords());
    let share =
        DVec2::new(f64::from(hash as u16), f64::from((hash >> 16) as u16)) / f64::from(u16::MAX);
    system.middle() + (share - 0.5) * 0.8
}

impl Viewport {
    /// Where `centre` is drawn. The panel at the right and the prompts push it off the middle.
    pub(super) fn middle(self) -> Pos2 {
        self.screen.center() - egui::vec2(self.screen.width() / 16.0, 14.0)
    }

    pub(super) fn ly_per_point(self) -> f64 {
        self.height_ly / f64::from(self.screen.height().max(1.0))
    }

    /// A place on the screen in doubles, since most of the galaxy can be very far off it.
    fn project(self, at: DVec2) -> DVec2 {
        (at - self.centre) / self.ly_per_point() * DVec2::new(1.0, -1.0)
            + DVec2::new(self.middle().x.into(), self.middle().y.into())
    }

    pub(super) fn to_screen(self, at: DVec2) -> Pos2 {
        self.project(at).as_vec2().to_array().into()
    }

    pub(super) fn to_galaxy(self, point: Pos2) -> DVec2 {
        let offset = point - self.middle();
        self.centre + DVec2::new(offset.x.into(), (-offset.y).into()) * self.ly_per_point()
    }

    /// What is in sight, or within a `margin` of so many points of it.
    pub(super) fn area(self, margin: f32) -> Area {
        let rect = self.screen.expand(margin);
        Area::between(self.to_galaxy(rect.min), self.to_galaxy(rect.max))
    }

    /// The part of the line between two systems that is on the screen.
    pub(super) fn clip_line(self, from: Square, to: Square) -> Option<[Pos2; 2]> {
        let start = self.project(star_position(from));
        let line = self.project(star_position(to)) - start;
        let size = DVec2::new(self.screen.width().into(), self.screen.height().into());
        let at_min = -start / line;
        let at_max = (size - start) / line;
        let enters = at_min.min(at_max).max_element().max(0.0);
        let leaves = at_min.max(at_max).min_element().min(1.0);
        let point = |share: f64| (start + line * share).as_vec2().to_array().into();
        (enters < leaves).then(|| [point(enters), point(leaves)])
    }
}

/// A named scale of the map: that of a group of systems, or of the whole galaxy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ZoomLevel {
    Galaxy,
    Group(BridgeKind),
}

impl ZoomLevel {
    /// Every level, from the widest down.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        [Self::Galaxy].into_iter().chain(BridgeKind::ALL.into_iter().rev().map(Self::Group))
    }

    pub(super) fn nearest(height_ly: f64) -> Self {
        let error = |level: &Self| (level.height_ly() / height_ly).ln().abs().to_bits();
        Self::all().min_by_key(error).unwrap_or(Self::Galaxy)
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Galaxy => "Galaxy",
            Self::Group(kind) => kind.title(),
        }
    }

    pub(super) fn height_ly(self) -> f64 {
        match self {
            Self::Galaxy => MAX_HEIGHT_LY,
            Self::Group(kind) => (1.5 * f64::from(kind.member_side_ly().max(3))).min(MAX_HEIGHT_LY),
        }
    }
}

pub(super) struct Camera {
    pub(super) viewport: Viewport,
    /// Where the viewport is gliding to.
    pub(super) target: DVec2,
    target_height_ly: f64,
    /// While the wheel zooms, this place in the galaxy stays under this point of the screen.
    pivot: Option<(DVec2, Pos2)>,
}

impl Camera {
    /// A camera that starts closer in than `height_ly`, and draws back to it.
    pub(super) fn new(target: DVec2, height_ly: f64) -> Self {
        let target_height_ly = height_ly.min(MAX_HEIGHT_LY);
        let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let viewport = Viewport { centre: target, height_ly: target_height_ly / 2.0, screen };
        Self { viewport, target, target_height_ly, pivot: None }
    }

    pub(super) fn glide_to(&mut self, target: Square, height_ly: f64) {
        *self = Self {
            target: star_position(target),
            target_height_ly: height_ly,
            pivot: None,
            ..*self
        };
    }

    pub(super) fn zoom_about(&mut self, pointer: Pos2, notches: f32) {
        self.pivot = Some((self.viewport.to_galaxy(pointer), pointer));
        self.target_height_ly /= ZOOM_PER_NOTCH.powf(notches.clamp(-8.0, 8.0).into());
    }

    pub(super) fn drag(&mut self, points: egui::Vec2) {
        self.target = self.viewport.to_galaxy(self.viewport.middle() - points);
        self.viewport.centre = self.target;
        self.pivot = None;
    }

    /// Moves on by some `seconds`, with keys or sticks held to `pan` and to `zoom_out`.
    pub(super) fn advance(&mut self, seconds: f64, pan: DVec2, zoom_out: f64) {
        let viewport = &mut self.viewport;
        self.target += pan * PAN_SPEED * viewport.height_ly * seconds;
        self.target_height_ly *= (zoom_out * ZOOM_SPEED * seconds).exp();
        self.target_height_ly = self.target_height_ly.clamp(MIN_HEIGHT_LY, MAX_HEIGHT_LY);
        self.pivot.take_if(|_| pan != DVec2::ZERO || zoom_out != 0.0);

        // On a long glide the view first draws back, so that the eye can follow.
        let height_ly = self.target_height_ly.max(1.2 * self.target.distance(viewport.centre));
        let ratio = height_ly.min(MAX_HEIGHT_LY) / viewport.height_ly;
        viewport.height_ly *= ratio.powf(1.0 - (-9.0 * seconds).exp());
        if let Some((place, point)) = self.pivot {
            viewport.centre += place - viewport.to_galaxy(point);
            self.target = viewport.centre;
        }
        // The wider the view, the nearer it keeps to the middle of the galaxy.
        let reach =
            f64::from(SIDE_LY) / 2.0 * (1.0 - (self.target_height_ly / MAX_HEIGHT_LY).powi(2));
        self.target = self.target.clamp(CENTRE.middle() - reach, CENTRE.middle() + reach);
        viewport.centre = viewport.centre.lerp(self.target, 1.0 - (-12.0 * seconds).exp());
    }
}
