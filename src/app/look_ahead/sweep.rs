//! Sweep: every collision of the spaceship in hand with the rest of the board, as a list to choose from.

use anyhow::Context as _;
use bevy::prelude::*;
use bevy_egui::egui::{Ui, WidgetType};

use crate::analysis::{Collision, sweep, tally};
use crate::app::base::{
    AppSystems, Background, Latest, Outbox, Sessions, Topic, UserCommand, sentence,
};
use crate::app::widgets::{
    ListRow, Scene, described, focus_on_appearing, paint_thumbnail_of, scrolling_ui, text_field,
};
use crate::board::{Board, counted, grouped};
use crate::geometry::{Point, Rect};
use crate::session::{Part, Session};

const MAX_ROWS: usize = 300;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_sweep
            .run_if(resource_exists::<Sweep>)
            .in_set(AppSystems::Examine)
            .ambiguous_with(AppSystems::Examine),
    );
}

/// Exists until the board changes in any other way than by a choice from its list.
#[derive(Resource)]
pub struct Sweep {
    /// Its question is the target.
    collisions: Latest<Board, Vec<Row>>,
    /// The board on screen that it is about.
    shown: Board,
    chosen: Option<usize>,
}

struct Row {
    collision: Collision,
    title: String,
    /// What the thumbnail shows: the objects that stay, or else the ships.
    focus: Option<Rect>,
}

impl Row {
    fn new(collision: Collision) -> Self {
        let result = &collision.result;
        let mut title = match (collision.name, tally(result.kinds())) {
            (Some(name), objects) => format!("{name}: {objects}"),
            (None, objects) if objects.is_empty() && result.settled_at().is_some() => {
                "nothing".to_owned()
            }
            (None, objects) => objects,
        };
        if result.settled_at().is_none() {
            title.insert_str(0, "unsettled; ");
        }
        let staying = result
            .places()
            .iter()
            .filter(|object| object.displacement == Point::default());
        let focus = staying.map(|object| object.bounds).reduce(Rect::union);
        Self {
            focus: focus.or(result.board().bounds()),
            title,
            collision,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SweepCommand {
    Start,
    Choose(usize),
    End,
}

impl UserCommand for SweepCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        match *self {
            Self::Start => world.run_system_cached(start)?,
            Self::Choose(index) => world.run_system_cached_with(choose, index)?,
            Self::End => {
                world.remove_resource::<Sweep>();
                Ok(())
            }
        }
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Editing)
    }
}

fn start(
    mut sessions: ResMut<Sessions>,
    mut jobs: ResMut<Background>,
    mut commands: Commands,
) -> anyhow::Result<()> {
    let session = sessions.shown_mut();
    session.pause();
    session.put_back_selection();
    let (ship, target) =
        ship_and_target(session)?.context("select a spaceship first: hold Shift, and click it.")?;
    let mut collisions = Latest::default();
    collisions.ask(target.clone(), session.id(), &mut jobs, async move {
        Ok(sweep(&target, &ship)
            .await?
            .into_iter()
            .map(Row::new)
            .collect())
    });
    commands.insert_resource(Sweep {
        collisions,
        shown: session.board().clone(),
        chosen: None,
    });
    Ok(())
}

/// A stamp that has just been placed is the selection, and its next copy does not count.
fn ship_and_target(session: &Session) -> anyhow::Result<Option<(Board, Board)>> {
    match session
        .floating()
        .filter(|floating| !floating.has_just_stamped())
    {
        Some(floating) => {
            let ship = floating
                .board()?
                .translated(floating.at().unwrap_or(session.camera.view.center))?;
            Ok(Some((ship, session.board().clone())))
        }
        None => Ok(session
            .part(Part::Selection)?
            .zip(session.part(Part::OutsideSelection)?)),
    }
}

fn choose(
    In(index): In<usize>,
    sweep: Option<ResMut<Sweep>>,
    mut sessions: ResMut<Sessions>,
) -> anyhow::Result<()> {
    let session = sessions.shown_mut();
    let Some(mut sweep) = sweep.filter(|sweep| sweep.shown.is_same(session.board())) else {
        return Ok(());
    };
    if let Some((target, rows)) = sweep.collisions.answer()
        && let Some(row) = rows.get(index)
    {
        session.lay_on(target.clone(), row.collision.ship.clone())?;
        sweep.shown = session.board().clone();
        sweep.chosen = Some(index);
    }
    Ok(())
}

fn keep_sweep(mut sweep: ResMut<Sweep>, sessions: Res<Sessions>, mut commands: Commands) {
    sweep.collisions.take_answer();
    if !sweep.shown.is_same(sessions.shown().board()) {
        commands.remove_resource::<Sweep>();
    }
}

/// Only the results whose words hold `filter` are listed.
pub fn sweep_ui(
    ui: &mut Ui,
    sweep: &Sweep,
    filter: &mut String,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    if let Some(error) = sweep.collisions.error() {
        ui.colored_label(ui.visuals().warn_fg_color, sentence(error));
        return;
    }
    let Some((target, rows)) = sweep.collisions.answer() else {
        ui.weak("Trying every lane and timing…");
        return;
    };
    let hint = format!("Filter {}", counted(rows.len(), "result"));
    let field = ui.add(text_field(ui, filter, ui.available_width()).hint_text(hint));
    focus_on_appearing(ui, &field);
    described(
        field,
        WidgetType::TextEdit,
        "Filter the results",
        "Type an object's name, such as beehive",
    );
    let wanted = filter.trim().to_lowercase();
    let listed: Vec<_> = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.title.to_lowercase().contains(&wanted))
        .collect();
    scrolling_ui(ui, "collisions", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for &(index, row) in listed.iter().take(MAX_ROWS) {
            let board = row.collision.result.board();
            let line = ListRow {
                height: 52.0,
                title: &row.title,
                detail: &format!(
                    "after {}",
                    counted(board.generation() - target.generation(), "generation")
                ),
                is_selected: sweep.chosen == Some(index),
            };
            let line = line.wrapping_ui(ui, false, |ui, rect| {
                paint_thumbnail_of(
                    ui,
                    rect,
                    row.focus,
                    &board.live_cells(),
                    board.rule(),
                    scene.palette,
                );
            });
            if line
                .on_hover_text("Move the spaceship to make this")
                .clicked()
            {
                outbox.send(SweepCommand::Choose(index));
            }
        }
        match listed.len() {
            0 => drop(ui.weak("No collision leaves that.")),
            1..=MAX_ROWS => {}
            count => drop(ui.weak(format!("and {} more", grouped(count - MAX_ROWS)))),
        }
    });
}
