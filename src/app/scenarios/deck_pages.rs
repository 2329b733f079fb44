//! A deck in the window: its modal to click through, a contact sheet, and the strings of a page.

use egui::{Button, Label, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::receipt_form::FieldWidgets;
use crate::app::command::Command;
use crate::app::document_viewer::{Move, Viewer};
use crate::app::library::Library;
use crate::app::message::Msg;
use crate::app::theme;
use crate::decks::{DeckFile, DeckLayout, LocalisedDeck};
use crate::document::Document;
use crate::files::pointer_segment;
use crate::model::{InfoView, Place, Press, page_name, words};
use crate::stage::{self, Hotspot, PANEL, fit};

const GAP: f32 = 10.0;

pub fn about(document: &Document, localised: &LocalisedDeck) -> String {
    let game = localised.game.as_ref().map_or_else(|| "no game file".to_owned(), |game| game.id.to_string());
    match document.judged().deck_file.as_ref().and_then(|deck_file| deck_file.locale.as_ref()) {
        Some(locale) => format!("The {locale} strings of a help deck, with the figures of {game}."),
        None => format!("A help deck for {game}. Its pages are checked against its requirements as they are painted."),
    }
}

fn views(layout: &DeckLayout) -> impl Iterator<Item = InfoView> {
    layout.modal.tabs.iter().flat_map(|tab| (1..=tab.pages).map(|page| InfoView::of(tab.id, page, tab.pages)))
}

/// The size of a contact sheet of this width, and where each page stands in it.
pub fn contact_sheet(layout: &DeckLayout, width: f32, columns: usize) -> (egui::Vec2, Vec<(InfoView, Rect)>) {
    let cell = PANEL * ((width - GAP) / columns as f32 - GAP) / PANEL.x;
    let place = |index: usize| {
        vec2((index % columns) as f32, (index / columns) as f32) * (cell + vec2(GAP, GAP)) + vec2(GAP, GAP)
    };
    let placed = |(index, view)| (view, Rect::from_min_size(place(index).to_pos2(), cell));
    let pages: Vec<_> = views(layout).enumerate().map(placed).collect();
    (vec2(width, pages.last().map_or(0.0, |(_, rect)| rect.bottom()) + GAP), pages)
}

pub fn preview(ui: &mut Ui, library: &Library, localised: &LocalisedDeck, viewer: &Viewer, out: &mut Vec<Msg>) {
    let layout = &*localised.layout;
    let view = views(layout).find(|view| Some(view.place()) == viewer.page);
    ui.horizontal(|ui| {
        files(ui, library, localised, out);
        ui.separator();
        let first = if view.is_none() { views(layout).next().map(InfoView::place) } else { None };
        if ui.add(Button::new("All pages").selected(view.is_none())).clicked() {
            out.push(Msg::Move(Move::Page(first)));
        }
        if ui.button("Export the contact sheet…").clicked() {
            out.push(Msg::Command(Command::ExportPng));
        }
    });
    let Some(view) = view else { return all_pages(ui, layout, out) };
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let blocks = layout.page_blocks(view.place()).unwrap_or_default();
    let text = blocks.iter().map(|block| block.text(false)).collect::<Vec<_>>().join(" ");
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, format!("Preview of {}: {text}", page_name(view.place())))
    });
    for Hotspot { rect, press, name } in
        stage::paint_modal(ui.painter(), fit(room, PANEL), (&layout.modal, Some(layout)), view)
    {
        let (Press::Info(click), button) = (press, ui.interact(rect, response.id.with(&name), Sense::CLICK)) else {
            continue;
        };
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        // Closing leads to the contact sheet.
        if button.clicked() {
            out.push(Msg::Move(Move::Page(click.leads(view.place(), view.dots))));
        }
    }
}

