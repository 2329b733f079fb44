//! Work that could stall the window: reading and watching files, exports, and the system's dialogs.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

use super::entry_summary::{EntrySummary, MOST_LISTED};
use super::game_per_project::Games;
use super::job_result::{GameNews, JobResult, prepare};
use super::message::GameField;
use crate::check::{CheckError, PathChecker, PathResult, Progress, game_of_long_log};
use crate::decks::DeckFile;
use crate::document::Document;
use crate::files::stake::StakeFolder;
use crate::files::symbol_art::ART_EXTENSIONS;
use crate::files::{EXTENSIONS, FileError, LOG_EXTENSIONS, PACKED, disk, is_of_interest, load_game};
use crate::model::Name;

const OPENING: &str = "Opening";
const JUDGING: &str = "Judging again";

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
        let mut running = self.jobs.iter().filter(|job| !job.progress.is_cancelled());
        running.find_map(|job| Some((job.label?, job.progress.fraction())))
    }

    pub fn cancel(&self) {
        for job in self.jobs.iter().filter(|job| job.label.is_some()) {
            job.progress.cancel();
        }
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

    pub fn open(&mut self, games: &Games, paths: Vec<PathBuf>) {
        let games = games.clone();
        self.spawn(Some(OPENING), move |post, progress| {
            for path in paths {
                let result = if path.is_dir() {
                    let shows_books = open_long_books(&games, &path, post);
                    list(&games, &path, &path, post, progress);
                    JobResult::FolderOpened(path, !shows_books)
                } else {
                    open_file(&games, path, post, progress)
                };
                if progress.is_cancelled() {
                    return;
                }
                post.send(result);
            }
        });
    }

    /// Opens a folder, and shows none of its files.
    pub fn list_folder(&mut self, games: &Games, folder: PathBuf) {
        let games = games.clone();
        self.spawn(Some(OPENING), move |post, progress| {
            list(&games, &folder, &folder, post, progress);
            post.send(JobResult::FolderOpened(folder, false));
        });
    }

    /// Whether verdicts on a folder's files may be yet to come.
    pub fn is_listing(&self) -> bool {
        self.jobs.iter().any(|job| matches!(job.label, Some(OPENING | JUDGING)))
    }

    /// Checks again each path, which is paired with the opened folder that it is under.
    pub fn relist(&mut self, games: &Games, paths: Vec<(PathBuf, PathBuf)>) {
        let games = games.clone();
        let label = paths.iter().any(|(folder, path)| folder == path).then_some(JUDGING);
        self.spawn(label, move |post, progress| {
            let game_for = games.by_folder();
            let game_for = |file: &Path| Ok(game_for(file));
            let mut checker = PathChecker::new(&game_for, None, progress);
            for (folder, path) in paths {
                if path.is_dir() {
                    list(&games, &folder, &path, post, progress);
                } else {
                    let verdict = if path.exists() { checker.check_found(&path) } else { None };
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
                Err(error) => return post.send(JobResult::Failed(error.named(path).to_string())),
            };
            if theirs.as_ref() != was.base() {
                let mut reloaded = None;
                if let Some(text) = &theirs
                    && !was.is_dirty()
                {
                    let mut document = was.clone();
                    document.reload(text.clone());
                    reloaded = Some(prepare(document));
                }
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
                    writes.flat_map(|event| event.event.paths).filter(|path| is_of_interest(path)).collect();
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
                let extensions = [&EXTENSIONS[..], &LOG_EXTENSIONS, &PACKED].concat();
                let dialog = dialog.add_filter("Fixtures, receipts and traces", &extensions);
                dialog.add_filter("All files", &["*"]).pick_files()
            };
            post.send(JobResult::Picked(
                if folder { dialog.pick_folder().map(|path| vec![path]) } else { files(dialog) }.unwrap_or_default(),
            ));
        });
    }

    pub fn pick_for_game(&mut self, field: GameField) {
        self.spawn(None, move |post, _| {
            let dialog = rfd::FileDialog::new();
            let path = if field == GameField::MathsFolder { dialog.pick_folder() } else { dialog.pick_file() };
            post.send(JobResult::OfGameView(GameNews::Picked(field, path)));
        });
    }

    pub fn pick_game_file(&mut self) {
        self.spawn(None, |post, _| {
            post.send(JobResult::GamePicked(rfd::FileDialog::new().add_filter("Game files", &["json"]).pick_file()))
        });
    }

    pub fn pick_art(&mut self, symbol: Option<Name>) {
        self.spawn(None, move |post, _| {
            let dialog = rfd::FileDialog::new().add_filter("Pictures", &ART_EXTENSIONS);
            let picked = if symbol.is_some() { dialog.pick_file().map(|path| vec![path]) } else { dialog.pick_files() };
            post.send(JobResult::ArtPicked(picked.unwrap_or_default(), symbol));
        });
    }

    pub fn pick_for_save(&mut self, suggested: PathBuf, is_folder: bool) {
        self.spawn(None, move |post, _| {
            let dialog =
                rfd::FileDialog::new().set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy());
            let dialog = dialog.set_directory(suggested.parent().unwrap_or(&suggested));
            post.send(JobResult::PickedForSave(if is_folder { dialog.pick_folder() } else { dialog.save_file() }));
        });
    }
}

