//! A `@TREE` section: a decision tree that asks about one cell at each depth.
//!
//! ```text
//! num_states=2
//! num_neighbors=4
//! num_nodes=9
//! 1 0 1     depth 1: the new state, for each state of the cell itself
//! 2 0 0     above that: the node to go to, for each state of one neighbour
//! ```

use super::layout::{E, N, NE, NW, S, SE, SW, W};
use super::sections::{Line, Section, TableError};
use crate::rule::Neighborhood;

pub struct Tree {
    pub states: usize,
    pub neighborhood: Neighborhood,
    /// For each node, a number for each state. The root is last.
    branches: Vec<u32>,
}

impl Tree {
    pub fn parse(section: Section) -> Result<Self, TableError> {
        let mut lines = section.lines().peekable();
        let mut settings = Vec::new();
        while let Some(line) = lines.next_if(|line| line.text.contains('=')) {
            settings.push(line);
        }
        let setting = |key: &str| {
            let found = settings
                .iter()
                .find_map(|&line| Some((line, line.value_of(key)?)));
            let cause = format!("the tree must first have a line that starts with “{key}=”");
            found.ok_or_else(|| section.heading.error(cause))
        };

        let (line, value) = setting("num_states")?;
        let states = line.number(value, "a number of states", 2..=256)?;
        let neighborhood = match setting("num_neighbors")? {
            (_, "4") => Neighborhood::VonNeumann,
            (_, "8") => Neighborhood::Moore,
            (line, value) => return Err(line.unexpected("4 or 8 neighbours", value)),
        };
        let (count_line, value) = setting("num_nodes")?;
        let count = count_line.number(value, "a number of nodes", 1..=u32::MAX as usize)?;

        let mut tree = Self {
            states,
            neighborhood,
            branches: Vec::new(),
        };
        let mut depths = Vec::new();
        let mut last_line = count_line;
        for line in lines {
            depths.push(tree.read_node(line, &depths)?);
            last_line = line;
        }
        if depths.len() != count {
            let cause = format!("the tree has {} nodes, not {count}", depths.len());
            return Err(count_line.error(cause));
        }
        if depths.last() != Some(&tree.depth()) {
            let cause = format!(
                "the last node is the root, and must have depth {}",
                tree.depth()
            );
            return Err(last_line.error(cause));
        }
        match tree.next_state(0, [0; 8]) {
            0 => Ok(tree),
            state => Err(TableError::fills_the_plane(section.heading.number, state)),
        }
    }

    /// Adds a node below those whose `depths` are given, and returns its own.
    fn read_node(&mut self, line: Line, depths: &[usize]) -> Result<usize, TableError> {
        let mut words = line.text.split_whitespace();
        let depth = line.number(
            words.next().unwrap_or_default(),
            "a depth",
            1..=self.depth(),
        )?;
        let count = words.clone().count();
        if count != self.states {
            return Err(line.error(format!(
                "a node needs its depth and {} numbers, but this has {count}",
                self.states
            )));
        }
        for word in words {
            let branch = if depth == 1 {
                line.number(word, "a state", 0..=self.states - 1)?
            } else {
                match word.parse() {
                    Ok(node) if depths.get(node) == Some(&(depth - 1)) => node,
                    _ => {
                        let expected = format!("an earlier node of depth {}", depth - 1);
                        return Err(line.unexpected(&expected, word));
                    }
                }
            };
            self.branches.push(branch as u32);
        }
        Ok(depth)
    }

    /// The neighbours in the order in which they are asked about. The cell itself comes after them.
    fn order(&self) -> &'static [usize] {
        match self.neighborhood {
            Neighborhood::VonNeumann => &[N, W, E, S],
            _ => &[NW, NE, SW, SE, N, W, E, S],
        }
    }

    fn depth(&self) -> usize {
        self.order().len() + 1
    }

    /// The branches of each node that asks about this neighbour.
    pub fn nodes_that_ask(&self, neighbor: usize) -> Vec<&[u32]> {
        let branches_of = |node: u32| &self.branches[node as usize * self.states..][..self.states];
        let mut nodes = vec![(self.branches.len() / self.states - 1) as u32];
        for &asked in self.order() {
            if asked == neighbor {
                return nodes.into_iter().map(branches_of).collect();
            }
            nodes = nodes.into_iter().flat_map(branches_of).copied().collect();
            nodes.sort_unstable();
            nodes.dedup();
        }
        Vec::new()
    }

    pub fn next_state(&self, state: u8, around: [u8; 8]) -> u8 {
        // Other systems may write any state to a cell entity, and that must not cause a panic.
        let follow = |node: usize, state: u8| {
            let branch = usize::from(state).min(self.states - 1);
            self.branches[node * self.states + branch] as usize
        };
        let mut node = self.branches.len() / self.states - 1;
        for &neighbor in self.order() {
            node = follow(node, around[neighbor]);
        }
        follow(node, state) as u8
    }
}
