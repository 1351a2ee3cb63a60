//! The library's methods for building with objects.

use super::find::{Match, find};
use super::measure::{Measurement, measure};
use super::parts::{PartCount, parts};
use super::replace::replaced;
use super::rewind::rewound;
use super::sweep::{Collision, sweep};
use crate::analysis::public::AnalysisError;
use crate::board::Board;
use crate::engine::Stop;
use crate::geometry::{Point, Rect, Turn};
use crate::slices::{finish, run_until};

impl Board {
    /// Every place where the live cells of `part` are alive, and all others that touch them are dead.
    ///
    /// The part is sought under this board's rule, in each orientation that the rule allows and, if
    /// it repeats, in each phase. The same cells count once, and marks and trails are ignored. The
    /// matches come by their top, and then by their left.
    ///
    /// ```
    /// # use petri_life::Document;
    /// let ash = Document::built_in("r-pentomino")?.board.advanced(1103)?;
    /// let gliders = ash.find(&Document::built_in("glider")?.board)?;
    /// assert_eq!(gliders.len(), 6);
    /// assert_eq!(gliders[0].cells().count(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the part is empty, has a state that the rule lacks, or has over a million cells in all
    /// its phases and orientations; or if there are over a million matches.
    pub fn find(&self, part: &Self) -> Result<Vec<Match>, AnalysisError> {
        finish(find(self, part)).map_err(AnalysisError)
    }

    /// Like [`Self::find`], but gives `None` if `stop` falls due first.
    pub fn find_until(
        &self,
        part: &Self,
        stop: &Stop,
    ) -> Result<Option<Vec<Match>>, AnalysisError> {
        run_until(find(self, part), stop)
            .transpose()
            .map_err(AnalysisError)
    }

    /// The board with `other` in place of each of these matches. `other` is given where it should
    /// lie beside the part that was sought, and is advanced, turned and moved as each match is.
    ///
    /// ```
    /// # use petri_life::{Board, Document};
    /// let ash = Document::built_in("r-pentomino")?.board.advanced(1103)?;
    /// let gliders = ash.find(&Document::built_in("glider")?.board)?;
    /// let without_gliders = ash.replaced(&gliders, &Board::default())?;
    /// assert_eq!(without_gliders.population().to_u128(), Some(116 - 6 * 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a new cell would lie off the grid or has a state that the rule lacks, or if there would
    /// be over ten million of them.
    pub fn replaced(&self, matches: &[Match], other: &Self) -> Result<Self, AnalysisError> {
        finish(replaced(self, matches, other)).map_err(AnalysisError)
    }

    /// Like [`Self::replaced`], but gives `None` if `stop` falls due first.
    pub fn replaced_until(
        &self,
        matches: &[Match],
        other: &Self,
        stop: &Stop,
    ) -> Result<Option<Self>, AnalysisError> {
        run_until(replaced(self, matches, other), stop)
            .transpose()
            .map_err(AnalysisError)
    }

    /// The board `generations` earlier, if it is made of still lifes, oscillators and spaceships
    /// that have not met in that time. The result is proved by running it forwards.
    ///
    /// Its generation stops at 0, or at 1 where a rule with B0 needs an odd one. Marks and trails
    /// stay where they are.
    ///
    /// ```
    /// # use petri_life::{Document, Point};
    /// let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// assert_eq!(glider.rewound(40)?, glider.translated(Point::new(-10, -10))?);
    /// assert!(Document::built_in("r-pentomino")?.board.rewound(1).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If some cells do not repeat, or objects would have met; the message says where or when. Or
    /// if the board has over two million live cells, or one would leave the grid.
    pub fn rewound(&self, generations: u128) -> Result<Self, AnalysisError> {
        finish(rewound(self, generations)).map_err(AnalysisError)
    }

    /// Like [`Self::rewound`], but gives `None` if `stop` falls due first.
    pub fn rewound_until(
        &self,
        generations: u128,
        stop: &Stop,
    ) -> Result<Option<Self>, AnalysisError> {
        run_until(rewound(self, generations), stop)
            .transpose()
            .map_err(AnalysisError)
    }

