//! A rule's icons, drawn over its cells when those are large enough.

use bevy::prelude::{App, World};
use bevy_egui::egui::{self, Color32, ColorImage, Mesh, TextureHandle, TextureOptions, Ui, pos2};

use crate::app::base::{AddCommands, Entry, Section, Settings, UserCommand, shown_session};
use crate::app::widgets::style::color;
use crate::app::widgets::{AddUi, Layer, Scene};
use crate::geometry::Rect;
use crate::picture::{Palette, Raster};
use crate::rule::{Icon, Rule};

/// The icons are drawn afresh only when the cells pass from one of these sizes to the next.
const SIDES: [usize; 4] = [7, 15, 31, 62];
/// The texture has a place for each of 256 states.
const ICONS_ACROSS: usize = 16;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        ToggleIcons,
        "Icons",
        "Draw the rule's icons on cells that are large enough",
    );
    let entry = entry.only_if(|world| shown_session(world).board().rule().icon(1).is_some());
    app.add_commands(Section::Display, [entry]);
    app.add_marks(Layer::Icons, paint_icons);
}

#[derive(PartialEq)]
struct ToggleIcons;

impl UserCommand for ToggleIcons {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<Settings>().icons = !self.is_on(world);
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        world.resource::<Settings>().icons
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

/// All that the texture is made from.
#[derive(Clone, PartialEq)]
struct Recipe {
    rule: Rule,
    palette: Palette,
    side: usize,
}

impl Recipe {
    fn image(&self) -> ColorImage {
        let Self {
            rule,
            palette,
            side,
        } = self;
        let width = ICONS_ACROSS * side;
        let mut image = ColorImage::filled([width; 2], color(palette.background));
        for state in (1..rule.states()).map(|state| state as u8) {
            let Some(icon) = rule.icon(state) else {
                continue;
            };
            let [left, top] = place_of(state).map(|icons| icons * side);
            let own = palette.state(rule, state);
            for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
                image[(left + x, top + y)] = color(palette.ink(icon.ink(x, y, *side), own));
            }
        }
        image
    }

    fn texture(self, ui: &Ui) -> TextureHandle {
        let id = egui::Id::new("icons");
        let kept: Option<(Self, TextureHandle)> = ui.data(|data| data.get_temp(id));
        if let Some((_, texture)) = kept.filter(|(recipe, _)| *recipe == self) {
            return texture;
        }
        let texture = ui
            .ctx()
            .load_texture("icons", self.image(), TextureOptions::NEAREST);
        ui.data_mut(|data| data.insert_temp(id, (self, texture.clone())));
        texture
    }
}

fn place_of(state: u8) -> [usize; 2] {
    [
        usize::from(state) % ICONS_ACROSS,
        usize::from(state) / ICONS_ACROSS,
    ]
}

fn paint_icons(ui: &Ui, scene: &Scene<'_>) {
    let rule = scene.board.rule();
    let is_legible = scene.is_on_squares() && scene.view.scale() >= Icon::MIN_SCALE;
    if !scene.settings.icons || !is_legible || rule.icon(1).is_none() {
        return;
    }
    let pixels = scene.view.scale() as f32 * ui.ctx().pixels_per_point();
    let side = SIDES.into_iter().rfind(|&side| side as f32 <= pixels);
    let recipe = Recipe {
        rule: rule.clone(),
        palette: scene.palette.clone(),
        side: side.unwrap_or(SIDES[0]),
    };
    let mut mesh = Mesh::with_texture(recipe.texture(ui).id());
    let raster = Raster::new(
        scene.board.pattern(),
        rule,
        scene.session.camera.visible(),
        0,
    );
    let line = egui::Vec2::splat(scene.line_width());
    for (cell, state) in raster.occupied() {
        let [left, top] = place_of(state).map(|icons| icons as f32 / ICONS_ACROSS as f32);
        let source = egui::Rect::from_min_size(
            pos2(left, top),
            egui::Vec2::splat(1.0 / ICONS_ACROSS as f32),
        );
        let square = scene.screen_from_cells(Rect::of_cell(cell));
        // The grid's line lies on the first pixel, and covers what the icon leaves.
        mesh.add_rect_with_uv(
            egui::Rect::from_min_max(square.min + line, square.max),
            source,
            Color32::WHITE,
        );
    }
    ui.painter().add(mesh);
}
