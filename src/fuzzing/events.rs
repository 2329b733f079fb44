//! Traces that no client would write: the runs of the built-in scenarios, cut up, mixed and changed.

use std::sync::{Arc, LazyLock, OnceLock};

use arbitrary::{Result, Unstructured};
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::mutate::mutate;
use super::reports::report;
use crate::decks::built_in_layout;
use crate::document::Document;
use crate::files::{self, built_in_fixtures, built_in_game};
use crate::model::{Game, Mechanic};

type MangledTrace = (Arc<Game>, Vec<Value>);

fn recording(choices: &mut Unstructured) -> Result<&'static MangledTrace> {
    static ALL: LazyLock<Vec<(&str, OnceLock<MangledTrace>)>> = LazyLock::new(|| {
        Mechanic::iter().flat_map(built_in_fixtures).map(|(_, text)| (text, OnceLock::new())).collect()
    });
    let (text, recording) = choices.choose(ALL.as_slice())?;
    Ok(recording.get_or_init(|| {
        let document = Document::new(&built_in_game(), (*text).to_owned()).expect("a built-in scenario opens");
        let (game, events) =
            (document.game(), document.judged().played().into_iter().flat_map(|played| &played.run.events));
        let lines = events.flat_map(|timed| serde_json::from_str(&files::event_line(game, timed)));
        (game.clone(), lines.take(300).collect())
    }))
}

fn trace(choices: &mut Unstructured) -> Result<Document> {
    let (game, mut events) = recording(choices)?.clone();
    for _ in 0..(choices.len() / 6).min(40) {
        let at = choices.choose_index(events.len())?;
        let (t, until) = (events[at]["t"].clone(), events.len().min(at + choices.int_in_range(1..=12)?));
        match choices.int_in_range(0..=5)? {
            0 if until - at < events.len() => _ = events.drain(at..until),
            1 => events[at..until].rotate_left(1),
            2 => {
                let delay = *choices.choose(&[-50.0, 0.001, 300.0, 20e3, 4e12, 9e15])?;
                for event in events[at..].iter_mut() {
                    event["t"] = json!(event["t"].as_f64().unwrap_or_default() + delay);
                }
            }
            3 => {
                let others = &recording(choices)?.1;
                let run = others[choices.choose_index(others.len())?..].iter().take(until - at).cloned();
                let retimed = run.map(|mut event| {
                    event["t"] = t.clone();
                    event
                });
                events.splice(at..at, retimed);
            }
            4 => {
                let types = crate::model::Event::types().collect::<Vec<_>>();
                events.insert(at, json!({"t": t, "type": choices.choose(&types)?}))
            }
            _ => {
                let how = choices.int_in_range(0..=47)?;
                mutate(&mut events[at], |count| choices.choose_index(count).unwrap_or_default(), how);
            }
        }
    }
    Document::new(&game, events.iter().map(|event| format!("{event}\n")).collect())
        .map_err(|_| arbitrary::Error::IncorrectFormat)
}

pub fn rules(bytes: &[u8]) {
    if let Ok(document) = trace(&mut Unstructured::new(bytes)) {
        report(&document);
    }
}

#[cfg(feature = "window")]
pub fn stage(bytes: &[u8]) {
    use crate::model::{CellSet, Time};
    use crate::stage::{IndexedTrace, paint};

    thread_local!(static CONTEXT: egui::Context = {
        let context = egui::Context::default();
        crate::app::theme::install(&context);
        context
    });
    let Some((&[width, height, moment], bytes)) = bytes.split_first_chunk() else { return };
    let Ok(document) = trace(&mut Unstructured::new(bytes)) else { return };
    let mut trace = IndexedTrace::new(document.judged().recorded.iter().map(|(_, timed)| timed.clone()));
    trace.layout = trace.modal().and_then(|modal| built_in_layout(document.game(), modal.deck.as_ref()?));
    let size = egui::vec2(f32::from(width / 16) * 64.0, f32::from(height / 16) * 48.0);
    let rect = egui::Rect::from_min_size(egui::Pos2::ZERO, size);
    for timed in trace.events.iter().skip(usize::from(moment % 16)).step_by(16).take(8) {
        let scene = trace.scene(timed.t + Time::ms(moment.into()));
        CONTEXT.with(|context| {
            let mut output = context.run_ui(egui::RawInput::default(), |ui| {
                _ = paint(ui.painter(), rect, document.game(), &scene, CellSet::default())
            });
            output.textures_delta.clear();
            context.tessellate(std::mem::take(&mut output.shapes), 1.0);
        });
    }
}
