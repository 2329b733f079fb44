//! Work that could stall the window: reading and watching files, exports, and the system's dialogs.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

use super::library::EntrySummary;
use super::viewer::Viewer;
use crate::files::{FileError, disk};
use crate::model::Game;
use crate::workspace::{self, CheckError, Document, PathResult, Progress, ProjectCache};

/// A document, ready to be shown.
pub type Prepared = Box<(Document, Viewer)>;

pub enum JobResult {
    File(PathBuf, Result<Prepared, CheckError>),
    /// A file under an opened folder, or `None` if it is gone or no longer one of ours.
    Listed {
        folder: PathBuf,
        path: PathBuf,
        summary: Option<EntrySummary>,
    },
    FolderOpened(PathBuf),
    /// The system says that these have changed.
    Changed(Vec<PathBuf>),
    /// An open file no longer holds the base of `was`. `theirs` is `None` if it is gone.
    Reread {
        was: Box<Document>,
        theirs: Option<Arc<str>>,
        reloaded: Option<Prepared>,
    },
    /// What an Open dialog returned. Nothing means Cancel, or that this desktop has no dialog.
    Picked(Vec<PathBuf>),
    PickedForSave(Option<PathBuf>),
    Explored(Arc<workspace::Exploration>),
    /// The run of a square of the matrix, and a name for it.
    Example(String, workspace::Case),
    Simulated(Box<crate::maths::bonus::Simulation>),
    Studio(super::studio::ProjectResult),
    /// A streamed recording, by its number.
    Recorded(usize, Option<Prepared>),
    Done(String),
    Failed(String),
}

/// Takes results to the window, from any thread.
#[derive(Clone)]
pub struct ResultSender(Sender<JobResult>, egui::Context);

impl ResultSender {
    pub fn send(&self, loaded: JobResult) {
        // Sending fails only once the window has closed.
        let _ = self.0.send(loaded).map(|()| self.1.request_repaint());
    }
}

struct Job {
    /// What the user is told. A job with no label is not theirs to wait for.
    label: Option<&'static str>,
    progress: Arc<Progress>,
    thread: std::thread::JoinHandle<()>,
}

type FolderWatcher = Arc<Mutex<Option<Debouncer<RecommendedWatcher, RecommendedCache>>>>;

pub struct Jobs {
    pub post: ResultSender,
    receiver: Receiver<JobResult>,
    jobs: Vec<Job>,
    watcher: FolderWatcher,
}

impl Jobs {
    pub fn new(ctx: &egui::Context) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { post: ResultSender(sender, ctx.clone()), receiver, jobs: Vec::new(), watcher: FolderWatcher::default() }
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// The job that the user is waiting for, and how far it is.
    pub fn progress(&self) -> Option<(&'static str, f32)> {
        self.jobs
            .iter()
            .filter(|job| !job.progress.is_cancelled())
            .find_map(|job| Some((job.label?, job.progress.fraction())))
    }

    pub fn cancel(&self) {
        self.jobs.iter().filter(|job| job.label.is_some()).for_each(|job| job.progress.cancel());
    }

    pub fn next(&mut self) -> Option<JobResult> {
        let has_ended: Vec<bool> = self.jobs.iter().map(|job| job.thread.is_finished()).collect();
        self.receiver.try_recv().ok().or_else(|| {
            let mut has_ended = has_ended.into_iter();
            self.jobs.retain(|_| has_ended.next() != Some(true));
            None
        })
    }

    pub fn spawn(&mut self, label: Option<&'static str>, job: impl FnOnce(&ResultSender, &Progress) + Send + 'static) {
        let (post, progress) = (self.post.clone(), Arc::new(Progress::default()));
        let shared = progress.clone();
        self.jobs.push(Job { label, progress, thread: std::thread::spawn(move || job(&post, &shared)) });
    }

    pub fn open(&mut self, game: &Arc<Game>, paths: Vec<PathBuf>) {
        let game = game.clone();
        self.spawn(Some("Opening"), move |post, progress| {
            for path in paths {
                let loaded = if path.is_dir() {
                    list(&game, &path, &path, post, progress);
                    JobResult::FolderOpened(path)
                } else {
                    let prepared = Document::open(&game, &path, progress).map(prepare);
                    // A deck's locale files are listed with it, so that their verdicts show.
                    let deck_file = prepared.as_ref().ok().and_then(|prepared| prepared.0.reading().deck_file.clone());
                    if deck_file.is_some_and(|deck_file| deck_file.locale.is_none()) {
                        list(&game, path.parent().unwrap_or(&path), &path, post, progress);
                    }
                    JobResult::File(path, prepared)
                };
                if progress.is_cancelled() {
                    return;
                }
                post.send(loaded);
            }
        });
    }

