//! The screen that draws the galaxy map, from one star to all of them. It has three layers: the
//! `starfield`, the run's `marks`, and the `panels` round them.

mod camera;
mod marks;
mod menu;
mod panels;
mod starfield;

use glam::DVec2;
use hullsong_galaxy::{Area, Bridge, CENTRE, Square};
use hullsong_game::{Departure, Leg};
use hullsong_render::Scene;
use hullsong_scene::PreviewScene;

use self::{
    camera::{Camera, MAX_HEIGHT_LY, ZoomLevel},
    marks::Marks,
    starfield::Starfield,
};
use crate::{
    input::{Action::*, Device, Stick, steering},
    prelude::*,
};

const PROMPTS: &[Prompt] = &[
    ("Pan", &[MenuLeft, MenuUp, MenuDown, MenuRight]),
    ("Zoom", &[MapZoomIn, MapZoomOut]),
    ("Along the course", &[Previous, Next]),
    ("Set course", &[Choose]),
    ("Ways there", &[Travel]),
    ("Find", &[Find]),
    ("Notes and more", &[Panel]),
    ("Close", &[Back]),
];
/// A click selects a star that is within this many points of it.
const SELECT_RADIUS: f32 = 22.0;

pub(crate) struct GalaxyMap {
    camera: Camera,
    selection: Selection,
    starfield: Starfield,
}

/// The selected system, with what is too slow to work out again for every frame.
struct Selection {
    system: Square,
    /// From the ship to the system.
    route: Vec<Square>,
    legs: Vec<Leg>,
    departures: Vec<Departure>,
    bridges: Vec<Bridge>,
}

impl Selection {
    fn new(system: Square, run: RunView) -> Self {
        let route = run.navigator().route_to(system);
        Self {
            system,
            legs: run.navigator().legs(&route),
            route,
            departures: run.navigator().departures_to(system),
            bridges: run.galaxy().bridges(system),
        }
    }
}

impl GalaxyMap {
    /// A map with the ship and its next jump in sight.
    pub(crate) fn new(run: RunView) -> Self {
        let here = run.system().square();
        let next = run.map().course().get(1).copied().unwrap_or(here);
        let height_ly = (2.6 * here.distance_ly(next)).max(34.0);
        Self {
            camera: Camera::new(here.middle().midpoint(next.middle()), height_ly),
            selection: Selection::new(next, run),
            starfield: Starfield::default(),
        }
    }

    /// Selects a system, and glides to it.
    pub(crate) fn show_system(&mut self, system: Square, view: View) {
        self.camera.glide_to(system, 40.0);
        if let Some(run) = view.run() {
            self.select(system, run);
        }
    }

    fn show_galaxy(&mut self) {
        self.camera.glide_to(CENTRE, MAX_HEIGHT_LY);
    }

    fn select(&mut self, system: Square, run: RunView) {
        if system != self.selection.system {
            self.selection = Selection::new(system, run);
        }
    }

    /// Selects the marked system near a `point`, or else any star that is drawn there.
    fn select_near(&mut self, point: Pos2, run: RunView) {
        let viewport = self.camera.viewport;
        let gap = |at: DVec2| viewport.to_screen(at).distance(point);
        let nearest = |places: &mut dyn Iterator<Item = DVec2>| {
            places.filter(|&at| gap(at) < SELECT_RADIUS).min_by_key(|&at| gap(at).to_bits())
        };
        let marks = Marks::new(viewport, &self.selection, run);
        let marked =
            nearest(&mut marks.systems.iter().map(|&system| camera::star_position(system)));
        // Close up, a star that is clearly nearer the point wins over a marked system.
        let star = nearest(&mut self.starfield.positions()).filter(|&star| {
            marked
                .is_none_or(|marked| gap(star) + 8.0 < gap(marked) && viewport.ly_per_point() < 0.5)
        });
        let Some(at) = star.or(marked) else { return };
        let error_ly = if star.is_some() { self.starfield.max_error_ly() } else { 0.5 };
        let at = Square::containing(at).middle();
        let area = Area::between(at - error_ly, at + error_ly);
        if let Some(system) = run.galaxy().systems_in(area).next() {
            self.select(system, run);
        }
    }

    /// Selects the system that lies so many `steps` further along the course.
    fn step_along_course(&mut self, steps: isize, run: RunView) {
        let course = run.map().course();
        let from = self.selection.system;
        let index = course.iter().position(|&system| system == from);
        if let Some(&to) = course.get(index.map_or(0, |index| index.saturating_add_signed(steps))) {
            self.camera.glide_to(to, (3.0 * from.distance_ly(to)).max(30.0));
            self.select(to, run);
        }
    }

