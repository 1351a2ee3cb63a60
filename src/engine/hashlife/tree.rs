//! The root of the universe: made from a pattern, padded for a step, and turned back.

use foldhash::{HashMap, HashMapExt as _};

use super::leaves::LeafKind;
use super::store::{EMPTY, Id, Store, opposite};
use crate::board::{Frame, LEAF_LEVEL, MAX_PLANES, Node, Pattern};
use crate::engine::EngineError;
use crate::engine::pages::Refused;
use crate::geometry::Point;
use crate::memory;

/// A root never shrinks below this, so that its grandchildren exist.
const MIN_LEVEL: u8 = LEAF_LEVEL + 1;

/// While a pattern is made, the system is asked for memory for this many nodes at a time.
const NODES_PER_REQUEST: usize = 1 << 12;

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
    pub fn from_pattern(
        store: &mut Store,
        leaves: &dyn LeafKind,
        pattern: &Pattern,
    ) -> Result<Self, EngineError> {
        let frame = Frame {
            level: pattern.frame().level.max(MIN_LEVEL),
            ..pattern.frame()
        };
        let planes = pattern.planes_in(frame);
        let id = if let [only] = &planes[..] {
            import(store, leaves, [only], frame.level, &mut HashMap::new())?
        } else {
            let planes: [&Node; MAX_PLANES] =
                std::array::from_fn(|plane| planes.get(plane).unwrap_or(&Node::Empty));
            import(store, leaves, planes, frame.level, &mut HashMap::new())?
        };
        Ok(Self {
            id,
            level: frame.level,
            center: frame.rect().center(),
        })
    }

    pub fn to_pattern(
        self,
        store: &Store,
        leaves: &dyn LeafKind,
        planes: usize,
    ) -> Result<Pattern, EngineError> {
        let export = |plane| {
            let mut exporter = Exporter {
                store,
                leaves,
                plane,
                seen: HashMap::new(),
            };
            exporter.node(self.id, self.level)
        };
        let planes = (0..planes).map(export).collect::<Result<_, Refused>>();
        let planes = planes.map_err(|Refused| store.refusal())?;
        let half = 1 << (self.level - 1);
        let frame = Frame {
            corner: self.center - Point::new(half, half),
            level: self.level,
        };
        Ok(Pattern::from_planes(planes, frame))
    }

    /// The same cells in the middle of a square of `level`.
    pub fn padded(mut self, store: &mut Store, level: u8) -> Result<Self, EngineError> {
        while self.level < level {
            let mut quarters = store.children(self.id);
            for (place, quarter) in quarters.iter_mut().enumerate() {
                let mut larger = [EMPTY; 4];
                larger[opposite(place)] = *quarter;
                *quarter = store.join(larger)?;
            }
            self.id = store.join(quarters)?;
            self.level += 1;
        }
        Ok(self)
    }

    /// The same cells with no empty border.
    pub fn trimmed(mut self, store: &mut Store) -> Result<Self, EngineError> {
        while self.level > MIN_LEVEL {
            let mut middle = [EMPTY; 4];
            for (place, quarter) in store.children(self.id).into_iter().enumerate() {
                let mut border = store.children(quarter);
                middle[place] = border[opposite(place)];
                border[opposite(place)] = EMPTY;
                if border != [EMPTY; 4] {
                    return Ok(self);
                }
            }
            self.id = store.join(middle)?;
            self.level -= 1;
        }
        Ok(self)
    }
}

/// Adds a square of a pattern, which has a node in each plane. `seen` is keyed by their addresses.
fn import<const PLANES: usize>(
    store: &mut Store,
    leaves: &dyn LeafKind,
    planes: [&Node; PLANES],
    level: u8,
    seen: &mut HashMap<[usize; PLANES], Id>,
) -> Result<Id, EngineError> {
    let addresses = planes.map(Node::address);
    if addresses == [0; PLANES] {
        return Ok(EMPTY);
    }
    if let Some(&id) = seen.get(&addresses) {
        return Ok(id);
    }
    let id = if level == LEAF_LEVEL {
        let rows = planes.map(|plane| *plane.rows());
        let last_used = planes.iter().rposition(|plane| !plane.is_empty());
        leaves.import(store, &rows[..=last_used.unwrap_or(0)])?
    } else {
        let mut quad = [EMPTY; 4];
        for (place, child) in quad.iter_mut().enumerate() {
            let quarter = planes.map(|plane| &plane.children()[place]);
            *child = import(store, leaves, quarter, level - 1, seen)?;
        }
        store.join(quad)?
    };
    seen.insert(addresses, id);
    Ok(id)
}

/// Makes one plane of a pattern.
struct Exporter<'a> {
    store: &'a Store,
    leaves: &'a dyn LeafKind,
    plane: usize,
    seen: HashMap<Id, Node>,
}

impl Exporter<'_> {
    fn node(&mut self, id: Id, level: u8) -> Result<Node, Refused> {
        if id == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = self.seen.get(&id) {
            return Ok(node.clone());
        }
        let node = if level == LEAF_LEVEL {
            Node::leaf(self.leaves.export(self.store, id, self.plane))
        } else {
            let mut children: [Node; 4] = Default::default();
            for (child, id) in children.iter_mut().zip(self.store.children(id)) {
                *child = self.node(id, level - 1)?;
            }
            Node::branch(children)
        };
        self.seen.try_reserve(1).map_err(|_| Refused)?;
        self.seen.insert(id, node.clone());
        let is_request_due = self.seen.len().is_multiple_of(NODES_PER_REQUEST);
        if is_request_due && !memory::has_room_for(NODES_PER_REQUEST * Node::LEAF_BYTES) {
            return Err(Refused);
        }
        Ok(node)
    }
}
