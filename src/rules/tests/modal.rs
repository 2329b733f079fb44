//! `info/*` on traces: the recordings of fixtures, with something changed.

use serde_json::json;

use super::edits::{edited, fired};
use crate::model::Rule::*;
use crate::model::{Mechanic, Rule};
use crate::testing::{built_in_fixture, recording};

const WAGER: &str = r#"pressInfo#2 then {"type": "wager"}; wager#2 then {"type": "refused"}"#;
const LATER_SPIN: &str = r#"infoHide#2 then {"type": "refused"}; infoHide#2 then {"type": "wager"}; infoHide#2 then {"type": "pressSpin"}; pressSpin#2 late 20"#;

/// The rule, a fixture, the edits that break it alone, and the edits of a near miss with no finding.
#[rustfmt::skip]
pub const CASES: &[(Rule, &str, &str, &str)] = &[
    (TabChange, "1-tabs", "infoShow#5 /page 2; infoShow#5 /dot 2; infoShow#5 /previous true", "infoShow#3 late 1000"),
    (Paging, "2-arrows", "infoShow#4 drop", r#"pressInfo#2 then {"type": "infoShow", "tab": "i", "page": 1, "dot": 1, "dots": 12, "previous": false, "next": true}"#),
    (Arrows, "2-arrows", "infoShow#5 /next true", r#"pressInfo#6 then {"type": "infoShow", "tab": "i", "page": 12, "dot": 2, "dots": 12, "previous": true, "next": true}"#),
    (Dots, "3-dots", "infoShow#4 /dots 12", "meta /infoModal null"),
    (Dots, "3-dots", "infoShow#2 /dot 1", ""),
    (DotJump, "3-dots", "pressInfo#3 /page 8", "pressInfo#3 /page 7.0"),
    (Closing, "4-closing", "infoHide#2 late 1000.001", "infoHide#2 late 1000"),
    (Opening, "5-reopening", "infoShow#4 /tab \"?\"; infoShow#4 /dots 4", ""),
    (ClickThrough, "4-closing", WAGER, LATER_SPIN),
    (RoundDisturbed, "7-mid-round", r#"infoShow then {"type": "reconcile"}"#, r#"infoShow then {"type": "reconcile"}; reconcile late 0.1"#),
    (UnaskedChange, "4-closing", "pressInfo#3 drop", ""),
    (Stuck, "5-reopening", r#"infoShow#4 then {"type": "spinButton", "enabled": false}; end late 60000"#, r#"infoShow#4 then {"type": "spinButton", "enabled": false}; pressInfo#6 late 60000; infoHide#2 then {"type": "spinButton", "enabled": true}"#),
];

#[test]
fn each_rule_fires_alone_and_its_near_miss_passes() {
    for &(rule, name, fault, near_miss) in CASES {
        let events = recording(built_in_fixture(Mechanic::Modal, name));
        assert_eq!(fired(&events), [], "{name}");
        assert_eq!(fired(&edited(events.clone(), fault)), [rule], "{name}: {fault}");
        assert_eq!(fired(&edited(events, near_miss)), [], "{name}: {near_miss}");
    }
}

#[test]
fn a_trace_of_the_modal_alone_needs_no_wager_and_a_click_during_a_turn_may_be_dropped() {
    let show = |t: u32, page: u8| json!({"t": t, "type": "infoShow", "tab": "i", "page": page, "dot": page, "dots": 5, "previous": page > 1, "next": true});
    let click = |t: u32, target: &str| json!({"t": t, "type": "pressInfo", "target": target});
    let (clicks, end) = ([click(500, "next"), click(600, "next")], json!({"t": 9000, "type": "end"}));
    assert_eq!(fired(&[&[click(0, "open"), show(10, 1)][..], &clicks, &[show(800, 2), end]].concat()), []);
    assert_eq!(fired(&[click(0, "open"), show(10, 2)]), [Opening]);
}

/// `t target` is a click, `t N` draws page N, and `t hide` closes. The modal is opened at 0, on five pages.
fn navigated(steps: &str) -> Vec<Rule> {
    let mut events = vec![json!({"type": "meta", "version": 1, "infoModal": {"tabs": [{"id": "p", "pages": 5}]}})];
    for step in format!("0 open, 10 1, {steps}, 9000 end").split(", ") {
        let (t, what) = step.split_once(' ').unwrap();
        let mut event = match (what, what.parse::<u8>(), what.strip_prefix("dot")) {
            (_, Ok(page), _) => {
                json!({"type": "infoShow", "tab": "p", "page": page, "dot": page, "dots": 5, "previous": page > 1, "next": page < 5})
            }
            (_, _, Some(page)) => json!({"type": "pressInfo", "target": "dot", "page": page.parse::<u8>().unwrap()}),
            ("hide", ..) => json!({"type": "infoHide"}),
            ("end" | "pressSkip", ..) => json!({"type": what}),
            _ => json!({"type": "pressInfo", "target": what}),
        };
        event["t"] = json!(t.parse::<u32>().unwrap());
        events.push(event);
    }
    fired(&events)
}

#[test]
fn quick_clicks_may_be_queued_dropped_or_drawn_at_once_and_a_jump_may_slide() {
    for style in [
        "1000 next, 1060 next, 1120 next, 1400 4, 2000 previous, 2010 3",
        "1000 next, 1060 next, 1120 next, 1600 2, 2200 3, 2800 4",
        "1000 next, 1060 next, 1120 next, 1300 2",
        "1000 next, 1010 2, 1200 next",
        "1000 next, 1050 previous",
        "1000 next, 1050 close, 1300 hide",
        "1000 dot5, 1400 2, 1800 3, 2200 4, 2600 5",
        "1000 previous, 1100 next, 1110 2",
        "1000 close, 1050 open, 1200 hide, 1300 1",
        "1000 pressSkip, 1100 hide",
        "1000 next, 1600 next, 1800 2",
        "1000 next, 1010 2, 1200 next, 1900 next, 1910 3",
        "1000 next, 1600 next, 1610 2, 1900 3",
        "1000 next, 1510 next, 1520 2",
        "1000 next, 1700 2, 3000 next, 3600 next, 3610 3",
    ] {
        assert_eq!(navigated(style), [], "{style}");
    }
}

#[test]
fn a_modal_that_is_dead_overshoots_or_acts_by_itself_fails() {
    for (rule, bug) in [
        (Paging, "1000 next, 1400 next, 1800 next, 2200 next, 2300 close, 2310 hide"),
        (Paging, "1000 next, 1010 2, 1130 3"),
        (Paging, "1000 next, 1060 next, 1300 4"),
        (Paging, "1000 next, 1010 2, 1500 next"),
        (Paging, "1000 next, 1010 2, 1500 1"),
        (DotJump, "1000 dot5, 1100 2, 1200 3"),
        (DotJump, "1000 dot3, 1100 2, 1700 close, 1710 hide"),
        (Closing, "1000 close, 1300 close, 1600 close, 1900 close"),
        (Closing, "1000 close, 1010 hide, 1100 1"),
        (Closing, "1000 next, 1050 close, 1100 hide, 1360 2"),
        (Paging, "1000 next, 1010 1, 1700 next, 1710 2"),
        (Opening, "1000 close, 1010 hide, 3000 open, 3180 open"),
        (Paging, "1000 next, 1511 next, 1521 2"),
        (Opening, "1000 close, 1010 hide, 3000 open, 3700 open, 3716 1"),
        (UnaskedChange, "3000 hide"),
        (UnaskedChange, "3000 2"),
        (UnaskedChange, "1000 close, 1010 hide, 5000 1"),
    ] {
        assert_eq!(navigated(bug), [rule], "{bug}");
    }
}

#[test]
fn a_click_on_the_modal_does_not_reach_a_tile() {
    let events = recording(crate::testing::pick_fixture("triggers/last-pick"));
    let open = r#"picking then {"type": "infoShow", "tab": "i", "page": 1, "dot": 1, "dots": 1, "previous": false, "next": false}; picking then {"type": "pressInfo", "target": "open"}"#;
    let through = format!(r#"{open}; pressTile then {{"type": "pressInfo", "target": "panel"}}"#);
    assert_eq!(fired(&edited(events, &through)), [ClickThrough]);
}
