//! The mouse on the board. Every event of a frame is read in order, so a fast stroke has no gaps.

use bevy_egui::egui::{
    CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Popup, Pos2, Ui,
};

use super::Scene;
use crate::app::apply::Tool;
use crate::app::command::{Command, Edit, Look};
use crate::geometry::{Point, Rect};

/// Doublings of the zoom for a notch of the wheel, and for a point of a touchpad's scroll.
const ZOOM_PER_LINE: f64 = 1.0 / 3.0;
const ZOOM_PER_POINT: f64 = 1.0 / 150.0;

#[derive(Default)]
pub struct Pointer {
    position: Pos2,
    drag: Option<(PointerButton, Drag)>,
}

#[derive(Clone, Copy)]
enum Drag {
    Draw,
    Pan,
    /// From this cell; `spread` once the pointer has left it.
    Select {
        from: Point,
        spread: bool,
    },
    /// Holding the selection by this cell; `lifted` once the pointer has left it.
    Move {
        from: Point,
        lifted: bool,
    },
}

impl Pointer {
    /// Reads the pointer, and gives the cell under it unless the overlay is in the way.
    pub fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) -> Option<Point> {
        let context = ui.ctx();
        // A click that closes a menu does nothing else.
        let has_popup = Popup::is_any_open(context);
        let is_on_board = |position: Pos2| {
            !has_popup
                && context
                    .layer_id_at(position)
                    .is_none_or(|layer| layer.order == Order::Background)
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(position) => self.moved(position, scene, commands),
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if self.drag.is_none() && is_on_board(pos) => {
                    self.position = pos;
                    self.drag = press(
                        button,
                        modifiers,
                        scene.cell_from_screen(pos),
                        scene,
                        commands,
                    )
                    .map(|drag| (button, drag));
                }
                Event::PointerButton {
                    button,
                    pressed: false,
                    ..
                } if self.drag.is_some_and(|(held, _)| held == button) => {
                    self.release(scene, commands)
                }
                Event::WindowFocused(false) => self.release(scene, commands),
                Event::MouseWheel { unit, delta, .. } if is_on_board(self.position) => {
                    let rate = if unit == MouseWheelUnit::Point {
                        ZOOM_PER_POINT
                    } else {
                        ZOOM_PER_LINE
                    };
                    commands.push(
                        Look::Zoom(
                            scene.view_from_screen(self.position),
                            f64::from(delta.y) * rate,
                        )
                        .into(),
                    );
                }
                Event::Zoom(factor) if factor > 0.0 && is_on_board(self.position) => {
                    commands.push(
                        Look::Zoom(
                            scene.view_from_screen(self.position),
                            f64::from(factor).log2(),
                        )
                        .into(),
                    );
                }
                _ => {}
            }
        }
        let position = context
            .pointer_latest_pos()
            .filter(|&position| self.drag.is_some() || is_on_board(position))?;
        let cell = scene.cell_from_screen(position);
        context.set_cursor_icon(match (self.drag, scene.tools.tool) {
            (Some((_, Drag::Pan | Drag::Move { .. })), _) => CursorIcon::Grabbing,
            (None, Tool::Pan) => CursorIcon::Grab,
            (None, _)
                if scene
                    .editor
                    .selection()
                    .is_some_and(|rect| rect.contains(cell)) =>
            {
                CursorIcon::Move
            }
            _ => CursorIcon::Crosshair,
        });
        Some(cell)
    }

    fn moved(&mut self, to: Pos2, scene: &Scene<'_>, commands: &mut Vec<Command>) {
        let (back, cell) = (
            std::mem::replace(&mut self.position, to) - to,
            scene.cell_from_screen(to),
        );
        match self.drag.as_mut().map(|(_, drag)| drag) {
            Some(Drag::Draw) => commands.push(Edit::ContinueStroke(cell).into()),
            Some(Drag::Pan) => commands.push(Look::Pan([back.x.into(), back.y.into()]).into()),
            Some(Drag::Select { from, spread }) if *spread || cell != *from => {
                *spread = true;
                commands.push(Edit::Select(Some(Rect::spanning(*from, cell))).into());
            }
            Some(Drag::Move { from, lifted }) if !*lifted && cell != *from => {
                *lifted = true;
                commands.push(Edit::Lift(*from).into());
            }
            _ => {}
        }
    }

    fn release(&mut self, scene: &Scene<'_>, commands: &mut Vec<Command>) {
        match self.drag.take().map(|(_, drag)| drag) {
            Some(Drag::Draw) => commands.push(Edit::EndStroke.into()),
            Some(Drag::Move { lifted: true, .. }) => {
                commands.push(Edit::Place(scene.cell_from_screen(self.position)).into())
            }
            _ => {}
        }
    }
}

fn press(
    button: PointerButton,
    modifiers: Modifiers,
    cell: Point,
    scene: &Scene<'_>,
    commands: &mut Vec<Command>,
) -> Option<Drag> {
    let selection = scene.editor.selection();
    let (command, drag) = match scene.tools.tool {
        _ if button != PointerButton::Primary => (None, Some(Drag::Pan)),
        _ if scene.tools.floating.is_some() => (Some(Edit::Place(cell)), None),
        Tool::Pan if !modifiers.shift => (None, Some(Drag::Pan)),
        _ if !modifiers.shift && selection.is_some_and(|rect| rect.contains(cell)) => (
            None,
            Some(Drag::Move {
                from: cell,
                lifted: false,
            }),
        ),
        // A click beside a selection only lets go of it.
        Tool::Draw if !modifiers.shift && selection.is_some() => (Some(Edit::Select(None)), None),
        Tool::Draw if !modifiers.shift => (Some(Edit::BeginStroke(cell)), Some(Drag::Draw)),
        _ => (
            Some(Edit::Select(None)),
            Some(Drag::Select {
                from: cell,
                spread: false,
            }),
        ),
    };
    commands.extend(command.map(Command::from));
    drag
}
