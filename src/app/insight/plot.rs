//! The plot of the population. Where generations were skipped, it shows a gap and claims no peak.

use bevy_egui::egui::{Align2, FontId, Sense, Ui};
use egui_plot::{Line, Plot, PlotPoints, Points};

use crate::app::widgets::compact;
use crate::session::PopulationHistory;

pub fn plot_ui(ui: &mut Ui, history: &PopulationHistory) {
    let highest = history.highest();
    let color = ui.visuals().hyperlink_color;
    let has_gaps = history.curves().count() > 1;
    let plot = Plot::new("population")
        .height(84.0)
        .show_axes(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false)
        // A finger that drags over it scrolls the panel.
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .include_y(0.0)
        .include_y(1.4 * highest.max(1.0))
        // A dot at either end needs room.
        .set_margin_fraction([if has_gaps { 0.03 } else { 0.0 }, 0.0].into());
    let plot = plot.show(ui, |plot| {
        for curve in history.curves() {
            let points: Vec<[f64; 2]> = curve
                .iter()
                .map(|sample| [sample.generation, sample.population])
                .collect();
            if has_gaps {
                // A short curve beside a long gap would be too narrow to see.
                let end = points[points.len() - 1];
                plot.points(Points::new("Seen", vec![end]).color(color).radius(2.0));
            }
            plot.line(
                Line::new("Population", PlotPoints::new(points))
                    .color(color)
                    .width(1.5)
                    .fill(0.0)
                    .fill_alpha(0.12),
            );
        }
    });

    let claim = if history.is_complete() {
        "peak"
    } else {
        "highest seen"
    };
    let text = format!("{claim} {}", compact(format!("{highest:.0}")));
    let corner = plot.response.rect.shrink(5.0).right_top();
    ui.painter().text(
        corner,
        Align2::RIGHT_TOP,
        text,
        FontId::proportional(11.0),
        ui.visuals().weak_text_color(),
    );
    if has_gaps {
        plot.response
            .on_hover_text("A gap is a stretch of generations that were jumped over");
    }
}
