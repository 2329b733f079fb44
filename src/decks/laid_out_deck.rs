//! A deck in one locale, laid out.

use super::format::Style;
use super::picture::{Picture, PictureError};
use crate::model::{InfoModal, Name};

/// A deck in one locale, laid out. The stage paints exactly this, and the checks read it.
#[derive(Clone, Debug, PartialEq)]
pub struct DeckLayout {
    pub modal: InfoModal,
    /// By tab and then by page.
    pub pages: Vec<Vec<Vec<PageBlock>>>,
}

/// An item, or the page's title or picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PageBlock {
    /// An index into the page's items.
    pub item: Option<usize>,
    pub style: Option<Style>,
    pub lines: Vec<TextLine>,
    pub picture: Option<PlacedPicture>,
    /// The keys whose text does not fit.
    pub clipped: Vec<Name>,
}

/// Positions are in a page of [`DeckLayout::PAGE`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    pub text: String,
    pub at: [f32; 2],
    pub size: f32,
    pub is_gold: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedPicture {
    /// As the deck names it.
    pub source: String,
    /// Or why there is none.
    pub picture: Result<Picture, PictureError>,
    pub at: [f32; 2],
    pub size: [f32; 2],
}

impl DeckLayout {
    pub const PAGE: [f32; 2] = [900.0, 410.0];

    pub fn page_blocks(&self, (tab, page): (char, u8)) -> Option<&[PageBlock]> {
        let index = self.modal.tabs.iter().position(|size| size.id == tab)?;
        self.pages[index].get(usize::from(page).checked_sub(1)?).map(Vec::as_slice)
    }
}

impl PageBlock {
    pub fn text(&self, only_gold: bool) -> String {
        let lines = self.lines.iter().filter(|line| line.is_gold || !only_gold);
        lines.flat_map(|line| line.text.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}
