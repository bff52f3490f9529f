//! A process that saves without pause is killed, or runs out of disk, and nothing is lost.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::Arc,
    thread,
    time::Duration,
};

use hullsong_editor::{DesignLibrary, Overwrite};
use hullsong_game::{Difficulty, Game};
use hullsong_runtime::{DataDir, FileLibrary, GameDriver, SettingsFile};
use hullsong_ship::Layout;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, content, saved_runs, stock};

/// The environment variable that gives [`saver`] its directory.
const SAVER_HOME: &str = "HULLSONG_SAVER_HOME";
/// The arguments that make this test binary run only [`saver`].
const SAVER_ARGS: [&str; 4] = ["--exact", "crashes::saver", "--ignored", "--nocapture"];

/// Each round writes a run, a design, the draft and the settings, all marked with the round's number.
#[test]
#[ignore = "it is the process that the other tests here kill"]
fn saver() {
    let Some(home) = env::var_os(SAVER_HOME) else { return };
    let data_dir = DataDir::at(home.into(), content());
    let library = FileLibrary::new(data_dir.clone());
    let settings = SettingsFile::new(data_dir.clone());
    library.recover_draft().unwrap();
    let mut run = match saved_runs(&data_dir).first() {
        Some(save) => data_dir.saves().resume(&save.path).unwrap(),
        None => data_dir.saves().start(Game::run(content(), "1", Difficulty::Easy)),
    };
    loop {
        run.step(&[]).unwrap();
        let round = run.game().view().ticks();
        let design = (**stock("starter").design()).clone().with_about(round.to_string());
        run.write_files().unwrap();
        library.save(&design, Overwrite::Any).unwrap();
        library.autosave_draft(Some(&design));
        library.wait_for_writes();
        settings.update(String::new(), format!("format = 1\nround = {round}\n"));
        settings.wait_for_writes();
        assert!(library.take_write_error().or(settings.take_write_error()).is_none());
        println!("\nsaved {round}");
    }
}

fn parse_round(line: &str) -> Option<u64> {
    line.strip_prefix("saved ")?.parse().ok()
}

/// Starts a saver, kills it `delay` after its first round, and returns the last round that it finished.
fn start_and_kill_saver(folder: &Folder, delay: Duration) -> u64 {
    let mut command = Command::new(env::current_exe().expect("the tests are a file"));
    command.args(SAVER_ARGS).env(SAVER_HOME, folder.path("home")).stdout(Stdio::piped());
    let mut saver = command.spawn().expect("the saver starts");
    let lines = BufReader::new(saver.stdout.take().expect("its output is piped")).lines();
    let mut rounds = lines.map_while(Result::ok).filter_map(|line| parse_round(&line));
    let first = rounds.next().expect("it resumes from the files that the last saver left");
    thread::sleep(delay);
    saver.kill().and_then(|()| saver.wait()).expect("the saver dies");
    rounds.last().unwrap_or(first)
}

/// The round that each of a saver's files holds.
#[derive(Debug)]
struct StoredRounds {
    backup: u64,
    save: u64,
    design: u64,
    draft: u64,
    settings: u64,
}

impl StoredRounds {
    /// Panics unless every file opens.
    fn read(folder: &Folder) -> Self {
        let data_dir = DataDir::at(folder.path("home"), content());
        let round_of_run = |name| {
            let run = data_dir.saves().resume(&folder.path(name)).expect("the run opens");
            run.game().view().ticks()
        };
        let round_of_design = |layout: Arc<Layout>| -> u64 {
            layout.design().about().parse().expect("the design is whole")
        };
        let library = FileLibrary::new(data_dir.clone());
        let designs = library.designs();
        let draft = library.recover_draft().expect("the draft opens").expect("there is a draft");
        assert_eq!(saved_runs(&data_dir).len(), 1, "no half-written save is listed");
        assert_eq!(designs.len(), 1, "no half-written design is listed");
        let (settings, errors) = SettingsFile::new(data_dir.clone()).read::<serde_json::Value>();
        assert_eq!(errors, [""; 0]);
        Self {
            backup: round_of_run("home/runs/Run 1.backup"),
            save: round_of_run("home/runs/Run 1.save"),
            design: round_of_design(designs[0].clone().expect("the design opens")),
            draft: round_of_design(draft),
            settings: settings["round"].as_u64().expect("the settings are whole"),
        }
    }

    fn without_backup(&self) -> [u64; 4] {
        [self.save, self.design, self.draft, self.settings]
    }
}

#[test]
fn two_hundred_kills_at_random_moments_lose_nothing() {
    let folder = Folder::new();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut kills_within_a_round = 0;
    // Only the second save makes a backup.
    start_and_kill_saver(&folder, Duration::ZERO);
    for kill in 1..=200 {
        let delay = Duration::from_micros(rng.random_range(0..40_000));
        let finished = start_and_kill_saver(&folder, delay);
        let stored = StoredRounds::read(&folder);
        let is_current = |round: &u64| (finished..=finished + 1).contains(round);
        assert!(
            stored.without_backup().iter().all(is_current) && stored.backup + 1 >= finished,
            "kill {kill}, after round {finished}: {stored:?}"
        );
        if stored.backup == stored.save || stored.save != stored.settings {
            kills_within_a_round += 1;
        }
    }
    assert!(kills_within_a_round > 0, "no kill came in the middle of a round");
}

#[test]
fn a_disk_that_fills_at_any_point_of_a_write_leaves_every_file_whole() {
    let folder = Folder::new();
    for _ in 0..2 {
        start_and_kill_saver(&folder, Duration::ZERO);
    }
    let before = StoredRounds::read(&folder).without_backup();
    let save_blocks = folder.read("home/runs/Run 1.save").len() / 512;
    for free_blocks in [0, 1, save_blocks / 2, save_blocks - 2] {
        let script = format!("trap '' XFSZ; ulimit -f {free_blocks}; exec \"$0\" \"$@\"");
        let mut command = Command::new("sh");
        command.arg("-c").arg(script).arg(env::current_exe().unwrap());
        command.args(SAVER_ARGS).env(SAVER_HOME, folder.path("home"));
        let stderr = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(stderr.contains("cannot be written"), "{stderr}");
        assert_eq!(StoredRounds::read(&folder).without_backup(), before);
    }
}
