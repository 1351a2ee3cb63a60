//! A script's run from its start to its end, and the system that listens to it in between.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::ensure;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::dialogs::{FailureDialog, QuestionDialog, ask_path};
use super::lent_tabs::LentTabs;
use super::messages::{FromScript, Outcome, Sight, Status, ToScript, VERSION};
use super::panel::SCRIPT_PANEL;
use super::process::{ScriptProcess, python};
use crate::app::base::{
    AddFrameNeed, AppSystems, BackedOut, BoardsAreLent, CommandContext, NextFrame, Sessions,
    Severity, Topic, Waker,
};
use crate::app::editing::Tools;
use crate::app::files::WindingDown;
use crate::geometry::Point;
use crate::jobs::Activity;

/// A script that has not stopped this long after it was told to is killed.
const STOP_TIME: Duration = Duration::from_secs(1);
/// What a script prints shows within this time.
const OUTPUT_INTERVAL: Duration = Duration::from_millis(100);

pub fn plugin(app: &mut App) {
    app.init_resource::<Script>();
    app.add_systems(
        Update,
        listen.after(AppSystems::Apply).before(AppSystems::Results),
    );
    app.add_frame_need(|world| {
        let run = world.resource::<Script>().run.as_ref();
        NextFrame::Animation(OUTPUT_INTERVAL).only_if(run.is_some_and(|run| run.awaited.is_none()))
    });
    app.add_observer(|_: On<BackedOut>, mut script: ResMut<Script>| script.stop());
    app.add_observer(end_with_the_program);
}

/// The script that is running, or that ran last.
#[derive(Resource, Default)]
pub struct Script {
    pub name: String,
    pub status: Status,
    /// The end of what it has printed.
    pub output: String,
    pub run: Option<Run>,
}

pub struct Run {
    process: ScriptProcess,
    tabs: LentTabs,
    phase: Phase,
    /// What the script is waiting for the user to answer.
    awaited: Option<Awaited>,
    /// What it was last told.
    sight: Sight,
    pub pointer: Option<Point>,
    pub wants_events: bool,
    /// Events that it has handed back. The overlay takes them, although it may not change the world.
    pub passed_on: Mutex<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Python has not yet found the package.
    Starting,
    Running,
    Stopping {
        since: Instant,
    },
    /// Its last boards are on their way, which may take long.
    Ending,
}

#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Dialog,
    Path,
}

impl Script {
    pub fn stop(&mut self) {
        let Some(run) = &mut self.run else {
            return;
        };
        if !matches!(run.phase, Phase::Stopping { .. }) {
            run.process.send(ToScript::Stop);
            run.awaited = None;
            run.phase = Phase::Stopping {
                since: Instant::now(),
            };
        }
    }
}

impl Run {
    pub fn send_event(&self, event: String) {
        self.process.send(ToScript::Event(event));
    }

    pub fn answer(&mut self, answer: Option<String>) {
        if self.awaited.take().is_some() {
            self.process.send(ToScript::Answer(answer));
        }
    }
}

pub fn start(
    InRef(path): InRef<Path>,
    mut script: ResMut<Script>,
    mut context: CommandContext<'_>,
    tools: Res<Tools>,
    waker: Res<Waker>,
    mut commands: Commands,
) -> anyhow::Result<()> {
    let path = std::path::absolute(path)?;
    ensure!(path.is_file(), "{}: there is no such file.", path.display());
    let process = ScriptProcess::start(&path, &waker)?;
    context.settings.remember_script(&path);

    for session in context.sessions.iter() {
        context.jobs.cancel(session.id(), &Activity::CANCELLABLE);
    }
    let (tabs, copies) = LentTabs::take(&mut context.sessions);
    let shown = context.sessions.shown();
    let sight = tabs.sight(shown, None);
    process.send(ToScript::Start {
        tabs: copies,
        drawing_state: tools.drawing_state(shown.board().rule()),
        sight,
    });
    *script = Script {
        name: path.file_name().unwrap_or_default().display().to_string(),
        run: Some(Run {
            process,
            tabs,
            phase: Phase::Starting,
            awaited: None,
            sight,
            pointer: None,
            wants_events: false,
            passed_on: Mutex::default(),
        }),
        ..default()
    };
    context.panels.bring_forward(SCRIPT_PANEL);
    commands.insert_resource(BoardsAreLent("A script has the boards. Esc stops it."));
    Ok(())
}

fn listen(
    script: ResMut<Script>,
    mut context: CommandContext<'_>,
    mut clipboard: Option<ResMut<EguiClipboard>>,
    mut commands: Commands,
) {
    let script = script.into_inner();
    let Some(run) = &mut script.run else {
        return;
    };
    if run.awaited == Some(Awaited::Dialog) && context.dialog.get::<QuestionDialog>().is_none() {
        run.answer(None);
    }
    let mut ending = None;
    while ending.is_none()
        && let Some(message) = run.process.next_message()
    {
        let clipboard = clipboard.as_deref_mut();
        ending = run.take_message(message, &mut script.status, clipboard, &mut context);
    }
    script.output = run.process.output();
    if matches!(run.phase, Phase::Stopping { since } if since.elapsed() > STOP_TIME) {
        ending = ending.or(Some(Ending::Stopped));
    }
    match ending {
        Some(ending) => {
            finish(script, ending, &mut context);
            commands.remove_resource::<BoardsAreLent>();
        }
        None => run.report_sight(&context.sessions),
    }
}

