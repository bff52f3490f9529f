//! The names of places, and pointers to what is off the screen.

use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};
use glam::Vec2;
use hullsong_game::{RunView, View};
use hullsong_pilot::SHADE_REACH;
use hullsong_scene::behind_the_ship;

use super::{marks::Overlay, on_screen, passage, status};
use crate::{
    pen::Pen,
    theme,
    voyage::name_of_site,
    words::{distance, light_years},
};

const BELOW_THE_GOAL: f32 = 110.0;
/// The room that the song panel may take.
const SONG_CORNER: egui::Vec2 = vec2(290.0, 230.0);

impl Overlay<'_> {
    /// Points to the nearest shadow, while a flare threatens.
    pub(super) fn shelter(&self, view: View, taken: &mut Vec<Rect>) -> Option<()> {
        let forecast = view.forecast().filter(|it| it.flare_in_s.or(it.flare_left_s).is_some())?;
        let (sky, own) =
            (view.run().filter(|it| !it.is_sheltered())?.sky(), self.position(self.player));
        let light = sky.member(forecast.star)?.position;
        let shadows =
            sky.globes().filter(|it| !it.burns && !sky.system().is_moon(it.id)).map(|it| {
                let away = (it.position - light).normalize_or_zero();
                it.position
                    + away
                        * (own - it.position)
                            .dot(away)
                            .clamp(1.5 * it.radius_m, 0.8 * SHADE_REACH * it.radius_m)
            });
        let at = shadows.min_by_key(|it| it.distance(own).to_bits())?;
        if self.is_in_the_clear(self.place(at)) {
            self.painter.write(
                self.place(at),
                Align2::CENTER_CENTER,
                "Shelter",
                theme::FIGURE.in_colour(theme::LIME),
            );
        } else {
            self.point_to(at, "Shelter", theme::LIME, taken);
        }
        Some(())
    }

    /// Names the portals that are in sight, and points to any Warden that is out of the arena.
    /// If it `leads_on`, it points to the portal on the course and to the shop too.
    pub(super) fn landmarks(&self, run: RunView, leads_on: bool, taken: &mut Vec<Rect>) {
        for (kind, at) in run.portals() {
            let (name, colour) = (format!("{} portal", kind.title()), theme::of_bridge(kind));
            let label = self.place(at + Vec2::Y * run.portal_radius_m()) - vec2(0.0, 6.0);
            if self.is_in_the_clear(self.place(at)) {
                taken.push(self.name(label, &name, colour));
            } else if leads_on && run.next_bridge().is_some_and(|it| it.kind == kind) {
                self.point_to(at, &name, colour, taken);
            }
        }
        for (site, berth) in run.sites() {
            let (name, colour) = (name_of_site(site, run), theme::of_site(site));
            if self.is_in_the_clear(self.place(berth.at)) {
                // Above it, or within it where the goal is in the way.
                let [above, within] =
                    [1.4, 0.55].map(|it| self.place(berth.at + Vec2::Y * it * run.site_radius_m()));
                taken.push(self.name(
                    if above.y > BELOW_THE_GOAL { above } else { within },
                    &name,
                    colour,
                ));
            } else if run.next_site() == Some(site) {
                self.point_to(berth.at, &name, colour, taken);
            }
        }
        for story in run.happenstances().map(|it| (it.story, it.stage.is_an_ending())) {
            let (things, has_ended) = (&story.0.things, story.1);
            for (index, thing) in things.iter().enumerate().filter(|it| !it.1.name.is_empty()) {
                let (colour, at) = (
                    theme::paint(thing.colour),
                    self.place(thing.at + Vec2::Y * 1.1 * thing.radius_m),
                );
                let room = self.room_for(at, &thing.name);
                let is_a_foe = thing.ship.is_some()
                    && run.enemies_near().any(|it| it.motion().position == thing.at);
                if self.is_in_the_clear(self.place(thing.at)) {
                    if !is_a_foe && taken.iter().all(|it| !it.intersects(room)) {
                        taken.push(self.name(at, &thing.name, colour));
                    }
                } else if !has_ended
                    && !is_a_foe
                    && things[..index].iter().all(|it| it.name != thing.name)
                {
                    self.point_to(thing.at, &thing.name, colour, taken);
                }
            }
        }
        for (place_ly, name, colour) in passage::bearings(run) {
            let at =
                behind_the_ship(place_ly, self.position(self.player), self.director.lens(), run);
            let range = light_years(place_ly.distance(run.position_ly()));
            if self.is_in_the_clear(self.place(at)) {
                self.painter.circle_stroke(self.place(at), 12.0, Stroke::new(1.2, colour));
                // Clear of the ship.
                let (star, ship) = (self.place(at), self.place(self.position(self.player)));
                let above = if (star - ship).abs().max_elem() < 70.0 {
                    star.y.min(ship.y - 26.0)
                } else {
                    star.y
                };
                self.name(pos2(star.x, above - 14.0), &format!("{name} · {range}"), colour);
            } else {
                self.point(at, [&name, &range], colour, taken);
            }
        }
        let is_far = |at: &Vec2| run.enemies_near().all(|it| it.motion().position != *at);
        let wardens = run.wardens().filter(is_far).map(|at| (at, "Warden", theme::DANGER));
        for (at, name, colour) in wardens
            .chain(run.dock().filter(|_| leads_on).map(|it| (it.0, "Trading post", theme::GOLD)))
        {
            if !self.is_in_the_clear(self.place(at)) {
                self.point_to(at, name, colour, taken);
            }
        }
    }

    fn name(&self, at: Pos2, name: &str, colour: Color32) -> Rect {
        let room = self.room_for(at, name);
        self.painter.write(room.min, Align2::LEFT_TOP, name, theme::FIGURE.in_colour(colour))
    }

    /// Above `at`, or as near to there as is on the screen and below the words at its top.
    fn room_for(&self, at: Pos2, name: &str) -> Rect {
        let size = self.painter.set_line(name, theme::FIGURE).size();
        let x = at.x.min(self.screen.right() - size.x / 2.0 - 4.0).max(size.x / 2.0 + 4.0);
        let above = self.covered.iter().filter(|it| it.x_range().expand(size.x / 2.0).contains(x));
        let y = above.fold(at.y.max(size.y), |y, it| y.max(it.bottom() + size.y + 8.0));
        Align2::CENTER_BOTTOM.anchor_size(pos2(x, y), size)
    }

    pub(super) fn point_to(&self, point: Vec2, name: &str, colour: Color32, taken: &mut Vec<Rect>) {
        self.point(
            point,
            [name, &distance(point.distance(self.position(self.player)))],
            colour,
            taken,
        );
    }

    /// Its words are left out if they would cover those of another pointer, which have `taken` room.
    fn point(&self, point: Vec2, [name, range]: [&str; 2], colour: Color32, taken: &mut Vec<Rect>) {
        let offset = point - self.position(self.player);
        let way = on_screen(offset.normalize_or(Vec2::Y));
        let (at, wing) = (self.edge_toward(self.place(point)), way.rot90() * 7.0);
        let chevron = vec![at - way * 11.0 - wing, at, at - way * 11.0 + wing];
        self.painter.line(chevron, Stroke::new(2.2, colour));

        let face = theme::FIGURE.in_colour(colour);
        let size = vec2(self.painter.set_line(name, face).size().x.max(44.0), 32.0);
        let rooms = [0.0, 1.3].map(|steps| {
            Rect::from_center_size(
                at - way * 20.0 - way * size * (0.6 + steps),
                size + vec2(6.0, 2.0),
            )
        });
        let Some(room) =
            rooms.into_iter().find(|room| taken.iter().all(|it| !it.intersects(*room)))
        else {
            return;
        };
        self.painter.rect_filled(room, 6, theme::NIGHT.gamma_multiply(0.45));
        self.painter.write(room.center(), Align2::CENTER_BOTTOM, name, face);
        self.painter.write(room.center(), Align2::CENTER_TOP, range, theme::LABEL);
        taken.push(room);
    }

    /// Where the way to `point` leaves the part of the screen that no panel or banner covers.
    fn edge_toward(&self, point: Pos2) -> Pos2 {
        let Rect { min, max } = self.screen.shrink(12.0);
        let free = Rect::from_min_max(pos2(min.x, min.y + 100.0), pos2(max.x, max.y - 72.0));
        let mut at = free.intersects_ray_from_center((point - free.center()).normalized());
        if at.x < min.x + status::SIZE.x + 50.0 || at.x > max.x - 200.0 {
            at.y = at.y.min(max.y - status::SIZE.y - 40.0);
        }
        if self.prompts.x_range().expand(30.0).contains(at.x) {
            at.y = at.y.min(self.prompts.top() - 10.0);
        }
        for room in self.covered.iter().filter(|it| it.x_range().expand(30.0).contains(at.x)) {
            at.y = at.y.max(room.bottom() + 16.0);
        }
        if at.x < min.x + SONG_CORNER.x {
            at.y = at.y.max(min.y + SONG_CORNER.y);
        }
        at
    }
}
