//! Selecting the object under a click. Telling a gun from its gliders takes a while.

use crate::app::base::{CommandContext, JobResult};
use crate::board::{Board, Pattern};
use crate::geometry::{Point, Rect};
use crate::jobs::{Activity, SessionId};
use crate::session::{ClockHold, object_at};

pub fn select(
    point: Point,
    selected: Option<Rect>,
    context: &mut CommandContext<'_>,
) -> anyhow::Result<()> {
    let session = context.session();
    session.select(None);
    let board = session.board().clone();
    let _hold = session.hold_clock();
    context.start_if_slow(Activity::Working, async move {
        let cells = object_at(&board, point, selected).await?;
        Ok(Found {
            board,
            cells,
            _hold,
        })
    })
}

struct Found {
    board: Board,
    cells: Pattern,
    _hold: ClockHold,
}

impl JobResult for Found {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        // The user may have edited the board, or selected something else, meanwhile.
        if let Some(session) = context.sessions.get_mut(session)
            && session.board().is_same(&self.board)
            && session.selection().is_none()
        {
            session.select_object(self.cells)?;
        }
        Ok(())
    }
}
