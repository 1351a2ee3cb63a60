//! The switches for birth and survival: one for each count of neighbours, and a picture of each
//! arrangement that Hensel's letters tell apart.

use bevy_egui::egui::{
    Align2, Button, FontId, Rect, RichText, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::app::widgets::{described, heading_ui, row_ui, style};
use crate::lattice::Lattice;
use crate::rule::{Arrangement, Neighborhood, TruthTable};

/// As many as fit across the panel, beside their count.
const PICTURES_IN_A_ROW: usize = 8;
/// A picture is a square with its letter below it. For fingers, it grows to fill the row.
const PICTURE_SIDE: f32 = 25.0;
const MAX_PICTURE_SIDE: f32 = 40.0;
const LETTER_HEIGHT: f32 = 12.0;
const COUNT_WIDTH: f32 = 12.0;
/// A cell's share of a picture's side.
const CELL_SHARE: f32 = 0.28;

#[derive(Clone, Copy, PartialEq)]
enum Half {
    Birth,
    Survival,
}

impl Half {
    const BOTH: [Self; 2] = [Self::Birth, Self::Survival];

    fn name(self) -> &'static str {
        match self {
            Self::Birth => "Birth",
            Self::Survival => "Survival",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Birth => "An empty cell is born",
            Self::Survival => "A live cell survives",
        }
    }

    /// Those of the `squares` that this half of a rule decides.
    fn of(self, squares: TruthTable) -> TruthTable {
        let alive = TruthTable::from_fn(TruthTable::is_alive);
        squares & if self == Self::Birth { !alive } else { alive }
    }
}

/// A rule's births and survivals, while the user changes them.
pub struct Conditions {
    pub table: TruthTable,
    pub neighborhood: Neighborhood,
}

impl Conditions {
    fn has_all(&self, squares: TruthTable) -> bool {
        self.table & squares == squares
    }

    fn has_any(&self, squares: TruthTable) -> bool {
        self.table & squares != TruthTable::default()
    }

    /// Switches them all on, unless they all are.
    fn toggle(&mut self, squares: TruthTable) {
        self.table = if self.has_all(squares) {
            self.table & !squares
        } else {
            self.table | squares
        };
    }

    pub fn counts_ui(&mut self, ui: &mut Ui) {
        for half in Half::BOTH {
            if style::layout(ui).is_for_fingers() {
                // The switches need the whole width.
                ui.weak(half.name());
                let width = ((ui.available_width() - 8.0) / 9.0).floor();
                let size = vec2(width, ui.spacing().interact_size.y);
                ui.horizontal(|ui| self.half_ui(ui, half, size));
            } else {
                row_ui(ui, half.name(), |ui| {
                    self.half_ui(ui, half, vec2(18.2, 24.0))
                });
            }
        }
    }

    fn half_ui(&mut self, ui: &mut Ui, half: Half, switch_size: Vec2) {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for count in 0..=self.neighborhood.size() {
            self.count_ui(ui, half, count, switch_size);
        }
    }

    /// A count that holds in only some arrangements has an outline, and no fill.
    fn count_ui(&mut self, ui: &mut Ui, half: Half, count: u32, size: Vec2) {
        let squares = half.of(TruthTable::with_count(count, self.neighborhood));
        let digit = RichText::new(count.to_string()).size(12.0);
        let mut toggle = Button::selectable(self.has_all(squares), digit)
            .frame_when_inactive(true)
            .corner_radius(4)
            .small();
        let mut tooltip = format!("{} with {count} live neighbours", half.meaning());
        if self.has_any(squares) && !self.has_all(squares) {
            toggle = toggle.stroke(Stroke::new(1.0, ui.visuals().hyperlink_color));
            tooltip += ", now only in some arrangements";
        }
        let toggle = ui.add_sized(size, toggle);
        let name = format!("{} {count}", half.name());
        if described(toggle, WidgetType::Button, &name, &tooltip).clicked() {
            self.toggle(squares);
        }
    }

    pub fn arrangements_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
        for half in Half::BOTH {
            heading_ui(ui, half.name());
            for count in 0..=self.neighborhood.size() {
                for row in Arrangement::all(count, self.neighborhood).chunks(PICTURES_IN_A_ROW) {
                    ui.horizontal(|ui| self.row_ui(ui, half, count, row));
                }
            }
        }
    }

    fn row_ui(&mut self, ui: &mut Ui, half: Half, count: u32, arrangements: &[Arrangement]) {
        let side = if style::layout(ui).is_for_fingers() {
            let space = (ui.available_width() - COUNT_WIDTH) / PICTURES_IN_A_ROW as f32;
            (space - ui.spacing().item_spacing.x)
                .floor()
                .min(MAX_PICTURE_SIDE)
        } else {
            PICTURE_SIDE
        };
        let size = vec2(side, side + LETTER_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(vec2(COUNT_WIDTH, size.y), Sense::hover());
        let font = FontId::proportional(12.0);
        let weak = ui.visuals().weak_text_color();
        let place = rect.left_top() + vec2(0.0, 5.0);
        ui.painter()
            .text(place, Align2::LEFT_TOP, count, font, weak);

        for arrangement in arrangements {
            let squares = half.of(arrangement.squares);
            let is_on = self.has_all(squares);
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let name = format!("{} {count}{}", half.name(), arrangement.letter);
            response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, &name));
            if response.hovered() || response.has_focus() {
                let fill = ui.visuals().widgets.hovered.weak_bg_fill;
                ui.painter().rect_filled(rect, 3, fill);
            }
            self.paint_picture(ui, rect, arrangement, is_on);
            let tooltip = format!("{name}: its neighbours lie like this, turned or mirrored");
            if response.on_hover_text(tooltip).clicked() {
                self.toggle(squares);
            }
        }
    }

    fn paint_picture(&self, ui: &Ui, rect: Rect, arrangement: &Arrangement, is_on: bool) {
        let visuals = ui.visuals();
        let ink = if is_on {
            visuals.hyperlink_color
        } else {
            visuals.weak_text_color()
        };
        let tile = Rect::from_min_size(rect.min, Vec2::splat(rect.width()));
        let paper = if is_on {
            visuals.selection.bg_fill
        } else {
            visuals.extreme_bg_color
        };
        ui.painter().rect_filled(tile, 4, paper);

        let cell_side = (CELL_SHARE * tile.width()).round();
        let lattice = self.neighborhood.lattice();
        let rounding = if lattice == Lattice::Hexagonal { 3 } else { 1 };
        let neighbors = TruthTable::square(false, self.neighborhood.bits());
        for bit in (0..9).filter(|bit| neighbors & (1 << bit) != 0) {
            let step = lattice.picture_from_cells([1 - bit % 3, 1 - bit / 3].map(f64::from));
            let place = tile.center() + Vec2::from(step.map(|along| along as f32)) * cell_side;
            let is_alive = arrangement.example & (1 << bit) != 0;
            let side = if is_alive { cell_side - 1.0 } else { 2.0 };
            let color = if is_alive {
                ink
            } else {
                ink.gamma_multiply(0.4)
            };
            let cell = Rect::from_center_size(place, Vec2::splat(side));
            ui.painter().rect_filled(cell, rounding, color);
        }
        let font = FontId::proportional(10.0);
        let anchor = Align2::CENTER_BOTTOM;
        ui.painter()
            .text(rect.center_bottom(), anchor, arrangement.letter, font, ink);
    }
}
