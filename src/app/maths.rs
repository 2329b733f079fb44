//! The Maths view: a simulation of a Pick & Click bonus, with each figure plotted beside its exact value.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Button, CentralPanel, ComboBox, DragValue, Frame, Grid, Panel, RichText, ScrollArea, Ui};
use egui_plot::{Bar, BarChart, HLine, Legend, Line, MarkerShape, Plot, PlotUi, Points, VLine, uniform_grid_spacer};

use super::job_result::JobResult;
use super::jobs::Jobs;
use super::message::Msg;
use super::theme;
use crate::maths::bonus::{BoardValue, Simulation, Sizes, simulate};
use crate::model::{Game, words};
use crate::report::simulation::{self, EstimateRow, EstimateSection, EstimateUnit, HEADINGS};

/// The most bars in a distribution. Values that are closer share one.
const BARS: f64 = 60.0;

#[derive(Default)]
pub struct MathsView {
    pub sizes: Sizes,
    found: Option<Simulation>,
    /// The board whose prizes are plotted.
    board: usize,
}

impl MathsView {
    pub fn show(&mut self, found: Simulation) {
        (self.found, self.board) = (Some(found), 0);
    }

    pub fn simulate(&self, game: Arc<Game>, jobs: &mut Jobs) {
        let sizes = self.sizes;
        jobs.spawn(Some("Simulating"), move |post, progress| {
            if let Ok(found) = simulate(&game, sizes, &|done, all| progress.reach(done, all).is_ok()) {
                post.send(JobResult::Simulated(Box::new(found)));
            }
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, frame: Frame, is_idle: bool, out: &mut Vec<Msg>) {
        let Self { sizes, found, board } = self;
        Panel::top("simulation").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (label, value) in
                    [("Spins at each bet", &mut sizes.spins), ("Bonuses for each board", &mut sizes.bonuses)]
                {
                    ui.label(label);
                    ui.add(DragValue::new(value).range(Sizes::RANGE).speed(500))
                        .accessible_name(format!("{label} to play"));
                }
                ui.label("Seed");
                ui.add(DragValue::new(&mut sizes.seed).range(0..=1_u64 << 53)).accessible_name("Seed to simulate with");
                let start = Button::new("Simulate").fill(theme::palette(ui).selected);
                if ui.add_enabled(is_idle, start).clicked() {
                    out.push(Msg::Simulate);
                }
                if let Some(found) = found {
                    let colours = theme::palette(ui);
                    let (mark, colour) =
                        if found.objections().is_empty() { ("✔", colours.good) } else { ("✖", colours.bad) };
                    let headline = format!("{mark} {}: {}", found.game, simulation::headline(found));
                    ui.colored_label(colour, words::printable(&headline));
                }
            });
        });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| match found {
            Some(found) => _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| cards(ui, found, board)),
            None => theme::introduction(
                ui,
                "Check a bonus's maths",
                "A simulation plays spins and bonuses on the mock server's own dealing, and sets each figure beside its \
                 exact value: how often a bonus comes, what it pays, when the cap bites, and whether its price is fair. \
                 Open a game file, or one of its fixtures, to simulate that game.",
            ),
        });
    }
}

fn cards(ui: &mut Ui, found: &Simulation, chosen: &mut usize) {
    ui.columns_const(|[left, right]| {
        card(left, &simulation::frequency(found), |ui| waits(ui, found));
        for (section, percent_of, declared) in [
            (simulation::returns(found), "% of bets paid back", Some(found.declared_rtp)),
            (simulation::bets(found), "% with a bonus", None),
        ] {
            card(left, &section, |ui| estimates(ui, &section, percent_of, declared));
        }
        if let Some(board) = found.boards.get(*chosen) {
            let rows = [
                ("Mean", board.value, EstimateUnit::Times),
                ("Cut down by the cap", board.capped, EstimateUnit::Percent),
            ];
            let rows =
                rows.map(|(label, estimate, unit)| EstimateRow { label: label.to_owned(), estimate, unit }).into();
            card(right, &EstimateSection { title: "What a bonus pays".to_owned(), rows }, |ui| {
                let name = |index: usize| words::printable(&found.boards[index].name());
                let list =
                    ComboBox::from_id_salt("board").width(200.0).show_index(ui, chosen, found.boards.len(), name);
                list.accessible_name("Trigger and board to plot");
                totals(ui, board);
            });
        }
        for section in [simulation::until_collect(found), simulation::capped(found)] {
            card(right, &section, |ui| estimates(ui, &section, "% of bonuses capped", None));
        }
    });
}

fn card(ui: &mut Ui, section: &EstimateSection, draw: impl FnOnce(&mut Ui)) {
    Frame::new().stroke((1.0, theme::palette(ui).edge)).corner_radius(6).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(&section.title).size(15.0));
        if section.rows.is_empty() {
            return;
        }
        ui.push_id(&section.title, |ui| {
            draw(ui);
            Grid::new("figures").striped(true).spacing([12.0, 2.0]).show(ui, |ui| {
                for heading in [""].iter().chain(&HEADINGS) {
                    ui.label(RichText::new(*heading).small().weak());
                }
                ui.end_row();
                for (number, row) in (1..).zip(&section.rows) {
                    let cells = [format!("{number}. {}", row.label)].into_iter().chain(row.cells());
                    for cell in cells {
                        ui.label(RichText::new(cell).small());
                    }
                    ui.end_row();
                }
            });
        });
    });
    ui.add_space(4.0);
}

