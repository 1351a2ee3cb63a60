//! The menu: the table of commands, the themes, and the recent files and scripts.

use std::path::PathBuf;
use std::sync::Arc;

use bevy_egui::egui::{
    AtomExt as _, Button, Color32, Popup, PopupCloseBehavior, Response, RichText, TextWrapMode, Ui,
    WidgetInfo, WidgetType,
};

use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Menu, Outbox, UserCommand, written};
use crate::app::files::{FileCommand, FileRequest, FileUse};
use crate::app::widgets::{Scene, bind, capped_ui, described, explain, icon, icons, style};
use crate::picture::Theme;

/// For fingers, the menu shows one page at a time.
const PAGE_WIDTH: f32 = 240.0;

#[derive(Clone, Copy)]
enum Page {
    Commands(Menu),
    Themes,
    RecentFiles,
    RecentScripts,
}

impl Page {
    fn all(scene: &Scene<'_>) -> impl Iterator<Item = Self> + use<> {
        let commands = Menu::ALL.into_iter().map(Self::Commands);
        let settings = scene.settings;
        let files = settings.recent_files.first().map(|_| Self::RecentFiles);
        let scripts = settings.recent_scripts.first().map(|_| Self::RecentScripts);
        commands.chain([Self::Themes]).chain(files).chain(scripts)
    }

    fn label(self) -> &'static str {
        match self {
            Self::Commands(menu) => menu.label(),
            Self::Themes => "Theme",
            Self::RecentFiles => "Recent files",
            Self::RecentScripts => "Recent scripts",
        }
    }

    fn ui(self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        pack_tightly(ui);
        ui.set_min_width(PAGE_WIDTH);
        match self {
            Self::Commands(menu) => commands_ui(ui, menu, scene, outbox),
            Self::Themes => themes_ui(ui, scene, outbox),
            Self::RecentFiles => recent_ui(ui, &scene.settings.recent_files, FileUse::Open, outbox),
            Self::RecentScripts => recent_ui(
                ui,
                &scene.settings.recent_scripts,
                FileUse::RunScript,
                outbox,
            ),
        }
    }
}

pub fn menu_button_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let button = ui.add(icon(ui, icons::LIST));
    let tooltip = "Files, editing, the view and themes";
    let button = described(button, WidgetType::Button, "Menu", tooltip);
    let popup = Popup::menu(&button).gap(8.0);
    if !style::layout(ui).is_for_fingers() {
        popup.show(|ui| submenus_ui(ui, scene, outbox));
        return;
    }
    let mut page: Option<Page> = ui.data(|data| data.get_temp(button.id)).flatten();
    if button.clicked() {
        page = None;
    }
    let height = style::popup_room(ui).y - button.rect.bottom();
    popup
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| pages_ui(ui, &mut page, height, scene, outbox));
    ui.data_mut(|data| data.insert_temp(button.id, page));
}

fn submenus_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    pack_tightly(ui);
    ui.set_min_width(140.0);
    for page in Page::all(scene) {
        ui.menu_button(page.label(), |ui| page.ui(ui, scene, outbox));
    }
}

fn pages_ui(
    ui: &mut Ui,
    shown: &mut Option<Page>,
    height: f32,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    pack_tightly(ui);
    ui.set_width(PAGE_WIDTH);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    let Some(page) = *shown else {
        capped_ui(ui, "pages", height, |ui| {
            for page in Page::all(scene) {
                let button = ui.add(Button::new(page.label()).right_text(icons::CARET_RIGHT));
                button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, page.label()));
                if button.clicked() {
                    *shown = Some(page);
                }
            }
        });
        return;
    };
    let title = RichText::new(page.label()).font(style::bold(13.0));
    let back = ui.add(Button::new((icons::CARET_LEFT, title)));
    back.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "All menus"));
    if back.clicked() {
        *shown = None;
    }
    let line = ui.separator();
    let height = height - back.rect.height() - line.rect.height();
    let sent_before = outbox.commands.len();
    capped_ui(ui, page.label(), height, |ui| page.ui(ui, scene, outbox));
    if outbox.commands.len() > sent_before {
        ui.close();
    }
}

fn pack_tightly(ui: &mut Ui) {
    let is_large = style::layout(ui).is_for_fingers();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = if is_large { 40.0 } else { 24.0 };
}

fn item_ui(ui: &mut Ui, label: &str, key: String, is_on: bool) -> Response {
    let color = if is_on {
        ui.visuals().hyperlink_color
    } else {
        Color32::TRANSPARENT
    };
    let tick = RichText::new(icons::CHECK).color(color);
    let item = ui.add(Button::new((tick, label.atom_shrink(true))).shortcut_text(key));
    // Or a screen reader would read the tick as part of the name.
    item.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, label));
    item
}

fn commands_ui(ui: &mut Ui, menu: Menu, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let mut last_section = None;
    for (section, entry) in outbox.table.menu(menu) {
        if !(entry.applies)(scene.world) {
            continue;
        }
        if last_section
            .replace(section)
            .is_some_and(|last| last != section)
        {
            ui.separator();
        }
        let key = entry.keys.first().filter(|_| !scene.settings.is_touch);
        let key = key.map(written).unwrap_or_default();
        let item = item_ui(ui, entry.label, key, entry.command.is_on(scene.world));
        if item.clicked() {
            outbox.commands.push(Arc::clone(&entry.command));
        }
        explain(item, entry);
    }
}

fn themes_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    for theme in Theme::ALL {
        let command = AppearanceCommand::SetTheme(theme);
        let item = item_ui(ui, theme.label(), String::new(), command.is_on(scene.world));
        bind(item, command, outbox);
    }
    let command = AppearanceCommand::AskOwnColors;
    let is_on = command.is_on(scene.world);
    let item = item_ui(ui, "Your own colours…", String::new(), is_on)
        .on_hover_text("Pick the colours of live cells, dead cells and trails");
    bind(item, command, outbox);
}

fn recent_ui(ui: &mut Ui, paths: &[PathBuf], purpose: FileUse, outbox: &mut Outbox<'_>) {
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let button = ui.button(name).on_hover_text(path.display().to_string());
        bind(
            button,
            FileCommand::Use(FileRequest::chosen(purpose, path.clone())),
            outbox,
        );
    }
}
