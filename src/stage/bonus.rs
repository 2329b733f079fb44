//! A Pick & Click bonus: its board, the meter of keys, Buy, nudges and teasers.

use egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::bonus_scene::BonusScene;
use super::grid_area::GridArea;
use super::overlays::{banner, fitted};
use super::scene::Hotspot;
use super::{Scene, colours, paint_built_in_symbol};
use crate::model::{Cell, Effect, Game, Money, PickBonus, Press, TileShown, words};

/// How long a nudge or a teaser is drawn for, and a tile takes to turn, in seconds.
const TEASE: f32 = 0.7;
const TURNING: f32 = 0.25;

/// The row under the grid.
pub fn strip(painter: &Painter, rect: Rect, rules: &PickBonus, scene: &Scene, spots: &mut Vec<Hotspot>) {
    let (unit, (left, buy)) = (rect.height(), rect.split_left_right_at_fraction(0.62));
    if let Some(meter) = &rules.meter {
        let (keys, slots) = (scene.bonus.keys.unwrap_or(0), meter.target.min(5));
        for slot in 0..slots {
            let at = Rect::from_min_size(left.min + vec2(f32::from(slot) * (unit + 2.0), 0.0), Vec2::splat(unit));
            painter.rect(at, 4, colours::WELL, Stroke::new(1.0, colours::CABINET_EDGE), StrokeKind::Inside);
            if u32::from(keys) * u32::from(slots) >= u32::from(slot + 1) * u32::from(meter.target) {
                paint_built_in_symbol(painter, at.shrink(2.0), &meter.symbol);
            }
        }
        let count = scene.bonus.keys.map_or_else(|| "–".to_owned(), |keys| keys.to_string());
        let at = left.left_center() + vec2(f32::from(slots) * (unit + 2.0) + unit, 0.0);
        fitted(painter, at, 2.0 * unit, &format!("{count} / {}", meter.target), 0.55 * unit, colours::TEXT_DIM);
    }
    if let Some(sale) = &rules.purchase {
        let (fill, ink) =
            if scene.spin_locked { (colours::SPIN_OFF, colours::TEXT_DIM) } else { (colours::GOLD, colours::WELL) };
        let price = scene.bet.map_or_else(|| sale.price.to_string(), |bet| scene.money(sale.price.of(bet)));
        painter.rect_filled(buy, unit / 2.0, fill);
        fitted(painter, buy.center(), buy.width() - 12.0, &format!("BUY  {price}"), 0.55 * unit, ink);
        spots.push(Hotspot { rect: buy, press: Press::Buy, name: "The game's Buy button".to_owned() });
    }
}

pub fn tease(painter: &Painter, board: GridArea, game: &Game, scene: &Scene) {
    let Some((reel, since)) = scene.bonus.tease.filter(|&(_, since)| scene.age(since) < TEASE) else { return };
    let glow = colours::TEASE.gamma_multiply(0.55 + 0.45 * (scene.age(since) * 18.0).cos().abs());
    let (area, label) = match reel.filter(|&reel| reel < game.reels) {
        Some(reel) => (board.cell(Cell::new(reel, 0)).union(board.cell(Cell::new(reel, game.rows - 1))), "NUDGE"),
        None => (board.rect, "SO CLOSE!"),
    };
    painter.rect_stroke(area, 4, Stroke::new(board.side * 0.08, glow), StrokeKind::Inside);
    let plate = Rect::from_center_size(area.center(), vec2(area.width().min(board.side * 2.4), board.side * 0.4));
    painter.rect_filled(plate, 4, colours::WELL.gamma_multiply(0.9));
    fitted(painter, plate.center(), plate.width() - 4.0, label, board.side * 0.28, colours::TEASE);
}

/// The board covers `room`, which is all that the grid and its strip have.
pub fn board(painter: &Painter, room: Rect, game: &Game, scene: &Scene, spots: &mut Vec<Hotspot>) {
    let (bonus, Some(board)) = (&scene.bonus, &scene.bonus.board) else { return };
    painter.rect(room, 6, colours::WELL, Stroke::new(1.0, colours::GOLD), StrokeKind::Inside);
    let inner = room.shrink(6.0);
    let (head, field) = inner.split_top_bottom_at_y(inner.top() + (inner.height() * 0.11).clamp(18.0, 30.0));
    let facts = [
        board.level.map(|level| format!("LEVEL {level}")),
        board.picks_left.map(|left| format!("PICKS {left}")),
        bonus.started.as_ref().filter(|bonus| bonus.multiplier > 1).map(|bonus| format!("×{}", bonus.multiplier)),
        board.total.map(|total| format!("TOTAL {}", scene.money(total))),
    ];
    let line = facts.into_iter().flatten().collect::<Vec<_>>().join("   ·   ");
    fitted(painter, head.center() - vec2(0.0, 2.0), head.width(), &line, head.height() * 0.6, colours::TEXT);

    let count = usize::from(board.tiles.max(1));
    let side_with =
        |columns: usize| (field.width() / columns as f32).min(field.height() / count.div_ceil(columns) as f32);
    let columns = (1..=count).rev().max_by(|&a, &b| side_with(a).total_cmp(&side_with(b))).unwrap_or(1);
    let (side, rows) = (side_with(columns).min(field.width() / 3.0), count.div_ceil(columns));
    // Tiles that are too small for a finger look it.
    let least = game.pick_bonus.as_ref().map_or(0.0, |rules| f64::from(rules.min_target_px));
    let inset = if board.target_px.is_some_and(|size| f64::from(size) < least) { 0.25 } else { 0.04 };
    for tile in 0..board.tiles {
        let (row, column) = (usize::from(tile) / columns, usize::from(tile) % columns);
        let in_row = columns.min(count - row * columns);
        let offset = vec2(column as f32 + 0.5 - in_row as f32 / 2.0, row as f32 + 0.5 - rows as f32 / 2.0);
        let rect = Rect::from_center_size(field.center() + offset * side, Vec2::splat(side)).shrink(side * inset);
        let shown = board.opened.iter().find(|shown| shown.tile == tile);
        match shown {
            Some(shown) => open_tile(painter, rect, game, scene, shown),
            None => closed_tile(painter, rect, bonus, tile),
        }
        let state = shown.map_or_else(|| "closed".to_owned(), |shown| words::brief(&shown.prize));
        spots.push(Hotspot { rect, press: Press::Tile(tile), name: format!("Tile {tile}: {state}") });
    }
    if let Some(total) = bonus.total {
        let package = board.opened.last().and_then(|shown| bonus.prize(game, &shown.prize)?.free_spins);
        let package = if total == Money::ZERO { package } else { None };
        let (title, figure) = match package {
            Some(package) => ("FREE SPINS", format!("{} at ×{}", package.spins, package.multiplier)),
            None => ("BONUS WIN", scene.money(total)),
        };
        painter.rect_filled(field, 0, colours::WELL.gamma_multiply(0.45));
        banner(painter, field, (title, &figure), false);
    }
}

