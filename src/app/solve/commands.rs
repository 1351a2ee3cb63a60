//! Asking a question, steering its search, and accepting a solution.

use anyhow::Context as _;
use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::state::{Brush, Question, SOLVE_PANEL, Solving, Status, shown_solving};
use crate::analysis::{Aim, Puzzle};
use crate::app::base::{
    AddCommands, Entry, Notices, Panels, Section, Sessions, Settings, Topic, UserCommand, key,
    shift, shown_session,
};
use crate::app::editing::Painted;
use crate::app::playback::NoEarlierGeneration;
use crate::board::Pattern;
use crate::session::line;

/// A drawing with thin strokes needs this much room around it for a parent.
const FIRST_MARGIN: u32 = 3;

pub fn plugin(app: &mut App) {
    app.add_commands(Section::Timeline, [parent_entry()]);
    let solve = Entry::new(
        SolveCommand::InSelection,
        "Solve…",
        "Search the selection for a still life, an oscillator or a spaceship",
    );
    let solve = solve.only_if(|world| shown_session(world).selection().is_some());
    app.add_commands(Section::Phases, [solve.on(key(Key::P))]);
    app.add_observer(offer_parent).add_observer(paint);
}

fn parent_entry() -> Entry {
    let tooltip = "Search for a board that becomes this one";
    Entry::new(SolveCommand::Parent, "Find a parent", tooltip).on(shift(Key::P))
}

#[derive(Clone, Debug, PartialEq)]
pub enum SolveCommand {
    Parent,
    InSelection,
    Change(Question),
    UseBrush(Brush),
    Seek(Aim),
    Stop,
    Choose(usize),
    Accept,
    Close,
}

impl UserCommand for SolveCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
        match self {
            Self::Parent => {
                session.pause();
                let child = session.board().clone();
                let question = Question::Parent {
                    child,
                    generations: 1,
                    margin: FIRST_MARGIN,
                };
                open(question, world);
                Self::Seek(Aim::Another).apply(world)?;
            }
            Self::InSelection => {
                let area = session
                    .selection()
                    .context("select the box to search in first.")?;
                let mut puzzle = Puzzle::new(area);
                puzzle.rule = session.board().rule().clone();
                // This refuses a box that is too large, before its cells are listed.
                puzzle.solver()?;
                let live = session.board().live_cells().cropped(area);
                puzzle.alive = live.cells_by_block().map(|(cell, _)| cell).collect();
                session.select(None);
                open(Question::Cycle(puzzle), world);
            }
            Self::Close => drop(world.remove_resource::<Solving>()),
            Self::Accept => accept(world)?,
            _ if shown_solving(world).is_none() => {}
            Self::Change(question) => world.resource_mut::<Solving>().ask(question.clone()),
            Self::UseBrush(brush) => world.resource_mut::<Solving>().brush = *brush,
            Self::Seek(aim) => {
                world.resource_mut::<Solving>().progress.status = Status::Seeking(*aim)
            }
            Self::Stop => world.resource_mut::<Solving>().progress.status = Status::Waiting,
            Self::Choose(index) => world.resource_mut::<Solving>().progress.chosen = *index,
        }
        Ok(())
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Editing)
    }
}

fn open(question: Question, world: &mut World) {
    world.insert_resource(Solving {
        board: shown_session(world).board_id(),
        brush: Brush::Free,
        question,
        progress: default(),
    });
    world.resource_mut::<Panels>().bring_forward(SOLVE_PANEL);
    world.resource_mut::<Notices>().withdraw_news();
}

fn accept(world: &mut World) -> anyhow::Result<()> {
    let solving = shown_solving(world).context("nothing has been found yet.")?;
    let solution = solving
        .ghost()
        .context("nothing has been found yet.")?
        .clone();
    let question = solving.question.clone();
    let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
    match question {
        Question::Parent { child, .. } => {
            anyhow::ensure!(
                *session.board() == child,
                "the board has changed since the search."
            );
            session.set_board(solution);
        }
        Question::Cycle(puzzle) => {
            let before = session.board().live_cells().cropped(puzzle.area);
            let rest: Pattern = session.board().pattern().without(&before);
            session.set_cells(
                &session
                    .board()
                    .with_pattern(rest.overlaid(solution.pattern()))?,
            )?;
        }
    }
    world.remove_resource::<Solving>();
    Ok(())
}

fn offer_parent(_: On<NoEarlierGeneration>, settings: Res<Settings>, mut notices: ResMut<Notices>) {
    if !settings.is_embedded {
        notices.offer("This board has no earlier generation.", parent_entry());
    }
}

fn paint(stroke: On<Painted>, mut solving: If<ResMut<Solving>>) {
    let Question::Cycle(mut puzzle) = solving.question.clone() else {
        return;
    };
    for cell in line(stroke.from, stroke.to).filter(|&cell| puzzle.area.contains(cell)) {
        for (brush, cells) in [
            (Brush::Alive, &mut puzzle.alive),
            (Brush::Dead, &mut puzzle.dead),
        ] {
            if brush != solving.brush {
                cells.retain(|&other| other != cell);
            } else if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
    }
    solving.ask(Question::Cycle(puzzle));
}
