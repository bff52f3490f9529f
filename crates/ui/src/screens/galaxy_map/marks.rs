//! What the galaxy map shows of the run: routes, territories and the systems that the player knows.

use hullsong_encounter::People;
use hullsong_galaxy::{CENTRE, Square};
use hullsong_game::Site;

use super::{
    Selection,
    camera::{Viewport, star_position},
};
use crate::prelude::*;

/// Marks closer than this many points would hide each other, so only the more important is drawn.
const MIN_GAP: f64 = 15.0;

pub(super) struct Marks<'a> {
    viewport: Viewport,
    selection: &'a Selection,
    run: RunView<'a>,
    /// The systems in sight that have a mark, the most important first.
    pub(super) systems: Vec<Square>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(viewport: Viewport, selection: &'a Selection, run: RunView<'a>) -> Self {
        let map = run.map();
        let wanderer = run.navigator().timetable().stop;
        let landmarks =
            [run.system().square(), selection.system, run.galaxy().home(), CENTRE, wanderer];
        let by_importance = (landmarks.into_iter().chain(flagged_systems(run)))
            .chain(run.leads().offered().map(|lead| lead.to))
            .chain(map.guarded_gates())
            .chain(map.course().iter().copied())
            .chain(map.visited())
            .chain(map.seen().filter(|&at| Symbol::Gate.marks(at, run)))
            .chain(map.seen().filter(|&at| Symbol::Shop.marks(at, run)))
            .chain(map.seen());
        let mut systems: Vec<Square> = Vec::new();
        for system in by_importance {
            let is_apart =
                |other: &Square| other.distance_ly(system) > MIN_GAP * viewport.ly_per_point();
            if viewport.screen.expand(20.0).contains(viewport.to_screen(star_position(system)))
                && systems.iter().all(is_apart)
            {
                systems.push(system);
            }
        }
        Self { viewport, selection, run, systems }
    }

    fn place(&self, system: Square) -> Pos2 {
        self.viewport.to_screen(star_position(system))
    }

    /// Draws everything but the names.
    pub(super) fn draw(&self, painter: &Painter) {
        for (index, people, radius) in self.territories() {
            let colour = theme::paint(people.paint);
            let rim = (1.2, colour.gamma_multiply(0.6));
            painter.circle(self.place(people.capital), radius, colour.gamma_multiply(0.05), rim);
            if let Some(relation) = self.run.peoples().relation(index) {
                let pennant = [vec2(-17.0, -8.0), vec2(-9.0, -12.0), vec2(-17.0, -16.0)]
                    .map(|corner| self.place(relation.convoy) + corner);
                painter.add(Shape::convex_polygon(pennant.into(), colour, Stroke::NONE));
            }
        }
        self.draw_routes(painter);
        for &system in &self.systems {
            for symbol in Symbol::ALL.into_iter().filter(|symbol| symbol.marks(system, self.run)) {
                painter.add(symbol.shape(self.place(system)));
            }
        }
        painter.circle_stroke(self.place(self.run.system().square()), 10.0, (1.6, theme::ACCENT));
        painter.circle_stroke(self.place(self.selection.system), 13.0, (1.6, theme::GOLD));
    }

    fn draw_routes(&self, painter: &Painter) {
        let Self { viewport, run, .. } = *self;
        for &bridge in run.system().bridges() {
            let is_shut = run.system().is_shut(bridge);
            let colour = if is_shut { theme::DANGER } else { theme::of_bridge(bridge.kind) };
            if let Some(ends) = viewport.clip_line(run.system().square(), bridge.to) {
                painter.line_segment(ends, (1.0, colour.gamma_multiply(0.5)));
            }
        }
        let clip = |[from, to]: [Square; 2]| viewport.clip_line(from, to);
        painter.extend(run.travel().knowledge().wormholes().filter_map(clip).map(wormhole_line));
        let draw_dashed = |route: &[Square], stroke, dash| {
            for ends in route.windows(2).filter_map(|leg| viewport.clip_line(leg[0], leg[1])) {
                painter.extend(Shape::dashed_line(&ends, stroke, dash, 5.0));
            }
        };
        draw_dashed(&self.selection.route, Stroke::new(1.3, theme::GOLD), 6.0);
        // The way that the ship has come is solid, and the way ahead is dashed.
        for ends in run.map().trail().filter_map(clip) {
            painter.line_segment(ends, (6.0, theme::ACCENT.gamma_multiply(0.12)));
            painter.line_segment(ends, (1.6, theme::ACCENT.gamma_multiply(0.9)));
        }
        draw_dashed(run.map().course(), Stroke::new(1.6, theme::ACCENT), 9.0);
    }

    /// The known peoples whose territories are of a size to draw, with their radii in points.
    fn territories(&self) -> impl Iterator<Item = (usize, &People, f32)> {
        self.run.peoples().known().filter_map(|(index, people)| {
            let radius = (people.territory_radius_ly / self.viewport.ly_per_point()) as f32;
            (12.0..4000.0).contains(&radius).then_some((index, people, radius))
        })
    }

    /// Names as many systems and territories as there is room for, clear of what is `taken`.
    pub(super) fn draw_names(&self, painter: &Painter, mut taken: Vec<Rect>) {
        taken.extend(self.systems.iter().map(|&at| Rect::from_pos(self.place(at)).expand(7.0)));
        let mut labels = Labels { painter, bounds: self.viewport.screen, taken };
        for &system in &self.systems {
            let at = self.place(system);
            let (name, style) = self.name(system);
            let sides = [
                (Align2::LEFT_CENTER, at + vec2(17.0, 0.0)),
                (Align2::RIGHT_CENTER, at - vec2(17.0, 0.0)),
                (Align2::CENTER_TOP, at + vec2(0.0, 15.0)),
            ];
            labels.draw(&name, style, &sides);
        }
        for (_, people, radius) in self.territories() {
            let top = self.place(people.capital) - vec2(0.0, radius + 4.0);
            if radius > 40.0 && labels.bounds.contains(top) {
                let style = theme::CAPTION.in_colour(theme::paint(people.paint));
                let name = format!("THE {}", people.name.to_uppercase());
                labels.draw(&name, style, &[(Align2::CENTER_BOTTOM, top)]);
            }
        }
    }

    fn name(&self, system: Square) -> (String, TextStyle) {
        let run = self.run;
        let name = run.galaxy().name(system);
        if run.leads().offered().is_some_and(|lead| lead.to == system) {
            (format!("Lead · {name}"), theme::FIGURE.in_colour(theme::VIOLET))
        } else if system == run.system().square() {
            (format!("You · {}", run.location_name()), theme::FIGURE.in_colour(theme::ACCENT))
        } else if let Some((_, encounter)) =
            run.encounters().markers().find(|&(at, _)| at == system)
        {
            (encounter.title.clone(), theme::LABEL.in_colour(theme::LIME))
        } else if system == self.selection.system {
            (name, theme::FIGURE.in_colour(theme::GOLD))
        } else if system == run.galaxy().home() {
            (format!("Home · {name}"), theme::LABEL)
        } else if run.system().bridges().iter().any(|bridge| bridge.to == system)
            && let Some(enemies @ 1..) = run.map().population(system).map(|ships| ships.enemies)
        {
            (format!("{name} · {enemies}"), theme::LABEL.in_colour(theme::BRIGHT))
        } else {
            (name, theme::LABEL)
        }
    }
}

