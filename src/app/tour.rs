//! The tour: a tab of its own, and a card that leads through the steps.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Button, Layout, RichText, Ui, vec2};

use super::base::{AddCommands, BOTTOM_SPACE, CommandContext, Entry, Menu, Outbox, UserCommand};
use super::why::{LEGIBLE_ZOOM, Phase, WhyCommand};
use super::widgets::{Scene, floating_ui, primary, style};
use crate::geometry::Point;
use crate::session::{Opening, SessionId, Showing, Speed, TOUR};

const CARD_WIDTH: f32 = 460.0;

/// Every step has room for four lines, so that the card keeps its size.
const LINE_HEIGHT: f32 = 19.0;
const TEXT_HEIGHT: f32 = 4.0 * LINE_HEIGHT;

/// What the card takes from the board, and what the "Why?" view's bar does.
const CARD_SPACE: f64 = 185.0;
const WHY_BAR_SPACE: f64 = 40.0;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        TourCommand::Show(0),
        "Take the tour",
        "The rules and the classic patterns in six short steps, in a tab of their own",
    );
    app.add_commands(Menu::File, [entry]);
}

/// There is one while a tour is under way.
#[derive(Resource, Clone, Copy)]
struct Tour {
    tab: SessionId,
    step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourCommand {
    Show(usize),
    /// Leaves its last board to play with.
    End,
}

impl UserCommand for TourCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let phase = match *self {
            Self::Show(step) => {
                let tour: anyhow::Result<Tour> = world.run_system_cached_with(open_step, step)?;
                world.insert_resource(tour?);
                match TOUR[step].showing {
                    Showing::Counts => Some(Phase::Count),
                    Showing::Fates => Some(Phase::Decide),
                    Showing::Running(_) => None,
                }
            }
            Self::End => {
                world.remove_resource::<Tour>();
                None
            }
        };
        WhyCommand::Show(phase).apply(world)
    }
}

fn open_step(
    In(step): In<usize>,
    tour: Option<Res<Tour>>,
    mut context: CommandContext<'_>,
) -> anyhow::Result<Tour> {
    let opening = TOUR[step].opening()?;
    context.dialog.close();
    context.settings.hint = false;
    let tab = match tour {
        Some(tour) if context.sessions.get_mut(tour.tab).is_some() => tour.tab,
        _ => context.sessions.add(Opening::default()),
    };
    context.sessions.show(tab);

    // The board is fitted at once, and the next frame measures the screen afresh.
    let margins = &mut context.session().camera.screen.margins;
    margins.top += WHY_BAR_SPACE;
    margins.bottom += CARD_SPACE;
    context.open(tab, opening);

    let session = context.session();
    if let Showing::Running(rate) = TOUR[step].showing {
        session.speed = Speed::Rate(rate);
        session.run();
    } else {
        // In a small window, the fitted cells would be too small for their numbers.
        let view = session.camera.view;
        let too_small_by = (LEGIBLE_ZOOM - view.zoom).max(0.0);
        let about = view.pixels_of(Point::default());
        session.camera.zoom(about, too_small_by);
    }
    Ok(Tour { tab, step })
}

/// Shows the card, if the tour's tab is on screen, and gives the height that it takes.
pub fn tour_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> f32 {
    let tour = scene.world.get_resource::<Tour>();
    let Some(tour) = tour.filter(|tour| tour.tab == scene.session.id()) else {
        return 0.0;
    };
    let mut height = 0.0;
    let offset = vec2(0.0, 4.0 - BOTTOM_SPACE as f32);
    floating_ui(ui, "tour", Align2::CENTER_BOTTOM, offset, |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        let card = style::card(ui, 14).show(ui, |ui| card_ui(ui, tour.step, outbox));
        height = card.response.rect.height() + 6.0;
    });
    height
}

fn card_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
    ui.set_width(CARD_WIDTH);
    ui.heading(TOUR[step].title);
    let text = RichText::new(TOUR[step].text).size(14.0);
    ui.vertical(|ui| {
        ui.set_min_height(TEXT_HEIGHT);
        ui.label(text.line_height(Some(LINE_HEIGHT)));
    });
    ui.colored_label(ui.visuals().hyperlink_color, TOUR[step].suggestion);
    ui.horizontal(|ui| {
        ui.weak(format!("{} of {}", step + 1, TOUR.len()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons_ui(ui, step, outbox);
        });
    });
}

fn buttons_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
    let is_last = step + 1 == TOUR.len();
    let (name, tooltip, command) = if is_last {
        ("Finish", "End the tour", TourCommand::End)
    } else {
        ("Next", TOUR[step + 1].title, TourCommand::Show(step + 1))
    };
    let next = primary(ui, RichText::new(name).font(style::bold(13.0)));
    if ui.add(next).on_hover_text(tooltip).clicked() {
        outbox.send(command);
    }
    if step > 0
        && ui
            .button("Back")
            .on_hover_text(TOUR[step - 1].title)
            .clicked()
    {
        outbox.send(TourCommand::Show(step - 1));
    }
    if !is_last {
        let leave = ui.add(Button::new("Leave the tour").frame_when_inactive(false));
        if leave
            .on_hover_text("Keep this board, without the card")
            .clicked()
        {
            outbox.send(TourCommand::End);
        }
    }
}
