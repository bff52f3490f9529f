//! Folds observations into checkpoints, and compares those with a pinned file.

use std::{env, fs, path::Path};

/// The checkpoints of one test. Each has a digest of the lines since the checkpoint before.
pub(super) struct Pins {
    name: &'static str,
    prints_samples: bool,
    digest: flate2::Crc,
    checkpoints: Vec<String>,
}

impl Pins {
    /// Starts a test whose checkpoints are pinned in `pinned/<name>.txt`.
    pub(super) fn new(name: &'static str) -> Self {
        Self {
            name,
            prints_samples: env::var_os("HULLSONG_PRINT_SAMPLES").is_some(),
            digest: flate2::Crc::new(),
            checkpoints: Vec::new(),
        }
    }

    pub(super) fn observe(&mut self, tick: u64, line: &str) {
        let line = format!("{tick} {line}\n");
        if self.prints_samples {
            print!("{} {line}", self.name);
        }
        self.digest.update(line.as_bytes());
    }

    pub(super) fn checkpoint(&mut self, tick: u64, label: &str) {
        let checkpoint = format!("{:08x} tick {tick}: {label}", self.digest.sum());
        if self.prints_samples {
            println!("{} checkpoint {checkpoint}", self.name);
        }
        self.checkpoints.push(checkpoint);
        self.digest.reset();
    }

    /// Fails at the first checkpoint that differs from the pinned file.
    #[track_caller]
    pub(super) fn assert_unchanged(self) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/digests/pinned");
        let path = folder.join(format!("{}.txt", self.name));
        if env::var_os("HULLSONG_BLESS").is_some_and(|value| value == "1") {
            fs::write(&path, self.checkpoints.join("\n") + "\n").expect("the folder is writable");
        }
        let pinned = fs::read_to_string(&path).expect("the test has a pinned file");
        let mut last_match = "the start";
        for (played, pinned) in self.checkpoints.iter().zip(pinned.lines()) {
            assert_eq!(played, pinned, "play diverged in `{}` after {last_match}", self.name);
            last_match = pinned;
        }
        assert_eq!(self.checkpoints.len(), pinned.lines().count(), "checkpoints in {path:?}");
    }
}

/// Stands in for a list that is too long to print in every sample.
pub(super) fn count_and_checksum(items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    let mut checksum = flate2::Crc::new();
    checksum.update(items.join("\n").as_bytes());
    format!("{}#{:08x}", items.len(), checksum.sum())
}
