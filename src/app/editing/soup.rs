//! Random soups, for the whole board or for the selection.

use crate::app::base::{CommandContext, JobResult};
use crate::board::{Pattern, Soup};
use crate::geometry::Rect;
use crate::session::{Activity, BoardId, Opening, SessionId};
use crate::slices::mixed;

pub fn randomize(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    if !context.is_awaited(Activity::Mixing) {
        context.settings.soup.seed = Soup::fresh_seed();
    }
    repeat(context)
}

pub fn repeat(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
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
