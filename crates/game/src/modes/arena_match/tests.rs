//! The rules of a match, with ships destroyed by hand.

use super::*;
use crate::{Game, Save};

/// A match of people in the starter, one for each of these `teams`, whose countdown is over.
fn begun(goal: MatchGoal, teams: &[u8]) -> Game {
    let content = Arc::new(Content::stock().unwrap());
    let entrants = (0..).zip(teams).map(|(id, &team)| Entrant {
        layout: content.run().player.clone(),
        team,
        crew: Crew::Person(PlayerId(id)),
    });
    let setup = MatchSetup { goal, entrants: entrants.collect(), ..MatchSetup::default() };
    let mut game = Game::arena_match(content.clone(), &setup, 1);
    wait(&mut game, COUNTDOWN_S);
    Game::load(content, Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap()).unwrap()
}

fn wait(game: &mut Game, seconds: f32) {
    (0..ticks(seconds)).for_each(|_| _ = game.step(&[]));
}

fn state(game: &Game) -> &ArenaMatch {
    game.view().arena_match().unwrap()
}

fn ship_of_player(game: &Game, player: u8) -> ShipId {
    state(game).ship_of(PlayerId(player)).unwrap()
}

fn enemies(game: &Game) -> Vec<ShipId> {
    let enemies =
        game.arena.vessels().iter().filter(|ship| ship.has_core() && ship.team() == WAVE_TEAM);
    enemies.map(Vessel::id).collect()
}

#[test]
fn a_wave_grows_with_the_defenders_and_a_lost_ship_is_back_under_its_player_for_the_next() {
    assert_eq!(enemies(&begun(MatchGoal::Waves(1), &[0])).len(), 1);
    let mut game = begun(MatchGoal::Waves(1), &[0, 1, 2]);
    assert_eq!(enemies(&game).len(), 2);
    let lost = ship_of_player(&game, 1);
    for ship in enemies(&game).into_iter().chain([lost]) {
        game.arena.destroy(ship);
    }
    wait(&mut game, 1.0);
    assert!(state(&game).phase() == MatchPhase::Lull && game.arena.vessel(lost).is_none());
    game.step(&[Command::Helm(Helm { triggers: [true; 2], ..Helm::default() }).by(PlayerId(1))]);
    wait(&mut game, BETWEEN_WAVES_S);
    assert!(game.arena.stats(ship_of_player(&game, 1)).unwrap().shots() > 0);
    assert_eq!((state(&game).waves_cleared(), enemies(&game).len()), (Some(1), 2));
}

#[test]
fn a_team_lasts_while_it_has_a_core_and_two_last_cores_that_die_together_draw() {
    let mut game = begun(MatchGoal::Versus, &[0, 0, 1]);
    game.arena.destroy(ship_of_player(&game, 0));
    wait(&mut game, 0.1);
    assert_eq!(state(&game).phase(), MatchPhase::Fight);
    for player in [1, 2] {
        game.arena.destroy(ship_of_player(&game, player));
    }
    wait(&mut game, AFTERMATH_S + 0.1);
    assert!(state(&game).phase() == MatchPhase::Decided(None) && game.is_over());
}

#[test]
fn when_time_runs_out_the_team_with_the_most_of_its_parts_wins() {
    let mut game = begun(MatchGoal::Versus, &[0, 1]);
    game.arena.destroy_parts(ship_of_player(&game, 0), &[0]);
    wait(&mut game, MATCH_S);
    assert_eq!(state(&game).phase(), MatchPhase::Decided(Some(Team(1))));
}

#[test]
fn in_a_star_system_every_team_and_every_wave_starts_clear_of_the_host() {
    let content = Arc::new(Content::stock().unwrap());
    let entrants = (0..MAX_TEAMS).map(|team| Entrant {
        layout: content.run().player.clone(),
        team,
        crew: Crew::Person(PlayerId(team)),
    });
    let galaxy = crate::shared_galaxy_of(Seed::from_text(""));
    for &system in galaxy.route_to_centre().iter().take(6) {
        for goal in [MatchGoal::Versus, MatchGoal::Waves(5)] {
            let entrants = entrants.clone().collect();
            let setup = MatchSetup { goal, entrants, system: Some(system), seed: String::new() };
            let mut game = Game::arena_match(content.clone(), &setup, 1);
            wait(&mut game, COUNTDOWN_S);
            let live = state(&game).system().unwrap();
            let host = live.body(live.host()).unwrap();
            for ship in game.arena.vessels() {
                let height_m =
                    ship.motion().position.distance(host.position) - host.danger_radius_m();
                assert!(height_m > 4.0 * game.arena.ps(), "{system:?}: {height_m} m");
            }
        }
    }
}
