//! What is kept of a panic: its place, and the last minutes of the flight.

use std::{
    backtrace::Backtrace,
    cell::Cell,
    env::{self, consts},
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

use hullsong_game::{Command, Game, Recorder};
use hullsong_ship::TICKS_PER_SECOND;

use crate::{Folder, files};

const REPORTS: &str = "reports";
/// A black box starts afresh this often, and keeps the stretch before.
const STRETCH_TICKS: u32 = 60 * TICKS_PER_SECOND;

thread_local! {
    /// Only a hook can see where a panic began.
    static WHEREABOUTS: Cell<Option<String>> = const { Cell::new(None) };
}

/// From now on, a [`Fault`] knows its line and its backtrace.
pub(crate) fn take_note_of_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        WHEREABOUTS
            .set(info.location().map(|at| format!("At {at}\n\n{}", Backtrace::force_capture())));
        usual(info);
    }));
}

/// A panic that has been caught.
#[derive(Debug)]
pub struct Fault {
    message: String,
    whereabouts: String,
}

impl Fault {
    /// Does some `work`. After a fault, whatever that touched may be half changed, and must not be
    /// saved.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let text = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref().copied());
            let whereabouts = WHEREABOUTS.take().unwrap_or_default();
            Self { message: text.unwrap_or("no message").into(), whereabouts }
        })
    }

    /// Lets one from another thread go on in this one.
    pub(crate) fn pass_on(self) -> ! {
        WHEREABOUTS.set(Some(self.whereabouts));
        panic::resume_unwind(Box::new(self.message))
    }

    /// Writes a report, with any `replay` beside it, and returns what to tell the player.
    pub fn report(&self, folder: &Folder, screen: &str, replay: Option<&[u8]>) -> String {
        let place = match self.write(folder, screen, replay) {
            Ok(path) if replay.is_some() => {
                format!(
                    "A report is in {}, with the replay that led to it beside it.",
                    path.display()
                )
            }
            Ok(path) => format!("A report is in {}.", path.display()),
            Err(error) => format!("No report could be written: {error:#}."),
        };
        format!("Hullsong ran into a fault of its own. Your last save is untouched. {place}")
    }

    fn write(
        &self,
        folder: &Folder,
        screen: &str,
        replay: Option<&[u8]>,
    ) -> anyhow::Result<PathBuf> {
        let path = folder.free_path(REPORTS, "fault", "txt")?;
        let (Self { message, whereabouts }, words) = (self, Vec::from_iter(env::args_os().skip(1)));
        let text = format!(
            "Hullsong {} on {} {}\nArguments: {words:?}\nScreen: {screen}\n\n{message}\n{whereabouts}\n",
            env!("CARGO_PKG_VERSION"),
            consts::OS,
            consts::ARCH,
        );
        files::write(&path, text.as_bytes())?;
        replay.map(|it| files::write(&path.with_extension("rec"), it)).transpose()?;
        Ok(path)
    }
}

/// Always holds a recording of the last one to two minutes of a flight.
#[derive(Default)]
pub(crate) struct BlackBox {
    /// The older first.
    recorders: Vec<Recorder>,
    ticks: u32,
    /// Those of the tick that has begun and not ended.
    commands: Option<Vec<Command>>,
}

impl BlackBox {
    pub(crate) fn before_tick(&mut self, commands: &[Command], game: &Game) {
        if self.ticks == 0 {
            self.recorders.drain(..self.recorders.len().saturating_sub(1));
            self.recorders.push(Recorder::new(game));
        }
        (self.ticks, self.commands) = ((self.ticks + 1) % STRETCH_TICKS, Some(commands.into()));
    }

    pub(crate) fn after_tick(&mut self, game: &Game) {
        if let Some(commands) = self.commands.take() {
            self.recorders.iter_mut().for_each(|it| it.note(&commands, game));
        }
    }

    /// The recording as a file holds it. It ends with the tick that failed, if one did.
    pub(crate) fn open(mut self, game: &Game) -> Option<Vec<u8>> {
        self.after_tick(game);
        self.recorders.into_iter().next()?.recording(game).to_bytes().ok()
    }
}
