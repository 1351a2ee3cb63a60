//! Rules that are known by name.

pub struct NamedRule {
    pub name: &'static str,
    /// In canonical form.
    pub rule: &'static str,
    pub description: &'static str,
    aliases: &'static [&'static str],
}

const fn named(
    name: &'static str,
    rule: &'static str,
    description: &'static str,
    aliases: &'static [&'static str],
) -> NamedRule {
    NamedRule {
        name,
        rule,
        description,
        aliases,
    }
}

pub const NAMED_RULES: &[NamedRule] = &[
    named(
        "Life",
        "B3/S23",
        "Conway's own: gliders, guns and computers",
        &[
            "Conway",
            "Conway's Life",
            "Game of Life",
            "Conway's Game of Life",
        ],
    ),
    named(
        "HighLife",
        "B36/S23",
        "Like Life, with a small pattern that copies itself",
        &[],
    ),
    named(
        "Day & Night",
        "B3678/S34678",
        "Live and dead regions behave alike",
        &[],
    ),
    named(
        "Seeds",
        "B2/S",
        "No cell survives, yet nearly everything explodes",
        &[],
    ),
    named(
        "Life without Death",
        "B3/S012345678",
        "Cells never die; ladders grow from the blot",
        &[],
    ),
    named(
        "Morley",
        "B368/S245",
        "Settles quickly, with many slow spaceships",
        &["Move"],
    ),
    named(
        "2x2",
        "B36/S125",
        "Patterns made of 2×2 blocks stay that way",
        &[],
    ),
    named(
        "DryLife",
        "B37/S23",
        "Like Life, but large soups keep growing",
        &[],
    ),
    named(
        "Pedestrian Life",
        "B38/S23",
        "Like Life, with a birth on eight neighbours",
        &[],
    ),
    named(
        "34 Life",
        "B34/S34",
        "Small oscillators; large soups boil for ever",
        &[],
    ),
    named(
        "LongLife",
        "B345/S5",
        "Oscillators with very long periods",
        &[],
    ),
    named("Maze", "B3/S12345", "Grows into winding corridors", &[]),
    named(
        "Mazectric",
        "B3/S1234",
        "A maze with longer, straighter corridors",
        &[],
    ),
    named(
        "Coral",
        "B3/S45678",
        "Grows slowly into a dense, porous mass",
        &[],
    ),
    named(
        "Anneal",
        "B4678/S35678",
        "Noise melts into smooth blobs",
        &[],
    ),
    named(
        "Diamoeba",
        "B35678/S5678",
        "Solid diamonds with restless edges",
        &[],
    ),
    named(
        "Replicator",
        "B1357/S1357",
        "Every pattern makes copies of itself",
        &[],
    ),
    named("Serviettes", "B234/S", "Small seeds unfold into lace", &[]),
    named(
        "tlife",
        "B3/S2-i34q",
        "Life with two arrangements changed; a T flies",
        &[],
    ),
    named(
        "Just Friends",
        "B2-a/S12",
        "Birth needs two neighbours that are not side by side",
        &[],
    ),
    named(
        "Brian's Brain",
        "/2/3",
        "Cells fire, rest, and race across the board",
        &[],
    ),
    named(
        "Star Wars",
        "345/2/4",
        "Fleets of ships among fixed structures",
        &[],
    ),
    named(
        "LifeHistory",
        "LifeHistory",
        "Life that marks every cell that has lived",
        &[],
    ),
    named(
        "WireWorld",
        "WireWorld",
        "Electrons run along wires, and through gates",
        &[],
    ),
    named(
        "Langton's ant",
        "Langtons-Ant",
        "One ant turns on the cells, and flips them",
        &[],
    ),
];

impl NamedRule {
    /// The keys of its name and its aliases.
    fn keys(&self) -> impl Iterator<Item = String> {
        self.aliases.iter().copied().chain([self.name]).map(key)
    }
}

/// A name without its case, blanks and punctuation.
fn key(name: &str) -> String {
    let mut key = name.replace('&', "and").to_ascii_lowercase();
    key.retain(|c| c.is_ascii_alphanumeric());
    key
}

/// The name of the rule with this canonical spelling.
pub fn of_rule(notation: &str) -> Option<&'static str> {
    let named = NAMED_RULES.iter().find(|named| named.rule == notation)?;
    Some(named.name)
}

/// The spelling of the rule with this name.
pub fn rule_called(name: &str) -> Option<&'static str> {
    if name.contains('/') {
        return None;
    }
    let wanted = key(name);
    let named = NAMED_RULES
        .iter()
        .find(|named| named.keys().any(|key| key == wanted))?;
    Some(named.rule)
}

/// Whether the text is a rule's name, and not its notation.
pub fn is_rule_name(text: &str) -> bool {
    rule_called(text).is_some()
}

/// Why `text` is not a rule, if it seems to be meant as a name.
pub fn why_unknown(text: &str) -> Option<String> {
    if let Some(name) = nearest(text) {
        return Some(format!("no rule has that name; did you mean {name}?"));
    }
    let is_a_word = !text.contains('/') && !text.bytes().take(3).any(|byte| byte.is_ascii_digit());
    is_a_word.then(|| "no rule has that name".to_owned())
}

/// The name that `text` is a slip of the fingers away from.
fn nearest(text: &str) -> Option<&'static str> {
    let wanted = key(text);
    let mut candidates = Vec::new();
    for named in NAMED_RULES {
        for key in named.keys() {
            let slips = strsim::osa_distance(&key, &wanted);
            if slips <= (key.len() / 4).max(1) {
                candidates.push((slips, key.len(), named.name));
            }
        }
    }
    let (_slips, _length, name) = candidates.into_iter().min()?;
    Some(name)
}
