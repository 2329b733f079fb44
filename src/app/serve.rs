//! The mock server's bar, and the recordings that fill in while a tester plays.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use egui::{Button, ComboBox, Ui};
use strum::VariantArray;

use super::error::ActionError;
use super::job_result::{JobResult, prepare};
use super::jobs::Jobs;
use super::library::Library;
use super::message::{Msg, ServeMsg};
use super::theme;
use crate::document::Document;
use crate::explore::ScenarioSource;
use crate::live::{
    AnswerFault, LiveAccounts, LiveServer, LiveSettings, LiveUpdate, MOST_STREAMS, NamedFixture, USUAL_PLAYER,
    USUAL_PORT,
};
use crate::model::{Game, words};

#[derive(Default)]
pub struct ServeBar {
    running: Option<RunningServer>,
    /// How many recordings have been streamed in.
    recordings: usize,
}

struct RunningServer {
    server: LiveServer,
    /// The recordings that have grown.
    grown: Receiver<usize>,
    /// How many are being judged.
    judging: usize,
    /// Its recordings are numbered after those of the servers before it.
    first: usize,
}

pub fn recording_name(number: usize) -> String {
    format!("live-{number}.jsonl")
}

impl ServeBar {
    pub fn server(&self) -> Option<&LiveServer> {
        Some(&self.running.as_ref()?.server)
    }

    /// `game` is the one to serve, if the message starts the server.
    pub fn update(
        &mut self,
        message: ServeMsg,
        game: &Arc<Game>,
        library: &Library,
        ctx: &egui::Context,
    ) -> Result<(), ActionError> {
        let Some(state) = self.server().map(|server| server.shared.clone()) else {
            return if matches!(message, ServeMsg::Switch) { self.start(game, library, ctx) } else { Ok(()) };
        };
        match message {
            ServeMsg::Switch => self.running = None,
            ServeMsg::ForceShown => {
                let source =
                    ScenarioSource::of_text(&state.game, &library.current().file_name, library.document().text());
                let fixture = NamedFixture::of(&source)?;
                let (mut accounts, name) = (state.accounts(), fixture.name.clone());
                accounts.add(fixture);
                accounts.pick_fixture(Some(&name))?;
            }
            ServeMsg::Force(name) => state.accounts().pick_fixture(name.as_deref())?,
            ServeMsg::Fault(fault) => state.accounts().fault = fault,
            ServeMsg::CloseAccounts => state.accounts().close_accounts(),
        }
        Ok(())
    }

    fn start(&mut self, game: &Arc<Game>, library: &Library, ctx: &egui::Context) -> Result<(), ActionError> {
        let (sender, grown) = mpsc::channel();
        let start = |port: u16| {
            let (sender, ctx) = (sender.clone(), ctx.clone());
            let tell = move |update| {
                if let LiveUpdate::Recorded(added) = update {
                    let _ = sender.send(added.stream);
                }
                ctx.request_repaint();
            };
            let accounts = LiveAccounts::new(game, LiveSettings::default());
            LiveServer::start(accounts, (Ipv4Addr::LOCALHOST, port).into(), Vec::new(), tell)
        };
        // One that was recovered after a crash must not be replaced.
        let is_taken = |number: &usize| library.find_unsaved(&recording_name(*number)).is_some();
        self.recordings = (1..=MOST_STREAMS).rfind(is_taken).unwrap_or(0).max(self.recordings);
        let server = start(USUAL_PORT).or_else(|_| start(0))?;
        self.running = Some(RunningServer { server, grown, judging: 0, first: self.recordings });
        Ok(())
    }

    /// Has each recording that has grown judged on another thread, one batch at a time.
    pub fn follow_recordings(&mut self, jobs: &mut Jobs) {
        let Some(running @ RunningServer { judging: 0, .. }) = &mut self.running else { return };
        for stream in running.grown.try_iter().collect::<BTreeSet<usize>>() {
            let (state, number) = (running.server.shared.clone(), running.first + stream + 1);
            running.judging += 1;
            self.recordings = self.recordings.max(number);
            jobs.spawn(None, move |post, _| {
                let document = Document::growing(&state.game, state.recording(stream));
                post.send(JobResult::Recorded(number, document.ok().map(prepare)));
            });
        }
    }

    pub fn recording_judged(&mut self) {
        if let Some(running) = &mut self.running {
            running.judging = running.judging.saturating_sub(1);
        }
    }

    pub fn ui(&self, ui: &mut Ui, shown: &Document, out: &mut Vec<Msg>) {
        let Some(server) = self.server() else { return };
        let accounts = server.shared.accounts();
        let mut ask = |is_clicked: bool, message: ServeMsg| {
            if is_clicked {
                out.push(Msg::Serve(message));
            }
        };
        ui.horizontal(|ui| {
            let address = format!("http://{}", server.address);
            ui.colored_label(theme::palette(ui).good, "Serving at");
            if ui.link(&address).on_hover_text("Copy the address").clicked() {
                ui.ctx().copy_text(address);
            }
            ui.separator();

            let title = |named: Option<&NamedFixture>| match named {
                Some(named) => words::printable(&words::brief(named.fixture.title.as_ref().unwrap_or(&named.name))),
                None => "Seeded rounds".to_owned(),
            };
            let (label, picked) = (ui.label("Outcome"), accounts.picked().map(|named| &named.name));
            let outcomes = ComboBox::from_id_salt("outcome").width(230.0).height(460.0).truncate();
            let outcomes = outcomes.selected_text(title(accounts.picked())).show_ui(ui, |ui| {
                for named in [None].into_iter().chain(accounts.fixtures.iter().map(Some)) {
                    let name = named.map(|named| &named.name);
                    let is_clicked = ui.selectable_label(name == picked, title(named)).clicked();
                    ask(is_clicked && name != picked, ServeMsg::Force(name.cloned()));
                }
            });
            outcomes.response.labelled_by(label.id);
            let can_force = shown.game().hash == server.shared.game.hash && shown.judged().played().is_some();
            ask(ui.add_enabled(can_force, Button::new("Force the fixture on show")).clicked(), ServeMsg::ForceShown);
            ui.separator();

            let (label, name) =
                (ui.label("Next answer"), |fault: Option<AnswerFault>| fault.map_or("No fault", <&str>::from));
            let faults = ComboBox::from_id_salt("fault").width(84.0).selected_text(name(accounts.fault));
            let faults = faults.show_ui(ui, |ui| {
                for fault in [None].into_iter().chain(AnswerFault::VARIANTS.iter().copied().map(Some)) {
                    ask(ui.selectable_label(fault == accounts.fault, name(fault)).clicked(), ServeMsg::Fault(fault));
                }
            });
            faults.response.labelled_by(label.id);
            ui.separator();
            ui.label(format!("Wallet {}", accounts.wallet(USUAL_PLAYER).shown(None)));
            let reset = ui.button("Reset").on_hover_text("Forget every player's wallet, last round and bonus");
            ask(reset.clicked(), ServeMsg::CloseAccounts);
        });
    }
}
