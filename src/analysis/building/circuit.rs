//! What a reflector, a conduit or an eater does to its signal, and how soon it can do that again.
//!
//! A signal is a spaceship or a Herschel. The rest of the board, the *part*, must repeat alone, and
//! be whole again when the signal has passed. A Herschel that comes out is taken away, as the next
//! conduit would take it.

use std::fmt;

use serde::Serialize;

use super::apart::{is_ship, pattern_at, pieces_of};
use super::find::{Match, PartSearch};
use super::flight::{Flight, Spacing};
use crate::analysis::AnalysisError;
use crate::analysis::identity::watch::{Watcher, own_motion};
use crate::analysis::pieces::cell_rule::LIFE;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::analysis::settling::settle::settle;
use crate::board::{Board, Document, Pattern};
use crate::engine::Engine;
use crate::slices::advanced;

/// The longest that a signal may take to reach the part and to leave it, and the part's longest period.
const MAX_TIME: u128 = 4000;
const MAX_PERIOD: u64 = 256;
/// A Herschel must come out by then.
const MAX_CONDUIT_TIME: u128 = 1000;
/// No repeat time is sought above this.
const MAX_REPEAT_TIME: u128 = 1500;

/// What a part does to a signal. See [`Board::measure`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Circuit {
    /// What goes in, such as "glider" or "Herschel".
    pub input: String,
    /// The spaceships that come out.
    pub ships: Vec<Flight>,
    /// If one ship goes in and one comes out, how the second lies to the first. Its lag is the delay.
    pub reflection: Option<Spacing>,
    /// Whether a reflected ship is of the same colour as before.
    pub keeps_color: Option<bool>,
    /// After how many generations a Herschel comes out, if one does.
    pub herschel_after: Option<u128>,
    /// The least time from one signal to the next that works, as do all longer ones.
    pub repeat_time: Option<u128>,
}

/// The signal is `ship`, or with none the board's one Herschel.
pub async fn circuit(
    now: &Board,
    ship: Option<&PeriodicPiece>,
    runner: &mut PieceRunner,
) -> Result<Option<Circuit>, AnalysisError> {
    let herschel = Document::built_in("herschel").map(|document| document.board);
    let herschels = match herschel {
        Ok(herschel) if runner.rule.is_like(&LIFE) => Some(PartSearch::new(now, &herschel).await?),
        _ => None,
    };
    let signal = match (ship, &herschels) {
        (Some(ship), _) => pattern_at(std::slice::from_ref(ship), 0, Topology::Plane).await,
        (None, Some(herschels)) => match &herschels.run(now).await?[..] {
            [only] => only.pattern(),
            _ => return Ok(None),
        },
        (None, None) => return Ok(None),
    };
    let part = now.with_pattern(now.pattern().without(&signal))?;
    let Some(motion) = own_motion(&part, &runner.rule, MAX_PERIOD).await? else {
        return Ok(None);
    };
    let bench = Bench {
        part,
        period: motion.period.into(),
        ship,
        signal,
    };
    let Some(passage) = bench.passage(now, herschels, runner).await? else {
        return Ok(None);
    };

    let input = match ship {
        Some(ship) => Some(Flight::of(ship, &runner.rule).await),
        None => None,
    };
    let mut ships = Vec::new();
    for output in &passage.ships {
        ships.push(
            Flight::of(output, &runner.rule)
                .await
                .delayed(passage.end as i128),
        );
    }
    let reflected = match (&input, &ships[..], &passage.herschel) {
        (Some(input), [output], None) => Some((input, output)),
        _ => None,
    };
    let middle = bench
        .part
        .bounds()
        .map(|bounds| bounds.center())
        .unwrap_or_default();
    Ok(Some(Circuit {
        reflection: reflected.map(|(input, output)| Spacing::between(input, output, middle)),
        keeps_color: reflected
            .filter(|(input, output)| input.label == output.label)
            .and_then(|(input, output)| Some(input.color()? == output.color()?)),
        herschel_after: passage.herschel.as_ref().map(|(time, _)| *time),
        repeat_time: bench.repeat_time(&passage, runner).await?,
        input: input.map_or("Herschel".to_owned(), |flight| flight.label),
        ships,
    }))
}

struct Bench<'a> {
    part: Board,
    period: u128,
    ship: Option<&'a PeriodicPiece>,
    signal: Pattern,
}

/// What one signal does. Times are counted from the start.
struct Passage {
    /// When a Herschel is taken away, and its cells.
    herschel: Option<(u128, Pattern)>,
    /// From this time on the part is whole, and the ships are leaving it.
    end: u128,
    ships: Vec<PeriodicPiece>,
}

enum Event {
    Add(Pattern),
    TakeAway(Pattern),
}

