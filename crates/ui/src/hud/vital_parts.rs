//! The marks that pick out a ship's guns, engines and core. Each has its own shape and a dark edge,
//! so that it reads on any paint.

use hullsong_ship::Part;

use crate::prelude::*;

/// A part that decides whether a ship can fight on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vital {
    Core,
    Gun,
    Engine,
}

impl Vital {
    pub(super) fn of(part: &Part) -> Option<Self> {
        let machines = part.machines();
        let kinds = [
            (machines.core, Self::Core),
            (machines.gun.is_some(), Self::Gun),
            (machines.rocket.is_some(), Self::Engine),
        ];
        kinds.into_iter().find_map(|(is_so, vital)| is_so.then_some(vital))
    }

    /// A ring for the core, a triangle for a gun and a square for an engine, each over its edge.
    pub(super) fn mark(self, at: Pos2) -> [Shape; 2] {
        let colour = match self {
            Self::Core => theme::BRIGHT,
            Self::Gun => theme::GOLD,
            Self::Engine => theme::ACCENT,
        };
        [self.shape(at, 2.0, theme::NIGHT), self.shape(at, 0.0, colour)]
    }

    /// The mark of a part that has been destroyed: the same shape, hollow, red and struck through.
    pub(super) fn lost_mark(self, at: Pos2) -> [Shape; 3] {
        let arm = vec2(6.5, -6.5);
        [
            self.shape(at, 2.0, theme::DANGER),
            self.shape(at, 0.6, theme::NIGHT),
            Shape::line_segment([at - arm, at + arm], (1.6, theme::DANGER)),
        ]
    }

    /// The mark's shape, grown by `margin` on every side.
    fn shape(self, at: Pos2, margin: f32, colour: Color32) -> Shape {
        match self {
            Self::Core => Shape::circle_stroke(at, 4.5, (1.8 + 1.2 * margin, colour)),
            Self::Gun => arrowhead(at, vec2(0.0, -5.5 - 1.9 * margin), colour),
            Self::Engine => Shape::rect_filled(Rect::from_pos(at).expand(2.5 + margin), 0, colour),
        }
    }
}
