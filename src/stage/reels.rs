//! The grid: spinning and landed cells, and what lights them.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::grid_area::GridArea;
use super::scene::Face;
use super::{Scene, colours, paint_symbol, steps};
use crate::model::{Cell, CellSet, Game, Grid, Phase};

/// Cells a second, at full speed and during anticipation.
const SPEED: f64 = 11.0;
const TEASED_SPEED: f64 = 4.0;
/// How long a line takes to be traced, in seconds.
const TRACING: f32 = 0.22;

pub fn paint(painter: &Painter, board: GridArea, game: &Game, scene: &Scene) {
    let teased = scene.teased();
    let removed = scene.step.removed();
    // A reel can land with fewer rows than it has room for.
    let stated = scene.step.present().and_then(|step| step.reels.as_ref()).map_or(game.cells(), Grid::cells);
    for cell in game.cells().iter() {
        let has_reel_landed = || {
            stated.on_reel(cell.reel).iter().any(|other| matches!(scene.faces.get(&other), Some(Face::Landed { .. })))
        };
        if !stated.contains(cell) && has_reel_landed() {
            continue;
        }
        if removed.is_some() && scene.faces.get(&cell) == Some(&Face::Spinning) {
            painter.rect_filled(board.cell(cell), 0, colours::REEL_MOVING);
        } else {
            paint_cell(painter, board, game, scene, cell, teased.contains(cell));
        }
    }
    if let Some(removed) = removed {
        steps::paint_tumble(painter, board, game, scene, removed);
    }
    let pulse = 0.5 + 0.5 * (scene.t.secs() * 9.0).sin() as f32;
    for cell in teased.iter() {
        painter.rect_filled(board.cell(cell), 0, colours::TEASE.gamma_multiply(0.12 + 0.14 * pulse));
        ring(painter, board, cell, colours::TEASE, 0.05 + 0.025 * pulse);
    }
    for running in &scene.running {
        match &running.phase {
            Phase::Count { cells, .. } => {
                let visible = || game.jackpot.as_ref().map(|jackpot| scene.showing(&jackpot.symbol));
                paint_count(painter, board, cells.or_else(visible).unwrap_or_default(), scene.age(running.since));
            }
            &Phase::Line { line_id, cells, .. } => {
                let cells = cells.or_else(|| Some(game.line(line_id)?.cells().collect())).unwrap_or_default();
                paint_line(painter, board, line_id, cells, scene.age(running.since));
            }
            &Phase::Win { index, cells, .. } => {
                let wins = scene.step.present().map_or(&[][..], |step| &step.wins);
                let stated = (0..)
                    .zip(wins)
                    .filter(|&(number, _)| index.is_none_or(|index| index == number))
                    .flat_map(|(_, win)| win.cells.iter().copied());
                let colour = colours::line(index.unwrap_or(0));
                for cell in cells.unwrap_or_else(|| stated.collect()).iter() {
                    painter.rect_filled(board.cell(cell), 0, colour.gamma_multiply(0.2));
                    ring(painter, board, cell, colour, 0.07);
                }
            }
            Phase::Miss { .. } => _ = painter.rect_filled(board.rect, 0, colours::WELL.gamma_multiply(0.35)),
            // Anticipation is painted above, and the others cover the grid.
            Phase::Anticipation { .. }
            | Phase::Jackpot { .. }
            | Phase::Total { .. }
            | Phase::BigWin { .. }
            | Phase::FeatureStart { .. }
            | Phase::FeatureEnd { .. }
            | Phase::Failure => {}
        }
    }
    steps::paint_values(painter, board, scene);
}

