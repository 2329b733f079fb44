//! Drawings that stand in for the art of Texas Hedge'Em: its table, its chips and its six signs.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::cards::{fit, hand, suit};
use super::colours::{GOLD, SPIN_ON, TEXT, TEXT_DIM, WELL};
use super::overlays::fitted;
use crate::decks::{Art, Card};

const FELT: Color32 = Color32::from_rgb(0x0f, 0x6b, 0x3c);
const RAIL: Color32 = Color32::from_rgb(0x5a, 0x33, 0x16);
const RED: Color32 = Color32::from_rgb(0xd2, 0x1f, 0x2f);
const BLUE: Color32 = Color32::from_rgb(0x1e, 0x6f, 0xd9);
const BONE: Color32 = Color32::from_rgb(0xee, 0xea, 0xdf);

/// Three hands, and a board on which the first makes a flush.
const HANDS: [&str; 3] = ["AH KH", "QS QC", "9C 8D"];
const BOARD: &str = "7H 2H JS 4C 10H";

/// Draws in units of its own: a scene is 440 by 300, and a sign 100 by 100.
struct ArtPainter<'a> {
    painter: &'a Painter,
    corner: Pos2,
    scale: f32,
}

pub fn paint_art(painter: &Painter, rect: Rect, art: Art) {
    let is_scene =
        matches!(art, Art::Logo | Art::Deal | Art::Predict | Art::Win | Art::Chips | Art::Stages | Art::AllWin);
    let shape = if is_scene { vec2(440.0, 300.0) } else { Vec2::splat(100.0) };
    let area = fit(rect, shape);
    let easel = ArtPainter { painter, corner: area.min, scale: area.width() / shape.x };
    easel.plate((shape.x / 2.0, shape.y / 2.0), shape.into(), 12.0, WELL);
    match art {
        Art::Logo => easel.logo(),
        Art::Deal => easel.deal(),
        Art::Predict => easel.predict(),
        Art::Win => easel.win(),
        Art::Chips => easel.chips(),
        Art::Stages => easel.stages(),
        Art::AllWin => easel.all_win(),
        Art::CantLose => easel.crown(),
        Art::Dead => easel.skull(),
        Art::StrongestHand => easel.strongest(),
        Art::BestRtp => easel.best_rtp(),
        Art::MaxBet => easel.odometer(),
        Art::Padlock => easel.padlock(),
    }
}

type Point = (f32, f32);

