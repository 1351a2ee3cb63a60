//! Rule strings: every spelling in, the canonical one out.

use base64::Engine as _;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::table::{Neighborhood, Table};
use super::{Family, Rule, RuleError, hensel, names};

/// Longer than any rule, so that a runaway header is not echoed whole.
const MAX_LENGTH: usize = 300;

/// Rule tables that Golly ships and that are often met.
const RULE_TABLES: [&str; 9] = [
    "wireworld",
    "jvn29",
    "nobili32",
    "hutton32",
    "codd",
    "langtons-loops",
    "langtons-ant",
    "evoloop",
    "banks-i",
];

pub fn rule(text: &str) -> Result<Rule, RuleError> {
    let error = |cause: String| RuleError::new(text.trim(), cause);
    if text.len() > MAX_LENGTH {
        return Err(error("it is too long to be a rule".to_owned()));
    }
    let compact: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let (body, suffix) = compact.split_once(':').unwrap_or((&compact, ""));
    let rule = without_grid(body).map_err(error)?;
    Ok(rule.with_grid(
        suffix
            .parse()
            .map_err(|cause: &str| error(format!("its grid is wrong: {cause}")))?,
    ))
}

fn without_grid(text: &str) -> Result<Rule, String> {
    let lower = text.to_ascii_lowercase();
    if let Some(family) = unsupported_family(&lower) {
        return Err(format!("{family} are not supported"));
    }
    match lower.strip_suffix("history") {
        Some(base) if !base.is_empty() => history(&plain(&text[..base.len()])?),
        _ => plain(text),
    }
}

fn unsupported_family(lower: &str) -> Option<&'static str> {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if lower.contains(',')
        && starts_with_digit(lower.strip_prefix('r').unwrap_or(lower))
        && !lower.contains('/')
    {
        Some("Larger than Life rules")
    } else if lower.ends_with("super") {
        Some("Super rules")
    } else if lower.ends_with("investigator") {
        Some("Investigator rules")
    } else if RULE_TABLES.contains(&lower) {
        Some("rule tables")
    } else {
        None
    }
}

