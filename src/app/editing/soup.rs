//! Random soups, for the whole board or for the selection.

use anyhow::ensure;
use bevy::prelude::Resource;

use crate::app::base::{CommandContext, JobResult, typed_count};
use crate::board::{Pattern, Soup};
use crate::geometry::Rect;
use crate::jobs::{Activity, SessionId};
use crate::session::{BoardId, Opening};
use crate::slices::mixed;

/// What the user has typed as the seed of the next soup.
#[derive(Resource, Default)]
pub struct TypedSeed(pub Option<String>);

impl TypedSeed {
    /// `None` if nothing is typed.
    pub fn seed(&self) -> anyhow::Result<Option<u64>> {
        let Some(text) = self
            .0
            .as_deref()
            .map(str::trim)
            .filter(|text| !text.is_empty())
        else {
            return Ok(None);
        };
        let seed = typed_count(text)
            .ok()
            .and_then(|seed| u64::try_from(seed).ok());
        ensure!(
            seed.is_some(),
            "a seed is a whole number below 2^64, which “{text}” is not. Change it, or clear it for any seed."
        );
        Ok(seed)
    }
}

pub fn randomize(typed: &mut TypedSeed, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    start_soup(Soup::fresh_seed(), typed, context)
}

pub fn repeat(typed: &mut TypedSeed, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    start_soup(context.settings.soup.seed, typed, context)
}

/// A seed that was typed comes before `seed`.
fn start_soup(
    seed: u64,
    typed: &mut TypedSeed,
    context: &mut CommandContext<'_>,
) -> anyhow::Result<()> {
    if context.is_awaited(Activity::Mixing) {
        return Ok(());
    }
    context.settings.soup.seed = typed.seed()?.unwrap_or(seed);
    typed.0 = None;
    let soup = context.settings.soup;
    let rule = context.session().board().rule().clone();
    mix(soup, context, async move {
        Ok(Opening::soup(soup, rule).await?)
    })
}

pub fn fill_selection(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let Some(rect) = context.session().selection() else {
        return Ok(());
    };
    let board = context.session().board_id();
    let soup = Soup {
        width: u32::try_from(rect.width).unwrap_or(u32::MAX),
        height: u32::try_from(rect.height).unwrap_or(u32::MAX),
        seed: Soup::fresh_seed(),
        ..context.settings.soup
    };
    mix(soup, context, async move {
        let cells = mixed(&soup).await?;
        let cells = cells.translated(rect.corner() - soup.rect().corner());
        Ok(Filling { board, rect, cells })
    })
}

fn mix<R: JobResult>(
    soup: Soup,
    context: &mut CommandContext<'_>,
    work: impl Future<Output = anyhow::Result<R>> + Send + 'static,
) -> anyhow::Result<()> {
    // A held key must not start one large soup after another.
    if context.is_awaited(Activity::Mixing) {
        return Ok(());
    }
    let cells = u64::from(soup.width) * u64::from(soup.height);
    context.start_if_large(cells, Activity::Mixing, work)
}

struct Filling {
    board: BoardId,
    rect: Rect,
    cells: Pattern,
}

impl JobResult for Filling {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        if let Some(session) = context.sessions.get_mut(session)
            && session.board_id() == self.board
        {
            session.fill(self.rect, &self.cells)?;
        }
        Ok(())
    }
}
