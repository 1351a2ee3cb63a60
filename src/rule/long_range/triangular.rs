//! LifeViewer's spelling of rules on triangles: `B45/S34L`, or with more states `346/45/4L`.
//!
//! The suffix chooses among the twelve triangles that touch one. The counts 10 to 12 are X, Y and Z.

/// For a triangle that points down, by columns to the right and rows down.
type Offsets = &'static [(i32, i32)];

const EDGES: Offsets = &[(-1, 0), (1, 0), (0, -1)];
const OPPOSITE: Offsets = &[(0, 1), (-2, -1), (2, -1)];
const OUTER: Offsets = &[(-1, 1), (1, 1), (-2, 0), (2, 0), (-1, -1), (1, -1)];

const SUFFIXES: [(&str, &[Offsets]); 7] = [
    ("L", &[EDGES, OPPOSITE, OUTER]),
    ("LE", &[EDGES]),
    ("LV", &[OPPOSITE, OUTER]),
    ("LI", &[EDGES, OPPOSITE]),
    ("LO", &[OUTER]),
    ("LB", &[EDGES, OUTER]),
    ("LR", &[OPPOSITE]),
];

const DIGITS: &str = "0123456789XYZ";

pub struct Triangular {
    /// The canonical spelling.
    pub notation: String,
    /// The same rule as a long-range one.
    pub translated: String,
}

/// `None` for a text that is not meant as such a rule.
pub fn parse(text: &str) -> Result<Option<Triangular>, String> {
    let upper = text.to_ascii_uppercase();
    let split = |&(suffix, sets)| Some((upper.strip_suffix(suffix)?, suffix, sets));
    let Some((counts, suffix, sets)) = SUFFIXES.iter().find_map(split) else {
        return Ok(None);
    };
    let is_in_counts = |letter: char| DIGITS.contains(letter) || "BS/CG".contains(letter);
    if !counts.contains(['/', 'S']) || !counts.chars().all(is_in_counts) {
        return Ok(None);
    }
    let (birth, survival, states) = fields(counts).ok_or("write it as in B45/S34L or 346/45/4L")?;
    let neighbors: Vec<(i32, i32)> = sets.concat();
    let birth = numbers(birth, neighbors.len())?;
    let survival = numbers(survival, neighbors.len())?;

    let digits =
        |counts: &[usize]| String::from_iter(counts.iter().map(|&count| &DIGITS[count..=count]));
    let notation = match states {
        ..=2 => format!("B{}/S{}{suffix}", digits(&birth), digits(&survival)),
        _ => format!("{}/{}/{states}{suffix}", digits(&survival), digits(&birth)),
    };
    // A bit for each cell of a 5×5 square but its centre, in reading order.
    let square = (0..25)
        .filter(|&index| index != 12)
        .map(|index| (index % 5 - 2, index / 5 - 2));
    let shape = square.fold(0, |bits, place| {
        bits << 1 | u32::from(neighbors.contains(&place))
    });
    let list = |counts: &[usize]| String::from_iter(counts.iter().map(|count| format!("{count},")));
    let translated = format!(
        "R2,C{states},S{},B{},N@{shape:06X}L",
        list(&survival),
        list(&birth)
    );
    Ok(Some(Triangular {
        notation,
        translated,
    }))
}

/// The births, the survivals and the number of states.
fn fields(text: &str) -> Option<(&str, &str, u32)> {
    let (mut birth, mut survival, mut states) = (None, None, None);
    if text.contains(['B', 'S']) {
        let field = |letters: &[char]| {
            let rest = text.split_once(letters)?.1;
            rest.split(['B', 'S', 'C', 'G', '/']).next()
        };
        (birth, survival) = (field(&['B']), field(&['S']));
        states = field(&['C', 'G']).or(text.split('/').nth(2));
        let known: usize = [birth, survival, states]
            .iter()
            .flatten()
            .map(|field| field.len())
            .sum();
        if known != text.matches(|letter| DIGITS.contains(letter)).count() {
            return None;
        }
    } else {
        let mut parts = text.splitn(3, '/');
        for field in [&mut survival, &mut birth, &mut states] {
            *field = parts.next();
        }
    }
    Some((
        birth?,
        survival?,
        states.map_or(Some(2), |text| text.parse().ok())?,
    ))
}

/// In order, and each once.
fn numbers(digits: &str, most: usize) -> Result<Vec<usize>, String> {
    if let Some(wrong) = digits
        .chars()
        .find(|&digit| !DIGITS[..=most].contains(digit))
    {
        return Err(format!("{wrong} is no count of these {most} neighbours"));
    }
    Ok((0..=most)
        .filter(|&count| digits.contains(&DIGITS[count..=count]))
        .collect())
}
