//! The `petri` binary, run as a user runs it. No test here opens a window.

#![expect(clippy::unwrap_used, reason = "the helpers are part of the tests")]

mod analysis;
mod batches;
mod convert;
#[cfg(unix)]
mod interrupt;
mod patterns;
mod render;
mod rules;
mod run;
mod search;
mod solve;
mod usage;

use std::io::Write as _;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Outcome {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert_eq!(self.out, "");
        assert!(self.err.contains(message), "{self:?}");
    }
}

/// An empty folder to run `petri` in.
struct Folder {
    directory: tempfile::TempDir,
}

impl Folder {
    fn new() -> Self {
        Self {
            directory: tempfile::tempdir().unwrap(),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn with(self, name: &str, text: &str) -> Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        std::fs::read_dir(&self.directory).unwrap().count()
    }

    /// Starts `petri` with arguments that are split at blanks.
    fn spawn(&self, arguments: &str) -> Child {
        Command::new(env!("CARGO_BIN_EXE_petri"))
            .args(arguments.split_whitespace())
            .current_dir(&self.directory)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn petri(&self, arguments: &str) -> Outcome {
        Outcome::of(self.spawn(arguments))
    }
}

/// Writes the whole of the child's standard input.
fn send_input(child: &mut Child, input: &str) {
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(input.as_bytes()).unwrap();
}

fn petri(arguments: &str) -> Outcome {
    Folder::new().petri(arguments)
}

fn petri_reading(input: &str, arguments: &str) -> Outcome {
    let folder = Folder::new();
    let mut child = folder.spawn(arguments);
    send_input(&mut child, input);
    Outcome::of(child)
}
