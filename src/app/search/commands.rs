//! The commands that steer a search, and open what it found.

use bevy::prelude::{App, In, ResMut, World};
use bevy_egui::egui::Key;

use super::background::SearchState;
use super::listing::{Filter, object_board};
use super::searches::{SEARCH_PANEL, Searches, plane_rule};
use crate::app::base::{
    AddCommands, CommandContext, Entry, Panels, Section, UserCommand, WindowLayout, key,
};
use crate::board::{Document, SymmetryGroup};
use crate::jobs::SessionId;
use crate::search::{Findings, Series};
use crate::session::Opening;
use crate::storage::SearchName;

/// Cells left free around an object or a soup that is opened, for it to move or grow into.
const ROOM_FOR_OBJECT: i128 = 12;
const ROOM_FOR_SOUP: i128 = 40;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        SearchCommand::TogglePanel,
        "Search",
        "Run soup after soup under the board's rule, and list the objects that they leave",
    );
    app.add_commands(Section::Panels, [entry.on(key(Key::Num3)).once_a_press()]);
}

#[derive(Clone, Debug, PartialEq)]
pub enum SearchCommand {
    /// The first time, it also starts a search.
    TogglePanel,
    PauseOrResume,
    SearchBoardsRule,
    SetSymmetry(SymmetryGroup),
    SetFilter(Filter),
    /// Goes back to an earlier search.
    ShowAgain(SessionId),
    /// With the name of the file that they were kept in, if they were.
    ShowFindings(Box<Findings>, Option<SearchName>),
    OpenObject(String),
    OpenSoup(u64),
}

impl UserCommand for SearchCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        if self.is_on(world) {
            world.resource_mut::<Panels>().close(SEARCH_PANEL);
            return Ok(());
        }
        world.run_system_cached_with(apply, self.clone())?
    }

    fn is_on(&self, world: &World) -> bool {
        *self == Self::TogglePanel && WindowLayout::of(world).shows(SEARCH_PANEL)
    }
}

fn apply(
    In(command): In<SearchCommand>,
    mut context: CommandContext<'_>,
    mut searches: ResMut<Searches>,
) -> anyhow::Result<()> {
    let boards_rule = plane_rule(&context.sessions);
    let series = searches.shown().map(|shown| shown.series().clone());
    match (command, series) {
        (SearchCommand::ShowFindings(findings, name), _) => {
            searches.show_findings(*findings, name);
            show_panel(&mut context);
        }
        (SearchCommand::TogglePanel, None) => {
            searches.search(boards_rule, SymmetryGroup::C1, &mut context.jobs);
            show_panel(&mut context);
        }
        (SearchCommand::TogglePanel, Some(_)) => show_panel(&mut context),
        // The rest come from the panel, which has a search.
        (_, None) => {}
        (SearchCommand::PauseOrResume, _) => pause_or_resume(&mut searches, &mut context),
        (SearchCommand::SearchBoardsRule, Some(series)) => {
            searches.search(boards_rule, series.symmetry, &mut context.jobs);
        }
        (SearchCommand::SetSymmetry(symmetry), Some(series)) => {
            searches.search(series.rule, symmetry, &mut context.jobs);
        }
        (SearchCommand::SetFilter(filter), _) => {
            searches.filter = filter;
            searches.list_at_once();
        }
        (SearchCommand::ShowAgain(owner), _) => searches.show_again(owner),
        (SearchCommand::OpenObject(apgcode), Some(series)) => {
            let document = object_document(&apgcode, &series, &searches)?;
            open(document, ROOM_FOR_OBJECT, &mut context);
        }
        (SearchCommand::OpenSoup(index), Some(series)) => {
            let mut document = Document::from(series.board(index)?);
            series.soup(index).describe_in(&mut document);
            open(document, ROOM_FOR_SOUP, &mut context);
        }
    }
    Ok(())
}

fn show_panel(context: &mut CommandContext<'_>) {
    context.panels.bring_forward(SEARCH_PANEL);
    context.settings.is_full_screen = false;
}

fn open(document: Document, room: i128, context: &mut CommandContext<'_>) {
    context.open_in_new_tab(Opening {
        room,
        ..document.into()
    });
}

fn pause_or_resume(searches: &mut Searches, context: &mut CommandContext<'_>) {
    let Some(shown) = searches.shown_mut() else {
        return;
    };
    match shown.state {
        SearchState::Running(_) => shown.pause(),
        SearchState::Exploding(_) => shown.insist(&mut context.jobs),
        SearchState::Paused | SearchState::Failed(_) => shown.resume(&mut context.jobs),
    }
}

/// The object with its name, and comments that say where it came from.
fn object_document(
    apgcode: &str,
    series: &Series,
    searches: &Searches,
) -> anyhow::Result<Document> {
    let mut document = Document::from(object_board(apgcode, series)?);
    document.comments.push(apgcode.to_owned());
    let look_up = |findings: &Findings| findings.objects.get(apgcode).cloned();
    if let Some(find) = searches.shown().and_then(|it| it.search.inspect(look_up)) {
        document.name = Some(find.label(series));
        let soup = series.arguments_for(find.samples[0]);
        document.comments.push(format!("From petri {soup}"));
    }
    Ok(document)
}
