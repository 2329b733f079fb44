//! The mock server's switch, a recording that fills in, and its screenshots.

use base64::Engine;
use serde_json::{Value, json};

use super::Window;
use crate::document::Document;
use crate::files::built_in_game;
use crate::model::{Rule, Time};

#[test]
fn a_forced_outcome_is_served_and_its_recording_fills_in_and_is_saved() {
    let mut window = Window::new();
    let recovered =
        Document::unsaved(&built_in_game(), r#"{"t": 0, "type": "meta", "version": 1}"#.to_owned()).unwrap();
    window.harness.state_mut().library.show("live-1.jsonl", recovered);
    window.harness.state_mut().select(0);
    window.click("Serve");
    window.click("Force the fixture on show");
    let address = window.app().serve.server().unwrap().address;
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let receipt: Value =
        agent.post(format!("http://{address}/wager")).send(r#"{"bet": 200}"#).unwrap().body_mut().read_json().unwrap();
    assert_eq!((&receipt["jackpot"]["tier"], &receipt["payout"]), (&json!("major"), &json!(22_000)));
    window.settle();
    window.sees("Wallet 121800");

    let mut socket = tungstenite::connect(format!("ws://{address}/events")).unwrap().0;
    let mut send = |message: Value| {
        socket.send(message.to_string().into()).unwrap();
        while !socket.read().unwrap().to_text().unwrap().starts_with(r#"{"ack""#) {}
    };
    send(json!({"stream": "one"}));
    let events = [
        json!({"t": 0, "type": "meta", "version": 1}),
        json!({"t": 0, "type": "spinButton", "enabled": true}),
        json!({"t": 5, "type": "pressSpin"}),
        json!({"t": 5, "type": "spinButton", "enabled": false}),
        json!({"t": 5, "type": "wager"}),
        json!({"t": 90, "type": "receipt", "receipt": receipt}),
        json!({"t": 99, "type": "spinButton", "enabled": true}),
    ];
    for (seq, event) in events.iter().enumerate() {
        assert_eq!(window.rules(), []);
        send(json!({"seq": seq, "event": event}));
        window.settle();
        window.settle();
        assert_eq!(window.text().lines().count(), seq + 1);
    }
    assert!(window.rules().contains(&Rule::EnabledEarly));
    assert_eq!(window.app().scenarios.viewer.playhead, Time::ms(99));
    window.sees("Save the recording");
    assert_eq!(window.app().library.current().file_name, "live-2.jsonl");
    let saved = window.save_as("night.jsonl");
    assert_eq!(std::fs::read_to_string(saved).unwrap().lines().count(), events.len());
    window.click("Serve");
    assert!(window.app().serve.server().is_none());
    assert!(socket.read().is_err());
}

#[test]
fn a_screenshot_is_no_event_and_a_click_on_it_goes_to_its_moment() {
    let mut webp = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(8, 6).write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let shot = |t: u32, webp: &str| json!({"t": t, "type": "screenshot", "label": "spin", "webp": webp}).to_string();
    let (mut window, plain) = (Window::new(), include_str!("../../../tests/samples/v1/trace.jsonl"));
    window.open(&window.file("plain.jsonl", plain));
    let before = (window.rules(), window.app().scenarios.viewer.trace.events.len());
    let shots =
        [shot(300, &base64::engine::general_purpose::STANDARD.encode(webp.get_ref())), shot(400, "not a picture")];
    window.open(&window.file("filmed.jsonl", &format!("{plain}{}", shots.join("\n"))));
    assert_eq!((window.rules(), window.app().scenarios.viewer.trace.events.len()), before);
    window.click_containing("Screenshot: spin at 0.3");
    assert_eq!(window.app().scenarios.viewer.playhead, Time::ms(300));
    window.click_containing("Screenshot: spin at 0.4");
    assert_eq!(window.app().scenarios.viewer.playhead, Time::ms(400));
}
