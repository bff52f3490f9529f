//! The map of the current system: its orbits, the autopilot's destinations and the scanner.

mod orrery;

use glam::Vec2;
use hullsong_galaxy::BodyKind;
use hullsong_game::Destination;
use hullsong_render::{Camera, Scene};
use hullsong_scene::{PreviewScene, celestial_sprite};

use self::orrery::{Orrery, add_body, position_of};
use crate::{input::Action::*, prelude::*};

const PROMPTS: &[Prompt] = &[
    prompts::SELECT,
    ("Fly there", &[Choose]),
    ("Zoom", &[MapZoomOut, MapZoomIn]),
    ("Scan for wormholes", &[Panel]),
    prompts::BACK,
];
const ACTIONS: &[Action] =
    &[MenuUp, MenuDown, Choose, Back, MapZoomIn, MapZoomOut, Panel, Action::SystemMap];
const MAX_ZOOM: f32 = 4.0;

pub(crate) struct SystemMap {
    list: List,
    /// How many times the scale is doubled.
    zoom: f32,
    /// The stars and planets, which the renderer draws behind the map. Its metres are points.
    scene: Scene,
}

impl SystemMap {
    pub(crate) fn new() -> Self {
        Self { list: List::default(), zoom: 0.0, scene: PreviewScene::blank() }
    }

    fn zoom_by(&mut self, steps: f32) {
        self.zoom = (self.zoom + steps).clamp(0.0, MAX_ZOOM);
    }

    fn show_destinations(
        &mut self,
        ui: &mut Ui,
        all: &[Destination],
        ship: Vec2,
        cx: &mut Context,
    ) {
        let Some(run) = cx.view.run() else { return };
        let count = format!("{} of {}", self.list.selected() + 1, all.len());
        ui.name_and_value(("AUTOPILOT", theme::CAPTION), (&count, theme::LABEL));
        ui.add_space(6.0);
        ListView::new(&mut self.list, all.len()).row_height(26.0).show(ui, cx, |ui, row| {
            let destination = all[row.index];
            let range_m = position_of(destination, run).map_or(0.0, |at| at.distance(ship));
            let width = ui.available_width() - 60.0;
            let name = destination_name(destination, run);
            if ui.is_compact() {
                ui.cell(width, Align::Min, &name, theme::ROW);
            } else {
                ui.cell(0.54 * width, Align::Min, &name, theme::ROW);
                let kind = destination_kind(destination, run);
                ui.cell(0.46 * width - 8.0, Align::Min, &kind, theme::LABEL);
            }
            ui.cell(ui.available_width(), Align::Max, &distance(range_m), theme::LABEL);
        });
    }

    /// The scanner has no plate, so that the scene's portrait of a star or planet shows through.
    fn show_scanner(&mut self, ui: &mut Ui, selected: Destination, run: RunView) {
        let rect = ui.max_rect();
        if !ui.is_compact() {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.text("SCANNER", theme::CAPTION);
            ui.text(&destination_name(selected, run), theme::HEADING);
        }
        ui.text(&destination_kind(selected, run), theme::BODY);
        ui.add_space(4.0);
        ui.set_max_width(205.0);
        for (name, value) in scanner_facts(selected, run) {
            ui.name_and_value((name, theme::LABEL), (&value, theme::FIGURE));
        }
        if let Destination::Body(index) = selected
            && let Some(style) = celestial_sprite(run.system().live(), index, 0.0)
        {
            let radius = (rect.width() - 205.0) / 2.0;
            let centre = rect.right_center() + vec2(8.0 - radius, 0.4 * radius);
            add_body(&mut self.scene, index, centre, radius / style.extent(), run);
        }
    }
}

impl Screen for SystemMap {
    fn name(&self) -> String {
        "SystemMap".into()
    }

    fn scene(&self) -> Option<Scene> {
        Some(self.scene.clone())
    }

