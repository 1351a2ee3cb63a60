//! The panel that says how far the ghost is ahead, and what it is made of.

use bevy_egui::egui::{Button, RichText, Ui};

use super::state::{LOOK_AHEAD_PANEL, LookAheadCommand, LookingAhead};
use super::sweep::{Sweep, SweepCommand, sweep_ui};
use crate::analysis::Census;
use crate::app::base::{Outbox, sentence};
use crate::app::insight::Caption;
use crate::app::widgets::{
    ListRow, NumberField, Scene, closable_title_ui, ghost_color, icons, paint_thumbnail, panel_ui,
    scrolling_ui, style,
};
use crate::board::{counted, grouped};
use crate::session::{Forecast, Horizon};

const MAX_GENERATIONS: u32 = 1_000_000_000;
const MAX_KINDS: usize = 50;
const FADE_SECONDS: f32 = 0.5;

pub fn look_ahead_panel_ui(
    ui: &Ui,
    filter: &mut String,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    let looking = scene.world.resource::<LookingAhead>();
    panel_ui(ui, LOOK_AHEAD_PANEL, |ui| {
        let ghost = RichText::new(icons::fill::GHOST).color(ghost_color(scene.palette));
        closable_title_ui(ui, ghost, "Look ahead", LookAheadCommand::Toggle, outbox);
        ui.horizontal(|ui| horizon_ui(ui, looking, outbox));
        let sweep = scene.world.get_resource::<Sweep>();
        sweep_button_ui(ui, sweep.is_some(), scene, outbox);
        ui.separator();
        if let Some(sweep) = sweep {
            return sweep_ui(ui, sweep, filter, scene, outbox);
        }
        filter.clear();
        match looking.latest() {
            Some(Ok(forecast)) => {
                scrolling_ui(ui, "forecast", |ui| {
                    forecast_ui(ui, forecast, looking, scene)
                });
            }
            Some(Err(reason)) => {
                ui.colored_label(ui.visuals().warn_fg_color, sentence(reason));
            }
            None => {
                ui.weak("Looking…");
            }
        }
    });
}

fn sweep_button_ui(ui: &mut Ui, is_on: bool, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let has_cells_in_hand =
        scene.session.selection().is_some() || scene.session.floating().is_some();
    if !is_on && !has_cells_in_hand {
        return;
    }
    let button = Button::selectable(is_on, "Sweep").frame_when_inactive(true);
    let button = ui.add_sized([ui.available_width(), ui.spacing().interact_size.y], button);
    let tooltip =
        "Try the selected spaceship on every lane and timing that meets the rest of the board";
    if button.on_hover_text(tooltip).clicked() {
        outbox.send(if is_on {
            SweepCommand::End
        } else {
            SweepCommand::Start
        });
    }
}

fn horizon_ui(ui: &mut Ui, looking: &LookingAhead, outbox: &mut Outbox<'_>) {
    let is_settled = looking.horizon == Horizon::Settled;
    let settled = ui
        .add(Button::selectable(is_settled, "When settled"))
        .on_hover_text("Show the board when only still lifes, oscillators and spaceships remain");
    if settled.clicked() {
        outbox.send(LookAheadCommand::SetHorizon(Horizon::Settled));
    }

    let after = ui
        .add(Button::selectable(!is_settled, "After"))
        .on_hover_text("Show the board this many generations on");
    let mut generations = looking.generations;
    let field = NumberField {
        name: "Generations to look ahead",
        tooltip: "Generations to look ahead; drag or type",
        prefix: "",
        most: MAX_GENERATIONS,
        width: ui.available_width(),
    };
    let field = field.ui(ui, &mut generations, outbox);
    if after.clicked() || field.changed() {
        outbox.send(LookAheadCommand::SetHorizon(Horizon::Generations(
            generations,
        )));
    }
}

fn forecast_ui(ui: &mut Ui, forecast: &Forecast, looking: &LookingAhead, scene: &Scene<'_>) {
    // The answer to a nudge mostly comes before this fading can be seen.
    let is_fading = looking.is_outdated() && !scene.session.is_running();
    let faded = ui
        .ctx()
        .animate_bool_with_time(ui.id().with("faded"), is_fading, FADE_SECONDS);
    ui.multiply_opacity(1.0 - 0.5 * faded);

    ui.label(RichText::new(outcome(forecast, looking.horizon)).font(style::bold(13.0)));
    if let Some(generation) = forecast.replayed_edit {
        ui.weak(format!(
            "With your edits up to generation {}",
            grouped(generation)
        ));
    }
    if forecast.counted().is_some() && looking.is_at_work() && !looking.is_outdated() {
        ui.weak("Looking further…");
    }
    let note = match &forecast.census {
        Some(Ok(census)) => return census_ui(ui, census, scene),
        Some(Err(reason)) => sentence(reason),
        None => "Counting…".to_owned(),
    };
    ui.label(counted(forecast.board.population(), "cell"));
    ui.weak(note);
}

fn outcome(forecast: &Forecast, horizon: Horizon) -> String {
    let time = counted(forecast.generations, "generation");
    let is_empty = forecast.board.pattern().is_empty();
    match horizon {
        _ if is_empty && forecast.generations == 0 => "The board is empty".to_owned(),
        _ if is_empty => format!("Nothing is left after {time}"),
        Horizon::Settled if forecast.generations == 0 => {
            "Settled already: nothing collides".to_owned()
        }
        Horizon::Settled if forecast.is_settled() => format!("Settles after {time}"),
        Horizon::Settled if forecast.counted().is_some_and(Census::is_growing) => {
            format!("Growing regularly, after {time}")
        }
        Horizon::Settled if forecast.counted().is_some() => format!("Still active after {time}"),
        Horizon::Settled | Horizon::Generations(_) => format!("After {time}"),
    }
}

fn census_ui(ui: &mut Ui, census: &Census, scene: &Scene<'_>) {
    if census.active.cells > 0 {
        ui.weak(counted(census.active.cells, "active cell"));
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for kind in census.kinds.iter().take(MAX_KINDS) {
        let caption = Caption::of(kind);
        let row = ListRow {
            height: 40.0,
            title: &caption.title(),
            detail: &caption.detail(),
            is_selected: false,
        };
        row.wrapping_ui(ui, false, |ui, rect| {
            paint_thumbnail(ui, rect, &kind.shape, scene.board.rule(), scene.palette);
        });
    }
    if census.kinds.len() > MAX_KINDS {
        let rarer = counted(census.kinds.len() - MAX_KINDS, "rarer kind");
        ui.weak(format!("and {rarer}"));
    }
}