/// A Stake Engine folder with long books shows its modes and their first rounds before it is checked. Says whether it did.
fn open_long_books(games: &Games, folder: &Path, post: &ResultSender) -> bool {
    let all_books = StakeFolder::of(folder).map(|found| found.books()).unwrap_or_default();
    let first_long =
        all_books.iter().find_map(|books| Some((books.clone(), game_of_long_log(&games.for_file(books), books)?)));
    let Some((books, game)) = first_long else { return false };
    for path in all_books {
        post.send(JobResult::Listed { folder: folder.to_owned(), path, summary: Some(EntrySummary::not_judged_yet()) });
    }
    post.send(JobResult::LongLog(books, game));
    true
}

fn open_file(games: &Games, path: PathBuf, post: &ResultSender, progress: &Progress) -> JobResult {
    let game = games.for_file(&path);
    if let Some(game) = game_of_long_log(&game, &path) {
        return JobResult::LongLog(path, game);
    }
    let opened = Document::open(&game, &path, progress);
    // A deck's locale files are listed with it, so that their verdicts show.
    if let Ok(document) = &opened
        && let Some(DeckFile { locale: None, .. }) = document.judged().deck_file
    {
        list(games, path.parent().unwrap_or(&path), &path, post, progress);
    }
    match opened {
        Err(CheckError::Game) => match load_game(&path) {
            Ok(game) => JobResult::Game(path, game.into()),
            Err(error) => JobResult::File(path, Err(error.into())),
        },
        opened => JobResult::File(path, opened.map(prepare)),
    }
}

/// Lists `inner`, which is the opened `folder` or one under it. Only the first may not be empty.
fn list(games: &Games, folder: &Path, inner: &Path, post: &ResultSender, progress: &Progress) {
    let game_for = games.by_folder();
    PathChecker::new(&|file| Ok(game_for(file)), None, progress).check(inner, |result| {
        let (path, verdict) = match result {
            PathResult::File(path, verdict) => (path, verdict),

            PathResult::Part(_, verdict) => return verdict.thin(MOST_LISTED),
            PathResult::PassedOver(_) => return,
        };
        if path != inner || !inner.is_dir() {
            post.send(JobResult::Listed { folder: folder.to_owned(), path, summary: Some(EntrySummary::of(&verdict)) });
        } else if inner == folder
            && let Some(error) = verdict.error
        {
            post.send(JobResult::Failed(error.named(&path).to_string()));
        }
    });
}
