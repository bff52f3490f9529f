//! What is drawn on things in the arena: brackets, the lead mark, the aim and the path.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_pilot::PilotKind;
use hullsong_scene::Director;
use hullsong_ship::Shot;

use super::{Aids, foes, radar, status};
use crate::{pen::Pen, theme, tutor::Lesson};

/// More pointers than this would only hide each other.
const MOST_POINTERS: usize = 10;
/// The predicted path is this many steps of this length.
const PATH_STEPS: usize = 60;
const PATH_STEP_S: f32 = 0.1;

pub(super) struct Overlay<'a> {
    pub(super) painter: &'a Painter,
    pub(super) screen: Rect,
    pub(super) director: &'a Director,
    pub(super) player: &'a Vessel,
    /// What the words at the top take of it.
    pub(super) covered: Vec<Rect>,
    pub(super) prompts: Rect,
}

pub(super) fn draw(
    painter: &Painter,
    (screen, covered): (Rect, Vec<Rect>),
    view: View,
    director: &Director,
    player: &Vessel,
    Aids { pointer, tutor, prompts, .. }: Aids,
) {
    let mut taken = [&covered[..], &[prompts]].concat();
    let overlay = Overlay { painter, screen, director, player, covered, prompts };
    let is_seen = |vessel: &Vessel| overlay.is_in_the_clear(overlay.centre_of(vessel));
    let mut unseen: Vec<_> = foes(view).filter(|foe| foe.is_fighter() && !is_seen(foe)).collect();
    unseen.sort_by_key(|foe| overlay.position(foe).distance(overlay.position(player)).to_bits());

    taken.push(Rect::from_pos(overlay.centre_of(player)).expand(overlay.reach(player)));
    overlay.path(view);
    overlay.fires(view);
    _ = overlay.shelter(view, &mut taken);
    // Until the hints come to the shop, there is one thing at a time to fly to.
    let is_first_fight = tutor.hint().is_some_and(|it| it < Lesson::Shop)
        && view.run().is_some_and(|it| it.record().systems() == 1);
    view.run().into_iter().for_each(|run| overlay.landmarks(run, !is_first_fight, &mut taken));
    for foe in unseen.into_iter().take(MOST_POINTERS) {
        let name = title(foe).map_or_else(|| name(foe), |it| format!("Enemy {it}"));
        overlay.point_to(overlay.position(foe), &name, theme::DANGER, &mut taken);
    }
    // With nobody left to fight in a run, the way to the next thing that pays.
    let is_taught = tutor.hint() == Some(Lesson::Mine);
    let hulks = foes(view)
        .filter(|_| is_taught || view.run().is_some_and(|run| run.enemies_near().next().is_none()));
    let nearest = hulks
        .filter(|it| !it.is_fighter())
        .min_by_key(|it| overlay.position(it).distance(overlay.position(player)).to_bits());
    match nearest {
        Some(hulk) if !is_seen(hulk) => overlay.point_to(
            overlay.position(hulk),
            "Hulk",
            if is_taught { theme::BRIGHT } else { theme::DIM },
            &mut taken,
        ),
        Some(hulk) if is_taught && director.target() != Some(hulk.id()) => overlay.bracket(hulk),
        _ => {}
    }
    let target = director.target().and_then(|id| view.arena().vessel(id));
    if let Some(target) = target.filter(|target| is_seen(target)) {
        overlay.bracket(target);
        overlay.lead(target);
    }
    match pointer {
        Some(at) => overlay.reticle(screen.lerp_inside(vec2(at.x, at.y))),
        None => overlay.sight_line(view.arena().ps()),
    }
    for payout in director.payouts().iter().filter(|payout| payout.to() == player.id()) {
        let at = overlay.place(payout.origin()) - vec2(0.0, 34.0 + 30.0 * payout.progress());
        let colour = theme::GOLD.gamma_multiply((4.0 * (1.0 - payout.progress())).min(1.0));
        let text = format!("+{}", payout.pixels());
        painter.write(at, Align2::CENTER_BOTTOM, &text, theme::HEADING.in_colour(colour));
    }
}

