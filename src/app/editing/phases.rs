//! Stepping the selection, what is outside it, or a paste, while the generation stays.

use bevy_egui::egui::{Button, Ui, Vec2};

use super::commands::EditCommand;
use crate::analysis::rewound;
use crate::app::base::{CommandContext, Dialog, JobResult, Outbox, sentence, typed_count};
use crate::app::widgets::{dialog_buttons_ui, dialog_field_ui};
use crate::board::Board;
use crate::jobs::{Activity, SessionId};
use crate::session::{ClockHold, Part, Session};
use crate::slices::advanced;

/// A number of generations, and which way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steps {
    Forwards(u128),
    Back(u128),
}

pub fn step(part: Part, steps: Steps, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let Some(step) = PartStep::begin(part, context)? else {
        return Ok(());
    };
    let cells = step.before.pattern().count();
    let work = async move {
        let after = match steps {
            Steps::Forwards(generations) => advanced(&step.before, generations).await?,
            Steps::Back(generations) => rewound(&step.before, generations).await?,
        };
        Ok(Stepped { step, steps, after })
    };
    // Small work is done at once, so that quick key presses add up.
    match steps {
        Steps::Forwards(1) => context.start_if_large(cells, Activity::Working, work),
        _ => context.start_if_slow(Activity::Working, work),
    }
}

pub struct StepsDialog {
    text: String,
    _hold: ClockHold,
}

impl StepsDialog {
    pub fn new(session: &Session) -> Self {
        Self {
            text: String::new(),
            _hold: session.hold_clock(),
        }
    }
}

impl Dialog for StepsDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Step the selection");
        let entered = dialog_field_ui(
            ui,
            &mut self.text,
            "Generations to step",
            "How many generations",
        );
        let count = typed_count(&self.text);
        match &count {
            Err(error) if !self.text.is_empty() => {
                ui.colored_label(ui.visuals().error_fg_color, sentence(error))
            }
            _ => ui.weak("Objects that have not met can go back. The rest of the board stays."),
        };
        let count = count.ok();
        let back = count.map(|count| EditCommand::StepPart(Steps::Back(count)));
        if entered && let Some(back) = back.clone() {
            outbox.send(back);
        }
        dialog_buttons_ui(ui, "Back", back, outbox, |ui, outbox| {
            let forwards = ui.add_enabled(count.is_some(), Button::new("Forwards"));
            if let Some(count) = count.filter(|_| forwards.clicked()) {
                outbox.send(EditCommand::StepPart(Steps::Forwards(count)));
            }
        });
    }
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
    steps: Steps,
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
            let (Steps::Forwards(count) | Steps::Back(count)) = self.steps;
            if let Some(selection) = session.selection().filter(|_| count > 1) {
                session.camera.bring_into_view(selection);
            }
        }
        Ok(())
    }
}
