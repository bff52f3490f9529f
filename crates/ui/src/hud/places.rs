//! The names of the places in sight, and pointers at the edge of the screen to those that are not.

use glam::Vec2;
use hullsong_galaxy::Square;
use hullsong_game::{Site, Transit};
use hullsong_pilot::SHADOW_LENGTH_RADII;
use hullsong_scene::project_galaxy_point;

use super::{edge_marks::Subject, marks::Marks};
use crate::prelude::*;

/// Above this height in AboveSpace, stars pass too fast for the nearest to be worth a name.
const MAX_HEIGHT_TO_NAME: f64 = 3.0;

impl Marks<'_> {
    /// Names or points to every place of a run. The pointers to the portal on the course and to the
    /// shop can be left out. A fight leaves out the shop, and the ways out that are off the course.
    pub(super) fn mark_places(&mut self, run: RunView, points_to_portal_and_shop: bool) {
        if let Some(at) = self.nearest_shelter(run) {
            self.mark(at, 0.0, "Shelter", theme::LIME, false);
            self.point_to_urgently(at, "Shelter", theme::LIME);
        }
        self.mark_mission(run);
        let points_to_portal_and_shop =
            points_to_portal_and_shop && run.missions().active().is_none();
        for (kind, at) in run.system().portals() {
            let is_next = run.map().next_bridge().is_some_and(|bridge| bridge.kind == kind);
            let radius_m = run.system().portal_radius_m();
            if is_next || !self.is_fighting() {
                let needs_pointer = points_to_portal_and_shop && is_next;
                self.mark(at, radius_m, &portal_name(kind), theme::of_bridge(kind), needs_pointer);
            }
        }
        for (site, entrance) in run.travel().sites() {
            let is_next = run.travel().next_site() == Some(site);
            let radius_m = 1.3 * run.travel().site_radius_m();
            if is_next || !self.is_fighting() {
                self.mark(
                    entrance.at,
                    radius_m,
                    &site_name(site, run),
                    theme::of_site(site),
                    is_next,
                );
            }
        }
        // An enemy in the arena has a bracket or a pointer of its own.
        let is_enemy = |at| run.system().enemies_near().any(|enemy| enemy.motion().position == at);
        for encounter in run.encounters().active() {
            let mut named = Vec::new();
            for actor in &encounter.state.actors {
                let name = run.narrator().words(&actor.name);
                if !name.is_empty() && (actor.ship.is_none() || !is_enemy(actor.position)) {
                    let needs_pointer = !encounter.stage.is_ending() && !named.contains(&name);
                    // A name in its thing's own colour could not be read on top of it.
                    let colour = theme::paint(actor.colour).lerp_to_gamma(theme::BRIGHT, 0.65);
                    self.mark(actor.position, actor.radius_m, &name, colour, needs_pointer);
                }
                named.push(name);
            }
        }
        for (star, name, colour) in stars_to_steer_by(run) {
            let at = project_galaxy_point(star.middle(), self.player_at, self.scene.camera(), run);
            let range = light_years(star.middle().distance(run.navigator().position_ly()));
            if self.is_visible(at) {
                self.painter.circle_stroke(self.place(at), 12.0, (1.2, colour));
                self.draw_name(self.place(at), 12.0, &format!("{name} · {range}"), colour);
            } else {
                self.add_edge_mark(at, Subject::Place, &name, range, colour);
            }
        }
        for at in run.system().warden_positions().filter(|&at| !is_enemy(at)) {
            self.point_to_urgently(at, "Warden", theme::DANGER);
        }
        let points_to_shop = points_to_portal_and_shop && !self.is_fighting();
        if let Some((at, _)) = run.system().dock().filter(|_| points_to_shop) {
            self.point_to(at, "Trading post", theme::GOLD);
        }
    }

    /// Names or points to the mission's ally and its markers, in a fight too.
    fn mark_mission(&mut self, run: RunView) {
        let missions = run.missions();
        let Some(mission) = missions.active() else { return };
        if let Some(ally) = missions.ally() {
            let (at, ship) = (ally.motion().position, ally.ship());
            self.mark(at, ship.mass().radius_m, ship.layout().design().name(), theme::LIME, false);
            self.point_to_urgently(at, ship.layout().design().name(), theme::LIME);
        }
        for at in missions.markers() {
            self.mark(at, missions.marker_radius_m(), marker_name(mission), theme::LIME, false);
            if missions.ally().is_none() {
                self.point_to_urgently(at, marker_name(mission), theme::LIME);
            }
        }
    }

    /// The nearest point in a planet's shadow, while a flare threatens an exposed ship.
    fn nearest_shelter(&self, run: RunView) -> Option<Vec2> {
        let forecast = self.view.forecast().filter(|_| !run.system().is_sheltered())?;
        forecast.flare_in_s.or(forecast.flare_left_s)?;
        let live = run.system().live();
        let star = live.body(forecast.star)?.position;
        let planets = live.globes().filter(|body| !body.burns && !live.system().is_moon(body.id));
        let shelters = planets.map(|planet| {
            let away = (planet.position - star).normalize_or_zero();
            let radii = (self.player_at - planet.position).dot(away) / planet.radius_m;
            planet.position + away * planet.radius_m * radii.clamp(1.5, 0.8 * SHADOW_LENGTH_RADII)
        });
        shelters.min_by_key(|at| at.distance(self.player_at).to_bits())
    }

    /// Names a place that is in sight. One that is not gets a pointer, if it `needs_pointer`.
    fn mark(&mut self, at: Vec2, radius_m: f32, name: &str, colour: Color32, needs_pointer: bool) {
        if self.is_visible(at) {
            let radius = self.place(at + Vec2::Y * radius_m).distance(self.place(at));
            self.draw_name(self.place(at), radius, name, colour);
        } else if needs_pointer {
            self.point_to(at, name, colour);
        }
    }

    /// Writes a name above a circle on the screen, or where that is taken, in it or near it.
    fn draw_name(&mut self, centre: Pos2, radius: f32, name: &str, colour: Color32) {
        let up = vec2(0.0, -radius - 6.0);
        let places = [
            (Align2::CENTER_BOTTOM, centre + up),
            (Align2::CENTER_TOP, centre + up / 2.0),
            (Align2::CENTER_TOP, centre - up),
            (Align2::CENTER_BOTTOM, centre + up - vec2(0.0, 40.0)),
            (Align2::CENTER_TOP, centre - up + vec2(0.0, 40.0)),
        ];
        let style = if self.is_fighting() { theme::LABEL } else { theme::FIGURE };
        self.labels.draw(name, style.in_colour(colour), &places);
    }

    /// Points to a place and gives its distance, unless it is in sight.
    pub(super) fn point_to(&mut self, point: Vec2, name: &str, colour: Color32) {
        self.point_to_subject(point, Subject::Place, name, colour);
    }

    /// The same, for a place that keeps its name in a fight.
    fn point_to_urgently(&mut self, point: Vec2, name: &str, colour: Color32) {
        self.point_to_subject(point, Subject::UrgentPlace, name, colour);
    }

    pub(super) fn point_to_subject(
        &mut self,
        point: Vec2,
        subject: Subject,
        name: &str,
        colour: Color32,
    ) {
        if !self.is_visible(point) {
            let range = distance(point.distance(self.player_at));
            self.add_edge_mark(point, subject, name, range, colour);
        }
    }
}

