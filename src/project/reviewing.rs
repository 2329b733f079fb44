//! What producers do. Each act adds a file and changes none, so two people never overwrite each other.

use jiff::{SignedDuration, Timestamp};

use super::error::{LONGEST_NOTE, ReviewError};
use super::folder::{CLIPS, Project, REVIEWS};
use super::reference_status::ReferenceStatus;
use crate::files::splice::{self, Change};
use crate::files::{self, ClipFile, disk, first_records};
use crate::model::{Attachment, Name, Reference, Remark, Review, ReviewAction, Time};

impl Project {
    pub fn takes_reviews(&self, by: &str) -> Result<(), ReviewError> {
        self.registry()?;
        if by.trim().is_empty() { Err(ReviewError::NoName) } else { Ok(()) }
    }

    /// Copies a clip into the project as the reference's new version, and gives its hash.
    pub fn attach(
        &self,
        to: &ReferenceStatus,
        by: &str,
        (name, file): (&str, &ClipFile),
        length: Time,
        moves: bool,
    ) -> Result<String, ReviewError> {
        let sha256 = disk::sha256(&file.bytes);
        let path = format!("{CLIPS}/{}/{}.{}", to.reference.id, &sha256[..16], file.format.extension());
        let attachment =
            Attachment { file: path.clone(), name: name.to_owned(), ms: (length.secs() * 1e3).round() as u32, moves };
        let review =
            signed((&to.reference.id, &to.reviews), by, Some(sha256.clone()), ReviewAction::Attach(attachment));
        disk::create(&self.beside_registry(&path)?, &file.bytes)?;
        // The same clip again only puts its file back, and with that any approval.
        let is_latest = to.latest().is_some_and(|(latest, _)| latest.sha256 == review.sha256);
        if is_latest { Ok(sha256) } else { self.keep(&review).map(|()| sha256) }
    }

    /// Adds a note or a decision on the version that `to` has last, which is the one that its author saw.
    pub fn review(&self, to: &ReferenceStatus, by: &str, act: ReviewAction) -> Result<(), ReviewError> {
        let latest = to.latest();
        match (&act, latest) {
            (ReviewAction::Approve { .. } | ReviewAction::RequestChanges { .. }, None) => {
                return Err(ReviewError::NoClip);
            }
            (ReviewAction::Approve { .. }, Some((_, clip))) if !to.reference.takes(clip) => {
                return Err(ReviewError::StillImage);
            }
            (ReviewAction::Approve { .. }, Some((attached, clip))) => {
                _ = self.clip(clip, attached.sha256.as_deref())?
            }
            _ => {}
        }
        self.keep(&signed(
            (&to.reference.id, &to.reviews),
            by,
            latest.and_then(|(attached, _)| attached.sha256.clone()),
            act,
        ))
    }

    /// `page` is from [`Reference::id_of_page`].
    pub fn note_on_page(&self, page: &Name, by: &str, remark: Remark) -> Result<(), ReviewError> {
        self.keep(&signed((page, self.notes_on_page(page)), by, None, ReviewAction::Note(remark)))
    }

    /// The name holds a hash of the content, so two different reviews cannot share one.
    fn keep(&self, review: &Review) -> Result<(), ReviewError> {
        self.takes_reviews(&review.by)?;
        if review.remark().is_some_and(|remark| !(1..=LONGEST_NOTE).contains(&remark.text.trim().len())) {
            return Err(ReviewError::NoNote);
        }
        let text = files::review_text(review);
        let when: String = review.at.to_string().chars().filter(char::is_ascii_digit).take(14).collect();
        let name = format!("{REVIEWS}/{}/{when}-{}.json", review.reference, &disk::sha256(text.as_bytes())[..12]);
        Ok(disk::create(&self.beside_registry(&name)?, text.as_bytes())?)
    }

    pub fn add_reference(&self, reference: &Reference) -> Result<(), ReviewError> {
        self.change_registry(|_| Some(("/references".to_owned(), Change::Push(splice::text_of(reference)))))
    }

    pub fn remove_reference(&self, id: &str) -> Result<(), ReviewError> {
        self.change_registry(|all| {
            Some((format!("/references/{}", all.iter().position(|reference| reference.id == id)?), Change::Remove))
        })
    }

    pub fn set_owner(&self, id: &str, owner: &str) -> Result<(), ReviewError> {
        self.change_registry(|all| {
            let Some(index) = all.iter().position(|reference| reference.id == id) else {
                // A deck's placeholder is written into the registry when it first gets an owner.
                let mut references = self.references.iter();
                let known = references.find(|status| status.reference.id == id && status.reference.phase.is_none())?;
                let owned = Reference { owner: owner.trim().to_owned(), ..known.reference.clone() };
                return Some(("/references".to_owned(), Change::Push(splice::text_of(&owned))));
            };
            Some((format!("/references/{index}/owner"), Change::Set(splice::text_of(&owner.trim()))))
        })
    }

    /// The registry is read afresh, so that what others have changed meanwhile stays.
    fn change_registry(
        &self,
        change: impl FnOnce(&[Reference]) -> Option<(String, Change)>,
    ) -> Result<(), ReviewError> {
        let (text, encoding) = self.registry_text()?;
        let changed = change(&files::read_registry(&first_records(&text)?)?)
            .and_then(|(pointer, change)| splice::apply(&text, &pointer, &change));
        let text = changed.ok_or(ReviewError::Unlisted)?;
        files::read_registry(&first_records(&text)?)?;
        Ok(disk::create(&self.registry()?, &encoding.encode(&text))?)
    }
}

/// A review comes after all that its author has seen, even if that was dated by a clock that runs ahead.
fn signed((id, earlier): (&Name, &[Review]), by: &str, sha256: Option<String>, act: ReviewAction) -> Review {
    let after = earlier.last().and_then(|last| last.at.checked_add(SignedDuration::from_millis(1)).ok());
    let at = after.unwrap_or(Timestamp::MIN).max(Timestamp::now());
    Review { reference: id.clone(), by: by.trim().to_owned(), at, sha256, act }
}
