//! The tabs as a script's layers, from when it takes them until it gives them back.

use super::messages::{Layer, LayerView, Macrocell, Serial, Sight, Tab};
use crate::camera::Camera;
use crate::geometry::{Point, Rect};
use crate::jobs::SessionId;
use crate::picture::View;
use crate::session::{Opening, Session, Tabs};

pub struct LentTabs {
    /// Those that the user had open come first, in their order.
    tabs: Vec<LentTab>,
    first_shown: SessionId,
}

struct LentTab {
    serial: Serial,
    session: SessionId,
    /// Only for a tab that the user had open.
    first_view: Option<View>,
    /// How many of the script's moves its camera has made.
    moves: u64,
    /// Whether the script has deleted it. A tab of the user's stays open until the script has ended well.
    is_deleted: bool,
}

impl LentTabs {
    /// Also gives them as the script is to see them.
    pub fn take(sessions: &mut Tabs) -> (Self, Vec<Tab>) {
        let mut tabs = Vec::new();
        for (number, session) in (1..).zip(sessions.iter_mut()) {
            session.begin_script();
            tabs.push(LentTab {
                serial: -number,
                session: session.id(),
                first_view: Some(session.camera.view),
                moves: 0,
                is_deleted: false,
            });
        }
        let first_shown = sessions.shown().id();
        (
            Self { tabs, first_shown },
            sessions.iter().map(copy_of).collect(),
        )
    }

    pub fn sight(&self, session: &Session, pointer: Option<Point>) -> Sight {
        let tab = self.tabs.iter().find(|tab| tab.session == session.id());
        let free = session.camera.shared_view();
        Sight {
            layer: tab.map_or(0, |tab| tab.serial),
            view: LayerView {
                x: free.view.center.x,
                y: free.view.center.y,
                mag: free.view.zoom.round() as i32,
                moves: tab.map_or(0, |tab| tab.moves),
            },
            width: free.size[0] as u32,
            height: free.size[1] as u32,
            pointer: pointer.map(|cell| [cell.x, cell.y]),
        }
    }

    /// Makes the tabs match the script's layers.
    pub fn show(&mut self, layers: Vec<Layer>, current: Serial, sessions: &mut Tabs) {
        for tab in &mut self.tabs {
            tab.is_deleted = !layers.iter().any(|layer| layer.serial == tab.serial);
        }
        for (place, layer) in layers.into_iter().enumerate() {
            let tab = self.tab_for(layer.serial, sessions);
            sessions.move_to(tab.session, place);
            if layer.serial == current {
                sessions.show(tab.session);
            }
            if let Some(session) = sessions.get_mut(tab.session) {
                tab.show(layer, session);
            }
        }
        let is_gone = |tab: &mut LentTab| tab.is_deleted && tab.first_view.is_none();
        for tab in self.tabs.extract_if(.., is_gone) {
            tab.take_back(sessions);
        }
    }

    fn tab_for(&mut self, serial: Serial, sessions: &mut Tabs) -> &mut LentTab {
        if let Some(index) = self.tabs.iter().position(|tab| tab.serial == serial) {
            return &mut self.tabs[index];
        }
        let session = sessions.add(Opening::default());
        if let Some(session) = sessions.get_mut(session) {
            session.begin_script();
        }
        self.tabs.push_mut(LentTab {
            serial,
            session,
            first_view: None,
            moves: 0,
            is_deleted: false,
        })
    }

    /// Whether the script has deleted a tab of the user's.
    pub fn has_deleted(&self) -> bool {
        self.tabs.iter().any(|tab| tab.is_deleted)
    }

    /// Keeps all that the script did, as one undo step in each tab.
    pub fn keep(self, sessions: &mut Tabs) {
        for tab in self.tabs {
            let Some(session) = sessions.get_mut(tab.session) else {
                continue;
            };
            session.keep_scripted();
            if tab.first_view.is_none() {
                session.forget_history();
            }
            if tab.is_deleted {
                sessions.close(tab.session);
            }
        }
    }

    /// Leaves the tabs as they were before the script.
    pub fn restore(self, sessions: &mut Tabs) {
        for (place, tab) in self.tabs.into_iter().enumerate() {
            sessions.move_to(tab.session, place);
            tab.take_back(sessions);
        }
        sessions.show(self.first_shown);
    }

    /// Restores the tabs, and opens what the script has made so far beside them. This is for the end
    /// of the program, after which there is no undo.
    pub fn keep_both(self, sessions: &mut Tabs) {
        let changed = sessions
            .iter()
            .filter(|session| session.is_changed_by_script());
        let documents: Vec<_> = changed.map(|session| session.document().clone()).collect();
        self.restore(sessions);
        for document in documents {
            sessions.add(Opening {
                edited: true,
                unsaved: true,
                ..document.into()
            });
        }
    }
}

impl LentTab {
    fn show(&mut self, layer: Layer, session: &mut Session) {
        if let Some(Macrocell(document)) = layer.document {
            session.show_scripted(document, layer.change);
        }
        session.label_scripted(&layer.name, layer.selection.map(Rect::from));
        if layer.view.moves != self.moves {
            self.moves = layer.view.moves;
            move_camera(&mut session.camera, layer.view);
        }
    }

    fn take_back(&self, sessions: &mut Tabs) {
        let Some(session) = sessions.get_mut(self.session) else {
            return;
        };
        session.drop_scripted();
        match self.first_view {
            Some(view) => session.camera.jump_to(view),
            None => sessions.close(self.session),
        }
    }
}

fn copy_of(session: &Session) -> Tab {
    let last_edit = session.last_edit();
    let has_run = last_edit.generation() < session.board().generation();
    Tab {
        name: session.title(),
        document: Macrocell(session.document().clone()),
        last_edit: has_run.then(|| Macrocell(last_edit.clone().into())),
        path: session.file().map(|file| file.path.display().to_string()),
        selection: session.selection().map(Into::into),
    }
}

fn move_camera(camera: &mut Camera, view: LayerView) {
    let middle = Point::new(view.x, view.y);
    if Rect::UNIVERSE.contains(middle) {
        camera.view.zoom = f64::from(view.mag).clamp(View::MIN_ZOOM, View::MAX_ZOOM);
        camera.look_at(middle);
        camera.sought = None;
    }
}
