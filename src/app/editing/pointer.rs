//! The mouse and fingers on the board. Every event of a frame is read in order, so a fast stroke has
//! no gaps.

use bevy_egui::egui::{
    Context, CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Popup, Pos2,
    TouchPhase, Ui, Vec2,
};

use super::commands::EditCommand;
use super::fingers::{Fingers, Gesture};
use super::handles::Handle;
use super::stencil::{Painted, Stencil};
use super::tools::{Tool, Tools};
use crate::app::appearance::AppearanceCommand;
use crate::app::base::Outbox;
use crate::app::view::ViewCommand;
use crate::app::widgets::Scene;
use crate::app::widgets::style::FINGER_REACH;
use crate::board::Pattern;
use crate::geometry::{Point, Rect};

/// Doublings of the zoom for a notch of the wheel, and for a point of a touchpad's scroll.
const ZOOM_PER_LINE: f64 = 1.0 / 3.0;
const ZOOM_PER_POINT: f64 = 1.0 / 150.0;

#[derive(Default)]
pub struct Pointer {
    position: Pos2,
    drag: Option<Drag>,
    fingers: Fingers,
    /// Whether a finger was used after the mouse last moved.
    is_finger: bool,
    /// The floating cells of the last frame.
    floated: Option<Pattern>,
}

#[derive(Clone, Copy)]
struct Drag {
    button: PointerButton,
    action: Action,
    start: Point,
    has_left_start: bool,
    selection_before: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Draw,
    DrawLine,
    /// On a [`Stencil`].
    Paint,
    Pan,
    Select,
    MoveSelection,
    Resize(Handle),
    /// A finger moves a paste from this cell. It need not be on it, where it would hide it.
    Carry(Point),
}

impl Pointer {
    pub fn is_finger(&self) -> bool {
        self.is_finger
    }

