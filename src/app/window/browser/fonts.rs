//! Fetches egui's fonts when some text first needs them. They are large, and most visits see only
//! Petri's own.

use ab_glyph::{Font as _, FontRef};
use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Context, FontData, FontFamily, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, PrimaryEguiContext};
use wasm_bindgen::closure::Closure;

use crate::page;

const MONOSPACE: &str = "Hack-Regular.ttf";

/// The part of Unicode that is left to fonts of icons.
const ICONS: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        fetch_when_needed
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn fetch_when_needed(
    egui: Single<(&mut EguiContext, &EguiFullOutput), With<PrimaryEguiContext>>,
    mut has_asked: Local<bool>,
) -> Result {
    let (mut context, output) = egui.into_inner();
    let Some(output) = output.0.as_ref().filter(|_| !*has_asked) else {
        return Ok(());
    };
    let own_font = FontRef::try_from_slice(crate::picture::FONT)?;
    *has_asked = output.shapes.iter().any(|clipped| match &clipped.shape {
        Shape::Text(text) => needs_other_fonts(&text.galley.job, &own_font),
        _ => false,
    });
    if *has_asked {
        let context = context.get_mut().clone();
        let add = Closure::<dyn Fn(String, Vec<u8>)>::new(move |name: String, bytes| {
            add_font(&context, &name, bytes);
        });
        page::fetch_fonts(add.into_js_value());
    }
    Ok(())
}

fn needs_other_fonts(text: &LayoutJob, own_font: &FontRef<'_>) -> bool {
    let is_missing = |letter: char| {
        !letter.is_ascii() && !ICONS.contains(&letter) && own_font.glyph_id(letter).0 == 0
    };
    let mut families = text.sections.iter().map(|part| &part.format.font_id.family);
    families.any(|family| *family == FontFamily::Monospace) || text.text.chars().any(is_missing)
}

fn add_font(context: &Context, name: &str, bytes: Vec<u8>) {
    let mut places = Vec::new();
    for family in context.fonts(|fonts| fonts.families()) {
        let priority = match (name, &family) {
            (MONOSPACE, FontFamily::Monospace) => FontPriority::Highest,
            _ => FontPriority::Lowest,
        };
        places.push(InsertFontFamily { family, priority });
    }
    context.add_font(FontInsert::new(name, FontData::from_owned(bytes), places));
}
