//! A private X server, with Petri on it and a hand on its mouse and keyboard.

use std::collections::HashSet;
use std::io::{BufRead as _, BufReader, Write as _};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use petri_life::{Board, Document};
use tempfile::TempDir;

pub type Place = (i32, i32);

/// A child that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    /// Added to the environment of every program.
    pub variables: Vec<(&'static str, &'static str)>,
    petri: Option<Process>,
    display: String,
    home: Rc<TempDir>,
    _server: Process,
}

impl Desktop {
    pub fn new() -> Self {
        let arguments = [
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x800x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            variables: Vec::new(),
            petri: None,
            display: format!(":{}", number.trim()),
            home: Rc::new(tempfile::tempdir().unwrap()),
            _server: server,
        }
    }

    pub fn with(arguments: &[&str]) -> Self {
        let mut desktop = Self::new();
        desktop.launch(arguments);
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// A program on this desktop, which has no file dialogs and sees none of the user's own files.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .envs(self.variables.iter().copied())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .current_dir(self.home.path());
        command
            .env("XDG_DATA_HOME", self.home.path())
            .env("XDG_RUNTIME_DIR", self.home.path());
        command.env(
            "DBUS_SESSION_BUS_ADDRESS",
            format!("unix:path={}", self.path("no-bus").display()),
        );
        command
    }

    /// Kills any Petri that is running, and starts another.
    pub fn launch(&mut self, arguments: &[&str]) {
        self.petri = None;
        let mut petri = self.command(env!("CARGO_BIN_EXE_petri"));
        petri.args(arguments).env("PATH", "");
        self.petri = Some(Process(petri.spawn().unwrap()));
        self.until("the window is drawn", || {
            self.colors("200x200+20+70").len() > 20
        });
        self.xdotool("search --name Petri windowfocus --sync mousemove 640 130");
    }

    /// Another screen for the same user, on which a second window shares the first one's storage.
    pub fn beside(&self, arguments: &[&str]) -> Self {
        let mut other = Self::new();
        other.home = Rc::clone(&self.home);
        other.launch(arguments);
        other
    }

    /// Presses Ctrl+Q, and expects Petri to end well.
    pub fn quit(&mut self) {
        self.xdotool("key ctrl+q");
        let Process(petri) = &mut self.petri.take().unwrap();
        self.until("Petri has ended", || petri.try_wait().unwrap().is_some());
        assert!(petri.wait().unwrap().success());
    }

    /// Fills in the dialog that asks for a path.
    pub fn type_path(&self, path: &str) {
        self.until("a path is asked for", || self.shows_dialog());
        self.rest();
        self.press("ctrl+a");
        self.type_text(path);
        self.press("Return");
    }

    pub fn xdotool(&self, words: &str) {
        assert!(
            self.command("xdotool")
                .args(words.split(' '))
                .status()
                .unwrap()
                .success(),
            "xdotool {words}"
        );
    }

    /// Leaves time for a few frames of a software renderer.
    pub fn rest(&self) {
        std::thread::sleep(Duration::from_millis(400));
    }

    /// Leaves the window alone for long enough that it falls asleep, as a person does.
    pub fn look_away(&self) {
        std::thread::sleep(Duration::from_secs(8));
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
        self.rest();
    }

    pub fn type_text(&self, text: &str) {
        assert!(
            self.command("xdotool")
                .args(["type", text])
                .status()
                .unwrap()
                .success()
        );
        self.rest();
    }

    pub fn click(&self, (x, y): Place) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.2 click 1"));
        self.rest();
    }

    /// As fast as the mouse can go, so that it all falls within one frame.
    pub fn drag(&self, (x, y): Place, (to_x, to_y): Place) {
        self.xdotool(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"
        ));
        self.rest();
    }

    pub fn set_clipboard(&self, text: &str) {
        let mut command = self.command("xclip");
        let mut xclip = command
            .args(["-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        xclip
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        xclip.wait().unwrap();
        self.until("the clipboard is set", || {
            self.clipboard() == text.as_bytes()
        });
    }

    pub fn clipboard(&self) -> Vec<u8> {
        self.command("timeout")
            .args(["2", "xclip", "-selection", "clipboard", "-o"])
            .output()
            .unwrap()
            .stdout
    }

    /// The board on screen, as Ctrl+C gives it.
    pub fn board(&self) -> Board {
        self.set_clipboard("nothing yet");
        self.xdotool("key ctrl+c");
        self.until("the board is copied", || {
            self.clipboard().starts_with(b"#CXRLE")
        });
        Document::parse(self.clipboard()).unwrap().0.board
    }

    pub fn board_becomes(&self, expected: &Board) {
        self.until(&format!("the board is {expected:?}"), || {
            self.board() == *expected
        });
    }

    /// The colours in an area of the screen, given as `WxH+X+Y`.
    pub fn colors(&self, area: &str) -> HashSet<[u8; 3]> {
        let arguments = [
            "-silent", "-window", "root", "-crop", area, "-depth", "8", "rgb:-",
        ];
        self.command("import")
            .args(arguments)
            .output()
            .unwrap()
            .stdout
            .as_chunks()
            .0
            .iter()
            .copied()
            .collect()
    }

    /// Whether the green of live cells is in the middle of the window.
    pub fn shows_cells(&self) -> bool {
        self.colors("600x450+340+150")
            .iter()
            .any(|&[_, green, blue]| green > 170 && blue > 150)
    }

    /// Whether a dialog has dimmed the bright Randomize button.
    pub fn shows_dialog(&self) -> bool {
        self.colors("20x10+32+144")
            .iter()
            .all(|&[_, green, _]| green < 150)
    }

    /// Whether the red of an error is in a dialog or above the transport bar.
    pub fn shows_error(&self) -> bool {
        self.colors("600x410+340+300")
            .iter()
            .any(|&[red, green, blue]| red > 180 && green < 145 && green.abs_diff(blue) < 15)
    }

    /// The way to expect a change. The window may take any number of frames to show one, and at the
    /// start the sprites can come later than the panels, since their shader is an asset.
    pub fn until(&self, what: &str, mut is_so: impl FnMut() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "it never came true that {what}"
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}
