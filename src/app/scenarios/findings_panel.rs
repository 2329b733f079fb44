//! The list of findings. The chosen one opens to say whose fault it is and what to do.

use egui::text::LayoutJob;
use egui::{Align, Button, FontId, Frame, Layout, RichText, ScrollArea, TextFormat, Ui};

use crate::app::command::Command;
use crate::app::dialog_state::Dialog;
use crate::app::document_viewer::Viewer;
use crate::app::message::Msg;
use crate::app::theme;
use crate::check::{Content, LocatedFinding};
use crate::document::Document;
use crate::model::Party;
use crate::model::words::{self, plain};
use crate::report::{coverage, rules};

/// A long list is shown this many at a time, around the chosen finding.
const PAGE: usize = 25;

pub struct FindingsPanel<'a> {
    pub document: &'a Document,
    pub viewer: &'a Viewer,
    pub file_name: &'a str,
}

impl FindingsPanel<'_> {
    pub fn ui(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (judged, colours) = (self.document.judged(), theme::palette(ui));
        let findings = &judged.verdict.findings;
        let first = self.viewer.pointed.unwrap_or(0) / PAGE * PAGE;
        let end = findings.len().min(first + PAGE);
        ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            ui.strong(format!("Findings ({})", findings.len()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                if Command::NextFinding.applies_to(self.document) {
                    Command::NextFinding.button(ui, "Next", out);
                }
            });
        });
        ui.separator();
        let mut offers = vec![Command::SaveTicket, Command::CopyTicket];
        if findings.iter().any(|found| found.counts()) {
            offers.extend([Command::Waive, Command::Expect]);
        }
        offers.retain(|command| command.applies_to(self.document));
        if !offers.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for command in offers {
                    command.button(ui, command.label(), out);
                }
            });
        }
        let has_moved = theme::has_changed(ui, "pointed", self.viewer.pointed);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(error) = &judged.verdict.error {
                ui.colored_label(colours.bad, format!("⊘ {}", error.named(self.file_name)));
            } else if judged.verdict.is_unjudged() {
                ui.colored_label(colours.warn, "○ Nothing was judged.");
            } else if findings.is_empty() && !judged.verdict.unjudged.is_empty() {
                ui.colored_label(colours.warn, "○ No rule is broken in the rounds that were judged.");
            } else if findings.is_empty() && judged.verdict.turned_off.is_empty() {
                ui.colored_label(colours.good, "✔ No rule is broken.");
                let unobserved = coverage::observed_sentence(self.document.game(), &judged.verdict.coverage);
                ui.weak(unobserved.as_deref().unwrap_or(advice(&judged.content)));
            }
            if let Some(untested) = coverage::market_sentence(self.document.game(), &judged.verdict.coverage) {
                ui.weak(untested);
            }
            for caveat in judged.verdict.caveats() {
                ui.weak(format!("{}.", plain(&words::capitalised(&caveat))));
            }
            for (group, count) in &judged.verdict.omitted {
                ui.weak(format!("{count} more of {} are counted, and not listed.", group.rule));
            }
            if first > 0 && ui.button(format!("{first} earlier")).clicked() {
                out.push(Msg::PointAt(first - 1));
            }
            for (index, found) in (first..end).zip(&findings[first..end]) {
                let row = ui.push_id(index, |ui| self.row(ui, index, found, out)).response;
                if has_moved && self.viewer.pointed == Some(index) {
                    row.scroll_to_me(Some(Align::Min));
                }
            }
            if end < findings.len() && ui.button(format!("{} more", findings.len() - end)).clicked() {
                out.push(Msg::PointAt(end));
            }
        });
    }

    fn row(&self, ui: &mut Ui, index: usize, found: &LocatedFinding, out: &mut Vec<Msg>) {
        let (colours, finding, game) = (theme::palette(ui), &found.finding, self.document.game());
        let ((mark, colour), is_pointed) = (colours.finding(found), self.viewer.pointed == Some(index));
        let weight = if found.expected {
            "expected"
        } else if found.is_waived {
            "waived"
        } else {
            found.severity.into()
        };
        let round = finding.round_id.as_ref().map(|id| format!(" · {}", words::printable(&words::brief(id))));
        let round = round.unwrap_or_default();
        let mut text = LayoutJob::default();
        let mut add = |part: &str, size: f32, colour| {
            let format = TextFormat::simple(FontId::proportional(size), colour);
            text.append(part, 0.0, TextFormat { valign: Align::Center, ..format })
        };
        add(&format!("{mark} {}", finding.rule), 13.5, colour);
        add(&format!("\n{}", plain(&finding.message)), 13.0, colours.text);
        let waiver = found.waiver_note().map(|note| format!("\n{}", plain(&note))).unwrap_or_default();
        let (weight_word, party) = (words::capitalised(weight), <&str>::from(finding.rule.row().party));
        add(&format!("\n{weight_word} · {party} fault{round}{waiver}"), theme::SMALL, colours.dim);
        if is_pointed && finding.rule.row().party == Party::Server && has_long_figure(&finding.message) {
            add("\nAmounts are as the server sends them, in minor units such as cents.", theme::SMALL, colours.dim);
        }

        let button = Button::selectable(is_pointed, text).wrap().min_size([ui.available_width(), 0.0].into());
        let name = format!("Finding {}: {}{waiver}", finding.rule, finding.message);
        if ui.add(button).accessible_name(name).clicked() {
            out.push(Msg::PointAt(index));
        }
        if is_pointed {
            Frame::new().inner_margin(egui::vec2(8.0, 2.0)).show(ui, |ui| {
                for (heading, text) in [("Expected", finding.rule.row().must), ("Fix", finding.rule.row().fix)] {
                    ui.label(RichText::new(format!("{heading}: {}", plain(text))).size(13.0));
                }
                let standing = plain(&words::capitalised(&rules::standing(game, finding.rule)));
                ui.label(RichText::new(format!("{standing}. Line {} of the file.", found.at.line)).small().weak());
                if ui.button("About this rule").clicked() {
                    out.push(Msg::Show(Some(Dialog::Rules(finding.rule))));
                }
            });
        }
    }
}

/// What to say of a file with no finding.
fn advice(content: &Content) -> &'static str {
    match content {
        Content::Help(_) => {
            "The deck and each of its locales have a verdict of their own, marked on their buttons above the page."
        }
        Content::Trace => "Every round of this recording was shown as its receipt requires.",
        _ => {
            "Try to break it: edit the receipt, press the buttons under the grid at an awkward moment, or switch on \
             a bug."
        }
    }
}

/// Such as 26000, which the form shows as €260.00.
fn has_long_figure(message: &str) -> bool {
    let is_figure = |word: &str| word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    message.split(' ').any(|word| is_figure(word.trim_end_matches([',', '.'])))
}