    /// Reads the pointer, and gives the cell under it unless the overlay is in the way. A finger
    /// points at a cell only while it is held there.
    pub fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Option<Point> {
        let context = ui.ctx();
        for event in ui.input(|input| input.events.clone()) {
            self.handle(&event, context, scene, outbox);
        }
        self.show_new_paste(scene, outbox);
        if self.is_finger {
            if self.fingers.are_undecided() {
                context.request_repaint();
            }
            let held = self.fingers.hold_at(ui.input(|input| input.time))?;
            return Some(scene.cell_from_screen(held));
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

    /// With no pointer to hang on, a paste appears in the middle.
    fn show_new_paste(&mut self, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let floating = scene.session.floating();
        let before = self.floated.take();
        self.floated = floating.map(|floating| floating.pattern.clone());
        let Some(floating) = floating else {
            return;
        };
        let is_new = !before.is_some_and(|before| before.is_same(&floating.pattern));
        if self.is_finger && is_new && floating.at().is_none() {
            let middle = scene.cell_from_screen(scene.free_area().center());
            outbox.send(EditCommand::Pin(middle));
        }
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
            Event::Touch { id, phase, pos, .. } => {
                self.is_finger = true;
                let time = context.input(|input| input.time);
                let mut is_on_board = is_well_on_board(pos, context);
                // A touch beside the keyboard only puts that away.
                if phase == TouchPhase::Start && is_on_board && context.text_edit_focused() {
                    context.memory_mut(|memory| memory.stop_text_input());
                    is_on_board = false;
                }
                if let Some(gesture) = self.fingers.handle(id, phase, pos, time, is_on_board) {
                    self.follow_gesture(gesture, scene, outbox);
                }
                // Controls must not move while a finger is on one.
                if phase == TouchPhase::End && !self.fingers.are_down() && !scene.settings.is_touch
                {
                    outbox.send(AppearanceCommand::UseTouch);
                }
            }
            // These are the first finger's, and are meant for the overlay.
            Event::PointerMoved(_) | Event::PointerButton { .. } if self.fingers.are_down() => {}
            Event::PointerMoved(position) => {
                self.is_finger = false;
                let modifiers = context.input(|input| input.modifiers);
                self.move_to(position, modifiers, scene, outbox);
            }
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if self.drag.is_none() && is_on_board(pos, context) => {
                // Or the keys would go on to a field that the user has left.
                context.memory_mut(|memory| memory.stop_text_input());
                let action = press(button, modifiers, pos, scene, outbox);
                self.begin_drag(button, action, pos, scene);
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

    fn follow_gesture(&mut self, gesture: Gesture, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        match gesture {
            Gesture::Tap(position) if scene.session.floating().is_some() => {
                outbox.send(EditCommand::Pin(scene.cell_from_screen(position)));
            }
            Gesture::Tap(position) => {
                self.press_finger(position, scene, outbox);
                self.release(scene, outbox);
            }
            Gesture::BeginDrag { from, to } => {
                self.press_finger(from, scene, outbox);
                self.move_to(to, Modifiers::NONE, scene, outbox);
            }
            Gesture::DragTo(position) => self.move_to(position, Modifiers::NONE, scene, outbox),
            Gesture::EndDrag => self.release(scene, outbox),
            Gesture::CancelDrag => self.cancel_drag(outbox),
            Gesture::Pinch {
                from,
                to,
                doublings,
            } => outbox.send(ViewCommand::Pinch {
                from: scene.view_from_screen(from),
                to: scene.view_from_screen(to),
                doublings: doublings.into(),
            }),
        }
    }

    fn press_finger(&mut self, position: Pos2, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let button = PointerButton::Primary;
        let action = match scene.session.floating() {
            Some(floating) => {
                let from = floating.at().unwrap_or(scene.cell_from_screen(position));
                Some(Action::Carry(from))
            }
            None => press(button, Modifiers::NONE, position, scene, outbox),
        };
        self.begin_drag(button, action, position, scene);
    }

    fn begin_drag(
        &mut self,
        button: PointerButton,
        action: Option<Action>,
        position: Pos2,
        scene: &Scene<'_>,
    ) {
        self.position = position;
        self.drag = action.map(|action| Drag {
            button,
            action,
            start: scene.cell_from_screen(position),
            has_left_start: false,
            selection_before: scene.session.selection(),
        });
    }

    fn cancel_drag(&mut self, outbox: &mut Outbox<'_>) {
        let Some(drag) = self.drag.take() else {
            return;
        };
        match drag.action {
            Action::Draw | Action::DrawLine => outbox.send(EditCommand::CancelStroke),
            // This also puts back cells that were lifted.
            Action::Select | Action::MoveSelection | Action::Resize(_) => {
                outbox.send(EditCommand::Select(drag.selection_before))
            }
            Action::Carry(from) => outbox.send(EditCommand::Pin(from)),
            Action::Pan | Action::Paint => {}
        }
    }

    fn move_to(
        &mut self,
        position: Pos2,
        modifiers: Modifiers,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let last_cell = scene.cell_from_screen(self.position);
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
            Action::Paint => outbox.send(Painted {
                from: last_cell,
                to: cell,
            }),
            Action::Resize(handle) => outbox.send(EditCommand::Select(Some(
                handle.dragged_to(position, scene),
            ))),
            Action::Pan => outbox.send(ViewCommand::Pan([way_back.x.into(), way_back.y.into()])),
            Action::Select if drag.has_left_start => {
                outbox.send(EditCommand::Select(Some(Rect::spanning(drag.start, cell))))
            }
            Action::MoveSelection if leaves_start => outbox.send(EditCommand::Lift(drag.start)),
            Action::MoveSelection if self.is_finger && drag.has_left_start => {
                outbox.send(EditCommand::Hover(cell))
            }
            Action::Carry(from) => outbox.send(EditCommand::Pin(from + (cell - drag.start))),
            Action::Select | Action::MoveSelection => {}
        }
    }

    fn release(&mut self, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let Some(drag) = self.drag.take() else {
            return;
        };
        let is_selecting = scene.world.resource::<Tools>().tool == Tool::Select;
        let select_object = EditCommand::SelectObject {
            cell: drag.start,
            selected: drag.selection_before,
        };
        match drag.action {
            Action::Draw | Action::DrawLine => outbox.send(EditCommand::EndStroke),
            Action::MoveSelection if drag.has_left_start => {
                outbox.send(EditCommand::Place(scene.cell_from_screen(self.position)))
            }
            // A click on an object that is in a larger selection picks it out.
            Action::MoveSelection if is_selecting && scene.board.state(drag.start) != 0 => {
                outbox.send(select_object)
            }
            Action::Select if !drag.has_left_start => outbox.send(select_object),
            Action::Select
            | Action::MoveSelection
            | Action::Resize(_)
            | Action::Pan
            | Action::Paint
            | Action::Carry(_) => {}
        }
    }

    fn cursor(&self, position: Pos2, scene: &Scene<'_>) -> CursorIcon {
        match self.drag.map(|drag| drag.action) {
            Some(Action::Pan | Action::MoveSelection | Action::Carry(_)) => CursorIcon::Grabbing,
            Some(Action::Resize(handle)) => handle.cursor(),
            Some(Action::Draw | Action::DrawLine | Action::Paint | Action::Select) => {
                CursorIcon::Crosshair
            }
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
pub fn is_on_board(position: Pos2, context: &Context) -> bool {
    let layer = context.layer_id_at(position);
    !Popup::is_any_open(context) && layer.is_none_or(|layer| layer.order == Order::Background)
}

/// A finger that just misses a control works that, and must not draw too.
fn is_well_on_board(position: Pos2, context: &Context) -> bool {
    [Vec2::ZERO, Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN]
        .into_iter()
        .all(|way| is_on_board(position + way * FINGER_REACH, context))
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
    let stencil = scene.world.get_resource::<Stencil>();
    let is_on_stencil = stencil.is_some_and(|stencil| stencil.0.contains(cell));
    match tool {
        Tool::Pan => Some(Action::Pan),
        _ if on_selection.is_some() => on_selection,
        _ if is_on_stencil && !modifiers.shift => {
            outbox.send(Painted {
                from: cell,
                to: cell,
            });
            Some(Action::Paint)
        }
        // A click beside a selection only lets go of it.
        Tool::Draw | Tool::Line | Tool::Erase if scene.session.selection().is_some() => {
            outbox.send(EditCommand::Select(None));
            None
        }
        Tool::Draw => {
            outbox.send(EditCommand::BeginStroke(cell));
            Some(Action::Draw)
        }
        Tool::Erase => {
            outbox.send(EditCommand::BeginErasing(cell));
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
