//! The root of the universe: made from a pattern, padded for a step, and turned back.

use std::array::from_fn;

use foldhash::{HashMap, HashMapExt as _};

use super::store::{EMPTY, Id, LEAF, PLANE_WORDS, Quad, Spares, Store, out_of_memory};
use crate::board::{Frame, LEAF_LEVEL, MAX_PLANES, Node, Pattern, Rows};
use crate::engine::EngineError;
use crate::geometry::Point;

/// A root never shrinks below this, so that its grandchildren exist.
const MIN_LEVEL: u8 = LEAF_LEVEL + 1;

/// A node, never a leaf, with its level. Padding and trimming leave its centre where it is.
#[derive(Clone, Copy)]
pub struct Root {
    pub id: Id,
    pub level: u8,
    pub center: Point,
}

impl Default for Root {
    fn default() -> Self {
        Self {
            id: EMPTY,
            level: MIN_LEVEL,
            center: Point::default(),
        }
    }
}

impl Root {
    pub fn to_pattern(self, store: &Store) -> Pattern {
        fn export(store: &Store, id: Id, plane: usize, seen: &mut HashMap<Id, Node>) -> Node {
            if id == EMPTY {
                return Node::Empty;
            }
            if let Some(node) = seen.get(&id) {
                return node.clone();
            }
            let node = match id & LEAF {
                0 => Node::branch(
                    store
                        .children(id)
                        .map(|child| export(store, child, plane, seen)),
                ),
                _ => Node::leaf(store.rows(id)[plane]),
            };
            seen.insert(id, node.clone());
            node
        }
        let planes = (0..store.planes)
            .map(|plane| export(store, self.id, plane, &mut HashMap::new()))
            .collect();
        let half = 1 << (self.level - 1);
        Pattern::from_planes(
            planes,
            Frame {
                corner: self.center - Point::new(half, half),
                level: self.level,
            },
        )
    }
}

/// Makes nodes between steps, when no other thread is at work.
pub struct Builder<'a> {
    store: &'a mut Store,
    spares: Spares,
}

impl<'a> Builder<'a> {
    pub fn new(store: &'a mut Store) -> Self {
        Self {
            store,
            spares: Spares::default(),
        }
    }

    fn make_room(&mut self) -> Result<(), EngineError> {
        if self.store.needs_room() {
            self.store.give_back(std::mem::take(&mut self.spares));
            if !self.store.grow() {
                return Err(out_of_memory(self.store.resources));
            }
        }
        Ok(())
    }

    fn join(&mut self, quad: Quad) -> Result<Id, EngineError> {
        self.make_room()?;
        Ok(self.store.join([quad], &mut self.spares)[0])
    }

    pub fn import(&mut self, pattern: &Pattern) -> Result<Root, EngineError> {
        let frame = Frame {
            level: pattern.frame().level.max(MIN_LEVEL),
            ..pattern.frame()
        };
        let planes = pattern.planes_in(frame);
        let id = match &planes[..] {
            [only] => self.import_node([only], frame.level, &mut HashMap::new()),
            _ => {
                let planes: [&Node; MAX_PLANES] =
                    from_fn(|plane| planes.get(plane).unwrap_or(&Node::Empty));
                self.import_node(planes, frame.level, &mut HashMap::new())
            }
        }?;
        Ok(Root {
            id,
            level: frame.level,
            center: frame.rect().center(),
        })
    }

    fn import_node<const PLANES: usize>(
        &mut self,
        planes: [&Node; PLANES],
        level: u8,
        seen: &mut HashMap<[usize; PLANES], Id>,
    ) -> Result<Id, EngineError> {
        let key = planes.map(Node::address);
        if key == [0; PLANES] {
            return Ok(EMPTY);
        }
        if let Some(&id) = seen.get(&key) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            let mut words = [0_u64; MAX_PLANES * PLANE_WORDS];
            let rows: &mut [Rows] = bytemuck::cast_slice_mut(&mut words);
            rows.iter_mut()
                .zip(planes)
                .for_each(|(rows, plane)| *rows = *plane.rows());
            self.make_room()?;
            self.store
                .leaf(&words[..self.store.planes * PLANE_WORDS], &mut self.spares)
        } else {
            let mut quad = [EMPTY; 4];
            for (at, child) in quad.iter_mut().enumerate() {
                *child =
                    self.import_node(planes.map(|plane| &plane.children()[at]), level - 1, seen)?;
            }
            self.join(quad)?
        };
        seen.insert(key, id);
        Ok(id)
    }

    /// The same cells in the middle of a square of `level`.
    pub fn padded(&mut self, mut root: Root, level: u8) -> Result<Root, EngineError> {
        while root.level < level {
            let mut quad = self.store.children(root.id);
            for (at, child) in quad.iter_mut().enumerate() {
                *child = self.join(from_fn(
                    |inner| if inner == 3 - at { *child } else { EMPTY },
                ))?;
            }
            root = Root {
                id: self.join(quad)?,
                level: root.level + 1,
                ..root
            };
        }
        Ok(root)
    }

    /// The same cells with no empty border.
    pub fn trimmed(&mut self, mut root: Root) -> Result<Root, EngineError> {
        while root.level > MIN_LEVEL {
            let quarters = self
                .store
                .children(root.id)
                .map(|child| self.store.children(child));
            if (0..4).any(|at| (0..4).any(|inner| inner != 3 - at && quarters[at][inner] != EMPTY))
            {
                break;
            }
            root = Root {
                id: self.join(from_fn(|at| quarters[at][3 - at]))?,
                level: root.level - 1,
                ..root
            };
        }
        Ok(root)
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        self.store.give_back(std::mem::take(&mut self.spares));
    }
}
