//! What the map shows of the run: the course, and the systems that the player knows.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::DVec2;
use hullsong_galaxy::{CENTRE, Square};
use hullsong_game::{RunView, Site};

use super::{Lens, Map};
use crate::{pen::Pen, theme};

/// Marks closer together than this would hide each other, and only the more important is drawn.
const APART: f32 = 15.0;

impl Map {
    /// The systems that have a mark, the most important first.
    pub(super) fn marked(&self, run: RunView) -> Vec<Square> {
        let landmarks =
            [run.at(), self.picked, run.galaxy().home(), CENTRE, run.timetable().stop].into_iter();
        let own = landmarks
            .chain(run.notes().map(|it| it.0))
            .chain(run.guarded_gates())
            .chain(run.markers().map(|it| it.0))
            .chain(run.happenstances().filter_map(|it| it.story.goal));
        let known = own
            .chain(run.course().iter().copied())
            .chain(run.visited())
            .chain(run.seen().filter(|&it| run.knows_the_address(it)));
        let shops = run.seen().filter(|&it| run.has_shop(it) == Some(true));
        let in_sight =
            |it: &Square| self.shown.screen.expand(20.0).contains(self.shown.place(it.middle()));
        let mut marked: Vec<Square> = Vec::new();
        for square in known.chain(shops).chain(run.seen()).filter(in_sight) {
            if marked.iter().all(|it| it.distance_ly(square) / self.shown.point_ly() > APART.into())
            {
                marked.push(square);
            }
        }
        marked
    }

    pub(super) fn draw_marks(&self, painter: &Painter, run: RunView, has_sights: bool) {
        let (lens, here) = (self.shown, run.at());
        self.draw_territories(painter, run);
        for bridge in run.bridges() {
            let colour =
                if run.is_shut(*bridge) { theme::DANGER } else { theme::of_bridge(bridge.kind) };
            painter.extend(
                segment(lens, here, bridge.to)
                    .map(|it| Shape::line_segment(it, (1.0, colour.gamma_multiply(0.5)))),
            );
        }
        for ends in run.known_wormholes().filter_map(|[from, to]| segment(lens, from, to)) {
            painter.extend(Shape::dotted_line(&ends, theme::VIOLET, 6.0, 1.2));
        }
        for ends in self.route.windows(2).filter_map(|it| segment(lens, it[0], it[1])) {
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.3, theme::GOLD), 6.0, 5.0));
        }
        // The way that the ship has come is solid, and the way ahead is dashed.
        for ends in run.trail().filter_map(|[from, to]| segment(lens, from, to)) {
            for (width, strength) in [(6.0, 0.12), (1.6, 0.9)] {
                painter
                    .line_segment(ends, Stroke::new(width, theme::ACCENT.gamma_multiply(strength)));
            }
        }
        for ends in run.course().windows(2).filter_map(|it| segment(lens, it[0], it[1])) {
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.6, theme::ACCENT), 9.0, 5.0));
        }
        let marked = self.marked(run);
        let mut taken: Vec<_> = marked
            .iter()
            .map(|it| Rect::from_center_size(lens.place(it.middle()), vec2(14.0, 14.0)))
            .collect();
        taken.extend(self.panels());
        for &square in &marked {
            let at = lens.place(square.middle());
            draw_signs(painter, at, square, run);
            self.draw_name(painter, at, square, run, &mut taken);
        }
        for (square, radius, colour) in
            [(here, 10.0, theme::ACCENT), (self.picked, 13.0, theme::GOLD)]
        {
            painter.circle_stroke(lens.place(square.middle()), radius, Stroke::new(1.6, colour));
        }
        for way in [egui::Vec2::UP, egui::Vec2::DOWN, egui::Vec2::LEFT, egui::Vec2::RIGHT]
            .into_iter()
            .filter(|_| has_sights)
        {
            painter.line_segment(
                [17.0, 24.0].map(|it| lens.middle() + way * it),
                Stroke::new(1.0, theme::DIM),
            );
        }
    }

    /// A circle with its people's name, and a pennant where their ships are.
    fn draw_territories(&self, painter: &Painter, run: RunView) {
        for (index, people) in run.known_peoples() {
            let (colour, radius) =
                (theme::paint(people.colours[0]), (people.reach_ly / self.shown.point_ly()) as f32);
            let middle = self.shown.place(people.capital.middle());
            if (12.0..4000.0).contains(&radius) {
                painter.circle(
                    middle,
                    radius,
                    colour.gamma_multiply(0.05),
                    Stroke::new(1.2, colour.gamma_multiply(0.6)),
                );
                let top = middle - vec2(0.0, radius + 4.0);
                if self.shown.screen.shrink(60.0).contains(top)
                    && radius > 40.0
                    && self.panels().iter().all(|it| !it.expand(50.0).contains(top))
                {
                    painter.write(
                        top,
                        Align2::CENTER_BOTTOM,
                        &format!("THE {}", people.name.to_uppercase()),
                        theme::CAPTION.in_colour(colour),
                    );
                }
                if let Some(at) = run.relation(index).map(|it| self.shown.place(it.convoy.middle()))
                {
                    painter.add(Shape::convex_polygon(
                        [[-17.0, -8.0], [-9.0, -12.0], [-17.0, -16.0]]
                            .map(|it| at + egui::Vec2::from(it))
                            .into(),
                        colour,
                        Stroke::NONE,
                    ));
                }
            }
        }
    }

    fn draw_name(
        &self,
        painter: &Painter,
        at: Pos2,
        square: Square,
        run: RunView,
        taken: &mut Vec<Rect>,
    ) {
        let (name, is_next) =
            (run.galaxy().name(square), run.bridges().iter().any(|it| it.to == square));
        let (text, face) = match run.outlook(square).filter(|it| is_next && it.enemies > 0) {
            _ if square == run.at() => {
                (format!("You · {}", run.name()), theme::FIGURE.in_colour(theme::ACCENT))
            }
            _ if let Some(it) = run.markers().find(|it| it.0 == square) => {
                (it.1.title.clone(), theme::LABEL.in_colour(theme::LIME))
            }
            _ if square == self.picked => (name, theme::FIGURE.in_colour(theme::GOLD)),
            _ if square == run.galaxy().home() => (format!("Home · {name}"), theme::LABEL),
            Some(outlook) => {
                (format!("{name} · {}", outlook.enemies), theme::LABEL.in_colour(theme::BRIGHT))
            }
            None => (name, theme::LABEL),
        };
        let line = painter.set_line(&text, face);
        let sides = [
            (Align2::LEFT_CENTER, vec2(17.0, 0.0)),
            (Align2::RIGHT_CENTER, vec2(-17.0, 0.0)),
            (Align2::CENTER_TOP, vec2(0.0, 15.0)),
        ];
        let is_free = |rect: &Rect| {
            self.shown.screen.contains_rect(*rect)
                && taken.iter().all(|it| !it.intersects(rect.expand(1.0)))
        };
        if let Some(rect) = sides
            .into_iter()
            .map(|(anchor, offset)| anchor.anchor_size(at + offset, line.size()))
            .find(is_free)
        {
            painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3, theme::NIGHT.gamma_multiply(0.55));
            painter.galley(rect.min, line, face.colour);
            taken.push(rect);
        }
    }
}