impl Overlay<'_> {
    pub(super) fn place(&self, point: Vec2) -> Pos2 {
        let size = Vec2::new(self.screen.width(), self.screen.height());
        self.director.lens().to_screen(point, size).to_array().into()
    }

    pub(super) fn position(&self, vessel: &Vessel) -> Vec2 {
        self.director.pose(vessel).position()
    }

    fn centre_of(&self, vessel: &Vessel) -> Pos2 {
        self.place(self.position(vessel))
    }

    /// Whether a point is on the screen, and under no panel.
    pub(super) fn is_in_the_clear(&self, point: Pos2) -> bool {
        let inside = self.screen.shrink(theme::MARGIN);
        let panel = Align2::LEFT_BOTTOM.anchor_size(inside.left_bottom(), status::SIZE);
        let radar = inside.right_bottom() - egui::Vec2::splat(radar::RADIUS);
        inside.contains(point) && !panel.contains(point) && point.distance(radar) > radar::RADIUS
    }

    /// From the middle of a ship to just outside it, in points.
    fn reach(&self, vessel: &Vessel) -> f32 {
        vessel.ship().mass().radius_m * self.points_per_m() + 9.0
    }

    fn bracket(&self, target: &Vessel) {
        let reach = self.reach(target);
        let colour = if target.is_fighter() { theme::DANGER } else { theme::colour_of(target) };
        let centre = self.centre_of(target);
        for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            let (corner, arm) = (centre + way * reach, way * 11.0);
            let line = vec![corner - vec2(arm.x, 0.0), corner, corner - vec2(0.0, arm.y)];
            self.painter.line(line, Stroke::new(1.4, colour.gamma_multiply(0.85)));
        }
        let bar = Rect::from_center_size(centre + vec2(0.0, reach + 7.0), vec2(46.0, 3.0));
        self.painter.gauge(bar, status::core_condition(target.ship()), colour);
        let name = self.painter.set_line(&name(target), theme::LABEL);
        let room =
            Align2::CENTER_TOP.anchor_size(bar.center_bottom() + vec2(0.0, 4.0), name.size());
        if self.screen.contains_rect(room) && !self.prompts.intersects(room) {
            self.painter.galley(room.min, name, colour);
        }
    }

    /// Where to aim for a shell to meet the target.
    fn lead(&self, target: &Vessel) {
        let mut shots = self.player.ship().usable_guns().map(|gun| gun.shot);
        let Some(shell) = shots.find(|shot| matches!(shot, Shot::Shell(_))) else { return };
        let from = self.position(self.player);
        let closing = target.motion().velocity - self.player.motion().velocity;
        let at = self.place(from + shell.lead(self.position(target) - from, closing));
        // On top of the target it would say nothing, and hide the core.
        let clearness = ((at.distance(self.centre_of(target)) - 8.0) / 14.0).clamp(0.0, 1.0);
        let corners = [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)];
        let stroke = Stroke::new(1.5, theme::GOLD.gamma_multiply(clearness));
        self.painter.add(Shape::closed_line(corners.map(|corner| at + corner).to_vec(), stroke));
    }

    fn reticle(&self, at: Pos2) {
        let stroke = Stroke::new(1.4, theme::BRIGHT.gamma_multiply(0.85));
        self.painter.circle_stroke(at, 9.0, stroke);
        for way in [egui::Vec2::UP, egui::Vec2::DOWN, egui::Vec2::LEFT, egui::Vec2::RIGHT] {
            self.painter.line_segment([at + way * 6.0, at + way * 14.0], stroke);
        }
    }

    /// Where the ship would coast, while anything pulls it enough to matter.
    fn path(&self, view: View) {
        let (space, ship, own) =
            (&view.arena().environment().space, self.player.ship(), self.player.motion());
        let strength = (space.pull_on(ship, own.position).length() - 0.3)
            .min((own.velocity - space.rest(own.position)).length() / 6.0 - 0.4)
            .min(1.0);
        let is_flown_for_us = view.run().is_some_and(|it| it.destination().is_some());
        if strength <= 0.0 || is_flown_for_us || self.player.landed_on().is_some() {
            return;
        }
        let is_safe =
            |at: &Vec2| space.globes.iter().all(|it| it.position.distance(*at) > it.danger_m());
        let points: Vec<_> =
            space.coast(ship, own, PATH_STEP_S).take(PATH_STEPS).take_while(is_safe).collect();
        let colour = if points.len() < PATH_STEPS { theme::DANGER } else { theme::LIME };
        for (step, pair) in points.windows(2).enumerate().step_by(2) {
            let left = strength * (0.8 - 0.6 * step as f32 / PATH_STEPS as f32);
            self.painter.line_segment(
                [self.place(pair[0]), self.place(pair[1])],
                Stroke::new(1.5, colour.gamma_multiply(left)),
            );
        }
    }

    /// The edge of a star's fire, as the ship nears it.
    fn fires(&self, view: View) {
        for star in view.arena().environment().space.globes.iter().filter(|it| it.burns) {
            let gap_ps = (star.position.distance(self.position(self.player)) - star.danger_m())
                / view.arena().ps();
            let colour = theme::DANGER.gamma_multiply((1.0 - gap_ps / 3.5).clamp(0.0, 0.8));
            self.painter.circle_stroke(
                self.place(star.position),
                star.danger_m() * self.points_per_m(),
                Stroke::new(1.5, colour),
            );
        }
    }

    fn points_per_m(&self) -> f32 {
        self.screen.height() / self.director.lens().height_m
    }

    /// With no pointer, dots show where the nose points.
    fn sight_line(&self, ps: f32) {
        let (from, nose) = (self.position(self.player), self.director.pose(self.player).nose());
        for step in 2..12 {
            let colour = theme::ACCENT.gamma_multiply(0.95 - 0.06 * step as f32);
            self.painter.circle_filled(
                self.place(from + nose * 0.65 * ps * step as f32),
                2.0,
                colour,
            );
        }
    }
}

/// The kind of its pilot. A shop that fights back is flown as a Warden is, but is none.
fn title(vessel: &Vessel) -> Option<&'static str> {
    vessel.pilot().kind().and_then(PilotKind::title).filter(|_| !vessel.is_moored())
}

fn name(vessel: &Vessel) -> String {
    let design = vessel.ship().layout().design().name();
    title(vessel).map_or(design.into(), |title| format!("{design} · {title}"))
}
