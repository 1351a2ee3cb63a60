//! The mouse on the board. Every event of a frame is read in order, so a fast stroke has no gaps.

use bevy_egui::egui::{
    Context, CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Popup, Pos2, Ui,
};

use super::commands::EditCommand;
use super::tools::{Tool, Tools};
use crate::app::base::Outbox;
use crate::app::view::ViewCommand;
use crate::app::widgets::Scene;
use crate::geometry::{Point, Rect};

/// Doublings of the zoom for a notch of the wheel, and for a point of a touchpad's scroll.
const ZOOM_PER_LINE: f64 = 1.0 / 3.0;
const ZOOM_PER_POINT: f64 = 1.0 / 150.0;

#[derive(Default)]
pub struct Pointer {
    position: Pos2,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
struct Drag {
    button: PointerButton,
    action: Action,
    start: Point,
    has_left_start: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Draw,
    Pan,
    Select,
    MoveSelection,
}

impl Pointer {
    /// Reads the pointer, and gives the cell under it unless the overlay is in the way.
    pub fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Option<Point> {
        let context = ui.ctx();
        for event in ui.input(|input| input.events.clone()) {
            self.handle(&event, context, scene, outbox);
        }
        let position = context.pointer_latest_pos()?;
        if self.drag.is_none() && !is_on_board(position, context) {
            return None;
        }
        let cell = scene.cell_from_screen(position);
        context.set_cursor_icon(self.cursor(cell, scene));
        Some(cell)
    }

    fn handle(
        &mut self,
        event: &Event,
        context: &Context,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let mut zoom = |doublings: f64| {
            if is_on_board(self.position, context) {
                let about = scene.view_from_screen(self.position);
                outbox.send(ViewCommand::Zoom { about, doublings });
            }
        };
        match *event {
            Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta,
                ..
            } => zoom(f64::from(delta.y) * ZOOM_PER_POINT),
            Event::MouseWheel { delta, .. } => zoom(f64::from(delta.y) * ZOOM_PER_LINE),
            Event::Zoom(factor) if factor > 0.0 => zoom(f64::from(factor).log2()),
            Event::PointerMoved(position) => self.move_to(position, scene, outbox),
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if self.drag.is_none() && is_on_board(pos, context) => {
                self.position = pos;
                let start = scene.cell_from_screen(pos);
                let action = press(button, modifiers, start, scene, outbox);
                self.drag = action.map(|action| Drag {
                    button,
                    action,
                    start,
                    has_left_start: false,
                });
            }
            Event::PointerButton {
                button,
                pressed: false,
                ..
            } if self.drag.is_some_and(|drag| drag.button == button) => {
                self.release(scene, outbox);
            }
            Event::WindowFocused(false) => self.release(scene, outbox),
            _ => {}
        }
    }

    fn move_to(&mut self, position: Pos2, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let way_back = self.position - position;
        self.position = position;
        let Some(drag) = &mut self.drag else {
            return;
        };
        let cell = scene.cell_from_screen(position);
        let leaves_start = !drag.has_left_start && cell != drag.start;
        drag.has_left_start |= leaves_start;
        match drag.action {
            Action::Draw => outbox.send(EditCommand::ContinueStroke(cell)),
            Action::Pan => outbox.send(ViewCommand::Pan([way_back.x.into(), way_back.y.into()])),
            Action::Select if drag.has_left_start => {
                outbox.send(EditCommand::Select(Some(Rect::spanning(drag.start, cell))))
            }
            Action::MoveSelection if leaves_start => outbox.send(EditCommand::Lift(drag.start)),
            Action::Select | Action::MoveSelection => {}
        }
    }

    fn release(&mut self, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let Some(drag) = self.drag.take() else {
            return;
        };
        if drag.action == Action::Draw {
            outbox.send(EditCommand::EndStroke);
        } else if drag.action == Action::MoveSelection && drag.has_left_start {
            outbox.send(EditCommand::Place(scene.cell_from_screen(self.position)));
        }
    }

    fn cursor(&self, cell: Point, scene: &Scene<'_>) -> CursorIcon {
        match self.drag.map(|drag| drag.action) {
            Some(Action::Pan | Action::MoveSelection) => CursorIcon::Grabbing,
            None if scene.world.resource::<Tools>().tool == Tool::Pan => CursorIcon::Grab,
            None if is_selected(cell, scene) => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }
}

/// While a menu is open nothing is, so that the click that closes it does nothing else.
fn is_on_board(position: Pos2, context: &Context) -> bool {
    let layer = context.layer_id_at(position);
    !Popup::is_any_open(context) && layer.is_none_or(|layer| layer.order == Order::Background)
}

fn is_selected(cell: Point, scene: &Scene<'_>) -> bool {
    scene
        .session
        .selection()
        .is_some_and(|rect| rect.contains(cell))
}

/// Does what a press does at once, and gives what dragging on from it will do.
fn press(
    button: PointerButton,
    modifiers: Modifiers,
    cell: Point,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) -> Option<Action> {
    if button != PointerButton::Primary {
        return Some(Action::Pan);
    }
    if scene.session.floating().is_some() {
        outbox.send(EditCommand::Place(cell));
        return None;
    }
    let tool = if modifiers.shift {
        Tool::Select
    } else {
        scene.world.resource::<Tools>().tool
    };
    match tool {
        Tool::Pan => Some(Action::Pan),
        _ if !modifiers.shift && is_selected(cell, scene) => Some(Action::MoveSelection),
        // A click beside a selection only lets go of it.
        Tool::Draw if scene.session.selection().is_some() => {
            outbox.send(EditCommand::Select(None));
            None
        }
        Tool::Draw => {
            outbox.send(EditCommand::BeginStroke(cell));
            Some(Action::Draw)
        }
        Tool::Select => {
            outbox.send(EditCommand::Select(None));
            Some(Action::Select)
        }
    }
}
