//! One reference under review: attach a clip, watch it, write notes, and decide.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Button, CentralPanel, ComboBox, Frame, Label, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::clip_player::{ClipPlayer, PaneContent};
use super::notes::{self, NoteDraft};
use crate::app::loaded_project::PlaceholderTrace;
use crate::app::message::ProjectMsg;
use crate::app::path_field::path_field;
use crate::app::theme;
use crate::files::{Clip, NamedError};
use crate::model::words::{self, printable};
use crate::model::{Attachment, Name, Remark, Review, ReviewAction, Time};
use crate::project::{Project, ReferenceStatus, ReviewState};

#[derive(Default)]
pub struct ReviewPanel {
    pub id: Name,
    /// The hash of an earlier version to show, in place of the latest.
    pub chosen: Option<String>,
    /// What is beside it, if not the version before: a version by its hash, or the placeholder.
    pub beside: Option<Option<String>>,
    /// By their hashes. One that is being decoded is `None`.
    clips: BTreeMap<String, Option<Result<Arc<Clip>, NamedError>>>,
    /// What was wrong with the latest version when those were read.
    trouble: Option<String>,
    pub player: ClipPlayer,
    /// While it is being typed.
    owner: Option<String>,
}

/// What the panel is drawn from.
#[derive(Clone, Copy)]
pub struct UnderReview<'a> {
    pub project: &'a Project,
    pub status: &'a ReferenceStatus,
    pub reel: Option<&'a PlaceholderTrace>,
    /// Whether a change is being saved or read back, so that `status` may be behind.
    pub is_changing: bool,
}

#[derive(Clone, Copy)]
struct ClipVersion<'a> {
    number: usize,
    hash: &'a str,
    attachment: &'a Attachment,
}

fn versions(status: &ReferenceStatus) -> Vec<ClipVersion<'_>> {
    let numbered = (1..).zip(status.versions());
    numbered
        .map(|(number, (review, attachment))| ClipVersion {
            number,
            hash: review.sha256.as_deref().unwrap_or_default(),
            attachment,
        })
        .collect()
}

impl ClipVersion<'_> {
    fn title(self) -> String {
        format!("Version {}: {}", self.number, printable(&words::brief(&self.attachment.name)))
    }
}

impl ReviewPanel {
    pub fn new(id: Name) -> Self {
        Self { id, ..Self::default() }
    }

