//! The song so far, what the next note can mean, and the effects that the ship is under.

use hullsong_arena::Vessel;
use hullsong_ship::{How, Motif, Note, Ship, TICKS_PER_SECOND, VeilKind};

use super::{GAP, Line, show_lines};
use crate::{
    prelude::*,
    singing::{MicrophoneState, NOTE_ACTIONS, Singing},
    tutor::Lesson,
};

/// Shows the song card, the microphone's light and the effects. Returns the room that they took.
pub(super) fn show(ui: &mut Ui, player: &Vessel, cx: &Context) -> [Rect; 3] {
    let panel = if !player.voice().repertoire().can_sing() {
        Rect::NOTHING
    } else if is_card_needed(player, cx) {
        show_card(ui, player, cx)
    } else {
        show_folded(ui, player, cx)
    };
    [panel, show_microphone(ui, cx.singing), show_lines(ui, effects(player.ship()))]
}

/// Whether the player is singing, is about to, or is being taught to.
fn is_card_needed(player: &Vessel, cx: &Context) -> bool {
    !player.voice().phrase().is_empty()
        || cx.singing.recogniser.root_hz().is_some()
        || cx.input.is_held(Action::NoteLayer)
        || cx.tutor.hint() == Some(Lesson::Sing) && cx.scene_builder.fight_s().is_none()
}

/// Shows the card as one line: the wait for the next song, or else how to begin it.
fn show_folded(ui: &mut Ui, player: &Vessel, cx: &Context) -> Rect {
    let wait_s = player.voice().cooldown_s().ceil();
    let is_known = NOTE_ACTIONS.iter().any(|note| cx.options.known_keys.contains(note));
    if wait_s > 0.0 {
        show_lines(ui, [(format!("NEXT SONG IN {wait_s} s"), theme::CAPTION)])
    } else if is_known || ui.is_compact() {
        show_lines(ui, [("SONG READY".into(), theme::CAPTION.in_colour(theme::GOLD))])
    } else {
        let rect = cx.prompter().show_passive(ui, Align::Min, &[("Sing", &NOTE_ACTIONS)]);
        ui.add_space(GAP);
        rect
    }
}

fn show_card(ui: &mut Ui, player: &Vessel, cx: &Context) -> Rect {
    let voice = player.voice();
    let is_humming = cx.singing.recogniser.root_hz().is_some();
    let phrase = if is_humming { cx.singing.recogniser.notes() } else { voice.phrase() };
    let motifs = phrase.iter().enumerate().map(|(place, &note)| Motif::at(place, note).name());
    let next = ["who?", "what?", "how?"][phrase.len().min(2)];
    let so_far = motifs.chain([next]).collect::<Vec<_>>().join("-");
    let (heading, colour) = match voice.cooldown_s().ceil() {
        _ if is_humming => (format!("Humming: {so_far}"), theme::GOLD),
        _ if !phrase.is_empty() => (so_far, theme::GOLD),
        0.0 if ui.is_compact() => ("Sing: who?".into(), theme::BRIGHT),
        0.0 => ("Sing three notes: who?".into(), theme::BRIGHT),
        seconds => (format!("Next song in {seconds} s"), theme::DIM),
    };
    let key = |ui: &mut Ui, action, label: &str, is_usable: bool| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 22.0));
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(if is_usable { 1.0 } else { 0.35 });
        let x = cx.prompter().paint_caps(&painter, rect.left_center(), &[action]);
        let style = TextStyle { spacing: 0.0, ..theme::LABEL.in_colour(theme::BRIGHT) };
        painter.draw_text(pos2(x, rect.center().y), Align2::LEFT_CENTER, label, style);
    };
    let padding = if ui.is_compact() { vec2(5.0, 5.0) } else { vec2(11.0, 9.0) };
    let plate = ui.painter().add(Shape::Noop);
    let contents = ui.in_rect(ui.available_rect_before_wrap().shrink2(padding), |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        ui.text(&heading, theme::FIGURE.in_colour(colour));
        ui.gauge(voice.readiness(), theme::GOLD);
        ui.add_space(2.0);
        ui.columns(2, |columns| {
            for (note, action) in Note::ALL.into_iter().zip(NOTE_ACTIONS) {
                let motif = Motif::at(phrase.len(), note);
                let is_known = voice.repertoire().rank(motif) > 0;
                key(&mut columns[note.index() % 2], action, motif.name(), is_known);
            }
        });
        let last = voice.last_song().map(|song| song.to_string());
        key(ui, Action::Reprise, last.as_deref().unwrap_or("the last song again"), last.is_some());
    });
    let rect = contents.response.rect.expand2(padding);
    ui.painter().set(plate, panel_shape(rect, theme::PANEL));
    ui.add_space(rect.height() + GAP);
    rect
}

/// Shows that the microphone is open, with a dot that swells while it hears a clear pitch.
fn show_microphone(ui: &mut Ui, singing: &Singing) -> Rect {
    let (text, colour) = match singing.microphone() {
        MicrophoneState::Closed => return Rect::NOTHING,
        MicrophoneState::Open => ("MICROPHONE ON", theme::LIME),
        MicrophoneState::Missing => ("NO MICROPHONE", theme::ORANGE),
    };
    let (_, rect) = ui.allocate_space(vec2(130.0, 20.0));
    let dot = rect.left_top() + vec2(6.0, 7.0);
    ui.painter().circle_filled(dot, if singing.reading.hz.is_some() { 6.0 } else { 3.5 }, colour);
    let style = theme::CAPTION.in_colour(colour);
    ui.painter().draw_text(dot + vec2(10.0, 0.0), Align2::LEFT_CENTER, text, style);
    rect
}

/// A line for each song that the ship is under, and for each veil that is up or recharging.
fn effects(ship: &Ship) -> impl Iterator<Item = Line> {
    let songs = ship.song_effects().iter().map(|effect| {
        let state = match effect.how() {
            How::Surge => "surging",
            How::Hush => "hushed",
            How::Burn => "burning",
            How::Mend => "mending",
        };
        let parts = Motif::What(effect.what()).name();
        (format!("{parts} {state}  {}", effect.left_s().ceil()), theme::of_song(effect.how()))
    });
    let veils = [(VeilKind::Cloak, "cloak"), (VeilKind::Phase, "phase")];
    let veils = veils.into_iter().filter_map(|(kind, name)| {
        match ship.veil_ready_in_ticks(kind)?.div_ceil(TICKS_PER_SECOND) {
            _ if ship.is_veiled(kind) => Some((format!("{name} is up"), theme::ACCENT)),
            0 => None,
            seconds => Some((format!("{name} rests  {seconds}"), theme::DIM)),
        }
    });
    songs.chain(veils).map(|(text, colour)| (text.to_uppercase(), theme::FIGURE.in_colour(colour)))
}
