//! The checks that hold a receipt against those of earlier rounds, in a trace or in a log of receipts.

use super::bonus::carry_over::CarryOverCheck;
use super::earlier_ids::EarlierIds;
use super::play::market_play::purchase_taken;
use super::play::market_stake::stake_taken;
use super::receipt_audit::here;
use super::wallet::{WalletCheck, WalletMove};
use crate::model::{Finding, Game, Name, RawReceipt, Rule, WireFormat, words};

/// Places are pointers into the receipt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReceiptSequence {
    pub wallet: WalletCheck,
    pub carry_over: CarryOverCheck,
}

impl ReceiptSequence {
    /// Takes the first receipt of a round. Only a game with a bonus needs the `record`.
    pub fn follow(&mut self, game: &Game, round: WalletMove, record: Option<&RawReceipt>) -> Vec<Finding> {
        let forbidden =
            purchase_taken(game, round.is_bought).or_else(|| stake_taken(game, round.stake, round.currency.as_deref()));
        let mut findings = Vec::from_iter(self.wallet.follow(round));
        if let Some(record) = record {
            findings.extend(self.carry_over.receipt(game, record, !findings.is_empty()));
        }
        findings.extend(forbidden);
        findings
    }

    /// A round has gone by unseen.
    pub fn forget(&mut self) {
        self.wallet.forget();
        self.carry_over.forget();
    }
}

/// In a log there are no wagers, so only its id tells that a receipt is for a new round.
#[derive(Default)]
pub struct LoggedRounds {
    pub sequence: ReceiptSequence,
    earlier: EarlierIds,
}

impl LoggedRounds {
    /// `may_be_corrected` says that the receipt has an error, so that its id may rightly come again.
    pub fn follow(
        &mut self,
        game: &Game,
        round: WalletMove,
        record: Option<&RawReceipt>,
        may_be_corrected: bool,
    ) -> Vec<Finding> {
        // Books are drawn from, and not played in turn. Their ids are held against their lookup table.
        if matches!(game.wire.as_deref(), Some(WireFormat::Books { .. } | WireFormat::SteppedBooks(_))) {
            return Vec::new();
        }
        if let Some(id) = &round.round_id {
            let key: Name = round.player.as_ref().map_or_else(|| id.clone(), |player| format!("{player}\n{id}").into());
            let is_repeated = if may_be_corrected { self.earlier.contains(&key) } else { !self.earlier.add(key) };
            if is_repeated {
                let message = format!("An earlier receipt of this log has the id {} too.", words::brief(id));
                return vec![Finding::new(Rule::OldReceipt, here("/roundId"), message)];
            }
        }
        self.sequence.follow(game, round, record)
    }
}
