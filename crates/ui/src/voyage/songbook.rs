//! The songbook: pick a motif in each column, and read what the song does or how to find it.

use egui::{Align2, Painter, Rect, vec2};
use hullsong_arena::{Repertoire, TOP_RANK};
use hullsong_game::{Feat, View};
use hullsong_ship::{Motif, Note, Song};

use super::{Deed, Spot};
use crate::{
    bindings::Action,
    lists::stepped,
    pen::{Pen, room_in_a_frame},
    prompts::{self, Prompt},
    singing::effect_of,
    theme,
    words::in_a_row,
};

const TILE: egui::Vec2 = vec2(330.0, 76.0);

/// What each motif means, by place and then by note.
const GLOSSES: [[&str; 4]; 3] = [
    [
        "Your ship and its drones.",
        "Enemies and their drones.",
        "Wrecks and hulks.",
        "All that the ring reaches.",
    ],
    [
        "Guns of every kind.",
        "Thrusters and wheels.",
        "The core and the plating.",
        "Tanks, batteries, generators and shields.",
    ],
    ["Run at double strength.", "Stop, and go cold.", "Heat up.", "Heal and refill."],
];

pub(super) struct Songbook {
    song: Song,
    column: usize,
}

impl Songbook {
    pub(super) const PROMPTS: [Prompt; 3] =
        [("Column", prompts::CHANGE.1), ("Motif", prompts::SELECT.1), prompts::BACK];

    pub(super) fn new(view: View) -> Self {
        let last = view.player().and_then(|it| it.voice().last_song());
        Self { song: last.unwrap_or(Song([Note::ALL[0]; 3])), column: 0 }
    }

    /// Tiles count down each column in turn.
    pub(super) fn point_at(&mut self, tile: usize) {
        self.column = tile / 4 % 3;
        self.song.0[self.column] = Note::ALL[tile % 4];
    }

    pub(super) fn act(&mut self, action: Action) -> Option<Deed> {
        let (first, row) = (4 * self.column, self.song.0[self.column].index());
        match action {
            Action::MenuUp => self.point_at(first + stepped(row, -1, 4)),
            Action::MenuDown => self.point_at(first + stepped(row, 1, 4)),
            Action::MenuLess => self.column = stepped(self.column, -1, 3),
            Action::MenuMore => self.column = stepped(self.column, 1, 3),
            Action::Back | Action::Songbook => return Some(Deed::Close),
            _ => return None,
        }
        Some(Deed::Nothing)
    }

    pub(super) fn draw(&self, painter: &Painter, screen: Rect, view: View) -> Vec<(Rect, Spot)> {
        let repertoire = view.run().map_or_else(Repertoire::default, |run| run.repertoire());
        let (tiles, words) = (vec2(3.0, 4.0), vec2(0.0, 160.0));
        let size = TILE.min((room_in_a_frame(screen) - words) / tiles);
        let inner = painter.frame(screen, "SONGBOOK", size * tiles + words);
        let line = "A song is three notes: who, what and how. Feats unlock motifs, and the same \
                    feat in a higher tier raises the rank.";
        painter.write(inner.min, Align2::LEFT_TOP, line, theme::BODY);
        let mut spots = vec![(screen, Spot::Blank)];
        for (index, motif) in Motif::all().enumerate() {
            let (place, note) = motif.place();
            let tile = Rect::from_min_size(
                inner.min + vec2(0.0, 52.0) + size * vec2(place as f32, note.index() as f32),
                size,
            )
            .shrink(3.0);
            if note.index() == 0 {
                let face = theme::CAPTION.in_colour(if place == self.column {
                    theme::ACCENT
                } else {
                    theme::DIM
                });
                painter.write(
                    tile.left_top() - vec2(0.0, 5.0),
                    Align2::LEFT_BOTTOM,
                    ["WHO", "WHAT", "HOW"][place],
                    face,
                );
            }
            painter.tile(tile, self.song.0[place] == note);
            draw_motif(painter, tile.shrink2(vec2(12.0, 8.0)), motif, repertoire.rank(motif), view);
            spots.push((tile, Spot::Item(index, Action::Choose)));
        }
        self.draw_song(painter, inner.with_min_y(inner.bottom() - 92.0), view);
        spots
    }

    fn draw_song(&self, painter: &Painter, rect: Rect, view: View) {
        let (song, [one, two, three]) = (self.song, self.song.0.map(u8::from));
        let title = format!("{one}  {two}  {three}     {song}");
        painter.write(
            rect.min,
            Align2::LEFT_TOP,
            &title,
            theme::HEADING.in_colour(theme::of_song(song.how())),
        );
        painter.write(
            rect.min + vec2(0.0, 36.0),
            Align2::LEFT_TOP,
            &effect_of(song),
            theme::BODY.in_colour(theme::BRIGHT),
        );
        if let Some(it) = view.player().map(|player| view.arena().song_figures(player, song)) {
            let figures = [
                format!("{:.2} electricity", it.cost.units()),
                format!("lasts {:.1} s", it.lasts_s),
                format!("reaches {:.0} ship lengths", it.reach_ps),
                format!("{:.0} s to the next", it.cooldown_s),
            ];
            painter.write(
                rect.min + vec2(0.0, 62.0),
                Align2::LEFT_TOP,
                &in_a_row(figures),
                theme::BODY,
            );
        }
    }
}

fn draw_motif(painter: &Painter, rect: Rect, motif: Motif, rank: u8, view: View) {
    let name = format!("{}   {}", u8::from(motif.place().1), motif.name());
    painter.write(
        rect.min,
        Align2::LEFT_TOP,
        &name,
        theme::ITEM.in_colour(if rank > 0 { theme::BRIGHT } else { theme::DIM }),
    );
    let (standing, colour) = match rank {
        0 => ("LOCKED".into(), theme::ORANGE),
        rank => (format!("RANK {rank} OF {TOP_RANK}"), theme::GOLD),
    };
    painter.write(
        rect.right_top() + vec2(0.0, 5.0),
        Align2::RIGHT_TOP,
        &standing,
        theme::CAPTION.in_colour(colour),
    );
    let feat = Feat::behind(motif);
    let hint = match view.run().map(|run| run.tier_of_feat(feat)) {
        Some(Some(tier)) if rank < TOP_RANK && tier < hullsong_galaxy::TIERS => {
            format!("Next rank, past tier {tier}: {}", feat.hint())
        }
        None | Some(Some(_)) => GLOSSES[motif.place().0][motif.place().1.index()].into(),
        Some(None) => feat.hint().into(),
    };
    painter.write_within(
        rect.min + vec2(0.0, 25.0),
        Align2::LEFT_TOP,
        &hint,
        theme::LABEL,
        (rect.width(), 2),
    );
}
