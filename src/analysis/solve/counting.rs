//! Counting and comparing the true literals of a formula.

use super::formula::{Formula, Literal};

/// A number in unary: its first literal says that it is at least 1, the next at least 2, and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Count(Vec<Literal>);

impl Count {
    /// 1 if the literal is true, and otherwise 0.
    pub fn of(literal: Literal, formula: &Formula) -> Self {
        if literal == formula.constant(false) {
            Self::default()
        } else {
            Self(vec![literal])
        }
    }

    pub fn most(&self) -> usize {
        self.0.len()
    }

    pub fn at_least(&self, number: usize, formula: &Formula) -> Literal {
        match number {
            0 => formula.constant(true),
            _ => *self.0.get(number - 1).unwrap_or(&formula.constant(false)),
        }
    }

    /// The sum of a few counts. It stops at `cap`, so nothing higher may be asked of it.
    pub fn sum(parts: &[Self], cap: usize, formula: &mut Formula) -> Self {
        let parts: Vec<&Self> = parts.iter().filter(|part| part.most() > 0).collect();
        if let [only] = parts[..] {
            return only.clone();
        }
        let most = cap.min(parts.iter().map(|part| part.most()).sum());
        let sum = Self((0..most).map(|_| formula.implied_variable()).collect());
        for shares in ways_to_share(&parts, most) {
            let total = shares.iter().sum();
            // If each part has at least its share, the sum has at least the total.
            let mut not_less = vec![sum.at_least(total, formula)];
            // If none has more than its share, the sum has no more than the total.
            let mut not_more = vec![!sum.at_least(total + 1, formula)];
            for (part, share) in parts.iter().zip(shares) {
                not_less.push(!part.at_least(share, formula));
                not_more.push(part.at_least(share + 1, formula));
            }
            formula.add(not_less);
            formula.add(not_more);
        }
        for pair in sum.0.windows(2) {
            formula.add([!pair[1], pair[0]]);
        }
        sum
    }
}

/// Every list of a value for each part whose total is no more than `most`.
fn ways_to_share(parts: &[&Count], most: usize) -> Vec<Vec<usize>> {
    let mut ways = vec![Vec::new()];
    for part in parts {
        let longer = ways.iter().flat_map(|way: &Vec<usize>| {
            let left = most - way.iter().sum::<usize>();
            (0..=part.most().min(left)).map(move |share| [way, &[share][..]].concat())
        });
        ways = longer.collect();
    }
    ways
}

/// Says that the two literals of at least one pair differ.
pub fn add_difference(pairs: &[[Literal; 2]], formula: &mut Formula) {
    let mut differences = Vec::new();
    for &[a, b] in pairs {
        let differs = formula.variable();
        formula.add([!differs, a, b]);
        formula.add([!differs, !a, !b]);
        differences.push(differs);
    }
    formula.add(differences);
}

/// Says that if `condition` holds, the first pair that differs has its true literal first.
pub fn add_order(pairs: &[[Literal; 2]], condition: Literal, formula: &mut Formula) {
    let mut equal_so_far = condition;
    for &[a, b] in pairs {
        let still_equal = formula.variable();
        formula.add([!equal_so_far, a, !b]);
        formula.add([!equal_so_far, a, still_equal]);
        formula.add([!equal_so_far, !b, still_equal]);
        formula.add([!still_equal, equal_so_far]);
        formula.add([!still_equal, !a, b]);
        equal_so_far = still_equal;
    }
}