    /// Those on the left and on the right.
    fn shown<'a>(&self, status: &'a ReferenceStatus) -> [Option<ClipVersion<'a>>; 2] {
        let all = versions(status);
        let with_hash =
            |hash: &Option<String>| all.iter().rfind(|version| Some(version.hash) == hash.as_deref()).copied();
        let right = with_hash(&self.chosen).or(all.last().copied());
        let before = || all.get(right?.number.checked_sub(2)?).copied();
        [self.beside.as_ref().map_or_else(before, with_hash), right]
    }

    /// The clips to decode: those on show that it lacks, or whose files have changed.
    pub fn wants(&mut self, status: &ReferenceStatus) -> Vec<(String, Attachment)> {
        let (shown, mut wanted) = (self.shown(status), Vec::new());
        let has_changed = std::mem::replace(&mut self.trouble, status.trouble.clone()) != status.trouble;
        self.clips.retain(|hash, _| !has_changed && shown.iter().flatten().any(|version| version.hash == hash));
        for version in shown.into_iter().flatten() {
            self.clips.entry(version.hash.to_owned()).or_insert_with(|| {
                wanted.push((version.hash.to_owned(), version.attachment.clone()));
                None
            });
        }
        wanted
    }

    pub fn take(&mut self, hash: String, clip: Result<Arc<Clip>, NamedError>) {
        self.clips.insert(hash, Some(clip));
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        frame: Frame,
        review: UnderReview,
        draft: &mut NoteDraft,
        out: &mut Vec<ProjectMsg>,
    ) {
        let (status, is_own) = (review.status, review.project.folder.is_some());
        let (shown, latest) = (self.shown(status), versions(status).pop());
        let is_latest = shown[1].map(|version| version.hash) == latest.map(|version| version.hash);
        Panel::right("reviews").frame(frame).resizable(false).exact_size(340.0).show(ui, |ui| {
            ui.add_enabled_ui(is_own && is_latest, |ui| self.decide(ui, review, draft, out));
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.history(ui, status, draft, out));
        });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            self.head(ui, review, out);
            version_choices(ui, status, shown, out);

            let panes = [0, 1]
                .map(|side| self.pane(review, (side, shown[side]), Some(&*draft).filter(|_| side == 1 && is_latest)));
            let own =
                status.reviews.iter().filter(|review| review.sha256.as_deref() == shown[1].map(|version| version.hash));
            let pins: Vec<Time> = own.filter_map(Review::moment).collect();
            if let Some(mark) = self.player.ui(ui, &panes, &pins, is_own && is_latest) {
                draft.mark = Some((mark, self.playhead_ms()));
            }

            let (colours, moving) =
                (theme::palette(ui), shown[1].map(|version| version.attachment).filter(|clip| clip.moves));
            if let Some((fits, words)) =
                moving.and_then(|clip| status.reference.fit(&review.project.game.limits, clip.length()))
            {
                let (colour, mark) = if fits { (colours.good, "✔") } else { (colours.warn, "⚠") };
                ui.colored_label(colour, format!("{mark} {words}"));
            }
            ui.horizontal(|ui| match latest {
                Some(latest) if !is_latest => {
                    ui.colored_label(colours.warn, "⚠ This is an earlier version.");
                    if ui.button("Back to the latest").clicked() {
                        out.push(ProjectMsg::Version(latest.hash.to_owned()));
                    }
                }
                _ => _ = ui.add_enabled_ui(is_own, |ui| attach(ui, latest.is_some(), out)),
            });
        });
    }

    fn playhead_ms(&self) -> u32 {
        (self.player.playhead.secs() * 1e3).ceil() as u32
    }

    fn pane<'a>(
        &self,
        review: UnderReview<'a>,
        (side, version): (usize, Option<ClipVersion>),
        draft: Option<&NoteDraft>,
    ) -> PaneContent<'a> {
        let Some(version) = version else {
            return match side {
                0 => PaneContent::Placeholder(&review.status.reference, review.reel),
                _ => PaneContent::Words("Drop a GIF, WebP, APNG, MP4, MOV or WebM here.".to_owned()),
            };
        };
        match self.clips.get(version.hash).and_then(Option::as_ref) {
            None => PaneContent::Words("Reading the clip…".to_owned()),
            Some(Err(error)) => PaneContent::Words(words::plain(&format!("✖ {error}"))),
            Some(Ok(clip)) => {
                let own = review.status.reviews.iter().filter(|review| review.sha256.as_deref() == Some(version.hash));
                let saved = own.filter_map(|review| review.remark()?.mark.zip(review.moment()));
                let marks =
                    saved.chain(draft.and_then(|draft| draft.mark).map(|(mark, ms)| (mark, Time::ms(ms.into()))));
                PaneContent::Clip(clip.clone(), format!("version {}", version.number), marks.collect())
            }
        }
    }

    fn head(&mut self, ui: &mut Ui, UnderReview { project, status, reel, .. }: UnderReview, out: &mut Vec<ProjectMsg>) {
        let (reference, colours) = (&status.reference, theme::palette(ui));
        let (mark, colour) = colours.state(status);
        ui.horizontal(|ui| {
            if ui.button("◀ All references").clicked() {
                out.push(ProjectMsg::Open(None));
            }
            ui.heading(reference.id.as_str());
            ui.colored_label(colour, format!("{mark} {}", status.state.words()));
        });
        if let Some(trouble) = &status.trouble {
            ui.colored_label(colours.bad, printable(trouble));
        }
        ui.add(Label::new(printable(&reference.purpose)).truncate());
        ui.horizontal(|ui| {
            ui.weak(printable(&format!("{}. Owner:", reference.condition())));
            let mut owner = self.owner.take().unwrap_or_else(|| reference.owner.clone());
            let field = TextEdit::singleline(&mut owner).hint_text("nobody yet").char_limit(80).desired_width(170.0);
            let field = ui.add_enabled(project.folder.is_some(), field).accessible_name("Owner of the reference");
            if field.lost_focus() && owner != reference.owner {
                out.push(ProjectMsg::Owner(self.id.clone(), owner.clone()));
            }
            self.owner = field.has_focus().then_some(owner);
            if reel.is_some() && ui.link("See in a round").clicked() {
                out.push(ProjectMsg::InContext(self.id.clone()));
            }
        });
    }

    fn decide(
        &mut self,
        ui: &mut Ui,
        UnderReview { status, is_changing, .. }: UnderReview,
        draft: &mut NoteDraft,
        out: &mut Vec<ProjectMsg>,
    ) {
        draft.field(ui, "A note, or what should change. Drag on the clip to mark a place.");
        ui.horizontal(|ui| match draft.mark {
            Some((_, ms)) => {
                ui.label(format!("With your mark at {}", Time::ms(ms.into())));
                if ui.button("Remove the mark").clicked() {
                    draft.mark = None;
                }
            }
            None => self.player.is_paused |= ui.checkbox(&mut draft.is_pinned, "Pin it to the playhead").changed(),
        });
        let ms = draft.mark.map(|(_, ms)| ms).or_else(|| draft.is_pinned.then(|| self.playhead_ms()));
        let remark = Remark { ms, mark: draft.mark.map(|(mark, _)| mark), ..Remark::saying(&draft.text) };

        let latest = versions(status).pop();
        let changing = is_changing.then_some("Wait until the last change is saved");
        let unfit = match latest.and_then(|version| self.clips.get(version.hash)) {
            _ if status.state == ReviewState::Approved => Some("It is approved"),
            Some(Some(Ok(_))) => status.trouble.as_deref(),
            _ => Some("A clip must be playing here first"),
        };
        let (unwritten, unattached) =
            (remark.text.is_empty().then_some("Write a note first"), latest.is_none().then_some("Attach a clip first"));
        let choices = [
            ("Add the note", ReviewAction::Note(remark.clone()), unwritten),
            ("Request changes", ReviewAction::RequestChanges(remark), unattached.or(unwritten)),
            ("Approve", ReviewAction::Approve { seen: status.requests() }, unfit),
        ];
        ui.horizontal(|ui| {
            for (label, act, hindrance) in choices {
                let button = if matches!(act, ReviewAction::Approve { .. }) {
                    theme::main_button(ui, label)
                } else {
                    Button::new(label)
                };
                let hindrance = changing.or(hindrance);
                let reason =
                    printable(hindrance.unwrap_or("Only the latest version in your own project can be reviewed"));
                if ui.add_enabled(hindrance.is_none(), button).on_disabled_hover_text(reason).clicked() {
                    out.push(ProjectMsg::Review(act));
                }
            }
        });
        let open = Review::open_notes(&status.reviews);
        if open > 0 {
            ui.colored_label(theme::palette(ui).warn, format!("⚠ {} not resolved", words::counted(open, "note")));
        }
    }

    /// The newest first.
    fn history(&mut self, ui: &mut Ui, status: &ReferenceStatus, draft: &mut NoteDraft, out: &mut Vec<ProjectMsg>) {
        let (all, shown) = (&status.reviews, self.shown(status)[1].map(|version| version.hash));
        if all.is_empty() {
            ui.weak("Versions, notes and decisions are listed here.");
        }
        let (colours, mut version) = (theme::palette(ui), status.versions().count());
        for review in all.iter().rev().filter(|review| !review.is_reply(all)) {
            let is_attachment = matches!(review.act, ReviewAction::Attach(_));
            theme::card(ui, |ui| {
                match review.act {
                    ReviewAction::Approve { .. } => {
                        ui.colored_label(colours.good, format!("✔ {}", notes::text_of(review)))
                    }
                    _ => ui.label(notes::text_of(review)),
                };
                let of = if version == 0 { "placeholder".to_owned() } else { format!("version {version}") };
                ui.label(RichText::new(printable(&format!("{} · {of}", review.signature()))).small().weak());

                let mut goes = is_attachment
                    && review.sha256.as_deref() != shown
                    && ui.link(format!("Show version {version}")).clicked();
                if let Some(remark) = review.remark() {
                    let verb = if remark.mark.is_some() { "See the mark at" } else { "Go to" };
                    let link =
                        |ui: &mut Ui| goes = review.moment().is_some_and(|t| ui.link(format!("{verb} {t}")).clicked());
                    out.extend(
                        notes::thread(ui, (review, all), draft, link)
                            .map(|reply| ProjectMsg::Review(ReviewAction::Note(reply))),
                    );
                }
                if goes {
                    self.go_to(review, status, out);
                }
            });
            version -= usize::from(is_attachment);
        }
    }

    /// A note's version is left where it is if it is on show already, so that the next one can be held against it.
    fn go_to(&mut self, review: &Review, status: &ReferenceStatus, out: &mut Vec<ProjectMsg>) {
        let is_beside = self.shown(status)[0].is_some_and(|version| Some(version.hash) == review.sha256.as_deref());
        if let Some(t) = review.moment() {
            (self.player.playhead, self.player.is_paused) = (t, true);
        }
        if !is_beside || review.moment().is_none() {
            out.extend(review.sha256.clone().map(ProjectMsg::Version));
        }
    }
}

