//! The commands of the menus and the buttons. Each owns its label and its shortcut.

use Command::*;
use egui::{Key, KeyboardShortcut, Modifiers};

use crate::check::Content;
use crate::document::Document;
use crate::model::{AutoplayTerms, ControlPress, Game, Press, Speed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    OpenFolder,
    NewProject,
    NewGame,
    NewFixture,
    NewReceipt,
    Generate,
    Save,
    SaveAs,
    Discard,
    TicketFolder,
    Keys,
    Guide,
    ExportPng,
    ExportGif,
    ExportReport,
    Quit,
    Undo,
    Redo,
    NextFinding,
    CopyTicket,
    SaveTicket,
    Expect,
    Extract,
    Waive,
    PlayPause,
    Restart,
    PreviousEvent,
    NextEvent,
    Loop,
    ByHand,
    Press(Press),
    ZoomIn,
    ZoomOut,
    Fit,
    Rules,
}

/// Each menu, in sections.
pub const MENUS: [(&str, &[&[Command]]); 6] = [
    (
        "File",
        &[
            &[Open, OpenFolder],
            &[NewGame, NewFixture, NewReceipt, NewProject, Generate],
            &[Save, SaveAs, Discard],
            &[ExportPng, ExportGif, ExportReport],
            &[Quit],
        ],
    ),
    ("Edit", &[&[Undo, Redo]]),
    ("Run", &[&[PlayPause, Restart, PreviousEvent, NextEvent, Loop, ByHand], &PRESSES, &FURTHER_PRESSES]),
    ("Finding", &[&[NextFinding], &[CopyTicket, SaveTicket, Expect, Extract, Waive], &[TicketFolder]]),
    ("View", &[&[ZoomIn, ZoomOut, Fit]]),
    ("Help", &[&[Guide, Keys, Rules]]),
];

/// Those that have a button under the stage.
pub const PRESSES: [Command; 5] = [
    Press(Press::Spin),
    Press(Press::Skip),
    Press(Press::ClosePopup),
    Press(Press::Reconnect),
    Press(Press::StaleCompletion),
];

pub const FURTHER_PRESSES: [Command; 3] = [Press(Press::RepeatReceipt), Press(Press::Buy), Press(Press::LoseAnswer)];

/// Those of the script that only a game with `playControls` has.
pub fn presses_of_controls(game: &Game) -> Vec<Press> {
    let Some(controls) = &game.play_controls else { return Vec::new() };
    let mut presses = Vec::new();
    if !controls.speeds.is_empty() {
        presses.extend(
            controls.speeds.keys().copied().chain([Speed::Normal]).map(|mode| ControlPress::PressSpeed { mode }),
        );
    }
    if controls.autoplay {
        presses.extend([
            ControlPress::PressAutoplay(AutoplayTerms { spins: Some(3), ..AutoplayTerms::default() }),
            ControlPress::StopAutoplay,
        ]);
    }
    presses.extend([ControlPress::HoldSpin, ControlPress::ReleaseSpin]);
    presses.extend(controls.bet_levels.iter().take(8).map(|&amount| ControlPress::PressBet { amount }));
    let delay = game.timeout().map(|_| Press::DelayAnswer);
    presses.into_iter().map(Press::Control).chain(delay).chain([Press::SkipEachRound]).collect()
}

