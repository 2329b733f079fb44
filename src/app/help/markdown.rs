//! Draws a page of the manual, without its pictures.

use egui::text::LayoutJob;
use egui::{FontId, Label, TextFormat, Ui};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::app::theme;

#[derive(Clone, Copy, PartialEq)]
enum SpanStyle {
    Plain,
    Strong,
    Code,
}

type Spans = Vec<(SpanStyle, String)>;

pub struct GuideBlock {
    text_size: f32,
    /// One, or a list item's number and its text, or the cells of a table's row.
    columns: Vec<Spans>,
    first_width: f32,
}

pub fn blocks_of(markdown: &str) -> Vec<GuideBlock> {
    let (mut blocks, mut columns, mut spans) = (Vec::new(), Vec::new(), Spans::new());
    let (mut style, mut is_in_picture, mut number) = (SpanStyle::Plain, false, None);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let mut finished = None;
        match event {
            Event::Start(Tag::Image { .. }) => is_in_picture = true,
            Event::End(TagEnd::Image) => is_in_picture = false,
            Event::Text(text) if !is_in_picture => spans.push((style, text.into_string())),
            Event::Code(text) => spans.push((SpanStyle::Code, text.into_string())),
            Event::SoftBreak => spans.push((style, " ".to_owned())),
            Event::Start(Tag::Strong) => style = SpanStyle::Strong,
            Event::Start(Tag::CodeBlock(_)) => style = SpanStyle::Code,
            Event::End(TagEnd::Strong) => style = SpanStyle::Plain,
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                columns.push(vec![(
                    SpanStyle::Plain,
                    number.map_or_else(|| "•".to_owned(), |number| format!("{number}.")),
                )]);
                number = number.map(|number| number + 1);
            }
            Event::End(TagEnd::TableCell) => columns.push(std::mem::take(&mut spans)),
            Event::End(TagEnd::TableRow | TagEnd::TableHead) => finished = Some((13.5, 200.0)),
            Event::End(TagEnd::Heading(HeadingLevel::H1)) => finished = Some((21.0, 0.0)),
            Event::End(TagEnd::Heading(_)) => finished = Some((17.0, 0.0)),
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) => finished = Some((13.5, 18.0)),
            _ => {}
        }
        if let Some((text_size, first_width)) = finished {
            columns.extend(Some(std::mem::take(&mut spans)).filter(|spans| !spans.is_empty()));
            if !columns.is_empty() {
                blocks.push(GuideBlock { text_size, columns: std::mem::take(&mut columns), first_width });
            }
            style = SpanStyle::Plain;
        }
    }
    blocks
}

pub fn show(ui: &mut Ui, blocks: &[GuideBlock]) {
    let colours = theme::palette(ui);
    for block in blocks {
        ui.add_space((block.text_size - 13.5) * 2.0);
        ui.horizontal_top(|ui| {
            for (index, spans) in block.columns.iter().enumerate() {
                let mut job = LayoutJob::default();
                for (style, text) in spans {
                    let font = if *style == SpanStyle::Code {
                        FontId::monospace(12.0)
                    } else {
                        FontId::proportional(block.text_size)
                    };
                    let colour = if *style == SpanStyle::Strong { colours.accent } else { colours.text };
                    job.append(
                        text,
                        0.0,
                        TextFormat { valign: egui::Align::Center, ..TextFormat::simple(font, colour) },
                    );
                }
                let left = block.columns.len() - index;
                let width = if index == 0 && left > 1 { block.first_width } else { ui.available_width() / left as f32 };
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.add(Label::new(job).wrap());
                });
            }
        });
    }
}
