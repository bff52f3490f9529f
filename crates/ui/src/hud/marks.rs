//! What the HUD draws on things in the arena: brackets, the lead mark, the aim and the path.

use glam::Vec2;
use hullsong_arena::{Vessel, nearest_weak_point};
use hullsong_pilot::PilotKind;
use hullsong_scene::SceneBuilder;
use hullsong_ship::Shot;

use super::{
    danger_zones,
    edge_marks::{EdgeMark, Subject},
    hostiles, part_marks,
    pieces::{Pieces, ShipDiscs},
    status::core_health,
    target,
};
use crate::{prelude::*, tutor::Lesson};

/// The predicted path has this many steps.
const PATH_STEPS: usize = 60;
const PATH_STEP_S: f32 = 0.1;

pub(super) struct Marks<'a> {
    pub(super) painter: &'a Painter,
    pub(super) view: View<'a>,
    pub(super) scene: &'a SceneBuilder,
    pub(super) labels: Labels<'a>,
    /// Where the player's ship is drawn, in the arena.
    pub(super) player_at: Vec2,
    /// All that the HUD's panels and text take of the screen.
    pub(super) covered: Vec<Rect>,
    pub(super) ships: ShipDiscs,
    pub(super) edge_marks: Vec<EdgeMark>,
    player: &'a Vessel,
    /// Whether the screen has room for the target panel.
    has_target_panel: bool,
}

/// Where a point of the arena is on the `screen`.
pub(super) fn to_points(point: Vec2, screen: Rect, scene: &SceneBuilder) -> Pos2 {
    scene.camera().to_screen(point, Vec2::new(screen.width(), screen.height())).to_array().into()
}

impl<'a> Marks<'a> {
    pub(super) fn new(
        ui: &'a Ui,
        cx: &Context<'a>,
        player: &'a Vessel,
        Pieces { ships, taken: covered }: Pieces,
    ) -> Self {
        let Context { view, scene_builder: scene, .. } = *cx;
        let painter = ui.painter();
        let taken = covered.iter().copied().chain(ships.bounds()).collect();
        let labels = Labels { painter, bounds: ui.max_rect(), taken };
        let has_target_panel = target::rect(ui).is_some();
        let player_at = scene.pose(player).position();
        Self {
            painter,
            view,
            scene,
            labels,
            player_at,
            covered,
            ships,
            edge_marks: Vec::new(),
            player,
            has_target_panel,
        }
    }

    /// Draws every mark. `is_live` is false in a replay, where the pointer does not aim.
    pub(super) fn draw(mut self, cx: &Context, is_live: bool) {
        self.draw_path();
        self.draw_burn_zones();
        for enemy in hostiles(self.view) {
            danger_zones::draw(&self, enemy);
            part_marks::draw_weak_points(&self, enemy);
            let is_elite = self.view.run().is_some_and(|run| run.system().is_elite(enemy.id()));
            if is_elite && self.is_visible(self.position(enemy)) {
                part_marks::draw_elite(&mut self, enemy);
            }
        }
        let target = self.scene.target().and_then(|id| self.view.arena().vessel(id));
        if let Some(target) = target.filter(|target| self.is_visible(self.position(target))) {
            self.draw_bracket(target);
            self.draw_lead(target);
        }
        self.point_to_enemies();
        if let Some(run) = self.view.run() {
            // Before the hint about the shop, the portal and the shop get no pointer.
            let is_first_fight = cx.tutor.hint().is_some_and(|lesson| lesson < Lesson::Shop)
                && run.stats().systems() == 1;
            part_marks::draw_salvage(&mut self, run);
            self.mark_places(run, !is_first_fight);
            self.point_to_hulk(run, cx.tutor.hint() == Some(Lesson::Mine));
        }
        self.draw_edge_marks();
        match cx.input.aiming_pointer().filter(|_| is_live) {
            Some(pointer) => self.draw_reticle(pointer),
            None => self.draw_sight_line(),
        }
        let player = self.player.id();
        for pickup in self.scene.pickups().iter().filter(|pickup| pickup.recipient() == player) {
            let at = self.place(pickup.origin()) - vec2(0.0, 34.0 + 30.0 * pickup.progress());
            let line = self.painter.layout_line(&format!("+{}", pickup.pixels()), theme::HEADING);
            let rect = Align2::CENTER_BOTTOM.anchor_size(at, line.size());
            let opacity = (4.0 * (1.0 - pickup.progress())).min(self.ships.opacity_in(rect));
            self.painter.galley(rect.min, line, theme::GOLD.gamma_multiply(opacity));
        }
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.scene.fight_s().is_some()
    }