/// Each is told by its shape, and not by its colour alone.
#[derive(Clone, Copy)]
pub(super) enum Sign {
    Seen,
    Explored,
    Shop,
    Warden,
    Note,
    Gate,
    Wanderer,
    Wormhole,
}

impl Sign {
    pub(super) const LEGEND: [(Self, &str); 8] = [
        (Self::Seen, "Seen"),
        (Self::Explored, "Explored"),
        (Self::Shop, "Shop"),
        (Self::Warden, "Warden"),
        (Self::Note, "Note"),
        (Self::Gate, "Known gate"),
        (Self::Wanderer, "Wanderer"),
        (Self::Wormhole, "Wormhole"),
    ];

    pub(super) fn draw(self, painter: &Painter, at: Pos2) {
        let outline = |corners: &[[f32; 2]], colour: Color32| {
            painter.add(Shape::closed_line(
                corners.iter().map(|&[x, y]| at + vec2(x, y)).collect(),
                Stroke::new(1.5, colour),
            ));
        };
        match self {
            Self::Seen => _ = painter.circle_stroke(at, 4.0, Stroke::new(1.1, theme::BRIGHT)),
            Self::Explored => _ = painter.circle_filled(at, 4.2, theme::ACCENT),
            Self::Shop => outline(&[[0.0, -9.0], [9.0, 0.0], [0.0, 9.0], [-9.0, 0.0]], theme::GOLD),
            Self::Warden => outline(&[[0.0, -11.0], [9.5, 6.0], [-9.5, 6.0]], theme::DANGER),
            Self::Gate => outline(
                &[[-7.0, -7.0], [7.0, -7.0], [7.0, 7.0], [-7.0, 7.0]],
                theme::of_site(Site::Stargate).gamma_multiply(0.7),
            ),
            Self::Wanderer => {
                _ = painter.circle(
                    at,
                    10.0,
                    theme::LIME.gamma_multiply(0.15),
                    Stroke::new(1.0, theme::LIME),
                )
            }
            Self::Wormhole => painter.extend(Shape::dotted_line(
                &[at - vec2(9.0, 0.0), at + vec2(10.0, 0.0)],
                theme::VIOLET,
                6.0,
                1.2,
            )),
            Self::Note => {
                painter.vline(at.x, at.y - 18.0..=at.y - 4.0, Stroke::new(1.5, theme::LIME));
                painter.rect_filled(
                    Rect::from_min_size(at - vec2(0.0, 18.0), vec2(8.0, 6.0)),
                    0,
                    theme::LIME,
                );
            }
        }
    }
}

fn draw_signs(painter: &Painter, at: Pos2, square: Square, run: RunView) {
    let signs = [
        (if run.is_explored(square) { Sign::Explored } else { Sign::Seen }, true),
        (Sign::Shop, run.has_shop(square) == Some(true)),
        (Sign::Warden, run.guarded_gates().any(|it| it == square)),
        (Sign::Gate, run.knows_the_address(square)),
        (Sign::Wanderer, run.has_site(square, Site::Wanderer)),
        (
            Sign::Note,
            run.notes().any(|it| it.0 == square)
                || run.markers().any(|it| it.0 == square)
                || run.happenstances().any(|it| it.story.goal == Some(square)),
        ),
    ];
    signs.into_iter().filter(|it| it.1).for_each(|(sign, _)| sign.draw(painter, at));
}

/// As much of the line between two systems as is on the screen.
fn segment(lens: Lens, from: Square, to: Square) -> Option<[Pos2; 2]> {
    let (start, line) =
        (lens.exact(from.middle()), lens.exact(to.middle()) - lens.exact(from.middle()));
    let size = DVec2::new(lens.screen.width().into(), lens.screen.height().into());
    let (a, b) = (-start / line, (size - start) / line);
    let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
    (enters < leaves)
        .then(|| [enters, leaves].map(|it| (start + line * it).as_vec2().to_array().into()))
}
