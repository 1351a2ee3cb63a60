//! Opening, closing, switching and reordering tabs.

use anyhow::ensure;
use bevy::prelude::{App, In, World};
use bevy_egui::egui::Key;

use crate::app::base::{
    AddCommands, CommandContext, Entry, PasteTarget, Section, Sessions, UserCommand, ctrl,
    ctrl_shift,
};
use crate::app::files::{FileCommand, FileUse};
use crate::jobs::{Activity, SessionId};

pub fn plugin(app: &mut App) {
    use TabCommand::*;
    app.add_commands(
        Section::OpeningTabs,
        [
            Entry::new(New, "New tab", "Open an empty board beside this one")
                .on(ctrl(Key::T))
                .once_a_press(),
            Entry::new(
                FileCommand::Choose(FileUse::OpenInNewTab),
                "Open in a new tab…",
                "Open a pattern file beside this board",
            )
            .on(ctrl_shift(Key::N)),
            Entry::new(
                OpenClipboard,
                "Paste in a new tab",
                "Open the pattern on the clipboard beside this board",
            )
            .on(ctrl_shift(Key::O))
            .once_a_press(),
            Entry::new(CloseShown, "Close tab", "Close it; it can be reopened")
                .on(ctrl(Key::W))
                .once_a_press(),
            Entry::new(
                Reopen,
                "Reopen tab",
                "Bring back the tab that was closed last",
            )
            .on(ctrl_shift(Key::T))
            .only_if(|world| world.resource::<Sessions>().closed().next().is_some()),
        ],
    );
    app.add_commands(
        Section::SwitchingTabs,
        [
            Entry::new(Next, "Next tab", "Show the tab to the right")
                .on_unless_macos(ctrl(Key::Tab))
                .on(ctrl(Key::PageDown)),
            Entry::new(Previous, "Previous tab", "Show the tab to the left")
                .on_unless_macos(ctrl_shift(Key::Tab))
                .on(ctrl(Key::PageUp)),
            Entry::new(MoveRight, "Move tab right", "Or drag the tab")
                .on(ctrl_shift(Key::PageDown)),
            Entry::new(MoveLeft, "Move tab left", "Or drag the tab").on(ctrl_shift(Key::PageUp)),
        ]
        .map(|entry| entry.only_if(|world| world.resource::<Sessions>().count() > 1)),
    );

    // As in a browser, 9 is the last tab.
    let digits = [
        (Key::Num1, 0),
        (Key::Num2, 1),
        (Key::Num3, 2),
        (Key::Num4, 3),
        (Key::Num5, 4),
        (Key::Num6, 5),
        (Key::Num7, 6),
        (Key::Num8, 7),
        (Key::Num9, usize::MAX),
    ];
    let entries = digits.map(|(digit, place)| {
        Entry::new(
            ShowPlace(place),
            "Go to a tab",
            "Show the tab with this number",
        )
        .on(ctrl(digit))
        .unlisted()
    });
    app.add_commands(Section::SwitchingTabs, entries);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TabCommand {
    New,
    OpenClipboard,
    CloseShown,
    Close(SessionId),
    Reopen,
    Next,
    Previous,
    ShowPlace(usize),
    MoveLeft,
    MoveRight,
    MoveTo { tab: SessionId, place: usize },
}

impl UserCommand for TabCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, *self)?
    }
}

fn apply(In(command): In<TabCommand>, mut context: CommandContext<'_>) -> anyhow::Result<()> {
    let tabs = &mut context.sessions;
    let shown = tabs.shown().id();
    let shown_place = tabs.shown_place();
    match command {
        TabCommand::New => tabs.add_empty(),
        TabCommand::OpenClipboard => context.clipboard.wanted_for = Some(PasteTarget::NewTab),
        TabCommand::CloseShown => close(shown, &mut context)?,
        TabCommand::Close(tab) => close(tab, &mut context)?,
        TabCommand::Reopen => reopen(&mut context),
        TabCommand::Next => tabs.show_next(),
        TabCommand::Previous => tabs.show_previous(),
        TabCommand::ShowPlace(place) => tabs.show_place(place),
        TabCommand::MoveLeft => tabs.move_to(shown, shown_place.saturating_sub(1)),
        TabCommand::MoveRight => tabs.move_to(shown, shown_place + 1),
        TabCommand::MoveTo { tab, place } => tabs.move_to(tab, place),
    }
    Ok(())
}

fn close(tab: SessionId, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    // Either may end in a question, which must not seem to be about another board.
    ensure!(
        !context.jobs.is_awaited(tab, Activity::Saving),
        "this board is still being saved; close its tab in a moment."
    );
    ensure!(
        !context.jobs.is_awaited(tab, Activity::ChoosingFile),
        "close this board's file dialog first."
    );
    context.jobs.cancel(tab, &Activity::CANCELLABLE);
    context.sessions.close(tab);

    let closed = context.sessions.closed().next_back();
    if closed.is_some_and(|session| session.id() == tab && session.has_unsaved_changes()) {
        context.notices.tell(
            "The closed tab had unsaved changes. “Reopen tab” in the Tabs menu brings it back.",
        );
    }
    Ok(())
}

fn reopen(context: &mut CommandContext<'_>) {
    if context.sessions.reopen() {
        context.notices.withdraw_news();
    } else {
        context
            .notices
            .tell("No closed tab is left. “Recover…” in the File menu lists older boards.");
    }
}