fn version_choices(ui: &mut Ui, status: &ReferenceStatus, shown: [Option<ClipVersion>; 2], out: &mut Vec<ProjectMsg>) {
    ui.columns(2, |columns| {
        for (side, ui) in columns.iter_mut().enumerate() {
            let title =
                shown[side].map_or_else(|| ["The placeholder", "No clip yet"][side].to_owned(), ClipVersion::title);
            let list =
                ComboBox::from_id_salt(("version", side)).width(ui.available_width()).truncate().selected_text(&title);
            let list = list.show_ui(ui, |ui| {
                if side == 0 && ui.selectable_label(shown[0].is_none(), "The placeholder").clicked() {
                    out.push(ProjectMsg::Beside(None));
                }
                for version in versions(status) {
                    if ui.selectable_label(version.title() == title, version.title()).clicked() {
                        let hash = version.hash.to_owned();
                        out.push(if side == 0 { ProjectMsg::Beside(Some(hash)) } else { ProjectMsg::Version(hash) });
                    }
                }
            });
            list.response.accessible_name(["What is on the left", "What is on the right"][side]);
        }
    });
}

fn attach(ui: &mut Ui, has_clip: bool, out: &mut Vec<ProjectMsg>) {
    if ui.button(if has_clip { "Attach a new version…" } else { "Attach a clip…" }).clicked() {
        out.push(ProjectMsg::Browse);
    }
    out.extend(path_field(ui, "Path of a clip", "or type its path, then Enter").map(ProjectMsg::Attach));
}
