//! The state hash, and the checksum that ties a physics snapshot to its save.

use glam::Vec2;
use hullsong_game::{Command, Difficulty, Game, PlayerId, Save};
use hullsong_pilot::{Helm, Movement};

use crate::support::content;

#[test]
fn the_sign_of_a_zero_does_not_change_the_state_hash() {
    let hash_after = |sideways: f32| {
        let mut game = Game::run(content(), "1", Difficulty::Normal);
        let helm = Helm { movement: Movement::Ship(Vec2::new(sideways, 1.0)), ..Helm::default() };
        game.step(&[Command::Helm(helm).by(PlayerId::FIRST)]);
        game.state_hash()
    };
    assert_eq!(hash_after(-0.0), hash_after(0.0));
    assert_ne!(hash_after(1e-6), hash_after(0.0));
}

#[test]
fn a_save_of_the_first_release_drops_its_physics_whose_masses_are_out_of_date() {
    let save = Save::from_bytes(include_bytes!("frozen/run-1.save")).unwrap();
    let [opened, dropped] = [save.clone(), save.without_physics()].map(|save| {
        Game::load(content(), save).unwrap().view().arena().physics_snapshot().unwrap()
    });
    assert!(opened == dropped);
}
