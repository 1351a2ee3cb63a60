//! Numbered things that are joined into sets, as a union-find forest.

#[derive(Clone)]
pub struct DisjointSets {
    parents: Vec<usize>,
    count: usize,
}

impl DisjointSets {
    /// The numbers below `count`, each in a set of its own.
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count).collect(),
            count,
        }
    }

    /// How many separate sets there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The least member of this one's set, which stands for all of it.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            let grandparent = self.parents[self.parents[member]];
            self.parents[member] = grandparent;
            member = grandparent;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        if a != b {
            self.parents[a.max(b)] = a.min(b);
            self.count -= 1;
        }
    }

    /// Sorts the items, of which there is one for each member, into the sets.
    pub fn grouped<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut by_root: Vec<Vec<T>> = self.parents.iter().map(|_| Vec::new()).collect();
        for (member, item) in items.into_iter().enumerate() {
            by_root[self.root(member)].push(item);
        }
        by_root.retain(|set| !set.is_empty());
        by_root
    }
}
