//! Times `petri run` beside Golly's `bgolly`, as whole processes, and checks that they agree.
//!
//! ```sh
//! cargo bench --bench golly -- [--patterns FOLDER] [--threads N] [--runs N] [NAME]...
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;

const PETRI: &str = env!("CARGO_BIN_EXE_petri");

/// The names of bgolly's algorithms.
const QUICK_LIFE: &str = "QuickLife";
const HASH_LIFE: &str = "HashLife";
const LARGER_THAN_LIFE: &str = "Larger than Life";

struct Workload {
    name: &'static str,
    source: Source,
    /// It runs for `2^exponent` generations.
    exponent: u32,
    /// The faster of bgolly's algorithms for it.
    algorithm: &'static str,
}

enum Source {
    /// A half-full square.
    Soup {
        side: u32,
        rule: &'static str,
    },
    File {
        name_start: &'static str,
    },
}

const WORKLOADS: &[Workload] = &[
    Workload::soup("soup", 4096, "B3/S23", 10),
    Workload::soup("ash", 1024, "B3/S23", 15),
    Workload::soup("torus", 2048, "B3/S23:T2048,2048", 10),
    Workload::soup("day-and-night", 2048, "B3678/S34678", 10),
    Workload::soup("hensel", 2048, "B3/S2-i34q", 10),
    Workload {
        algorithm: LARGER_THAN_LIFE,
        ..Workload::soup("bosco", 1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 8)
    },
    Workload::file("lidka", "lidka-predecessor.", 15, QUICK_LIFE),
    Workload::file("twin-primes", "twinprimes.", 18, HASH_LIFE),
    Workload::file("metacatacryst", "metacatacryst.", 32, HASH_LIFE),
    Workload::file("novelty", "unlimited-novelty.", 17, HASH_LIFE),
    Workload::file("metapixel", "metapixel-galaxy.", 20, HASH_LIFE),
    Workload::file("turing", "Turing-Machine-3-state.", 30, HASH_LIFE),
    Workload::file("propagator", "linear-propagator-p237228340.", 24, HASH_LIFE),
    Workload::file("pi", "pi.mc", 31, HASH_LIFE),
    Workload::file("mersenne", "mersenne-44497.", 28, HASH_LIFE),
];

impl Workload {
    const fn soup(name: &'static str, side: u32, rule: &'static str, exponent: u32) -> Self {
        Self {
            name,
            source: Source::Soup { side, rule },
            exponent,
            algorithm: QUICK_LIFE,
        }
    }

    const fn file(
        name: &'static str,
        name_start: &'static str,
        exponent: u32,
        algorithm: &'static str,
    ) -> Self {
        Self {
            name,
            source: Source::File { name_start },
            exponent,
            algorithm,
        }
    }
}

#[derive(Parser)]
struct Options {
    /// The workloads to run; all by default
    names: Vec<String>,
    /// A folder to search for the pattern files
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
    /// Petri's threads; all cores by default
    #[arg(long)]
    threads: Option<usize>,
    /// Pairs of runs for each workload
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The seed of the soups
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Measurement {
    seconds: f64,
    /// The peak resident size, where GNU time is there to report it.
    mebibytes: Option<u64>,
    output: String,
}

impl Measurement {
    fn memory(&self) -> String {
        match self.mebibytes {
            Some(size) => size.to_string(),
            None => "?".to_owned(),
        }
    }
}

/// One run of each program.
struct Pair {
    petri: Measurement,
    golly: Measurement,
}

impl Pair {
    fn ratio(&self) -> f64 {
        self.golly.seconds / self.petri.seconds
    }

    fn check_populations(&self) -> Result<()> {
        let report: serde_json::Value = serde_json::from_str(&self.petri.output)?;
        let found = report["population"].to_string();
        let last_word = self.golly.output.split_whitespace().last();
        let expected = last_word.unwrap_or_default().replace(',', "");
        ensure!(
            found == expected,
            "Petri counts {found} cells, and bgolly {expected}"
        );
        Ok(())
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let scratch = tempfile::tempdir()?;
    println!(
        "| Workload | Generations | Petri, s | bgolly, s | Ratio | Petri, MiB | bgolly, MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for workload in WORKLOADS {
        let name = workload.name;
        if !options.names.is_empty() && !options.names.iter().any(|wanted| wanted == name) {
            continue;
        }
        let file = match workload.source {
            Source::Soup { side, rule } => {
                Some(make_soup(side, rule, options.seed, scratch.path())?)
            }
            Source::File { name_start } => find(&options.patterns, name_start),
        };
        let Some(file) = file else {
            let folder = options.patterns.display();
            eprintln!("{name}: its pattern is not in {folder}");
            continue;
        };
        let pair = median_pair(workload, &file, &options).context(name)?;
        println!(
            "| {name} | 2^{} | {:.3} | {:.2} | {:.1} | {} | {} |",
            workload.exponent,
            pair.petri.seconds,
            pair.golly.seconds,
            pair.ratio(),
            pair.petri.memory(),
            pair.golly.memory(),
        );
    }
    Ok(())
}

fn make_soup(side: u32, rule: &str, seed: u64, folder: &Path) -> Result<PathBuf> {
    let file = folder.join("soup.rle");
    let recipe = format!("run --random {side}x{side} --density 0.5 --seed {seed} --rule {rule} -o");
    measure(PETRI, &recipe, &file)?;
    Ok(file)
}

fn find(folder: &Path, name_start: &str) -> Option<PathBuf> {
    for entry in fs::read_dir(folder).ok()?.flatten() {
        let path = entry.path();
        if path.is_dir() {
            if let Some(found) = find(&path, name_start) {
                return Some(found);
            }
        } else if entry.file_name().to_string_lossy().starts_with(name_start) {
            return Some(path);
        }
    }
    None
}

/// Runs the two programs in turn, and gives the pair with the median ratio.
fn median_pair(workload: &Workload, file: &Path, options: &Options) -> Result<Pair> {
    let generations = 1_u64 << workload.exponent;
    let algorithm = workload.algorithm;
    let golly_arguments = format!("-a {algorithm} -M 4096 -m {generations} -i {generations}");
    let mut petri_arguments = format!("run -g {generations} --memory 4GiB --json");
    if let Some(threads) = options.threads {
        petri_arguments += &format!(" --threads {threads}");
    }
    let mut pairs = Vec::new();
    for _ in 0..options.runs {
        let pair = Pair {
            petri: measure(PETRI, &petri_arguments, file)?,
            golly: measure("bgolly", &golly_arguments, file)?,
        };
        pair.check_populations()?;
        pairs.push(pair);
    }
    pairs.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    Ok(pairs.swap_remove(pairs.len() / 2))
}

fn measure(program: &str, arguments: &str, file: &Path) -> Result<Measurement> {
    const GNU_TIME: &str = "/usr/bin/time";
    let has_time = cfg!(target_os = "linux") && Path::new(GNU_TIME).exists();
    let mut command = Command::new(if has_time { GNU_TIME } else { program });
    if has_time {
        command.args(["-f", "%M", program]);
    }
    let start = Instant::now();
    let output = command
        .args(arguments.split_whitespace())
        .arg(file)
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
