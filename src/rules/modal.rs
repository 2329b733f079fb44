//! `info/*` on a trace. The modal outlives rounds, and can be used before the first, so it is followed apart from them.

use super::clock::{Deadline, Moment};
use super::modal_clicks::{ModalPlace, PendingClicks};
use super::modal_pace::{AnswerPace, DeadClick};
use super::round::RoundState;
use crate::model::{
    Action, BonusAction, Click, Event, Finding, InfoAction, InfoModal, InfoView, Input, Phase, Place, Rule, RuleSet,
    Situation, Situations, Time, page_name, rule_rows, situations_where,
};

rule_rows! {
    Opening: Error, Client, EveryGame,
        situation Some(InfoOpened), observes [Modal], spared [],
        must "The info button opens the modal on page 1 of its first tab."
        what "A second after a click on the info button, the modal is not open on page 1 of its first tab."
        why "Every player starts from the same introduction, whatever they read last."
        example "The modal comes back on the page where it was closed."
        fix "Set the tab and the page each time that it opens."
    TabChange: Error, Client, EveryGame,
        situation Some(TabChanged), observes [Modal], spared [],
        must "A click on the other tab goes to its page 1."
        what "A second after a click on a tab, the modal is not on page 1 of that tab. A click on the tab that is already open may also leave the page as it is."
        why "The tabs differ in length, so a page number that is kept can be past the end."
        example "Page 9 of the first tab leads to page 9 of a tab that has four."
        fix "Reset the page with the tab."
    Paging: Error, Client, EveryGame,
        situation Some(Paged), observes [Modal], spared [],
        must "Previous and next move by one page, and do nothing at the ends."
        what "A second after a click on an arrow, the modal is not on the neighbouring page of the same tab. Or it moves on Previous from the first page, or on Next from the last."
        why "A page that is jumped is a rule that the player never sees."
        example "The hidden arrow on the last page still takes clicks, and goes to the first."
        fix "Move by one page, and stop at the tab's first and last pages."
    Arrows: Error, Client, EveryGame,
        situation Some(InfoOpened), observes [Modal], spared [],
        must "Previous is hidden on the first page and next on the last, and both are visible elsewhere."
        what "An `infoShow` event shows an arrow that should be hidden on its page, or hides one that should be visible."
        why "An arrow that leads nowhere looks broken, and a missing one hides pages."
        example "Next is still hidden after a change of tab."
        fix "Set both from the page each time that it is drawn."
    Dots: Error, Client, EveryGame,
        situation Some(InfoOpened), observes [Modal], spared [],
        must "There is a dot for each page of the tab, and the present page's is lit."
        what "In an `infoShow` event, the lit `dot` is not the `page`, `dots` is not the tab's number of pages, or the deck has no such tab or page."
        why "The dots are all that tells a player how much there is to read."
        example "Twelve dots stay up on a tab of four pages."
        fix "Draw the dots from the same tab and page as the content."
    DotJump: Error, Client, EveryGame,
        situation Some(DotClicked), observes [Modal], spared [],
        must "A click on a dot goes to its page."
        what "A second after a click on a dot, the modal is not on that page of the same tab."
        why "The player does not get the page that they chose."
        example "Dots count from 0 and pages from 1."
        fix "Use one numbering for both."
    Closing: Error, Client, EveryGame,
        situation Some(InfoClosed), observes [Modal], spared [],
        must "The close button and a click outside the panel close the modal, and a click on the page changes nothing."
        what "The modal is still open a second after a click on the close button or outside the panel. Or a click on the page closes the modal or turns the page."
        why "The game cannot be played until the modal has gone."
        example "The backdrop has no click handler."
        fix "Close on the backdrop, and stop clicks on the panel from reaching it."
    ClickThrough: Error, Client, EveryGame,
        situation Some(OverSpin), observes [Modal], spared [],
        must "A click on the modal never reaches Spin or a bonus's tile."
        what "A `wager` or a new `pick` comes within 20 ms of a click on the open modal or its backdrop, with no press of Spin waiting from before it."
        why "The player would pay for a round by reading the rules."
        example "The close button lies over Spin, and the click goes on to it."
        fix "Have the modal and its backdrop take every pointer event."
    RoundDisturbed: Error, Client, EveryGame,
        situation Some(MidRound), observes [Cells, Phases, Modal], spared [],
        must "Using the modal changes nothing in the round."
        what "In an unfinished round, cells, a phase, a request or the bonus change at the very instant of a click on the info button or the modal, with no other input between."
        why "The player must be shown the whole round, whether or not the help is open."
        example "Any tap on the screen counts as a skip, even one on the info button."
        fix "Keep the modal's clicks from the game, and let the round play on behind it."
    UnaskedChange: Error, Client, EveryGame, situation Some(InfoOpened), observes [Modal], spared [],
        must "The modal opens, turns a page and closes only when the player asks."
        what "The modal opens, closes or changes page with no click to ask for it. It may be open as a trace starts, and may close within a second of another press, a refused bet or a failure screen."
        why "The player loses the rule that they were reading, or the game that they were playing."
        example "A timer closes the help after three seconds."
        fix "Change the modal only in its own handlers. Log a swipe or a key as the click that it stands for."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModalCheck {
    deck: Option<std::sync::Arc<InfoModal>>,
    view: Option<InfoView>,
    /// The page as it stood when the last instant was over.
    settled: ModalPlace,
    asked: Option<PendingClicks>,
    pace: AnswerPace,
    /// The latest event beside a click that gives an open modal a reason to close.
    reason_to_close: Option<Moment>,
    /// The time of the trace's first event.
    start: Option<Time>,
    /// A change is judged once its instant is over, since a client may get there in several steps.
    changed: Option<Moment>,
    /// The latest click, until any other input comes.
    last_input: Option<(Click, Moment)>,
    /// The latest click on the open modal, unless a press of Spin was waiting then.
    over_spin: Option<(Click, Moment)>,
    /// With no deck, the number of dots that each tab first had.
    first_dots: std::collections::BTreeMap<char, u8>,
    pub was_opened: bool,
    /// Each rule fires once a round.
    fired: RuleSet,
    pub situations: Situations,
}

/// What the modal's rules know of the rest of the game.
#[derive(Clone, Copy)]
pub struct BehindModal<'a> {
    pub round: Option<&'a RoundState>,
    pub spin_pressed: bool,
}