    pub(super) fn place(&self, point: Vec2) -> Pos2 {
        to_points(point, self.labels.bounds, self.scene)
    }

    /// Whether a point of the arena is on the screen.
    pub(super) fn is_visible(&self, point: Vec2) -> bool {
        self.labels.bounds.shrink(theme::MARGIN).contains(self.place(point))
    }

    fn position(&self, vessel: &Vessel) -> Vec2 {
        self.scene.pose(vessel).position()
    }

    pub(super) fn points_per_m(&self) -> f32 {
        self.labels.bounds.height() / self.scene.camera().height_m
    }

    /// A square on the screen that just holds a ship.
    pub(super) fn bounds_of(&self, vessel: &Vessel) -> Rect {
        let radius = vessel.ship().mass().radius_m * self.points_per_m() * 0.9 + 6.0;
        Rect::from_pos(self.place(self.position(vessel))).expand(radius)
    }

    /// Points to whatever fires at the player from out of sight, and then to the other enemies that
    /// are out of sight, the nearest first.
    fn point_to_enemies(&mut self) {
        let name = |ship: &Vessel| pilot_title(ship).map_or_else(|| ship_name(ship), String::from);
        let shots = Vec::from_iter(self.scene.incoming_fire());
        for shot in &shots {
            // A shooter that has cloaked since is marked where it fired from.
            let shooter = self.view.in_sight().find(|ship| ship.id() == shot.shooter);
            let (at, name) = shooter
                .map_or((shot.from, "Enemy".into()), |ship| (self.position(ship), name(ship)));
            self.point_to_subject(at, Subject::Shooter(shot.freshness), &name, theme::DANGER);
        }
        let is_quiet = |ship: &&Vessel| shots.iter().all(|shot| shot.shooter != ship.id());
        let enemies = hostiles(self.view).filter(|ship| ship.is_piloted()).filter(is_quiet);
        let mut enemies = Vec::from_iter(enemies);
        enemies.sort_by_key(|ship| self.position(ship).distance(self.player_at).to_bits());
        for enemy in enemies {
            self.point_to_subject(
                self.position(enemy),
                Subject::Enemy,
                &name(enemy),
                theme::DANGER,
            );
        }
    }

    /// Shows the nearest hulk, which is the next thing that pays, if no enemy is left or the tutor
    /// `teaches_mining`.
    fn point_to_hulk(&mut self, run: RunView, teaches_mining: bool) {
        let is_cleared = run.system().enemies_near().next().is_none();
        let hulks = hostiles(self.view).filter(|ship| !ship.is_piloted());
        let nearest =
            hulks.min_by_key(|ship| self.position(ship).distance(self.player_at).to_bits());
        let Some(hulk) = nearest.filter(|_| teaches_mining || is_cleared) else { return };
        let at = self.position(hulk);
        self.point_to(at, "Hulk", if teaches_mining { theme::BRIGHT } else { theme::DIM });
        if teaches_mining && self.is_visible(at) && self.scene.target() != Some(hulk.id()) {
            self.draw_bracket(hulk);
        }
    }

    fn draw_bracket(&mut self, target: &Vessel) {
        let bounds = self.bounds_of(target);
        let colour = if target.is_piloted() { theme::DANGER } else { theme::colour_of(target) };
        self.painter.extend(corner_marks(
            bounds,
            9.0,
            Stroke::new(1.4, colour.gamma_multiply(0.7)),
        ));
        let focused =
            self.scene.focused_part().filter(|_| self.scene.target() == Some(target.id()));
        if let Some(part) = focused.and_then(|index| target.ship().layout().parts().get(index)) {
            let at = self.place(self.scene.pose(target).part_centre(part));
            let bounds = Rect::from_pos(at).expand(3.0 + self.points_per_m());
            self.painter.extend(corner_marks(bounds, 4.0, Stroke::new(1.5, theme::GOLD)));
        }
        let bar = Rect::from_center_size(bounds.center_bottom() + vec2(0.0, 7.0), vec2(46.0, 3.0));
        self.painter.gauge(bar, core_health(target.ship()), colour);
        let is_in_panel = self.has_target_panel
            && self.scene.target() == Some(target.id())
            && target::is_near(target, self.player, self.view);
        if is_in_panel {
            return;
        }
        let sides = [
            (Align2::CENTER_TOP, bar.center_bottom() + vec2(0.0, 4.0)),
            (Align2::CENTER_BOTTOM, bounds.center_top()),
        ];
        self.labels.draw(&ship_name(target), theme::LABEL.in_colour(colour), &sides);
    }

