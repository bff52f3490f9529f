//! The songs that the bot sings. It plays their notes one by one, as a player does.

use hullsong_arena::Vessel;
use hullsong_economy::Resource;
use hullsong_game::{Command, View};
use hullsong_ship::{How, Song, What, Who};

/// The bot starts a song once its target is within this range.
const SINGING_RANGE_PS: f32 = 8.0;
/// The bot keeps this share of its electricity for its lasers.
const ELECTRICITY_RESERVE: f32 = 0.3;
/// This many enemies within singing range count as a crowd.
const MIN_CROWD: usize = 3;
const NOTE_INTERVAL_TICKS: u64 = 12;

const DUEL_SONG: Song = Song::new(Who::Me, What::Weapons, How::Surge);
/// The songs against a crowd, the best first.
const CROWD_SONGS: [Song; 2] = [
    Song::new(Who::Foes, What::Weapons, How::Hush),
    Song::new(Who::Foes, What::Weapons, How::Burn),
];

/// The note that starts a song or continues the one that has been started, if a note is due.
pub(crate) fn next_note(target: &Vessel, view: View, own: &Vessel) -> Option<Command> {
    let arena = view.arena();
    let played = own.voice().phrase();
    let is_in_range = |other: &Vessel| {
        other.motion().position.distance(own.motion().position) < SINGING_RANGE_PS * arena.ps()
    };
    let is_worth_starting = target.is_piloted()
        && is_in_range(target)
        && own.ship().stores().level(Resource::Electricity) > ELECTRICITY_RESERVE;
    if !view.ticks().is_multiple_of(NOTE_INTERVAL_TICKS)
        || (played.is_empty() && !is_worth_starting)
    {
        return None;
    }
    let is_nearby_enemy = |other: &&Vessel| {
        other.is_piloted()
            && other.team().opposes(own.team())
            && is_in_range(other)
            && own.sees(other, arena.ps())
    };
    let is_crowded = arena.vessels().iter().filter(is_nearby_enemy).count() >= MIN_CROWD;
    // A crowd song that has been started is finished, even if the crowd has gone.
    let crowd_songs = CROWD_SONGS.into_iter().filter(|_| is_crowded || !played.is_empty());
    let song = crowd_songs
        .chain([DUEL_SONG])
        .find(|song| song.0.starts_with(played) && arena.check_song(own, *song).is_ok())?;
    song.0.get(played.len()).copied().map(Command::Note)
}
