//! What is timed.

/// The names of bgolly's algorithms.
const QUICK_LIFE: &str = "QuickLife";
const HASH_LIFE: &str = "HashLife";
const GENERATIONS: &str = "Generations";
const VON_NEUMANN: &str = "JvN";
const RULE_LOADER: &str = "RuleLoader";
const LARGER_THAN_LIFE: &str = "Larger than Life";

pub struct Workload {
    pub name: &'static str,
    pub source: Source,
    /// It runs for `2^exponent` generations.
    pub exponent: u32,
    /// The faster of bgolly's algorithms for it.
    pub algorithm: &'static str,
}

pub enum Source {
    /// A half-full square.
    Soup {
        side: u32,
        rule: &'static str,
    },
    File {
        name_start: &'static str,
    },
}

pub const WORKLOADS: &[Workload] = &[
    Workload::soup("soup", 4096, "B3/S23", 10),
    Workload::soup("ash", 1024, "B3/S23", 15),
    Workload::soup("torus", 2048, "B3/S23:T2048,2048", 10),
    Workload::soup("day-and-night", 2048, "B3678/S34678", 10),
    Workload::soup("hensel", 2048, "B3/S2-i34q", 10),
    Workload::file("lidka", "lidka-predecessor.", 15, QUICK_LIFE),
    Workload::file("twin-primes", "twinprimes.", 18, HASH_LIFE),
    Workload::file("metacatacryst", "metacatacryst.", 32, HASH_LIFE),
    Workload::file("novelty", "unlimited-novelty.", 17, HASH_LIFE),
    Workload::file("metapixel", "metapixel-galaxy.", 20, HASH_LIFE),
    Workload::file("turing", "Turing-Machine-3-state.", 30, HASH_LIFE),
    Workload::file("propagator", "linear-propagator-p237228340.", 24, HASH_LIFE),
    Workload::file("demonoid", "0hd-demonoid-p438852.", 19, HASH_LIFE),
    Workload::file("pi", "pi.mc", 31, HASH_LIFE),
    Workload::file("mersenne", "mersenne-44497.", 28, HASH_LIFE),
    Workload {
        algorithm: GENERATIONS,
        ..Workload::soup("brain", 1024, "/2/3", 7)
    },
    Workload {
        algorithm: LARGER_THAN_LIFE,
        ..Workload::soup("bosco", 1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 8)
    },
    Workload::file("wireworld", "primes.mc", 24, RULE_LOADER),
    Workload::file("evoloop", "Evoloop.rle", 14, RULE_LOADER),
    Workload::file("devore", "Devore-rep.", 24, RULE_LOADER),
    Workload::file("gas", "HPP-demo.", 7, RULE_LOADER),
    Workload::file("sphinx", "sphinx.mc", 25, VON_NEUMANN),
    Workload::file("hutton", "Hutton-replicator.", 16, VON_NEUMANN),
];

impl Workload {
    /// Whether it is a Life pattern for HashLife, as those that lifelib is timed on are.
    pub fn suits_lifelib(&self) -> bool {
        self.algorithm == HASH_LIFE
    }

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