const CLICK_RULES: RuleSet =
    enumset::enum_set!(Rule::Opening | Rule::Closing | Rule::Paging | Rule::TabChange | Rule::DotJump);

fn rule_of(click: Click) -> Rule {
    match click {
        Click::Open => Rule::Opening,
        Click::Close | Click::Outside | Click::Panel => Rule::Closing,
        Click::Previous | Click::Next => Rule::Paging,
        Click::Tab { .. } => Rule::TabChange,
        Click::Dot { .. } => Rule::DotJump,
    }
}

fn state(place: ModalPlace) -> String {
    place.map_or_else(|| "closed".to_owned(), |place| format!("on {}", page_name(place)))
}

impl ModalCheck {
    pub fn is_open(&self) -> bool {
        self.view.is_some()
    }

    pub fn new_round(&mut self) {
        (self.fired, self.situations) = Default::default();
    }

    #[cold]
    fn flag<'a>(
        &mut self,
        rule: Rule,
        (at, pointer): (Moment, &str),
        message: String,
        out: &'a mut Vec<Finding>,
    ) -> Option<&'a mut Finding> {
        let finding = Finding { t: Some(at.t), ..Finding::new(rule, Place::new(at.record, pointer), message) };
        self.fired.insert(rule).then(|| out.push_mut(finding))
    }

    /// Time has moved on to `now` or, with none, the trace has ended.
    #[inline]
    pub fn tick(&mut self, now: Option<Moment>, out: &mut Vec<Finding>) {
        if self.changed.is_some_and(|changed| now.is_none_or(|now| now.t > changed.t)) {
            self.settle(out);
        }
        let (Some(now), shown) = (now, self.settled) else { return };
        self.start.get_or_insert(now.t);
        if let Some(asked) = self.asked.take_if(|asked| asked.is_over(shown, now))
            && !asked.may_end_on(shown)
        {
            self.misled(&asked, asked.moved, None, out);
        }
        if let Some(DeadClick { click, at, repeated, slowest_answer }) = self.pace.dead_click(now) {
            let message = format!(
                "\"{click}\" was clicked at {}, and did nothing until it was clicked again at {}. Each earlier click was answered within {}.",
                at.t,
                repeated.t,
                slowest_answer.length()
            );
            self.flag(rule_of(click), (at, ""), message, out);
        }
    }

    pub fn take_deck(&mut self, event: &Event) {
        if let Event::Meta { info_modal, .. } = event {
            self.deck.clone_from(info_modal);
        }
    }

    fn moved(&mut self, from: ModalPlace, changed: Moment, out: &mut Vec<Finding>) {
        let to = self.settled;
        self.pace.page_changed(changed);
        if self.asked.as_mut().is_some_and(|asked| asked.follow((from, to), changed)) {
            return;
        }
        let has_reason = |reason: Moment| !Deadline::new(reason, InfoModal::ANSWER_WITHIN).missed_by(changed);
        let may_close = to.is_none() && self.reason_to_close.is_some_and(has_reason);
        match self.asked.take().filter(|asked| !asked.was_answered_long_before(from, changed)) {
            _ if may_close => {}
            Some(asked) => self.misled(&asked, Some(changed), asked.moved.filter(|_| from == asked.due), out),
            // It may be the late answer to a click that has been reported.
            None if self.start == Some(changed.t) || !self.fired.is_disjoint(CLICK_RULES) => {}
            None => {
                let (at, was, is) = (changed.t, state(from), state(to));
                let message = format!("The modal was {was}, and at {at} it was {is}, with no click to ask for that.");
                self.flag(Rule::UnaskedChange, (changed, ""), message, out);
            }
        }
    }

    fn settle(&mut self, out: &mut Vec<Finding>) -> Option<()> {
        let changed = self.changed.take()?;
        // Drawing the same page again is no answer yet.
        let place = self.view.map(InfoView::place);
        let before = std::mem::replace(&mut self.settled, place);
        if place != before {
            self.moved(before, changed, out);
        } else if let Some(asked) = self.asked.as_mut().filter(|asked| changed.t > asked.at.t) {
            asked.redrawn = Some(changed);
        }
        let view = self.view?;
        let pages = match &self.deck {
            Some(deck) => deck.pages(view.tab),
            None => Some(*self.first_dots.entry(view.tab).or_insert(view.dots)),
        };
        let (name, due) = (page_name(view.place()), InfoView::of(view.tab, view.page, pages.unwrap_or(view.dots)));
        let dots = match pages {
            None => Some(("/tab", "the deck has no such tab".to_owned())),
            Some(pages) if view.dots != pages => {
                Some(("/dots", format!("there were {} dots for {pages} pages", view.dots)))
            }
            Some(pages) if !(1..=pages).contains(&view.page) => {
                Some(("/page", format!("the tab has pages 1 to {pages}")))
            }
            Some(_) => (view.dot != view.page).then(|| ("/dot", format!("dot {} was lit", view.dot))),
        };
        if let Some((pointer, problem)) = dots {
            let message = format!("At {} the modal showed {name}, and {problem}.", changed.t);
            self.flag(Rule::Dots, (changed, pointer), message, out);
        }
        let arrows = [("previous", view.previous, due.previous), ("next", view.next, due.next)];
        let (arrow, shown, _) = arrows.into_iter().find(|(_, shown, due)| shown != due)?;
        let state = if shown { "visible" } else { "hidden" };
        let message = format!("At {} the modal showed {name}, with the {arrow} arrow {state}.", changed.t);
        self.flag(Rule::Arrows, (changed, &format!("/{arrow}")), message, out).map(drop)
    }

    /// The modal is not where a click should have led. `changed` is when it went elsewhere, and
    /// `answered` when it had got to the right page before that.
    fn misled(
        &mut self,
        asked: &PendingClicks,
        changed: Option<Moment>,
        answered: Option<Moment>,
        out: &mut Vec<Finding>,
    ) {
        let (PendingClicks { click, at, from, due, .. }, place) = (asked.clone(), self.settled);

        let result = match changed {
            Some(_) if place == from => format!("changed, and was then {} again", state(place)),
            Some(_) => format!("was then {}", state(place)),
            None => "had not changed a second later".to_owned(),
        };
        let (t, was, due) = (at.t, state(from), state(due));
        let message = match answered.zip(changed) {
            Some((answered, changed)) => format!(
                "\"{click}\" was clicked at {t}, and at {} the modal was {due}, as it should be. At {} it was {}, which no click asked for.",
                answered.t,
                changed.t,
                state(place)
            ),
            None => format!("\"{click}\" was clicked at {t}. The modal was {was}, and {result}. It should be {due}."),
        };
        if let Some(finding) = self.flag(rule_of(click), (changed.unwrap_or(at), ""), message, out)
            && changed.is_some()
        {
            finding.against(at.place(), "the click");
        }
    }

    pub fn event(&mut self, event: &Event, now: Moment, around: BehindModal, out: &mut Vec<Finding>) {
        if self.is_open() && is_reason_to_close(event) {
            self.reason_to_close = Some(now);
        }
        match (event, event.action()) {
            (Event::Meta { .. }, _) => self.take_deck(event),
            (&Event::Input(Input::PressInfo(click)), _) => self.clicked(click, now, around, out),
            (Event::Input(Input::Reconnect), _) => {
                self.settle(out);
                self.pace = AnswerPace::default();
                (self.view, self.settled, self.asked, self.last_input, self.over_spin) = Default::default();
            }
            (Event::Input(_), _) => self.last_input = None,
            (_, Some(Action::Info(action))) => {
                self.view = if let InfoAction::InfoShow(view) = action { Some(*view) } else { None };
                (self.changed, self.was_opened) = (Some(now), self.was_opened || self.view.is_some());
            }
            (_, Some(Action::Wager { .. })) => _ = self.reached_game("A wager", now, out),
            (_, Some(&Action::Bonus(BonusAction::Pick { nth, tile })))
                if self.is_click_through(now)
                    && around.round.is_some_and(|round| !round.bonus.asked.contains(&(nth, tile))) =>
            {
                self.reached_game("A pick", now, out);
            }
            (_, Some(action)) => _ = self.disturbed(action, now, around, out),
            _ => {}
        }
    }

    fn clicked(&mut self, click: Click, now: Moment, around: BehindModal, out: &mut Vec<Finding>) {
        self.settle(out);
        let (shown, is_open) = (self.settled, self.is_open());
        if let Some(asked) = self.asked.take_if(|asked| asked.has_stopped_short(shown, now)) {
            self.misled(&asked, asked.moved, None, out);
        }
        let is_bounce = self.asked.as_ref().is_some_and(|asked| asked.is_bounce(click, now));
        self.pace.clicked(click, now, !is_bounce && !self.leads(click, shown).contains(&shown));
        let earlier = self.asked.take();
        self.asked = Some(PendingClicks::after(earlier, (click, now), shown, |page| self.leads(click, page)));
        // The info button is behind an open modal, and the other targets are not there while it is closed.
        let has_target = is_open != (click == Click::Open);
        let status = around.round.map(|round| &round.status);
        self.last_input = Some((click, now));
        self.over_spin = if is_open && !around.spin_pressed { self.last_input } else { None };

        if has_target {
            self.situations |= match click {
                Click::Open => Situation::InfoOpened,
                Click::Tab { .. } => Situation::TabChanged,
                Click::Previous | Click::Next => Situation::Paged,
                Click::Dot { .. } => Situation::DotClicked,
                Click::Close | Click::Outside | Click::Panel => Situation::InfoClosed,
            };
        }
        self.situations |= situations_where([
            (Situation::OverSpin, is_open && status.is_none_or(|status| status.spin_enabled)),
            (Situation::MidRound, has_target && status.is_some_and(|status| !status.finished)),
        ]);
    }

    /// Where a click may lead from a page, the usual place first.
    fn leads(&self, click: Click, from: ModalPlace) -> Vec<ModalPlace> {
        let first_tab = self.deck.as_ref().and_then(|deck| deck.tabs.first()).map_or('i', |tab| tab.id);
        match (from, click) {
            (None, Click::Open) => vec![Some((first_tab, 1))],
            (None, _) => vec![None],
            // An info button that can be reached over the modal may close it, or start it again.
            (Some(_), Click::Open) => vec![from, None, Some((first_tab, 1))],
            (Some((tab, _)), Click::Tab { tab: clicked }) if clicked == tab => vec![from, Some((tab, 1))],
            (Some(place @ (tab, _)), _) => {
                let dots = self.view.filter(|view| view.tab == tab).map(|view| view.dots);
                let pages = self.deck.as_ref().and_then(|deck| deck.pages(tab)).or(dots);
                vec![click.leads(place, pages.unwrap_or(u8::MAX))]
            }
        }
    }

    /// Says whether a wager or a pick at this moment came from a click on the modal.
    pub fn is_click_through(&self, now: Moment) -> bool {
        self.over_spin.is_some_and(|(_, at)| now.t - at.t < InfoModal::SAME_CLICK)
    }

    fn reached_game(&mut self, request: &str, now: Moment, out: &mut Vec<Finding>) -> Option<()> {
        let is_through = self.is_click_through(now);
        self.last_input = None;
        let (click, at) = self.over_spin.take()?;
        if !is_through {
            return None;
        }
        let message = format!("{request} was sent at {}, by the click on \"{click}\" in the modal.", now.t);
        self.flag(Rule::ClickThrough, (now, ""), message, out)
            .map(|finding| _ = finding.against(at.place(), "the click"))
    }

    fn disturbed(&mut self, action: &Action, now: Moment, around: BehindModal, out: &mut Vec<Finding>) -> Option<()> {
        let (click, at) = self.last_input.filter(|(_, at)| at.t == now.t)?;
        let status = around.round.map(|round| &round.status).filter(|status| !status.finished)?;
        // Controls may be disabled while they are covered.
        let is_a_control = matches!(action, Action::SpinButton { .. } | Action::Bonus(BonusAction::Picking { .. }));
        if is_a_control {
            return None;
        }
        let (t, action, round) = (at.t, <&str>::from(action), status.name());
        let message = format!(
            "The click on \"{click}\" at {t} caused a `{action}` event in {round}, which was unfinished. Using the help must not affect the round."
        );
        self.flag(Rule::RoundDisturbed, (now, "/type"), message, out)
            .map(|finding| _ = finding.against(at.place(), "the click"))
    }
}

fn is_reason_to_close(event: &Event) -> bool {
    let is_input = matches!(
        event,
        Event::Input(Input::PressSpin | Input::PressBuy | Input::PressSkip | Input::ClosePopup | Input::Refused { .. })
    );
    is_input || matches!(event.action(), Some(Action::PhaseStart(Phase::Failure)))
}
