//! The table of findings. A rule's row has its first example, and unfolds to all of them.

use std::collections::BTreeSet;

use egui::{Align, Button, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder, TableRow};

use super::chosen::{ChosenResult, place_of, title_of};
use super::groups::{GroupKind, ResultGroups};
use crate::app::library::Library;
use crate::app::theme;
use crate::model::words::{self, plain};

const ROW_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct ResultTable {
    unfolded: BTreeSet<GroupKind>,
    /// The number of each group's own row, and then of the row after the last.
    starts: Vec<usize>,
    /// For a benchmark to jump about in.
    pub row_to_show: Option<usize>,
}

impl ResultTable {
    pub fn lay_out(&mut self, groups: &ResultGroups) {
        let mut next = 0;
        self.starts = vec![0];
        for (kind, group) in &groups.all {
            next += 1 + if self.unfolded.contains(kind) { group.members.len() } else { 0 };
            self.starts.push(next);
        }
    }

    #[cfg(feature = "bench")]
    pub fn unfold(&mut self, rule: crate::model::Rule) {
        self.unfolded.insert(GroupKind::Findings(crate::app::entry_summary::FindingWeight::Error, rule));
    }

    /// Gives what was clicked, and whether twice.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        (library, groups): (&Library, &ResultGroups),
        chosen: Option<&ChosenResult>,
    ) -> Option<(ChosenResult, bool)> {
        if groups.all.is_empty() {
            ui.weak(if groups.is_filtered { "No finding gets through the filter." } else { "There is no finding." });
            return None;
        }
        ui.style_mut().interaction.selectable_labels = false;
        let (colours, place_width) = (theme::palette(ui), (ui.available_width() * 0.2).clamp(200.0, 380.0));
        let table = TableBuilder::new(ui)
            .sense(Sense::click())
            .auto_shrink(false)
            .striped(true)
            .cell_layout(Layout::left_to_right(Align::Center));
        let mut table = [290.0, 64.0, 48.0, place_width]
            .iter()
            .fold(table, |table, &width| table.column(Column::exact(width).clip(true)));
        if let Some(row) = self.row_to_show.take() {
            table = table.scroll_to_row(row, None).animate_scrolling(false);
        }
        let table = table.column(Column::remainder().clip(true)).header(20.0, |mut header| {
            for heading in ["Rule", "Findings", "Files", "First example", "What happened"] {
                header.col(|ui| _ = ui.weak(heading));
            }
        });

        let (mut clicked, mut toggled) = (None, None);
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.starts[groups.all.len()], |mut row| {
                let index = self.starts.partition_point(|&start| start <= row.index()) - 1;
                let ((kind, group), number) = (&groups.all[index], (row.index() - self.starts[index]).checked_sub(1));
                let (member, is_unfolded) = (group.members[number.unwrap_or(0)], self.unfolded.contains(kind));
                let (entry, listed) = (member.entry as usize, member.listed(*kind, library));
                let is_chosen = chosen.is_some_and(|chosen| {
                    (chosen.kind, chosen.entry, chosen.listed.as_ref()) == (*kind, entry, listed)
                });
                row.set_selected(is_chosen && (number.is_some() || !is_unfolded));

                let (mark, colour, title) = title_of(*kind, colours);
                row.col(|ui| match number {
                    Some(number) => {
                        ui.add_space(44.0);
                        ui.weak(format!("{} of {}", number + 1, group.count));
                    }
                    None => {
                        let arrow = Button::new(if is_unfolded { "⏷" } else { "⏵" })
                            .frame(false)
                            .min_size([20.0, ROW_HEIGHT].into());
                        if ui
                            .add(arrow)
                            .accessible_name(format!("All of {title}"))
                            .on_hover_text("List them all")
                            .clicked()
                        {
                            toggled = Some(*kind);
                        }
                        ui.label(RichText::new(format!("{mark} {title}")).color(colour));
                    }
                });
                for count in [group.count, group.files] {
                    cell(&mut row, if number.is_none() { count.to_string() } else { String::new() });
                }
                cell(&mut row, place_of(groups.name_of(entry), listed));
                let gap =
                    || plain(&words::capitalised(library.entry(entry).summary.gap.as_deref().unwrap_or_default()));
                cell(&mut row, listed.map_or_else(gap, |listed| listed.message.clone()));

                let response = row.response();
                if response.clicked() {
                    clicked = Some((ChosenResult::new(*kind, member, (library, groups)), response.double_clicked()));
                }
            });
        });
        if let Some(kind) = toggled {
            if !self.unfolded.remove(&kind) {
                self.unfolded.insert(kind);
            }
            self.lay_out(groups);
        }
        clicked
    }
}

fn cell(row: &mut TableRow, text: String) {
    row.col(|ui| _ = ui.add(Label::new(text).truncate()));
}