fn plot<'a>(across: &str, up: &str) -> Plot<'a> {
    let plot = Plot::new(across.to_owned()).height(170.0).x_axis_label(across.to_owned()).y_axis_label(up.to_owned());
    plot.legend(Legend::default()).allow_scroll(false).allow_drag(false).allow_zoom(false).y_axis_min_width(34.0)
}

/// Shares in percent, added up by bar.
fn binned(values: impl Iterator<Item = (f64, f64)>, width: f64) -> Vec<[f64; 2]> {
    let mut bins = BTreeMap::new();
    for (value, share) in values {
        *bins.entry((value / width).round() as i64).or_insert(0.0) += share * 100.0;
    }
    bins.into_iter().map(|(bin, share)| [bin as f64 * width, share]).collect()
}

fn bars(plot: &mut PlotUi, bins: Vec<[f64; 2]>, width: f64, colour: egui::Color32) {
    let bars = bins.into_iter().map(|[at, share]| Bar::new(at, share).width(width * 0.9).fill(colour));
    plot.bar_chart(BarChart::new("Simulated", bars.collect()).color(colour));
}

fn waits(ui: &mut Ui, found: &Simulation) {
    let (colours, all) = (theme::palette(ui), found.spins_to_bonus.samples.max(1) as f64);
    let width = (found.waits.last().map_or(1.0, |&(longest, _)| longest as f64) / BARS).ceil();
    let bins =
        binned(found.waits.iter().map(|&(spins, times)| (spins as f64 - 0.5 - width / 2.0, times as f64 / all)), width);
    plot("Spins since the last bonus", "% of bonuses").show(ui, |plot| {
        bars(plot, bins.into_iter().map(|[at, share]| [at + width / 2.0, share]).collect(), width, colours.accent);
        if let Some(spins) = found.spins_to_bonus.exact {
            plot.vline(VLine::new("1/p", spins).color(colours.warn).width(2.0));
        }
    });
}

fn totals(ui: &mut Ui, board: &BoardValue) {
    let (colours, top) = (theme::palette(ui), board.totals.last().map_or(1.0, |total| total.multiple.max(1.0)));
    let width = if top > BARS { (top / BARS).ceil() } else { top / BARS };
    let exact = binned(board.totals.iter().filter_map(|total| Some((total.multiple, total.exact?))), width);
    plot("What one bonus paid, in bets", "% of bonuses").include_x(0.0).show(ui, |plot| {
        let bins = binned(board.totals.iter().map(|total| (total.multiple, total.share)), width);
        bars(plot, bins, width, colours.accent);
        if !exact.is_empty() {
            plot.points(Points::new("Exact", exact).shape(MarkerShape::Diamond).radius(3.5).color(colours.warn));
        }
    });
}

/// One plot for each unit that the rows have.
fn estimates(ui: &mut Ui, section: &EstimateSection, percent_of: &'static str, declared: Option<f64>) {
    let (colours, numbered) = (theme::palette(ui), (1_u32..).zip(&section.rows).collect::<Vec<_>>());
    let mut groups = Vec::new();
    for (name, scale, unit) in
        [(percent_of, 100.0, EstimateUnit::Percent), ("Bonus pay, in bets", 1.0, EstimateUnit::Times)]
    {
        groups.push((name, scale, numbered.iter().filter(|(_, row)| row.unit == unit).collect::<Vec<_>>()));
    }
    groups.retain(|(.., rows)| !rows.is_empty());
    ui.columns(groups.len(), |columns| {
        for (ui, (unit, scale, rows)) in columns.iter_mut().zip(groups) {
            let (first, last) = (f64::from(rows[0].0), f64::from(rows[rows.len() - 1].0));
            let frame = plot("Row of the table below", unit)
                .id(ui.scope_id().with(unit))
                .height(160.0)
                .set_margin_fraction([0.0, 0.3].into());
            let frame = frame.include_x(first - 0.5).include_x(last + 0.5 + (last - first + 1.0) * 0.6);
            let label = move |mark: egui_plot::GridMark, _: &_| {
                if mark.value > last { String::new() } else { mark.value.to_string() }
            };
            frame.x_grid_spacer(uniform_grid_spacer(|_| [1.0, 1.0, 1.0])).x_axis_formatter(label).show(ui, |plot| {
                if unit == percent_of
                    && let Some(rtp) = declared
                {
                    plot.hline(HLine::new("Declared", rtp * scale).color(colours.good));
                }
                for &(number, row) in rows {
                    let (at, estimate) = (f64::from(number), row.estimate.scaled(scale));
                    let interval = Line::new("Simulated", vec![[at, estimate.low], [at, estimate.high]]);
                    plot.line(interval.color(colours.accent).width(2.0));
                    plot.points(Points::new("Simulated", vec![[at, estimate.mean]]).radius(4.0).color(colours.accent));
                    let exact = estimate.exact.map(|exact| Points::new("Exact", vec![[at + 0.12, exact]]));
                    if let Some(exact) = exact {
                        plot.points(exact.shape(MarkerShape::Diamond).radius(5.0).color(colours.warn))
                    }
                }
            });
        }
    });
}
