//! Stepping back from the start of the timeline, under a rule that can run backwards.

use crate::analysis::rewound;
use crate::app::base::{CommandContext, JobResult};
use crate::board::{Board, grouped};
use crate::jobs::{Activity, SessionId};

/// No generation is negative, so before 0 the count is moved up by this much. It must be even.
const RENUMBERING: u128 = 1000;

pub fn step_back(mut context: CommandContext<'_>) -> anyhow::Result<()> {
    // A held key must not start one large step after another.
    if context.is_awaited(Activity::Working) {
        return Ok(());
    }
    let child = context.session().board().clone();
    context.start_if_large(child.pattern().count(), Activity::Working, async move {
        let generation = if child.generation() == 0 {
            RENUMBERING
        } else {
            child.generation()
        };
        let parent = rewound(&child.with_generation(generation), 1).await?;
        Ok(SteppedBack { child, parent })
    })
}

struct SteppedBack {
    child: Board,
    parent: Board,
}

impl JobResult for SteppedBack {
    fn apply(
        self: Box<Self>,
        id: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let session = context.sessions.get_mut(id);
        if let Some(session) = session.filter(|session| session.board().is_same(&self.child)) {
            session.start_earlier(self.parent);
            if self.child.generation() == 0 {
                let start = grouped(RENUMBERING);
                context.notices.tell(format!(
                    "This is before the start, which now counts as generation {start}."
                ));
            }
        }
        Ok(())
    }
}
