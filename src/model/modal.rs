//! The info modal, as a player and a trace see it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::{Name, Time};

/// A game's modal: the deck that it shows, and how many pages each tab has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct InfoModal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<Name>,
    /// A built-in deck's can be left out.
    pub tabs: Vec<TabSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct TabSize {
    /// The one character on its button.
    pub id: char,
    pub pages: u8,
}

/// Where a click lands. Pages count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "target", rename_all = "camelCase")]
pub enum Click {
    /// The info button.
    Open,
    Close,
    Outside,
    /// The page itself, where there is no control.
    Panel,
    Previous,
    Next,
    Tab {
        tab: char,
    },
    Dot {
        page: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum InfoAction {
    InfoShow(InfoView),
    InfoHide,
}

/// What an open modal has on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct InfoView {
    pub tab: char,
    pub page: u8,
    /// The dot that is lit, and how many there are.
    pub dot: u8,
    pub dots: u8,
    /// Whether each arrow is visible.
    pub previous: bool,
    pub next: bool,
}

impl InfoModal {
    /// How long a modal may take to answer a click.
    pub const ANSWER_WITHIN: Time = Time::ms(1_000);
    /// A wager this soon after a click on the modal comes from that click.
    pub const SAME_CLICK: Time = Time::ms(20);

    pub fn pages(&self, tab: char) -> Option<u8> {
        self.tabs.iter().find(|size| size.id == tab).map(|size| size.pages)
    }

    /// Everything that can be clicked while a page is up, hidden arrows included.
    pub fn clicks(&self, tab: char) -> impl Iterator<Item = Click> {
        let dots = (1..=self.pages(tab).unwrap_or(0)).map(|page| Click::Dot { page });
        let tabs = self.tabs.iter().map(|size| Click::Tab { tab: size.id });
        [Click::Next, Click::Previous, Click::Close, Click::Outside, Click::Panel].into_iter().chain(tabs).chain(dots)
    }
}

impl InfoView {
    /// A page with its dots and arrows as they should be.
    pub fn of(tab: char, page: u8, pages: u8) -> Self {
        Self { tab, page, dot: page, dots: pages, previous: page > 1, next: page < pages }
    }

    pub fn place(self) -> (char, u8) {
        (self.tab, self.page)
    }
}

impl Click {
    /// The tab and page that it should lead to from a page of a tab with `pages`, or `None` for a closed modal.
    pub fn leads(self, (tab, page): (char, u8), pages: u8) -> Option<(char, u8)> {
        Some(match self {
            Self::Close | Self::Outside => return None,
            Self::Tab { tab: other } if other != tab => (other, 1),
            Self::Previous => (tab, page.saturating_sub(1).max(1)),
            Self::Next if page < pages => (tab, page + 1),
            Self::Dot { page } if (1..=pages).contains(&page) => (tab, page),
            _ => (tab, page),
        })
    }
}

impl fmt::Display for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str("Info"),
            Self::Close => f.write_str("Close"),
            Self::Outside => f.write_str("Outside"),
            Self::Panel => f.write_str("Page"),
            Self::Previous => f.write_str("Previous"),
            Self::Next => f.write_str("Next"),
            Self::Tab { tab } => write!(f, "Tab {tab}"),
            Self::Dot { page } => write!(f, "Dot {page}"),
        }
    }
}

/// "page 3 of tab i".
pub fn page_name((tab, page): (char, u8)) -> String {
    format!("page {page} of tab \"{tab}\"")
}