impl ArtPainter<'_> {
    fn at(&self, (x, y): Point) -> Pos2 {
        self.corner + vec2(x, y) * self.scale
    }

    fn rect(&self, centre: Point, size: Point) -> Rect {
        Rect::from_center_size(self.at(centre), Vec2::from(size) * self.scale)
    }

    fn plate(&self, centre: Point, size: Point, radius: f32, fill: Color32) {
        self.painter.rect_filled(self.rect(centre, size), radius * self.scale, fill);
    }

    fn outline(&self, centre: Point, size: Point, radius: f32, width: f32, colour: Color32) {
        let stroke = Stroke::new(width * self.scale, colour);
        self.painter.rect_stroke(self.rect(centre, size), radius * self.scale, stroke, StrokeKind::Middle);
    }

    fn disc(&self, centre: Point, radius: f32, fill: Color32) {
        self.painter.circle_filled(self.at(centre), radius * self.scale, fill);
    }

    fn fill(&self, corners: &[Point], fill: Color32) {
        let corners = corners.iter().map(|&corner| self.at(corner)).collect();
        self.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }

    fn line(&self, from: Point, to: Point, width: f32, colour: Color32) {
        self.painter.line_segment([self.at(from), self.at(to)], Stroke::new(width * self.scale, colour));
    }

    fn text(&self, centre: Point, text: &str, size: f32, colour: Color32) {
        fitted(self.painter, self.at(centre), 430.0 * self.scale, text, size * self.scale, colour);
    }

    fn label(&self, centre: Point, width: f32, text: &str, (fill, ink): (Color32, Color32)) {
        self.plate(centre, (width, 24.0), 12.0, fill);
        self.text(centre, text, 16.0, ink);
    }

    fn cards(&self, centre: Point, height: f32, cards: &str) {
        hand(self.painter, self.rect(centre, (440.0, height)), &Card::all(cards).unwrap_or_default());
    }

    fn chip(&self, (x, y): Point, radius: f32, fill: Color32, value: &str) {
        self.disc((x, y), radius, fill);
        for notch in 0..8_u8 {
            let towards = |reach: f32| {
                let step = Vec2::angled(TAU * f32::from(notch) / 8.0) * radius * reach;
                (x + step.x, y + step.y)
            };
            self.line(towards(0.74), towards(0.98), radius * 0.26, BONE);
        }
        self.disc((x, y), radius * 0.62, BONE);
        self.text((x, y), value, radius * if value.len() > 2 { 0.55 } else { 0.75 }, WELL);
    }

    /// The table with its board, and each hand above a label.
    fn table(&self, board: &str, hands: [&str; 3], labels: [(&str, bool); 3]) {
        self.plate((220.0, 150.0), (428.0, 284.0), 110.0, RAIL);
        self.plate((220.0, 150.0), (404.0, 260.0), 98.0, FELT);
        self.cards((220.0, 72.0), 60.0, board);
        for ((x, cards), (label, is_lit)) in [102.0, 220.0, 338.0].into_iter().zip(hands).zip(labels) {
            self.cards((x, 156.0), 60.0, cards);
            if is_lit {
                self.outline((x, 156.0), (100.0, 70.0), 8.0, 4.0, GOLD);
            }
            self.label((x, 206.0), 92.0, label, if is_lit { (GOLD, WELL) } else { (WELL, TEXT) });
        }
    }

    fn logo(&self) {
        self.plate((220.0, 150.0), (420.0, 280.0), 24.0, FELT);
        self.outline((220.0, 150.0), (400.0, 260.0), 18.0, 3.0, GOLD);
        self.cards((220.0, 82.0), 88.0, "AS AH");
        self.chip((108.0, 92.0), 32.0, RED, "5");
        self.chip((332.0, 92.0), 32.0, BLUE, "10");
        self.text((220.0, 158.0), "T E X A S", 32.0, TEXT);
        self.text((220.0, 204.0), "HEDGE'EM", 62.0, GOLD);
        for (x, name) in [166.0, 202.0, 238.0, 274.0].into_iter().zip("SHCD".chars()) {
            suit(self.painter, self.at((x, 254.0)), 11.0 * self.scale, name, BONE);
        }
    }

    fn deal(&self) {
        self.table("7H 2H JS", HANDS, [("1.9", false), ("2.3", false), ("12.0", false)]);
        self.plate((220.0, 254.0), (130.0, 42.0), 21.0, RED);
        self.outline((220.0, 254.0), (142.0, 54.0), 27.0, 4.0, GOLD);
        self.text((220.0, 254.0), "DEAL", 28.0, TEXT);
    }

    fn predict(&self) {
        self.table("7H 2H JS", HANDS, [("1.9", true), ("2.3", false), ("12.0", false)]);
        self.line((214.0, 256.0), (168.0, 226.0), 5.0, GOLD);
        self.fill(&[(152.0, 215.0), (178.0, 219.0), (166.0, 237.0)], GOLD);
        self.chip((238.0, 256.0), 22.0, RED, "5");
        self.chip((144.0, 184.0), 22.0, RED, "5");
    }

    fn win(&self) {
        self.table(BOARD, HANDS, [("Flush", true), ("Pair", false), ("Straight", false)]);
        self.plate((220.0, 256.0), (250.0, 46.0), 10.0, GOLD);
        self.text((220.0, 256.0), "WIN  £9.50", 32.0, WELL);
    }

    fn chips(&self) {
        self.cards((120.0, 80.0), 100.0, HANDS[0]);
        self.text((310.0, 46.0), "ODDS", 20.0, TEXT_DIM);
        self.text((310.0, 92.0), "1.9", 58.0, GOLD);
        self.plate((220.0, 216.0), (416.0, 124.0), 20.0, FELT);
        for (x, (fill, value)) in
            [72.0, 170.0, 270.0, 368.0].into_iter().zip([(TEXT_DIM, "1"), (RED, "5"), (BLUE, "10"), (SPIN_ON, "25")])
        {
            self.chip((x, 216.0), 38.0, fill, value);
        }
        self.outline((170.0, 216.0), (90.0, 90.0), 45.0, 4.0, GOLD);
    }

    fn stages(&self) {
        for (y, (name, cards)) in [54.0, 150.0, 246.0].into_iter().zip([("PRE-FLOP", 0), ("FLOP", 3), ("TURN", 4)]) {
            self.plate((220.0, y), (416.0, 76.0), 14.0, FELT);
            self.label((78.0, y), 108.0, name, (GOLD, WELL));
            for (index, face) in (0_u8..).zip(BOARD.split(' ')) {
                let centre = (188.0 + 50.0 * f32::from(index), y);
                if index < cards {
                    self.cards(centre, 60.0, face)
                } else {
                    self.outline(centre, (42.0, 58.0), 5.0, 1.5, TEXT_DIM)
                }
            }
        }
        for y in [102.0, 198.0] {
            self.fill(&[(62.0, y - 12.0), (94.0, y - 12.0), (78.0, y + 14.0)], TEXT);
        }
    }

    /// No hand improves on the board's straight, so all three tie.
    fn all_win(&self) {
        self.table("10S JD QC KH AS", ["2C 3D", "7H 7C", "9D 4S"], [("Straight", true); 3]);
        self.plate((220.0, 256.0), (250.0, 42.0), 10.0, GOLD);
        self.text((220.0, 256.0), "ALL WIN", 30.0, WELL);
    }

    fn crown(&self) {
        for (left, tip, right) in [(18.0, (12.0, 28.0), 46.0), (32.0, (50.0, 20.0), 68.0), (54.0, (88.0, 28.0), 82.0)] {
            self.fill(&[(left, 66.0), tip, (right, 62.0)], GOLD);
            self.disc(tip, 5.5, GOLD);
        }
        self.plate((50.0, 70.0), (66.0, 20.0), 3.0, GOLD);
        for (x, jewel) in [(32.0, BLUE), (50.0, RED), (68.0, BLUE)] {
            self.disc((x, 70.0), 5.0, jewel);
        }
    }

    fn skull(&self) {
        self.line((14.0, 60.0), (86.0, 88.0), 7.0, TEXT_DIM);
        self.line((14.0, 88.0), (86.0, 60.0), 7.0, TEXT_DIM);
        self.disc((50.0, 40.0), 29.0, BONE);
        self.plate((50.0, 66.0), (32.0, 26.0), 5.0, BONE);
        for x in [38.0, 62.0] {
            self.disc((x, 42.0), 8.5, WELL);
        }
        self.fill(&[(50.0, 51.0), (55.0, 61.0), (45.0, 61.0)], WELL);
        for x in [42.0, 50.0, 58.0] {
            self.line((x, 68.0), (x, 79.0), 2.0, WELL);
        }
    }

    fn strongest(&self) {
        self.cards((50.0, 66.0), 46.0, "AS AH");
        let point = |step: u8| {
            let reach =
                Vec2::angled(TAU * (f32::from(step) / 10.0 - 0.25)) * if step.is_multiple_of(2) { 23.0 } else { 10.0 };
            (50.0 + reach.x, 29.0 + reach.y)
        };
        for tip in 0..5 {
            self.fill(&[(50.0, 29.0), point(2 * tip + 9), point(2 * tip), point(2 * tip + 1)], GOLD);
        }
        self.disc((50.0, 29.0), 10.0, GOLD);
    }

    fn best_rtp(&self) {
        self.cards((50.0, 40.0), 46.0, "9C 8D");
        self.outline((50.0, 40.0), (80.0, 58.0), 8.0, 5.0, SPIN_ON);
        self.label((50.0, 82.0), 88.0, "BEST RTP", (SPIN_ON, TEXT));
    }

    fn odometer(&self) {
        let on_dial = |share: f32, radius: f32| {
            let reach = Vec2::angled(TAU * (0.45 + 0.6 * share)) * radius;
            (50.0 + reach.x, 54.0 + reach.y)
        };
        for step in 0..9_u8 {
            let (share, colour) = (f32::from(step) / 8.0, [SPIN_ON, GOLD, RED][usize::from(step / 3)]);
            self.line(on_dial(share, 29.0), on_dial(share, 41.0), 9.0, colour);
        }
        self.line((50.0, 54.0), on_dial(0.95, 30.0), 4.0, TEXT);
        self.disc((50.0, 54.0), 6.0, TEXT);
        self.text((50.0, 82.0), "MAX", 22.0, TEXT);
    }

    fn padlock(&self) {
        self.outline((50.0, 44.0), (36.0, 54.0), 18.0, 8.0, TEXT_DIM);
        self.plate((50.0, 65.0), (62.0, 44.0), 7.0, GOLD);
        self.disc((50.0, 60.0), 6.5, WELL);
        self.line((50.0, 60.0), (50.0, 77.0), 5.0, WELL);
    }
}
