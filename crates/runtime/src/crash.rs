//! Catching a panic, and writing a crash report of it.

mod recorder;

use std::{
    backtrace::Backtrace,
    cell::Cell,
    env::{self, consts},
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

pub(crate) use self::recorder::CrashRecorder;
use crate::{DataDir, files};

const REPORTS_DIR: &str = "reports";

thread_local! {
    /// The location and backtrace of this thread's latest panic. Only a panic hook can see them.
    static LAST_BACKTRACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Makes every later [`CaughtPanic`] carry its location and backtrace.
pub fn install_panic_hook() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let describe = |location| format!("At {location}\n\n{}", Backtrace::force_capture());
        LAST_BACKTRACE.set(info.location().map(describe));
        previous_hook(info);
    }));
}

/// A panic that has been caught, with what a crash report says of it.
#[derive(Debug)]
pub struct CaughtPanic {
    message: String,
    /// Empty unless [`install_panic_hook`] has been called.
    backtrace: String,
}

impl CaughtPanic {
    /// Runs `work`, and catches any panic in it. After a panic, whatever `work` touched may be half
    /// changed, and must not be saved.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let message = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref().copied())
                .unwrap_or("no message");
            Self { message: message.into(), backtrace: LAST_BACKTRACE.take().unwrap_or_default() }
        })
    }

    /// Continues a panic from another thread in this one, with its original backtrace.
    pub(crate) fn resume(self) -> ! {
        LAST_BACKTRACE.set(Some(self.backtrace));
        panic::resume_unwind(Box::new(self.message))
    }

    /// Writes a crash report, with any `replay` beside it, and returns a message for the player.
    /// `screen` names the screen that was open.
    pub fn write_report(&self, data_dir: &DataDir, screen: &str, replay: Option<&[u8]>) -> String {
        let outcome = match self.write_files(data_dir, screen, replay) {
            Ok(path) if replay.is_some() => format!(
                "A report is in {}, with the replay that led to it beside it.",
                path.display()
            ),
            Ok(path) => format!("A report is in {}.", path.display()),
            Err(error) => format!("No report could be written: {error:#}."),
        };
        format!("Hullsong ran into a fault of its own. Your last save is untouched. {outcome}")
    }

    fn write_files(
        &self,
        data_dir: &DataDir,
        screen: &str,
        replay: Option<&[u8]>,
    ) -> anyhow::Result<PathBuf> {
        let path = data_dir.unused_path(REPORTS_DIR, "fault", "txt")?;
        let Self { message, backtrace } = self;
        let arguments: Vec<_> = env::args_os().skip(1).collect();
        let text = format!(
            "Hullsong {} on {} {}\nArguments: {arguments:?}\nScreen: {screen}\n\n{message}\n\
             {backtrace}\n",
            env!("CARGO_PKG_VERSION"),
            consts::OS,
            consts::ARCH,
        );
        files::write(&path, text.as_bytes())?;
        if let Some(replay) = replay {
            files::write(&path.with_extension("rec"), replay)?;
        }
        Ok(path)
    }
}