    fn update(&mut self, seconds: f32, _: &mut Context) {
        // The clock wraps, so that it keeps its precision however long the map is open.
        self.scene.time_s = (self.scene.time_s + seconds) % 3600.0;
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let (Some(run), Some(action)) = (cx.view.run(), cx.action(press, ACTIONS)) else { return };
        let all = destinations(run);
        match action {
            Choose => {
                let order = Order::Autopilot(all.get(self.list.selected()).copied());
                return ScreenAction::OrderAndClose(order).perform(cx);
            }
            Panel => return ScreenAction::Order(Order::ScanForWormholes).perform(cx),
            Back | Action::SystemMap => cx.close(),
            MapZoomIn => self.zoom_by(1.0),
            MapZoomOut => self.zoom_by(-1.0),
            _ => _ = self.list.navigate(action, all.len()),
        }
        cx.play(Sound::MenuMove);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        let screen = ui.max_rect();
        cx.footer(ui, Align::Center, PROMPTS);
        let all = destinations(run);
        let Some(&selected) = all.get(self.list.selected()) else { return };
        let ship = cx.view.player().map(|player| *player.motion());
        let ship_at = ship.map_or(Vec2::ZERO, |ship| ship.position);
        let (side_width, scanner_height, padding) =
            if ui.is_compact() { (300.0, 150.0, 8.0) } else { (370.0, 250.0, 14.0) };
        let inside = ui.available_rect_before_wrap().shrink(ui.screen_margin());
        let (area, side) = inside.split_left_right_at_x(inside.right() - side_width);
        let (list, scanner) = side.split_top_bottom_at_y(side.bottom() - scanner_height);
        let list = list.with_max_y(list.bottom() - padding);
        self.scene.celestial_sprites.clear();
        let centre = Vec2::new(screen.center().x, -screen.center().y);
        self.scene.camera = Camera::new(centre, screen.height().max(1.0));

        let canvas = ui.interact(area, ui.make_persistent_id("orrery"), Sense::hover());
        self.zoom_by(ui.wheel_notches(&canvas));
        let orrery = Orrery::new(area.shrink(24.0), self.zoom, selected, ship_at, run);
        let painter = ui.painter_at(area.with_min_x(screen.left()));
        orrery.draw_orbits(&painter);
        let mut labels =
            Labels { painter: &painter, bounds: area, taken: show_heading(ui, area, run) };
        for (index, &destination) in all.iter().enumerate() {
            if let Some(rect) = orrery.draw_destination(destination, &mut labels, &mut self.scene)
                && pointer_selects(&ui.interact(rect, canvas.id.with(index), Sense::CLICK), cx)
            {
                self.list.select(index);
            }
        }
        orrery.draw_ships(&painter, ship);

        ui.painter().panel(list);
        ui.in_rect(list.shrink(padding), |ui| self.show_destinations(ui, &all, ship_at, cx));
        ui.painter().rect_stroke(scanner, 0, (1.0, theme::RIM), StrokeKind::Inside);
        ui.in_rect(scanner.shrink(padding), |ui| self.show_scanner(ui, selected, run));
    }
}

/// Shows the system's name above the `area` of its map, and its dangers below. Returns their rects.
fn show_heading(ui: &mut Ui, area: Rect, run: RunView) -> Vec<Rect> {
    let age = format!("{:.2} billion years old", run.system().live().system().age_gyr());
    let heading = ui.in_rect(area, |ui| {
        ui.text(&run.location_name(), theme::HEADING);
        ui.text(&join_facts([format!("TIER {}", run.system().tier()), age]), theme::LABEL);
    });
    let room = area.with_max_x(area.right() - 20.0);
    let warnings = ui.anchored("warnings", room, Align2::LEFT_BOTTOM, |ui| {
        for warning in system_warnings(run) {
            ui.add_space(4.0);
            ui.text(&warning, theme::ROW.in_colour(theme::ORANGE));
        }
    });
    vec![heading.response.rect, warnings.response.rect]
}

/// Everything that the autopilot can fly to. What is on the course comes first, then the portals,
/// the shop and the sites, then the bodies from the inside out.
fn destinations(run: RunView) -> Vec<Destination> {
    let next_portal = run.map().next_bridge().map(|bridge| Destination::Portal(bridge.kind));
    let next_site = run.travel().next_site().map(Destination::Site);
    let bodies = run.system().live().system().bodies().iter().enumerate();
    let bodies = bodies.filter(|(_, body)| !matches!(body.kind, BodyKind::Pair(_)));
    let mut all: Vec<_> = (run.system().portals().map(|(kind, _)| Destination::Portal(kind)))
        .chain(run.system().dock().map(|_| Destination::Shop))
        .chain(run.travel().sites().map(|(site, _)| Destination::Site(site)))
        .chain(bodies.map(|(index, _)| Destination::Body(index)))
        .chain([Destination::Rim])
        .chain(run.system().hulks_near().map(|hulk| Destination::Ship(hulk.id())))
        .collect();
    all.sort_by_key(|&place| (Some(place) != next_site, Some(place) != next_portal));
    all
}
