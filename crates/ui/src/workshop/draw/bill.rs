//! What a refit adds to the picture: its price, and the ghost.

use egui::{Align2, Color32, Painter, Rect, vec2};
use hullsong_economy::Pixels;

use super::Sheet;
use crate::{
    bindings::Action,
    pen::Pen,
    sketch::Sketch,
    theme,
    workshop::{Workshop, refit::Refit},
};

const ROW_HEIGHT: f32 = 19.0;

impl Workshop {
    /// Draws it at the foot of `inner`, and returns the room that is left above.
    pub(super) fn draw_bill(&self, sheet: &mut Sheet, inner: Rect, refit: &Refit) -> Rect {
        let (rest, button) = inner.split_top_bottom_at_y(inner.bottom() - 36.0);
        let (rest, lines) = rest.split_top_bottom_at_y(rest.bottom() - 2.0 * ROW_HEIGHT - 8.0);
        sheet.button(button, "Apply and fly", Action::Apply);
        let Some(survey) = self.bench.survey() else { return rest };
        let (bill, left) = (refit.terms.bill(survey.layout()), refit.balance(survey));
        let cost = i128::from(refit.terms.purse().count()) - left;
        let size =
            |it: i128| Pixels::new(it.unsigned_abs().try_into().unwrap_or(u64::MAX)).to_string();
        let what = match (cost < 0, bill.repairs > Pixels::default()) {
            (true, _) => "Pays back",
            (false, true) => "Costs, with repairs",
            (false, false) => "Costs",
        };
        let (purse, colour) =
            if left < 0 { ("Pixels short", theme::DANGER) } else { ("Pixels left", theme::GOLD) };
        for (row, (name, figure, colour)) in
            [(what, cost, theme::BRIGHT), (purse, left, colour)].into_iter().enumerate()
        {
            let down = vec2(0.0, 3.0 + ROW_HEIGHT * row as f32);
            sheet.painter.write(
                lines.left_top() + down,
                Align2::LEFT_TOP,
                name,
                theme::ROW.in_colour(theme::DIM),
            );
            sheet.painter.write(
                lines.right_top() + down,
                Align2::RIGHT_TOP,
                &size(figure),
                theme::FIGURE.in_colour(colour),
            );
        }
        rest
    }

    /// The parts of the ghost whose cells are still empty.
    pub(super) fn draw_ghost(&self, painter: &Painter) {
        let Some(ghost) = self.refit.as_ref().and_then(|it| it.ghost.as_ref()) else { return };
        let mut faint = painter.clone();
        faint.set_opacity(0.5);
        for part in ghost.parts() {
            let centre = ghost.origin().as_vec2() + part.centre();
            if self.bench.draft().part_at(centre.floor().as_ivec2()).is_none() {
                let side = self.canvas.cell() * part.extent().max_element();
                let sketch =
                    Sketch::icon(part.prototype(), self.canvas.place(centre), side, part.forward());
                sketch.plate(&faint, Color32::TRANSPARENT, theme::DIM);
                sketch.sign(&faint);
            }
        }
    }
}
