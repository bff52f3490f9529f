//! The map of one system, with its orbits.

mod panels;

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;
use hullsong_galaxy::Nature;
use hullsong_game::{Destination, Order, RunView, Sky, View};
use hullsong_render::{Lens, Scene};
use hullsong_scene::{Mockup, likeness};

use super::{Deed, Spot, scanner::destinations};
use crate::{
    bindings::Action,
    lists::stepped,
    pen::Pen,
    prompts::{self, Prompt},
    theme,
    words::in_a_row,
};

const PANEL_WIDTH: f32 = 370.0;
const SCANNER_HEIGHT: f32 = 250.0;
/// Each step of the zoom doubles the scale.
const MOST_ZOOM: i32 = 4;

pub(super) struct Orrery {
    pub(super) selected: usize,
    /// The first row in sight.
    top: usize,
    zoom: i32,
    /// The stars and planets, as the last picture placed them. Its metres are points.
    pub(super) scene: Scene,
}

/// Where the points of a system are on the screen.
#[derive(Clone, Copy)]
struct Chart {
    area: Rect,
    middle: Vec2,
    points_per_m: f32,
}

impl Chart {
    fn place(self, point: Vec2) -> Pos2 {
        let offset = (point - self.middle) * self.points_per_m;
        self.area.center() + vec2(offset.x, -offset.y)
    }
}

fn orbit(sky: &Sky, index: usize) -> impl Iterator<Item = Vec2> {
    (0..128).filter_map(move |step| sky.orbit_point(index, step as f32 / 128.0))
}

fn whereabouts(destination: Destination, run: RunView) -> Option<Vec2> {
    let globe = run.sky().globes().find(|it| destination == Destination::Member(it.id));
    let shop = run.dock().filter(|_| destination == Destination::Shop).map(|it| it.0);
    globe.map(|it| it.position).or(shop).or_else(|| Some(run.berth(destination)?.at))
}

impl Orrery {
    pub(super) const PROMPTS: &[Prompt] = &[
        prompts::SELECT,
        ("Fly there", &[Action::Choose]),
        ("Zoom", &[Action::MapFarther, Action::MapCloser]),
        ("Scan for wormholes", &[Action::Panel]),
        prompts::BACK,
    ];

    pub(super) fn new() -> Self {
        Self { selected: 0, top: 0, zoom: 0, scene: Mockup::void() }
    }

    pub(super) fn act(&mut self, action: Action, run: RunView) -> Option<Deed> {
        let all = destinations(run);
        match action {
            Action::MenuUp => self.selected = stepped(self.selected, -1, all.len()),
            Action::MenuDown => self.selected = stepped(self.selected, 1, all.len()),
            Action::MapCloser => self.zoom = (self.zoom + 1).min(MOST_ZOOM),
            Action::MapFarther => self.zoom = (self.zoom - 1).max(0),
            Action::Choose | Action::Interact => {
                return Some(Deed::OrderAndClose(Order::Autopilot(Some(*all.get(self.selected)?))));
            }
            Action::Panel => return Some(Deed::Order(Order::Scan)),
            Action::Back | Action::Scan => return Some(Deed::Close),
            _ => return None,
        }
        Some(Deed::Nothing)
    }

    pub(super) fn draw(
        &mut self,
        painter: &Painter,
        screen: Rect,
        time_s: f32,
        run: RunView,
        view: View,
    ) -> Vec<(Rect, Spot)> {
        let (all, inside) = (destinations(run), screen.shrink(theme::MARGIN));
        let (area, side) = inside
            .with_max_y(inside.bottom() - 34.0)
            .split_left_right_at_x(inside.right() - PANEL_WIDTH);
        let (list, scanner) = side.split_top_bottom_at_y(side.bottom() - SCANNER_HEIGHT);
        let own = view.player().map(|it| *it.motion());
        let (Some(&picked), from) =
            (all.get(self.selected), own.map_or(Vec2::ZERO, |it| it.position))
        else {
            return Vec::new();
        };
        (self.scene, self.scene.lens, self.scene.time_s) =
            (Mockup::void(), Lens::new(Vec2::ZERO, screen.height()), time_s);

        let chart = self.chart(area.shrink(24.0), picked, from, run);
        let on_the_map = painter.with_clip_rect(area.with_min_x(screen.left()));
        let mut spots = vec![(screen, Spot::Blank)];
        draw_orbits(&on_the_map, chart, run.sky());
        for (row, &destination) in all.iter().enumerate() {
            let Some(at) = whereabouts(destination, run)
                .map(|it| chart.place(it))
                .filter(|it| area.contains(*it))
            else {
                continue;
            };
            let radius =
                self.draw_thing(&on_the_map, at, chart.points_per_m, destination, run).max(5.0);
            spots.push((
                Rect::from_center_size(at, egui::Vec2::splat(2.0 * radius + 4.0)),
                Spot::Item(row, Action::Choose),
            ));
            if destination == picked {
                on_the_map.circle_stroke(at, radius + 6.0, Stroke::new(1.6, theme::ACCENT));
                on_the_map.extend(Shape::dashed_line(
                    &[chart.place(from), at],
                    Stroke::new(1.0, theme::ACCENT),
                    5.0,
                    5.0,
                ));
            }
        }
        for enemy in run.enemies_near() {
            on_the_map.circle_filled(chart.place(enemy.motion().position), 2.0, theme::DANGER);
        }
        if let Some((at, nose)) = own.map(|it| (chart.place(from), vec2(it.nose().x, -it.nose().y)))
        {
            let corners = vec![
                at + nose * 8.0,
                at - nose * 5.0 - nose.rot90() * 5.0,
                at - nose * 5.0 + nose.rot90() * 5.0,
            ];
            on_the_map.add(Shape::convex_polygon(
                corners,
                theme::ACCENT,
                Stroke::new(1.0, theme::NIGHT),
            ));
        }
        draw_heading(painter, area, run);
        spots.extend(self.draw_list(
            painter,
            list.with_max_y(list.bottom() - 10.0),
            &all,
            from,
            run,
        ));
        self.draw_scanner(painter, scanner, picked, run);
        spots
    }

