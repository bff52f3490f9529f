//! The codex: every ship, Warden, perk and song that the player has come to know, over all runs.

use hullsong_content::ShipFamily;
use hullsong_galaxy::TIERS;
use hullsong_ship::{Note, Song};

use crate::prelude::*;

const UNKNOWN: &str = "?";

pub(crate) struct Contents;

#[derive(Clone, Copy, Debug)]
enum Chapter {
    Ships,
    Wardens,
    Perks,
    Songs,
}

impl PageSource for Contents {
    fn page(&self, cx: &Context) -> Option<Page> {
        let chapters =
            [Chapter::Ships, Chapter::Wardens, Chapter::Perks, Chapter::Songs].map(|chapter| {
                let entries = chapter.entries(cx);
                let known = entries.iter().filter(|entry| entry.is_ok()).count();
                let open = ScreenAction::call(move |cx| {
                    cx.push(PageScreen::new("Codex chapter", chapter))
                });
                Row::new(variant_name(&chapter), open)
                    .about(chapter.subtitle())
                    .value(format!("{known} of {}", entries.len()), theme::GOLD)
            });
        let has_won = cx.profile.codex().has_ship(ShipFamily::Warden, TIERS);
        let stories = [Story::Opening].into_iter().chain(has_won.then_some(Story::Ending));
        let stories = stories.map(|story| Row::new(story.title(), Route::Story(story)));
        let page = Page::new("Codex", "What you have learnt in all your runs.").rows(chapters);
        Some(page.section("THE STORY", stories))
    }
}

impl PageSource for Chapter {
    fn page(&self, cx: &Context) -> Option<Page> {
        let (known, unknown): (Vec<_>, Vec<_>) =
            self.entries(cx).into_iter().partition(Result::is_ok);
        let unknown = unknown.into_iter().filter_map(Result::err);
        let unknown = unknown.map(|hint| Row::new(UNKNOWN, ScreenAction::Nothing).detail(hint));
        let page = Page::new(variant_name(self), self.subtitle()).rows(known.into_iter().flatten());
        Some(page.section("NOT YET KNOWN", unknown))
    }
}

impl Chapter {
    fn subtitle(self) -> &'static str {
        match self {
            Self::Ships => "Each Fly, Hawk and Vulture that you have destroyed.",
            Self::Wardens => "Each Warden that you have destroyed, with its last words.",
            Self::Perks => "Each perk that you have held.",
            Self::Songs => "Each song whose three motifs you have learnt.",
        }
    }

    /// The row of each entry that is known, and a hint for each that is not.
    fn entries(self, cx: &Context) -> Vec<Result<Row, String>> {
        use ShipFamily::{Fly, Hawk, Vulture, Warden};
        let ships_of = |families: &'static [ShipFamily]| {
            (1..=TIERS).flat_map(move |tier| {
                families.iter().map(move |&family| ship_entry(family, tier, cx))
            })
        };
        match self {
            Self::Ships => ships_of(&[Fly, Hawk, Vulture]).collect(),
            Self::Wardens => ships_of(&[Warden]).collect(),
            Self::Perks => perk_entries(cx),
            Self::Songs => song_entries(cx),
        }
    }
}

fn ship_entry(family: ShipFamily, tier: u32, cx: &Context) -> Result<Row, String> {
    let hint = format!("Tier {tier} {}", capitalised(family.name()));
    let ship =
        cx.content.family_ship(family, tier).filter(|_| cx.profile.codex().has_ship(family, tier));
    let ship = ship.ok_or(hint.clone())?;
    let row = Row::new(ship.design().name(), ScreenAction::Nothing)
        .value(format!("{} destroyed", cx.profile.destroyed(family, tier).max(1)), theme::GOLD)
        .ship(Some(ship.clone()));
    if family == ShipFamily::Warden {
        let warden = cx.content.warden(tier);
        let about = format!("{} “{}”", warden.advice, warden.last_words);
        return Ok(row
            .detail(join_facts([format!("Tier {tier}"), warden.epithet.clone()]))
            .about(about));
    }
    let guns =
        ship.parts().iter().filter(|part| part.machines().gun.is_some_and(|gun| !gun.last_resort));
    let mut guns = Vec::from_iter(guns.map(|gun| gun.prototype().name.as_str()));
    guns.sort_unstable();
    guns.dedup();
    let detail = join_facts([hint, format!("{} Pixels", ship.value())]);
    Ok(row.detail(detail).about(format!("Its usual guns: {}.", guns.join(", "))))
}

fn perk_entries(cx: &Context) -> Vec<Result<Row, String>> {
    let entries = cx.content.perks().iter().map(|perk| {
        if !cx.profile.codex().has_perk(&perk.id) {
            let family = perk.family.title();
            return Err(if perk.is_offered {
                format!("A perk of the family {family}")
            } else {
                "A starting ship's perk".into()
            });
        }
        let mut row = Row::new(&perk.name, ScreenAction::Nothing).detail(perk.description());
        row.icon =
            perk.icon.as_ref().and_then(|kind| cx.content.catalogue().get(kind).ok()).cloned();
        Ok(row.value(perk.family.title(), theme::DIM))
    });
    entries.collect()
}

fn song_entries(cx: &Context) -> Vec<Result<Row, String>> {
    let songs = Note::ALL.into_iter().flat_map(|who| {
        Note::ALL.into_iter().flat_map(move |what| Note::ALL.map(|how| Song([who, what, how])))
    });
    let entries = songs.map(|song| {
        let notes = song.0.map(|note| (note.index() + 1).to_string()).join(" ");
        match song.motifs().into_iter().find(|&motif| !cx.profile.codex().has_motif(motif)) {
            Some(motif) => {
                Err(format!("Notes {notes}. {}", hullsong_game::Feat::unlocking(motif).hint()))
            }
            None => Ok(Row::new(song.to_string(), ScreenAction::Nothing)
                .detail(song_effect(song))
                .value(notes, theme::GOLD)),
        }
    });
    entries.collect()
}
