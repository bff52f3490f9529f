//! The summary of a run: how it ended, what it grew into, and what to try next.

mod draw;

use std::sync::Arc;

use hullsong_content::Content;
use hullsong_game::{Outcome, RunRecord, StartingShip};
use hullsong_ship::{Design, Layout};

use crate::prelude::*;

/// A press this soon after the summary of a fight opens is left over from that fight.
const DEAF_S: f32 = 0.4;

pub(crate) struct RunSummary {
    record: Arc<RunRecord>,
    /// The last ship of each tier, and the ship that made the kill.
    ships: Vec<(u32, Arc<Layout>)>,
    killer: Option<Arc<Layout>>,
    /// Whether the run is the one that is on, and not one of the history.
    is_current: bool,
    list: List,
    age_s: f32,
}

impl RunSummary {
    pub(crate) fn of_current_run(run: RunView) -> Self {
        Self {
            is_current: true,
            age_s: 0.0,
            ..Self::of_past_run(run.record().into(), run.content())
        }
    }

    pub(crate) fn of_past_run(record: Arc<RunRecord>, content: &Content) -> Self {
        let build = |design: &Arc<Design>| {
            let layout = Layout::from_draft(Design::clone(design), content.catalogue()).ok();
            layout.filter(|layout| !layout.parts().is_empty()).map(Arc::new)
        };
        let death = record.last_death.as_ref().filter(|_| record.outcome == Some(Outcome::Died));
        Self {
            ships: record
                .ships
                .iter()
                .filter_map(|(&tier, design)| Some((tier, build(design)?)))
                .collect(),
            killer: death.and_then(|death| build(death.killer.as_ref()?)),
            record,
            is_current: false,
            list: List::default(),
            age_s: DEAF_S,
        }
    }

    fn is_final(&self, cx: &Context) -> bool {
        self.is_current && cx.view.run().is_some_and(|run| run.stats().has_ended())
    }

    /// What the player can do next. The first is the likeliest.
    fn choices(&self, cx: &Context) -> Vec<(String, ScreenAction)> {
        let record = &self.record;
        let starter = record.starter.as_ref().and_then(|id| cx.content.starters().get(id));
        let same_ship = starter.filter(|starter| cx.profile.is_unlocked(starter));
        let same_ship = same_ship.map(|starter| StartingShip::Starter(starter.id.clone()));
        let (difficulty, challenge) =
            (record.difficulty, record.challenge.min(cx.profile.highest_challenge()));
        let research = cx.view.run().map(|run| run.research().state().rules());
        let new_run = |ship: Option<StartingShip>, challenge, seed: &str| {
            let seed = seed.to_owned();
            ScreenAction::call(move |cx| {
                let setup = &mut *cx.setup;
                setup.starter = ship.unwrap_or(setup.starter.clone());
                setup.research = research.unwrap_or(setup.research);
                setup.difficulty = difficulty;
                setup.challenge = challenge;
                setup.seed = seed;
                cx.begin_run();
            })
        };
        if !self.is_current {
            let again = new_run(same_ship, challenge, &record.seed);
            return vec![
                ("Back".into(), ScreenAction::Close),
                ("New run with this seed".into(), again),
            ];
        }
        let mut choices = Vec::new();
        if !self.is_final(cx) {
            choices.push(("Play on".into(), ScreenAction::Close));
        }
        choices.push(("New run".into(), new_run(same_ship.clone(), challenge, "")));
        if let Some(level) = cx.profile.challenge_unlocked_by(record) {
            choices.push((format!("New run at challenge {level}"), new_run(same_ship, level, "")));
        } else if let Some(starter) = cx.profile.unlocked_by(record.id(), cx.content).next() {
            let ship = StartingShip::Starter(starter.id.clone());
            let label = format!("New run in the {}", starter_name(starter, cx.content));
            choices.push((label, new_run(Some(ship), challenge, "")));
        }
        choices.push(("Title menu".into(), Request::Title.into()));
        choices
    }
}

impl Screen for RunSummary {
    fn name(&self) -> String {
        "RunSummary".into()
    }

    fn update(&mut self, seconds: f32, _: &mut Context) {
        self.age_s += seconds;
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, MenuDown, MenuLeft, MenuRight, MenuUp};
        let mut choices = self.choices(cx);
        let selected = self.list.selected().min(choices.len() - 1);
        let steps = match cx.action(press, &[MenuUp, MenuDown, MenuLeft, MenuRight, Choose, Back]) {
            Some(MenuUp | MenuLeft) => -1,
            Some(MenuDown | MenuRight) => 1,
            Some(Choose) if self.age_s >= DEAF_S => {
                return choices.swap_remove(selected).1.perform(cx);
            }
            Some(Back) if !self.is_final(cx) => return ScreenAction::Close.perform(cx),
            _ => return,
        };
        self.list.select(step_index(selected, steps, choices.len()));
        cx.play(Sound::MenuMove);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let labels = Vec::from_iter(self.choices(cx).into_iter().map(|(label, _)| label));
        let title = match self.record.outcome {
            Some(Outcome::Won) => "THE CENTRE IS SILENT",
            Some(Outcome::Died) => "THE RUN IS OVER",
            None => "THE RUN SO FAR",
        };
        let mut prompts = vec![(prompts::SELECT.0, prompts::CHANGE.1), prompts::CHOOSE];
        prompts.extend((!self.is_final(cx)).then_some(prompts::BACK));
        let score = format!("Score {}", grouped(self.record.score));
        Dialog::new(title).corner(&score).width(1080.0).prompts(&prompts).show(ui, cx, |ui, cx| {
            let list_height = 46.0;
            let room = vec2(ui.available_width(), ui.available_height() - list_height - 10.0);
            ui.allocate_ui(room.max(egui::Vec2::ZERO), |ui| {
                ui.scroll("summary", cx.input, |ui| draw::show(ui, self, cx));
            });
            ui.add_space(8.0);
            let list = ListView::new(&mut self.list, labels.len()).columns(labels.len());
            list.row_height(list_height).show(ui, cx, |ui, slot| {
                let style = if ui.is_compact() {
                    theme::ROW
                } else {
                    TextStyle { size: 17.0, ..theme::ITEM }
                };
                let colour = if slot.is_selected { theme::BRIGHT } else { theme::DIM };
                ui.cell(
                    ui.available_width(),
                    Align::Center,
                    &labels[slot.index],
                    style.in_colour(colour),
                );
            });
        });
    }
}