enum Ending {
    Done,
    Stopped,
    Failed,
    /// Python lacks the package, or has one that does not suit this window.
    NeedsPackage,
}

impl Run {
    fn take_message(
        &mut self,
        message: FromScript,
        status: &mut Status,
        clipboard: Option<&mut EguiClipboard>,
        context: &mut CommandContext<'_>,
    ) -> Option<Ending> {
        let is_stopping = matches!(self.phase, Phase::Stopping { .. });
        match message {
            FromScript::Hello { version } if version != VERSION => {
                return Some(Ending::NeedsPackage);
            }
            FromScript::Hello { .. } | FromScript::Ask(_) | FromScript::AskPath(_)
                if is_stopping => {}
            FromScript::Hello { .. } => self.phase = Phase::Running,
            FromScript::Layers { current, all } => {
                self.tabs.show(all, current, &mut context.sessions)
            }
            FromScript::Show(latest) => *status = latest,
            FromScript::Ask(question) => {
                self.awaited = Some(Awaited::Dialog);
                context.dialog.open(QuestionDialog::new(question));
            }
            FromScript::AskPath(question) => {
                self.awaited = Some(Awaited::Path);
                ask_path(question, context);
            }
            FromScript::GetClipboard => {
                let own = context.clipboard.outgoing.clone();
                self.process
                    .send(ToScript::Answer(own.or_else(|| clipboard?.get_text())));
            }
            FromScript::SetClipboard(text) => context.clipboard.outgoing = Some(text),
            FromScript::WantsEvents(is_wanted) => self.wants_events = is_wanted,
            FromScript::PassOn(event) => self.passed_on.get_mut().ok()?.push(event),
            FromScript::Ending => self.phase = Phase::Ending,
            FromScript::End(_) if self.phase == Phase::Starting => {
                return Some(Ending::NeedsPackage);
            }
            FromScript::End(Outcome::Done) => return Some(Ending::Done),
            FromScript::End(Outcome::Stopped) => return Some(Ending::Stopped),
            FromScript::End(Outcome::Failed) => return Some(Ending::Failed),
        }
        None
    }

    fn report_sight(&mut self, sessions: &Sessions) {
        let sight = self.tabs.sight(sessions.shown(), self.pointer);
        if sight != self.sight {
            self.sight = sight;
            self.process.send(ToScript::Sight(sight));
        }
    }
}

fn finish(script: &mut Script, ending: Ending, context: &mut CommandContext<'_>) {
    let Some(Run { tabs, .. }) = script.run.take() else {
        return;
    };
    if context.dialog.get::<QuestionDialog>().is_some() {
        context.dialog.close();
    }
    context.notices.withdraw_news();
    let is_changed = context
        .sessions
        .iter()
        .any(|session| session.is_changed_by_script());
    let has_more_to_say = !script.status.text.trim().is_empty() || !script.output.is_empty();
    let is_panel_wanted = matches!(ending, Ending::Done) && has_more_to_say;
    context.panels.set_open(SCRIPT_PANEL, is_panel_wanted);

    let name = &script.name;
    if tabs.has_deleted() && matches!(ending, Ending::Done | Ending::Stopped) {
        let warning = format!("{name} closed a tab. “Reopen tab” in the Tabs menu brings it back.");
        context
            .notices
            .add(Severity::Warning, Topic::General, warning);
    }
    let (title, advice) = match ending {
        Ending::Done => return tabs.keep(&mut context.sessions),
        Ending::Stopped => {
            let undo = if is_changed {
                " Undo takes back what it did."
            } else {
                ""
            };
            context.notices.tell(format!("Stopped {name}.{undo}"));
            return tabs.keep(&mut context.sessions);
        }
        Ending::Failed => (
            format!("{name} failed"),
            "The board is as it was.".to_owned(),
        ),
        Ending::NeedsPackage => (
            "Scripts need Petri's Python package".to_owned(),
            format!(
                "In the source of this version of Petri, run “{} -m pip install ./python”. If it is \
                 in another Python, set PETRI_PYTHON to that one.",
                python().display()
            ),
        ),
    };
    tabs.restore(&mut context.sessions);
    let output = std::mem::take(&mut script.output);
    context.dialog.open(FailureDialog {
        title,
        advice,
        output,
    });
}

fn end_with_the_program(
    _: On<WindingDown>,
    mut script: ResMut<Script>,
    mut context: CommandContext<'_>,
    mut commands: Commands,
) {
    if let Some(run) = script.run.take() {
        run.tabs.keep_both(&mut context.sessions);
        context.panels.close(SCRIPT_PANEL);
        commands.remove_resource::<BoardsAreLent>();
    }
}
