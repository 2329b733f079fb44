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
