//! The values of options, as people type them.

/// `512x256`, or `512` for a square. A side too long for any soup is left for the soup to refuse.
pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |digits: &str| {
        let is_number = digits.bytes().all(|byte| byte.is_ascii_digit())
            && digits.contains(|digit| digit != '0');
        is_number.then(|| digits.parse().unwrap_or(u32::MAX))
    };
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(width.trim())
        .zip(side(height.trim()))
        .ok_or("expected a width and height of at least 1, such as 512x256")
}

/// `0.35` or `35%`.
pub fn density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text
        .strip_suffix('%')
        .map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, such as 0.35 or 35%")
}

/// Bytes, from `4GiB`, `1.5G` or `500MB`. Only the units that end in a bare `B` are powers of 1,000.
pub fn memory(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let scale = ["k", "m", "g", "t"]
        .into_iter()
        .zip(1..)
        .find_map(|(prefix, power)| match unit.strip_prefix(prefix)? {
            "" | "i" | "ib" => Some(1024_f64.powi(power)),
            "b" => Some(1000_f64.powi(power)),
            _ => None,
        });
    let scale = scale.or(matches!(&*unit, "" | "b").then_some(1.0));
    let bytes = number
        .trim()
        .parse()
        .ok()
        .zip(scale)
        .map(|(number, scale): (f64, f64)| (number * scale) as u64);
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or("expected an amount such as 512MiB or 4GiB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_read_in_binary_and_decimal_units() {
        let amounts = ["4GiB", "1.5g", "500 MB", "4096"].map(memory);
        assert_eq!(
            amounts,
            [Ok(4 << 30), Ok(3 << 29), Ok(500_000_000), Ok(4096)]
        );
        assert!(
            ["", "GiB", "-1G", "0", "4 gallons", "1,5G", "nan"]
                .into_iter()
                .all(|text| memory(text).is_err())
        );
    }

    #[test]
    fn a_size_has_two_sides_of_at_least_one() {
        assert_eq!(
            ["3x4", "3 X 4", "7"].map(size),
            [Ok((3, 4)), Ok((3, 4)), Ok((7, 7))]
        );
        assert!(
            ["", "0x4", "3x", "-3x4", "3x4x5", "1.5x2"]
                .into_iter()
                .all(|text| size(text).is_err())
        );
    }

    #[test]
    fn a_density_is_a_share_or_a_percentage() {
        assert_eq!(
            ["0.25", "25%", "1"].map(density),
            [Ok(0.25), Ok(0.25), Ok(1.0)]
        );
        assert!(
            ["35", "-0.1", "NaN", "0,35"]
                .into_iter()
                .all(|text| density(text).is_err())
        );
    }
}
