//! Runs the real binary in a folder of its own.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("hüll song ")
                .tempdir()
                .expect("there is a temp folder"),
        )
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("it is in the folder")).expect("it is writable");
        fs::write(path, bytes).expect("it is writable");
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `hullsong` with these words, and with no display and no sound card.
    pub(crate) fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hullsong"));
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command.env("HULLSONG_HOME", self.path("home")).env("XDG_RUNTIME_DIR", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG");
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, words: &str) -> Output {
        self.command(words).output().expect("the binary starts")
    }

    #[track_caller]
    pub(crate) fn json(&self, words: &str) -> Value {
        json_of(&self.run(&format!("{words} --json")))
    }
}

/// What a run that succeeded printed.
#[track_caller]
pub(crate) fn text_of(output: &Output) -> &str {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    str::from_utf8(&output.stdout).expect("it prints text")
}

#[track_caller]
pub(crate) fn json_of(output: &Output) -> Value {
    serde_json::from_str(text_of(output)).expect("it prints one object and nothing else")
}

#[track_caller]
pub(crate) fn assert_refused(output: &Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {message}", output.status);
    assert!(message.contains(cause), "wanted `{cause}`: {message}");
}

/// Hides every Vulkan driver from a command.
pub(crate) fn without_gpu(command: &mut Command) -> &mut Command {
    command.env("VK_DRIVER_FILES", "/dev/null").env("VK_ICD_FILENAMES", "/dev/null")
}
