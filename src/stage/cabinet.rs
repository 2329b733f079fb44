//! The whole stage: the caption, the grid, the meters, Spin, and the placeholder label.

use egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::grid_area::GridArea;
use super::overlays::{self, fitted};
use super::placeholders::placeholder;
use super::scene::{Hotspot, RunningPhase};
use super::{Scene, bonus, colours, modal, reels, steps};
use crate::model::{CellSet, Game, Money, Name, Phase, Press, page_name, words};

const MARGIN: f32 = 8.0;

/// Paints the stage into `rect`, marking the `pointed` cells.
pub fn paint(painter: &Painter, rect: Rect, game: &Game, scene: &Scene, pointed: CellSet) -> Vec<Hotspot> {
    paint_as(painter, rect, game, scene, (pointed, placeholder(game, scene)))
}

/// The same, marked as the placeholder for the reference with this id.
pub fn paint_as(
    painter: &Painter,
    rect: Rect,
    game: &Game,
    scene: &Scene,
    (pointed, id): (CellSet, Option<&str>),
) -> Vec<Hotspot> {
    let painter = &painter.with_clip_rect(rect);
    painter.rect(rect, 8, colours::CABINET, Stroke::new(1.0, colours::CABINET_EDGE), StrokeKind::Inside);
    let (inner, scale) = (rect.shrink(MARGIN), (rect.size().min_elem() / 380.0).clamp(0.9, 1.4));
    let (head, rest) = inner.split_top_bottom_at_y(inner.top() + 22.0 * scale);
    let (rest, foot) = rest.split_top_bottom_at_y(rest.bottom() - 18.0 * scale);
    let (room, meters) = rest.split_top_bottom_at_y(rest.bottom() - 42.0 * scale);

    let mut spots = vec![modal::buttons(painter, inner.right_top(), 20.0 * scale)];
    let (head, room) = (head.shrink2(vec2(24.0 * scale, 0.0)), room.with_max_x(room.right() - 22.0 * scale));
    // A grid that has the width to spare stays in the middle.
    let is_narrow = room.width() - 30.0 * scale > room.height() * f32::from(game.reels) / f32::from(game.rows);
    let room = room.with_min_x(room.left() + if is_narrow { 22.0 * scale } else { 0.0 });
    let (room, counters) =
        room.split_top_bottom_at_y(room.bottom() - if game.step_rules.is_some() { 38.0 * scale } else { 0.0 });
    if game.step_rules.is_some() {
        steps::paint_counters(
            painter,
            Rect::from_x_y_ranges(inner.x_range(), counters.top()..=counters.bottom() - 4.0),
            scene,
        );
    }
    let screen = room.shrink2(vec2(0.0, 4.0));
    let (room, strip) =
        room.split_top_bottom_at_y(room.bottom() - if game.pick_bonus.is_some() { 32.0 * scale } else { 0.0 });
    if let Some(rules) = &game.pick_bonus {
        bonus::strip(painter, strip.with_max_y(strip.bottom() - 7.0), rules, scene, &mut spots);
    }
    let cells = vec2(game.reels.into(), game.rows.into());
    let side = ((room.size() - vec2(8.0, 16.0)) / cells).min_elem().floor().max(1.0);
    let board = GridArea { rect: Rect::from_center_size(room.center().round(), cells * side), side };
    painter.rect(board.rect.expand(4.0), 5, colours::WELL, Stroke::new(1.0, colours::CABINET_EDGE), StrokeKind::Inside);
    reels::paint(painter, board, game, scene);
    overlays::backdrop(painter, board.rect, scene);
    reels::point_at(painter, board, pointed);
    bonus::tease(painter, board, game, scene);
    bonus::board(painter, screen, game, scene, &mut spots);
    overlays::cards(painter, board.rect, scene);

    let (text, colour) = scene.bonus.caption(game).unwrap_or_else(|| scene.caption(game));
    fitted(painter, head.center(), head.width(), &text, 16.0 * scale, colour);
    if let Some(id) = id {
        let outline = [foot.left_top(), foot.right_top(), foot.right_bottom(), foot.left_bottom(), foot.left_top()];
        painter.extend(Shape::dashed_line(&outline, Stroke::new(1.0, colours::GOLD), 4.0, 3.0));
        fitted(painter, foot.center(), foot.width() - 8.0, &format!("PLACEHOLDER  {id}"), 12.3 * scale, colours::GOLD);
    }
    let spin = paint_meters(painter, meters.with_max_y(meters.bottom() - 5.0), scene, scale);
    spots.push(Hotspot { rect: spin, press: Press::Spin, name: "The game's Spin button".to_owned() });
    match scene.info {
        Some(view) => {
            modal::over(painter, rect, (&scene.modal.clone().unwrap_or_default(), scene.layout.as_deref()), view)
        }
        None => spots,
    }
}

