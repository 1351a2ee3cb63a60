//! The mouse on the board. Every event of a frame is read in order, so a fast stroke has no gaps.

use bevy_egui::egui::{
    Context, CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Popup, Pos2, Ui,
};

use super::commands::EditCommand;
use super::handles::Handle;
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
    DrawLine,
    Pan,
    Select,
    MoveSelection,
    Resize(Handle),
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
        context.set_cursor_icon(self.cursor(position, scene));
        if let Some(floating) = scene.session.floating()
            && floating.pinned_at().is_none()
            && floating.at() != Some(cell)
        {
            outbox.send(EditCommand::Hover(cell));
        }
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
            Event::PointerMoved(position) => {
                let modifiers = context.input(|input| input.modifiers);
                self.move_to(position, modifiers, scene, outbox);
            }
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if self.drag.is_none() && is_on_board(pos, context) => {
                self.position = pos;
                let start = scene.cell_from_screen(pos);
                let action = press(button, modifiers, pos, scene, outbox);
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

    fn move_to(
        &mut self,
        position: Pos2,
        modifiers: Modifiers,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let way_back = self.position - position;
        self.position = position;
        let Some(drag) = &mut self.drag else {
            return;
        };
        let cell = scene.cell_from_screen(position);
        let leaves_start = !drag.has_left_start && cell != drag.start;
        drag.has_left_start |= leaves_start;
        match drag.action {
            Action::DrawLine if modifiers.shift => {
                outbox.send(EditCommand::ContinueStroke(snapped(drag.start, cell)))
            }
            Action::Draw | Action::DrawLine => outbox.send(EditCommand::ContinueStroke(cell)),
            Action::Resize(handle) => outbox.send(EditCommand::Select(Some(
                handle.dragged_to(position, scene),
            ))),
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
        let is_selecting = scene.world.resource::<Tools>().tool == Tool::Select;
        match drag.action {
            Action::Draw | Action::DrawLine => outbox.send(EditCommand::EndStroke),
            Action::MoveSelection if drag.has_left_start => {
                outbox.send(EditCommand::Place(scene.cell_from_screen(self.position)))
            }
            // A click on an object that is in a larger selection picks it out.
            Action::MoveSelection if is_selecting && scene.board.state(drag.start) != 0 => {
                outbox.send(EditCommand::SelectObject(drag.start))
            }
            Action::Select if !drag.has_left_start => {
                outbox.send(EditCommand::SelectObject(drag.start))
            }
            Action::Select | Action::MoveSelection | Action::Resize(_) | Action::Pan => {}
        }
    }

    fn cursor(&self, position: Pos2, scene: &Scene<'_>) -> CursorIcon {
        match self.drag.map(|drag| drag.action) {
            Some(Action::Pan | Action::MoveSelection) => CursorIcon::Grabbing,
            Some(Action::Resize(handle)) => handle.cursor(),
            Some(Action::Draw | Action::DrawLine | Action::Select) => CursorIcon::Crosshair,
            None if scene.settings.is_embedded => CursorIcon::Grab,
            None if scene.session.floating().is_some() => CursorIcon::Crosshair,
            None if scene.world.resource::<Tools>().tool == Tool::Pan => CursorIcon::Grab,
            None => match action_on_selection(position, scene) {
                Some(Action::Resize(handle)) => handle.cursor(),
                Some(_) => CursorIcon::Move,
                None => CursorIcon::Crosshair,
            },
        }
    }
}

/// While a menu is open nothing is, so that the click that closes it does nothing else.
fn is_on_board(position: Pos2, context: &Context) -> bool {
    let layer = context.layer_id_at(position);
    !Popup::is_any_open(context) && layer.is_none_or(|layer| layer.order == Order::Background)
}

/// What a drag from this place would do to the selection.
fn action_on_selection(position: Pos2, scene: &Scene<'_>) -> Option<Action> {
    if let Some(handle) = Handle::at(position, scene) {
        return Some(Action::Resize(handle));
    }
    let selection = scene.session.selection()?;
    let is_inside = selection.contains(scene.cell_from_screen(position));
    is_inside.then_some(Action::MoveSelection)
}

/// The cell near `end` that is level with `start`, above or below it, or on a diagonal from it.
fn snapped(start: Point, end: Point) -> Point {
    let Point { x, y } = end - start;
    let length = x.abs().max(y.abs());
    let along = |distance: i128| {
        if 2 * distance.abs() < length {
            0
        } else {
            length * distance.signum()
        }
    };
    start + Point::new(along(x), along(y))
}

/// Does what a press does at once, and gives what dragging on from it will do.
fn press(
    button: PointerButton,
    modifiers: Modifiers,
    position: Pos2,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) -> Option<Action> {
    if button != PointerButton::Primary || scene.settings.is_embedded {
        return Some(Action::Pan);
    }
    let cell = scene.cell_from_screen(position);
    if scene.session.floating().is_some() {
        outbox.send(EditCommand::Place(cell));
        return None;
    }
    let tool = if modifiers.shift {
        Tool::Select
    } else {
        scene.world.resource::<Tools>().tool
    };
    let on_selection = action_on_selection(position, scene).filter(|_| !modifiers.shift);
    match tool {
        Tool::Pan => Some(Action::Pan),
        _ if on_selection.is_some() => on_selection,
        // A click beside a selection only lets go of it.
        Tool::Draw | Tool::Line if scene.session.selection().is_some() => {
            outbox.send(EditCommand::Select(None));
            None
        }
        Tool::Draw => {
            outbox.send(EditCommand::BeginStroke(cell));
            Some(Action::Draw)
        }
        Tool::Line => {
            outbox.send(EditCommand::BeginLine(cell));
            Some(Action::DrawLine)
        }
        Tool::Select => {
            outbox.send(EditCommand::Select(None));
            Some(Action::Select)
        }
    }
}
