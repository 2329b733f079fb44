//! Lays a deck's pages out with the fonts that the stage paints them in, so that what is checked is what is seen.

use super::fonts;
use super::format::{Deck, Item, Layout, Page, Style};
use super::laid_out_deck::{DeckLayout, PageBlock, PlacedPicture, TextLine};
use super::picture::{Picture, PictureError};
use crate::model::Name;

const WIDTH: f32 = DeckLayout::PAGE[0];
const HEIGHT: f32 = DeckLayout::PAGE[1];
const TITLE: f32 = 28.0;
const LEADING: f32 = 1.22;
const COLUMNS: usize = 4;

/// What a deck's keys and pictures stand for in one locale.
pub trait PageContent {
    /// `None` for a key with no text, which paints nothing.
    fn text(&self, key: &Name) -> Option<String>;
    fn picture(&self, source: &str) -> Result<Picture, PictureError>;
    fn is_shown(&self, item: &Item) -> bool;
}

pub fn lay_out(deck: &Deck, supply: &impl PageContent) -> DeckLayout {
    fonts::tidy();
    let page_blocks = |page: &Page| PageBuilder { supply, blocks: Vec::new(), numbered: 0 }.of(page);
    DeckLayout {
        modal: deck.modal(),
        pages: deck.tabs.iter().map(|tab| tab.pages.iter().map(page_blocks).collect()).collect(),
    }
}

/// Where a string goes, and in what type.
#[derive(Clone, Copy)]
struct Column {
    left: f32,
    width: f32,
    size: f32,
    is_gold: bool,
    is_centred: bool,
}

impl Column {
    fn new(left: f32, width: f32, size: f32) -> Self {
        Self { left, width, size, is_gold: false, is_centred: false }
    }

    fn gold(self) -> Self {
        Self { is_gold: true, ..self }
    }

    fn centred(self) -> Self {
        Self { is_centred: true, ..self }
    }

    fn indented(self, by: f32) -> Self {
        Self { left: self.left + by, width: self.width - by, ..self }
    }
}

struct PageBuilder<'a, S> {
    supply: &'a S,
    blocks: Vec<PageBlock>,
    numbered: usize,
}