fn paint_meters(painter: &Painter, rect: Rect, scene: &Scene, scale: f32) -> Rect {
    let (meters, spin) = rect.split_left_right_at_fraction(0.76);
    let meters = meters.with_max_x(meters.right() - 6.0);
    painter.rect_filled(meters, 5, colours::WELL);
    let mut left = meters.left();
    for (label, amount, share) in [("BET", scene.bet, 0.26), ("WIN", scene.win, 0.35), ("BALANCE", scene.balance, 0.39)]
    {
        let width = meters.width() * share;
        let at = |height: f32| pos2(left + width / 2.0, meters.top() + meters.height() * height);
        let figure = amount.map_or_else(|| "–".to_owned(), |amount| scene.money(amount));
        fitted(painter, at(0.26), width - 4.0, label, 10.2 * scale, colours::TEXT_DIM);
        fitted(painter, at(0.68), width - 4.0, &figure, 14.6 * scale, colours::TEXT);
        left += width;
    }
    let (fill, ink, text) = if scene.spin_locked {
        (colours::SPIN_OFF, colours::TEXT_DIM, "🔒 SPIN")
    } else {
        (colours::SPIN_ON, Color32::WHITE, "SPIN")
    };
    painter.rect_filled(spin, spin.height() / 2.0, fill);
    fitted(painter, spin.center(), spin.width() - 14.0, text, 15.0 * scale, ink);
    spin
}

impl Scene {
    /// The line above the grid, for the newest phase on screen.
    fn caption(&self, game: &Game) -> (String, Color32) {
        let scatter = game.step_rules.as_ref().and_then(|rules| rules.tease.as_ref()).map(|tease| &tease.symbol);
        let symbol = game.jackpot.as_ref().map(|jackpot| &jackpot.symbol).or(scatter).map_or("symbol", Name::as_str);
        let lines = self.running.iter().filter_map(|running| match running.phase {
            Phase::Line { line_id, award, .. } => Some((line_id, award)),
            _ => None,
        });
        match self.running.last().map(|running| &running.phase) {
            Some(Phase::Anticipation { .. }) => (format!("One more {symbol}…"), colours::TEASE),
            Some(Phase::Miss { .. }) => ("No jackpot this time".to_owned(), colours::MISS),
            Some(Phase::Count { count, .. }) => (words::counted(*count, symbol), colours::GOLD),
            Some(Phase::Line { .. }) => {
                let (ids, awards): (Vec<i64>, Vec<Money>) = lines.unzip();
                let noun = if ids.len() == 1 { "Line" } else { "Lines" };
                (format!("{noun} {}: {}", words::list(ids), self.money(awards.into_iter().sum())), colours::TEXT)
            }
            Some(Phase::Win { .. }) => {
                let award = |running: &RunningPhase| {
                    if let Phase::Win { award, .. } = running.phase { Some(award) } else { None }
                };
                let awards: Vec<Money> = self.running.iter().filter_map(award).collect();
                (
                    format!("{}: {}", words::counted(awards.len(), "win"), self.money(awards.into_iter().sum())),
                    colours::TEXT,
                )
            }
            _ => (words::brief(&game.id).replace('-', " ").to_uppercase(), colours::TEXT_DIM),
        }
    }

    /// The screen in words, for a screen reader.
    pub fn describe(&self, game: &Game) -> String {
        let phases = self.running.iter().map(|running| running.phase.key().to_string());
        let spin = format!("Spin {}", if self.spin_locked { "disabled" } else { "enabled" });
        let extras = [
            self.step.has_several().then(|| format!("step {}", self.step.label())),
            self.bonus.describe(),
            self.info.map(|view| format!("info modal on {}", page_name(view.place()))),
            self.is_reconnecting.then(|| "reconnecting".to_owned()),
            placeholder(game, self).map(|id| format!("placeholder {id}")),
        ];
        phases.chain(extras.into_iter().flatten()).chain([spin]).collect::<Vec<_>>().join(", ")
    }
}
