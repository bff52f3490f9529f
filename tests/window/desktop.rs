//! A virtual display with the real game on it.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Output, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::Duration,
};

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

/// How often a wait checks before it fails. It can be generous, since a wait ends as soon as its
/// condition holds.
const MAX_POLLS: u32 = 600;
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A child process that [`Desktop`] ends when it is dropped, so that none outlives a failed test.
struct Process(Option<Child>);

impl Process {
    fn child(&mut self) -> &mut Child {
        self.0.as_mut().expect("it has not been collected")
    }

    fn signal(&mut self, name: &str) {
        let kill = format!("kill -{name} {}", self.child().id());
        assert!(Command::new("sh").args(["-c", &kill]).status().is_ok());
    }
}

pub(super) struct Desktop {
    game: Process,
    server: Process,
    display: String,
    window: String,
    /// A software adapter takes every core, so the windows take turns.
    _exclusive: MutexGuard<'static, ()>,
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // The server gets SIGTERM, so that it removes its socket.
        for (process, signal) in [(&mut self.game, "KILL"), (&mut self.server, "TERM")] {
            if process.0.is_some() {
                process.signal(signal);
                process.child().wait().ok();
            }
        }
    }
}

impl Desktop {
    pub(super) fn new() -> Self {
        static EXCLUSIVE: Mutex<()> = Mutex::new(());
        let _exclusive = EXCLUSIVE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed, as scripts/test sees to");
        let mut number = String::new();
        let mut stdout = BufReader::new(server.stdout.as_mut().expect("it is piped"));
        stdout.read_line(&mut number).expect("Xvfb names its display");
        let display = format!(":{}", number.trim());
        Self {
            game: Process(None),
            server: Process(Some(server)),
            display,
            window: "".into(),
            _exclusive,
        }
    }

    /// Runs a program on this display, and returns what it printed. The word `WINDOW` stands for the
    /// game's window.
    pub(super) fn run_tool(&self, line: &str) -> Vec<u8> {
        let line = line.replace("WINDOW", &self.window);
        let mut args = line.split_whitespace();
        let mut command = Command::new(args.next().expect("a program"));
        let output = command.args(args).env("DISPLAY", &self.display).output();
        output.unwrap_or_else(|error| panic!("{line}: {error}")).stdout
    }

    pub(super) fn xdotool(&self, args: &str) -> String {
        String::from_utf8_lossy(&self.run_tool(&format!("xdotool {args}"))).trim().into()
    }

    pub(super) fn start(&mut self, game: &mut Command) {
        // No dialog may open on the desktop of whoever runs the tests.
        game.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        self.game.0 = Some(game.env("DISPLAY", &self.display).spawn().expect("the binary starts"));
    }

    /// Starts the game, gives it the keyboard, and waits until its picture moves.
    pub(super) fn play(&mut self, game: &mut Command) {
        self.start(game);
        self.wait_until("a window opens", |desktop| {
            desktop.window = desktop.xdotool("search --onlyvisible --name Hullsong");
            !desktop.window.is_empty()
        });
        self.xdotool("windowmove WINDOW 0 0 windowfocus --sync WINDOW");
        self.wait_for_frames(3);
    }

    /// Red, green and blue for each pixel of the screen.
    pub(super) fn screenshot(&self) -> Vec<u8> {
        self.run_tool("import -window root -depth 8 rgb:-")
    }

    /// Waits until the picture has changed this many times.
    pub(super) fn wait_for_frames(&mut self, frames: usize) {
        for _ in 0..frames {
            let before = self.screenshot();
            self.wait_until("the picture moves", |desktop| desktop.screenshot() != before);
        }
    }

    /// Waits until the picture has stood still for a second, and returns it.
    pub(super) fn wait_for_still_picture(&mut self) -> Vec<u8> {
        self.wait_until("the picture stands still", |desktop| {
            let before = desktop.screenshot();
            sleep(10 * POLL_INTERVAL);
            desktop.screenshot() == before
        });
        self.screenshot()
    }

    pub(super) fn wait_until(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> bool) {
        for _ in 0..MAX_POLLS {
            if condition(self) {
                return;
            }
            if self.has_exited() {
                panic!("the game ended before {what}: {:?}", self.wait_for_exit());
            }
            sleep(POLL_INTERVAL);
        }
        panic!("gave up waiting until {what}");
    }

    pub(super) fn signal(&mut self, name: &str) {
        self.game.signal(name);
    }

    /// Ends the server under the game, as a logout does.
    pub(super) fn log_out(&mut self) {
        self.server.signal("TERM");
    }

    /// Puts the contents of `file` on the clipboard as this MIME `kind`. xclip exits with the server.
    pub(super) fn copy(&self, kind: &str, file: &Path) {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard", "-target", kind]).arg(file);
        xclip.env("DISPLAY", &self.display).stdout(Stdio::null()).stderr(Stdio::null());
        assert!(xclip.status().expect("xclip is installed, as scripts/test sees to").success());
    }

    /// Does what a window manager does when the close button is clicked.
    pub(super) fn click_close(&self) -> Result<(), Box<dyn std::error::Error>> {
        let (server, _) = x11rb::connect(Some(&self.display))?;
        let protocols = server.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
        let delete = server.intern_atom(false, b"WM_DELETE_WINDOW")?.reply()?.atom;
        let window = self.window.parse()?;
        let message = ClientMessageEvent::new(32, window, protocols, [delete, 0, 0, 0, 0]);
        Ok(server.send_event(false, window, EventMask::NO_EVENT, message)?.check()?)
    }

    fn has_exited(&mut self) -> bool {
        self.game.child().try_wait().expect("it can be asked").is_some()
    }

    /// Waits for the game to exit.
    pub(super) fn wait_for_exit(&mut self) -> Output {
        let has_exited = (0..MAX_POLLS).any(|_| {
            sleep(POLL_INTERVAL);
            self.has_exited()
        });
        assert!(has_exited, "the game did not exit");
        self.game.0.take().expect("it was started").wait_with_output().expect("it has exited")
    }
}
