//! Catagolue's two spellings of long-range rules, which `g` and a number of states may precede.
//!
//! ```text
//! r5b34t45s34t58      R5,C0,M1,S34..58,B34..45,NM
//! r2b0000c0s0001e0    R2,C0,S6-9,B7-8
//! ```
//!
//! In the second, each list is a hexadecimal number with a bit for each count from 1 up. A final `z`
//! adds survival on a count of 0.

/// The same rule in Golly's notation, or `None` for a text that is spelled in neither way.
pub fn translated(text: &str) -> Result<Option<String>, String> {
    let lower = text.to_ascii_lowercase();
    let Some(fields) = Fields::of(&lower) else {
        return Ok(None);
    };
    let Fields {
        states,
        range,
        birth,
        survival,
    } = fields;
    if birth.contains('t') && survival.contains('t') {
        let birth = birth.replace('t', "..");
        let survival = survival.replace('t', "..");
        return Ok(Some(format!(
            "R{range},C{states},M1,S{survival},B{birth},NM"
        )));
    }
    let birth = counts(birth, range)?;
    let survival = match survival.strip_suffix('z') {
        Some(digits) => format!("0,{}", counts(digits, range)?),
        None => counts(survival, range)?,
    };
    Ok(Some(format!("R{range},C{states},S{survival},B{birth}")))
}

struct Fields<'a> {
    states: u32,
    range: u16,
    birth: &'a str,
    survival: &'a str,
}

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Option<Self> {
        if !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return None;
        }
        let (prefix, rest) = text.split_once('r')?;
        let (range, rest) = rest.split_once('b')?;
        let (birth, survival) = rest.split_once('s')?;
        let states = match prefix {
            "" => 2,
            _ => prefix.strip_prefix('g')?.parse().ok()?,
        };
        Some(Self {
            states,
            range: range.parse().ok()?,
            birth,
            survival,
        })
    }
}

/// The counts whose bits are set, each followed by a comma.
fn counts(digits: &str, range: u16) -> Result<String, String> {
    // A digit has four bits, and a cell has 4r(r + 1) neighbours.
    let length = u64::from(range) * (u64::from(range) + 1);
    let wrong = || format!("at range {range}, b and s each take {length} hexadecimal digits");
    if digits.len() as u64 != length {
        return Err(wrong());
    }
    let mut list = String::new();
    for (place, digit) in digits.chars().rev().enumerate() {
        let bits = digit.to_digit(16).ok_or_else(wrong)?;
        for bit in 0..4 {
            if (bits >> bit) & 1 == 1 {
                list += &format!("{},", 4 * place + bit + 1);
            }
        }
    }
    Ok(list)
}
