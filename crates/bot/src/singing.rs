//! What the bot sings. It plays the notes one by one, as a hand would.

use hullsong_arena::Vessel;
use hullsong_economy::Resource;
use hullsong_game::{Command, View};
use hullsong_ship::{How, Song, What, Who};

/// It sings once its target is this near.
const WITHIN_PS: f32 = 8.0;
/// It keeps this share of its electricity for its lasers.
const RESERVE: f32 = 0.3;
/// This many foes in earshot are a crowd.
const CROWD: usize = 3;
const NOTE_EVERY_TICKS: u64 = 12;

const SURGE: Song = Song::new(Who::Me, What::Weapons, How::Surge);
/// What it would do to a crowd, the best first.
const FOR_A_CROWD: [Song; 2] = [
    Song::new(Who::Foes, What::Weapons, How::Hush),
    Song::new(Who::Foes, What::Weapons, How::Burn),
];

pub(crate) fn next_note(target: &Vessel, view: View, own: &Vessel) -> Option<Command> {
    let (arena, phrase) = (view.arena(), own.voice().phrase());
    let is_near =
        |it: &Vessel| it.motion().position.distance(own.motion().position) < WITHIN_PS * arena.ps();
    let is_worth_it = target.is_fighter()
        && is_near(target)
        && own.ship().stores().level(Resource::Electricity) > RESERVE;
    if !view.ticks().is_multiple_of(NOTE_EVERY_TICKS) || (phrase.is_empty() && !is_worth_it) {
        return None;
    }
    let foes = arena.vessels().iter().filter(|it| it.is_fighter() && it.team().opposes(own.team()));
    let is_crowded = foes.filter(|it| is_near(it) && own.sees(it, arena.ps())).count() >= CROWD;
    let mut songs =
        FOR_A_CROWD.into_iter().filter(|_| is_crowded || !phrase.is_empty()).chain([SURGE]);
    let song = songs.find(|it| it.0.starts_with(phrase) && arena.plan_song(own, *it).is_ok())?;
    song.0.get(phrase.len()).copied().map(Command::Note)
}