    /// The library's circuit parts that the board holds, the commonest first.
    ///
    /// ```
    /// let parts = petri_life::Document::built_in("snark-loop")?.board.parts()?;
    /// assert_eq!((parts[0].name, parts[0].matches.len()), ("Snark", 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are over a million of one part.
    pub fn parts(&self) -> Result<Vec<PartCount>, AnalysisError> {
        finish(parts(self)).map_err(AnalysisError)
    }

    /// Like [`Self::parts`], but gives `None` if `stop` falls due first.
    pub fn parts_until(&self, stop: &Stop) -> Result<Option<Vec<PartCount>>, AnalysisError> {
        run_until(parts(self), stop)
            .transpose()
            .map_err(AnalysisError)
    }

    /// The lane of a spaceship, the spacing of two, or the delay and repeat time of a circuit that
    /// has one signal on its way in. There is none for any other board, or one of over 5,000 cells.
    ///
    /// ```
    /// let snark = petri_life::Document::built_in("snark")?.board;
    /// let circuit = snark.measure()?.and_then(|measurement| measurement.circuit);
    /// assert_eq!(circuit.and_then(|circuit| circuit.repeat_time), Some(43));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Under a rule that has no [census](Self::census).
    pub fn measure(&self) -> Result<Option<Measurement>, AnalysisError> {
        finish(measure(self)).map_err(AnalysisError)
    }

    /// Like [`Self::measure`], but gives `None` if `stop` falls due first.
    pub fn measure_until(&self, stop: &Stop) -> Result<Option<Option<Measurement>>, AnalysisError> {
        run_until(measure(self), stop)
            .transpose()
            .map_err(AnalysisError)
    }

    /// Tries `ship` on every lane and at every timing that meets this board. Gives the distinct
    /// results, the cleanest first.
    ///
    /// ```
    /// # use petri_life::Document;
    /// let block = Document::built_in("block")?.board;
    /// let collisions = block.sweep(&Document::built_in("glider")?.board)?;
    /// assert!(collisions[0].result.objects().is_empty());
    /// assert!(collisions.iter().any(|collision| collision.name == Some("honey farm")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `ship` is none, if the board is empty or has cells that do not repeat, if there are over
    /// 100,000 placings, or as for [`Self::census`].
    pub fn sweep(&self, ship: &Self) -> Result<Vec<Collision>, AnalysisError> {
        finish(sweep(self, ship)).map_err(AnalysisError)
    }

    /// Like [`Self::sweep`], but gives `None` if `stop` falls due first.
    pub fn sweep_until(
        &self,
        ship: &Self,
        stop: &Stop,
    ) -> Result<Option<Vec<Collision>>, AnalysisError> {
        run_until(sweep(self, ship), stop)
            .transpose()
            .map_err(AnalysisError)
    }
}

impl Match {
    /// The smallest rectangle around its cells. On a torus this may stick out over the seam.
    pub fn bounds(&self) -> Rect {
        self.pose.bounds.translated(self.place)
    }

    /// Its live cells, which are always on the grid.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let live = self.pose.cells.iter().filter(|cell| cell.state != 0);
        live.map(|cell| self.topology.wrapped(self.place + cell.point))
    }

    /// By how many generations the part is advanced to look like this, before it is turned.
    pub fn phase(&self) -> u64 {
        self.pose.phase
    }

    /// How the part is then turned. There is none for a turn that only hexagons or triangles have.
    pub fn turn(&self) -> Option<Turn> {
        self.pose.orientation.turn()
    }
}

/// As in the JSON of `petri find`.
impl serde::Serialize for Match {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Json {
            #[serde(flatten)]
            bounds: Rect,
            phase: u64,
            turn: Option<Turn>,
        }
        let json = Json {
            bounds: self.bounds(),
            phase: self.phase(),
            turn: self.turn(),
        };
        json.serialize(serializer)
    }
}
