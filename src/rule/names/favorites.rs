//! The short list of rules that the window offers, by family.

pub struct NamedRule {
    /// The title of its family. A family's rules stand together in the list.
    pub family: &'static str,
    pub name: &'static str,
    /// In canonical form.
    pub rule: &'static str,
    pub description: &'static str,
}

const fn named(
    family: &'static str,
    name: &'static str,
    rule: &'static str,
    description: &'static str,
) -> NamedRule {
    NamedRule {
        family,
        name,
        rule,
        description,
    }
}

const LIFE_LIKE: &str = "Life-like";
const ISOTROPIC: &str = "Isotropic";
const HEXAGONAL: &str = "Hexagonal";
const GENERATIONS: &str = "Generations";
const TRIANGULAR: &str = "Triangular";
const REVERSIBLE: &str = "Reversible";
const ALTERNATING: &str = "Alternating";
const VON_NEUMANN: &str = "Von Neumann";
const LONG_RANGE: &str = "Long range";
const MARKED: &str = "With marks";
const TABLES: &str = "Rule tables";

pub const NAMED_RULES: &[NamedRule] = &[
    named(
        LIFE_LIKE,
        "Life",
        "B3/S23",
        "Conway's own: gliders, guns and computers",
    ),
    named(
        LIFE_LIKE,
        "HighLife",
        "B36/S23",
        "Like Life, with a small pattern that copies itself",
    ),
    named(
        LIFE_LIKE,
        "Day & Night",
        "B3678/S34678",
        "Live and dead regions behave alike",
    ),
    named(
        LIFE_LIKE,
        "Seeds",
        "B2/S",
        "No cell survives, yet nearly everything explodes",
    ),
    named(
        LIFE_LIKE,
        "Life without Death",
        "B3/S012345678",
        "Cells never die; ladders grow from the blot",
    ),
    named(
        LIFE_LIKE,
        "Morley",
        "B368/S245",
        "Settles quickly, with many slow spaceships",
    ),
    named(
        LIFE_LIKE,
        "2x2",
        "B36/S125",
        "Patterns made of 2×2 blocks stay that way",
    ),
    named(
        LIFE_LIKE,
        "DryLife",
        "B37/S23",
        "Like Life, but large soups keep growing",
    ),
    named(
        LIFE_LIKE,
        "Pedestrian Life",
        "B38/S23",
        "Like Life, with a birth on eight neighbours",
    ),
    named(
        LIFE_LIKE,
        "34 Life",
        "B34/S34",
        "Small oscillators; large soups boil for ever",
    ),
    named(
        LIFE_LIKE,
        "LongLife",
        "B345/S5",
        "Oscillators with very long periods",
    ),
    named(
        LIFE_LIKE,
        "Maze",
        "B3/S12345",
        "Grows into winding corridors",
    ),
    named(
        LIFE_LIKE,
        "Mazectric",
        "B3/S1234",
        "A maze with longer, straighter corridors",
    ),
    named(
        LIFE_LIKE,
        "Coral",
        "B3/S45678",
        "Grows slowly into a dense, porous mass",
    ),
    named(
        LIFE_LIKE,
        "Anneal",
        "B4678/S35678",
        "Noise melts into smooth blobs",
    ),
    named(
        LIFE_LIKE,
        "Diamoeba",
        "B35678/S5678",
        "Solid diamonds with restless edges",
    ),
    named(
        LIFE_LIKE,
        "Replicator",
        "B1357/S1357",
        "Every pattern makes copies of itself",
    ),
    named(
        LIFE_LIKE,
        "Serviettes",
        "B234/S",
        "Small seeds unfold into lace",
    ),
    named(
        ISOTROPIC,
        "tlife",
        "B3/S2-i34q",
        "Life with two arrangements changed; a T flies",
    ),
    named(
        ISOTROPIC,
        "Just Friends",
        "B2-a/S12",
        "Birth needs two neighbours that are not side by side",
    ),
    named(
        ISOTROPIC,
        "LeapLife",
        "B2n3/S23-q",
        "Life with one birth added and one survival taken away",
    ),
    named(
        HEXAGONAL,
        "Hexagonal Life",
        "B2/S34H",
        "Six neighbours; soups settle into small oscillators",
    ),
    named(
        HEXAGONAL,
        "Hexrule b2o",
        "B2o/S2m34H",
        "Birth needs two neighbours side by side",
    ),
    named(
        GENERATIONS,
        "Brian's Brain",
        "/2/3",
        "Cells fire, rest, and race across the board",
    ),
    named(
        GENERATIONS,
        "Star Wars",
        "345/2/4",
        "Fleets of ships among fixed structures",
    ),
    named(
        LONG_RANGE,
        "Bosco's Rule",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Ring-shaped bugs crawl about",
    ),
    named(
        LONG_RANGE,
        "Majority R4",
        "R4,C0,M1,S41..81,B41..80,NM",
        "Each cell joins the greater part of those near it",
    ),
    named(
        LONG_RANGE,
        "Waffle",
        "R7,C0,M1,S100..200,B75..170,NM",
        "A disc grows into a lattice",
    ),
    named(
        TRIANGULAR,
        "Life 3445",
        "B45/S34L",
        "Each triangle has twelve neighbours",
    ),
    named(
        REVERSIBLE,
        "Critters",
        "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0",
        "Blocks of four cells, with gliders; it can run backwards",
    ),
    named(
        REVERSIBLE,
        "BBM",
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
        "Billiard balls that bounce off each other",
    ),
    named(
        REVERSIBLE,
        "PCA_4",
        "2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15",
        "Up to four particles in each cell",
    ),
    named(
        ALTERNATING,
        "alternlife",
        "B13/S012345678|B/S15",
        "Two rules take turns",
    ),
    named(
        VON_NEUMANN,
        "JvN29",
        "JvN29",
        "Arrows carry signals, and build more arrows",
    ),
    named(
        VON_NEUMANN,
        "Nobili32",
        "Nobili32",
        "The same, with signals that can cross",
    ),
    named(
        VON_NEUMANN,
        "Hutton32",
        "Hutton32",
        "The same, with simpler building arms",
    ),
    named(
        MARKED,
        "LifeHistory",
        "LifeHistory",
        "Life that marks every cell that has lived",
    ),
    named(
        MARKED,
        "LifeSuper",
        "LifeSuper",
        "Life with trails, inherited colours and labels",
    ),
    named(
        MARKED,
        "LifeInvestigator",
        "LifeInvestigator",
        "Life among fixed cells that kill or give birth",
    ),
    named(
        TABLES,
        "WireWorld",
        "WireWorld",
        "Electrons run along wires, and through gates",
    ),
    named(
        TABLES,
        "Langton's ant",
        "Langtons-Ant",
        "One ant turns on the cells, and flips them",
    ),
];
