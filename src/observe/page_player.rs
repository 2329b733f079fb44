//! Plays run after run in one page, loads a fresh one when it must, and confirms what it finds.

use std::sync::atomic::Ordering::Relaxed;

use super::error::PlayError;
use super::game_session::{Film, GameServer, GameSession};
use super::own_server::OwnServer;
use super::plan::Disturbance;
use super::player::OutsidePlayer;
use super::progress::ObserveProgress;
use super::resting::UsualRest;
use super::run::{AtRest, OVERDUE, PlayedRun, play_run};
use super::run_log::RunLog;
use super::search::{KeptRun, ObservedResult, PageSearch, judge_trace};
use crate::check::{Case, PLAYED_BY_ADAPTER, Verdict};
use crate::clients::{ProbedPage, without_query};
use crate::files::adapter::uses;
use crate::mock_server::{AdapterServer, PlayableRound};
use crate::model::{
    Adapter, Amount, Control, Jurisdiction, KeyStroke, Name, ObservedTerms, Rule, RuleSet, Situation, Time, Variable,
    words,
};

/// Unusual, so that it tells the balance from every other text.
const OPENING_MINOR_UNITS: f64 = 876_543.0;
const FRAMES_IN_A_ROUND: usize = 12;

/// A round that has been played undisturbed.
pub struct KnownRound<'a> {
    pub round: &'a PlayableRound,
    pub length: Time,
    /// Under a market, the length that a hurried round is held against. `None` if a popup waits in it.
    own_length: Option<Time>,
    usual: Option<UsualRest>,
    frames: Vec<(Time, Name)>,
}

pub struct PagePlayer<'a> {
    search: &'a PageSearch,
    pub player: OutsidePlayer<'a>,
    needs_fresh_page: bool,
    /// What the game breaks with no fault. No fault is blamed for these.
    masked: RuleSet,
    pub runs: u64,
    pub bets: u64,
    /// What was seen once, and not again from a fresh page.
    pub unconfirmed: RuleSet,
    /// Even with no fault a round comes to rest in different ways, so no fault can be blamed for that.
    pub rests_unevenly: bool,
    pub were_controls_idle: bool,
}

/// A run that has been judged.
struct JudgedRun {
    trace: String,
    verdict: Verdict,
}

impl<'a> PagePlayer<'a> {
    pub fn new(search: &'a PageSearch, page: &'a mut ProbedPage, progress: &'a ObserveProgress) -> Self {
        let (server, log) = opening(search, search.adapter().usual_currency(), false);
        let player =
            OutsidePlayer::new(GameSession::new(page, search.adapter(), server, log, progress), search.page.load_limit);
        Self {
            search,
            player,
            needs_fresh_page: true,
            masked: RuleSet::new(),
            runs: 0,
            bets: 0,
            unconfirmed: RuleSet::new(),
            rests_unevenly: false,
            were_controls_idle: false,
        }
    }

    fn start_fresh_page(&mut self, currency: &str) -> Result<(), PlayError> {
        let (server, log) = opening(self.search, currency, false);
        let session = &mut self.player.session;
        session.start_afresh(server, log);
        let steps = vec![
            format!("Load the game with a wallet in {currency}"),
            format!("Press Spin. The server deals {}", self.search.rounds.loss.words()),
        ];
        session.begin_run(steps, Some(Film::default()));
        self.needs_fresh_page = true;
        self.player.start(&self.search.address())?;
        self.needs_fresh_page = self.player.session.log.game().owes_anything();
        Ok(())
    }

    fn have_sound_page(&mut self) -> Result<(), PlayError> {
        if self.needs_fresh_page { self.start_fresh_page(self.search.adapter().usual_currency()) } else { Ok(()) }
    }

    /// Loads the game and plays a loss. Says whether more can be played after that.
    pub fn load(&mut self, currency: &str, result: &mut ObservedResult) -> Result<bool, PlayError> {
        self.start_fresh_page(currency)?;
        self.player.session.film_frame("rest")?;
        let run = self.judged(result);
        let rules = self.new_rules(&run, result);
        self.masked.extend(rules);
        keep(result, run, &self.search.rounds.loss, &[], rules);
        Ok(!self.player.session.log.game().owes_anything())
    }

