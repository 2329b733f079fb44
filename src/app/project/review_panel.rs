//! One reference under review: attach a clip, watch it, write notes, and decide.

use std::sync::Arc;

use egui::{Button, CentralPanel, Frame, Key, Label, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::clip_player::ClipPlayer;
use crate::app::dialogs::typed_path;
use crate::app::loaded_project::PlaceholderTrace;
use crate::app::message::ProjectMsg;
use crate::app::theme;
use crate::files::{Clip, NamedError};
use crate::model::words::printable;
use crate::model::{Attachment, Name, Review, ReviewAction, Time};
use crate::project::{Project, ReferenceStatus, ReviewState};

#[derive(Default)]
pub struct ReviewPanel {
    pub id: Name,
    /// The hash of an earlier version to show, in place of the latest.
    pub chosen: Option<String>,
    /// The hash of the clip that the player has or waits for, and what was then wrong with the latest.
    loaded: Option<(String, Option<String>)>,
    /// A clip that has just been attached, and so decoded, by its hash.
    ready: Option<(String, Arc<Clip>)>,
    pub player: ClipPlayer,
    pub note: String,
    is_pinned: bool,
    path: String,
    /// While it is being typed.
    owner: Option<String>,
}

impl ReviewPanel {
    pub fn new(id: Name, note: String) -> Self {
        Self { id, note, ..Self::default() }
    }

    fn shown<'a>(&self, status: &'a ReferenceStatus) -> Option<(&'a Review, &'a Attachment)> {
        let chosen = status.versions().rfind(|(review, _)| self.chosen.is_some() && review.sha256 == self.chosen);
        chosen.or_else(|| status.latest())
    }

    /// The clip to decode, if the player lacks it or its file has changed.
    pub fn wants(&mut self, status: &ReferenceStatus) -> Option<(String, Attachment)> {
        let (review, attachment) = self.shown(status)?;
        let wanted = (review.sha256.clone().unwrap_or_default(), status.trouble.clone());
        if self.loaded.replace(wanted.clone()).as_ref() == Some(&wanted) {
            return None;
        }
        self.player.load(self.ready.take().filter(|(hash, _)| *hash == wanted.0).map(|(_, clip)| Ok(clip)));
        self.player.clip.is_none().then(|| (wanted.0, attachment.clone()))
    }

    pub fn take(&mut self, hash: &str, clip: Result<Arc<Clip>, NamedError>) {
        if self.loaded.as_ref().is_some_and(|(wanted, _)| wanted == hash) {
            self.player.load(Some(clip));
        } else {
            self.ready = clip.ok().map(|clip| (hash.to_owned(), clip));
        }
    }

    pub fn saved(&mut self, note: Option<&str>) {
        (self.chosen, self.path) = Default::default();
        if note == Some(self.note.trim()) {
            self.note.clear();
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        frame: Frame,
        project: &Project,
        (status, reel): (&ReferenceStatus, Option<&PlaceholderTrace>),
        out: &mut Vec<ProjectMsg>,
    ) {
        let (shown, latest) = (self.shown(status), status.latest());
        let hash = shown.and_then(|(review, _)| review.sha256.as_ref());
        let is_latest = hash == latest.and_then(|(review, _)| review.sha256.as_ref());
        Panel::right("reviews").frame(frame).resizable(false).exact_size(340.0).show(ui, |ui| {
            ui.add_enabled_ui(project.folder.is_some() && is_latest, |ui| self.decide(ui, status, out));
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.history(ui, status, hash, out));
        });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            self.head(ui, project, status, out);
            let own = status.reviews.iter().filter(|review| review.sha256.as_ref() == hash);
            let pins: Vec<Time> = own.filter_map(Review::moment).collect();
            let waiting =
                if shown.is_some() { "Reading the clip…" } else { "Drop a GIF, WebP, APNG, MP4, MOV or WebM here." };
            self.player.ui(ui, (&status.reference, reel), waiting, &pins);
            let colours = theme::palette(ui);
            let moving = shown.filter(|(_, clip)| clip.moves);
            if let Some((fits, words)) =
                moving.and_then(|(_, clip)| status.reference.fit(&project.game.limits, clip.length()))
            {
                let (colour, mark) = if fits { (colours.good, "✔") } else { (colours.warn, "⚠") };
                ui.colored_label(colour, format!("{mark} {words}"));
            }
            if !is_latest && let Some((review, _)) = latest {
                ui.horizontal(|ui| {
                    ui.colored_label(colours.warn, "⚠ This is an earlier version.");
                    if ui.button("Back to the latest").clicked() {
                        out.push(ProjectMsg::Version(review.sha256.clone().unwrap_or_default()));
                    }
                });
            }
            ui.add_space(4.0);
            ui.add_enabled_ui(project.folder.is_some(), |ui| {
                ui.horizontal(|ui| self.attach(ui, latest.is_some(), out))
            });
        });
    }

    fn head(&mut self, ui: &mut Ui, project: &Project, status: &ReferenceStatus, out: &mut Vec<ProjectMsg>) {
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
            if ui.link("See in a round").clicked() {
                out.push(ProjectMsg::InContext(self.id.clone()));
            }
        });
    }

    fn attach(&mut self, ui: &mut Ui, has_clip: bool, out: &mut Vec<ProjectMsg>) {
        if ui.button(if has_clip { "Attach a new version…" } else { "Attach a clip…" }).clicked() {
            out.push(ProjectMsg::Browse);
        }
        let field =
            TextEdit::singleline(&mut self.path).hint_text("or type its path, then Enter").desired_width(f32::INFINITY);
        if ui.add(field).accessible_name("Path of a clip").lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
        {
            out.extend(typed_path(&self.path).map(ProjectMsg::Attach));
        }
    }

    fn decide(&mut self, ui: &mut Ui, status: &ReferenceStatus, out: &mut Vec<ProjectMsg>) {
        let note = TextEdit::multiline(&mut self.note).hint_text("A note, or what should change");
        let note = note.desired_rows(3).char_limit(2_000).desired_width(f32::INFINITY);
        ui.add(note).accessible_name("Your note");
        self.player.is_paused |= ui.checkbox(&mut self.is_pinned, "Pin it to the playhead").changed();
        let (text, has_clip) = (self.note.trim().to_owned(), status.versions().next().is_some());
        let ms = self.is_pinned.then(|| (self.player.playhead.secs() * 1e3).ceil() as u32);
        let unfit = match &self.player.clip {
            _ if status.state == ReviewState::Approved => Some("It is approved"),
            Some(Ok(_)) => status.trouble.as_deref(),
            _ => Some("A clip must be playing here first"),
        };
        let unwritten = text.is_empty().then_some("Write a note first");
        let choices = [
            ("Add the note", ReviewAction::Note { text: text.clone(), ms }, unwritten),
            (
                "Request changes",
                ReviewAction::RequestChanges { text },
                (!has_clip).then_some("Attach a clip first").or(unwritten),
            ),
            ("Approve", ReviewAction::Approve { seen: status.requests() }, unfit),
        ];
        ui.horizontal(|ui| {
            for (label, act, hindrance) in choices {
                let button = if matches!(act, ReviewAction::Approve { .. }) {
                    Button::new(label).fill(theme::palette(ui).selected)
                } else {
                    Button::new(label)
                };
                let button = ui.add_enabled(hindrance.is_none(), button).on_disabled_hover_text(printable(
                    hindrance.unwrap_or("Only the latest version in your own project can be reviewed"),
                ));
                if button.clicked() {
                    out.push(ProjectMsg::Review(act));
                }
            }
        });
    }

    /// The newest first. `shown` is the hash of the clip on show.
    fn history(&mut self, ui: &mut Ui, status: &ReferenceStatus, shown: Option<&String>, out: &mut Vec<ProjectMsg>) {
        if status.reviews.is_empty() {
            ui.weak("Versions, notes and decisions are listed here.");
        }
        let (colours, mut version) = (theme::palette(ui), status.versions().count());
        for review in status.reviews.iter().rev() {
            Frame::new().fill(colours.sunken).corner_radius(4).inner_margin(6).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let words = review.words().lines().map(printable).collect::<Vec<_>>().join("\n");
                ui.label(if matches!(review.act, ReviewAction::Approve { .. }) {
                    RichText::new(format!("✔ {words}")).color(colours.good)
                } else {
                    words.into()
                });
                let of = if version == 0 { "placeholder".to_owned() } else { format!("version {version}") };
                ui.label(RichText::new(printable(&format!("{} · {of}", review.signature()))).small().weak());
                let (is_attachment, is_shown) =
                    (matches!(review.act, ReviewAction::Attach(_)), review.sha256.as_ref() == shown);
                let goes = match review.moment() {
                    Some(t) => ui.link(format!("Go to {t}")).clicked(),
                    None => is_attachment && !is_shown && ui.link(format!("Show version {version}")).clicked(),
                };
                if goes {
                    out.extend(review.sha256.clone().map(ProjectMsg::Version));
                    if let Some(t) = review.moment() {
                        (self.player.playhead, self.player.is_paused) = (t, true);
                    }
                }
                version -= usize::from(is_attachment);
            });
        }
    }
}
