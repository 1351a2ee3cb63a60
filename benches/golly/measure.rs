//! Timing one whole process.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};

const GNU_TIME: &str = "/usr/bin/time";

pub struct Measurement {
    pub seconds: f64,
    /// The peak resident size, where GNU time is there to report it.
    mebibytes: Option<u64>,
    pub output: String,
}

impl Measurement {
    pub fn memory(&self) -> String {
        match self.mebibytes {
            Some(size) => size.to_string(),
            None => "?".to_owned(),
        }
    }
}

/// Runs the command that `prepare` makes of the program.
pub fn measure(program: &str, prepare: impl FnOnce(&mut Command)) -> Result<Measurement> {
    let has_time = cfg!(target_os = "linux") && Path::new(GNU_TIME).exists();
    let mut command = Command::new(if has_time { GNU_TIME } else { program });
    if has_time {
        command.args(["-f", "%M", program]);
    }
    prepare(&mut command);
    let start = Instant::now();
    let output = command
        .output()
        .with_context(|| format!("cannot start {program}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program} failed: {errors}");
    let last_line = errors.lines().last().unwrap_or_default();
    let kibibytes: Option<u64> = last_line.parse().ok();
    Ok(Measurement {
        seconds,
        mebibytes: kibibytes.map(|size| size / 1024),
        output: String::from_utf8(output.stdout)?,
    })
}