    /// Loads the game with the space bar disabled by the server, and presses that.
    pub fn try_spacebar(&mut self, result: &mut ObservedResult) -> Result<(), PlayError> {
        let currency = self.search.adapter().usual_currency();
        let (server, log) = opening(self.search, currency, true);
        self.player.session.start_afresh(server, log);
        let steps = ["Load the game with `disabledSpacebar` set", "Press the space bar"];
        self.player.session.begin_run(steps.map(str::to_owned).into(), Some(Film::default()));
        self.needs_fresh_page = true;
        if self.player.start_unless_it_refuses(&self.search.address())? {
            self.player.session.film_frame("rest")?;
            let run = self.judged(result);
            let rules = self.new_rules(&run, result);
            keep(result, run, &self.search.rounds.loss, &[], rules);
            return Ok(());
        }
        // That it still bets without the flag shows that the flag was the cause.
        result.verdict.coverage.came_up(Situation::SpacebarPressed | Situation::Observed | Situation::Unlogged, 1);
        self.load(currency, result).map(drop)
    }

    /// Loads the game in a currency that is not its usual one, and plays a round in that.
    pub fn play_in(
        &mut self,
        currency: &str,
        round: &PlayableRound,
        result: &mut ObservedResult,
    ) -> Result<(), PlayError> {
        if self.load(currency, result)? {
            let (_, run) = self.play(round, &[], (AtRest::Nothing, None), Some(Film::default()), result)?;
            let rules = self.new_rules(&run, result).intersection([Rule::WrongCurrency].into_iter().collect());
            if !rules.is_empty() {
                keep(result, run, round, &[], rules);
            }
        }
        self.needs_fresh_page = true;
        Ok(())
    }

