//! The mock server's switch and bar, and the recordings that fill in while a tester plays.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;
use std::sync::mpsc::{self, Receiver};

use egui::{Button, ComboBox, Ui};
use strum::VariantArray;

use super::jobs::{JobResult, Prepared, prepare};
use super::{App, Msg, View, theme};
use crate::live::{
    AnswerFault, LiveAccounts, LiveServer, LiveSettings, LiveUpdate, MOST_STREAMS, NamedFixture, USUAL_PLAYER,
    USUAL_PORT,
};
use crate::model::words;
use crate::workspace::{Document, ScenarioSource};

#[derive(Clone, Debug)]
pub enum ServeMsg {
    /// Starts the server, on the usual port if that is free, or stops it.
    Switch,
    ForceShown,
}

pub struct Serving {
    pub live: LiveServer,
    /// The recordings that have grown.
    grown: Receiver<usize>,
    /// How many are being judged.
    judging: usize,
    /// Its recordings are numbered after those of the servers before it.
    first: usize,
}

fn name_of(recording: usize) -> String {
    format!("live-{recording}.jsonl")
}

impl App {
    pub(super) fn serve(&mut self, ask: ServeMsg) -> Result<(), Box<dyn std::error::Error>> {
        let (document, name) = (self.library.document(), &self.library.current().file_name);
        match (ask, &self.serving) {
            (ServeMsg::Switch, Some(_)) => self.serving = None,
            (ServeMsg::Switch, None) => {
                // A built-in scenario brings its own game, unless the user has chosen one.
                let game = if self.is_game_chosen || self.game.wire.is_some() { &self.game } else { document.game() };
                let (sender, grown) = mpsc::channel();
                let start = |port: u16| {
                    let (sender, ctx) = (sender.clone(), self.ctx.clone());
                    LiveServer::start(
                        LiveAccounts::new(game, LiveSettings::default()),
                        (Ipv4Addr::LOCALHOST, port).into(),
                        Vec::new(),
                        move |news| {
                            if let LiveUpdate::Recorded(added) = news {
                                let _ = sender.send(added.stream);
                            }
                            ctx.request_repaint();
                        },
                    )
                };
                // One that was recovered after a crash must not be replaced.
                let is_taken = |number: &usize| self.library.find_unsaved(&name_of(*number)).is_some();
                self.recordings = (1..=MOST_STREAMS).rfind(is_taken).unwrap_or(0).max(self.recordings);
                let live = start(USUAL_PORT).or_else(|_| start(0))?;
                (self.serving, self.view) =
                    (Some(Serving { live, grown, judging: 0, first: self.recordings }), View::Scenarios);
            }
            (ServeMsg::ForceShown, Some(Serving { live, .. })) => {
                let named = NamedFixture::of(&ScenarioSource::of_text(&live.shared.game, name, document.text()))?;
                let (mut accounts, name) = (live.shared.accounts(), named.name.clone());
                accounts.add(named);
                accounts.pick_fixture(Some(&name))?;
            }
            (ServeMsg::ForceShown, None) => {}
        }
        Ok(())
    }

    /// Has each recording that has grown judged on another thread, one batch at a time.
    pub(super) fn follow_recordings(&mut self) {
        let Some(serving) = self.serving.as_mut().filter(|serving| serving.judging == 0) else { return };
        for stream in serving.grown.try_iter().collect::<BTreeSet<usize>>() {
            let (shared, number) = (serving.live.shared.clone(), serving.first + stream + 1);
            (serving.judging, self.recordings) = (serving.judging + 1, self.recordings.max(number));
            self.jobs.spawn(None, move |post, _| {
                post.send(JobResult::Recorded(
                    number,
                    Document::growing(&shared.game, shared.recording(stream)).ok().map(prepare),
                ));
            });
        }
    }

    pub(super) fn show_recording(&mut self, number: usize, prepared: Option<Prepared>) {
        self.serving.iter_mut().for_each(|serving| serving.judging = serving.judging.saturating_sub(1));
        let Some((document, viewer)) = prepared.map(|prepared| *prepared) else { return };
        let name = name_of(number);
        let Some(index) = self.library.find_unsaved(&name) else {
            self.library.show(&name, document);
            self.watch(viewer);
            return self.viewer.seek(self.viewer.trace.end());
        };
        // A tester who has gone back to look at something is left there.
        let is_following = index != self.library.index() || self.viewer.is_playing || self.viewer.is_at_end();
        self.library.change_at(index, |held| *held = document);
        if index != self.library.index() {
            self.library.select(index);
        }
        self.viewer.take_over(viewer, self.library.document());
        if is_following {
            self.viewer.seek(self.viewer.trace.end());
        }
    }
}

pub fn bar(ui: &mut Ui, live: &LiveServer, shown: &Document, out: &mut Vec<Msg>) {
    let mut accounts = live.shared.accounts();
    ui.horizontal(|ui| {
        let address = format!("http://{}", live.address);
        ui.colored_label(theme::palette(ui).good, "Serving at");
        if ui.link(&address).on_hover_text("Copy the address").clicked() {
            ui.ctx().copy_text(address);
        }
        ui.separator();
        let before = accounts.picked().map(|named| named.name.clone());
        let (mut picked, seeded) = (before.clone(), "Seeded rounds");
        let title =
            |named: &NamedFixture| words::printable(&words::brief(named.fixture.title.as_ref().unwrap_or(&named.name)));
        let label = ui.label("Outcome");
        let outcomes = ComboBox::from_id_salt("outcome").width(230.0).height(460.0).truncate();
        let outcomes = outcomes.selected_text(accounts.picked().map_or(seeded.to_owned(), title)).show_ui(ui, |ui| {
            ui.selectable_value(&mut picked, None, seeded);
            accounts
                .fixtures
                .iter()
                .for_each(|named| _ = ui.selectable_value(&mut picked, Some(named.name.clone()), title(named)));
        });
        outcomes.response.labelled_by(label.id);
        if picked != before {
            // The name has just come from its own list.
            let _ = accounts.pick_fixture(picked.as_deref());
        }
        let can_force = shown.game().hash == live.shared.game.hash && shown.reading().played().is_some();
        let force = ui.add_enabled(can_force, Button::new("Force the fixture on show"));
        out.extend(force.clicked().then_some(Msg::Serve(ServeMsg::ForceShown)));
        ui.separator();
        let (label, name) =
            (ui.label("Next answer"), |fault: Option<AnswerFault>| fault.map_or("No fault", <&str>::from));
        let faults =
            ComboBox::from_id_salt("fault").width(84.0).selected_text(name(accounts.fault)).show_ui(ui, |ui| {
                for fault in [None].into_iter().chain(AnswerFault::VARIANTS.iter().copied().map(Some)) {
                    ui.selectable_value(&mut accounts.fault, fault, name(fault));
                }
            });
        faults.response.labelled_by(label.id);
        ui.separator();
        ui.label(format!("Wallet {}", accounts.wallet(USUAL_PLAYER).shown(None)));
        if ui.button("Reset").on_hover_text("Forget every player's wallet, last round and bonus").clicked() {
            accounts.close_accounts();
        }
    });
}