    /// It holds every orbit and the ship, or closes in on what is picked.
    fn chart(&self, area: Rect, picked: Destination, from: Vec2, run: RunView) -> Chart {
        let sky = run.sky();
        let limbs = sky
            .globes()
            .flat_map(|it| [it.position - 2.0 * it.radius_m, it.position + 2.0 * it.radius_m]);
        let points = (0..sky.system().members().len())
            .flat_map(|it| orbit(sky, it))
            .chain(limbs)
            .chain([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|it| sky.on_the_rim(it)));
        let (low, high) = points.fold((from, from), |(low, high), it| (low.min(it), high.max(it)));
        let points_per_m = (Vec2::new(area.width(), area.height()) / (high - low)).min_element()
            * 2f32.powi(self.zoom);
        let middle =
            whereabouts(picked, run).filter(|_| self.zoom > 0).unwrap_or(low.midpoint(high));
        Chart { area, middle, points_per_m }
    }

    fn add_orb(&mut self, screen: Rect, at: Pos2, radius: f32, index: usize, run: RunView) {
        let at = self
            .scene
            .lens
            .to_world(Vec2::new(at.x, at.y), Vec2::new(screen.width(), screen.height()));
        self.scene.orbs.extend(likeness(run.sky(), index, 0.0).map(|it| it.at(at, radius)));
    }

    /// Returns its radius on the screen.
    fn draw_thing(
        &mut self,
        painter: &Painter,
        at: Pos2,
        points_per_m: f32,
        thing: Destination,
        run: RunView,
    ) -> f32 {
        let Destination::Member(index) = thing else {
            let (radius, colour) = match thing {
                Destination::Portal(kind) => (3.5, theme::of_bridge(kind)),
                Destination::Site(site) => (4.5, theme::of_site(site)),
                Destination::Shop => (3.0, theme::GOLD),
                _ => (1.0, theme::DIM),
            };
            painter.circle_stroke(at, radius, Stroke::new(1.3, colour));
            return radius;
        };
        let (system, size) =
            (run.sky().system(), run.sky().member(index).map_or(0.0, |it| it.radius_m));
        if size == 0.0 || (system.is_moon(index) && size * points_per_m < 1.5) {
            return 0.0;
        }
        // Larger than life, while life is too small to see.
        let least =
            if system.is_moon(index) { 2.5 } else { 3.6 * (size / run.sky().unit_m()).sqrt() };
        let radius = (size * points_per_m).max(least);
        self.add_orb(painter.ctx().content_rect(), at, radius, index, run);
        let is_named = !system.is_moon(index) || radius > least;
        let name = if is_named { system.designation(index) } else { String::new() };
        painter.write(at + vec2(0.0, radius + 7.0), Align2::CENTER_TOP, &name, theme::FIGURE);
        radius
    }
}

fn draw_orbits(painter: &Painter, chart: Chart, sky: &Sky) {
    let rim = (0..120).map(|step| {
        chart.place(sky.on_the_rim(Vec2::from_angle(step as f32 / 120.0 * std::f32::consts::TAU)))
    });
    painter.extend(rim.map(|it| Shape::circle_filled(it, 1.0, theme::VIOLET.gamma_multiply(0.5))));
    for (index, member) in sky.system().members().iter().enumerate() {
        let points: Vec<_> = orbit(sky, index).map(|it| chart.place(it)).collect();
        let stroke = match member.nature {
            Nature::Belt => Stroke::new(
                (6.0 * sky.unit_m() * chart.points_per_m).max(4.0),
                theme::DIM.gamma_multiply(0.16),
            ),
            Nature::Planet(_) => Stroke::new(1.0, theme::RIM),
            _ => Stroke::new(1.0, theme::GOLD.gamma_multiply(0.25)),
        };
        painter.add(Shape::closed_line(points, stroke));
    }
}

fn draw_heading(painter: &Painter, area: Rect, run: RunView) {
    let title = painter.write(area.min, Align2::LEFT_TOP, run.name(), theme::HEADING);
    let age = format!("{:.2} billion years old", run.sky().system().age_gyr());
    let line = in_a_row([format!("TIER {}", run.tier()), age]);
    painter.write(title.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, &line, theme::LABEL);
    let mut at = area.left_bottom();
    for it in run.sky().influences(run.content()).filter(|it| !it.advice.is_empty()) {
        let (text, face) =
            (format!("{}. {}", it.title, it.advice), theme::ROW.in_colour(theme::ORANGE));
        at = painter
            .write_within(at, Align2::LEFT_BOTTOM, &text, face, (area.width() - 20.0, 2))
            .left_top()
            - vec2(0.0, 4.0);
    }
}