fn plain(text: &str) -> Result<Rule, String> {
    let lower = text.to_ascii_lowercase();
    if text.is_empty() {
        return Err("it is empty; Conway's rule is B3/S23".to_owned());
    }
    if !text.contains('/')
        && let Some(named) = names::find(text)
    {
        return without_grid(named.rule);
    }
    if lower.starts_with("map") {
        return map(&text[3..]);
    }
    if let Some(number) = lower.strip_prefix('w').filter(|rest| is_number(rest)) {
        return wolfram(number);
    }
    conditions(text).map_err(|cause| {
        let is_a_word =
            !text.contains('/') && lower.bytes().take(3).all(|byte| !byte.is_ascii_digit());
        match names::nearest(text) {
            Some(name) => format!("no rule has that name; did you mean {name}?"),
            None if is_a_word => {
                "no rule has that name, and rule tables are not supported".to_owned()
            }
            None => cause,
        }
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn history(base: &Rule) -> Result<Rule, String> {
    if base.family() != Family::TwoState || base.has_b0() {
        return Err("History needs a two-state rule without B0".to_owned());
    }
    let name = if base.is_life() {
        "Life"
    } else {
        base.notation()
    };
    Ok(Rule::new(
        format!("{name}History"),
        base.table(),
        base.neighborhood(),
        Family::History,
    ))
}

/// Row `n + 1` is drawn below row `n`, and live cells stay.
fn wolfram(number: &str) -> Result<Rule, String> {
    let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("a Wolfram rule's number is even, from 0 to 254")?;
    let table =
        Table::from_fn(|index| index & Table::CENTER != 0 || number >> (index >> 6) & 1 == 1);
    Ok(Rule::new(
        format!("W{number}"),
        table,
        Neighborhood::Moore,
        Family::TwoState,
    ))
}

fn map(text: &str) -> Result<Rule, String> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new()
            .with_encode_padding(false)
            .with_decode_allow_trailing_bits(true)
            .with_decode_padding_mode(base64::engine::DecodePaddingMode::Indifferent),
    );
    // The data may hold a slash too, so only its length tells whether a number of states follows.
    let is_whole = |data: &str| [6, 22, 86].contains(&data.trim_end_matches('=').len());
    let (data, states) = match text.rsplit_once('/') {
        Some((data, states)) if !is_whole(text) && is_number(states) => (data, Some(states)),
        _ => (text, None),
    };
    let bytes = BASE64.decode(data).ok().filter(|_| is_whole(data));
    let bytes = bytes.ok_or("MAP takes 86, 22 or 6 base64 characters")?;
    // The cells that make up a bit's number, most significant first. Golly's two-state and
    // Generations engines disagree on the hexagonal order; each file is read as Golly reads it.
    let (neighborhood, order): (Neighborhood, &[u16]) = match bytes.len() {
        64 => (Neighborhood::Moore, &[8, 7, 6, 5, 4, 3, 2, 1, 0]),
        16 if states.is_some() => (Neighborhood::Hexagonal, &[8, 7, 5, 4, 3, 1, 0]),
        16 => (Neighborhood::Hexagonal, &[1, 0, 5, 4, 3, 8, 7]),
        _ => (Neighborhood::VonNeumann, &[7, 5, 4, 3, 1]),
    };
    let table = Table::from_fn(|index| {
        let number = order
            .iter()
            .fold(0, |number, bit| number << 1 | usize::from(index >> bit & 1));
        bytes[number / 8] << (number % 8) & 0x80 != 0
    });
    let count = states.map(state_count).transpose()?;
    let name = format!(
        "MAP{}{}",
        BASE64.encode(&bytes),
        count.map_or(String::new(), |count| format!("/{count}"))
    );
    Ok(Rule::new(name, table, neighborhood, family(count, table)?))
}

fn state_count(text: &str) -> Result<u16, String> {
    let count = text
        .parse()
        .ok()
        .filter(|count| is_number(text) && (2..=256).contains(count));
    count.ok_or_else(|| "a Generations rule has 2 to 256 states".to_owned())
}

fn family(states: Option<u16>, table: Table) -> Result<Family, String> {
    match states {
        None | Some(2) => Ok(Family::TwoState),
        Some(_) if table.get(0) => Err("a Generations rule cannot have B0".to_owned()),
        Some(states) => Ok(Family::Generations { states }),
    }
}

/// Birth and survival conditions, with or without a number of states.
fn conditions(text: &str) -> Result<Rule, String> {
    let lower = text.to_ascii_lowercase();
    let (neighborhood, body) = match lower.as_bytes().last() {
        Some(b'v') => (Neighborhood::VonNeumann, &lower[..lower.len() - 1]),
        Some(b'h') => (Neighborhood::Hexagonal, &lower[..lower.len() - 1]),
        _ => (Neighborhood::Moore, &lower[..]),
    };
    let mut parts = split(body, &text[..body.len()]);
    let labelled = parts.iter().position(|part| part.starts_with(['c', 'g']));
    let states = match labelled.or((parts.len() == 3).then_some(2)) {
        Some(at) => Some(state_count(
            parts.remove(at).trim_start_matches(['c', 'g']),
        )?),
        None => None,
    };
    let (birth, survival) = match parts[..] {
        [only] if only.starts_with('b') => (only, ""),
        [only] if only.starts_with('s') => ("", only),
        [first, second] if first.starts_with('b') || second.starts_with('s') => (first, second),
        [first, second] => (second, first),
        _ => return Err("write it as births and survivals, such as B3/S23".to_owned()),
    };
    let birth = hensel::parse(birth.strip_prefix('b').unwrap_or(birth), neighborhood)?;
    let survival = hensel::parse(survival.strip_prefix('s').unwrap_or(survival), neighborhood)?;
    let alive = Table::from_fn(|index| index & Table::CENTER != 0);
    let table = (birth & !alive) | (survival & alive);
    let family = family(states, table)?;
    let (birth, survival) = (
        hensel::spell(birth, neighborhood),
        hensel::spell(survival, neighborhood),
    );
    let name = match family {
        Family::Generations { states } => {
            format!("{survival}/{birth}/{states}{}", neighborhood.suffix())
        }
        _ => format!("B{birth}/S{survival}{}", neighborhood.suffix()),
    };
    Ok(Rule::new(name, table, neighborhood, family))
}

/// Cuts a rule at its separators or, if it has none, before each label.
fn split<'a>(lower: &'a str, original: &str) -> Vec<&'a str> {
    if lower.contains(['/', '_']) {
        return lower.split(['/', '_']).collect();
    }
    // C is also one of Hensel's letters. It counts states only as a capital before a final number.
    let counts_states = |at: usize| original[at..].strip_prefix('C').is_some_and(is_number);
    let labels = lower
        .char_indices()
        .filter(|&(at, c)| at > 0 && (matches!(c, 'b' | 's' | 'g') || counts_states(at)));
    let cuts: Vec<usize> = [0]
        .into_iter()
        .chain(labels.map(|(at, _)| at))
        .chain([lower.len()])
        .collect();
    cuts.windows(2).map(|cut| &lower[cut[0]..cut[1]]).collect()
}
