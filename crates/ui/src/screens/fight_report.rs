//! The report after a fight: for each ship, what dealt the damage, what took it, and what was lost first.

use std::collections::BTreeMap;

use hullsong_content::Content;
use hullsong_game::{DamageSource, FightReport};
use hullsong_scene::design_portrait;

use crate::{
    fight_summary::{FightKind, FightSummary},
    input::Control,
    prelude::*,
};

/// A table has this many rows at most, the last of which then sums up the rest.
const MAX_ROWS: usize = 6;
const PICTURE_HEIGHT: f32 = 200.0;
/// A press this soon after a match is left over from it, since the keys that fire also choose.
const DEAF_AFTER_A_MATCH_S: f32 = 0.8;

pub(crate) struct FightReportScreen {
    summary: FightSummary,
    /// The index of the ship whose report is shown.
    shown: usize,
    age_s: f32,
}

impl FightReportScreen {
    pub(crate) fn new(summary: FightSummary) -> Self {
        Self { summary, shown: 0, age_s: 0.0 }
    }

    fn prompts(&self) -> Vec<Prompt> {
        use Action::{Back, Choose, Erase, Panel, TestFlight};
        let mut prompts: Vec<Prompt> = match self.summary.kind {
            FightKind::TestFlight => {
                vec![("Fly again", &[TestFlight]), ("Keep building", &[Choose])]
            }
            FightKind::Match => vec![("Rematch", &[Choose]), ("Change ships", &[Back])],
            FightKind::Skirmish | FightKind::Tournament(_) => vec![prompts::BACK],
        };
        prompts
            .extend((self.summary.reports.len() > 1).then_some(("Other ships", prompts::CHANGE.1)));
        prompts.push(("Watch the replay", &[Panel]));
        if !matches!(self.summary.kind, FightKind::Tournament(_)) {
            prompts.push(("Save the replay", &[Erase]));
        }
        prompts
    }
}

impl Screen for FightReportScreen {
    fn name(&self) -> String {
        "Fight report".into()
    }

    fn update(&mut self, seconds: f32, _: &mut Context) {
        self.age_s += seconds;
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, Erase, MenuLeft, MenuRight, Panel, TestFlight};
        // No widget here takes the click that the prompt names.
        let is_erase_click = matches!(press, Press::Control(button @ Control::Mouse(_)) if cx.input.is_bound(Erase, button));
        let Some(action) = cx
            .action(press, &[TestFlight, Choose, Back, Panel, Erase, MenuLeft, MenuRight])
            .or(is_erase_click.then_some(Erase))
        else {
            return;
        };
        match (action, self.summary.kind) {
            (_, FightKind::Match) if self.age_s < DEAF_AFTER_A_MATCH_S => return,
            (MenuLeft | MenuRight, _) => {
                self.shown = step_index(
                    self.shown,
                    if action == MenuLeft { -1 } else { 1 },
                    self.summary.reports.len(),
                );
            }
            (Panel, kind) => {
                cx.request(if let FightKind::Tournament(index) = kind {
                    Request::WatchMatch(index)
                } else {
                    Request::WatchReplay
                });
                cx.open(Route::Viewer("Replay".into()));
            }
            (Erase, FightKind::Tournament(_)) => return,
            (Erase, _) => cx.request(Request::SaveReplay),
            (TestFlight, FightKind::TestFlight) => {
                cx.close();
                cx.send(action);
            }
            (Choose, FightKind::Match) => cx.open(Route::Match),
            (Back, FightKind::Match) => cx.open(Route::LeaveMatch),
            (Choose | Back, _) => cx.close(),
            _ => return,
        }
        cx.play(Sound::MenuMove);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let FightSummary { title, corner, reports, .. } = &self.summary;
        let Some((name, report)) = reports.get(self.shown) else { return cx.close() };
        let seconds = report.seconds().unwrap_or(0.0).max(1.0);
        let kills =
            Vec::from_iter(report.kills.iter().map(|(name, count)| format!("{name} × {count}")));
        let summary = join_facts([
            format!("{seconds:.0} s of fighting"),
            if kills.is_empty() {
                "No kills".into()
            } else {
                format!("Destroyed {}", kills.join(", "))
            },
            match (report.deaths, name.is_empty()) {
                (0, true) => "You survived".into(),
                (0, false) => "It survived".into(),
                (deaths, true) => {
                    format!("You were destroyed {}", counted(deaths as usize, "time"))
                }
                (deaths, false) => format!("It was destroyed {}", counted(deaths as usize, "time")),
            },
        ]);
        let prompts = self.prompts();
        Dialog::new(title).corner(corner).width(900.0).prompts(&prompts).show(ui, cx, |ui, cx| {
            ui.scroll("report", cx.input, |ui| {
                if !name.is_empty() {
                    ui.text(
                        &format!("{name}   ({} of {})", self.shown + 1, reports.len()),
                        theme::HEADING,
                    );
                }
                ui.text(&summary, theme::BODY);
                ui.add_space(10.0);
                ui.spacing_mut().item_spacing.x = 26.0;
                ui.columns_const(|[dealt, picture, taken]| {
                    let ships = |tally: &BTreeMap<String, f32>| Vec::from_iter(tally.clone());
                    let table = |heading, rows, colour, ui: &mut Ui| {
                        show_table(heading, rows, colour, seconds, ui);
                        ui.add_space(8.0);
                    };
                    table(
                        "DAMAGE DEALT, BY",
                        named(&report.dealt, cx.content),
                        theme::ACCENT,
                        dealt,
                    );
                    table("DEALT TO", ships(&report.dealt_to), theme::ACCENT, dealt);
                    show_first_losses(report, dealt);
                    show_picture(report, picture);
                    table("HEALTH LOST, BY PART", by_kind(report), theme::DANGER, picture);
                    table(
                        "DAMAGE TAKEN, FROM",
                        named(&report.taken, cx.content),
                        theme::ORANGE,
                        taken,
                    );
                    table("TAKEN FROM SHIPS", ships(&report.taken_from), theme::ORANGE, taken);
                });
            });
        });
    }
}

