//! A process that saves without pause is killed, or runs out of disk, and nothing is lost.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use hullsong_cli::{DesignLibrary, SettingsFile, Show};
use hullsong_editor::{Library, Replacing};
use hullsong_game::{Difficulty, Game};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, content, saved_runs, stock};

const HOME: &str = "HULLSONG_SAVER_HOME";
const SAVER: [&str; 4] = ["--exact", "crashes::saver", "--ignored", "--nocapture"];

/// Each round writes a run, a design, the draft and the settings, all marked with its number.
#[test]
#[ignore = "it is the process that the other tests here kill"]
fn saver() {
    let Some(home) = env::var_os(HOME) else { return };
    let home = hullsong_cli::Folder::at(home.into(), content());
    let (library, settings) = (DesignLibrary::new(home.clone()), SettingsFile::new(home.clone()));
    library.recover_draft().unwrap();
    let mut flight = match saved_runs(&home).first() {
        Some(save) => home.resume(&save.path).unwrap(),
        None => home.host(Game::run(content(), "1", Difficulty::Easy)),
    };
    loop {
        flight.step(&[]).unwrap();
        let round = flight.game().view().ticks();
        let design = (**stock("starter").design()).clone().described(round.to_string());
        flight.keep().unwrap();
        library.save(&design, Replacing::Any).unwrap();
        library.keep_draft(Some(&design));
        library.wait();
        settings.update(String::new(), format!("format = 1\nround = {round}\n"));
        settings.wait();
        assert!(library.take_error().or(settings.take_error()).is_none());
        println!("\nsaved {round}");
    }
}

fn round_in(line: &str) -> Option<u64> {
    line.strip_prefix("saved ")?.parse().ok()
}

/// Kills a saver this long `after` its first round, and returns the last round that it finished.
fn kill_a_saver(folder: &Folder, after: Duration) -> u64 {
    let mut command = Command::new(env::current_exe().expect("the tests are a file"));
    command.args(SAVER).env(HOME, folder.path("home")).stdout(Stdio::piped());
    let mut saver = command.spawn().expect("it starts");
    let lines = BufReader::new(saver.stdout.take().expect("it is piped")).lines();
    let mut rounds = lines.map_while(Result::ok).filter_map(|it| round_in(&it));
    let first = rounds.next().expect("it takes up what the last one left");
    thread::sleep(after);
    saver.kill().and_then(|()| saver.wait()).expect("it dies");
    rounds.last().unwrap_or(first)
}

/// The round of the run's backup and of each of the four files, which must all open.
fn rounds_kept(folder: &Folder) -> (u64, [u64; 4]) {
    let home = hullsong_cli::Folder::at(folder.path("home"), content());
    let ticks = |name| home.resume(&folder.path(name)).expect("it opens").game().view().ticks();
    let library = DesignLibrary::new(home.clone());
    let (designs, draft) = (library.designs(), library.recover_draft().expect("it opens"));
    assert_eq!((saved_runs(&home).len(), designs.len()), (1, 1), "no half-written file is listed");
    let [design, draft] = [designs[0].clone().ok(), draft]
        .map(|it| it.and_then(|it| it.design().about().parse().ok()).expect("it is whole"));
    let (settings, errors) = SettingsFile::new(home.clone()).read::<serde_json::Value>();
    let settings = settings["round"].as_u64().filter(|_| errors.is_empty());
    let files = [ticks("home/runs/Run 1.save"), design, draft, settings.expect("they are whole")];
    (ticks("home/runs/Run 1.backup"), files)
}

#[test]
fn two_hundred_kills_at_random_moments_lose_nothing() {
    let (folder, mut rng) = (Folder::new(), ChaCha8Rng::seed_from_u64(1));
    let mut caught_between_files = 0;
    // So that there is a backup.
    kill_a_saver(&folder, Duration::ZERO);
    for kill in 1..=200 {
        let finished = kill_a_saver(&folder, Duration::from_micros(rng.random_range(0..40_000)));
        let (backup, files) = rounds_kept(&folder);
        let is_kept = files.iter().all(|it| (finished..=finished + 1).contains(it));
        assert!(is_kept && backup + 1 >= finished, "kill {kill}: {finished}, {backup}, {files:?}");
        caught_between_files += u32::from(backup == files[0] || files[0] != files[3]);
    }
    assert!(caught_between_files > 0, "no kill came in the middle of a round");
}

#[test]
fn a_disk_that_fills_at_any_point_of_a_write_leaves_every_file_whole() {
    let folder = Folder::new();
    (0..2).for_each(|_| _ = kill_a_saver(&folder, Duration::ZERO));
    let (_, before) = rounds_kept(&folder);
    let blocks = folder.read("home/runs/Run 1.save").len() / 512;
    for room in [0, 1, blocks / 2, blocks - 2] {
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("trap '' XFSZ; ulimit -f {room}; exec \"$0\" \"$@\""));
        command.arg(env::current_exe().unwrap()).args(SAVER).env(HOME, folder.path("home"));
        let complaint = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(complaint.contains("cannot be written"), "{complaint}");
        assert_eq!(rounds_kept(&folder).1, before);
    }
}
