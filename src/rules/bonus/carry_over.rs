//! What one round of a game with a bonus leaves for the next: its keys, and a seed that is used up.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};

use crate::model::{Finding, Game, Name, Place, RawReceipt, Rule, rule_rows, words};
use crate::rules::receipt_audit::{ReceiptAudit, here};

rule_rows! {
    MeterLost: Error, Server, EveryGame,
        situation Some(MeterCarried), observes [], spared [],
        must "The meter keeps its keys for the whole session. A persistent meter also keeps them between sessions."
        what "`meter.before` is less than the last round left, in the same session or with a persistent meter."
        why "The player has paid for those keys."
        example "A persistent meter that held 4 opens a new session on 0."
        fix "Store the meter with the player, and not with the connection. In a log of several players, name each in `meter.player`."
    MeterKept: Error, Server, EveryGame,
        situation Some(MeterCarried), observes [], spared [],
        must "A meter has no more keys than it earned, and one that is per session starts empty."
        what "`meter.before` is more than the last round left, or is not 0 in a new session of a meter that is not persistent."
        why "Keys that are kept for too long make the game pay more than its certified return."
        example "A session meter that held 4 opens the next session on 4."
        fix "Clear the meter when the session ends. In a log of several players, name each in `meter.player`."
    SeedReused: Error, Server, EveryGame, situation Some(BonusEnded), observes [], spared [],
        must "Each bonus has a seed of its own."
        what "A bonus has the `seed`, or the `seedHash`, of a bonus in an earlier round."
        why "The seed is given out when a bonus ends, so a player who has seen it knows the next board."
        example "The generator is seeded once, when the server starts."
        fix "Draw a new seed as each bonus starts."
}

/// Past this many players, one is forgotten for each that is new.
const MOST_PLAYERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CarriedOver {
    round_id: Option<Name>,
    meter: Option<(Name, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CarryOverCheck {
    by_player: BTreeMap<Option<Name>, CarriedOver>,
    /// The latest seeds and hashes of seeds, each with its round.
    seeds: VecDeque<(String, Name)>,
}

const MOST_SEEDS: usize = 1_000;

impl CarryOverCheck {
    /// Takes a receipt, and holds it against the same player's last. Places are pointers into the receipt.
    /// A gap in the wallet shows that rounds may be missing from the file.
    pub fn receipt(&mut self, game: &Game, record: &RawReceipt, has_wallet_gap: bool) -> Vec<Finding> {
        if game.pick_bonus.is_none() {
            return Vec::new();
        }
        let (mut audit, keys) = (ReceiptAudit { game, record, findings: Vec::new() }, record.triggers.meter.as_ref());
        let player = keys.and_then(|keys| keys.player.clone());
        match self.by_player.get(&player) {
            _ if !record.defects.is_empty() => self.forget(),
            Some(last) if last.round_id == record.round_id => {}
            last => {
                if let Some(last) = last {
                    audit.keys_carried(last, has_wallet_gap);
                }
                let meter = keys.map(|keys| (keys.session.clone(), keys.after));

                if last.is_none() && self.by_player.len() == MOST_PLAYERS {
                    self.by_player.pop_first();
                }
                self.by_player.insert(player, CarriedOver { round_id: record.round_id.clone(), meter });
            }
        }
        let hash = record.triggers.bonus.as_ref().and_then(|bonus| bonus.context.seed_hash.as_ref());
        if let Some((hash, round_id)) = hash.zip(record.round_id.as_ref()) {
            audit.findings.extend(self.seed(("seedHash", hash), round_id, here("/bonus/context/seedHash")));
        }
        audit.findings
    }

    /// Takes the `seed` or the `seedHash` of a round's bonus.
    pub fn seed(&mut self, (key, value): (&str, &str), round_id: &Name, place: Place) -> Option<Finding> {
        let seed = format!("{key} {value}");
        if let Some((_, user)) = self.seeds.iter_mut().find(|(known, _)| *known == seed) {
            let earlier = std::mem::replace(user, round_id.clone());
            let message = format!("This bonus has the same `{key}` as that of round {}.", words::brief(&earlier));
            return (earlier != *round_id).then(|| Finding::new(Rule::SeedReused, place, message));
        }
        if self.seeds.len() == MOST_SEEDS {
            self.seeds.pop_front();
        }
        self.seeds.push_back((seed, round_id.clone()));
        None
    }

    /// A round has gone by unseen.
    pub fn forget(&mut self) {
        self.by_player.clear();
    }
}

impl ReceiptAudit<'_> {
    fn keys_carried(&mut self, last: &CarriedOver, has_wallet_gap: bool) -> Option<()> {
        let (meter, keys) = self.game.pick_bonus.as_ref()?.meter.as_ref().zip(self.record.triggers.meter.as_ref())?;
        let (session, left) = last.meter.as_ref()?;
        let is_new = *session != keys.session;
        if !is_new && has_wallet_gap {
            return None;
        }
        let due = if is_new && !meter.persistent { 0 } else { *left };
        let rule = match keys.before.cmp(&due) {
            Ordering::Less => Rule::MeterLost,
            Ordering::Equal => return None,
            Ordering::Greater => Rule::MeterKept,
        };
        let round = words::brief(last.round_id.as_deref().unwrap_or_default());
        let reason = match (is_new, meter.persistent) {
            (false, _) => format!("round {round} left {left} in the same session"),
            (true, true) => format!("round {round} left {left}, and this game keeps its keys between sessions"),
            (true, false) => "this is a new session, and this game does not keep its keys between sessions".to_owned(),
        };
        let message = format!("The meter starts on {}, but {reason}.", keys.before);
        self.flag(rule, "/meter/before", message).against(here("/meter/session"), "the session");
        Some(())
    }
}