    /// Plays a round twice with no fault. `None` if the game does not get through that.
    pub fn learn(
        &mut self,
        round: &'a PlayableRound,
        result: &mut ObservedResult,
    ) -> Result<Option<KnownRound<'a>>, PlayError> {
        self.have_sound_page()?;
        let (mut known, mut run) = self.play_twice(round, Film::default(), result)?;
        let seen = self.new_rules(&run, result);
        if !seen.is_empty() {
            self.needs_fresh_page = true;
            self.have_sound_page()?;
            (known, run) = self.play_twice(round, Film { undisturbed: Vec::new(), ..film_of(&known) }, result)?;
        }
        let confirmed = seen.intersection(self.new_rules(&run, result));
        self.unconfirmed.extend(seen.difference(confirmed));
        self.masked.extend(confirmed);
        keep(result, run, round, &[], confirmed);
        Ok(Some(known).filter(|_| !self.needs_fresh_page))
    }

    /// The run that it gives is the second, which is filmed, unless the first broke a rule that the second did not.
    fn play_twice(
        &mut self,
        round: &'a PlayableRound,
        first_film: Film,
        result: &mut ObservedResult,
    ) -> Result<(KnownRound<'a>, JudgedRun), PlayError> {
        let wallet = self.player.session.log.game().wallet;
        let (first, first_run) = self.play(round, &[], (AtRest::Sample, None), Some(first_film), result)?;
        let mut known = KnownRound {
            round,
            length: first.length.max(Time::ms(1_500)),
            own_length: None,
            usual: None,
            frames: Vec::new(),
        };

        if self.needs_fresh_page {
            return Ok((known, first_run));
        }
        // A clock and the balance have to differ between the two, or they would not be left out of the picture.
        self.player.session.page.put_date_ahead(Time::ms(61_000))?;
        if self.player.session.log.game().wallet == wallet && self.player.place_bet()? {
            self.player.come_to_rest(&[])?;
        }
        let is_timed = self.search.game().market.is_some() && !round.is_loss();
        self.player.patience = if is_timed { first.length + OVERDUE } else { Time::ZERO };
        let played = self.play(round, &[], (AtRest::Sample, None), Some(film_of(&known)), result);
        self.player.patience = Time::ZERO;
        let (second, run) = played?;
        known.frames = self.player.session.film.take().map(|film| film.frames).unwrap_or_default();
        known.own_length = (is_timed && !second.has_waited).then_some(second.length);
        known.usual = first.sample.zip(second.sample).map(|(first, second)| UsualRest::of(first, second));
        let has_own_fault = !self.new_rules(&first_run, result).is_subset(rules_of(&run.verdict));
        Ok((known, if has_own_fault { first_run } else { run }))
    }

    /// Makes one disturbed run. What it breaks, and `result` and `told` do not have yet, is added once a fresh page has
    /// shown it too. Says whether the run left the page spoilt.
    pub fn disturb(
        &mut self,
        known: &KnownRound<'a>,
        faults: &[Disturbance],
        told: RuleSet,
        result: &mut ObservedResult,
    ) -> Result<bool, PlayError> {
        self.have_sound_page()?;
        // Finding it again would only cost a fresh page, and a run in which other rules are put to the test.
        let is_timed = !rules_of(&result.verdict).contains(Rule::SlamStop);
        let (at_rest, usual_length) = self.at_rest(known);
        let (_, run) = self.play(known.round, faults, (at_rest, usual_length.filter(|_| is_timed)), None, result)?;
        let seen = self.new_rules(&run, result).difference(told);
        self.needs_fresh_page |=
            run.verdict.findings.iter().any(|found| found.fails() && !self.masked.contains(found.finding.rule));
        if seen.is_empty() {
            return Ok(self.needs_fresh_page);
        }

        self.needs_fresh_page = true;
        self.have_sound_page()?;
        // A picture may drift as time passes, so the undisturbed one is taken anew, and must hold with no fault.
        let compares = !seen.is_disjoint(comparisons());
        let relearnt = if compares { Some(self.play_twice(known.round, Film::default(), result)?.0) } else { None };
        let known = relearnt.as_ref().unwrap_or(known);
        if compares {
            let (_, undisturbed) = self.play(known.round, &[], self.at_rest(known), None, result)?;
            self.rests_unevenly = !rules_of(&undisturbed.verdict).is_disjoint(comparisons());
        }
        let (_, again) = self.play(known.round, faults, self.at_rest(known), Some(film_of(known)), result)?;
        let confirmed = seen.intersection(self.new_rules(&again, result));
        if !self.rests_unevenly {
            self.unconfirmed.extend(seen.difference(confirmed));
        }
        self.needs_fresh_page |= !confirmed.is_empty();
        if !confirmed.is_empty() {
            keep(result, again, known.round, faults, confirmed);
        }
        Ok(true)
    }

    fn at_rest<'k>(&self, known: &'k KnownRound) -> (AtRest<'k>, Option<Time>) {
        (
            known.usual.as_ref().filter(|_| !self.rests_unevenly).map_or(AtRest::Nothing, AtRest::Compare),
            known.own_length,
        )
    }

    fn play(
        &mut self,
        round: &PlayableRound,
        faults: &[Disturbance],
        at_rest: (AtRest, Option<Time>),
        film: Option<Film>,
        result: &mut ObservedResult,
    ) -> Result<(PlayedRun, JudgedRun), PlayError> {
        let played = play_run(&mut self.player, round, faults, at_rest, film)?;
        self.needs_fresh_page = !played.is_page_sound;
        self.were_controls_idle |= played.were_controls_idle;
        Ok((played, self.judged(result)))
    }

    /// Judges the run that has just been played, and counts it.
    fn judged(&mut self, result: &mut ObservedResult) -> JudgedRun {
        let trace = self.player.session.log.trace(self.search.game(), PLAYED_BY_ADAPTER);
        let verdict = judge_trace(self.search.game(), &trace);
        (self.runs, self.bets) = (self.runs + 1, self.bets + verdict.rounds as u64);
        self.player.session.progress.search.runs.store(self.runs, Relaxed);
        result.verdict.rounds += verdict.rounds;
        result.verdict.coverage.add(&verdict.coverage);
        result.verdict.error = result.verdict.error.take().or(verdict.error.clone());
        JudgedRun { trace, verdict }
    }

    fn new_rules(&self, run: &JudgedRun, result: &ObservedResult) -> RuleSet {
        rules_of(&run.verdict).difference(self.masked).difference(rules_of(&result.verdict))
    }
}

fn comparisons() -> RuleSet {
    [Rule::OtherPicture, Rule::OtherFigures].into_iter().collect()
}

pub fn rules_of(verdict: &Verdict) -> RuleSet {
    verdict.findings.iter().map(|found| found.finding.rule).collect()
}

pub fn sends_currency(adapter: &Adapter) -> bool {
    uses(adapter, Variable::Currency)
}

