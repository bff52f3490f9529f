//! What each encounter has to say, and how to be rid of a threat.

use egui::{Align2, Painter, Pos2, Rect, Shape, vec2};
use hullsong_game::{Happenstance, RunView};

use crate::{pen::Pen, theme, words::in_a_row};

const WIDTH: f32 = 290.0;
const MOST_SHOWN: usize = 2;
/// An ending is shown for this long, and so are a people's greeting and a quiet stage of what
/// follows the ship.
const LINGERS_S: f32 = 14.0;

/// Draws them from the top right `corner` down, and returns the room that they took.
pub(super) fn draw(painter: &Painter, mut corner: Pos2, run: RunView) -> Rect {
    let mut all = Rect::NOTHING;
    let is_quiet = |it: &Happenstance| {
        it.stage.is_an_ending()
            || it.story.people.is_some() && it.way_out().is_none() && it.left_s().is_none()
            || it.encounter.follows && it.story.goal.is_none() && it.stage.choices.is_empty()
    };
    for it in run
        .happenstances()
        .rev()
        .filter(|it| it.stage_s() < LINGERS_S || !is_quiet(it))
        .take(MOST_SHOWN)
    {
        let way_out = it.way_out();
        let colour = if way_out.is_some() { theme::ORANGE } else { theme::ACCENT };
        let left = it.left_s().map(|it| format!("{:.0} s", it.ceil()));
        let title = in_a_row([run.title_of(it).to_uppercase()].into_iter().chain(left));
        let backing = painter.add(Shape::Noop);
        let lines = [
            (Some(title.as_str()), theme::CAPTION.in_colour(colour), 2),
            (Some(&it.story.text), theme::ROW, 5),
            (way_out, theme::LABEL.in_colour(colour), 2),
        ];
        let start = Rect::from_min_size(corner - vec2(WIDTH + 10.0, 0.0), vec2(WIDTH, 0.0));
        let room = lines.into_iter().fold(start, |room, (text, face, rows)| {
            text.map_or(room, |it| {
                room.union(painter.write_within(
                    room.left_bottom() + vec2(0.0, 5.0),
                    Align2::LEFT_TOP,
                    it,
                    face,
                    (WIDTH, rows),
                ))
            })
        });
        let panel = room.expand2(vec2(10.0, 6.0));
        painter.set(backing, Shape::rect_filled(panel, 4, theme::PANEL));
        painter.rect_filled(panel.with_max_x(panel.left() + 2.0), 0, colour);
        (corner.y, all) = (panel.bottom() + 14.0, all.union(panel));
    }
    all
}
