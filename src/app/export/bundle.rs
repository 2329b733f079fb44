//! All that goes with a ticket, in a folder of its own: the text, the pictures, and the round with its game.

use std::path::{Path, PathBuf};

use egui::Theme;

use super::frame::ExportView;
use super::picture::picture_bytes;
use crate::app::document_viewer::Viewer;
use crate::check::{Content, Progress};
use crate::document::Document;
use crate::files::{FileError, PROJECT_FILE, disk};
use crate::report::{ticket_files, ticket_stem};

/// Of a file that goes in whole, since its round cannot be cut out.
const MOST_BYTES: usize = 10 << 20;
const PROJECT: &str = "{\"kind\": \"project\", \"version\": 1, \"game\": \"game.json\"}\n";

pub struct TicketBundle {
    pub document: Document,
    pub file_name: String,
    /// An index into the verdict's findings.
    pub finding: usize,
    pub theme: Theme,
    pub has_gif: bool,
    /// How often its rule fired in the folder.
    pub spread: Option<String>,
}

impl TicketBundle {
    /// Gives the new folder, which is inside `tickets`.
    pub fn write(&self, tickets: &Path, progress: &Progress) -> Result<PathBuf, FileError> {
        let (document, judged) = (&self.document, self.document.judged());
        let found = &judged.verdict.findings[self.finding];
        let mut viewer = Viewer::new(document);
        viewer.point_at(document, self.finding);

        let mut pictures = Vec::new();
        let shot = || ExportView::new(document, &viewer, &self.file_name, self.theme);
        if judged.has_rounds() || judged.localised().is_some() {
            pictures.push(("In reelcheck", "finding.png".to_owned(), picture_bytes(shot(), false, progress)?));
        }
        if judged.has_rounds() && self.has_gif {
            pictures.push(("The whole round", "round.gif".to_owned(), picture_bytes(shot(), true, progress)?));
        }
        let mut files = ticket_files(document, &self.file_name, found, "ticket", pictures);
        if let Some(spread) = &self.spread {
            files[0].1.extend(format!("\n{spread}\n").bytes());
        }
        if let Some((name, holds, text)) = self.round(found.finding.round) {
            files[0].1.extend(
                format!("\n`{name}`, which goes with this ticket, is {holds}. It fails in the same way.\n").bytes(),
            );
            files.push((name.to_owned(), text.into_bytes()));
            if let Some(game_file) = &document.game().file {
                files.extend([
                    ("game.json".to_owned(), std::fs::read(game_file)?),
                    (PROJECT_FILE.to_owned(), PROJECT.into()),
                ]);
            }
        }

        let source: String =
            Path::new(&self.file_name).file_stem().unwrap_or_default().to_string_lossy().chars().take(60).collect();
        let name = format!("{}-in-{source}", ticket_stem(found));
        let (mut folder, mut number) = (tickets.join(&name), 1);
        while folder.exists() {
            number += 1;
            folder = tickets.join(format!("{name}-{number}"));
        }
        for (name, bytes) in files {
            disk::create(&folder.join(name), &bytes)?;
        }
        Ok(folder)
    }

    /// The smallest file that has the finding: its name, what it holds, and its text.
    fn round(&self, round: Option<usize>) -> Option<(&'static str, &'static str, String)> {
        let name = match self.document.judged().content {
            Content::Fixture(_) => "fixture.json",
            Content::Trace | Content::Receipts => "round.jsonl",
            Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile => return None,
        };
        let cut = round.and_then(|round| self.document.extract(round).ok());
        let text = cut.as_ref().unwrap_or(&self.document).text();
        let holds = match cut.as_ref().map(|cut| cut.judged().verdict.rounds) {
            Some(..=1) => "that round alone",
            Some(_) => "that round with the earlier ones that it needs",
            None => "a copy of the whole file",
        };
        (text.len() <= MOST_BYTES).then(|| (name, holds, text.to_string()))
    }
}