impl Bench<'_> {
    async fn passage(
        &self,
        start: &Board,
        herschels: Option<PartSearch>,
        runner: &mut PieceRunner,
    ) -> Result<Option<Passage>, AnalysisError> {
        // A Herschel that is left in a conduit wrecks it, so this finds only passages without one.
        if let Some(passage) = self.ending(start, runner).await? {
            let is_a_miss = passage.end == 0;
            return Ok((!is_a_miss).then_some(passage));
        }
        let Some(herschels) = herschels else {
            return Ok(None);
        };
        let mut ignore = |_: &mut dyn Engine| {};
        let mut watcher = Watcher::new(&LIFE, &mut ignore)?;
        watcher.load(start)?;
        for time in 1..=MAX_CONDUIT_TIME {
            let board = watcher.step().await?;
            for cells in herschels.run(&board).await?.iter().map(Match::pattern) {
                let rest = board.with_pattern(board.pattern().without(&cells))?;
                if let Some(passage) = self.ending(&rest, runner).await? {
                    let herschel = Some((time, cells));
                    return Ok(Some(Passage {
                        herschel,
                        ..passage
                    }));
                }
            }
        }
        Ok(None)
    }

    /// How a board ends, if that is with the part whole and nothing else but spaceships.
    async fn ending(
        &self,
        board: &Board,
        runner: &mut PieceRunner,
    ) -> Result<Option<Passage>, AnalysisError> {
        let Some(settled) = settle(board, MAX_TIME).await? else {
            return Ok(None);
        };
        let cells = runner.rule.acting_cells(settled.board.pattern());
        let pieces = pieces_of(
            &board
                .with_pattern(cells)?
                .with_generation(settled.generation),
            runner,
        )
        .await;
        let (ships, rest): (Vec<_>, Vec<_>) =
            pieces.unwrap_or_default().into_iter().partition(is_ship);
        let end = settled.generation - self.part.generation();
        let is_whole =
            pattern_at(&rest, 0, Topology::Plane).await == self.part_after(end, runner).await?;
        Ok(is_whole.then_some(Passage {
            herschel: None,
            end,
            ships,
        }))
    }

    async fn part_after(&self, time: u128, runner: &PieceRunner) -> Result<Pattern, AnalysisError> {
        let later = advanced(&self.part, time % self.period).await?;
        Ok(runner.rule.acting_cells(later.pattern()))
    }

    /// Tries every gap that suits the part's period, from one that is surely long enough downwards.
    async fn repeat_time(
        &self,
        passage: &Passage,
        runner: &PieceRunner,
    ) -> Result<Option<u128>, AnalysisError> {
        let longest = (passage.end + 100)
            .min(MAX_REPEAT_TIME)
            .div_ceil(self.period);
        let mut least = None;
        for periods in (1..=longest).rev() {
            if !self
                .passes_two(periods * self.period, passage, runner)
                .await?
            {
                break;
            }
            least = Some(periods * self.period);
        }
        Ok(least)
    }

    /// Whether a second signal, `gap` generations after the first, does just what that one does.
    async fn passes_two(
        &self,
        gap: u128,
        passage: &Passage,
        runner: &PieceRunner,
    ) -> Result<bool, AnalysisError> {
        let mut events = vec![(0, Event::Add(self.signal.clone()))];
        events.push(match self.ship {
            // A ship cannot appear from nowhere, so it follows the first from the start.
            Some(ship) => {
                let behind =
                    pattern_at(std::slice::from_ref(ship), -(gap as i128), Topology::Plane);
                (0, Event::Add(behind.await))
            }
            None => (gap, Event::Add(self.signal.clone())),
        });
        if let Some((time, cells)) = &passage.herschel {
            events.extend([*time, time + gap].map(|time| (time, Event::TakeAway(cells.clone()))));
        }
        events.sort_by_key(|(time, _)| *time);

        let mut board = self.part.clone();
        let start = board.generation();
        for (time, event) in events {
            board = advanced(&board, start + time - board.generation()).await?;
            let cells = runner.rule.acting_cells(board.pattern());
            board = board.with_pattern(match event {
                Event::Add(new) => cells.overlaid(&new),
                Event::TakeAway(old) if old.without(&cells).is_empty() => cells.without(&old),
                Event::TakeAway(_) => return Ok(false),
            })?;
        }
        let end = passage.end + gap;
        board = advanced(&board, start + end - board.generation()).await?;
        let firsts = pattern_at(&passage.ships, gap as i128, Topology::Plane).await;
        let seconds = pattern_at(&passage.ships, 0, Topology::Plane).await;
        let expected = self
            .part_after(end, runner)
            .await?
            .overlaid(&firsts)
            .overlaid(&seconds);
        Ok(runner.rule.acting_cells(board.pattern()) == expected)
    }
}

impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut outputs = Vec::new();
        outputs.extend(
            self.herschel_after
                .map(|time| format!("Herschel after {time}")),
        );
        outputs.extend(self.ships.iter().map(|ship| ship.label.clone()));
        let mut facts = vec![match outputs.is_empty() {
            true => format!("eats a {}", self.input),
            false => format!("{} to {}", self.input, outputs.join(" and ")),
        }];
        if let Some(reflection) = self.reflection {
            facts.push(format!("turned {}°", reflection.angle));
            facts.extend(reflection.lanes_in_words());
            facts.push(format!("delay {}", reflection.lag));
        }
        facts.extend(
            self.keeps_color
                .map(|keeps| format!("{} colour", if keeps { "same" } else { "other" })),
        );
        facts.extend(self.repeat_time.map(|time| format!("repeat time {time}")));
        f.write_str(&facts.join(", "))
    }
}
