//! Stepping the selection, what is outside it, or a paste, while the generation stays.

use anyhow::Context as _;

use crate::analysis::DEFAULT_MAX_PERIOD;
use crate::app::base::{CommandContext, JobResult, Topic};
use crate::board::Board;
use crate::jobs::{Activity, SessionId};
use crate::session::{ClockHold, Part, previous_phase};
use crate::slices::{advanced, finish};

/// The common objects are stepped back at once, so that quick key presses add up.
const QUICK_POPULATION: u64 = 1000;
const QUICK_PERIOD: u64 = 64;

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
        && let Some(after) = finish(previous_phase(&step.before, QUICK_PERIOD))?
    {
        return Ok(context.session().replace_part(part, &step.before, after)?);
    }
    context.start(Activity::Working, Topic::Editing, async move {
        let after = previous_phase(&step.before, DEFAULT_MAX_PERIOD).await?;
        let after = after.context(
            "only a spaceship or an oscillator can be stepped back, and these cells do not repeat \
             on their own.",
        )?;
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
