//! Where the clicks on the info modal should lead. While a page is turning, a client may queue a click, drop it, or
//! draw once for several, and a jump may slide through the pages between.

use std::collections::BTreeSet;

use super::clock::{Deadline, Moment};
use crate::model::{Click, InfoModal, Time};

/// A tab and a page, or `None` for a closed modal.
pub type ModalPlace = Option<(char, u8)>;

/// The same click again this soon may be taken for a bounce, and dropped.
const DOUBLE_CLICK: Time = Time::ms(300);
/// A slide that has rested on a page for this long has stopped there.
const LONGEST_REST: Time = Time::ms(500);

/// Past so many ways through a burst of clicks, any page is allowed until the modal rests.
const MOST_ROUTES: usize = 256;

/// The pages that the modal may go through, from the one on screen to the one where it rests. It need not draw them all.
type PageRoute = Vec<ModalPlace>;

/// The clicks since the modal was last at rest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PendingClicks {
    /// The click that is to blame if the modal ends anywhere else, the page that it was made on, and where it leads.
    pub click: Click,
    pub at: Moment,
    pub from: ModalPlace,
    pub due: ModalPlace,
    /// One for each choice of clicks to drop that fits what has been drawn. `None` if there are too many.
    routes: Option<BTreeSet<PageRoute>>,
    latest_click: (Click, Moment),
    /// The latest change of page, if there has been one since `at`.
    pub moved: Option<Moment>,
    /// When the same page was last drawn again since then.
    pub redrawn: Option<Moment>,
}

impl PendingClicks {
    /// `leads` gives each page that the click may lead to from a page, the usual one first.
    pub fn after(
        earlier: Option<Self>,
        (click, now): (Click, Moment),
        shown: ModalPlace,
        leads: impl Fn(ModalPlace) -> Vec<ModalPlace>,
    ) -> Self {
        let at_rest = Some(BTreeSet::from([vec![shown]]));
        let fresh = Self {
            click,
            at: now,
            from: shown,
            due: leads(shown)[0],
            routes: at_rest,
            latest_click: (click, now),
            moved: None,
            redrawn: None,
        };
        let (mut pending, mut is_bounce) = (fresh, false);
        if let Some(earlier) = earlier {
            is_bounce = earlier.is_bounce(click, now);
            pending = if earlier.may_end_on(shown) {
                Self { routes: earlier.routes, ..pending }
            } else {
                Self { latest_click: (click, now), ..earlier }
            };
        }
        let Some(before) = pending.routes.take() else { return pending };
        let mut routes = BTreeSet::new();
        for route in before {
            let end = route[route.len() - 1];
            // A second click on the info button must not take back an opening that has not been seen.
            let is_opening = click == Click::Open && shown.is_none() && end.is_some();
            routes.extend(leads(end).into_iter().filter(|_| !is_opening).map(|next| extended(&route, next)));
            if end != shown {
                // The click may also be taken from the page on screen, in place of the one that is under way.
                routes.extend(
                    leads(shown).into_iter().filter(|&next| next != shown).map(|next| extended(&[shown], next)),
                );
            }
            if end != shown || is_bounce {
                routes.insert(route);
            }
        }
        Self { routes: (routes.len() <= MOST_ROUTES).then_some(routes), ..pending }
    }

    pub fn is_bounce(&self, click: Click, now: Moment) -> bool {
        let (last, last_at) = self.latest_click;
        last == click && now.t > last_at.t && now.t - last_at.t <= DOUBLE_CLICK
    }

    /// Takes a change of page, and says whether the clicks allow it.
    pub fn follow(&mut self, (from, to): (ModalPlace, ModalPlace), changed: Moment) -> bool {
        if let Some(routes) = &mut self.routes {
            let rest = |route: &PageRoute| Some(route[route.iter().position(|&page| page == to)?..].to_vec());
            let fitting: BTreeSet<PageRoute> = routes.iter().filter_map(rest).collect();
            if fitting.is_empty() {
                return false;
            }
            *routes = fitting;
        }
        if self.may_end_on(to) && self.latest_click.1 != self.at {
            ((self.click, self.at), self.from, self.due) = (self.latest_click, from, to);
        }
        (self.moved, self.redrawn) = (Some(changed), None);
        true
    }

    pub fn may_end_on(&self, page: ModalPlace) -> bool {
        self.routes.as_ref().is_none_or(|routes| routes.iter().any(|route| route.last() == Some(&page)))
    }

    /// Whether the time to answer has run out. Each change of page gives it anew, and so does a click that follows an answer.
    pub fn is_over(&self, shown: ModalPlace, now: Moment) -> bool {
        let mut since = self.moved.unwrap_or(self.at);
        if self.may_end_on(shown) && self.latest_click.1.t > since.t {
            since = self.latest_click.1;
        }
        Deadline::new(since, InfoModal::ANSWER_WITHIN).missed_by(now)
    }

    /// Whether the modal had come to rest on a right page well before `now`. Time in a hidden tab counts here.
    pub fn was_answered_long_before(&self, shown: ModalPlace, now: Moment) -> bool {
        let latest = self.moved.map(|moved| moved.t.max(self.latest_click.1.t));
        self.may_end_on(shown) && latest.is_some_and(|latest| now.t - latest > InfoModal::ANSWER_WITHIN)
    }

    /// Whether the modal has drawn something, and has stopped short.
    pub fn has_stopped_short(&self, shown: ModalPlace, now: Moment) -> bool {
        !self.may_end_on(shown)
            && self.redrawn.or(self.moved).is_some_and(|moved| Deadline::new(moved, LONGEST_REST).missed_by(now))
    }
}

/// Within a tab, a route passes each page between.
fn extended(route: &[ModalPlace], next: ModalPlace) -> PageRoute {
    let mut route = route.to_vec();
    match (route[route.len() - 1], next) {
        (Some((tab, from)), Some((other, to))) if tab == other && from <= to => {
            route.extend((from..=to).skip(1).map(|page| Some((tab, page))))
        }
        (Some((tab, from)), Some((other, to))) if tab == other => {
            route.extend((to..from).rev().map(|page| Some((tab, page))))
        }
        (None, None) => {}
        _ => route.push(next),
    }
    route
}
