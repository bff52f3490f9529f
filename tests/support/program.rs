//! Runs the real binary in a folder of its own.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// A temporary working directory for the program. Its `home` subdirectory is `HULLSONG_HOME`.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        // The space and the accent catch code that mishandles either in a path.
        let dir = tempfile::Builder::new().prefix("hüll song ").tempdir();
        Self(dir.expect("there is a temp folder"))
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

    /// The command `hullsong` with these space-separated `args`, no display and no sound card.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hullsong"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env("HULLSONG_HOME", self.path("home")).env("XDG_RUNTIME_DIR", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG");
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Output {
        self.command(args).output().expect("the binary starts")
    }

    #[track_caller]
    pub(crate) fn json(&self, args: &str) -> Value {
        json_of(&self.run(&format!("{args} --json")))
    }
}

/// Asserts that the program succeeded, and returns what it printed.
#[track_caller]
pub(crate) fn text_of(output: &Output) -> &str {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    str::from_utf8(&output.stdout).expect("it prints text")
}

#[track_caller]
pub(crate) fn json_of(output: &Output) -> Value {
    serde_json::from_str(text_of(output)).expect("it prints one object and nothing else")
}

/// Asserts that the program failed without a panic, and that its message contains `cause`.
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
