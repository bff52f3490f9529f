//! The pitch meter: what the microphone hears, against the four notes.

use egui::{Align2, Painter, Pos2, Rect, Stroke, pos2, vec2};
use hullsong_ship::{Motif, Note};

use crate::{
    pen::Pen,
    singing::{MicrophoneState, Singing},
    theme,
};

const SIZE: egui::Vec2 = vec2(750.0, 210.0);
/// The scale runs for an octave from this far below the root, in semitones.
const BELOW: f32 = 1.0;
/// Until a root is hummed, the needle moves against the game's own.
const OWN_ROOT_HZ: f32 = 220.0;
/// The level bar runs from this many decibels up to full scale.
const FLOOR_DB: f32 = -60.0;

/// Draws it from `at` down, and returns where it ends.
pub(super) fn draw(painter: &Painter, at: Pos2, singing: &Singing) -> f32 {
    let panel = Rect::from_min_size(at - vec2(16.0, 0.0), SIZE);
    painter.panel(panel);
    let (inner, Singing { listener, hum, .. }) = (panel.shrink(18.0), singing);
    painter.write(
        inner.min,
        Align2::LEFT_TOP,
        &status(singing),
        theme::BODY.in_colour(theme::BRIGHT),
    );

    let scale = Rect::from_min_size(inner.min + vec2(0.0, 42.0), vec2(inner.width(), 56.0));
    let x_of = |semitones: f32| scale.left() + scale.width() * (semitones + BELOW) / 12.0;
    painter.rect_filled(scale, 3, theme::NIGHT);
    for note in Note::ALL {
        let zone = Rect::from_x_y_ranges(
            x_of(note.semitones() - 0.95)..=x_of(note.semitones() + 0.95),
            scale.y_range(),
        );
        painter.tile(
            zone,
            hum.hz
                .zip(listener.root_hz())
                .is_some_and(|(hz, root)| hullsong_sound::note_of(hz, root) == Some(note)),
        );
        painter.write(
            zone.center(),
            Align2::CENTER_CENTER,
            &u8::from(note).to_string(),
            theme::ITEM,
        );
        let meaning = Motif::at(listener.notes().len(), note).name();
        painter.write(
            zone.center_bottom() + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            meaning,
            theme::LABEL,
        );
    }
    if let Some(hz) = hum.hz {
        let above = 12.0 * (hz / listener.root_hz().unwrap_or(OWN_ROOT_HZ)).log2();
        painter.vline(
            x_of((above + BELOW).rem_euclid(12.0) - BELOW),
            scale.y_range().expand(6.0),
            Stroke::new(3.0, theme::GOLD),
        );
        painter.write(
            inner.right_top(),
            Align2::RIGHT_TOP,
            &format!("{hz:.0} Hz"),
            theme::FIGURE.in_colour(theme::GOLD),
        );
    }

    let level = painter.write(
        pos2(inner.left(), scale.bottom() + 42.0),
        Align2::LEFT_CENTER,
        "LEVEL",
        theme::CAPTION,
    );
    let bar = Rect::from_x_y_ranges(
        level.right() + 12.0..=inner.right(),
        level.center().y - 2.0..=level.center().y + 2.0,
    );
    painter.gauge(bar, 1.0 - 20.0 * hum.level.max(1e-6).log10() / FLOOR_DB, theme::ACCENT);
    let promise = "Nothing is recorded or sent anywhere. Songs hummed here are only a try.";
    painter.write(inner.left_bottom(), Align2::LEFT_BOTTOM, promise, theme::LABEL);
    if singing.microphone() == MicrophoneState::Open {
        let face = theme::CAPTION.in_colour(theme::LIME);
        painter.write(inner.right_bottom(), Align2::RIGHT_BOTTOM, "MICROPHONE ON", face);
    }
    panel.bottom()
}

fn status(singing: &Singing) -> String {
    match (singing.microphone(), singing.listener.root_hz(), singing.last_hummed) {
        (MicrophoneState::Closed, ..) => "The microphone is off.".into(),
        (MicrophoneState::Missing, ..) => {
            "No microphone answers. One that is plugged in will be used.".into()
        }
        (MicrophoneState::Open, Some(hz), _) => format!(
            "The root is {hz:.0} Hz. Hum note {} of 3, in any octave.",
            singing.listener.notes().len() + 1
        ),
        (MicrophoneState::Open, None, Some(song)) => {
            format!("Heard {song}. Hum a root to try another.")
        }
        (MicrophoneState::Open, None, None) => {
            "Hum any easy note, to set the root. Leave a short gap after each note.".into()
        }
    }
}
