//! Stepping the selection, what is outside it, or a paste, while the generation stays.

use std::time::Duration;

use crate::analysis::rewound;
use crate::app::base::{CommandContext, JobResult, Topic};
use crate::board::Board;
use crate::jobs::{Activity, SessionId};
use crate::session::{ClockHold, Part};
use crate::slices::{advanced, finish, within};

/// The common objects are stepped back at once, so that quick key presses add up.
const QUICK_POPULATION: u64 = 1000;
const QUICK_TIME: Duration = Duration::from_millis(20);

pub fn step(part: Part, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let Some(step) = PartStep::begin(part, context)? else {
        return Ok(());
    };
    context.start_if_large(
        step.before.pattern().count(),
        Activity::Working,
        async move {
            let after = advanced(&step.before, 1).await?;
            Ok(Stepped { step, after })
        },
    )
}

pub fn step_back(part: Part, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let Some(step) = PartStep::begin(part, context)? else {
        return Ok(());
    };
    if step.before.pattern().count() <= QUICK_POPULATION
        && let Some(after) = finish(within(QUICK_TIME, rewound(&step.before, 1)))
    {
        return Ok(context.session().replace_part(part, &step.before, after?)?);
    }
    context.start(Activity::Working, Topic::Editing, async move {
        let after = rewound(&step.before, 1).await?;
        Ok(Stepped { step, after })
    });
    Ok(())
}

struct PartStep {
    part: Part,
    before: Board,
    _hold: ClockHold,
}

impl PartStep {
    fn begin(part: Part, context: &mut CommandContext<'_>) -> anyhow::Result<Option<Self>> {
        // A held key must not start one large step after another.
        if context.is_awaited(Activity::Working) {
            return Ok(None);
        }
        let session = context.session();
        Ok(session.part(part)?.map(|before| Self {
            part,
            before,
            _hold: session.hold_clock(),
        }))
    }
}

struct Stepped {
    step: PartStep,
    after: Board,
}

impl JobResult for Stepped {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        if let Some(session) = context.sessions.get_mut(session) {
            session.replace_part(self.step.part, &self.step.before, self.after)?;
        }
        Ok(())
    }
}
