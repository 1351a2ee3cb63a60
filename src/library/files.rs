//! The files of `assets/patterns/`, in the order in which they are shown.

use super::Category;

pub struct EmbeddedFile {
    /// The file's name without its extension.
    pub id: &'static str,
    pub text: &'static str,
}

/// A few that show a newcomer what Life can do.
pub const START_HERE: [&str; 7] = [
    "gosper-glider-gun",
    "spacefiller",
    "acorn",
    "puffer-train",
    "snark-loop",
    "sir-robin",
    "achims-p144",
];

macro_rules! embed {
    ($folder:literal: $($id:literal)*) => {
        &[$(EmbeddedFile {
            id: $id,
            text: include_str!(concat!("../../assets/patterns/", $folder, "/", $id, ".rle")),
        }),*]
    };
}

pub fn of(category: Category) -> &'static [EmbeddedFile] {
    match category {
        Category::StillLife => embed!("still-lifes":
            "block" "beehive" "loaf" "boat" "ship" "tub" "pond" "mango" "snake" "aircraft-carrier" "eater-1"
            "eater-2" "spiral"
        ),
        Category::Oscillator => embed!("oscillators":
            "blinker" "toad" "beacon" "clock" "pulsar" "caterer" "cross" "mold" "pinwheel" "octagon-2" "fumarole"
            "unix" "burloaferimeter" "figure-eight" "koks-galaxy" "snacker" "tumbler" "pentadecathlon" "richs-p16"
            "queen-bee-shuttle" "twin-bees-shuttle" "snark-loop" "relay" "gabriels-p138" "achims-p144"
        ),
        Category::Spaceship => embed!("spaceships":
            "glider" "lwss" "mwss" "hwss" "schick-engine" "coe-ship" "dart" "turtle" "weekender" "spider" "dragon"
            "loafer" "copperhead" "canada-goose" "crab" "lobster" "cordership" "sir-robin"
        ),
        Category::Gun => embed!("guns":
            "gosper-glider-gun" "simkin-glider-gun" "new-gun" "p22-gun" "p60-gun" "b-52-bomber" "ak-94" "p184-gun"
            "p44-mwss-gun"
        ),
        Category::Puffer => embed!("puffers":
            "puffer-1" "puffer-train" "blinker-puffer" "pufferfish" "space-rake" "backrake" "noahs-ark"
        ),
        Category::Methuselah => embed!("methuselahs":
            "r-pentomino" "acorn" "diehard" "rabbits" "bunnies" "lidka" "b-heptomino" "pi-heptomino" "herschel"
            "thunderbird" "century" "switch-engine"
        ),
        Category::InfiniteGrowth => embed!("growth":
            "ten-cell-growth" "5x5-growth" "one-line-growth" "time-bomb" "tubstretcher" "spacefiller"
        ),
        Category::Garden => embed!("gardens": "garden-of-eden"),
        Category::Part => embed!("parts":
            "snark" "rectifier" "boojum-reflector" "buckaroo" "p8-bouncer" "p4-bumper" "semi-snark" "splitter"
            "eater-5" "mwss-to-glider" "syringe" "r64" "fx77" "nw31"
        ),
        Category::OtherRule => embed!("other-rules":
            "highlife-replicator" "highlife-bomber" "tlife-t" "seeds-photon" "sparse-ship" "maze-seed" "persian-rug"
            "hexagonal-glider" "coloured-gliders" "glider-and-wall" "bosco" "long-range-bug"
            "langtons-ant" "wireworld-clock" "wireworld-diode" "wireworld-or" "wireworld-xor" "wireworld-and"
            "von-neumann-builder" "critters-glider" "triangular-ship" "alternating-ship"
            "gaussian-oscillator" "particle-oscillator"
        ),
    }
}
