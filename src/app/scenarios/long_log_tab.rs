//! The Rounds tab of a long log: its outcomes, and the rounds that have the chosen one.

use egui::{Key, Label, RichText, TextEdit, Ui};
use egui_extras::Column;

use super::events_tab;
use crate::app::long_log::{Listing, LongLog, RoundList, WITH_FINDINGS};
use crate::app::message::Msg;
use crate::app::theme;
use crate::model::words;

pub fn ui(ui: &mut Ui, log: &mut LongLog, out: &mut Vec<Msg>) {
    let (mut group, mut typed_id) = (log.group, std::mem::take(&mut log.typed_id));
    let list = log.list();
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut group, None, format!("All {}", list.rounds.len())).accessible_name("All rounds");
        for (index, (name, members)) in list.groups.iter().enumerate() {
            let name = words::printable(name);
            let text = RichText::new(format!("{name} {}", members.len()));
            let text = if name == WITH_FINDINGS { text.color(theme::palette(ui).bad) } else { text };
            ui.selectable_value(&mut group, Some(index), text).accessible_name(format!("Outcome {name}"));
        }
        id_field(ui, &mut typed_id, &list, out);
    });
    match &list.listing {
        Listing::Whole => _ = ui.weak("Click a round to play it. The verdict at the top is of that round alone."),
        Listing::UnderWay => _ = ui.weak("These are the rounds so far. The rest are being judged."),
        Listing::Incomplete(reason) => {
            let text = words::plain(&format!("⚠ Not every round is listed or judged here: {reason}."));
            ui.add(Label::new(RichText::new(text).color(theme::palette(ui).warn)).truncate());
        }
    }
    table(ui, &list, group, log.chosen, out);
    drop(list);
    (log.group, log.typed_id) = (group, typed_id);
}

fn id_field(ui: &mut Ui, typed: &mut String, list: &RoundList, out: &mut Vec<Msg>) {
    let field = TextEdit::singleline(typed).hint_text("An id, then Enter").desired_width(135.0);
    if ui.add(field).accessible_name("Id of a round").lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        out.push(match list.rounds.iter().position(|round| round.id.as_deref() == Some(typed.trim())) {
            Some(index) => Msg::LoadRound(index),
            None => Msg::NoSuchRound(typed.trim().to_owned()),
        });
    }
}

fn table(ui: &mut Ui, list: &RoundList, group: Option<usize>, chosen: usize, out: &mut Vec<Msg>) {
    let (members, colours) = (group.map(|group| &list.groups[group].1), theme::palette(ui));
    let count = members.map_or(list.rounds.len(), Vec::len);
    let followed = members.map_or(chosen, |members| members.binary_search(&(chosen as u32)).unwrap_or(0));
    let columns = [("No.", 72.0), ("Id", 110.0), ("Steps", 52.0), ("Payout", 90.0)]
        .map(|(name, width)| (name, Column::exact(width)));
    let columns: Vec<_> = columns.into_iter().chain([("First finding", Column::remainder())]).collect();
    ui.push_id(group, |ui| {
        events_tab::table(ui, &columns, count, followed, |row| {
            let index = members.map_or(row.index(), |members| members[row.index()] as usize);
            let round = &list.rounds[index];
            let id = round.id.as_deref().map_or_else(|| "–".to_owned(), words::printable);
            let payout = round.payout.map(|payout| payout.to_string()).unwrap_or_default();
            row.set_selected(index == chosen);
            for text in [(round.number + 1).to_string(), id, round.steps.max(1).to_string(), payout] {
                row.col(|ui| _ = ui.add(Label::new(text).truncate()));
            }
            row.col(|ui| {
                if let Some(rule) = round.rule {
                    let colour = if rule.is_warning() { colours.warn } else { colours.bad };
                    ui.add(Label::new(RichText::new(rule.name()).color(colour)).truncate());
                }
            });
            if row.response().clicked() {
                out.push(Msg::LoadRound(index));
            }
        });
    });
}
