//! The library's view of analysis. Its types hide their fields, so that they can grow.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::analysis::Object;
use crate::analysis::contents::catalog::Kind;
use crate::analysis::identity::describe::{Description, describe};
use crate::analysis::settling::caches::Caches;
use crate::analysis::settling::settle::{Settling, try_settling_with};
use crate::board::Board;
use crate::engine::Stop;
use crate::geometry::Point;
use crate::rule::Rule;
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
    /// Under a triangular or Margolus rule, or beyond range 15; on a grid other than a plane or a
    /// plain torus; if the board comes to have more than two million live cells; or if it cannot be
    /// advanced.
    pub fn census(&self, limit: u128) -> Result<Census, AnalysisError> {
        finish(Census::of(self, limit, &mut None))
    }

    /// Like [`Self::census`], but gives `None` if `stop` falls due first.
    pub fn census_until(&self, limit: u128, stop: &Stop) -> Result<Option<Census>, AnalysisError> {
        CensusTaker::default().census(self, limit, stop)
    }
}

/// Takes one census after another, and remembers the objects that it has met. On small boards that
/// makes it several times as fast as [`Board::census`], with the same answers.
///
/// ```
/// use petri_life::{CensusTaker, Soup, Stop};
///
/// let mut taker = CensusTaker::default();
/// for seed in 0..10 {
///     let soup = Soup { width: 8, height: 8, seed, ..Soup::default() }.board(Default::default())?;
///     let census = taker.census(&soup, 100_000, &Stop::default())?;
///     assert!(census.is_some_and(|census| census.settled_at().is_some()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct CensusTaker {
    caches: Option<Caches>,
}

impl CensusTaker {
    /// Like [`Board::census_until`].
    pub fn census(
        &mut self,
        board: &Board,
        limit: u128,
        stop: &Stop,
    ) -> Result<Option<Census>, AnalysisError> {
        run_until(Census::of(board, limit, &mut self.caches), stop).transpose()
    }
}

impl fmt::Debug for CensusTaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CensusTaker").finish_non_exhaustive()
    }
}

/// What [`Board::identify`] found. It displays as a sentence or two, whose wording may change.
/// With `{:#}` every fact follows, as from `petri identify`. It serializes as that command's JSON.
///
/// ```
/// let blinker = petri_life::Document::built_in("blinker")?.board;
/// let json = serde_json::to_value(blinker.identify(100)?)?;
/// assert_eq!(json["kind"], "oscillator");
/// assert_eq!(json["heat"], 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Identity {
    description: Description,
    rule: Rule,
}

impl Identity {
    async fn of(board: &Board, max_period: u64) -> Result<Self, AnalysisError> {
        let description = describe(board, max_period, &mut |_| {}).await;
        Ok(Self {
            description: description.map_err(AnalysisError)?,
            rule: board.rule().clone(),
        })
    }

    /// The period with which the whole board repeats, now or later. A gun never does.
    pub fn period(&self) -> Option<u64> {
        Some(self.description.cycle()?.motion.period)
    }

    /// How far it moves in that period.
    pub fn displacement(&self) -> Option<Point> {
        Some(self.description.cycle()?.motion.displacement)
    }

    /// Catagolue's code for the still life, oscillator or spaceship that it is or becomes.
    pub fn apgcode(&self) -> Option<&str> {
        self.description.cycle()?.apgcode.as_deref()
    }

    /// Its common name, or else that of what it becomes. A later release may know more names.
    pub fn name(&self) -> Option<&str> {
        self.description.name()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            f.write_str(self.description.full_text().trim_end())
        } else {
            self.description.fmt(f)
        }
    }
}

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.description.json(&self.rule).serialize(serializer)
    }
}

/// What [`Board::census`] counted. It displays as a sentence or two, and with `{:#}` a line follows
/// for each kind of object, as from `petri census`. It serializes as that command's JSON.
#[derive(Clone, Debug)]
pub struct Census {
    settling: Settling,
    objects: Vec<ObjectCount>,
}

impl Census {
    /// It starts from the `kept` caches, and leaves there those that the next may use.
    pub(super) async fn of(
        board: &Board,
        limit: u128,
        kept: &mut Option<Caches>,
    ) -> Result<Self, AnalysisError> {
        let mut caches = Caches::kept_or_new(kept, board.rule()).map_err(AnalysisError)?;
        let settling = try_settling_with(&mut caches, board, limit, &mut |_| {}).await;
        let settling = settling.map_err(AnalysisError)?;
        // The caches would not say again that a limit had been met, nor do they weigh emitters.
        let census = &settling.census;
        if census.limit.is_none() && census.emitters().next().is_none() {
            *kept = Some(caches);
        }
        let on_plane = board.rule().on_plane();
        let count_of = |kind: &Kind| ObjectCount {
            kind: kind.clone(),
            rule: on_plane.clone(),
        };
        Ok(Self {
            objects: census.kinds.iter().map(count_of).collect(),
            settling,
        })
    }

    pub(super) fn contents(&self) -> &super::Census {
        &self.settling.census
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.settling.census.kinds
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

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            f.write_str(self.settling.full_text().trim_end())
        } else {
            f.write_str(&self.settling.headline())
        }
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.settling.json().serialize(serializer)
    }
}

/// The objects of a [`Census`] that are the same but for their place, phase and orientation.
#[derive(Clone, Debug)]
pub struct ObjectCount {
    kind: Kind,
    rule: Rule,
}

impl ObjectCount {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.kind.count as u64
    }

    /// The period of each.
    pub fn period(&self) -> u64 {
        self.kind.period
    }

    /// Catagolue's code for them. A gun has none, nor has anything under a rule that is not isotropic.
    pub fn apgcode(&self) -> Option<&str> {
        self.kind.apgcode.as_deref()
    }

    /// Their common name. A later release may know more names.
    pub fn name(&self) -> Option<&str> {
        self.kind.name
    }

    /// The name, or else a description such as "17-cell still life".
    pub fn label(&self) -> String {
        self.kind.label()
    }

    /// One of them alone on the infinite plane, in the same phase and orientation in every census.
    ///
    /// ```
    /// let census = petri_life::Document::built_in("r-pentomino")?.board.census(2000)?;
    /// let blocks = &census.objects()[0];
    /// assert_eq!(census.board().find(&blocks.board())?.len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(&self) -> Board {
        let board = Board::new(self.kind.shape.clone(), self.rule.clone(), 0);
        board.expect("the shape lies around the origin, and has only the rule's states")
    }
}

/// Why a board could not be identified, counted, searched or rewound. Its message gives the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct AnalysisError(pub(super) crate::analysis::AnalysisError);
