//! The library's view of analysis. Its types hide their fields, so that they can grow.

use std::fmt;

use crate::analysis::Object;
use crate::analysis::contents::catalog::Kind;
use crate::analysis::identity::describe::{Description, describe};
use crate::analysis::settling::settle::{Settling, try_settling};
use crate::board::Board;
use crate::engine::Stop;
use crate::geometry::Point;
use crate::slices::{finish, run_until};

impl Board {
    /// Says what the board is, taken as one pattern. It is watched for a repeat for up to
    /// `max_period` generations.
    ///
    /// ```
    /// use petri_life::{Document, Point};
    ///
    /// let (document, _) = Document::parse("x = 3, y = 3\nbo$2bo$3o!")?;
    /// let glider = document.board.identify(1000)?;
    /// assert_eq!(glider.name(), Some("glider"));
    /// assert_eq!(glider.apgcode(), Some("xq4_153"));
    /// assert_eq!(glider.period(), Some(4));
    /// assert_eq!(glider.displacement(), Some(Point::new(1, 1)));
    /// assert_eq!(glider.to_string(), "A period-4 spaceship, c/4 diagonal: the glider.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board has more than two million live cells, or cannot be advanced.
    pub fn identify(&self, max_period: u64) -> Result<Identity, AnalysisError> {
        finish(Identity::of(self, max_period))
    }

    /// Like [`Self::identify`], but gives `None` if `stop` falls due first.
    pub fn identify_until(
        &self,
        max_period: u64,
        stop: &Stop,
    ) -> Result<Option<Identity>, AnalysisError> {
        run_until(Identity::of(self, max_period), stop).transpose()
    }

    /// Runs the board until it settles, and counts its objects. One that has not settled within
    /// `limit` generations is counted as it is then, so a limit of 0 counts it as it stands.
    ///
    /// ```
    /// use petri_life::Document;
    ///
    /// let (r_pentomino, _) = Document::parse("x = 3, y = 3\nb2o$2o$bo!")?;
    /// let census = r_pentomino.board.census(100_000)?;
    /// assert_eq!(census.settled_at(), Some(1103));
    ///
    /// let commonest = &census.objects()[0];
    /// assert_eq!(commonest.name(), Some("block"));
    /// assert_eq!(commonest.apgcode(), Some("xs4_33"));
    /// assert_eq!(commonest.count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Under a long-range rule; on a grid other than a plane or a plain torus; if the board comes
    /// to have more than two million live cells; or if it cannot be advanced.
    pub fn census(&self, limit: u128) -> Result<Census, AnalysisError> {
        finish(Census::of(self, limit))
    }

    /// Like [`Self::census`], but gives `None` if `stop` falls due first.
    pub fn census_until(&self, limit: u128, stop: &Stop) -> Result<Option<Census>, AnalysisError> {
        run_until(Census::of(self, limit), stop).transpose()
    }
}

/// What [`Board::identify`] found. It displays as a sentence or two, whose wording may change.
#[derive(Clone, Debug)]
pub struct Identity(Description);

impl Identity {
    async fn of(board: &Board, max_period: u64) -> Result<Self, AnalysisError> {
        let description = describe(board, max_period, &mut |_| {}).await;
        description.map(Self).map_err(AnalysisError)
    }

    /// The period with which the whole board repeats, now or later. A gun never does.
    pub fn period(&self) -> Option<u64> {
        Some(self.0.cycle()?.motion.period)
    }

    /// How far it moves in that period.
    pub fn displacement(&self) -> Option<Point> {
        Some(self.0.cycle()?.motion.displacement)
    }

    /// Catagolue's code for the still life, oscillator or spaceship that it is or becomes.
    pub fn apgcode(&self) -> Option<&str> {
        self.0.cycle()?.apgcode.as_deref()
    }

    /// Its common name, or else that of what it becomes. A later release may know more names.
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What [`Board::census`] counted.
#[derive(Clone, Debug)]
pub struct Census {
    settling: Settling,
    objects: Vec<ObjectCount>,
}

impl Census {
    async fn of(board: &Board, limit: u128) -> Result<Self, AnalysisError> {
        let settling = try_settling(board, limit, &mut |_| {}).await;
        let settling = settling.map_err(AnalysisError)?;
        let kinds = settling.census.kinds.iter().cloned();
        Ok(Self {
            objects: kinds.map(ObjectCount).collect(),
            settling,
        })
    }

    /// The first generation with only still lifes, oscillators and spaceships that never collide.
    pub fn settled_at(&self) -> Option<u128> {
        let is_settled = self.settling.census.is_settled();
        is_settled.then_some(self.settling.generation)
    }

    /// Each kind of object, the commonest first. Cells that are still active are in none.
    pub fn objects(&self) -> &[ObjectCount] {
        &self.objects
    }

    /// The board in the generation that was counted.
    pub fn board(&self) -> &Board {
        &self.settling.board
    }

    /// Each object with its place on [`Self::board`], from top to bottom.
    ///
    /// ```
    /// let census = petri_life::Document::parse("2o$2o5$9b3o!")?.0.board.census(0)?;
    /// let lower = &census.places()[1];
    /// assert_eq!(census.objects()[lower.kind].name(), Some("blinker"));
    /// assert_eq!(lower.bounds, petri_life::Rect::new(9, 6, 3, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn places(&self) -> &[Object] {
        &self.settling.census.objects
    }
}

/// The objects of a [`Census`] that are the same but for their place, phase and orientation.
#[derive(Clone, Debug)]
pub struct ObjectCount(Kind);

impl ObjectCount {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.0.count as u64
    }

    /// The period of each.
    pub fn period(&self) -> u64 {
        self.0.period
    }

    /// Catagolue's code for them. A gun has none, nor has anything under a rule that is not isotropic.
    pub fn apgcode(&self) -> Option<&str> {
        self.0.apgcode.as_deref()
    }

    /// Their common name. A later release may know more names.
    pub fn name(&self) -> Option<&str> {
        self.0.name
    }
}

/// Why a board could not be identified or counted. Its message gives the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct AnalysisError(crate::analysis::AnalysisError);
