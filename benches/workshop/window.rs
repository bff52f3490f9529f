//! The workshop's screen with no window under it, so that whole frames can be timed.

use std::{error::Error, rc::Rc, sync::Arc};

use egui::{Event, PointerButton, Pos2, Rect, Shape, epaint::ClippedShape};
use hullsong_content::Content;
use hullsong_game::{Difficulty, Game};
use hullsong_render::Scene;
use hullsong_runtime::{DataDir, FileLibrary};
use hullsong_scene::SceneBuilder;
use hullsong_ship::Layout;
use hullsong_ui::{InputEvent, Interface, Options, PadButton, World};
use tempfile::TempDir;

const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, egui::pos2(1280.0, 720.0));

pub(crate) struct Window {
    interface: Interface,
    egui: egui::Context,
    game: Game,
    scene_builder: SceneBuilder,
    _home: TempDir,
}

impl Window {
    pub(crate) fn editing(design: Layout, content: &Arc<Content>) -> Result<Self, Box<dyn Error>> {
        let home = TempDir::new()?;
        let library = FileLibrary::new(DataDir::at(home.path().into(), content.clone()));
        let mut interface = Interface::new(content.clone(), Rc::new(library), Options::default());
        let game = Game::run(content.clone(), "1", Difficulty::Normal);
        let scene_builder = SceneBuilder::default();
        let world = World { view: game.view(), scene_builder: &scene_builder };
        interface.show_workshop(Some(Arc::new(design)), world);
        let egui = egui::Context::default();
        hullsong_ui::install_theme(&egui);
        Ok(Self { interface, egui, game, scene_builder, _home: home })
    }

    /// Presses and releases a button of the pad.
    pub(crate) fn tap(&mut self, button: PadButton) {
        let world = World { view: self.game.view(), scene_builder: &self.scene_builder };
        self.interface.feed(InputEvent::Pressed(button.into()), world);
        self.interface.feed(InputEvent::Released(button.into()), world);
    }

    /// Clicks the last text on the screen that reads `label`.
    pub(crate) fn click(&mut self, label: &str) -> Result<(), String> {
        let shapes = self.lay_out(Vec::new());
        let found = shapes.iter().rev().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text() == label => Some(text.visual_bounding_rect()),
            _ => None,
        });
        let pos = found.ok_or_else(|| format!("there is no `{label}`"))?.center();
        self.lay_out(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
            self.lay_out(vec![Event::PointerButton { pos, button, pressed, modifiers }]);
        }
        Ok(())
    }

    /// Runs a frame of the interface as far as its triangles, and returns how many there are.
    pub(crate) fn draw_interface(&mut self) -> usize {
        let shapes = self.lay_out(Vec::new());
        let count = |clipped: egui::ClippedPrimitive| match clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.indices.len() / 3,
            egui::epaint::Primitive::Callback(_) | egui::epaint::Primitive::Clear(_) => 0,
        };
        self.egui.tessellate(shapes, 1.0).into_iter().map(count).sum()
    }

    /// The picture of the ship, as the renderer would be given it.
    pub(crate) fn scene(&self) -> Option<Scene> {
        self.interface.scene()
    }

    fn lay_out(&mut self, events: Vec<Event>) -> Vec<ClippedShape> {
        let world = World { view: self.game.view(), scene_builder: &self.scene_builder };
        self.interface.advance(1.0 / 60.0, world);
        let input = egui::RawInput { screen_rect: Some(SCREEN), events, ..Default::default() };
        let mut output = self.egui.run_ui(input, |ui| self.interface.show(ui, world));
        output.textures_delta.clear();
        self.interface.take_requests();
        std::mem::take(&mut output.shapes)
    }
}
