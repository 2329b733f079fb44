//! What has been seen in one run, and the trace that it makes.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::files::TRACE_VERSION;
use crate::model::{
    Amount, Event, Game, Jurisdiction, Name, Observation, ObservedTerms, Rule, Screenshot, Time, Timed,
};
use crate::rules::{ObservedGame, OutsideCheck};

enum LogEntry {
    /// An observation or a screenshot.
    Own(Event),
    /// The members of an ordinary event that stands for an observation. The game's own log calls replace these.
    Derived(String),
    Logged(Value),
}

/// A rule that has just been broken.
pub struct FreshBreach {
    pub rule: Rule,
    pub is_at_rest: bool,
}

struct PossibleRest {
    /// Where it belongs among the entries.
    index: usize,
    t: Time,
    /// The rules that are broken, if it was a rest.
    broken: Vec<Rule>,
}

#[derive(Default)]
pub struct RunLog {
    /// The page's time. It goes on from run to run.
    pub now: Time,
    began: Time,
    entries: Vec<(Time, LogEntry)>,
    check: OutsideCheck,
    terms: ObservedTerms,
    texts: Vec<Name>,
    shown_wallet: Option<Amount>,
    /// Where among the entries a person pressed something after a pause.
    possible_rest: Option<PossibleRest>,
    pub fresh_breaches: Vec<FreshBreach>,
}

impl RunLog {
    pub fn new(terms: ObservedTerms) -> Self {
        let mut log = Self { terms, ..Self::default() };
        log.begin_run(Vec::new());
        log
    }

    pub fn game(&self) -> &ObservedGame {
        &self.check.game
    }

    /// Each run is a trace of its own, which starts from the wallet and the screen as they stand.
    pub fn begin_run(&mut self, steps: Vec<String>) {
        let wallet = self.game().wallet;
        (self.began, self.terms.steps, self.check, self.shown_wallet) =
            (self.now, steps, OutsideCheck::default(), None);
        self.entries.clear();
        self.fresh_breaches.clear();
        self.check.rules_broken_by(&Observation::Start(self.terms.clone()), self.now);
        if let Some(amount) = wallet {
            self.observe(Observation::Wallet { amount });
            self.observe(Observation::Screen { texts: self.texts.clone() });
        }
    }

    /// A real server names it only in an answer.
    pub fn set_currency(&mut self, currency: Name) {
        self.terms.currency = Some(currency.clone());
        self.check.game.terms.currency = Some(currency);
    }

    pub fn set_jurisdiction(&mut self, flags: Jurisdiction) {
        self.terms.jurisdiction = Some(flags);
    }

    pub fn observe(&mut self, observation: Observation) {
        let is_at_rest = matches!(
            observation,
            Observation::Rest | Observation::NoBet { .. } | Observation::Picture { .. } | Observation::Figures { .. }
        );
        for rule in self.check.rules_broken_by(&observation, self.now) {
            self.fresh_breaches.push(FreshBreach { rule, is_at_rest });
        }
        match &observation {
            Observation::Screen { texts } => self.texts.clone_from(texts),
            Observation::Load => self.texts.clear(),
            _ => {}
        }
        self.entries.push((self.now, LogEntry::Own(Event::Observed(Arc::new(observation)))));

        let game = self.game();
        if let Some(wallet) = game.wallet.filter(|&wallet| game.scale.is_some() && game.shows(wallet))
            && self.shown_wallet.replace(wallet) != Some(wallet)
        {
            let minor_units = Amount::minor_units_of(self.terms.currency.as_deref().unwrap_or_default());
            self.derive_with("balance", "amount", &((wallet.units() * minor_units).round() as u64).to_string());
        }
    }

    pub fn mark_possible_rest(&mut self, is_possible: bool) {
        self.possible_rest = is_possible.then(|| PossibleRest {
            index: self.entries.len(),
            t: self.now,
            broken: self.check.clone().rules_broken_by(&Observation::Rest, self.now),
        });
    }

    /// A bet has gone out. If that was soon after the press, the pause before the press was a rest.
    pub fn confirm_possible_rest(&mut self) {
        let Some(PossibleRest { index, t, broken }) =
            self.possible_rest.take().filter(|rest| self.now - rest.t < Time::ms(2_500))
        else {
            return;
        };
        let mut events = vec![Event::Observed(Observation::Rest.into())];
        let latest_frame = self.entries[..index].iter().rev().find_map(|(_, entry)| match entry {
            LogEntry::Own(Event::Screenshot(shot)) if shot.label != Screenshot::UNDISTURBED => Some(&shot.webp),
            _ => None,
        });
        if let Some(webp) = latest_frame {
            for rule in broken {
                events.push(Event::Screenshot(Screenshot { label: rule.name().into(), webp: webp.clone() }));
            }
        }
        self.entries.splice(index..index, events.into_iter().map(|event| (t, LogEntry::Own(event))));
    }

    pub fn texts(&self) -> &[Name] {
        &self.texts
    }

    pub fn derive(&mut self, kind: &str) {
        self.entries.push((self.now, LogEntry::Derived(format!(r#""type":"{kind}""#))));
    }

    /// `json` is the value of one further member.
    pub fn derive_with(&mut self, kind: &str, key: &str, json: &str) {
        self.entries.push((self.now, LogEntry::Derived(format!(r#""type":"{kind}","{key}":{json}"#))));
    }

    /// An event that the game logged itself.
    pub fn add_logged(&mut self, event: Value) {
        if event.is_object() {
            self.terms.has_logs |= event["type"] == "wager";
            self.entries.push((self.now, LogEntry::Logged(event)));
        }
    }

    pub fn add_frame(&mut self, label: &str, webp: Name) {
        self.entries.push((self.now, LogEntry::Own(Event::Screenshot(Screenshot { label: label.into(), webp }))));
    }

    /// The address is left out, since it may hold a secret.
    pub fn trace(&self, game: &Game, producer: &str) -> String {
        let own_line = |t: Time, event: Event| serde_json::to_string(&Timed { t, event }).unwrap_or_default() + "\n";
        let mut meta = json!({"t": 0, "type": "meta", "version": TRACE_VERSION, "producer": producer, "game": game.id, "gameHash": game.hash});
        if let Some(market) = &game.market {
            meta["marketProfile"] = market.id.as_str().into();
        }
        let mut trace = format!("{meta}\n");
        trace += &own_line(Time::ZERO, Event::Observed(Observation::Start(self.terms.clone()).into()));
        for (t, entry) in &self.entries {
            let t = *t - self.began;
            match entry {
                LogEntry::Own(event) => trace += &own_line(t, event.clone()),
                LogEntry::Derived(members) if !self.terms.has_logs => {
                    trace += &format!("{{\"t\":{},{members}}}\n", json!(t))
                }
                LogEntry::Logged(event) if self.terms.has_logs => {
                    let mut event = event.clone();
                    event["t"] = json!(t);
                    trace += &format!("{event}\n");
                }
                LogEntry::Derived(_) | LogEntry::Logged(_) => {}
            }
        }
        trace + &own_line(self.now - self.began, Event::End)
    }
}
