//! Every change to a document is made and judged on another thread, one at a time.

use std::sync::Arc;

use super::document_viewer::{ShownReceipt, Viewer};
use super::entry_summary::EntrySummary;
use super::error::ActionError;
use super::job_result::{EditedDocument, JobResult, prepare};
use super::message::Edit;
use super::pending_edit::{AfterEdit, Deferred, DocumentChange, PendingEdit};
use super::window::App;
use crate::check::Content;
use crate::document::{Document, EditError};
use crate::model::{Click, Press, Time, words};

impl App {
    /// An edit stops playback, so that the form does not move to another round under the user's hands. A press is part
    /// of the play, and lets it go on.
    pub fn edit(&mut self, edit: Edit, is_amendment: bool) -> Result<(), ActionError> {
        let viewer = &mut self.scenarios.viewer;
        let after = match edit {
            Edit::Press(Press::Tile(_) | Press::Info(Click::Close | Click::Outside), _) => AfterEdit::Plays,
            // A page of the modal stays up until the next click.
            Edit::Press(Press::Info(_), _) => AfterEdit::MovesOn,
            Edit::Press(..) if viewer.is_playing || viewer.is_at_end() => AfterEdit::Plays,
            _ => AfterEdit::Unchanged,
        };
        viewer.is_by_hand |= matches!(edit, Edit::Press(Press::Tile(_), _));
        if matches!(edit, Edit::Press(..) | Edit::Switch(..) | Edit::Expect) {
            if self.library.document().judged().content == Content::Trace {
                return Err(ActionError::Recording);
            }
            self.ensure_fixture()?;
        }
        self.scenarios.viewer.is_playing = false;
        self.change_shown(DocumentChange::Edit { edit, is_amendment });
        if let Some(pending) = &mut self.pending_edit {
            pending.after = after;
        }
        Ok(())
    }

    /// Only a fixture has a script and bugs. A receipt is left as it is, and a new fixture is made around it.
    pub fn ensure_fixture(&mut self) -> Result<(), EditError> {
        let (document, viewer) = (self.library.document(), &self.scenarios.viewer);
        if let (None, ShownReceipt::Receipt(place)) = (document.judged().played(), viewer.shown_receipt(document)) {
            let (fixture, playhead) = (document.receipt_as_fixture(&place)?, viewer.playhead);
            self.library.show("fixture.json", fixture);
            self.watch(Viewer::new(self.library.document()));
            self.scenarios.viewer.seek(playhead);
        }
        Ok(())
    }

    pub fn change_shown(&mut self, change: DocumentChange) {
        self.change_document(self.library.index(), change);
    }

    pub fn change_document(&mut self, index: usize, change: DocumentChange) {
        if let Some(pending) = &mut self.pending_edit {
            return pending.waiting.push_back(Deferred::Change(index, change));
        }
        let Some(mut document) = self.library.held(index).cloned() else { return };
        self.pending_edit = Some(PendingEdit { after: AfterEdit::Unchanged, waiting: Default::default() });
        self.jobs.spawn(None, move |post, _| {
            let status = make(change, &mut document);
            let (summary, prepared) = (EntrySummary::of_document(&document), prepare(document));
            post.send(JobResult::Edited(Box::new(EditedDocument { index, prepared, summary, status })));
        });
    }

    pub fn take_edit(&mut self, EditedDocument { index, prepared, summary, status }: EditedDocument) {
        let Some(PendingEdit { after, waiting }) = self.pending_edit.take() else { return };
        let (document, fresh) = *prepared;
        let is_judged_anew = !Arc::ptr_eq(document.judged(), self.library.document().judged());
        self.library.replace(index, document, summary);
        let viewer = &mut self.scenarios.viewer;
        if index == self.library.index() && is_judged_anew {
            viewer.take_over(fresh, self.library.document());
        } else {
            std::thread::spawn(move || drop(fresh));
        }
        match after {
            AfterEdit::Plays => viewer.is_playing = true,
            AfterEdit::MovesOn => viewer.seek(viewer.playhead + Time::ms(300)),
            AfterEdit::Unchanged => {}
        }
        match status {
            Ok(status) if status.is_empty() => {}
            Ok(status) => self.notices.status = words::plain(&status),
            Err(error) => self.notices.refuse(&error.into()),
        }
        for deferred in waiting {
            match deferred {
                Deferred::Message(message) => self.update(message),
                Deferred::Result(result) => self.take(result),
                Deferred::Change(index, change) => self.change_document(index, change),
            }
        }
    }
}

fn make(change: DocumentChange, document: &mut Document) -> Result<String, EditError> {
    match change {
        DocumentChange::Edit { edit, is_amendment: true } => {
            return document.amend(|document| make_edit(&edit, document));
        }
        DocumentChange::Edit { edit, is_amendment: false } => return make_edit(&edit, document),
        DocumentChange::Undo => document.undo(),
        DocumentChange::Redo => document.redo(),
        DocumentChange::Reload(text) => document.reload(text),
        DocumentChange::Rebase(text) => document.rebase(Some(text)),
        DocumentChange::Rejudge(game) => document.rejudge(&game)?,
    }
    Ok(String::new())
}

/// Says what is worth saying of it.
fn make_edit(edit: &Edit, document: &mut Document) -> Result<String, EditError> {
    let changes = match edit {
        Edit::Splice(changes) => changes.clone(),
        Edit::Consistent(place) => document.consistent(place)?,
        Edit::Break(place, rule) => document.broken(place, *rule)?,
        Edit::Trigger(place, way) => document.triggered(place, *way)?,
        Edit::Steps(place, edit) => document.editing_steps(place, *edit)?,
        Edit::Correct(round) => document.correcting(*round)?,
        Edit::Game(edit) => document.editing_game(edit)?,
        Edit::Expect => document.expecting(),
        Edit::Switch(bug, on) => document.switching(*bug, *on),
        Edit::Text(text) => {
            document.type_text(text);
            return Ok(String::new());
        }
        // Scripts are easier to read in whole milliseconds.
        Edit::Press(press, t) => {
            return Ok(losses(&document.press(*press, t.share(1))?).unwrap_or_else(|| added(document)));
        }
        Edit::MoveStep(index, t) => return Ok(losses(&document.move_step(*index, t.share(1))?).unwrap_or_default()),
    };
    document.edit(&changes).map(|()| String::new())
}

fn losses(steps: &[String]) -> Option<String> {
    (!steps.is_empty())
        .then(|| format!("Took out of the script what can no longer happen: {}. Undo restores it.", words::list(steps)))
}

fn added(document: &Document) -> String {
    let step = document.judged().played().and_then(|played| played.fixture.script.last());
    step.map(|step| format!("Added to the script: {step}.")).unwrap_or_default()
}