/// A button for the deck and one for each locale, with its verdict.
fn files(ui: &mut Ui, library: &Library, localised: &LocalisedDeck, out: &mut Vec<Msg>) {
    let (Some(own), colours) = (&library.document().judged().deck_file, theme::palette(ui)) else { return };
    for locale in [None].into_iter().chain(localised.deck.locales.iter().map(Some)) {
        let deck_file = DeckFile { location: own.location.clone(), locale: locale.map(|locale| locale.id.clone()) };
        let path = locale.map_or_else(|| own.location.path().to_owned(), |locale| own.location.beside(&locale.file));
        let entry = library.find(&path).or_else(|| library.find_built_in(&deck_file));
        let mark = entry.map(|index| colours.outcome(library.entry(index).summary.outcome));
        let name = words::printable(deck_file.locale.as_deref().unwrap_or("Deck"));
        let mark = mark.map_or_else(|| RichText::new(""), |(mark, colour)| RichText::new(mark).color(colour));
        let button = ui
            .add(Button::selectable(deck_file == *own, (mark, name.as_str())))
            .accessible_name(format!("Show {name}"));
        if button.clicked() {
            out.push(Msg::Sibling(deck_file));
        }
    }
}

fn all_pages(ui: &mut Ui, layout: &DeckLayout, out: &mut Vec<Msg>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (size, pages) = contact_sheet(layout, ui.available_width(), 4);
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        for (view, rect) in pages {
            let rect = rect.translate(area.min.to_vec2());
            if ui.is_rect_visible(rect) {
                stage::paint_modal(ui.painter(), rect, (&layout.modal, Some(layout)), view);
            }
            let button = ui
                .interact(rect, ui.scope_id().with(view.place()), Sense::CLICK)
                .on_hover_cursor(egui::CursorIcon::PointingHand);
            button
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Go to {}", page_name(view.place()))));
            if button.clicked() {
                out.push(Msg::Move(Move::Page(Some(view.place()))));
            }
        }
    });
}

/// The Strings tab.
pub fn strings(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (judged, place) = (document.judged(), Place::default());
    let (Some((localised, deck_file)), Some((json, text))) =
        (judged.localised().zip(judged.deck_file.as_ref()), judged.value(&place))
    else {
        return;
    };
    if deck_file.locale.is_none() {
        let first = &localised.deck.locales[0].id;
        ui.weak("The strings are in the locale files. The JSON tab has the deck's pages.");
        let edit = ui.button(words::printable(&format!("Edit the {first} strings")));
        if edit.clicked() {
            out.push(Msg::Sibling(DeckFile { locale: Some(first.clone()), ..deck_file.clone() }));
        }
        return;
    }
    let Some((.., page)) = localised.deck.pages().find(|(at, ..)| Some(*at) == viewer.page) else {
        ui.weak("Click a page to edit its strings.");
        return;
    };
    let fields = FieldWidgets {
        findings: judged.verdict.findings.iter().collect(),
        pointed: viewer.pointed(document),
        ..FieldWidgets::plain(&place, (&json, text), (document, viewer))
    };
    let mut keys: Vec<_> = page.keys().collect();
    let mut seen = std::collections::HashSet::new();
    keys.retain(|(key, _)| seen.insert(*key));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        for (key, item) in keys {
            ui.horizontal(|ui| {
                ui.allocate_ui_with_layout(vec2(190.0, 20.0), egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.set_min_width(190.0);
                    if let Some(budget) =
                        item.filter(|item| item.text.as_ref() == Some(key)).and_then(|item| item.budget)
                    {
                        let written = localised.strings.get(key);
                        let filled = written.map(|text| localised.figures.fill(text, localised.locale.decimal_comma));
                        let length = filled.unwrap_or_default().trim().chars().count();
                        ui.label(RichText::new(format!("{length}/{budget}")).small().weak());
                    }
                    ui.add(Label::new(words::printable(key)).truncate());
                });
                fields.sentence(ui, &format!("Text of {key}"), &pointer_segment(key), out);
            });
        }
    });
}
