//! The HUD keeps clear of the fight, says less as the player learns, and points to what is out of sight.

use hullsong_bot::Bot;
use hullsong_content::Source;
use hullsong_game::Difficulty;
use hullsong_runtime::Autoplay;
use hullsong_scene::ActiveWarden;

use super::*;

/// A ship can be made out through anything that is no more opaque than this.
const FADED: f32 = 0.35;

impl Player {
    /// A player at the helm of a starter at the origin, among these `enemies`, which are tables of a scenario.
    pub(super) fn among(enemies: &str) -> Self {
        let mut player = Self::at_title();
        let own = "{ design = 'starter', team = 0, pilot = 'idle', name = 'player', at = [0, 0] }";
        let text = format!("format = 1\nseed = 1\nseconds = 60\nships = [{own}, {enemies}]");
        let source = Source::new("scenario.toml", text.as_bytes()).unwrap();
        let content = player.session.content.clone();
        let scenario = content.read_scenario(&source, &mut |_| panic!("the ships are stock"));
        player.switch_to(Game::scenario(content, &scenario.unwrap()));
        player.session.interface.show_flight(None, player.session.active.world());
        player
    }

    /// Where on the screen each part is that the player's ship and the target still have.
    fn parts_of_the_duel(&self) -> Vec<Pos2> {
        let (view, scene) = (self.session.view(), &self.session.active.scene_builder);
        let target = scene.target().and_then(|id| view.arena().vessel(id));
        let parts = view.player().into_iter().chain(target).flat_map(|vessel| {
            vessel.ship().live_parts().map(|(_, part)| scene.pose(vessel).part_centre(part))
        });
        parts.map(|at| scene.camera().to_screen(at, self.screen_size).to_array().into()).collect()
    }
}

#[test]
fn in_the_bots_fights_whatever_lies_over_the_player_or_the_target_is_faded() {
    let mut player = Player::at_title();
    let game = Game::run(player.session.content.clone(), "camera", Difficulty::Easy);
    let bot =
        Autoplay::new(LiveGame::new(game), Bot::default().with_role("beam".parse().ok()), None)
            .unwrap();
    player.session.switch_game(Box::new(bot));
    player.session.interface.show_flight(None, player.session.active.world());
    let mut frames_with_a_faded_piece = 0;
    for tier in [1, 5, 9] {
        while player.run().system().tier() < tier {
            assert!(!player.session.active.driver.is_over(), "the bot has not reached tier {tier}");
            player.session.active.driver.step(&[]).unwrap();
        }
        player.session.active.scene_builder.reset_after_seek();
        let mut frames = 0;
        while frames < 600 {
            assert!(!player.session.active.driver.is_over(), "the bot stopped in tier {tier}");
            player.frame(6 * FRAME);
            if player.session.interface.is_paused() {
                player.session.interface.show_flight(None, player.session.active.world());
            }
            if player.session.active.scene_builder.fight_s().is_none() {
                continue;
            }
            frames += 1;
            let is_against_warden = ActiveWarden::find(player.session.view()).is_some();
            let parts = player.parts_of_the_duel();
            let mut covers = player.draw(Vec::new()).covers;
            covers.retain(|&(rect, opacity)| {
                opacity > 0.0 && parts.iter().any(|&at| rect.contains(at))
            });
            frames_with_a_faded_piece += usize::from(!covers.is_empty() && !is_against_warden);
            covers.retain(|&(_, opacity)| opacity > FADED);
            assert!(covers.is_empty(), "tier {tier}: {covers:?} among {:?}", player.texts());
        }
    }
    println!(
        "{frames_with_a_faded_piece} of 1800 frames have a faded piece over a ship, Wardens apart"
    );
    assert!(frames_with_a_faded_piece > 0, "the fading was never put to the test");
    assert!(frames_with_a_faded_piece < 450, "the camera leaves ships under the HUD");
}

#[test]
fn the_prompt_of_a_key_goes_once_the_key_is_known_and_stays_gone() {
    let mut player = Player::in_flight(1);
    assert!(player.sees("Move") && player.sees("Lasers") && player.sees("Cannon"));
    player.hold(KeyCode::Space);
    player.wait(4.0);
    assert!(player.sees("Move") && !player.sees("Lasers"));
    player.hold(KeyCode::KeyA);
    player.wait(4.5);
    assert!(!player.sees("Move") && !player.sees("Aim") && player.sees("Cannon"));

    player = player.relaunch();
    ["Arena", "Skirmish", "Fight"].into_iter().for_each(|label| player.click(label));
    assert!(!player.sees("Move") && player.sees("Cannon"));
    player.tap(KeyCode::Escape);
    ["Options", "Hints", "Teach me again"].into_iter().for_each(|label| player.pick(label, KEYS));
    player.taps(&[KeyCode::Escape.into(); 3]);
    assert!(player.sees("Move") && player.sees("Lasers"));
}

#[test]
fn the_song_card_is_open_only_while_a_song_is_being_sung() {
    let mut player = Player::in_flight(1);
    assert!(player.sees("Sing") && !player.sees("the last song again"));
    player.tap(KeyCode::Digit1);
    player.wait(0.1);
    assert!(player.sees("me-what?") && player.sees("hull"));
    player.taps(&[KeyCode::Digit3, KeyCode::Digit4].map(Control::Key));
    player.wait(0.1);
    assert!(player.reads("NEXT SONG IN") && !player.sees("me-hull-mend"));
}

#[test]
fn enemies_in_one_direction_share_a_mark_with_their_count() {
    let idle = |(name, at)| {
        format!("{{ name = '{name}', design = 'fly-1', team = 1, pilot = 'idle', at = {at:?} }}")
    };
    let enemies = [("a", [160, 0]), ("b", [180, 5]), ("c", [200, -5]), ("d", [-160, 0])].map(idle);
    let mut player = Player::among(&enemies.join(", "));
    player.wait(1.0);
    assert!(player.find("3 enemies").left() > 1100.0);
    let marks = player.texts().into_iter().filter(|(text, _)| text.ends_with(" m"));
    assert_eq!(marks.count(), 2);
}

#[test]
fn fire_from_out_of_sight_is_marked_at_the_edge_that_it_comes_from() {
    for (y_m, is_at_the_top) in [(80, true), (-80, false)] {
        let bait = "{ design = 'fly-1', team = 1, pilot = 'idle', at = [24, 0], name = 'bait' }";
        let hawk = format!(
            "{{ design = 'hawk-1', team = 1, pilot = 'hawk', name = 'hawk', at = [0, {y_m}] }}"
        );
        let mut player = Player::among(&format!("{bait}, {hawk}"));
        let mut unharmed =
            Player::among(&format!("{bait}, {}", hawk.replace("pilot = 'hawk'", "pilot = 'idle'")));
        unharmed.wait(3.0);
        assert!(!unharmed.sees("Hawk firing"));
        let is_marked = (0..100).any(|_| {
            player.wait(0.1);
            player.sees("Hawk firing")
        });
        assert!(is_marked && (player.find("Hawk firing").top() < 360.0) == is_at_the_top, "{y_m}");
    }
}
