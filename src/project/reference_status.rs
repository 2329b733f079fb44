//! A reference's state, which is never stored: it follows from its reviews and from its file.

use crate::files::FileError;
use crate::model::{Attachment, Reference, Review, ReviewAction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ReviewState {
    Placeholder,
    InReview,
    ChangesRequested,
    Approved,
}

#[derive(Clone, Debug)]
pub struct ReferenceStatus {
    pub reference: Reference,
    /// The oldest first.
    pub reviews: Vec<Review>,
    pub state: ReviewState,
    /// What is wrong with the latest clip, and whether that has voided an approval.
    pub trouble: Option<String>,
}

impl ReviewState {
    pub fn words(self) -> &'static str {
        match self {
            Self::Placeholder => "Placeholder",
            Self::InReview => "In review",
            Self::ChangesRequested => "Changes requested",
            Self::Approved => "Approved",
        }
    }
}

impl ReferenceStatus {
    /// `verify` says whether a clip's file is as it was attached.
    pub fn new(
        reference: Reference,
        reviews: Vec<Review>,
        verify: impl Fn(&Attachment, Option<&str>) -> Result<(), FileError>,
    ) -> Self {
        let mut status = Self { reference, reviews, state: ReviewState::Placeholder, trouble: None };
        let Some((attached, clip)) = status.latest() else { return status };
        let fault = match verify(clip, attached.sha256.as_deref()) {
            Err(error) => Some(error.named(&clip.file).to_string()),
            Ok(()) => (!status.reference.takes(clip))
                .then(|| format!("{} is a still image, and a reference must move", clip.name)),
        };
        (status.state, status.trouble) = match (status.decision(), fault) {
            (Some(review @ Review { act: ReviewAction::Approve { .. }, .. }), Some(fault)) => {
                (ReviewState::InReview, Some(format!("The approval ({}) is void. {fault}.", review.signature())))
            }
            (Some(Review { act: ReviewAction::Approve { .. }, .. }), None) => (ReviewState::Approved, None),
            (decision, fault) => (
                decision.map_or(ReviewState::InReview, |_| ReviewState::ChangesRequested),
                fault.map(|fault| fault + "."),
            ),
        };
        status
    }

    /// The clip under review.
    pub fn latest(&self) -> Option<(&Review, &Attachment)> {
        self.versions().next_back()
    }

    /// Each clip that has been attached, the oldest first.
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = (&Review, &Attachment)> {
        self.reviews
            .iter()
            .filter_map(|review| if let ReviewAction::Attach(clip) = &review.act { Some((review, clip)) } else { None })
    }

    /// The latest approval or request for changes, if it is about the clip under review.
    pub fn decision(&self) -> Option<&Review> {
        let (attached, _) = self.latest()?;
        let since = self.reviews.iter().rev().take_while(|review| !matches!(review.act, ReviewAction::Attach(_)));
        let own = since.filter(|review| review.sha256 == attached.sha256);
        let (requests, is_request) =
            (self.requests(), |review: &&Review| matches!(review.act, ReviewAction::RequestChanges { .. }));
        let latest =
            own.clone().find(|review| is_request(review) || matches!(review.act, ReviewAction::Approve { .. }))?;
        let is_overtaken = matches!(latest.act, ReviewAction::Approve { seen } if seen < requests);
        let request = if is_overtaken { own.into_iter().find(is_request) } else { None };
        request.or(Some(latest))
    }

    /// How many times changes have been asked for, on any version.
    pub fn requests(&self) -> usize {
        self.reviews.iter().filter(|review| matches!(review.act, ReviewAction::RequestChanges { .. })).count()
    }

    /// What stands between it and approval.
    pub fn wanting(&self) -> Option<String> {
        self.trouble.clone().or_else(|| match self.state {
            ReviewState::Placeholder => Some("Still a placeholder. Attach a clip.".to_owned()),
            ReviewState::InReview => Some("Its clip is waiting for approval.".to_owned()),
            ReviewState::ChangesRequested => self
                .decision()
                .map(|review| format!("{} ({}).", review.words().trim_end_matches('.'), review.signature())),
            ReviewState::Approved => None,
        })
    }
}
