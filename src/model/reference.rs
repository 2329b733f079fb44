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
    Note {
        text: String,
        /// The moment of the clip that it is pinned to.
        #[serde(skip_serializing_if = "Option::is_none")]
        ms: Option<u32>,
    },
    RequestChanges {
        text: String,
    },
    Approve {
        /// How many requests for changes its author had seen. One that comes in later is not answered by it.
        seen: usize,
    },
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
        Some((fits, format!("It lasts {length}, and the phase may take {range}.")))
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
        if let ReviewAction::Note { ms: Some(ms), .. } = self.act { Some(Time::ms(ms.into())) } else { None }
    }

    /// What was done, in words.
    pub fn words(&self) -> String {
        match &self.act {
            ReviewAction::Attach(attachment) => format!("Attached {}", attachment.name),
            ReviewAction::Note { text, ms: Some(ms) } => format!("At {}: {text}", Time::ms((*ms).into())),
            ReviewAction::Note { text, ms: None } => text.clone(),
            ReviewAction::RequestChanges { text } => format!("Asked for changes: {text}"),
            ReviewAction::Approve { .. } => "Approved".to_owned(),
        }
    }
}
