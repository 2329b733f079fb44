//! One run: a round with its faults, the rest that follows, and a loss that shows whether the game can go on.

use super::error::PlayError;
use super::game_session::{Film, GameServer};
use super::own_server::Mishap;
use super::plan::Disturbance;
use super::player::OutsidePlayer;
use super::resting::{RestSample, UsualRest};
use super::ways_of_playing;
use crate::mock_server::PlayableRound;
use crate::model::{AnsweredRequest, Observation, Time};

/// A later skip may cut short only the showing of wins, which no market forbids.
const REELS_STILL_TURN: Time = Time::ms(1_000);
/// How long past its usual length a round that is being timed is left alone.
pub const OVERDUE: Time = Time::ms(1_000);

/// What is done once the round has come to rest.
pub enum AtRest<'a> {
    Sample,
    Compare(&'a UsualRest),
    Nothing,
}

pub struct PlayedRun {
    /// From the bet until the last news.
    pub length: Time,
    /// Whether a popup had to be dismissed in that time, so that the length is not the game's own.
    pub has_waited: bool,
    pub sample: Option<RestSample>,
    /// Whether the page has ended as a fresh one would, so that the next run can use it.
    pub is_page_sound: bool,
    /// Whether the adapter's controls for autoplay or the bet were pressed, and changed nothing on the wire.
    pub were_controls_idle: bool,
}

pub fn steps_of(round: &PlayableRound, disturbances: &[Disturbance]) -> Vec<String> {
    let is_refused =
        disturbances.iter().any(|disturbance| matches!(disturbance, Disturbance::Answer(_, Mishap::Refused)));
    let mut steps = vec![if is_refused {
        "Press Spin".to_owned()
    } else {
        format!("Press Spin. The server deals {}", round.words())
    }];
    steps.extend(disturbances.iter().map(|disturbance| disturbance.words()));
    steps.push("Let the game come to rest, and then play a round that wins nothing".to_owned());
    steps
}

/// The page is at rest after a loss, and so each run starts from the same screen.
pub fn play_run(
    player: &mut OutsidePlayer,
    round: &PlayableRound,
    disturbances: &[Disturbance],
    (at_rest, usual_length): (AtRest, Option<Time>),
    film: Option<Film>,
) -> Result<PlayedRun, PlayError> {
    player.session.begin_run(steps_of(round, disturbances), film);
    if let Some(own) = player.session.own_server() {
        own.next_round = Some(round.clone());
        own.mishaps.clear();
        for disturbance in disturbances {
            if let &Disturbance::Answer(request, mishap) = disturbance {
                own.mishaps.push((request, mishap));
            }
        }
    }
    let mut run = PlayedRun {
        length: Time::ZERO,
        has_waited: true,
        sample: None,
        is_page_sound: false,
        were_controls_idle: false,
    };
    let stake = |player: &OutsidePlayer| match &player.session.server {
        GameServer::Own(own) => own.server.round().map(|round| round.stake),
        GameServer::Real(_) => None,
    };
    let stake_before = stake(player);
    for &disturbance in disturbances {
        ways_of_playing::begin(&mut player.session, disturbance)?;
    }
    run.were_controls_idle = disturbances == [Disturbance::Autoplay] && player.session.bets.is_empty();
    if disturbances.contains(&Disturbance::Autoplay) && !player.session.bets.is_empty() {
        player.reload()?;
    }
    if disturbances.contains(&Disturbance::DoublePress(None)) {
        player.press_spin()?;
        player.press_spin()?;
        player.bet_comes(0, Time::ms(2_000))?;
    }
    if player.session.bets.is_empty() && !player.place_bet()? {
        return Ok(run);
    }

    let bet = player.session.bets[0];
    run.were_controls_idle |= matches!(disturbances, [Disturbance::RaiseBet { .. }]) && stake(player) == stake_before;
    player.session.has_dismissed = false;
    let since_bet = player.session.now() - bet;
    let interferences: Vec<_> = disturbances
        .iter()
        .filter_map(|own| own.interference())
        .map(|(after, what)| (after - since_bet, what))
        .collect();
    let is_turbo = disturbances == [Disturbance::Turbo];
    let is_skip_of_reels = matches!(disturbances, &[Disturbance::Skip(after)] if after <= REELS_STILL_TURN);
    let usual_length = usual_length.filter(|_| is_turbo || is_skip_of_reels);
    // A click that is meant for a popup may hurry the round too, so a round that is timed gets none until it is overdue.
    let usual_patience = player.patience;
    player.patience = usual_length.map_or(usual_patience, |usual| usual + OVERDUE);
    let rested = player.come_to_rest(&interferences);
    player.patience = usual_patience;
    run.length = rested? - bet;
    run.has_waited = player.session.has_dismissed;
    if let Some(usual_ms) = usual_length.filter(|_| player.session.bets.len() == 1 && !run.has_waited) {
        player.session.log.observe(Observation::Length {
            ms: run.length.max(Time::ZERO),
            usual_ms,
            by_turbo: is_turbo,
        });
        player.session.film_frame("rest")?;
    }
    if player.session.log.game().has_open_round() {
        return Ok(run);
    }
    let was_refused = disturbances.contains(&Disturbance::Answer(AnsweredRequest::Bet, Mishap::Refused));
    // What moves slowly on screen has moved on by then.
    let was_kept_waiting = disturbances.contains(&Disturbance::Answer(AnsweredRequest::Bet, Mishap::Slow));
    let has_changed_settings = disturbances.iter().any(|own| own.changes_settings());
    let is_comparable = |player: &OutsidePlayer| {
        let session = &player.session;
        session.bets.len() == 1
            && !(has_changed_settings
                || was_kept_waiting
                || was_refused
                || session.was_reloaded
                || session.was_answer_lost
                || session.log.game().owes_anything())
    };
    if is_comparable(player) && !matches!(at_rest, AtRest::Nothing) {
        player.close_popups()?;
    }
    match at_rest {
        AtRest::Sample if is_comparable(player) => run.sample = Some(RestSample::take(&mut player.session)?),
        AtRest::Compare(usual) if is_comparable(player) => usual.compare(&mut player.session)?,
        _ => {}
    }
    player.session.film_frame("rest")?;
    if let Some(film) = &mut player.session.film {
        film.every = None;
    }

    if player.place_bet()? {
        player.come_to_rest(&[])?;

        run.is_page_sound = !player.session.log.game().owes_anything() && !has_changed_settings;
    }
    Ok(run)
}