    /// Lets the pointer drag, zoom and select. The panels, which are added later, lie over it.
    fn handle_pointer(&mut self, ui: &Ui, run: RunView) {
        let canvas =
            ui.interact(ui.max_rect(), ui.make_persistent_id("galaxy"), Sense::CLICK | Sense::DRAG);
        if canvas.dragged() {
            self.camera.drag(canvas.drag_delta());
        }
        let Some(pointer) = canvas.hover_pos() else { return };
        if canvas.clicked() {
            self.select_near(pointer, run);
        }
        let notches = ui.wheel_notches(&canvas);
        if notches != 0.0 {
            self.camera.zoom_about(pointer, notches);
        }
    }
}

impl Screen for GalaxyMap {
    fn name(&self) -> String {
        "GalaxyMap".into()
    }

    fn scene(&self) -> Option<Scene> {
        Some(PreviewScene::blank())
    }

    fn stays_visible(&self) -> bool {
        true
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        let system = self.selection.system;
        let actions = [Choose, Back, Panel, Previous, Next, ZoomToFit, Find, Travel, Map];
        let action = match cx.action(press, &actions) {
            Some(Choose) => Order::SetCourse(system).into(),
            Some(Back | Map) => ScreenAction::Close,
            Some(Panel) => ScreenAction::call(move |cx| {
                cx.push(PageScreen::of_run("SystemMenu", move |run| menu::system_menu(system, run)))
            }),
            Some(Travel) => Route::WaysTo(system).into(),
            Some(Find) => ScreenAction::call(menu::open_search),
            Some(ZoomToFit) => Route::ShowOnMap(run.system().square()).into(),
            Some(step @ (Previous | Next)) => {
                self.step_along_course(if step == Next { 1 } else { -1 }, run);
                return cx.play(Sound::MenuMove);
            }
            _ => return,
        };
        action.perform(cx);
    }

    fn update(&mut self, seconds: f32, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        let axis = |less, more| f64::from(steering::axis(cx.input, less, more));
        let keys = DVec2::new(axis(MenuLeft, MenuRight), axis(MenuDown, MenuUp));
        let pan = (keys + cx.input.stick(Stick::Left).as_dvec2()).clamp_length_max(1.0);
        let zoom_out = axis(MapZoomIn, MapZoomOut) - f64::from(cx.input.stick(Stick::Right).y);
        let viewport = self.camera.viewport;
        let selected = camera::star_position(self.selection.system);
        // Keys and sticks have no pointer to zoom about, so they close in on the selection.
        let is_in_sight = viewport.screen.contains(viewport.to_screen(selected));
        if zoom_out < 0.0 && pan == DVec2::ZERO && is_in_sight {
            self.camera.target = selected;
        }
        self.camera.advance(seconds.into(), pan, zoom_out);
        if pan != DVec2::ZERO {
            self.select_near(self.camera.viewport.to_screen(self.camera.target), run);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        self.camera.viewport.screen = ui.max_rect();
        self.handle_pointer(ui, run);
        let viewport = self.camera.viewport;
        let painter = ui.painter().clone();
        self.starfield.draw(&painter, viewport, run.galaxy());
        let marks = Marks::new(viewport, &self.selection, run);
        marks.draw(&painter);
        if cx.input.device() != Device::KeyboardAndMouse {
            painter.extend(crosshair(viewport.middle(), 17.0, 24.0, Stroke::new(1.0, theme::DIM)));
        }

        let shade = viewport.screen.with_max_x(210.0);
        painter.gradient(shade, theme::NIGHT.gamma_multiply(0.85), Color32::TRANSPARENT);
        cx.footer(ui, Align::Center, PROMPTS);
        let above_footer = ui.available_rect_before_wrap();
        let inside = above_footer.shrink(ui.screen_margin());
        let sidebar = ui.in_rect(inside, |ui| panels::show_sidebar(ui, viewport, run, cx));
        let panel = panels::show_selection(ui, inside, &self.selection, run, cx);
        let footer = viewport.screen.with_min_y(above_footer.bottom());
        marks.draw_names(&painter, vec![sidebar.response.rect, panel, footer]);
        match sidebar.inner {
            Some(ZoomLevel::Galaxy) => self.show_galaxy(),
            Some(level @ ZoomLevel::Group(_)) => {
                self.camera.glide_to(self.selection.system, level.height_ly())
            }
            None => {}
        }
    }
}
