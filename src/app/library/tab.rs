//! The head of the library tab: the search, and the choice of what to list.

use bevy_egui::egui::{Ui, WidgetType, vec2};

use super::browser::{Browser, BrowserCommand, Shelf};
use super::built_in::{BuiltInList, open_best_match};
use super::folder_list::FolderList;
use crate::app::base::Outbox;
use crate::app::widgets::{
    Choice, Scene, choice_ui, described, icon, icons, style, text_field, was_entered,
};
use crate::library::Category;

/// A web page cannot look into the user's folders.
const HAS_FOLDERS: bool = !cfg!(browser);

#[derive(Default)]
pub struct LibraryTab {
    /// Whether the search field is to take the keys, which would otherwise act as shortcuts.
    pub wants_keys: bool,
    words: String,
    built_in: BuiltInList,
    folder: FolderList,
}

impl LibraryTab {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let shelf = scene.world.resource::<Browser>().shelf;
        let is_entered = ui.horizontal(|ui| self.search_ui(ui, shelf, outbox)).inner;
        if let Some(chosen) = shelf_ui(ui, shelf) {
            outbox.send(BrowserCommand::Show(chosen));
            self.wants_keys = true;
        }

        let words = self.words.trim();
        match shelf {
            Shelf::BuiltIn(category) => self.built_in.ui(ui, category, words, scene, outbox),
            Shelf::OwnFolder | Shelf::Golly => self.folder.ui(ui, words, scene, outbox),
        }
        if is_entered && !words.is_empty() {
            match shelf {
                Shelf::BuiltIn(category) => open_best_match(category, words, outbox),
                Shelf::OwnFolder | Shelf::Golly => self.folder.open_best_match(scene, outbox),
            }
        }
    }

    /// Says whether Enter was pressed in the field.
    fn search_ui(&mut self, ui: &mut Ui, shelf: Shelf, outbox: &mut Outbox<'_>) -> bool {
        let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
        let mut width = ui.available_width();
        if HAS_FOLDERS {
            width -= style::icon_size(ui).x + ui.spacing().item_spacing.x;
        }
        let field = ui.add(text_field(ui, &mut self.words, width).hint_text(hint));
        // A keyboard on the screen would cover the list. The click that asked must be over first.
        if !ui.input(|input| input.pointer.any_click())
            && std::mem::take(&mut self.wants_keys)
            && !style::layout(ui).is_touch
        {
            field.request_focus();
        }
        let tooltip = match shelf {
            Shelf::BuiltIn(_) => "Search names, descriptions and discoverers",
            Shelf::OwnFolder | Shelf::Golly => "Search the names of files and folders",
        };
        let field = described(field, WidgetType::TextEdit, "Search", tooltip);
        if HAS_FOLDERS {
            folder_button_ui(ui, outbox);
        }
        // The Enter of a keyboard on the screen is how one puts that away, to see the list.
        was_entered(&field) && !style::layout(ui).is_touch
    }
}

fn folder_button_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    let button = ui.add(icon(ui, icons::FOLDER_OPEN).min_size(vec2(style::icon_size(ui).x, 0.0)));
    let tooltip = "Browse a folder of pattern files";
    if described(button, WidgetType::Button, "Browse a folder", tooltip).clicked() {
        outbox.send(BrowserCommand::ChooseFolder);
    }
}

fn shelf_ui(ui: &mut Ui, shelf: Shelf) -> Option<Shelf> {
    let mut choices = vec![Choice::new(Shelf::BuiltIn(None), "All categories", "")];
    for category in Category::ALL {
        let shelf = Shelf::BuiltIn(Some(category));
        choices.push(Choice::new(shelf, category.label(), ""));
    }
    if HAS_FOLDERS {
        choices.push(Choice::new(Shelf::OwnFolder, "Your folder", "on disk"));
        choices.push(Choice::new(Shelf::Golly, "Golly's patterns", "on disk"));
    }
    choice_ui(ui, "Category", shelf, &choices)
}
