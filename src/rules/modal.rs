//! `info/*` on a trace. The modal outlives rounds, and can be used before the first, so it is followed apart from them.

use super::clock::{Deadline, Moment};
use super::round::Core;
use crate::model::{
    Action, BonusAction, Click, Event, Finding, InfoAction, InfoModal, InfoView, Input, Place, Rule, RuleSet,
    Situation, Situations, page_name,
};

/// A click, and the pages that may follow it. `None` is a closed modal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Asked {
    click: Click,
    at: Moment,
    from: Option<(char, u8)>,
    due: Option<(char, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modal {
    deck: Option<std::sync::Arc<InfoModal>>,
    view: Option<InfoView>,
    asked: Option<Asked>,
    /// A change is judged once its instant is over, since a client may get there in several steps.
    changed: Option<Moment>,
    /// The latest click, until any other input comes.
    last_input: Option<(Click, Moment)>,
    /// The latest click on the open modal, unless a press of Spin was waiting then.
    over_spin: Option<(Click, Moment)>,
    pub was_opened: bool,
    /// Each rule fires once a round.
    fired: RuleSet,
    pub situations: Situations,
}

/// What the modal's rules know of the rest of the game.
#[derive(Clone, Copy)]
pub struct Around<'a> {
    pub core: Option<&'a Core>,
    pub spin_pressed: bool,
}

fn state(place: Option<(char, u8)>) -> String {
    place.map_or_else(|| "closed".to_owned(), |place| format!("on {}", page_name(place)))
}

impl Modal {
    pub fn is_open(&self) -> bool {
        self.view.is_some()
    }

    pub fn new_round(&mut self) {
        (self.fired, self.situations) = Default::default();
    }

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
    pub fn tick(&mut self, now: Option<Moment>, out: &mut Vec<Finding>) {
        if self.changed.is_some_and(|changed| now.is_none_or(|now| now.t > changed.t)) {
            self.settle(out);
        }
        let is_late =
            |asked: &mut Asked| now.is_some_and(|now| Deadline::new(asked.at, InfoModal::ANSWER_WITHIN).missed_by(now));
        if let Some(asked) = self.asked.take_if(is_late) {
            self.answered(asked, None, out);
        }
    }

