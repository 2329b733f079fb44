//! What a round of many steps adds to the stage: falling symbols, what symbols and cells carry, and the counters.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, vec2};

use super::art::paint_symbol;
use super::colours;
use super::grid_area::GridArea;
use super::overlays::fitted;
use super::scene::{Face, Scene};
use crate::maths::steps::fallen;
use crate::model::{Cell, CellSet, CellValue, Game, Multiple, StepKind};

/// In seconds: the winners shrink away, and then the rest fall.
const VANISHING: f32 = 0.2;
const FALLING: f32 = 0.3;

/// The symbols of the step before, in the cells that a tumble has set moving.
pub fn paint_tumble(painter: &Painter, board: GridArea, game: &Game, scene: &Scene, removed: CellSet) {
    let (age, before) = (scene.age(scene.step.since), &scene.step.before);
    let is_moving = |cell: Cell| scene.faces.get(&cell) == Some(&Face::Spinning);
    let symbol_in = |rect: Rect, size: f32| Rect::from_center_size(rect.center(), vec2(size, size) * 0.76 * board.side);
    for (cell, symbol) in
        before.iter().filter(|&(&cell, _)| removed.contains(cell) && is_moving(cell) && age < VANISHING)
    {
        paint_symbol(painter, symbol_in(board.cell(*cell), 1.0 - age / VANISHING), game, symbol);
    }
    let fall = ((age - VANISHING) / FALLING).clamp(0.0, 1.0).powi(2);
    for (from, to) in fallen(before.keys().copied().collect(), removed).filter(|&(_, to)| is_moving(to)) {
        paint_symbol(
            painter,
            symbol_in(board.cell(from).lerp_towards(&board.cell(to), fall), 1.0),
            game,
            &before[&from],
        );
    }
}

/// What the server says the landed symbols and the cells carry, and which are held.
pub fn paint_values(painter: &Painter, board: GridArea, scene: &Scene) {
    let Some(step) = scene.step.present() else { return };
    let shows_stated = |cell: Cell| matches!(scene.faces.get(&cell), Some(Face::Landed { symbol, .. }) if step.reels.as_ref().and_then(|grid| grid.get(cell)) == Some(symbol));
    for &cell in step.held.iter().flatten().filter(|&&cell| shows_stated(cell)) {
        painter.rect_stroke(
            board.cell(cell).shrink(1.0),
            3,
            Stroke::new(0.045 * board.side, colours::HELD),
            StrokeKind::Inside,
        );
    }
    for value in step.values.iter().filter(|value| shows_stated(value.cell)) {
        paint_value(painter, board.cell(value.cell), value, scene.currency.as_deref());
    }
    for CellValue { cell, multiplier, .. } in step.cell_multipliers.iter().flatten() {
        let text = format!("×{}", multiplier.unwrap_or_default().as_decimal().normalize());
        plate(painter, board.cell(*cell), Align2::LEFT_TOP, text, (colours::CELL_MULTIPLIER, Color32::WHITE));
    }
}

/// A symbol's prize or multiplier, at the foot of its cell. ×1 is not worth the room.
pub fn paint_value(painter: &Painter, cell: Rect, value: &CellValue, currency: Option<&str>) {
    let multiplier = value
        .multiplier
        .filter(|&multiplier| multiplier != Multiple::ONE)
        .map(|multiplier| format!("×{}", multiplier.as_decimal().normalize()));
    if let Some(text) = value.prize.map(|prize| prize.shown(currency)).or(multiplier) {
        plate(painter, cell, Align2::CENTER_BOTTOM, text, (colours::GOLD, colours::WELL));
    }
}

fn plate(painter: &Painter, cell: Rect, corner: Align2, text: String, (fill, ink): (Color32, Color32)) {
    let label = painter.layout_no_wrap(text, FontId::monospace((cell.height() * 0.27).clamp(8.0, 15.0).round()), ink);
    let plate = corner.align_size_within_rect(label.size() + vec2(3.0, 0.0), cell.shrink(1.0));
    painter.rect_filled(plate, 2, fill);
    painter.galley(plate.min + vec2(1.5, 0.0), label, ink);
}

/// The counters as the client has logged them.
pub fn paint_counters(painter: &Painter, rect: Rect, scene: &Scene) {
    let counters = scene.step.counters;
    let spins = if scene.step.spin_kind() == StepKind::Respin { "RESPINS LEFT" } else { "SPINS LEFT" };
    let figures = [
        ("STEP", scene.step.has_several().then(|| scene.step.label())),
        (spins, counters.spins_left.map(|left| left.to_string())),
        ("MULTIPLIER", counters.multiplier.map(|multiplier| format!("×{}", multiplier.as_decimal().normalize()))),
        ("WON SO FAR", counters.total.or(counters.feature_win).map(|amount| scene.money(amount))),
    ];
    painter.rect_filled(rect, 5, colours::WELL);
    let width = rect.width() / figures.len() as f32;
    for (index, (label, figure)) in figures.into_iter().enumerate() {
        let at = |height: f32| rect.left_top() + vec2(width * (index as f32 + 0.5), rect.height() * height);
        fitted(painter, at(0.26), width - 4.0, label, rect.height() * 0.3, colours::TEXT_DIM);
        let ink = if figure.is_some() && index > 0 { colours::GOLD } else { colours::TEXT };
        fitted(painter, at(0.69), width - 4.0, figure.as_deref().unwrap_or("–"), rect.height() * 0.44, ink);
    }
}
