//! The map, from one star to all of them: where it looks, and what is picked.

mod marks;
mod panel;
mod sky;

use egui::{Pos2, Rect, Ui, vec2};
use glam::DVec2;
use hullsong_galaxy::{Area, Bridge, BridgeKind, CENTRE, SIDE_LY, Square};
use hullsong_game::{Departure, Order, RunView, Site};

use self::sky::Sky;
use super::{Deed, Page, Question, Spot};
use crate::{
    Stick,
    bindings::Action,
    devices::Device,
    input::Input,
    prompts::{Prompt, Prompter},
};

/// The least and the most that the height of the screen shows.
const HEIGHT_LY: [f64; 2] = [3.0, 0.92 * SIDE_LY as f64];
/// The panel at the right pushes the middle of the map this far to the left, in points.
const OFF_CENTRE: f32 = 80.0;
const PAN_HEIGHTS_S: f64 = 0.8;
/// Holding a key zooms by a factor of e this often a second.
const ZOOMS_S: f64 = 3.2;
const WHEEL_STEP: f64 = 1.5;
/// A star this near the pointer is picked, in points.
const PICKS_WITHIN: f32 = 22.0;

/// What is in sight.
#[derive(Clone, Copy)]
struct Lens {
    centre: DVec2,
    height_ly: f64,
    screen: Rect,
}

impl Lens {
    fn middle(self) -> Pos2 {
        self.screen.center() - vec2(OFF_CENTRE, 14.0)
    }

    fn point_ly(self) -> f64 {
        self.height_ly / f64::from(self.screen.height())
    }

    /// In points. They are doubles, since most of the galaxy can be far off the screen.
    fn exact(self, at: DVec2) -> DVec2 {
        (at - self.centre) / self.point_ly() * DVec2::new(1.0, -1.0)
            + DVec2::new(self.middle().x.into(), self.middle().y.into())
    }

    fn place(self, at: DVec2) -> Pos2 {
        self.exact(at).as_vec2().to_array().into()
    }

    fn under(self, point: Pos2) -> DVec2 {
        let offset = point - self.middle();
        self.centre + DVec2::new(offset.x.into(), (-offset.y).into()) * self.point_ly()
    }

    fn area(self, margin: f32) -> Area {
        let rect = self.screen.expand(margin);
        Area::between(self.under(rect.min), self.under(rect.max))
    }
}

pub(super) struct Map {
    shown: Lens,
    /// Where the view is gliding to.
    wanted: (DVec2, f64),
    /// While the wheel zooms, this place stays under this point.
    pinned: Option<(DVec2, Pos2)>,
    picked: Square,
    /// From the ship to what is picked.
    route: Vec<Square>,
    legs: Vec<Result<BridgeKind, Site>>,
    ways: Vec<Departure>,
    bridges: Vec<Bridge>,
    sky: Sky,
}

impl Map {
    pub(super) const PROMPTS: &[Prompt] = {
        use Action::*;
        &[
            ("Pan", &[MenuLess, MenuUp, MenuDown, MenuMore]),
            ("Zoom", &[MapCloser, MapFarther]),
            ("Along the course", &[PreviousSystem, NextSystem]),
            ("Set course", &[Choose]),
            ("Ways there", &[Travel]),
            ("Find", &[Find]),
            ("Notes and more", &[Panel]),
            ("Close", &[Back]),
        ]
    };

    /// With the ship and its next jump in sight.
    pub(super) fn new(run: RunView) -> Self {
        let (here, next) = (run.at(), run.course().get(1).copied().unwrap_or(run.at()));
        let wanted = (
            here.middle().midpoint(next.middle()),
            (2.6 * here.distance_ly(next)).clamp(34.0, HEIGHT_LY[1]),
        );
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
        let shown = Lens { centre: wanted.0, height_ly: wanted.1 * 0.5, screen };
        let mut map = Self {
            shown,
            wanted,
            pinned: None,
            picked: here,
            route: Vec::new(),
            legs: Vec::new(),
            ways: Vec::new(),
            bridges: Vec::new(),
            sky: Sky::default(),
        };
        map.pick(next, run);
        map
    }

    fn pick(&mut self, square: Square, run: RunView) {
        if square != self.picked || self.route.is_empty() {
            (self.picked, self.route) = (square, run.route_to(square));
            (self.legs, self.ways) = (run.legs(&self.route), run.departures_to(square));
            self.bridges = run.galaxy().bridges(square);
        }
    }

    /// A marked system near a point, or failing that any star that is drawn there.
    pub(super) fn pick_near(&mut self, point: Pos2, run: RunView) {
        let miss = |at: DVec2| self.shown.place(at).distance(point);
        let nearest = |places: &mut dyn Iterator<Item = DVec2>| {
            places.filter(|&it| miss(it) < PICKS_WITHIN).min_by_key(|&it| miss(it).to_bits())
        };
        let marked = nearest(&mut self.marked(run).iter().map(|it| it.middle()));
        let (at, grain_ly) = match (marked, nearest(&mut self.sky.stars())) {
            (Some(marked), Some(star))
                if miss(star) + 8.0 < miss(marked) && self.shown.point_ly() < 0.5 =>
            {
                (star, self.sky.grain_ly())
            }
            (Some(marked), _) => (marked, 0.5),
            (None, Some(star)) => (star, self.sky.grain_ly()),
            (None, None) => return,
        };
        let found = run.galaxy().systems_in(Area::between(at - grain_ly, at + grain_ly)).next();
        found.into_iter().for_each(|square| self.pick(square, run));
    }