impl Command {
    pub fn label(self) -> &'static str {
        match self {
            Open => "Open…",
            OpenFolder => "Open folder…",
            Generate => "Generate receipts…",
            Save => "Save",
            SaveAs => "Save as…",
            Discard => "Discard edits…",
            ExportPng => "Export this moment as PNG…",
            ExportGif => "Export this round as GIF…",
            NewProject => "New project…",
            NewGame => "New game…",
            NewFixture => "New fixture",
            NewReceipt => "New receipt",
            TicketFolder => "Where tickets go…",
            Keys => "Keys",
            Guide => "Guide",
            ExportReport => "Export the report as HTML…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            NextFinding => "Next finding",
            CopyTicket => "Copy as ticket",
            SaveTicket => "Save ticket",
            Expect => "Expect these findings",
            Extract => "Extract round",
            Waive => "Waive…",
            PlayPause => "Play or pause",
            Restart => "Back to the start",
            PreviousEvent => "Previous event",
            NextEvent => "Next event",
            Loop => "Loop",
            ByHand => "Play by hand",
            Press(press) => press.label(),
            ZoomIn => "Zoom the timeline in",
            ZoomOut => "Zoom the timeline out",
            Fit => "Fit the timeline",
            Rules => "Rules",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            CopyTicket => "Copy the chosen finding as Markdown, with steps, expected and actual",
            SaveTicket => "Save the chosen finding in a folder of its own: the text, a picture, and the round alone",
            Expect => "Make this a regression fixture, which passes just as long as these rules fire",
            Extract => "Save this round as a small file that fails in the same way",
            Waive => "Let the chosen finding pass until a date, for a reason",
            Loop => "Repeat the measured range, or else the round",
            Press(Press::Spin) => "Press Spin at the playhead, whether or not it is enabled",
            Press(Press::Skip) => "Press Skip at the playhead",
            Press(Press::LoseAnswer) => "Drop the server's answer to the pick that is under way",
            ByHand => "Pause at each pick of a bonus and each page of the modal, for you to click",
            Press(Press::ClosePopup) => "Close the tier popup at the playhead",
            Press(Press::Reconnect) => "Lose the screen and come back at the playhead",
            Press(Press::StaleCompletion) => {
                "Deliver a stale completion: the last round's final animation reports again that it is done"
            }
            _ => self.label(),
        }
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let (plain, command, shifted) = (Modifiers::NONE, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (modifiers, key) = match self {
            Open => (command, Key::O),
            OpenFolder => (shifted, Key::O),
            Generate => (command, Key::G),
            NewFixture => (command, Key::N),
            Save => (command, Key::S),
            SaveAs => (shifted, Key::S),
            ExportPng => (command, Key::E),
            ExportGif => (shifted, Key::E),
            Quit => (command, Key::Q),
            Undo => (command, Key::Z),
            Redo => (shifted, Key::Z),
            NextFinding => (plain, Key::N),
            CopyTicket => (command, Key::T),
            SaveTicket => (shifted, Key::T),
            PlayPause => (plain, Key::Space),
            Restart => (plain, Key::Home),
            PreviousEvent => (plain, Key::ArrowLeft),
            NextEvent => (plain, Key::ArrowRight),
            Loop => (plain, Key::L),
            Press(Press::Spin) => (plain, Key::Num1),
            Press(Press::Skip) => (plain, Key::Num2),
            Press(Press::ClosePopup) => (plain, Key::Num3),
            Press(Press::Reconnect) => (plain, Key::Num4),
            Press(Press::StaleCompletion) => (plain, Key::Num5),
            Press(Press::RepeatReceipt) => (plain, Key::Num6),
            Press(Press::Buy) => (plain, Key::Num7),
            Press(Press::LoseAnswer) => (plain, Key::Num8),
            ByHand => (plain, Key::H),
            ZoomIn => (plain, Key::I),
            ZoomOut => (plain, Key::O),
            Fit => (plain, Key::F),
            Rules => (plain, Key::F1),
            NewGame
            | NewReceipt
            | TicketFolder
            | Keys
            | Guide
            | NewProject
            | ExportReport
            | Discard
            | Expect
            | Extract
            | Waive
            | Press(Press::Tile(_) | Press::Info(_) | Press::DelayAnswer | Press::SkipEachRound | Press::Control(_)) => {
                return None;
            }
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Whether it makes sense while no document is on show.
    pub fn stands_alone(self) -> bool {
        matches!(
            self,
            Open | OpenFolder
                | NewProject
                | ExportReport
                | Generate
                | Quit
                | Rules
                | NewGame
                | NewFixture
                | NewReceipt
                | TicketFolder
                | Keys
                | Guide
        )
    }

    pub fn applies_to(self, document: &Document) -> bool {
        let judged = document.judged();
        let (has_findings, is_recording) = (!judged.verdict.findings.is_empty(), judged.content == Content::Trace);
        match self {
            ExportGif | Expect | Extract | PlayPause | Restart | PreviousEvent | NextEvent | Loop | ByHand
            | Press(_) | ZoomIn | ZoomOut | Fit
                if !judged.has_rounds() =>
            {
                false
            }
            ExportPng => !matches!(judged.content, Content::Mapping(_) | Content::GameFile),
            Undo => document.can_undo(),
            Redo => document.can_redo(),
            Discard => document.is_dirty(),
            NextFinding | CopyTicket | SaveTicket => has_findings,
            Waive => has_findings && document.path().is_some(),
            Expect => has_findings && !is_recording,
            Extract => judged.played().is_none() && judged.verdict.rounds + judged.verdict.unjudged.len() > 1,
            ByHand => !is_recording,
            Press(Press::Buy | Press::LoseAnswer) => !is_recording && document.game().pick_bonus.is_some(),
            Press(_) => !is_recording,
            _ => true,
        }
    }
}