    /// Checks again each path, which is paired with the opened folder that it is under.
    pub fn relist(&mut self, game: &Arc<Game>, paths: Vec<(PathBuf, PathBuf)>) {
        let game = game.clone();
        self.spawn(None, move |post, progress| {
            let mut projects = ProjectCache::default();
            for (folder, path) in paths {
                if path.is_dir() {
                    list(&game, &folder, &path, post, progress);
                } else {
                    let verdict =
                        path.exists().then(|| workspace::check_found(&game, &path, &mut projects, progress)).flatten();
                    post.send(JobResult::Listed { folder, path, summary: verdict.as_ref().map(EntrySummary::of) });
                }
            }
        });
    }

    /// Looks whether an open document's file still holds what it did.
    pub fn reread(&mut self, was: Document) {
        self.spawn(None, move |post, _| {
            let Some(path) = was.path() else { return };
            let theirs = match disk::read(path) {
                Ok((text, _)) => Some(Arc::from(text)),
                Err(_) if !path.exists() => None,
                Err(error) => return post.send(JobResult::Failed(error.named(&path).to_string())),
            };
            if theirs.as_ref() != was.base() {
                let reloaded = theirs.clone().filter(|_| !was.is_dirty()).map(|text| {
                    let mut document = was.clone();
                    document.reload(text);
                    prepare(document)
                });
                post.send(JobResult::Reread { was: Box::new(was), theirs, reloaded });
            }
        });
    }

    pub fn watch(&mut self, folder: PathBuf, mode: RecursiveMode) {
        let watcher = self.watcher.clone();
        self.spawn(None, move |post, _| {
            let (Ok(mut watcher), changes) = (watcher.lock(), post.clone()) else { return };
            let report = move |events: DebounceEventResult| {
                let writes = events.into_iter().flatten().filter(|event| !event.kind.is_access());
                let paths: Vec<PathBuf> =
                    writes.flat_map(|event| event.event.paths).filter(|path| workspace::is_of_interest(path)).collect();
                if !paths.is_empty() {
                    changes.send(JobResult::Changed(paths));
                }
            };
            let debouncer = watcher.take().map_or_else(|| new_debouncer(Duration::from_millis(300), None, report), Ok);
            if let Err(error) = debouncer.and_then(|debouncer| watcher.insert(debouncer).watch(&folder, mode)) {
                post.send(JobResult::Failed(
                    FileError::new(format!("changes here will not be noticed: {error}")).named(&folder).to_string(),
                ));
            }
        });
    }

    pub fn pick(&mut self, folder: bool) {
        self.spawn(None, move |post, _| {
            let dialog = rfd::FileDialog::new();
            let files = |dialog: rfd::FileDialog| {
                dialog
                    .add_filter(
                        "Fixtures, receipts and traces",
                        &[&workspace::EXTENSIONS[..], &workspace::PACKED].concat(),
                    )
                    .add_filter("All files", &["*"])
                    .pick_files()
            };
            post.send(JobResult::Picked(
                if folder { dialog.pick_folder().map(|path| vec![path]) } else { files(dialog) }.unwrap_or_default(),
            ));
        });
    }

    pub fn pick_for_save(&mut self, suggested: PathBuf) {
        self.spawn(None, move |post, _| {
            let dialog =
                rfd::FileDialog::new().set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy());
            post.send(JobResult::PickedForSave(
                dialog.set_directory(suggested.parent().unwrap_or(&suggested)).save_file(),
            ));
        });
    }
}

pub fn prepare(document: Document) -> Prepared {
    let viewer = Viewer::new(&document);
    Box::new((document, viewer))
}

/// Lists `inner`, which is the opened `folder` or one under it. Only the first may not be empty.
fn list(game: &Arc<Game>, folder: &Path, inner: &Path, post: &ResultSender, progress: &Progress) {
    workspace::check_path(game, inner, None, progress, |checked| match checked {
        PathResult::File(path, verdict) if path == inner && inner.is_dir() => {
            verdict
                .error
                .filter(|_| inner == folder)
                .into_iter()
                .for_each(|error| post.send(JobResult::Failed(error.named(&path).to_string())));
        }
        PathResult::File(path, verdict) => {
            post.send(JobResult::Listed { folder: folder.to_owned(), path, summary: Some(EntrySummary::of(&verdict)) })
        }
        PathResult::Part(..) | PathResult::PassedOver => {}
    });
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
