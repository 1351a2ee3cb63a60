//! Sharing a board as a link, and opening one.

use anyhow::Context as _;
use bevy::prelude::{App, In, Res, Resource, World};
use bevy_egui::egui::Key;

use super::base::{
    AddCommands, CommandContext, Entry, JobResult, Section, Topic, UserCommand, ctrl,
};
use crate::board::grouped;
use crate::jobs::{Activity, SessionId};
use crate::link::{self, Link, Sharing};
use crate::session::{Opening, Playback};

/// Chat programs and some forums cut off a longer link.
const SAFE_LENGTH: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PageAddress>();
    app.add_commands(
        Section::Sharing,
        [
            Entry::new(
                ShareCommand::CopyLink,
                "Copy link",
                "Copy a link that holds this board, its rule and the view",
            )
            .on(ctrl(Key::K))
            .once_a_press(),
            Entry::new(
                ShareCommand::CopyEmbedCode,
                "Copy embed code",
                "Copy HTML that shows this board in a web page",
            )
            .only_if(|world| world.resource::<PageAddress>().0.is_some()),
        ],
    );
}

/// Where Petri's web page is, if that is known.
#[derive(Resource, Default)]
pub struct PageAddress(pub Option<String>);

#[derive(Clone, Debug, PartialEq)]
pub enum ShareCommand {
    CopyLink,
    CopyEmbedCode,
    Open(String),
}

impl UserCommand for ShareCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, self.clone())?
    }
}

fn apply(
    In(command): In<ShareCommand>,
    address: Res<PageAddress>,
    mut context: CommandContext<'_>,
) -> anyhow::Result<()> {
    let page = address.0.clone();
    if !matches!(command, ShareCommand::Open(_)) {
        context.session().finish_placing()?;
    }
    match command {
        ShareCommand::CopyLink => copy(page, false, &mut context),
        ShareCommand::CopyEmbedCode => {
            let page = page.context(
                "embedding needs a web page with Petri on it. Start Petri with that page's address \
                 in the variable PETRI_PAGE.",
            )?;
            copy(Some(page), true, &mut context);
        }
        ShareCommand::Open(text) => {
            context.start(Activity::Reading, Topic::Opening, async move {
                Ok(Link::read(&text)?)
            });
        }
    }
    Ok(())
}

fn copy(page: Option<String>, is_embedded: bool, context: &mut CommandContext<'_>) {
    let session = context.session();
    let sharing = Sharing {
        document: session.document().clone(),
        view: session.camera.shared_view(),
        runs: session.playback() == Playback::Running,
        is_embedded,
    };
    context.start(Activity::Working, Topic::General, async move {
        Ok(MadeLink {
            fragment: sharing.fragment()?,
            page,
            is_embedded,
        })
    });
}

struct MadeLink {
    page: Option<String>,
    fragment: String,
    is_embedded: bool,
}

impl JobResult for MadeLink {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let page = self.page.as_deref().unwrap_or_default();
        let text = format!("{page}{}", self.fragment);
        if self.is_embedded {
            context.clipboard.outgoing = Some(link::embed_code(&text));
            context
                .notices
                .tell("Copied the embed code. Paste it into a page's HTML.");
            return Ok(());
        }

        #[cfg(browser)]
        crate::page::mark_link_opened(&self.fragment);
        let mut notice = match self.page {
            Some(_) => "Copied the link.".to_owned(),
            None => "Copied the link. Paste it into any Petri, or after a Petri page's address."
                .to_owned(),
        };
        if text.len() > SAFE_LENGTH {
            let length = grouped(text.len());
            notice += &format!(" It has {length} characters, which some sites cut short.");
        }
        context.clipboard.outgoing = Some(text);
        context.notices.tell(notice);
        Ok(())
    }
}

impl JobResult for Link {
    /// It opens in a new tab, unless the board that it would replace is vacant.
    fn apply(
        self: Box<Self>,
        id: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let opening = Opening {
            shared_view: self.view,
            warnings: self.warnings,
            ..self.document.into()
        };
        let asker = context.sessions.get_mut(id);
        let opened_in = if asker.is_some_and(|session| session.is_vacant()) {
            context.open(id, opening);
            id
        } else {
            context.open_in_new_tab(opening)
        };
        if self.runs
            && let Some(session) = context.sessions.get_mut(opened_in)
        {
            session.run();
        }
        Ok(())
    }
}
