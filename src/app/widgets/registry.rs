//! How features put their panels and their marks in the overlay, which knows none of them by name.

use bevy::prelude::{App, Resource};
use bevy_egui::egui::Ui;

use super::scene::Scene;
use crate::app::base::{Outbox, Panel};

type PanelUi = Box<dyn FnMut(&Ui, &Scene<'_>, &mut Outbox<'_>) + Send + Sync>;

type InputFilter = fn(&Ui, &Scene<'_>, &mut Outbox<'_>);

/// What is drawn over the cells, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Icons,
    Grid,
    /// Stands in for the cells, or shows other cells among them.
    Cells,
    /// Outlines and words.
    Notes,
    /// What the user is working on.
    Tools,
}

#[derive(Resource, Default)]
pub struct FeatureUis {
    panels: Vec<(Panel, PanelUi)>,
    marks: Vec<(Layer, fn(&Ui, &Scene<'_>))>,
    input_filters: Vec<InputFilter>,
}

impl FeatureUis {
    pub fn panel_ui(&mut self, ui: &Ui, panel: Panel, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        if let Some((_, panel_ui)) = self.panels.iter_mut().find(|(it, _)| *it == panel) {
            panel_ui(ui, scene, outbox);
        }
    }

    pub fn filter_input(&self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        for filter in &self.input_filters {
            filter(ui, scene, outbox);
        }
    }

    pub fn marks_ui(&self, ui: &Ui, scene: &Scene<'_>) {
        for (_, paint) in &self.marks {
            paint(ui, scene);
        }
    }
}

pub trait AddUi {
    /// `ui` is called in each frame in which the layout shows the panel.
    fn add_panel(
        &mut self,
        panel: Panel,
        ui: impl FnMut(&Ui, &Scene<'_>, &mut Outbox<'_>) + Send + Sync + 'static,
    );

    fn add_marks(&mut self, layer: Layer, paint: fn(&Ui, &Scene<'_>));

    /// `filter` sees each frame's keys and clicks first, and may take them, unless a dialog is open.
    fn add_input_filter(&mut self, filter: InputFilter);
}

impl AddUi for App {
    fn add_panel(
        &mut self,
        panel: Panel,
        ui: impl FnMut(&Ui, &Scene<'_>, &mut Outbox<'_>) + Send + Sync + 'static,
    ) {
        let mut uis = self.world_mut().get_resource_or_init::<FeatureUis>();
        uis.panels.push((panel, Box::new(ui)));
    }

    fn add_marks(&mut self, layer: Layer, paint: fn(&Ui, &Scene<'_>)) {
        let mut uis = self.world_mut().get_resource_or_init::<FeatureUis>();
        uis.marks.push((layer, paint));
        uis.marks.sort_by_key(|(layer, _)| *layer);
    }

    fn add_input_filter(&mut self, filter: InputFilter) {
        let mut uis = self.world_mut().get_resource_or_init::<FeatureUis>();
        uis.input_filters.push(filter);
    }
}
