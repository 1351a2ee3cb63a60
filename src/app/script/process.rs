//! The child process, with a thread at each of its pipes so that the window never waits for it.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead as _, BufReader, PipeReader, PipeWriter, Read as _, Write as _};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;

use super::messages::{FromScript, Outcome, ToScript};
use crate::app::base::Waker;

/// How much is kept of what the script prints.
const MAX_OUTPUT_BYTES: usize = 16_000;
/// Beyond this many messages, the script's side waits, and drops the boards that are outdated.
const MAX_WAITING: usize = 16;
/// After its last message, Python has this long to close the script's files and to exit.
const EXIT_TIME: Duration = Duration::from_secs(3);

/// The program that `PETRI_PYTHON` names, or else the usual one.
pub fn python() -> OsString {
    let usual = if cfg!(windows) { "python" } else { "python3" };
    std::env::var_os("PETRI_PYTHON").unwrap_or(usual.into())
}

/// Dropping it ends the process.
pub struct ScriptProcess {
    child: Child,
    outgoing: Sender<ToScript>,
    /// Its last message is always [`FromScript::End`].
    incoming: Mutex<Receiver<FromScript>>,
    output: Output,
}

impl ScriptProcess {
    pub fn start(script: &Path, waker: &Waker) -> anyhow::Result<Self> {
        let (stdin, to_script) = io::pipe()?;
        let (from_script, stdout) = io::pipe()?;
        let (printed, stderr) = io::pipe()?;
        let child = command_for(script)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            .spawn();
        let child = child.map_err(|error| {
            anyhow!(
                "scripts need Python, and “{}” cannot be started: {error}. Install Python 3.10 or \
                 later, or set PETRI_PYTHON to its path.",
                python().display()
            )
        })?;

        let (outgoing, to_write) = mpsc::channel();
        let (read, incoming) = mpsc::sync_channel(MAX_WAITING);
        // Nothing is sent on this one. It closes when the process does.
        let (is_alive, has_exited) = mpsc::channel::<()>();
        let output = Output {
            tail: Arc::default(),
            waker: waker.clone(),
        };
        let process = Self {
            child,
            outgoing,
            incoming: Mutex::new(incoming),
            output: output.clone(),
        };
        output.beside(move |output| write_messages(&to_write, to_script, output))?;
        output.beside(move |output| read_messages(from_script, &read, &has_exited, output))?;
        output.beside(move |output| {
            output.collect(printed);
            drop(is_alive);
        })?;
        Ok(process)
    }

    pub fn send(&self, message: ToScript) {
        // If the process has gone, its last message will say so.
        let _ = self.outgoing.send(message);
    }

    pub fn next_message(&mut self) -> Option<FromScript> {
        self.incoming.get_mut().ok()?.try_recv().ok()
    }

    /// The end of what it has printed.
    pub fn output(&self) -> String {
        let mut tail = self.output.tail();
        String::from_utf8_lossy(tail.make_contiguous())
            .trim_end()
            .to_owned()
    }
}

impl Drop for ScriptProcess {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn command_for(script: &Path) -> Command {
    let mut command = Command::new(python());
    command
        .args(["-u", "-m", "petri_life", "--window"])
        .arg(script);
    command.env("PYTHONIOENCODING", "utf-8:replace");
    // Or Python would run any `petri_life` that lies in the working folder, in place of the package.
    command.env("PYTHONSAFEPATH", "1");
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// What the script prints. The threads add their own failures to it.
#[derive(Clone)]
struct Output {
    tail: Arc<Mutex<VecDeque<u8>>>,
    waker: Waker,
}

impl Output {
    /// Does `work` on a thread of its own.
    fn beside(&self, work: impl FnOnce(&Self) + Send + 'static) -> io::Result<()> {
        let output = self.clone();
        thread::Builder::new()
            .spawn(move || work(&output))
            .map(drop)
    }

    fn tail(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.tail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, bytes: &[u8]) {
        let mut tail = self.tail();
        tail.extend(bytes);
        let excess = tail.len().saturating_sub(MAX_OUTPUT_BYTES);
        tail.drain(..excess);
    }

    fn collect(&self, mut pipe: PipeReader) {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            self.add(&buffer[..count]);
        }
    }
}

/// When this ends the pipe closes, and at that the script's side exits.
fn write_messages(messages: &Receiver<ToScript>, mut pipe: PipeWriter, output: &Output) {
    for message in messages {
        let line = match serde_json::to_string(&message) {
            Ok(json) => json + "\n",
            Err(error) => {
                return output.add(format!("A board cannot be handed over: {error}\n").as_bytes());
            }
        };
        if pipe.write_all(line.as_bytes()).is_err() {
            return;
        }
    }
}

fn read_messages(
    pipe: PipeReader,
    messages: &SyncSender<FromScript>,
    has_exited: &Receiver<()>,
    output: &Output,
) {
    let mut outcome = Outcome::Failed;
    // Python's start-up files may print before the package can prevent it.
    let is_noise = |line: &String| !line.starts_with(r#"{"hello""#);
    let lines = BufReader::new(pipe).lines().map_while(Result::ok);
    for line in lines.skip_while(is_noise) {
        match serde_json::from_str(&line) {
            Ok(FromScript::End(ending)) => {
                outcome = ending;
                break;
            }
            Ok(message) => {
                let _ = messages.send(message);
                output.waker.wake();
            }
            Err(error) => {
                output.add(
                    format!("The window cannot take what the script sent: {error}\n").as_bytes(),
                );
                break;
            }
        }
    }
    let _ = has_exited.recv_timeout(EXIT_TIME);
    let _ = messages.send(FromScript::End(outcome));
    output.waker.wake();
}
