//! Starting a search, stepping through its matches, and replacing them.

use anyhow::Context as _;
use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::state::{FIND_PANEL, Finding, Replacement};
use crate::analysis::{find, replaced};
use crate::app::base::{
    AddCommands, CommandContext, Entry, JobResult, Panels, Section, Sessions, Topic, UserCommand,
    ctrl, key, shift,
};
use crate::board::{Board, grouped};
use crate::jobs::{Activity, SessionId};
use crate::session::ClockHold;

/// Stepping to a match zooms in at least this far, if the match then fits.
const LEGIBLE_ZOOM: f64 = 3.0;

pub fn plugin(app: &mut App) {
    use FindCommand::*;
    let start = Entry::new(
        InHand,
        "Find and replace",
        "Find every copy of the selection, or of the pattern on the pointer",
    );
    let steps = [
        Entry::new(Next, "Next match", "Look at the next copy").on(key(Key::G)),
        Entry::new(Previous, "Previous match", "Look at the copy before").on(shift(Key::G)),
    ];
    app.add_commands(Section::Finding, [start.on(ctrl(Key::E))]);
    app.add_commands(
        Section::Finding,
        steps.map(|entry| entry.only_if(World::contains_resource::<Finding>)),
    );
}

#[derive(Clone, Debug, PartialEq)]
pub enum FindCommand {
    /// Finds the floating cells, or if there are none the selection.
    InHand,
    Like(Board),
    Close,
    Next,
    Previous,
    /// With no replacement, these two delete.
    ReplaceOne,
    ReplaceAll,
    ForgetReplacement,
}

impl UserCommand for FindCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        match self {
            Self::InHand => {
                let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
                session.put_back_selection();
                let part = session.part(session.part_in_hand())?;
                let part =
                    part.context("select some cells first, or pick a pattern in the library.")?;
                session.drop_floating();
                session.select(None);
                Self::Like(part).apply(world)?;
            }
            Self::Like(part) => {
                world.insert_resource(Finding::new(part.clone()));
                world.resource_mut::<Panels>().bring_forward(FIND_PANEL);
            }
            Self::Close => {
                world.remove_resource::<Finding>();
                world.resource_mut::<Panels>().close(FIND_PANEL);
            }
            _ if !world.contains_resource::<Finding>() => {}
            Self::Next => world.run_system_cached_with(step, 1)?,
            Self::Previous => world.run_system_cached_with(step, -1)?,
            Self::ReplaceOne | Self::ReplaceAll => {
                return world.run_system_cached_with(replace, *self == Self::ReplaceAll)?;
            }
            Self::ForgetReplacement => {
                world.resource_mut::<Finding>().replacement = None;
                world.resource_mut::<Sessions>().shown_mut().select(None);
            }
        }
        Ok(())
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Editing)
    }
}

fn step(In(way): In<isize>, mut finding: ResMut<Finding>, mut sessions: ResMut<Sessions>) {
    let count = finding.matches().len() as isize;
    let from = finding
        .current
        .map_or(way.min(0).abs() - 1, |current| current as isize);
    let Some(index) = (from + way).checked_rem_euclid(count) else {
        return;
    };
    finding.current = Some(index as usize);
    let bounds = finding.matches()[index as usize].bounds();
    let camera = &mut sessions.shown_mut().camera;
    camera.fit_no_closer(bounds, camera.view.zoom.max(LEGIBLE_ZOOM));
}

fn replace(
    In(is_for_all): In<bool>,
    finding: Res<Finding>,
    mut context: CommandContext<'_>,
) -> anyhow::Result<()> {
    let session = context.session();
    session.drop_floating();
    let shown = session.board().clone();
    let board = finding.subject(session).clone();
    let only = finding
        .current
        .filter(|_| !is_for_all)
        .map(|index| finding.matches()[index].bounds());
    let verb = if finding.replacement.is_some() {
        "Replaced"
    } else {
        "Deleted"
    };
    let Replacement { old, new } = finding.replacement.clone().unwrap_or(Replacement {
        old: finding.part.clone(),
        new: Board::default(),
    });
    let _hold = session.hold_clock();
    context.start_if_slow(Activity::Working, async move {
        // Sought again as the example has it, each match knows how it is turned from that one.
        let mut matches = find(&board, &old).await?;
        matches.retain(|found| is_for_all || Some(found.bounds()) == only);
        Ok(Replaced {
            after: replaced(&board, &matches, &new).await?,
            news: format!("{verb} {}.", grouped(matches.len())),
            shown,
            _hold,
        })
    })
}

struct Replaced {
    shown: Board,
    after: Board,
    news: String,
    _hold: ClockHold,
}

impl JobResult for Replaced {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let session = context.sessions.get_mut(session);
        let session = session.filter(|session| session.board().is_same(&self.shown));
        let session = session.context("the board changed meanwhile, so nothing was replaced.")?;
        session.set_cells(&self.after)?;
        session.select(None);
        context.notices.tell(self.news);
        Ok(())
    }
}
