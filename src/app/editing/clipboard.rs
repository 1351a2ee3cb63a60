//! Cut, copy and paste.

use std::sync::Arc;

use anyhow::anyhow;
use image::RgbaImage;

use super::photo::MaybePhoto;

use crate::app::base::{CommandContext, InNewTab, JobResult, Topic, WithRuleFile};
use crate::app::share::ShareCommand;
use crate::board::{Board, Document, Pattern, counted};
use crate::formats::{self, Loaded};
use crate::geometry::Rect;
use crate::jobs::{Activity, SessionId};
use crate::link;
use crate::rule::Rule;
use crate::session::{ClockHold, Floating, Opening, apgcode_text, clipboard_text, forum_text};

pub fn copy(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    copy_selected(None, context)
}

pub fn cut(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let session = context.session();
    let cut = session.selection().map(|rect| Cut {
        rect,
        board: session.board().clone(),
        _hold: session.hold_clock(),
    });
    copy_selected(cut, context)
}

fn copy_selected(cut: Option<Cut>, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let document = context.session().selected()?;
    context.start_if_large(
        document.board.pattern().count(),
        Activity::Working,
        async move {
            let text = clipboard_text(&document)?;
            Ok(Copied {
                text,
                cells: counted(document.board.population(), "cell"),
                cut,
            })
        },
    )
}

/// What to erase once its text is on the clipboard.
struct Cut {
    rect: Rect,
    /// The board that was copied from. No other may be erased.
    board: Board,
    _hold: ClockHold,
}

struct Copied {
    text: String,
    /// How many, in words.
    cells: String,
    cut: Option<Cut>,
}

impl JobResult for Copied {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let Self { text, cells, cut } = *self;
        context.clipboard.outgoing = Some(text);
        let notice = match (cut, context.sessions.get_mut(session)) {
            (Some(cut), Some(session)) if session.board().is_same(&cut.board) => {
                session.fill(cut.rect, &Pattern::default())?;
                format!("Cut {cells}.")
            }
            (Some(_), _) => {
                format!("Copied {cells}. The board changed meanwhile, so none were erased.")
            }
            (None, _) => format!("Copied {cells}."),
        };
        context.notices.tell(notice);
        Ok(())
    }
}

pub fn copy_for_forum(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    let document = context.session().selected()?;
    let cells = document.board.pattern().count();
    // What has just landed is selected, and is easily copied in mistake for the whole.
    let what = match context.session().selection() {
        Some(_) => "only the selection",
        None => "the whole board",
    };
    context.start_if_large(cells, Activity::Working, async move {
        let text = forum_text(&document)?;
        let mut notice = format!("Copied {what} for a forum: {}.", counted(cells, "cell"));
        let has_position = text.starts_with("#CXRLE");
        if document.board.rule().grid().is_bounded() && !has_position {
            notice += " With no position, they will open in the middle of the grid.";
        }
        Ok(CopiedText { text, notice })
    })
}

pub fn copy_apgcode(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    // A held key must not take up every background thread.
    if context.is_awaited(Activity::Working) {
        return Ok(());
    }
    let board = context.session().selected()?.board;
    context.start(Activity::Working, Topic::Editing, async move {
        let text = apgcode_text(&board).await?;
        let notice = format!("Copied {text}");
        Ok(CopiedText { text, notice })
    });
    Ok(())
}

struct CopiedText {
    text: String,
    notice: String,
}

impl JobResult for CopiedText {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.clipboard.outgoing = Some(self.text);
        context.notices.tell(self.notice);
        Ok(())
    }
}

pub fn next_paste_mode(context: &mut CommandContext<'_>) {
    let session = context.session();
    session.paste_mode = session.paste_mode.next();
    let mode = session.paste_mode;
    let notice = format!("Pasting as {}. {}.", mode.label(), mode.meaning());
    context.notices.tell(notice);
}

/// Always in the background, since a few bytes can stand for very many cells.
pub fn paste(text: String, context: &mut CommandContext<'_>) {
    context.cancel_reading();
    if link::is_link(&text) {
        context.inbox.send(ShareCommand::Open(text));
        return;
    }
    let rule = context.session().board().rule().clone();
    context.start(Activity::Reading, Topic::Editing, async move {
        Ok(WithRuleFile::on_board(read(&text, &rule)?, Pasted))
    });
}

pub fn paste_picture(picture: Arc<RgbaImage>, context: &mut CommandContext<'_>) {
    context.cancel_reading();
    let rule = context.session().board().rule().clone();
    context.start(Activity::Reading, Topic::Editing, async move {
        let loaded = formats::read_pasted_picture(&picture, &rule);
        let loaded = loaded.map_err(|error| anyhow!("Cannot paste: {error}"))?;
        Ok(MaybePhoto::new(loaded, Pasted))
    });
}

pub fn paste_in_new_tab(text: String, context: &mut CommandContext<'_>) {
    if link::is_link(&text) {
        context.inbox.send(ShareCommand::Open(text));
        return;
    }
    let rule = context.session().board().rule().clone();
    context.start(Activity::Reading, Topic::Editing, async move {
        let loaded = read(&text, &rule)?;
        Ok(WithRuleFile::opening(loaded, |loaded| {
            InNewTab(opening_of(loaded.document, loaded.warnings))
        }))
    });
}

fn read(text: &str, rule: &Rule) -> anyhow::Result<Loaded> {
    formats::read_pasted(text, rule).map_err(|error| anyhow!("Cannot paste: {error}"))
}

fn opening_of(document: Document, warnings: Vec<String>) -> Opening {
    Opening {
        warnings,
        edited: true,
        unsaved: true,
        ..document.into()
    }
}

pub struct Pasted(pub Loaded);

impl JobResult for Pasted {
    /// A paste opens on a vacant board, and floats over any other.
    fn apply(
        self: Box<Self>,
        id: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let Loaded {
            mut document,
            warnings,
            states_rule,
            ..
        } = self.0;
        let Some(session) = context.sessions.get_mut(id) else {
            return Ok(());
        };
        session.put_back_selection();
        if session.is_vacant() {
            // Text that names no rule keeps the board's grid too, if it fits there.
            if !states_rule
                && let Ok(board) = document.board.with_rule(session.board().rule().clone())
            {
                document.board = board;
            }
            context.open(id, opening_of(document, warnings));
        } else {
            session.float(Floating::paste(&document.board));
            context.notices.warn_of_each(Topic::Editing, warnings);
        }
        Ok(())
    }
}
