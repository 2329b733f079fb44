//! Work that could stall the window: reading files, checking folders and the system's file dialogs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::theme::Outcome;
use crate::model::Game;
use crate::workspace::{self, Checked, Document, Unchecked};

pub enum Loaded {
    File(PathBuf, Result<Box<Document>, Unchecked>),
    /// A file that was found in a folder, with its verdict.
    Listed {
        folder: PathBuf,
        path: PathBuf,
        title: Option<String>,
        outcome: Outcome,
    },
    FolderDone(PathBuf),
    /// What an Open dialog returned. Nothing means Cancel, or that this desktop has no dialog.
    Picked(Vec<PathBuf>),
    PickedForSave(Option<PathBuf>),
}

pub struct Loader {
    ctx: egui::Context,
    /// `None` says that a job has ended.
    channel: (Sender<Option<Loaded>>, Receiver<Option<Loaded>>),
    jobs: usize,
}

impl Loader {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { ctx: ctx.clone(), channel: mpsc::channel(), jobs: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.jobs > 0
    }

    pub fn next(&mut self) -> Option<Loaded> {
        loop {
            match self.channel.1.try_recv().ok()? {
                Some(loaded) => return Some(loaded),
                None => self.jobs -= 1,
            }
        }
    }

    fn spawn(&mut self, job: impl FnOnce(&dyn Fn(Loaded)) + Send + 'static) {
        let (ctx, sender) = (self.ctx.clone(), self.channel.0.clone());
        self.jobs += 1;
        std::thread::spawn(move || {
            // Sending fails only once the window has closed.
            let send = |message| _ = sender.send(message).map(|()| ctx.request_repaint());
            job(&|loaded| send(Some(loaded)));
            send(None);
        });
    }

    pub fn open(&mut self, game: &Arc<Game>, paths: Vec<PathBuf>) {
        let game = game.clone();
        self.spawn(move |send| {
            for path in paths {
                let path = std::path::absolute(&path).unwrap_or(path);
                if path.is_dir() {
                    list(&game, &path, send);
                } else {
                    let document = Document::open(&game, &path).map(Box::new);
                    send(Loaded::File(path, document));
                }
            }
        });
    }

    pub fn pick(&mut self, folder: bool) {
        self.spawn(move |send| {
            let dialog = rfd::FileDialog::new();
            let files = |dialog: rfd::FileDialog| {
                dialog
                    .add_filter("Fixtures, receipts and traces", &workspace::EXTENSIONS)
                    .add_filter("All files", &["*"])
                    .pick_files()
            };
            send(Loaded::Picked(
                if folder { dialog.pick_folder().map(|path| vec![path]) } else { files(dialog) }.unwrap_or_default(),
            ));
        });
    }

    pub fn pick_for_save(&mut self, suggested: PathBuf) {
        self.spawn(move |send| {
            let dialog =
                rfd::FileDialog::new().set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy());
            send(Loaded::PickedForSave(dialog.set_directory(suggested.parent().unwrap_or(&suggested)).save_file()));
        });
    }
}

fn list(game: &Arc<Game>, folder: &Path, send: &dyn Fn(Loaded)) {
    workspace::check_path(game, folder, |checked| match checked {
        Checked::File(path, verdict) if path == folder => {
            verdict.error.into_iter().for_each(|error| send(Loaded::File(path.clone(), Err(error.into()))))
        }
        Checked::File(path, verdict) => send(Loaded::Listed {
            folder: folder.to_owned(),
            path,
            outcome: Outcome::of(&verdict),
            title: verdict.title,
        }),
        Checked::PassedOver => {}
    });
    send(Loaded::FolderDone(folder.to_owned()));
}

/// A path as people type or paste it: in quotes, or from the home folder.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let path = Path::new(Some(text.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty())?);
    Some(
        path.strip_prefix("~")
            .ok()
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
            .unwrap_or_else(|| path.to_owned()),
    )
}
