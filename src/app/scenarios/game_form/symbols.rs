//! The symbols of a game, with their art and their pays.

use std::collections::BTreeSet;

use egui::{Grid, Popup, PopupCloseBehavior, Role, ScrollArea, Sense, TextEdit, Ui, Vec2, WidgetInfo};

use super::fields::{GameFile, heading};
use crate::app::message::{Edit, Msg};
use crate::app::path_field::path_field;
use crate::app::scenarios::receipt_form::TILE;
use crate::app::theme;
use crate::document::GameEdit;
use crate::files::splice::Change;
use crate::model::{Name, Place, words};
use crate::stage::paint_symbol;

const MOST_SHOWN: usize = 200;

pub fn ui(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    heading(ui, "Symbols", "Each pay is a multiple of the whole bet, for at least so many symbols.");
    let names: Vec<Name> = (0..file.list("/symbols").len().min(MOST_SHOWN))
        .map(|index| file.name(&format!("/symbols/{index}/name")))
        .collect();
    let mut counts: BTreeSet<usize> = GameFile::added_counts(ui, "pays").into_iter().collect();
    for index in 0..names.len() {
        counts.extend(file.counts_in(&format!("/symbols/{index}/pays")));
    }
    if matches!(file.wins_by().as_str(), "lines" | "ways") {
        counts.extend(3..=usize::from(file.size().0));
    }

    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("symbols").spacing([8.0, 3.0]).min_col_width(0.0).show(ui, |ui| {
            let of_pays = counts.iter().map(|count| format!("{count} pay"));
            for title in ["Art", "Name", "Wild", "Scatter"].map(str::to_owned).into_iter().chain(of_pays) {
                ui.weak(title);
            }
            ui.end_row();
            for (index, name) in names.iter().enumerate() {
                let at = format!("/symbols/{index}");
                art(ui, file, name, out);
                name_field(ui, index, name, out);
                file.switch(ui, ("", &format!("{name} is wild")), &format!("{at}/wild"), out);
                file.switch(ui, ("", &format!("{name} is a scatter")), &format!("{at}/scatter"), out);
                for count in &counts {
                    file.fields.figure(ui, &format!("Pay for {count} of {name}"), &format!("{at}/pays/{count}"), out);
                }
                file.remover(ui, name, &at, out);
                ui.end_row();
            }
        });
    });
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| buttons(ui, file, &names, out));
    ui.horizontal(|ui| {
        if ui.button("Add art…").on_hover_text("PNG, WebP or GIF. A picture with a new name adds a symbol").clicked()
        {
            out.push(Msg::BrowseForArt(None));
        }
        let hint = "or drop pictures here, or type a path and Enter. A new symbol starts with sample pays";
        out.extend(path_field(ui, "Path of the art", hint).map(|path| Msg::AddArt(vec![path], None)));
    });
}

fn buttons(ui: &mut Ui, file: &GameFile, names: &[Name], out: &mut Vec<Msg>) {
    if ui.button("Add a symbol").clicked() {
        let unused = (1..).map(|number| Name::from(format!("NEW{number}"))).find(|name| !names.contains(name));
        out.push(Msg::Edit(Edit::Game(GameEdit::AddSymbols(unused.into_iter().collect()))));
    }
    let bare: Vec<usize> = (0..names.len()).rev().filter(|&index| file.saved.art_of(&names[index]).is_none()).collect();
    if (1..names.len()).contains(&bare.len()) && ui.button(format!("Remove the {} with no art", bare.len())).clicked() {
        let removals = bare.into_iter().map(|index| (Place::new(0, format!("/symbols/{index}")), Change::Remove));
        out.push(Msg::Edit(Edit::Splice(removals.collect())));
    }
    file.count_adder(ui, "pays");
}

fn art(ui: &mut Ui, file: &GameFile, name: &Name, out: &mut Vec<Msg>) {
    let (rect, tile) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::click());
    ui.painter().rect_filled(rect, 4, TILE);
    paint_symbol(ui.painter(), rect.shrink(3.0), file.saved, name);
    let state = if file.saved.art_of(name).is_some() { "Art" } else { "No art" };
    tile.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{state} for {name}")));
    Popup::menu(&tile).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(340.0);
        let is_browsing = ui.button(format!("Choose a picture for {}…", words::printable(name))).clicked();
        let typed = path_field(ui, "Path of the picture", "or type its path, then Enter");
        if is_browsing || typed.is_some() {
            out.push(
                typed.map_or(Msg::BrowseForArt(Some(name.clone())), |path| Msg::AddArt(vec![path], Some(name.clone()))),
            );
            ui.close();
        }
    });
    tile.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text("Choose a picture for it");
}

/// A name counts once it is whole, since its art and the features that use it follow it.
fn name_field(ui: &mut Ui, index: usize, name: &Name, out: &mut Vec<Msg>) {
    let id = ui.scope_id().with(("name", index));
    let mut text =
        ui.data_mut(|data| data.remove_temp::<Option<String>>(id)).flatten().unwrap_or_else(|| words::printable(name));
    let field = ui.add_sized([130.0, 20.0], TextEdit::singleline(&mut text).id(id).char_limit(40));
    let field = field.accessible_name(format!("Name of symbol {}", index + 1));
    theme::select_all_on_tab(&field, &text);
    if field.lost_focus() && !text.trim().is_empty() && text.trim() != words::printable(name) {
        out.push(Msg::Edit(Edit::Game(GameEdit::Rename { old: name.clone(), new: text.trim().into() })));
    } else if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, Some(text)));
    }
}