    fn settle(&mut self, out: &mut Vec<Finding>) -> Option<()> {
        let changed = self.changed.take()?;
        // Drawing the same page again is no answer yet.
        let place = self.view.map(InfoView::place);
        if let Some(asked) = self.asked.take_if(|asked| place != asked.from) {
            self.answered(asked, Some(changed), out);
        }
        let view = self.view?;
        let pages = self.deck.as_ref().map_or(Some(view.dots), |deck| deck.pages(view.tab));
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
            self.flag(
                Rule::Dots,
                (changed, pointer),
                format!("At {} the modal showed {name}, and {problem}.", changed.t),
                out,
            );
        }
        let arrows = [("previous", view.previous, due.previous), ("next", view.next, due.next)];
        let (arrow, shown, _) = arrows.into_iter().find(|(_, shown, due)| shown != due)?;
        let message = format!(
            "At {} the modal showed {name}, with the {arrow} arrow {}.",
            changed.t,
            if shown { "visible" } else { "hidden" }
        );
        self.flag(Rule::Arrows, (changed, &format!("/{arrow}")), message, out).map(drop)
    }

    fn answered(
        &mut self,
        Asked { click, at, from, due }: Asked,
        changed: Option<Moment>,
        out: &mut Vec<Finding>,
    ) -> Option<()> {
        let place = self.view.map(InfoView::place);
        let is_restart = matches!(click, Click::Tab { tab } if place == Some((tab, 1)));
        (place != due && !is_restart).then_some(())?;
        let rule = match click {
            Click::Open => Rule::Opening,
            Click::Close | Click::Outside | Click::Panel => Rule::Closing,
            Click::Previous | Click::Next => Rule::Paging,
            Click::Tab { .. } => Rule::TabChange,
            Click::Dot { .. } => Rule::DotJump,
        };
        let result = if changed.is_some() { format!("was then {}", state(place)) } else { "stayed so".to_owned() };
        let message = format!(
            "\"{click}\" was clicked at {}. The modal was {}, and {result}. It should be {}.",
            at.t,
            state(from),
            state(due)
        );
        let finding = self.flag(rule, (changed.unwrap_or(at), ""), message, out)?;
        changed.map(|_| _ = finding.against(at.place(), "the click"))
    }

    pub fn event(&mut self, event: &Event, now: Moment, around: Around, out: &mut Vec<Finding>) {
        match (event, event.action()) {
            (Event::Meta { info_modal, .. }, _) => self.deck.clone_from(info_modal),
            (&Event::Input(Input::PressInfo(click)), _) => self.clicked(click, now, around, out),
            (Event::Input(Input::Reconnect), _) => {
                self.settle(out);
                (self.view, self.asked, self.last_input, self.over_spin) = Default::default();
            }
            (Event::Input(_), _) => self.last_input = None,
            (_, Some(Action::Info(action))) => {
                self.view = if let InfoAction::InfoShow(view) = action { Some(*view) } else { None };
                (self.changed, self.was_opened) = (Some(now), self.was_opened || self.view.is_some());
            }
            (_, Some(Action::Wager { .. })) => _ = self.wagered(now, out),
            (_, Some(action)) => _ = self.disturbed(action, now, around, out),
            _ => {}
        }
    }

    fn clicked(&mut self, click: Click, now: Moment, around: Around, out: &mut Vec<Finding>) {
        self.settle(out);
        let (from, is_open) = (self.view.map(InfoView::place), self.is_open());
        let due = match self.view {
            // The info button is behind an open modal, and the other targets are not there while it is closed.
            Some(_) if click == Click::Open => None,
            Some(view) => {
                let pages = self.deck.as_ref().and_then(|deck| deck.pages(view.tab));
                Some(click.leads(view.place(), pages.unwrap_or(view.dots)))
            }
            None => {
                let first = self.deck.as_ref().and_then(|deck| deck.tabs.first()).map_or('i', |tab| tab.id);
                (click == Click::Open).then_some(Some((first, 1)))
            }
        };
        // While a page is still turning, a client may queue a click or drop it.
        let is_turning = self.asked.take().is_some_and(|asked| asked.due != asked.from);
        self.asked = due.filter(|_| !is_turning).map(|due| Asked { click, at: now, from, due });
        self.last_input = Some((click, now));
        self.over_spin = self.last_input.filter(|_| is_open && !around.spin_pressed);

        let (notes, counts) = (&mut self.situations, due.is_some());
        notes.note(Situation::InfoOpened, counts && click == Click::Open);
        notes.note(Situation::TabChanged, counts && matches!(click, Click::Tab { .. }));
        notes.note(Situation::Paged, counts && matches!(click, Click::Previous | Click::Next));
        notes.note(Situation::DotClicked, counts && matches!(click, Click::Dot { .. }));
        notes.note(Situation::InfoClosed, counts && matches!(click, Click::Close | Click::Outside | Click::Panel));
        notes.note(Situation::OverSpin, is_open && around.core.is_none_or(|core| core.spin_enabled));
        notes.note(Situation::MidRound, counts && around.core.is_some_and(|core| !core.finished));
    }

    /// Says whether the wager came from a click on the modal.
    pub fn is_click_through(&self, now: Moment) -> bool {
        self.over_spin.is_some_and(|(_, at)| now.t - at.t < InfoModal::SAME_CLICK)
    }

    fn wagered(&mut self, now: Moment, out: &mut Vec<Finding>) -> Option<()> {
        let is_through = self.is_click_through(now);
        self.last_input = None;
        let (click, at) = self.over_spin.take().filter(|_| is_through)?;
        let message = format!("A wager was sent at {}, by the click on \"{click}\" in the modal.", now.t);
        self.flag(Rule::ClickThrough, (now, ""), message, out)
            .map(|finding| _ = finding.against(at.place(), "the click"))
    }

    fn disturbed(&mut self, action: &Action, now: Moment, around: Around, out: &mut Vec<Finding>) -> Option<()> {
        let (click, at) = self.last_input.filter(|(_, at)| at.t == now.t)?;
        let core = around.core.filter(|core| !core.finished)?;
        // Controls may be disabled while they are covered.
        let is_a_control = matches!(action, Action::SpinButton { .. } | Action::Bonus(BonusAction::Picking { .. }));
        (!is_a_control).then_some(())?;
        let message = format!(
            "The click on \"{click}\" at {} brought a `{}` in {}, which was unfinished.",
            at.t,
            <&str>::from(action),
            core.name()
        );
        self.flag(Rule::RoundDisturbed, (now, "/type"), message, out)
            .map(|finding| _ = finding.against(at.place(), "the click"))
    }
}
