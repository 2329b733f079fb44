//! The Start view: the main jobs, what was open lately, and the examples.

use std::path::{Path, PathBuf};

use egui::{Align, Button, CentralPanel, Frame, Label, Layout, RichText, ScrollArea, Ui};

use super::command::Command;
use super::message::{Msg, View};
use super::path_field::path_field;
use super::theme;
use crate::model::words::printable;

const WIDEST: f32 = 980.0;
const MOST_RECENT: usize = 6;
/// Each with its group in the library.
const EXAMPLES: [(&str, &str); 6] = [
    ("A jackpot, shown as it should be", "Outcomes"),
    ("A game with a bug, and its finding", "Bugs"),
    ("A wrong result from the server", "Bad receipts"),
    ("Free spins and tumbles", "Steps: rounds"),
    ("A Pick & Click bonus", "Pick: bonuses"),
    ("A game's help pages", "Info: decks"),
];

pub fn ui(ui: &mut Ui, frame: Frame, recent: &[PathBuf], out: &mut Vec<Msg>) {
    CentralPanel::no_frame().frame(frame).show(ui, |ui| {
        let (side, above) = ((ui.available_width() - WIDEST).max(0.0) / 2.0, ((ui.available_height() - 600.0) * 0.3).max(6.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(above);
            ui.horizontal_top(|ui| {
                ui.add_space(side);
                ui.vertical(|ui| {
                    ui.set_width(WIDEST.min(ui.available_width()));
                    ui.spacing_mut().item_spacing = egui::vec2(10.0, 6.0);
                    ui.label(RichText::new("reelcheck").size(26.0));
                    ui.weak("Checks that a slot game shows each result in the right order, and survives skips, reloads and slow servers.");
                    ui.add_space(6.0);
                    jobs(ui, out);
                    ui.columns_const(|[left, right]| {
                        recent_list(left, recent, out);
                        examples(right, out);
                    });
                });
            });
        });
    });
}

fn job(ui: &mut Ui, (title, about): (&str, &str), buttons: Vec<(&str, Msg)>, out: &mut Vec<Msg>) {
    ui.label(RichText::new(title).size(17.0));
    ui.label(RichText::new(about).color(theme::palette(ui).dim));
    ui.horizontal(|ui| {
        for (index, (label, message)) in buttons.into_iter().enumerate() {
            if ui.add(if index == 0 { theme::main_button(ui, label) } else { Button::new(label) }).clicked() {
                out.push(message);
            }
        }
    });
}

fn jobs(ui: &mut Ui, out: &mut Vec<Msg>) {
    const HEIGHT: f32 = 122.0;
    let card = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        theme::card(ui, |ui| {
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.set_min_height(HEIGHT);
                contents(ui);
            })
        })
    };
    let command = |command: Command| (command.label(), Msg::Command(command));
    ui.columns_const(|[left, right]| {
        card(left, &mut |ui| {
            let about = "Give the address of a build. reelcheck plays it in a browser, disturbs it, and shows what went wrong. The game needs no change.";
            job(ui, ("Test my game", about), vec![("Type an address", Msg::View(View::Game))], out);
        });
        card(right, &mut |ui| {
            let about = "Judge recordings, or receipts from your server. A folder opens as a table of findings. You can drop either here.";
            job(ui, ("Open files", about), vec![command(Command::OpenFolder), command(Command::Open)], out);
            out.extend(path_field(ui, "Path to open", "or type a path, then Enter").map(|path| Msg::Open(vec![path])));
        });
    });
    ui.columns_const(|[left, right]| {
        card(left, &mut |ui| {
            let about = "Describe your game once, with its own art. Then paint a round, break it, and save it as a fixture: a test that anyone can replay.";
            job(ui, ("Craft an edge case", about), [Command::NewGame, Command::NewFixture, Command::NewReceipt].map(command).into(), out);
        });
        card(right, &mut |ui| {
            let about = "Watch the clips of how each moment should look, write notes and approve. The gate says who has to do what before sign-off.";
            let buttons = vec![("Review", Msg::View(View::References)), ("See the gate", Msg::View(View::Gate)), command(Command::NewProject)];
            job(ui, ("Review references", about), buttons, out);
        });
    });
}

fn recent_list(ui: &mut Ui, recent: &[PathBuf], out: &mut Vec<Msg>) {
    theme::section(ui, "RECENT PROJECTS AND FILES");
    if recent.is_empty() {
        ui.weak("What you open is listed here.");
    }
    for path in recent.iter().take(MOST_RECENT) {
        ui.horizontal(|ui| {
            let name = printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
            if ui.link(&name).accessible_name(format!("Open {name} again")).clicked() {
                out.push(Msg::Open(vec![path.clone()]));
            }
            let folder = printable(&path.parent().unwrap_or(Path::new("")).to_string_lossy());
            ui.add(Label::new(RichText::new(folder).small().weak()).truncate());
        });
    }
}

fn examples(ui: &mut Ui, out: &mut Vec<Msg>) {
    theme::section(ui, "EXAMPLES");
    for (label, group) in EXAMPLES {
        if ui.horizontal(|ui| ui.link(label)).inner.clicked() {
            out.push(Msg::ShowExample(group));
        }
    }
}
