//! The limits that `ulimit` puts on this process under Linux. Other systems report none.

/// In bytes.
pub struct Ulimits {
    /// From `ulimit -v`.
    pub address_space: Option<u64>,
    /// From `ulimit -d`.
    pub data: Option<u64>,
}

impl Ulimits {
    pub fn read() -> Self {
        Self::parse(&std::fs::read_to_string("/proc/self/limits").unwrap_or_default())
    }

    fn parse(table: &str) -> Self {
        // The soft limit comes first in its row, and is a number or "unlimited".
        let soft_limit = |row: &str| {
            let values = table.lines().find_map(|line| line.strip_prefix(row))?;
            values.split_whitespace().next()?.parse().ok()
        };
        Self {
            address_space: soft_limit("Max address space"),
            data: soft_limit("Max data size"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_soft_limits_count() {
        let limits = Ulimits::parse(
            "Max data size      7000       9000       bytes\n\
             Max stack size     10         unlimited  bytes\n\
             Max address space  unlimited  unlimited  bytes\n",
        );
        assert_eq!((limits.data, limits.address_space), (Some(7000), None));
    }
}