/// With Space as its only way to bet, a game is told that Space is disabled only where that is being tested.
pub fn tests_spacebar_apart(search: &PageSearch) -> bool {
    let is_space = matches!(&search.adapter().spin, Control::Key(key) if KeyStroke::named(key).is_some_and(|key| key.code == "Space"));
    is_space && search.game().is_bound_by(Rule::MarketSpacebar)
}

fn opening(search: &PageSearch, currency: &str, tests_spacebar: bool) -> (GameServer, RunLog) {
    let adapter = search.adapter();
    let wallet = Amount::of_units(OPENING_MINOR_UNITS / Amount::minor_units_of(currency).min(100.0));
    let mut server = AdapterServer::new(&search.rounds.protocol, currency.into(), wallet);
    server.flags.disabled_spacebar &= tests_spacebar || !tests_spacebar_apart(search);
    let jurisdiction =
        (search.game().market.is_some() && uses(adapter, Variable::Jurisdiction)).then_some(server.flags);
    let bet_levels = server.bet_levels();
    let own = OwnServer { server, next_round: None, loss: search.rounds.loss.clone(), mishaps: Vec::new() };
    let currency = (sends_currency(adapter) || adapter.currency.is_some()).then(|| currency.into());
    let terms = ObservedTerms {
        currency,
        jurisdiction,
        bet_levels,
        tests_spacebar,
        hides_win: adapter.hides_win,
        setup: setup_of(search, jurisdiction),
        ..ObservedTerms::default()
    };
    (GameServer::Own(own.into()), RunLog::new(terms))
}

/// What somebody who repeats a run by hand has to know.
fn setup_of(search: &PageSearch, flags: Option<Jurisdiction>) -> Vec<String> {
    let adapter = search.adapter();
    let mut setup = vec![
        format!("The game was at {}", without_secrets(&search.page.url)),
        format!("Spin is {}, and Skip is {}", adapter.spin, adapter.skip.as_ref().unwrap_or(&adapter.spin)),
    ];
    let flags = flags.map(|flags| flags.in_force()).unwrap_or_default();
    if !flags.is_empty() {
        setup.push(format!("The server sent {}", words::list(flags)));
    }
    setup
}

/// Tickets are shared, and a query or a login may hold a key.
fn without_secrets(address: &str) -> String {
    let address = without_query(address);
    let Ok(mut url) = url::Url::parse(address) else { return address.to_owned() };
    // These fail only for an address that can have no login, such as a file's.
    let _ = (url.set_username(""), url.set_password(None));
    url.into()
}

fn film_of(known: &KnownRound) -> Film {
    let every = known.length.share(FRAMES_IN_A_ROUND).max(Time::ms(400));
    Film { every: Some(every), undisturbed: known.frames.clone(), ..Film::default() }
}

/// Adds a filmed run to a result, with its first finding of each of these rules.
fn keep(
    result: &mut ObservedResult,
    JudgedRun { trace, verdict }: JudgedRun,
    round: &PlayableRound,
    faults: &[Disturbance],
    mut rules: RuleSet,
) {
    let plain: String = result.name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { ' ' }).collect();
    let mut name = plain.split_whitespace().collect::<Vec<_>>().join("-");
    if !result.runs.is_empty() {
        name += &format!("-{}", result.runs.len() + 1);
    }
    for mut found in verdict.findings.into_iter().filter(|found| rules.remove(found.finding.rule)) {
        let faults = faults.iter().map(|fault| fault.words()).collect();
        let case = Case {
            scenario: round.words(),
            faults,
            fixture: String::new(),
            trace: Some(trace.clone()),
            file: None,
            trace_file: None,
        };
        // The case names the round. Any other id is that of the loss after it.
        (found.case, found.finding.round_id) = (Some(case.into()), None);
        result.verdict.findings.push(found);
    }
    result.runs.push(KeptRun { name, trace });
}

#[cfg(test)]
mod tests {
    use super::without_secrets;

    #[test]
    fn an_address_in_a_ticket_has_no_query_and_no_login() {
        assert_eq!(
            without_secrets("https://qa:key@staging.example/game/?session=key#a"),
            "https://staging.example/game/"
        );
        assert_eq!(without_secrets("file:///game/index.html?bug=a"), "file:///game/index.html");
    }
}