/// Between the stars: the end of the course and the nearest way out, with their names and colours.
fn stars_to_steer_by(run: RunView) -> Vec<(Square, String, Color32)> {
    let transit = run.travel().transit();
    let flies_itself = transit.is_some_and(|transit| {
        transit.progress().is_some() && !transit.way().can_stop_timed_flight()
    });
    if !run.system().is_between_stars() || flies_itself {
        return Vec::new();
    }
    let galaxy = run.galaxy();
    if let Some(lead) = run.leads().under_way() {
        return vec![(lead.to, galaxy.name(lead.to), theme::GOLD)];
    }
    let end = run.map().course().last().copied();
    let mut stars = Vec::from_iter(end.map(|end| (end, galaxy.name(end), theme::GOLD)));
    let navigator = run.navigator();
    let mut stars_by_distance = galaxy.systems_by_distance(navigator.position_ly());
    let needs_gate = navigator.needs_jumpgate();
    let nearest =
        stars_by_distance.find(|&star| !needs_gate || navigator.has_site(star, Site::Jumpgate));
    let height = transit.and_then(Transit::height).map_or(0.0, |(height, _)| height);
    if let Some(star) = nearest.filter(|_| nearest != end && height <= MAX_HEIGHT_TO_NAME) {
        let name = galaxy.name(star);
        let gate = (star, format!("{name} jumpgate"), theme::of_site(Site::Jumpgate));
        stars.push(if needs_gate { gate } else { (star, name, theme::BRIGHT) });
    }
    stars
}