fn closed_tile(painter: &Painter, rect: Rect, bonus: &BonusScene, tile: u8) {
    let is_asked = bonus.asked == Some(tile);
    let edge = if is_asked { Stroke::new(3.0, colours::TEASE) } else { Stroke::new(1.0, colours::CABINET_EDGE) };
    painter.rect(rect, 6, colours::SPIN_OFF, edge, StrokeKind::Inside);
    let mut faded = painter.clone();
    faded.multiply_opacity(if bonus.is_picking || is_asked { 1.0 } else { 0.55 });
    paint_built_in_symbol(&faded, rect.shrink(rect.width() * 0.17), "CHEST");
    let (size, label) = ((rect.width() * 0.16).max(9.0), if is_asked { format!("{tile}…") } else { tile.to_string() });
    fitted(painter, rect.min + vec2(size * 1.1, size * 0.8), size * 2.0, &label, size, colours::TEXT_DIM);
}

fn open_tile(painter: &Painter, rect: Rect, game: &Game, scene: &Scene, shown: &TileShown) {
    let age = scene.bonus.turned.filter(|&(tile, _)| tile == shown.tile).map(|(_, since)| scene.age(since));
    let turn = age.map_or(1.0, |age| (0.6 + age / TURNING).min(1.0));
    let (rect, unit) = (rect.scale_from_center2(vec2(turn, 1.0)), rect.height());
    let prize = scene.bonus.prize(game, &shown.prize);
    let does = prize.and_then(|prize| prize.does);
    let fill = match does {
        Some(Effect::Collect) => Color32::from_rgb(0xff, 0xd2, 0xcd),
        Some(Effect::Up) => Color32::from_rgb(0xcb, 0xf2, 0xd8),
        None => colours::REEL,
    };
    painter.rect(rect, 6, fill, Stroke::new(if age.is_some() { 3.0 } else { 0.0 }, colours::GOLD), StrokeKind::Inside);
    let at = |down: f32| rect.center_top() + vec2(0.0, unit * down);
    let (icon, radius) = (at(0.27), unit * 0.15);
    match does {
        Some(Effect::Up) => {
            let corners = [vec2(0.0, -1.0), vec2(1.0, 0.8), vec2(-1.0, 0.8)].map(|corner| icon + corner * radius);
            painter.add(Shape::convex_polygon(corners.to_vec(), colours::SPIN_ON, Stroke::NONE));
        }
        Some(Effect::Collect) => {
            let square = Rect::from_center_size(icon, Vec2::splat(radius * 1.7));
            painter.rect_filled(square, 2, Color32::from_rgb(0xc0, 0x1c, 0x28));
        }
        None => {
            let level = scene.bonus.started.as_ref().and_then(|bonus| game.pick_bonus.as_ref()?.board(&bonus.board));
            let place =
                level.and_then(|board| board.levels.iter().flatten().position(|prize| prize.name == shown.prize));
            let corners = [(-0.6, -0.8), (0.6, -0.8), (1.1, -0.2), (0.0, 1.0), (-1.1, -0.2)];
            let gem = corners.map(|(x, y)| pos2(icon.x + x * radius, icon.y + y * radius));
            let fill = colours::line(place.unwrap_or(0) as i64);
            painter.add(Shape::convex_polygon(gem.to_vec(), fill, Stroke::new(1.0, colours::WELL)));
        }
    }
    let figure = match prize.and_then(|prize| prize.free_spins) {
        Some(package) => format!("{} spins ×{}", package.spins, package.multiplier),
        None if shown.award == Money::ZERO && does.is_some() => String::new(),
        None => scene.money(shown.award),
    };
    let name = words::brief(&shown.prize).to_uppercase();
    fitted(painter, at(0.57), rect.width() - 6.0, &name, unit * 0.18, colours::WELL);
    fitted(painter, at(0.8), rect.width() - 6.0, &figure, unit * 0.21, colours::WELL);
}