fn paint_cell(painter: &Painter, board: GridArea, game: &Game, scene: &Scene, cell: Cell, is_teased: bool) {
    let rect = board.cell(cell);
    let mut inside = painter.with_clip_rect(rect);
    let symbol_at = |offset: f32, stretch: f32| {
        Rect::from_center_size(rect.center() + vec2(0.0, offset * board.side), vec2(0.76, 0.76 * stretch) * board.side)
    };
    match scene.faces.get(&cell) {
        None => _ = painter.rect_filled(rect.shrink(1.0), 2, colours::CABINET),
        Some(Face::Old(symbol)) => {
            painter.rect_filled(rect, 0, colours::REEL_MOVING);
            inside.multiply_opacity(0.4);
            paint_symbol(&inside, symbol_at(0.0, 1.0), game, symbol);
        }
        Some(Face::Landed { symbol, at }) => {
            let age = scene.age(*at).min(1.0);
            painter.rect_filled(rect, 0, colours::REEL);
            paint_symbol(&inside, symbol_at(0.14 * (age * 24.0).sin() * (-age * 11.0).exp(), 1.0), game, symbol);
        }
        Some(Face::Spinning) => {
            painter.rect_filled(rect, 0, colours::REEL_MOVING);
            // One strip runs down each reel, so neighbouring cells join up.
            let travelled = scene.t.secs() * if is_teased { TEASED_SPEED } else { SPEED } + f64::from(cell.reel) * 2.37;
            let (passed, offset) = (travelled.floor() as i64, travelled.fract() as f32);
            inside.multiply_opacity(0.24);
            for above in 0..=1 {
                let index = (passed + above - i64::from(cell.row)).rem_euclid(game.symbols.len() as i64) as usize;
                for smear in [-0.1, 0.0, 0.1] {
                    paint_symbol(
                        &inside,
                        symbol_at(offset - above as f32 + smear, 1.05),
                        game,
                        &game.symbols[index].name,
                    );
                }
            }
        }
    }
}

fn ring(painter: &Painter, board: GridArea, cell: Cell, colour: Color32, width: f32) {
    painter.rect_stroke(board.cell(cell), 3, Stroke::new(width * board.side, colour), StrokeKind::Inside);
}

/// A number on a disc.
fn tag(painter: &Painter, centre: Pos2, side: f32, text: String, fill: Color32) {
    let radius = (side * 0.14).max(7.0);
    painter.circle(centre, radius, fill, Stroke::new(1.5, colours::WELL));
    painter.text(centre, Align2::CENTER_CENTER, text, FontId::monospace((radius * 1.3).round()), colours::WELL);
}

/// Every counted cell is lit at once, and they are numbered one after another.
fn paint_count(painter: &Painter, board: GridArea, cells: CellSet, age: f32) {
    for (index, cell) in cells.iter().enumerate() {
        ring(painter, board, cell, colours::GOLD, 0.06);
        if age >= 0.35 * index as f32 / cells.len() as f32 {
            let corner = board.cell(cell).right_bottom() - Vec2::splat(board.side * 0.18);
            tag(painter, corner, board.side, (index + 1).to_string(), colours::GOLD);
        }
    }
}

fn paint_line(painter: &Painter, board: GridArea, id: i64, cells: CellSet, age: f32) {
    let colour = colours::line(id);
    let centres: Vec<Pos2> = cells.iter().map(|cell| board.cell(cell).center()).collect();
    let (Some(&first), Some(&last)) = (centres.first(), centres.last()) else { return };
    for cell in cells.iter() {
        ring(painter, board, cell, colour, 0.04);
    }
    // The ends run on in their own direction, which keeps apart lines that share a first cell.
    let beyond = |end: Pos2, next: Option<&Pos2>, side: f32| {
        end + next.map_or(vec2(side, 0.0), |&next| (end - next) / (end - next).abs().max_elem()) * board.side * 0.36
    };
    let (start, end) = (beyond(first, centres.get(1), -1.0), beyond(last, centres.iter().nth_back(1), 1.0));
    let path: Vec<Pos2> = [start].into_iter().chain(centres).chain([end]).collect();

    let reach = (0.15 + age / TRACING).min(1.0) * (path.len() - 1) as f32;
    let mut traced = path[..=reach as usize].to_vec();
    if let Some(&next) = path.get(traced.len())
        && reach.fract() > 0.01
    {
        traced.push(path[reach as usize].lerp(next, reach.fract()));
    }
    painter.line(traced.clone(), Stroke::new(board.side * 0.09, colours::WELL.gamma_multiply(0.8)));
    painter.line(traced, Stroke::new(board.side * 0.055, colour));
    tag(painter, start, board.side, id.to_string(), colour);
}

/// Marks the cells that a finding is about, by the names that it gives them.
pub fn point_at(painter: &Painter, board: GridArea, cells: CellSet) {
    for cell in cells.iter() {
        let rect = board.cell(cell).shrink(2.0);
        let outline = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(Shape::dashed_line(&outline, Stroke::new(3.0, colours::POINTER), 7.0, 4.0));
        let name = painter.layout_no_wrap(cell.to_string(), FontId::monospace(10.0), Color32::WHITE);
        let plate =
            Rect::from_min_size(pos2(rect.right() - name.size().x - 2.0, rect.top()), name.size() + vec2(2.0, 1.0));
        painter.rect_filled(plate, 0, colours::POINTER);
        painter.galley(plate.min + vec2(1.0, 0.0), name, Color32::WHITE);
    }
}