/// The systems that have a note, a marked encounter or an encounter's goal.
fn flagged_systems(run: RunView) -> impl Iterator<Item = Square> {
    let marked = run.encounters().markers().map(|(at, _)| at);
    let goals = run.encounters().active().filter_map(|encounter| encounter.state.goal);
    run.map().notes().map(|(at, _)| at).chain(marked).chain(goals)
}

fn wormhole_line(ends: [Pos2; 2]) -> Shape {
    Shape::Vec(Shape::dotted_line(&ends, theme::VIOLET, 6.0, 1.2))
}

/// A symbol of the map's legend. Each has its own shape, so that none depends on colour alone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Seen,
    Explored,
    Shop,
    Warden,
    Note,
    Gate,
    Wanderer,
    Wormhole,
}

impl Symbol {
    pub(super) const ALL: [Self; 8] = {
        use Symbol::*;
        [Seen, Explored, Shop, Warden, Note, Gate, Wanderer, Wormhole]
    };

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Seen => "Seen",
            Self::Explored => "Explored",
            Self::Shop => "Shop",
            Self::Warden => "Warden",
            Self::Note => "Note",
            Self::Gate => "Known gate",
            Self::Wanderer => "Wanderer",
            Self::Wormhole => "Wormhole",
        }
    }

    fn marks(self, system: Square, run: RunView) -> bool {
        match self {
            Self::Seen => !run.map().is_explored(system),
            Self::Explored => run.map().is_explored(system),
            Self::Shop => run.map().has_shop(system) == Some(true),
            Self::Warden => run.map().guarded_gates().any(|gate| gate == system),
            Self::Note => flagged_systems(run).any(|at| at == system),
            Self::Gate => run.travel().knowledge().knows_address(system),
            Self::Wanderer => run.navigator().has_site(system, Site::Wanderer),
            // A wormhole is a line between two systems, and not a mark on one.
            Self::Wormhole => false,
        }
    }

    pub(super) fn shape(self, at: Pos2) -> Shape {
        match self {
            Self::Seen => Shape::circle_stroke(at, 4.0, (1.1, theme::BRIGHT)),
            Self::Explored => Shape::circle_filled(at, 4.2, theme::ACCENT),
            Self::Shop => diamond(at, 9.0, (1.5, theme::GOLD)),
            Self::Warden => {
                outline(at, &[[0.0, -11.0], [9.5, 6.0], [-9.5, 6.0]], (1.5, theme::DANGER))
            }
            Self::Note => {
                let flag = [[0.0, -4.0], [0.0, -18.0], [8.0, -18.0], [8.0, -12.0], [0.0, -12.0]];
                outline(at, &flag, (2.0, theme::LIME))
            }
            Self::Gate => {
                square(at, 7.0, (1.5, theme::of_site(Site::Stargate).gamma_multiply(0.7)))
            }
            Self::Wanderer => Shape::Vec(vec![
                Shape::circle_filled(at, 10.0, theme::LIME.gamma_multiply(0.15)),
                Shape::circle_stroke(at, 10.0, (1.0, theme::LIME)),
            ]),
            Self::Wormhole => wormhole_line([at - vec2(9.0, 0.0), at + vec2(10.0, 0.0)]),
        }
    }
}