fn named(tally: &BTreeMap<DamageSource, f32>, content: &Content) -> Vec<(String, f32)> {
    tally.iter().map(|(source, &damage)| (damage_source_name(source, content), damage)).collect()
}

fn show_first_losses(report: &FightReport, ui: &mut Ui) {
    ui.text("LOST FIRST", theme::CAPTION);
    ui.add_space(6.0);
    if report.first_losses.is_empty() {
        ui.text("Only hull, or nothing", theme::BODY);
    }
    for loss in &report.first_losses {
        let Some(part) = report.layout.as_ref().and_then(|layout| layout.parts().get(loss.part))
        else {
            continue;
        };
        ui.name_and_value(
            (&part.prototype().name, theme::ROW),
            (&format!("after {:.0} s", loss.after_s), theme::FIGURE),
        );
        ui.add_space(3.0);
    }
}

fn by_kind(report: &FightReport) -> Vec<(String, f32)> {
    let mut kinds = BTreeMap::<_, f32>::new();
    let parts = report.layout.iter().flat_map(|layout| layout.parts());
    for (part, &lost) in parts.zip(&report.taken_by_part).filter(|&(_, &lost)| lost > 0.0) {
        *kinds.entry(part.prototype().name.clone()).or_default() += lost;
    }
    kinds.into_iter().collect()
}

/// Shows some `rows` as bars, from the largest down, under their total.
fn show_table(
    heading: &str,
    mut rows: Vec<(String, f32)>,
    colour: Color32,
    seconds: f32,
    ui: &mut Ui,
) {
    rows.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    if rows.len() > MAX_ROWS {
        let rest = rows.drain(MAX_ROWS - 1..).map(|(_, damage)| damage).sum();
        rows.push(("The rest".into(), rest));
    }
    let total = rows.iter().fold(0.0, |total, (_, damage)| total + damage);
    let rate = format!("{} /s", rounded(total / seconds));
    ui.name_and_value((heading, theme::CAPTION), (&rate, theme::FIGURE.in_colour(colour)));
    ui.add_space(6.0);
    if rows.is_empty() {
        ui.text("Nothing", theme::BODY);
    }
    for (name, damage) in rows {
        ui.meter((&name, theme::ROW), &rounded(damage), damage / total, colour);
    }
}

/// Shows the ship, with each part the redder for the more of its health that it lost.
fn show_picture(report: &FightReport, ui: &mut Ui) {
    let Some(layout) = &report.layout else { return };
    let height = PICTURE_HEIGHT.min(1.3 * ui.available_width());
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let frame = paint_portrait(ui.painter(), rect, 24.0, design_portrait(layout));
    // The ship is darkened, so that red paint is not taken for damage.
    ui.painter().rect_filled(rect, 0, theme::NIGHT.gamma_multiply(0.55));
    for (part, &lost) in
        layout.parts().iter().zip(&report.taken_by_part).filter(|&(_, &lost)| lost > 0.0)
    {
        let share = (lost / part.prototype().health).min(1.0);
        let [one, other] =
            [-0.5, 0.5].map(|side| frame.to_screen(part.centre() + side * part.extent()));
        let fill = theme::DANGER.gamma_multiply(0.15 + 0.55 * share);
        ui.painter().rect(
            Rect::from_two_pos(one, other),
            0,
            fill,
            (0.6, theme::DANGER),
            StrokeKind::Inside,
        );
    }
}
