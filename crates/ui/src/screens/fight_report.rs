//! The report after a test flight: what dealt the damage, and what took it.

use std::collections::BTreeMap;

use hullsong_game::{DamageSource, FightReport};
use hullsong_scene::design_portrait;

use crate::prelude::*;

const PROMPTS: [Prompt; 2] =
    [("Fly again", &[Action::TestFlight]), ("Keep building", &[Action::Choose])];
/// A table has this many rows at most, the last of which then sums up the rest.
const MAX_ROWS: usize = 6;
const PICTURE_HEIGHT: f32 = 230.0;

pub(crate) struct FightReportScreen(pub(crate) FightReport);

impl Screen for FightReportScreen {
    fn name(&self) -> String {
        "Fight report".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let Some(action) = cx.action(press, &[Action::TestFlight, Action::Choose, Action::Back])
        else {
            return;
        };
        cx.play(Sound::MenuMove);
        cx.close();
        if action == Action::TestFlight {
            cx.send(action);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let report = &self.0;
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
            match report.deaths {
                0 => "You survived".into(),
                deaths => format!("You were destroyed {}", counted(deaths as usize, "time")),
            },
        ]);
        let dialog = Dialog::new("TEST FLIGHT").subtitle(&summary).width(900.0).prompts(&PROMPTS);
        dialog.show(ui, cx, |ui, cx| {
            ui.scroll("report", cx.input, |ui| {
                ui.spacing_mut().item_spacing.x = 26.0;
                ui.columns_const(|[dealt, picture, taken]| {
                    let ships = |tally: &BTreeMap<String, f32>| Vec::from_iter(tally.clone());
                    let table = |heading, rows, colour, ui: &mut Ui| {
                        show_table(heading, rows, colour, seconds, ui);
                        ui.add_space(8.0);
                    };
                    table("DAMAGE DEALT, BY", named(&report.dealt), theme::ACCENT, dealt);
                    table("DEALT TO", ships(&report.dealt_to), theme::ACCENT, dealt);
                    show_picture(report, picture);
                    table("HEALTH LOST, BY PART", by_kind(report), theme::DANGER, picture);
                    table("DAMAGE TAKEN, FROM", named(&report.taken), theme::ORANGE, taken);
                    table("TAKEN FROM SHIPS", ships(&report.taken_from), theme::ORANGE, taken);
                });
            });
        });
    }
}

fn named(tally: &BTreeMap<DamageSource, f32>) -> Vec<(String, f32)> {
    let name_of = |source: &DamageSource| match source {
        DamageSource::Gun(name) => name.clone(),
        DamageSource::Shots => "Other guns".into(),
        DamageSource::Drones => "Drones".into(),
        DamageSource::Mirrors => "Mirrors".into(),
        DamageSource::Ramming => "Collisions".into(),
        DamageSource::Explosions => "Explosions".into(),
        DamageSource::Heat => "Melting".into(),
        DamageSource::Perks => "Perks".into(),
    };
    tally.iter().map(|(source, &damage)| (name_of(source), damage)).collect()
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
