//! Timing lifelib, without the start of Python and the compiling of its rule.

use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

const MAX_SECONDS: u32 = 30;

/// lifelib's names for its two algorithms, as numbers of layers.
const HASH_LIFE: i32 = 1;
const STREAM_LIFE: i32 = -1;

/// The alarm ends the process even inside lifelib's own code.
const PROGRAM: &str = "
import signal, sys, time, lifelib
layers, exponent, seconds = map(int, sys.argv[2:])
tree = lifelib.load_rules('b3s23').lifetree(memory=4096, n_layers=layers)
signal.alarm(seconds)
start = time.perf_counter()
population = tree.load(sys.argv[1])[2**exponent].population
print(population, time.perf_counter() - start)
";

/// Seconds, as the table shows them.
#[derive(Default)]
pub struct Columns {
    pub hash_life: String,
    pub stream_life: String,
}

pub struct Trial<'a> {
    pub python: &'a str,
    pub macrocell: &'a Path,
    /// It runs for `2^exponent` generations.
    pub exponent: u32,
    /// What Petri counts at the end.
    pub population: &'a str,
}

impl Trial<'_> {
    pub fn columns(&self) -> Result<Columns> {
        Ok(Columns {
            hash_life: self.time(HASH_LIFE)?,
            stream_life: self.time(STREAM_LIFE)?,
        })
    }

    fn time(&self, layers: i32) -> Result<String> {
        let output = Command::new(self.python)
            .args(["-c", PROGRAM])
            .arg(self.macrocell)
            .arg(layers.to_string())
            .arg(self.exponent.to_string())
            .arg(MAX_SECONDS.to_string())
            .output()
            .with_context(|| format!("cannot start {}", self.python))?;
        if output.status.to_string().contains("SIGALRM") {
            return Ok(format!("over {MAX_SECONDS}"));
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "lifelib failed: {errors}");

        let printed = String::from_utf8(output.stdout)?;
        let last_line = printed.lines().last().unwrap_or_default();
        let (population, seconds) = last_line.split_once(' ').context("lifelib gave no time")?;
        ensure!(
            population == self.population,
            "Petri counts {} cells, and lifelib {population}",
            self.population
        );
        Ok(format!("{:.2}", seconds.parse::<f64>()?))
    }
}
