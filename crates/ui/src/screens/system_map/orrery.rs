//! Draws a system to scale: its orbits, its bodies, its places and its ships.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_galaxy::BodyKind;
use hullsong_game::{Destination, LiveSystem};
use hullsong_pilot::Motion;
use hullsong_render::Scene;
use hullsong_scene::celestial_sprite;

use crate::prelude::*;

pub(super) struct Orrery<'a> {
    run: RunView<'a>,
    selected: Destination,
    ship_at: Vec2,
    /// The point of the system at `focus` is drawn at `centre`.
    focus: Vec2,
    centre: Pos2,
    points_per_m: f32,
}

impl<'a> Orrery<'a> {
    /// With no `zoom` the `area` holds every orbit and the ship. With any, it centres on `selected`.
    pub(super) fn new(
        area: Rect,
        zoom: f32,
        selected: Destination,
        ship_at: Vec2,
        run: RunView<'a>,
    ) -> Self {
        let live = run.system().live();
        let limbs = live
            .globes()
            .flat_map(|body| [-2.0, 2.0].map(|radii| body.position + radii * body.radius_m));
        let points = (0..live.system().bodies().len())
            .flat_map(|index| orbit(live, index))
            .chain(limbs)
            .chain(
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .map(|direction| live.rim_point(direction)),
            );
        let (low, high) =
            points.fold((ship_at, ship_at), |(low, high), at| (low.min(at), high.max(at)));
        let fit =
            (Vec2::new(area.width(), area.height()).max(Vec2::ONE) / (high - low)).min_element();
        let middle = low.midpoint(high);
        let focus = middle.lerp(position_of(selected, run).unwrap_or(middle), zoom.min(1.0));
        let points_per_m = fit * zoom.exp2();
        Self { run, selected, ship_at, focus, centre: area.center(), points_per_m }
    }

    fn place(&self, point: Vec2) -> Pos2 {
        self.centre + to_screen((point - self.focus) * self.points_per_m)
    }

    pub(super) fn draw_orbits(&self, painter: &Painter) {
        let live = self.run.system().live();
        for step in 0..120 {
            let at = self.place(live.rim_point(Vec2::from_angle(step as f32 / 120.0 * TAU)));
            painter.circle_filled(at, 1.0, theme::VIOLET.gamma_multiply(0.5));
        }
        let belt_width = (6.0 * live.unit_m() * self.points_per_m).max(4.0);
        for (index, body) in live.system().bodies().iter().enumerate() {
            let stroke = match body.kind {
                BodyKind::Belt => Stroke::new(belt_width, theme::DIM.gamma_multiply(0.16)),
                BodyKind::Planet(_) => Stroke::new(1.0, theme::RIM),
                BodyKind::Star(_) | BodyKind::Pair(_) => {
                    Stroke::new(1.0, theme::GOLD.gamma_multiply(0.25))
                }
            };
            let points = orbit(live, index).map(|at| self.place(at));
            painter.add(Shape::closed_line(points.collect(), stroke));
        }
    }

    /// Draws a destination if it is within the bounds of `labels`, and returns where to click it.
    pub(super) fn draw_destination(
        &self,
        destination: Destination,
        labels: &mut Labels,
        scene: &mut Scene,
    ) -> Option<Rect> {
        let at = position_of(destination, self.run)
            .map(|at| self.place(at))
            .filter(|&at| labels.bounds.contains(at))?;
        let painter = labels.painter;
        let ring = |radius, colour| {
            painter.circle_stroke(at, radius, (1.3, colour));
            radius
        };
        let radius = match destination {
            Destination::Portal(kind) => ring(3.5, theme::of_bridge(kind)),
            Destination::Site(site) => ring(4.5, theme::of_site(site)),
            Destination::Shop => ring(3.0, theme::GOLD),
            Destination::Rim | Destination::Ship(_) => ring(1.0, theme::DIM),
            Destination::Body(index) => self.draw_body(index, at, labels, scene),
        };
        let radius = radius.max(5.0);
        if destination == self.selected {
            painter.circle_stroke(at, radius + 6.0, (1.6, theme::ACCENT));
            let ends = [self.place(self.ship_at), at];
            painter.extend(Shape::dashed_line(&ends, (1.0, theme::ACCENT), 5.0, 5.0));
        }
        Some(Rect::from_pos(at).expand(radius + 2.0).intersect(labels.bounds))
    }

    /// Adds a star or planet to the `scene` and names it. Returns its radius in points.
    fn draw_body(&self, index: usize, at: Pos2, labels: &mut Labels, scene: &mut Scene) -> f32 {
        let live = self.run.system().live();
        let Some(body) = live.body(index).filter(|body| body.radius_m > 0.0) else { return 0.0 };
        let is_moon = live.system().is_moon(index);
        let true_radius = body.radius_m * self.points_per_m;
        if is_moon && true_radius < 1.5 {
            return 0.0;
        }
        // A body that would be too small to see is drawn larger than life.
        let min_radius = if is_moon { 2.5 } else { 3.6 * (body.radius_m / live.unit_m()).sqrt() };
        let radius = true_radius.max(min_radius);
        add_body(scene, index, at, radius, self.run);
        let name = live.system().designation(index);
        if !name.is_empty() && (!is_moon || radius > min_radius) {
            let gap = vec2(0.0, radius + 7.0);
            let sides = [(Align2::CENTER_TOP, at + gap), (Align2::CENTER_BOTTOM, at - gap)];
            labels.draw(&name, theme::FIGURE, &sides);
        }
        radius
    }

    pub(super) fn draw_ships(&self, painter: &Painter, player: Option<Motion>) {
        for enemy in self.run.system().enemies_near() {
            painter.circle_filled(self.place(enemy.motion().position), 2.0, theme::DANGER);
        }
        if let Some(player) = player {
            let nose = to_screen(player.nose()) * 8.0;
            painter.add(arrowhead(self.place(player.position), nose, theme::ACCENT));
        }
    }
}

/// Adds the body at `index` to the scene, whose camera makes its metres the screen's points.
pub(super) fn add_body(scene: &mut Scene, index: usize, at: Pos2, radius: f32, run: RunView) {
    let sprite = celestial_sprite(run.system().live(), index, 0.0);
    scene.celestial_sprites.extend(sprite.map(|sprite| sprite.at(Vec2::new(at.x, -at.y), radius)));
}

/// Where a destination itself is, or else where the autopilot would stop for it.
pub(super) fn position_of(destination: Destination, run: RunView) -> Option<Vec2> {
    let body = run.system().live().globes().find(|body| destination == Destination::Body(body.id));
    let shop = run.system().dock().filter(|_| destination == Destination::Shop).map(|(at, _)| at);
    body.map(|body| body.position)
        .or(shop)
        .or_else(|| Some(run.autopilot().target_of(destination)?.at))
}

fn orbit(live: &LiveSystem, index: usize) -> impl Iterator<Item = Vec2> {
    (0..128).filter_map(move |step| live.orbit_point(index, step as f32 / 128.0))
}
