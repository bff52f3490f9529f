//! Parts as flat little pictures, for icons, thumbnails and the HUD.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;
use hullsong_ship::{Glyph, Layout, Outline, Prototype};

use crate::theme;

/// A cell smaller than this, in points, is a plain square with no glyph.
const TINY: f32 = 4.0;

/// One part, in its place on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Sketch<'a> {
    prototype: &'a Prototype,
    at: Pos2,
    /// One cell in the direction that the part faces, in points.
    ahead: egui::Vec2,
    is_flipped: bool,
}

impl<'a> Sketch<'a> {
    /// A part that fills a square with this `side`.
    pub(crate) fn icon(prototype: &'a Prototype, at: Pos2, side: f32, forward: Vec2) -> Self {
        let cell = side / f32::from(prototype.size[0].max(prototype.size[1]));
        Self { prototype, at, ahead: vec2(forward.x, -forward.y) * cell, is_flipped: false }
    }

    /// The parts of a ship, scaled to fill `rect` with cells of at most `largest` points.
    pub(crate) fn of_layout(
        layout: &'a Layout,
        rect: Rect,
        largest: f32,
    ) -> impl Iterator<Item = Self> {
        let size = layout.grid().size().as_vec2();
        let cell = (Vec2::new(rect.width(), rect.height()) / size).min_element().min(largest);
        let scaled = move |metres: Vec2| vec2(metres.x, -metres.y) * cell;
        layout.parts().iter().map(move |part| Self {
            prototype: part.prototype(),
            at: rect.center() + scaled(part.centre() - size / 2.0),
            ahead: scaled(part.forward()),
            is_flipped: part.is_flipped(),
        })
    }

    /// The screen position of a point that is `x` cells to starboard and `y` ahead of the part's centre.
    fn place(&self, x: f32, y: f32) -> Pos2 {
        self.at + vec2(-self.ahead.y, self.ahead.x) * x + self.ahead * y
    }

    /// Draws the part's plate and its glyph, undamaged.
    pub(crate) fn draw(&self, painter: &Painter, colour: Color32) {
        let fill = if self.prototype.glyph == Glyph::Armour { 0.45 } else { 0.16 };
        self.draw_plate(painter, colour.gamma_multiply(fill), colour.gamma_multiply(0.85));
        self.draw_glyph(painter);
    }

    pub(crate) fn draw_plate(&self, painter: &Painter, fill: Color32, edge: Color32) {
        let [x, y] = self.prototype.size.map(|cells| f32::from(cells) / 2.0 - 0.07);
        let x = if self.is_flipped { -x } else { x };
        let mut corners = vec![self.place(x, -y), self.place(-x, -y), self.place(-x, y)];
        if self.ahead.length() < TINY {
            painter.rect_filled(Rect::from_points(&corners), 0, fill.lerp_to_gamma(edge, 0.6));
            return;
        }
        corners.extend((self.prototype.outline != Outline::Wedge).then(|| self.place(x, y)));
        painter.add(Shape::convex_polygon(corners, fill, Stroke::new(0.9, edge)));
    }

    pub(crate) fn draw_glyph(&self, painter: &Painter) {
        if self.ahead.length() < TINY && self.prototype.glyph != Glyph::Core {
            return;
        }
        let cells = f32::from(self.prototype.size[0].min(self.prototype.size[1]));
        let width = cells * self.ahead.length();
        let place = |[x, y]: [f32; 2]| self.place(x * cells, y * cells);
        let line = |points: &[[f32; 2]], thickness: f32, colour: Color32| {
            let stroke = Stroke::new((thickness * width).max(0.8), colour);
            painter.line(points.iter().copied().map(place).collect(), stroke);
        };
        let dot = |radius: f32, colour| {
            _ = painter.circle_filled(self.at, (radius * width).max(1.5), colour)
        };
        let half_length = f32::from(self.prototype.size[1]) / cells / 2.0;
        let barrel = [[0.0, 0.4 - half_length], [0.0, half_length + 0.12]];
        match self.prototype.glyph {
            Glyph::Core => dot(0.3, Color32::WHITE),
            Glyph::Lens => line(&barrel, 0.13, theme::BRIGHT),
            Glyph::Barrel => line(&barrel, 0.3, theme::BRIGHT),
            Glyph::Nozzle => {
                let bell = [[-0.08, 0.22], [0.08, 0.22], [0.28, -0.32], [-0.28, -0.32]].map(place);
                painter.add(Shape::convex_polygon(bell.into(), theme::DIM, Stroke::NONE));
            }
            Glyph::Tank => line(&[[0.0, -0.27], [0.0, 0.27]], 0.26, theme::ORANGE),
            Glyph::Shells => {
                for x in [-0.2, 0.0, 0.2] {
                    line(&[[x, -0.23], [x, 0.23]], 0.11, theme::GOLD);
                }
            }
            Glyph::Bolt => {
                line(&[[0.08, 0.3], [-0.13, 0.0], [0.13, 0.0], [-0.08, -0.3]], 0.1, theme::VIOLET)
            }
            Glyph::Dynamo => dot(0.22, theme::VIOLET),
            Glyph::None | Glyph::Armour => {}
        }
        if let Some(drawing) = &self.prototype.drawing {
            let colour = theme::paint(drawing.colour());
            drawing.strokes().for_each(|ends| line(&ends.map(Into::into), 0.075, colour));
        }
    }
}
