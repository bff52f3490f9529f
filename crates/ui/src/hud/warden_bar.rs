//! The bar across the top of the screen in a fight with a Warden: a segment for each signature part and
//! one for the core, and a line on what it is doing.

use hullsong_pilot::{Opening, Stage};
use hullsong_scene::ActiveWarden;
use hullsong_ship::Exposure;

use super::{Line, status::core_health};
use crate::prelude::*;

/// The height of the bar with its name and one line of text.
pub(super) const USUAL_HEIGHT: f32 = 79.0;
const SEGMENT_GAP: f32 = 5.0;
const SEGMENT_HEIGHT: f32 = 15.0;
const FURY_HEIGHT: f32 = 12.0;
const OPEN_NOW: &str = "Its marked parts take full damage now.";
const NAME: TextStyle = TextStyle { size: 15.0, spacing: 3.0, ..theme::BANNER };
const SEGMENT_NAME: TextStyle = TextStyle { size: 10.5, spacing: 0.3, ..theme::CAPTION };
const CALL: TextStyle = TextStyle { size: 15.0, ..theme::FIGURE };

/// Shows the bar, and returns its rect.
pub(super) fn show(ui: &mut Ui, warden: ActiveWarden) -> Rect {
    let ship = warden.vessel.ship();
    let is_entering = warden.pilot.stage() == Stage::Entrance;
    ui.painter().clone().backed(|| {
        let name = ship.layout().design().name().to_uppercase();
        let title =
            ui.text(&name, if is_entering && !ui.is_compact() { theme::BANNER } else { NAME }).rect;
        ui.add_space(2.0);
        let (_, bar) = ui.allocate_space(vec2(ui.available_width(), SEGMENT_HEIGHT));
        draw_segments(ui.painter(), bar, warden);
        ui.add_space(3.0);
        draw_fury(ui, warden);
        ui.add_space(3.0);
        lines(warden)
            .into_iter()
            .fold(title.union(bar), |all, (text, style)| all.union(ui.text(&text, style).rect))
    })
}

/// Adds a gauge that fills while the Warden goes without losing a part, with what that means.
fn draw_fury(ui: &mut Ui, warden: ActiveWarden) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), FURY_HEIGHT));
    let (text, colour) = match warden.pilot.is_furious() {
        true if warden.vessel.ship().is_sealed() => {
            ("FURIOUS: its turrets fire until you destroy a marked part", theme::DANGER)
        }
        true => ("FURIOUS: its turrets fire without a pause", theme::DANGER),
        false => ("FURY", theme::DIM),
    };
    let style = SEGMENT_NAME.in_colour(colour);
    let label = ui.painter().draw_text_within(
        row.left_center(),
        Align2::LEFT_CENTER,
        text,
        style,
        (row.width(), 1),
    );
    let gauge = row.with_min_x(label.right() + SEGMENT_GAP).shrink2(vec2(0.0, 4.5));
    ui.painter().gauge(gauge, warden.pilot.fury(), theme::DANGER);
}

fn draw_segments(painter: &Painter, bar: Rect, warden: ActiveWarden) {
    let ship = warden.vessel.ship();
    let layout = ship.layout();
    let colour =
        if warden.pilot.exposure() == Exposure::Open { theme::GOLD } else { theme::DANGER };
    let signatures = layout.signature_parts().iter().map(|&part| {
        (
            layout.parts()[part].prototype().name.to_uppercase(),
            ship.health_fraction(part).max(0.0),
            colour,
        )
    });
    let (name, core_colour) =
        if ship.is_sealed() { ("CORE SEALED", theme::VIOLET) } else { ("CORE OPEN", theme::GOLD) };
    let segments =
        Vec::from_iter(signatures.chain([(name.into(), core_health(ship), core_colour)]));
    // The segments fill as the Warden wakes.
    let filled =
        if warden.pilot.stage() == Stage::Entrance { 1.4 * warden.pilot.progress() } else { 1.0 };
    let pitch = (bar.width() + SEGMENT_GAP) / segments.len() as f32;
    for (index, (name, health, colour)) in segments.iter().enumerate() {
        let segment = Rect::from_min_size(
            bar.min + vec2(pitch * index as f32, 0.0),
            vec2(pitch - SEGMENT_GAP, bar.height()),
        );
        let level = health.min(filled * segments.len() as f32 - index as f32);
        painter.rect_filled(segment, 0, theme::NIGHT);
        painter.gauge(segment, level, colour.gamma_multiply(0.55));
        let ink = if *health > 0.0 { theme::BRIGHT } else { theme::DIM };
        let text = painter.draw_text_within(
            segment.center(),
            Align2::CENTER_CENTER,
            name,
            SEGMENT_NAME.in_colour(ink),
            (segment.width(), 1),
        );
        if *health <= 0.0 {
            painter.hline(text.x_range(), text.center().y, (1.2, ink));
        }
    }
}

/// What the Warden is doing, and what to do about it.
fn lines(ActiveWarden { vessel, pilot, config, .. }: ActiveWarden) -> Vec<Line> {
    let advice = (config.advice.clone(), theme::ROW);
    let call = |text: &str, colour| vec![(text.into(), CALL.in_colour(colour))];
    let attack = pilot.current_attack().and_then(|(index, _)| config.attacks.get(index));
    match (pilot.stage(), attack) {
        (_, Some(attack)) => {
            let is_open_now = pilot.opening() == Opening::Attacking && vessel.ship().is_sealed();
            let chance = is_open_now.then(|| (OPEN_NOW.into(), theme::ROW.in_colour(theme::GOLD)));
            let warning = format!("{}!  {}", attack.name.to_uppercase(), attack.answer);
            call(&warning, theme::ORANGE).into_iter().chain(chance).collect()
        }
        (Stage::Entrance, _) => {
            let opening = match pilot.opening() {
                Opening::Venting => "while it vents",
                Opening::Attacking => "while it attacks",
                Opening::Always => "at any time",
            };
            let rule = format!("Destroy its marked parts {opening}, and its core opens.");
            let epithet = (config.epithet.clone(), theme::BODY.in_colour(theme::VIOLET));
            vec![epithet, advice, (rule, theme::ROW.in_colour(theme::GOLD))]
        }
        (Stage::Staggered, _) => call("It reels, and is shielded for a moment.", theme::VIOLET),
        _ if !vessel.ship().is_sealed() => call("The seal is broken. Shoot the core.", theme::GOLD),
        (Stage::Venting, _) => call(&format!("VENTING!  {OPEN_NOW}"), theme::GOLD),
        (Stage::Asleep | Stage::Resting | Stage::WindingUp | Stage::Attacking, _) => vec![advice],
    }
}
