//! The saves in the game's folder: their order, their backups, and disks that misbehave.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it handles real files")]

use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use hullsong_game::{Difficulty, Game};
use hullsong_runtime::{DataDir, GameDriver, LiveGame};

use crate::support::{Folder, content, saved_runs};

fn data_dir_in(folder: &Folder) -> DataDir {
    DataDir::at(folder.path("home"), content())
}

/// A new run that has saved itself once.
fn saved_run(folder: &Folder, seed: &str) -> LiveGame {
    let mut live_game =
        data_dir_in(folder).saves().start(Game::run(content(), seed, Difficulty::Normal));
    live_game.write_files().expect("it is saved");
    live_game
}

fn names_in(folder: &Folder) -> Vec<String> {
    saved_runs(&data_dir_in(folder)).into_iter().map(|save| save.name).collect()
}

fn ticks_in(folder: &Folder, name: &str) -> u64 {
    let save = hullsong_game::Save::from_bytes(&folder.read(name)).expect("it opens");
    Game::load(content(), save).expect("it loads").view().ticks()
}

#[test]
fn the_run_that_was_saved_last_comes_first_whatever_the_files_times_are() {
    let folder = Folder::new();
    let mut live_games = ["1", "2", "3"].map(|seed| saved_run(&folder, seed));
    live_games[1].write_files().unwrap();
    folder.json("autoplay --seed 1 --minutes 0 --save home/runs/bot.save");
    live_games[0].write_files().unwrap();
    let order = ["Run 1", "bot", "Run 2", "Run 3"];
    assert_eq!(names_in(&folder), order);

    // The saves are copied to another machine in that order, so the latest run has the oldest file.
    let elsewhere = Folder::new();
    for (name, hours) in order.into_iter().zip(1..) {
        let name = format!("home/runs/{name}.save");
        elsewhere.write(&name, folder.read(&name));
        let time = SystemTime::UNIX_EPOCH + Duration::from_hours(hours);
        File::options()
            .write(true)
            .open(elsewhere.path(&name))
            .unwrap()
            .set_modified(time)
            .unwrap();
    }
    assert_eq!(names_in(&elsewhere), order);
}

#[test]
fn runs_lie_side_by_side_and_a_damaged_save_is_named_kept_and_has_its_backup_offered() {
    let folder = Folder::new();
    let data_dir = data_dir_in(&folder);
    for mut live_game in ["../1", "../1"].map(|seed| saved_run(&folder, seed)).into_iter().rev() {
        live_game.step(&[]).unwrap();
        live_game.write_files().unwrap();
    }
    let runs = folder.path("home/runs");
    let saves = saved_runs(&data_dir).into_iter();
    assert_eq!(
        saves.filter(|save| save.can_continue() && save.path.parent() == Some(&runs)).count(),
        2
    );

    let name = "home/runs/Run .._1.save";
    let whole = folder.read(name);
    for length in [whole.len() / 2, 0] {
        folder.write(name, &whole[..length]);
        let saves = saved_runs(&data_dir);
        let damaged = saves.iter().position(|save| save.error().is_some()).unwrap();
        let error = saves[damaged].error().unwrap();
        assert!(error.contains("Run .._1.save: this is not a Hullsong save, or it is damaged"));
        let mut resumed = data_dir.saves().resume(&saves[damaged + 1].path).unwrap();
        assert_eq!(resumed.game().view().ticks(), 0);
        assert_eq!(saves[damaged + 1].name, "Run ../1 (backup)");
        resumed.write_files().unwrap();
        assert_eq!(folder.read(name), whole[..length]);
    }
}

#[test]
fn a_run_is_saved_even_if_its_backup_cannot_be() {
    let folder = Folder::new();
    let mut live_game = saved_run(&folder, "1");
    folder.write("home/runs/Run 1.backup/in the way", "");
    live_game.step(&[]).unwrap();
    live_game.write_files().unwrap();
    assert_eq!(ticks_in(&folder, "home/runs/Run 1.save"), 1);
}

/// A folder in the place of the lock file makes locking fail, as it does on some network mounts.
#[test]
fn a_run_is_saved_and_continued_even_if_it_cannot_be_locked() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("home/runs/.Run 1.save.lock")).unwrap();
    drop(saved_run(&folder, "1"));
    let mut live_game =
        data_dir_in(&folder).saves().resume(&folder.path("home/runs/Run 1.save")).unwrap();
    live_game.step(&[]).unwrap();
    live_game.write_files().unwrap();
    assert_eq!(ticks_in(&folder, "home/runs/Run 1.save"), 1);
}

/// Nothing can be written to a pipe until it has a reader, so it stands for a disk that hangs.
#[test]
#[cfg(unix)]
fn the_game_goes_on_while_an_autosave_waits_for_the_disk() {
    let folder = Folder::new();
    let mut live_game = saved_run(&folder, "1");
    let backup = folder.path("home/runs/Run 1.backup");
    assert!(std::process::Command::new("mkfifo").arg(&backup).status().unwrap().success());
    live_game.step(&[]).unwrap();
    live_game.write_in_background();
    live_game.step(&[]).unwrap();
    assert_eq!(ticks_in(&folder, "home/runs/Run 1.save"), 0);

    fs::read(&backup).unwrap();
    live_game.wait_for_writes();
    assert!(live_game.take_write_error().is_none());
    assert_eq!(ticks_in(&folder, "home/runs/Run 1.save"), 1);
}
