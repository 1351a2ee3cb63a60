//! The tour: a tab of its own, and a card that leads through the steps.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Button, Layout, RichText, ScrollArea, Ui, vec2};

use super::base::{
    AddCommands, CommandContext, Entry, Menu, Outbox, Panels, Sheet, UserCommand, WindowLayout,
    WindowSize,
};
use super::why::{LEGIBLE_ZOOM, Phase, WhyCommand};
use super::widgets::{Scene, closable_title_ui, floating_ui, icons, panel_ui, primary, style};
use crate::geometry::Point;
use crate::session::{Opening, Session, SessionId, Showing, Speed, TOUR};

const CARD_WIDTH: f32 = 460.0;

/// Every step has room for four lines, so that the card keeps its size.
const LINE_HEIGHT: f32 = 19.0;
const TEXT_HEIGHT: f32 = 4.0 * LINE_HEIGHT;
const SHEET_TEXT_HEIGHT: f32 = 160.0;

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
pub struct Tour {
    tab: SessionId,
    step: usize,
}

impl Tour {
    pub fn is_in(&self, session: &Session) -> bool {
        self.tab == session.id()
    }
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
    size: Res<WindowSize>,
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
    context.settings.sheet = Some(Sheet::Tour);
    let layout = WindowLayout::new(&context.settings, *size);
    let panels = Panels::shown(&context.settings, *size);
    let margins = &mut context.session().camera.screen.margins;
    if layout.has_sheets() {
        *margins = layout.margins(panels, true);
    } else {
        margins.bottom += CARD_SPACE;
    }
    margins.top += WHY_BAR_SPACE;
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
    let Some(tour) = tour.filter(|tour| tour.is_in(scene.session)) else {
        return 0.0;
    };
    let mut height = 0.0;
    let offset = vec2(0.0, 4.0 - style::layout(ui).bottom_space());
    let width = CARD_WIDTH.min(ui.max_rect().width() - 40.0);
    floating_ui(ui, "tour", Align2::CENTER_BOTTOM, offset, |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        let card = style::card(ui, 14).show(ui, |ui| card_ui(ui, width, tour.step, outbox));
        height = card.response.rect.height() + 6.0;
    });
    height
}

/// The card in a small window.
pub fn tour_sheet_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(&Tour { step, .. }) = scene.world.get_resource::<Tour>() else {
        return;
    };
    panel_ui(ui, "tour sheet", Align2::RIGHT_TOP, |ui| {
        let glyph = RichText::new(icons::fill::GRADUATION_CAP).color(ui.visuals().hyperlink_color);
        closable_title_ui(ui, glyph, TOUR[step].title, TourCommand::End, outbox);
        let footer = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
        ScrollArea::vertical()
            .id_salt(step)
            .max_height(SHEET_TEXT_HEIGHT.min(ui.available_height() - footer))
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.label(TOUR[step].text);
                suggestion_ui(ui, step);
            });
        footer_ui(ui, step, outbox);
    });
}

fn card_ui(ui: &mut Ui, width: f32, step: usize, outbox: &mut Outbox<'_>) {
    ui.set_width(width);
    ui.heading(TOUR[step].title);
    let text = RichText::new(TOUR[step].text).size(14.0);
    ui.vertical(|ui| {
        ui.set_min_height(TEXT_HEIGHT);
        ui.label(text.line_height(Some(LINE_HEIGHT)));
    });
    suggestion_ui(ui, step);
    footer_ui(ui, step, outbox);
}

fn suggestion_ui(ui: &mut Ui, step: usize) {
    let for_touch = TOUR[step]
        .touch_suggestion
        .filter(|_| style::layout(ui).is_touch);
    let text = for_touch.unwrap_or(TOUR[step].suggestion);
    ui.colored_label(ui.visuals().hyperlink_color, text);
}

fn footer_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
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
    // A sheet has a cross for that.
    if !is_last && !style::layout(ui).has_sheets() {
        let leave = ui.add(Button::new("Leave the tour").frame_when_inactive(false));
        if leave
            .on_hover_text("Keep this board, without the card")
            .clicked()
        {
            outbox.send(TourCommand::End);
        }
    }
}