    /// Glides to a system, or with none to the whole galaxy.
    pub(super) fn go_to(&mut self, square: Option<Square>, run: RunView) {
        self.pinned = None;
        self.wanted = square.map_or((CENTRE.middle(), HEIGHT_LY[1]), |it| (it.middle(), 40.0));
        square.into_iter().for_each(|square| self.pick(square, run));
    }

    /// The height at which a step of the ladder is seen: one system, a cluster, and so on up.
    fn rung_ly(rung: usize) -> f64 {
        let side_ly = BridgeKind::ALL.get(rung).map_or(SIDE_LY, |it| it.member_side_ly().max(3));
        (1.5 * f64::from(side_ly)).min(HEIGHT_LY[1])
    }

    pub(super) fn zoom_to_rung(&mut self, rung: usize) {
        let centre = if rung < BridgeKind::ALL.len() { self.picked } else { CENTRE };
        (self.wanted, self.pinned) = ((centre.middle(), Self::rung_ly(rung)), None);
    }

    pub(super) fn turn_wheel(&mut self, notches: f32, pointer: Pos2) {
        self.pinned = Some((self.shown.under(pointer), pointer));
        self.wanted.1 /= WHEEL_STEP.powf(notches.clamp(-8.0, 8.0).into());
    }

    pub(super) fn drag(&mut self, by: egui::Vec2) {
        self.shown.centre = self.shown.under(self.shown.middle() - by);
        (self.wanted.0, self.pinned) = (self.shown.centre, None);
    }

    pub(super) fn act(&mut self, action: Action, run: RunView) -> Option<Deed> {
        Some(match action {
            Action::Choose => Deed::Order(Order::SetCourse(self.picked)),
            Action::Back | Action::Map => Deed::Close,
            Action::Panel => Deed::Open(Page::Chart(self.picked)),
            Action::Travel => Deed::Open(Page::Ways(self.picked)),
            Action::Find => Deed::AskOverTheMap(Question::Search),
            Action::ZoomToFit => Deed::Show(run.at()),
            Action::PreviousSystem | Action::NextSystem => {
                let (course, from) = (run.course(), self.picked);
                let index = course.iter().position(|&it| it == from);
                let index = index.map_or(0, |it| {
                    if action == Action::NextSystem { it + 1 } else { it.saturating_sub(1) }
                });
                let to = *course.get(index)?;
                (self.wanted, self.pinned) =
                    ((to.middle(), (3.0 * from.distance_ly(to)).max(30.0)), None);
                self.pick(to, run);
                Deed::Nothing
            }
            _ => return None,
        })
    }

    pub(super) fn advance(&mut self, seconds: f32, input: &Input, run: RunView) {
        let axis =
            |less, more| f64::from(i8::from(input.is_on(more)) - i8::from(input.is_on(less)));
        let keys = DVec2::new(
            axis(Action::MenuLess, Action::MenuMore),
            axis(Action::MenuDown, Action::MenuUp),
        );
        let pan = (keys + input.stick(Stick::Left).as_dvec2()).clamp_length_max(1.0);
        let zoom =
            axis(Action::MapCloser, Action::MapFarther) - f64::from(input.stick(Stick::Right).y);
        let seconds = f64::from(seconds);
        self.wanted.0 += pan * PAN_HEIGHTS_S * self.shown.height_ly * seconds;
        self.wanted.1 =
            (self.wanted.1 * (zoom * ZOOMS_S * seconds).exp()).clamp(HEIGHT_LY[0], HEIGHT_LY[1]);
        if zoom < 0.0
            && pan == DVec2::ZERO
            && self.shown.screen.contains(self.shown.place(self.picked.middle()))
        {
            self.wanted.0 = self.picked.middle();
        }
        self.pinned.take_if(|_| pan != DVec2::ZERO || zoom != 0.0);
        self.glide(seconds);
        if pan != DVec2::ZERO {
            self.pick_near(self.shown.place(self.wanted.0), run);
        }
    }

    fn glide(&mut self, seconds: f64) {
        let ease = 1.0 - (-9.0 * seconds).exp();
        // On a long way it first draws back, so that the eye can follow.
        let height_ly =
            self.wanted.1.max(1.2 * self.wanted.0.distance(self.shown.centre)).min(HEIGHT_LY[1]);
        self.shown.height_ly *= (height_ly / self.shown.height_ly).powf(ease);
        if let Some((place, point)) = self.pinned {
            self.shown.centre += place - self.shown.under(point);
            self.wanted.0 = self.shown.centre;
        }
        // The farther out, the nearer the middle of the galaxy it must look.
        let reach =
            DVec2::splat(f64::from(SIDE_LY) / 2.0 * (1.0 - (self.wanted.1 / HEIGHT_LY[1]).powi(2)));
        self.wanted.0 = self.wanted.0.clamp(CENTRE.middle() - reach, CENTRE.middle() + reach);
        self.shown.centre = self.shown.centre.lerp(self.wanted.0, 1.0 - (-12.0 * seconds).exp());
    }

    pub(super) fn draw(&mut self, ui: &Ui, run: RunView, prompter: Prompter) -> Vec<(Rect, Spot)> {
        self.shown.screen = ui.max_rect();
        self.sky.draw(ui, self.shown, run.galaxy());
        self.draw_marks(ui.painter(), run, prompter.device != Device::KeyboardAndMouse);
        self.draw_panels(ui.painter(), run, prompter)
    }
}
