//! The song so far, what the next note can mean, and the spells that the ship is under.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use hullsong_arena::Vessel;
use hullsong_ship::{How, Motif, Note, Veiling};

use crate::{
    bindings::Action,
    pen::Pen,
    prompts::Prompter,
    singing::{MicrophoneState, NOTES, Singing},
    theme,
};

const SIZE: egui::Vec2 = vec2(232.0, 112.0);

pub(crate) fn draw(
    painter: &Painter,
    screen: Rect,
    player: &Vessel,
    singing: &Singing,
    prompter: Prompter,
) {
    let mut corner = screen.left_top() + vec2(theme::MARGIN, 98.0);
    if player.voice().repertoire().has_a_song() {
        let panel = Rect::from_min_size(corner, SIZE);
        painter.panel(panel);
        draw_voice(painter, panel.shrink2(vec2(11.0, 9.0)), player, singing, prompter);
        corner.y += SIZE.y + 8.0;
    }
    corner.y = draw_microphone(painter, corner, singing);
    draw_states(painter, corner, player);
}

/// Shows that the microphone is open, with a dot that swells with a clear pitch. Returns where it
/// ends.
fn draw_microphone(painter: &Painter, at: Pos2, singing: &Singing) -> f32 {
    let (words, colour) = match singing.microphone() {
        MicrophoneState::Closed => return at.y,
        MicrophoneState::Open => ("MICROPHONE ON", theme::LIME),
        MicrophoneState::Missing => ("NO MICROPHONE", theme::ORANGE),
    };
    let face = theme::CAPTION.in_colour(colour);
    let text = painter.write(at + vec2(16.0, 0.0), Align2::LEFT_TOP, words, face);
    let radius = if singing.hum.hz.is_some() { 6.0 } else { 3.5 };
    painter.circle_filled(Pos2::new(at.x + 6.0, text.center().y), radius, colour);
    text.bottom() + 6.0
}

fn draw_voice(
    painter: &Painter,
    rect: Rect,
    player: &Vessel,
    singing: &Singing,
    prompter: Prompter,
) {
    let (voice, is_humming) = (player.voice(), singing.listener.root_hz().is_some());
    let phrase = if is_humming { singing.listener.notes() } else { voice.phrase() };
    let so_far: String = phrase
        .iter()
        .enumerate()
        .map(|(place, &note)| format!("{}-", Motif::at(place, note).name()))
        .collect();
    let asked = ["who?", "what?", "how?"][phrase.len().min(2)];
    let (line, colour) = match voice.cooldown_s().ceil() {
        _ if is_humming => (format!("Humming: {so_far}{asked}"), theme::GOLD),
        _ if !phrase.is_empty() => (format!("{so_far}{asked}"), theme::GOLD),
        0.0 => ("Sing three notes: who?".into(), theme::BRIGHT),
        seconds => (format!("The next song in {seconds} s"), theme::DIM),
    };
    painter.write_within(
        rect.min,
        Align2::LEFT_TOP,
        &line,
        theme::FIGURE.in_colour(colour),
        (rect.width(), 1),
    );
    painter.gauge(
        Rect::from_min_size(rect.min + vec2(0.0, 20.0), vec2(rect.width(), 3.0)),
        voice.readiness(),
        theme::GOLD,
    );
    let key = |at: Pos2, action, words: &str, is_live: bool| {
        let mut painter = painter.clone();
        painter.set_opacity(if is_live { 1.0 } else { 0.35 });
        let x = prompter.caps(&painter, at, &[action]) + 3.0;
        painter.write(
            Pos2::new(x, at.y),
            Align2::LEFT_CENTER,
            words,
            theme::LABEL.in_colour(theme::BRIGHT),
        );
    };
    for note in Note::ALL {
        let (motif, index) = (Motif::at(phrase.len(), note), note.index());
        let at = rect.min + vec2(105.0 * (index % 2) as f32, 38.0 + 23.0 * (index / 2) as f32);
        key(at, NOTES[index], motif.name(), voice.repertoire().rank(motif) > 0);
    }
    match voice.last_song() {
        Some(song) => key(rect.min + vec2(0.0, 84.0), Action::Reprise, &song.to_string(), true),
        None => key(rect.min + vec2(0.0, 84.0), Action::Reprise, "the last song again", false),
    }
}

fn draw_states(painter: &Painter, mut at: Pos2, player: &Vessel) {
    let ship = player.ship();
    let spells = ship.spells().iter().map(|spell| {
        let state = match spell.how() {
            How::Surge => "surging",
            How::Hush => "hushed",
            How::Burn => "burning",
            How::Mend => "mending",
        };
        let what = Motif::What(spell.what()).name();
        (format!("{what} {state}  {}", spell.left_s().ceil()), theme::of_song(spell.how()))
    });
    let veils = [(Veiling::Cloak, "cloak"), (Veiling::Phase, "phase")].into_iter().filter_map(
        |(veiling, name)| match ship
            .veil_ready_in_ticks(veiling)?
            .div_ceil(hullsong_ship::TICKS_PER_SECOND)
        {
            _ if ship.is_veiled(veiling) => Some((format!("{name} is up"), theme::ACCENT)),
            0 => None,
            seconds => Some((format!("{name} rests  {seconds}"), theme::DIM)),
        },
    );
    for (line, colour) in spells.chain(veils) {
        at.y = painter
            .write(at, Align2::LEFT_TOP, &line.to_uppercase(), theme::FIGURE.in_colour(colour))
            .bottom()
            + 3.0;
    }
}