    /// Draws where to aim for a shell to meet the target.
    fn draw_lead(&self, target: &Vessel) {
        let mut shots = self.player.ship().usable_guns().map(|gun| gun.shot);
        let Some(shell) = shots.find(|shot| matches!(shot, Shot::Shell(_))) else { return };
        let target_at = nearest_weak_point(target, self.player_at).unwrap_or(self.position(target));
        let velocity = target.motion().velocity - self.player.motion().velocity;
        let at = self.place(self.player_at + shell.lead(target_at - self.player_at, velocity));
        // On top of the target the mark would say nothing, and would hide the core.
        let opacity = ((at.distance(self.place(target_at)) - 8.0) / 14.0).clamp(0.0, 1.0);
        self.painter.add(diamond(at, 6.0, (1.5, theme::GOLD.gamma_multiply(opacity))));
    }

    /// Draws the aim at a `pointer` that is given as a share of the screen.
    fn draw_reticle(&self, pointer: Vec2) {
        let at = self.labels.bounds.lerp_inside(vec2(pointer.x, pointer.y));
        let stroke = Stroke::new(1.4, theme::BRIGHT.gamma_multiply(0.85));
        self.painter.circle_stroke(at, 9.0, stroke);
        self.painter.extend(crosshair(at, 6.0, 14.0, stroke));
    }

    /// Draws dots where the nose points, for a player who aims with no pointer.
    fn draw_sight_line(&self) {
        let spacing = self.scene.pose(self.player).nose() * 0.65 * self.view.arena().ps();
        for dot in (2..12u8).map(f32::from) {
            let colour = theme::ACCENT.gamma_multiply(0.8 - 0.05 * dot);
            self.painter.circle_filled(self.place(self.player_at + spacing * dot), 1.6, colour);
        }
    }

    /// Draws where the ship would coast, while gravity pulls it enough to matter.
    fn draw_path(&self) {
        let space = &self.view.arena().environment().space;
        let ship = self.player.ship();
        let motion = self.player.motion();
        let speed = (motion.velocity - space.rest_velocity(motion.position)).length();
        let opacity = (space.gravity_on_ship(ship, motion.position).length() - 0.3)
            .min(speed / 6.0 - 0.4)
            .min(1.0);
        let is_on_autopilot =
            self.view.run().is_some_and(|run| run.autopilot().destination().is_some());
        if opacity <= 0.0 || is_on_autopilot || self.player.landed_on().is_some() {
            return;
        }
        let is_safe = |at: &Vec2| {
            space.bodies.iter().all(|body| body.position.distance(*at) > body.danger_radius_m())
        };
        let path =
            space.coasting_path(ship, motion, PATH_STEP_S).take(PATH_STEPS).take_while(is_safe);
        let path: Vec<_> = path.map(|point| self.place(point)).collect();
        let colour = if path.len() < PATH_STEPS { theme::DANGER } else { theme::LIME };
        for (step, dash) in path.windows(2).enumerate().step_by(2) {
            let opacity = opacity * (0.8 - 0.6 * step as f32 / PATH_STEPS as f32);
            self.painter.line_segment([dash[0], dash[1]], (1.5, colour.gamma_multiply(opacity)));
        }
    }

    /// Draws the edge of each star's fire, which fades in as the ship nears it.
    fn draw_burn_zones(&self) {
        let arena = self.view.arena();
        for star in arena.environment().space.bodies.iter().filter(|body| body.burns) {
            let radius_m = star.danger_radius_m();
            let gap_ps = (star.position.distance(self.player_at) - radius_m) / arena.ps();
            let colour = theme::DANGER.gamma_multiply((1.0 - gap_ps / 3.5).clamp(0.0, 0.8));
            self.painter.circle_stroke(
                self.place(star.position),
                radius_m * self.points_per_m(),
                (1.5, colour),
            );
        }
    }
}

/// The four corners of `bounds`, each with two arms of this length.
pub(super) fn corner_marks(bounds: Rect, arm: f32, stroke: Stroke) -> [Shape; 4] {
    [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(|diagonal| {
        let corner = bounds.center() + diagonal * bounds.size() / 2.0;
        Shape::line(
            vec![corner - diagonal * vec2(arm, 0.0), corner, corner - diagonal * vec2(0.0, arm)],
            stroke,
        )
    })
}

/// The kind of a ship's pilot. A shop that fights back is flown as a Warden, but is not called one.
pub(super) fn pilot_title(vessel: &Vessel) -> Option<&'static str> {
    vessel.pilot().kind().and_then(PilotKind::title).filter(|_| !vessel.is_moored())
}

fn ship_name(vessel: &Vessel) -> String {
    let design = vessel.ship().layout().design().name();
    pilot_title(vessel).map_or(design.into(), |title| format!("{design} · {title}"))
}
