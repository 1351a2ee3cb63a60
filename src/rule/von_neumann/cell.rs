//! A cell with its four neighbours, and the questions that the three rules ask about them.

// The directions, which turn anticlockwise.
pub const EAST: u8 = 0;
pub const NORTH: u8 = 1;
pub const WEST: u8 = 2;
pub const SOUTH: u8 = 3;

/// One of the states 9 to 24.
#[derive(Clone, Copy)]
pub struct Arrow {
    pub direction: u8,
    pub is_special: bool,
    pub is_excited: bool,
}

impl Arrow {
    pub fn of(state: u8) -> Option<Self> {
        let number = state.checked_sub(9).filter(|&number| number < 16)?;
        Some(Self {
            direction: number % 4,
            is_excited: number & 4 != 0,
            is_special: number & 8 != 0,
        })
    }

    /// The state of a quiet arrow. A direction beyond the last goes round again.
    pub fn ordinary(direction: u8) -> u8 {
        9 + direction % 4
    }

    pub fn special(direction: u8) -> u8 {
        17 + direction % 4
    }

    /// The state of the same arrow, excited or quiet.
    pub fn with_signal(self, is_excited: bool) -> u8 {
        Self::ordinary(self.direction) + 4 * u8::from(is_excited) + 8 * u8::from(self.is_special)
    }
}

pub struct Cell {
    pub state: u8,
    /// By their direction from it.
    pub neighbors: [u8; 4],
}

impl Cell {
    pub const CONFLUENT: u8 = 25;
    pub const CROSSING_ACROSS: u8 = 29;
    pub const CROSSING_UP_AND_DOWN: u8 = 30;
    pub const CROSSING_ALL_WAYS: u8 = 31;

    pub fn new(state: u8, [_, north, _, west, east, _, south, _]: [u8; 8]) -> Self {
        let neighbors = [east, north, west, south];
        Self { state, neighbors }
    }

    /// Each neighbouring arrow, and whether it points at the cell. They come from west, south, east and north.
    fn arrows(&self) -> impl Iterator<Item = (u8, Arrow, bool)> {
        [WEST, SOUTH, EAST, NORTH].into_iter().filter_map(|side| {
            let arrow = Arrow::of(self.neighbors[usize::from(side)])?;
            Some((side, arrow, arrow.direction == (side + 2) % 4))
        })
    }

    /// The arrows that point at the cell.
    pub fn inputs(&self) -> impl Iterator<Item = Arrow> {
        self.arrows()
            .filter_map(|(_, arrow, points_in)| points_in.then_some(arrow))
    }

    /// The sides that have an arrow that does not point at the cell.
    pub fn outputs(&self) -> impl Iterator<Item = u8> {
        self.arrows()
            .filter_map(|(side, _, points_in)| (!points_in).then_some(side))
    }

    pub fn ordinary_inputs(&self) -> impl Iterator<Item = Arrow> {
        self.inputs().filter(|arrow| !arrow.is_special)
    }

    pub fn has_ordinary_signal(&self) -> bool {
        self.ordinary_inputs().any(|arrow| arrow.is_excited)
    }

    pub fn has_special_signal(&self) -> bool {
        self.inputs()
            .any(|arrow| arrow.is_special && arrow.is_excited)
    }

    /// Whether an excited arrow of the same kind points at this one, other than head on.
    pub fn is_signalled(&self, own: Arrow) -> bool {
        let head_on = (own.direction + 2) % 4;
        self.inputs().any(|arrow| {
            arrow.is_excited && arrow.is_special == own.is_special && arrow.direction != head_on
        })
    }

    /// Whether a confluent cell or a crossing fires at this arrow, other than from before it.
    pub fn is_fed(&self, own: Arrow) -> bool {
        (0..4).zip(self.neighbors).any(|(side, state)| {
            let fires = match state {
                27 | 28 | Self::CROSSING_ALL_WAYS => true,
                Self::CROSSING_ACROSS => side % 2 == EAST,
                Self::CROSSING_UP_AND_DOWN => side % 2 == NORTH,
                _ => false,
            };
            fires && side != own.direction
        })
    }

    /// Whether there are ordinary inputs, and all are excited.
    pub fn are_all_excited(&self) -> bool {
        self.has_ordinary_signal() && self.ordinary_inputs().all(|arrow| arrow.is_excited)
    }

    /// A confluent cell's next state: it fires two generations after its inputs.
    pub fn delayed(&self) -> u8 {
        let is_about_to_fire = matches!(self.state, 26 | 28);
        Self::CONFLUENT + u8::from(self.are_all_excited()) + 2 * u8::from(is_about_to_fire)
    }

    /// A crossing's next state: it fires along each axis on which a signal comes.
    pub fn crossed(&self) -> u8 {
        let has_signal = |axis| {
            self.ordinary_inputs()
                .any(|arrow| arrow.is_excited && arrow.direction % 2 == axis)
        };
        match (has_signal(EAST), has_signal(NORTH)) {
            (true, true) => Self::CROSSING_ALL_WAYS,
            (true, false) => Self::CROSSING_ACROSS,
            (false, true) => Self::CROSSING_UP_AND_DOWN,
            (false, false) => Self::CONFLUENT,
        }
    }
}
