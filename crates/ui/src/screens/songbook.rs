//! The songbook: pick a motif in each column, and read what the song does or how to unlock it.

use hullsong_arena::{MAX_MOTIF_RANK, Repertoire};
use hullsong_galaxy::TIERS;
use hullsong_game::Feat;
use hullsong_ship::{Motif, Note, Song};

use crate::prelude::*;

const PROMPTS: &[Prompt] =
    &[("Column", prompts::CHANGE.1), ("Motif", prompts::SELECT.1), prompts::BACK];
const COLUMNS: [&str; 3] = ["WHO", "WHAT", "HOW"];

pub(crate) struct Songbook {
    song: Song,
    column: usize,
}

impl Songbook {
    /// Opens at the song that the player sang last.
    pub(crate) fn new(view: View) -> Self {
        let last = view.player().and_then(|player| player.voice().last_song());
        Self { song: last.unwrap_or(Song([Note::ALL[0]; 3])), column: 0 }
    }

    fn show_motifs(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(if ui.is_compact() { 3.0 } else { 6.0 });
        ui.columns(COLUMNS.len(), |columns| {
            for (column, ui) in columns.iter_mut().enumerate() {
                let colour = if column == self.column { theme::ACCENT } else { theme::DIM };
                ui.text(COLUMNS[column], theme::CAPTION.in_colour(colour));
                for note in Note::ALL {
                    self.show_tile(ui, column, note, cx);
                }
            }
        });
    }

    fn show_tile(&mut self, ui: &mut Ui, column: usize, note: Note, cx: &mut Context) {
        let motif = Motif::at(column, note);
        let rank = rank(motif, cx.view);
        let (height, padding) =
            if ui.is_compact() { (26.0, vec2(6.0, 4.0)) } else { (70.0, vec2(12.0, 7.0)) };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        ui.painter().tile(rect, self.song.0[column] == note);
        ui.in_rect(rect.shrink2(padding), |ui| {
            let style = if ui.is_compact() { theme::BODY } else { theme::ITEM };
            let name = format!("{}   {}", u8::from(note), motif.name());
            let (status, status_colour, name_colour) = match rank {
                0 => ("LOCKED".into(), theme::ORANGE, theme::DIM),
                _ => (format!("RANK {rank} OF {MAX_MOTIF_RANK}"), theme::GOLD, theme::BRIGHT),
            };
            ui.name_and_value(
                (&name, style.in_colour(name_colour)),
                (&status, theme::CAPTION.in_colour(status_colour)),
            );
            if !ui.is_compact() {
                ui.text(&motif_hint(motif, cx.view), theme::LABEL);
            }
        });
        if pointer_selects(&response, cx) {
            self.column = column;
            self.song.0[column] = note;
        }
    }

    fn show_song(&self, ui: &mut Ui, view: View) {
        let song = self.song;
        // A small screen's tiles have no room for their hints, so the selected one's stands here.
        if ui.is_compact() {
            ui.text(&motif_hint(Motif::at(self.column, song.0[self.column]), view), theme::LABEL);
        } else {
            ui.add_space(10.0);
        }
        let [who, what, how] = song.0.map(u8::from);
        let style = theme::HEADING.in_colour(theme::of_song(song.how()));
        ui.text(&format!("{who}  {what}  {how}     {song}"), style);
        ui.text(&song_effect(song), theme::BODY.in_colour(theme::BRIGHT));
        if let Some(player) = view.player() {
            let stats = view.arena().song_stats(player, song);
            let facts = [
                format!("{:.2} electricity", stats.cost.units()),
                format!("lasts {:.1} s", stats.lasts_s),
                format!("reaches {:.0} ship sizes", stats.reach_ps),
                format!("{:.0} s to the next", stats.cooldown_s),
            ];
            ui.text(&join_facts(facts), theme::BODY);
        }
    }
}

impl Screen for Songbook {
    fn name(&self) -> String {
        "Songbook".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, MenuDown, MenuLeft, MenuRight, MenuUp};
        let note = &mut self.song.0[self.column];
        match cx.action(press, &[MenuUp, MenuDown, MenuLeft, MenuRight, Back, Action::Songbook]) {
            Some(MenuUp) => *note = cycle(&Note::ALL, *note, -1),
            Some(MenuDown) => *note = cycle(&Note::ALL, *note, 1),
            Some(MenuLeft) => self.column = step_index(self.column, -1, COLUMNS.len()),
            Some(MenuRight) => self.column = step_index(self.column, 1, COLUMNS.len()),
            Some(_) => cx.close(),
            None => return,
        }
        cx.play(Sound::MenuMove);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let help = "A song is three notes: who, what and how. Feats unlock motifs, and the same \
                    feat in a higher tier raises the rank.";
        let help = if ui.is_compact() { "" } else { help };
        let dialog = Dialog::new("SONGBOOK").width(990.0).subtitle(help).prompts(PROMPTS);
        dialog.show(ui, cx, |ui, cx| {
            ui.scroll("songbook", cx.input, |ui| {
                self.show_motifs(ui, cx);
                self.show_song(ui, cx.view);
            })
        });
    }
}

fn rank(motif: Motif, view: View) -> u8 {
    view.run().map_or_else(Repertoire::default, |run| run.repertoire()).rank(motif)
}

/// How to unlock a motif or raise its rank. Where neither can be done, what it means.
fn motif_hint(motif: Motif, view: View) -> String {
    let feat = Feat::unlocking(motif);
    match view.run().map(|run| run.tier_of_feat(feat)) {
        Some(None) => feat.hint().into(),
        Some(Some(tier)) if rank(motif, view) < MAX_MOTIF_RANK && tier < TIERS => {
            format!("Next rank, past tier {tier}: {}", feat.hint())
        }
        Some(Some(_)) | None => motif_meaning(motif).into(),
    }
}
