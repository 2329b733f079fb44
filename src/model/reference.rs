//! A visual reference: what the registry says of it, and what people have done with it.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits::Limits;
use super::{Name, PhaseKind, PhaseLength, Time};

/// A moment of the game that needs an approved moving picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reference {
    /// Letters, digits, `-`, `_` and `.`.
    pub id: Name,
    pub purpose: String,
    /// The phase that calls for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<PhaseKind>,
    /// In place of a phase, the placeholder in a help deck that it is to replace, such as `art:logo`. It need not move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Name>,
    /// Narrows it to the rounds that win this tier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<Name>,
    #[serde(default)]
    pub owner: String,
}

/// One thing that somebody did. Each is a file of its own, which is never changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    pub reference: Name,
    pub by: String,
    pub at: Timestamp,
    /// The SHA-256 of the clip that it is about. A note on a placeholder has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    #[serde(flatten)]
    pub act: ReviewAction,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "did", rename_all = "camelCase")]
pub enum ReviewAction {
    Attach(Attachment),
    Note(Remark),
    RequestChanges(Remark),
    Approve {
        /// How many requests for changes its author had seen. One that comes in later is not answered by it.
        seen: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Remark {
    pub text: String,
    /// The moment of the clip that it is pinned to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<FrameMark>,
    /// The `at` of the note that it answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_to: Option<Timestamp>,
    /// Whether that note is now resolved, or open again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolves: Option<bool>,
}

/// The left, top, right and bottom of a box on a frame, in thousandths of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameMark(pub [u16; 4]);

impl Remark {
    pub fn saying(text: &str) -> Self {
        Self { text: text.trim().to_owned(), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// From the registry's folder, with `/` between its parts.
    pub file: String,
    /// What the file was called before it was copied there.
    pub name: String,
    pub ms: u32,
    /// Whether it has two frames that differ.
    pub moves: bool,
}

impl Reference {
    pub fn is_id(id: &str) -> bool {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        (1..=80).contains(&id.len()) && id.chars().all(is_plain) && !id.starts_with('.') && !id.ends_with('.')
    }

    /// What the notes on a page of a help deck are kept under, in place of a reference's id.
    pub fn id_of_page(deck: &str, (tab, page): (char, u8)) -> Name {
        let deck: String = deck.chars().take(50).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        let tab = if tab.is_ascii_lowercase() { tab.to_string() } else { u32::from(tab).to_string() };
        format!("PAGE-{deck}-{tab}-{page}").into()
    }

    /// Whether an attachment is the kind of picture that it needs.
    pub fn takes(&self, clip: &Attachment) -> bool {
        clip.moves || self.phase.is_none()
    }

    pub fn owner_in_words(&self) -> &str {
        Some(self.owner.trim()).filter(|owner| !owner.is_empty()).unwrap_or("nobody yet")
    }

    /// "In the line phase of a super jackpot".
    pub fn condition(&self) -> String {
        let tier = self.tier.as_ref().map(|tier| format!(" of a {tier} jackpot")).unwrap_or_default();
        self.phase
            .map_or_else(|| "In the info modal".to_owned(), |phase| format!("In the {} phase{tier}", phase.name()))
    }

    /// Whether a clip of this length fits the phase's limits, and those in words.
    pub fn fit(&self, limits: &Limits, length: Time) -> Option<(bool, String)> {
        let least = limits.readable_ms;
        let (fits, range) = match self.phase?.row().length {
            PhaseLength::UpToAnticipationLimit => {
                (length <= limits.anticipation_max_ms, format!("at most {}", limits.anticipation_max_ms))
            }
            PhaseLength::ShorterThanMajor => {
                ((least..limits.major_ms).contains(&length), format!("at least {least}, and under {}", limits.major_ms))
            }
            PhaseLength::UpToStall => {
                ((least..=limits.stall_ms).contains(&length), format!("{least} to {}", limits.stall_ms))
            }
            PhaseLength::UpToStallForEachLine => {
                ((least..=limits.stall_ms).contains(&length), format!("{least} to {} for each line", limits.stall_ms))
            }
            PhaseLength::UpToTotalLimit => {
                ((least..=limits.total_max_ms).contains(&length), format!("{least} to {}", limits.total_max_ms))
            }
            PhaseLength::Unlimited => (length >= least, format!("at least {least}")),
        };
        Some((fits, format!("It lasts {length}, and should last {range}.")))
    }
}

impl Attachment {
    pub fn length(&self) -> Time {
        Time::ms(self.ms.into())
    }
}

impl Review {
    /// "QA, 2026-12-25 11:52 UTC".
    pub fn signature(&self) -> String {
        format!("{}, {} UTC", self.by, self.at.to_string().chars().take(16).collect::<String>().replace('T', " "))
    }

    /// The moment that a note is pinned to.
    pub fn moment(&self) -> Option<Time> {
        Some(Time::ms(self.remark()?.ms?.into()))
    }

    pub fn remark(&self) -> Option<&Remark> {
        match &self.act {
            ReviewAction::Note(remark) | ReviewAction::RequestChanges(remark) => Some(remark),
            ReviewAction::Attach(_) | ReviewAction::Approve { .. } => None,
        }
    }

    pub fn replies<'a>(&self, all: &'a [Self]) -> impl DoubleEndedIterator<Item = &'a Self> + use<'a> {
        let at = self.at;
        all.iter().filter(move |other| other.remark().is_some_and(|remark| remark.reply_to == Some(at)))
    }

    /// A reply whose note is missing stands by itself.
    pub fn is_reply(&self, all: &[Self]) -> bool {
        let answered = self.remark().and_then(|remark| remark.reply_to);
        all.iter()
            .any(|other| Some(other.at) == answered && other.remark().is_some_and(|remark| remark.reply_to.is_none()))
    }

    pub fn is_resolved(&self, all: &[Self]) -> bool {
        self.replies(all).rev().find_map(|reply| reply.remark()?.resolves) == Some(true)
    }

    /// How many notes and requests have not been resolved.
    pub fn open_notes(all: &[Self]) -> usize {
        all.iter()
            .filter(|review| review.remark().is_some() && !review.is_reply(all) && !review.is_resolved(all))
            .count()
    }

    /// What was done, in words.
    pub fn words(&self) -> String {
        match &self.act {
            ReviewAction::Attach(attachment) => format!("Attached {}", attachment.name),
            ReviewAction::Note(Remark { text, .. }) => match self.moment() {
                Some(t) => format!("At {t}: {text}"),
                None => text.clone(),
            },
            ReviewAction::RequestChanges(Remark { text, .. }) => match self.moment() {
                Some(t) => format!("Asked for changes at {t}: {text}"),
                None => format!("Asked for changes: {text}"),
            },
            ReviewAction::Approve { .. } => "Approved".to_owned(),
        }
    }
}