impl<S: PageContent> PageBuilder<'_, S> {
    fn of(mut self, page: &Page) -> Vec<PageBlock> {
        let mut title = PageBlock::default();
        let top = self.write(&mut title, page.title.as_ref(), Column::new(0.0, WIDTH, TITLE).gold().centred(), 0.0);
        let top = if top > 0.0 { top + 12.0 } else { top };
        self.blocks.push(title);
        let items: Vec<(usize, &Item)> =
            page.items.iter().enumerate().filter(|(_, item)| self.supply.is_shown(item)).collect();
        match page.layout {
            Layout::PictureAndText => self.picture_and_text(page, &items, top),
            Layout::Grid => self.grid(&items, top),
            Layout::Badges => self.badges(&items, top),
            Layout::Text => self.text(&items, top),
        }
        self.blocks
    }

    /// Gives the foot of the text. Lines that end below the page are left out.
    fn write(&self, block: &mut PageBlock, key: Option<&Name>, column: Column, mut top: f32) -> f32 {
        let Some((key, text)) = key.and_then(|key| Some((key, self.supply.text(key)?))) else { return top };
        let (lines, mut fits) = fonts::wrapped(&text, column.size, column.width);
        for (text, width) in lines {
            let left = column.left + if column.is_centred { (column.width - width) / 2.0 } else { 0.0 };
            let line = TextLine { text, at: [left, top], size: column.size, is_gold: column.is_gold };
            top += column.size * LEADING;
            fits &= top <= HEIGHT;
            if top <= HEIGHT {
                block.lines.push(line);
            }
        }
        if !fits {
            block.clipped.push(key.clone());
        }
        top
    }

    fn place(&self, source: Option<&String>, at: [f32; 2], size: [f32; 2]) -> Option<PlacedPicture> {
        let source = if at[1] + size[1] <= HEIGHT { source? } else { return None };
        Some(PlacedPicture { source: source.clone(), picture: self.supply.picture(source), at, size })
    }

    fn block(&(index, item): &(usize, &Item)) -> PageBlock {
        PageBlock { item: Some(index), style: Some(item.style), ..PageBlock::default() }
    }

    /// An item's title above its text.
    fn paragraph(&mut self, block: &mut PageBlock, item: &Item, mut column: Column, top: f32) -> f32 {
        self.numbered = if item.style == Style::Numbered { self.numbered + 1 } else { 0 };
        let mark = match item.style {
            Style::Bullet => Some("•".to_owned()),
            Style::Numbered => Some(format!("{}.", self.numbered)),
            _ => None,
        };
        let marked = mark.map(|text| TextLine { text, at: [column.left, top], size: column.size, is_gold: true });
        column = match item.style {
            Style::Heading => Column { size: column.size * 1.2, ..column.gold() },
            Style::Small => Column { size: (column.size * 0.75).max(15.0), ..column },
            Style::Bullet | Style::Numbered => column.indented(column.size * 1.3),
            Style::Plain => column,
        };
        let top = self.write(block, item.title.as_ref(), column.gold(), top);
        let foot = self.write(block, item.text.as_ref(), column, top);
        if !block.lines.is_empty()
            && let Some(mark) = marked
        {
            block.lines.insert(0, mark);
        }
        foot
    }

    fn paragraphs(&mut self, items: &[(usize, &Item)], column: Column, gap: f32, top: f32) -> f32 {
        items.iter().fold(top, |top, entry| {
            let mut block = Self::block(entry);
            let foot = self.paragraph(&mut block, entry.1, column, top);
            self.blocks.push(block);
            foot + gap
        })
    }

    /// Moves the blocks from `first` on to the middle of what is left of the page.
    fn centre(&mut self, first: usize, foot: f32) {
        let shift = ((HEIGHT - foot) / 2.0).max(0.0);
        for block in &mut self.blocks[first..] {
            for line in &mut block.lines {
                line.at[1] += shift;
            }
            if let Some(placed) = &mut block.picture {
                placed.at[1] += shift;
            }
        }
    }

    fn picture_and_text(&mut self, page: &Page, items: &[(usize, &Item)], top: f32) {
        let (mut picture, size) = (PageBlock::default(), [440.0, 300.0]);
        picture.picture = self.place(page.picture.as_ref(), [0.0, top], size);
        let column = Column::new(0.0, size[0], 17.0).centred();
        let foot = self.write(&mut picture, page.caption.as_ref(), column, top + size[1] + 8.0);
        self.blocks.push(picture);
        self.centre(1, foot);
        let foot = self.paragraphs(items, Column::new(475.0, WIDTH - 475.0, 23.0), 16.0, top);
        self.centre(2, foot - 16.0);
    }

    /// Items with pictures stand in rows of four. The others take the whole width.
    fn grid(&mut self, items: &[(usize, &Item)], mut top: f32) {
        for run in items.chunk_by(|a, b| a.1.picture.is_some() == b.1.picture.is_some()) {
            if run[0].1.picture.is_none() {
                top = self.paragraphs(run, Column::new(0.0, WIDTH, 16.0), 2.0, top) + 4.0;
                continue;
            }
            let (width, rows) = (WIDTH / COLUMNS as f32, run.len().div_ceil(COLUMNS));
            let height = if rows > 2 { 54.0 } else { 84.0 };
            for row in run.chunks(COLUMNS) {
                let (margin, mut foot) = (width * (COLUMNS - row.len()) as f32 / 2.0, top);
                for (column, entry) in row.iter().enumerate() {
                    let (left, mut block) = (margin + width * column as f32 + 8.0, Self::block(entry));
                    block.picture = self.place(entry.1.picture.as_ref(), [left, top], [width - 16.0, height]);
                    let column = Column::new(left, width - 16.0, 17.0).centred();
                    foot = foot.max(self.paragraph(&mut block, entry.1, column, top + height + 2.0));
                    self.blocks.push(block);
                }
                top = foot + 8.0;
            }
        }
    }

    fn badges(&mut self, items: &[(usize, &Item)], mut top: f32) {
        let (side, size, gap) = if items.len() > 3 { (64.0, 18.0, 10.0) } else { (112.0, 22.0, 24.0) };
        for entry in items {
            let (mut block, column) = (Self::block(entry), Column::new(40.0, WIDTH - 80.0, size).indented(side + 28.0));
            block.picture = self.place(entry.1.picture.as_ref(), [40.0, top], [side, side]);
            let inset = if entry.1.picture.is_some() { side * 0.1 } else { 0.0 };
            top = self.paragraph(&mut block, entry.1, column, top + inset).max(top + inset * 10.0) + gap;
            self.blocks.push(block);
        }
        self.centre(1, top - gap);
    }

    /// An item's title stands to the left of its text. A page with little to say has larger type.
    fn text(&mut self, items: &[(usize, &Item)], mut top: f32) {
        let (size, gap) = match items.len() {
            ..=4 => (23.0, 18.0),
            5..=9 => (20.0, 10.0),
            _ => (17.0, 3.0),
        };
        for entry @ (_, item) in items {
            let (mut block, column) = (Self::block(entry), Column::new(20.0, WIDTH - 40.0, size));
            top = gap
                + if item.title.is_some() && item.text.is_some() {
                    let foot =
                        self.write(&mut block, item.title.as_ref(), Column { width: size * 9.0, ..column.gold() }, top);
                    foot.max(self.write(&mut block, item.text.as_ref(), column.indented(size * 9.5), top))
                } else {
                    self.paragraph(&mut block, item, column, top)
                };
            self.blocks.push(block);
        }
    }
}
