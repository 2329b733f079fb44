//! A reference's state, which is never stored: it follows from its reviews and from its file.

use crate::files::FileError;
use crate::model::{Act, Attachment, Reference, Review};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Placeholder,
    InReview,
    ChangesRequested,
    Approved,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub reference: Reference,
    /// The oldest first.
    pub reviews: Vec<Review>,
    pub state: State,
    /// What is wrong with the latest clip, and whether that has voided an approval.
    pub trouble: Option<String>,
}

impl State {
    pub fn words(self) -> &'static str {
        match self {
            Self::Placeholder => "Placeholder",
            Self::InReview => "In review",
            Self::ChangesRequested => "Changes requested",
            Self::Approved => "Approved",
        }
    }
}

impl Standing {
    /// `verify` says whether a clip's file is as it was attached.
    pub(super) fn new(
        reference: Reference,
        reviews: Vec<Review>,
        verify: impl Fn(&Attachment, Option<&str>) -> Result<(), FileError>,
    ) -> Self {
        let mut standing = Self { reference, reviews, state: State::Placeholder, trouble: None };
        let Some((attached, clip)) = standing.latest() else { return standing };
        let fault = match verify(clip, attached.sha256.as_deref()) {
            Err(error) => Some(error.named(&clip.file).to_string()),
            Ok(()) => (!standing.reference.takes(clip))
                .then(|| format!("{} is a still image, and a reference must move", clip.name)),
        };
        (standing.state, standing.trouble) = match (standing.decision(), fault) {
            (Some(review @ Review { act: Act::Approve { .. }, .. }), Some(fault)) => {
                (State::InReview, Some(format!("The approval ({}) is void. {fault}.", review.signature())))
            }
            (Some(Review { act: Act::Approve { .. }, .. }), None) => (State::Approved, None),
            (decision, fault) => {
                (decision.map_or(State::InReview, |_| State::ChangesRequested), fault.map(|fault| fault + "."))
            }
        };
        standing
    }

    /// The clip under review.
    pub fn latest(&self) -> Option<(&Review, &Attachment)> {
        self.versions().next_back()
    }

    /// Each clip that has been attached, the oldest first.
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = (&Review, &Attachment)> {
        self.reviews
            .iter()
            .filter_map(|review| if let Act::Attach(clip) = &review.act { Some((review, clip)) } else { None })
    }

    /// The latest approval or request for changes, if it is about the clip under review.
    pub fn decision(&self) -> Option<&Review> {
        let (attached, _) = self.latest()?;
        let since = self.reviews.iter().rev().take_while(|review| !matches!(review.act, Act::Attach(_)));
        let own = since.filter(|review| review.sha256 == attached.sha256);
        let (requests, is_request) =
            (self.requests(), |review: &&Review| matches!(review.act, Act::RequestChanges { .. }));
        let latest = own.clone().find(|review| is_request(review) || matches!(review.act, Act::Approve { .. }))?;
        let is_overtaken = matches!(latest.act, Act::Approve { seen } if seen < requests);
        own.into_iter().find(is_request).filter(|_| is_overtaken).or(Some(latest))
    }

    /// How many times changes have been asked for, on any version.
    pub fn requests(&self) -> usize {
        self.reviews.iter().filter(|review| matches!(review.act, Act::RequestChanges { .. })).count()
    }

    /// What stands between it and approval.
    pub fn wanting(&self) -> Option<String> {
        self.trouble.clone().or_else(|| match self.state {
            State::Placeholder => Some("Still a placeholder. Attach a clip.".to_owned()),
            State::InReview => Some("Its clip is waiting for approval.".to_owned()),
            State::ChangesRequested => self
                .decision()
                .map(|review| format!("{} ({}).", review.words().trim_end_matches('.'), review.signature())),
            State::Approved => None,
        })
    }
}
