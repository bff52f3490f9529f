//! The research screen: where each technology stands in the graph, and how points are moved.

mod draw;

use std::collections::BTreeMap;

use glam::IVec2;
use hullsong_content::{Technologies, Technology};
use hullsong_game::{Order, RunView};
use hullsong_research::Field;

use super::Deed;
use crate::{
    bindings::Action,
    prompts::{self, Prompt},
};

/// A step of the points is at most this share of them all.
const STEPS: u32 = 10;

pub(super) struct Laboratory {
    /// For each technology, its column, which is its depth, and its row.
    cells: Vec<IVec2>,
    /// Each field, with its first row.
    bands: Vec<(Field, i32)>,
    size: IVec2,
    pub(super) selected: usize,
}

impl Laboratory {
    pub(super) const PROMPTS: [Prompt; 5] = [
        ("Select", &[Action::MenuUp, Action::MenuDown, Action::MenuLess, Action::MenuMore]),
        ("All points here", &[Action::Choose]),
        ("Fewer", &[Action::PreviousSystem]),
        ("More", &[Action::NextSystem]),
        prompts::BACK,
    ];

    pub(super) fn new(run: RunView) -> Self {
        let (graph, report) = (run.content().technologies(), run.research_report());
        let (cells, bands) = lay_out(graph);
        let first = report
            .in_progress
            .first()
            .map(|it| &it.id)
            .or(report.researchable.first().map(|it| &it.id));
        let selected =
            graph.technologies().iter().position(|it| Some(&it.id) == first).unwrap_or(0);
        Self {
            size: cells.iter().fold(IVec2::ZERO, |most, &it| most.max(it)) + 1,
            cells,
            bands,
            selected,
        }
    }

    pub(super) fn act(&mut self, action: Action, run: RunView) -> Option<Deed> {
        let technology = run.content().technologies().technologies().get(self.selected)?;
        let report = run.research_report();
        let (held, step) = (
            report.spread().get(&technology.id).copied().unwrap_or(0),
            (report.available / STEPS).max(1),
        );
        let wanted = match action {
            Action::MenuUp => return self.step(IVec2::NEG_Y),
            Action::MenuDown => return self.step(IVec2::Y),
            Action::MenuLess => return self.step(IVec2::NEG_X),
            Action::MenuMore => return self.step(IVec2::X),
            Action::Back | Action::Research => return Some(Deed::Close),
            _ if !run.research().can_research(technology) => {
                return Some(Deed::Refuse("That cannot be researched now."));
            }
            Action::Choose => report.available,
            Action::NextSystem => held + step,
            Action::PreviousSystem => held.saturating_sub(step),
            Action::Erase => 0,
            _ => return None,
        };
        Some(Deed::Order(Order::Research(report.giving(wanted, technology))))
    }

    /// To the nearest technology that way.
    fn step(&mut self, way: IVec2) -> Option<Deed> {
        let offset = |index: &usize| self.cells[*index] - self.cells[self.selected];
        let ahead = (0..self.cells.len()).filter(|it| offset(it).dot(way) > 0);
        self.selected =
            ahead.min_by_key(|it| offset(it).dot(way) + 3 * offset(it).perp_dot(way).abs())?;
        Some(Deed::Nothing)
    }
}

/// Each field is a band of rows. A technology keeps to the row of its first prerequisite if it can.
fn lay_out(graph: &Technologies) -> (Vec<IVec2>, Vec<(Field, i32)>) {
    let all = graph.technologies();
    let mut order: Vec<_> = (0..all.len()).collect();
    order.sort_by_key(|&it| (all[it].field, graph.depth(&all[it].id)));
    let (mut placed, mut bands) = (BTreeMap::<&str, IVec2>::new(), Vec::<(Field, i32)>::new());
    for Technology { id, field, prerequisites, .. } in order.into_iter().map(|it| &all[it]) {
        if bands.last().is_none_or(|it| it.0 != *field) {
            bands.push((*field, placed.values().map(|it| it.y + 1).max().unwrap_or(0)));
        }
        let (column, top) = (graph.depth(id) as i32, bands.last().map_or(0, |it| it.1));
        let parent = prerequisites
            .first()
            .and_then(|it| placed.get(it.as_str()))
            .map(|it| it.y)
            .filter(|&row| row >= top);
        let mut cells = parent.into_iter().chain(top..).map(|row| IVec2::new(column, row));
        let cell = cells.find(|cell| !placed.values().any(|it| it == cell));
        placed.insert(id, cell.unwrap_or_default());
    }
    (all.iter().map(|it| placed[it.id.as_str()]).collect(), bands)
}
