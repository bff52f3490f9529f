//! Tests the conditions of a perk's rule.

use hullsong_ship::{Motif, SongEffect};

use super::{MotifName, Occurrence, PerkCondition, enemies_near};
use crate::{Arena, Vessel};

pub(super) fn holds(
    condition: &PerkCondition,
    arena: &Arena,
    own: &Vessel,
    occurrence: &Occurrence,
) -> bool {
    let other = occurrence.other.and_then(|other| arena.vessel(other));
    let ship = own.ship();
    let parts = ship.layout().parts();
    match condition {
        PerkCondition::Touches(names) => {
            let gun = occurrence.own_part.and_then(|part| parts.get(part));
            let neighbours = gun.into_iter().flat_map(|gun| gun.joints());
            neighbours
                .filter(|&&part| ship.has_part(part))
                .any(|&part| names.iter().any(|name| parts[part].prototype().matches_name(name)))
        }
        PerkCondition::Struck(name) => other
            .zip(occurrence.other_part)
            .and_then(|(other, part)| other.ship().layout().parts().get(part))
            .is_some_and(|part| part.prototype().matches_name(name)),
        PerkCondition::Enemy => {
            other.is_some_and(|other| other.is_piloted() && other.team().opposes(own.team()))
        }
        PerkCondition::Near(range_ps) => {
            let (from, range_m) = (own.motion().position, range_ps * arena.ps());
            match other {
                Some(other) => {
                    other.motion().position.distance(from) - other.ship().mass().radius_m <= range_m
                }
                None => !enemies_near(arena, own, from, range_m).is_empty(),
            }
        }
        PerkCondition::Behind => other.is_some_and(|other| {
            other.motion().nose().dot(occurrence.spot - other.motion().position) < 0.0
        }),
        &PerkCondition::Under(MotifName(motif)) => {
            let now = other
                .into_iter()
                .flat_map(|other| other.ship().song_effects())
                .map(SongEffect::how);
            now.chain(occurrence.other_songs.into_iter().flatten())
                .any(|how| Motif::How(how) == motif)
        }
        PerkCondition::Motif(MotifName(motif)) => {
            occurrence.song.is_some_and(|song| song.motifs().contains(motif))
        }
        PerkCondition::Singing => own
            .voice()
            .last_song()
            .is_some_and(|song| own.voice().since_song_s() < arena.song_stats(own, song).lasts_s),
        PerkCondition::Hot => ship.has_hot_gun(),
        PerkCondition::Damaged(share) => {
            let launched = crate::launched::cells_in_flight(own.id(), &arena.vessels);
            let placements = ship.layout().design().parts();
            ship.lost_health_share(|part| !launched.contains(&placements[part].at)) > *share
        }
        PerkCondition::Low(resource, share) => ship.stores().level(*resource) < *share,
        PerkCondition::Faster(ps_s) => {
            let rest = arena.environment().space.rest_velocity(own.motion().position);
            own.motion().velocity.distance(rest) > ps_s * arena.ps()
        }
        PerkCondition::Not(inner) => !holds(inner, arena, own, occurrence),
    }
}
