//! The research screen: the graph of technologies, and the points that the player puts on each.

mod graph;
mod status;

use egui::ScrollArea;
use glam::IVec2;

use self::{graph::GraphLayout, status::ResearchStatus};
use crate::{input::Action::*, prelude::*};

const PROMPTS: &[Prompt] = &[
    ("Select", prompts::CURSOR.1),
    ("All points here", &[Choose]),
    ("Fewer", &[Previous]),
    ("More", &[Next]),
    prompts::BACK,
];
/// One press moves at most this fraction of all the points.
const STEPS: u32 = 10;

pub(crate) struct ResearchScreen {
    layout: GraphLayout,
    /// An index into the content's technologies.
    selected: usize,
    /// Keys have moved the selection, and the graph has yet to scroll to it.
    must_scroll: bool,
    /// What the wheel has turned short of a whole notch.
    wheel_notches: f32,
}

impl ResearchScreen {
    /// Opens at a technology that is being researched, or else at one that can be.
    pub(crate) fn new(run: RunView) -> Self {
        let graph = run.content().technologies();
        let report = run.research().report();
        let in_progress = report.in_progress.first().map(|project| &project.id);
        let first = in_progress.or(report.researchable.first().map(|project| &project.id));
        let selected =
            graph.technologies().iter().position(|technology| Some(&technology.id) == first);
        let layout = GraphLayout::new(graph);
        Self { layout, selected: selected.unwrap_or(0), must_scroll: true, wheel_notches: 0.0 }
    }

    /// The order that changes the selected technology's points as `action` asks.
    fn allocate(&self, action: Action, run: RunView) -> ScreenAction {
        let technology = run.content().technologies().technologies().get(self.selected);
        let Some(technology) =
            technology.filter(|technology| run.research().state().can_research(technology))
        else {
            return ScreenAction::Refuse("That cannot be researched now.");
        };
        let report = run.research().report();
        let held = report.allocation().get(&technology.id).copied().unwrap_or(0);
        let step = (report.available / STEPS).max(1);
        let points = match action {
            Choose => report.available,
            Next => held + step,
            Previous => held.saturating_sub(step),
            _ => 0,
        };
        Order::Research(report.allocation_with(points, technology)).into()
    }

    fn show_graph(&mut self, ui: &mut Ui, status: &ResearchStatus, cx: &mut Context) {
        let room = ui.available_size();
        let size = room.max(self.layout.min_size());
        ScrollArea::new([size.x > room.x, size.y > room.y]).animated(false).show(ui, |ui| {
            let nodes = self.layout.show(ui, size, status);
            let selected = nodes[self.selected].rect;
            self.must_scroll &= !ui.clip_rect().contains_rect(selected);
            if self.must_scroll {
                ui.scroll_to_rect(selected.expand(24.0), None);
                ui.ctx().request_discard("the graph scrolled to its selection");
            }
            if let Some(index) = nodes.iter().position(|node| pointer_selects(node, cx)) {
                self.selected = index;
            }
            // Where the graph does not need the wheel to scroll, the wheel moves points.
            if size == room {
                self.wheel_notches += ui.wheel_notches(&ui.response());
            }
        });
        if self.wheel_notches.abs() >= 0.9 {
            cx.send(if std::mem::take(&mut self.wheel_notches) > 0.0 { Next } else { Previous });
        }
    }
}

impl Screen for ResearchScreen {
    fn name(&self) -> String {
        "Research".into()
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let actions =
            [MenuUp, MenuDown, MenuLeft, MenuRight, Choose, Erase, Previous, Next, Back, Research];
        let (Some(run), Some(action)) = (cx.view.run(), cx.action(press, &actions)) else { return };
        let direction = match action {
            MenuUp => IVec2::NEG_Y,
            MenuDown => IVec2::Y,
            MenuLeft => IVec2::NEG_X,
            MenuRight => IVec2::X,
            Back | Research => return ScreenAction::Close.perform(cx),
            _ => return self.allocate(action, run).perform(cx),
        };
        if let Some(neighbour) = self.layout.neighbour(self.selected, direction) {
            self.selected = neighbour;
            self.must_scroll = true;
            cx.play(Sound::MenuMove);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        let Some(status) = ResearchStatus::new(self.selected, run) else { return };
        let headline = status.headline();
        let dialog = Dialog::new("RESEARCH").width(1200.0).subtitle(&headline).prompts(PROMPTS);
        dialog.show(ui, cx, |ui, cx| {
            let (_, rect) = ui.allocate_space(ui.available_size().min(vec2(1200.0, 560.0)));
            let split = rect.right() - (0.235 * rect.width()).max(200.0);
            ui.in_rect(rect.with_max_x(split - 8.0), |ui| self.show_graph(ui, &status, cx));
            ui.in_rect(rect.with_min_x(split), |ui| {
                ui.scroll(("details", self.selected), cx.input, |ui| status.show_details(ui))
            });
        });
    }
}
