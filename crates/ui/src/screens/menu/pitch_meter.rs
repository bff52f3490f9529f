//! The pitch meter: what the microphone hears, against the four notes.

use egui::{Align, Align2, Layout, Rect, Ui, vec2};
use hullsong_ship::{Motif, Note};

use crate::{
    singing::{MicrophoneState, Singing},
    theme,
    widgets::{PainterExt, UiExt},
};

/// The scale runs for an octave, starting this many semitones below the root.
const SEMITONES_BELOW_ROOT: f32 = 1.0;
/// The root that the needle is measured from until the player has hummed one.
const DEFAULT_ROOT_HZ: f32 = 220.0;
/// The level bar runs from this many decibels up to full scale.
const FLOOR_DB: f32 = -60.0;
const PRIVACY: &str = "Nothing is recorded or sent anywhere. Songs hummed here are only a try.";

pub(super) fn show(ui: &mut Ui, singing: &Singing) {
    ui.panel(|ui| {
        let pitch = singing.reading.hz.map_or(String::new(), |hz| format!("{hz:.0} Hz"));
        ui.horizontal(|ui| {
            let style = theme::BODY.in_colour(theme::BRIGHT);
            ui.cell(ui.available_width() - 72.0, Align::Min, &status(singing), style);
            ui.cell(ui.available_width(), Align::Max, &pitch, theme::FIGURE.in_colour(theme::GOLD));
        });
        show_scale(ui, singing);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 24.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.text_line("LEVEL", theme::CAPTION);
                ui.gauge(
                    1.0 - 20.0 * singing.reading.level.max(1e-6).log10() / FLOOR_DB,
                    theme::ACCENT,
                );
            },
        );
        let state =
            if singing.microphone() == MicrophoneState::Open { "MICROPHONE ON" } else { "" };
        ui.horizontal(|ui| {
            ui.cell(ui.available_width() - 128.0, Align::Min, PRIVACY, theme::LABEL);
            ui.cell(ui.available_width(), Align::Max, state, theme::CAPTION.in_colour(theme::LIME));
        });
    });
    ui.add_space(8.0);
}

/// Adds the four notes, what each would mean next, and a needle at the hummed pitch.
fn show_scale(ui: &mut Ui, Singing { recogniser, reading, .. }: &Singing) {
    let height = if ui.is_compact() { 62.0 } else { 96.0 };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let scale = rect.with_min_y(rect.top() + 10.0).with_max_y(rect.bottom() - 24.0);
    let x_of =
        |semitones: f32| scale.left() + scale.width() * (semitones + SEMITONES_BELOW_ROOT) / 12.0;
    let heard = reading
        .hz
        .zip(recogniser.root_hz())
        .and_then(|(hz, root)| hullsong_sound::note_of(hz, root));
    let painter = ui.painter();
    painter.rect_filled(scale, 3, theme::NIGHT);
    for note in Note::ALL {
        let span = x_of(note.semitones() - 0.95)..=x_of(note.semitones() + 0.95);
        let zone = Rect::from_x_y_ranges(span, scale.y_range());
        let meaning = Motif::at(recogniser.notes().len(), note).name();
        painter.tile(zone, heard == Some(note));
        painter.draw_text(
            zone.center(),
            Align2::CENTER_CENTER,
            &u8::from(note).to_string(),
            theme::ITEM,
        );
        painter.draw_text(
            zone.center_bottom() + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            meaning,
            theme::LABEL,
        );
    }
    if let Some(hz) = reading.hz {
        let semitones = 12.0 * (hz / recogniser.root_hz().unwrap_or(DEFAULT_ROOT_HZ)).log2();
        let in_octave = (semitones + SEMITONES_BELOW_ROOT).rem_euclid(12.0) - SEMITONES_BELOW_ROOT;
        painter.vline(x_of(in_octave), scale.y_range().expand(6.0), (3.0, theme::GOLD));
    }
}

fn status(singing: &Singing) -> String {
    match (singing.microphone(), singing.recogniser.root_hz(), singing.last_hummed) {
        (MicrophoneState::Closed, ..) => "The microphone is off.".into(),
        (MicrophoneState::Missing, ..) => {
            "No microphone answers. One that is plugged in will be used.".into()
        }
        (MicrophoneState::Open, Some(hz), _) => format!(
            "The root is {hz:.0} Hz. Hum note {} of 3, in any octave.",
            singing.recogniser.notes().len() + 1
        ),
        (MicrophoneState::Open, None, Some(song)) => {
            format!("Heard {song}. Hum a root to try another.")
        }
        (MicrophoneState::Open, None, None) => {
            "Hum any easy note, to set the root. Leave a short gap after each note.".into()
        }
    }
}
