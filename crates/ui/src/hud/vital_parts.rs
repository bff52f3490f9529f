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
        let block =
            |half_side, colour| Shape::rect_filled(Rect::from_pos(at).expand(half_side), 0, colour);
        match self {
            Self::Core => [(4.0, theme::NIGHT), (1.8, theme::BRIGHT)]
                .map(|stroke| Shape::circle_stroke(at, 4.5, stroke)),
            Self::Gun => [(8.0, theme::NIGHT), (5.2, theme::GOLD)]
                .map(|(size, colour)| arrowhead(at, vec2(0.0, -size), colour)),
            Self::Engine => [block(3.6, theme::NIGHT), block(2.3, theme::ACCENT)],
        }
    }
}

/// The cross on a vital part that has been destroyed.
pub(super) fn lost_mark(at: Pos2) -> impl Iterator<Item = Shape> {
    [(4.0, theme::NIGHT), (1.8, theme::DANGER)].into_iter().flat_map(move |stroke| {
        [vec2(3.5, 3.5), vec2(3.5, -3.5)]
            .map(|arm| Shape::line_segment([at - arm, at + arm], stroke))
    })
}
