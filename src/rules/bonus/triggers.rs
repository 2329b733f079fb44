//! What one receipt says of a bonus, against its grid and the game.

use crate::maths::bonus::{keys, met, scatters};
use crate::model::{Bonus, Finding, Game, Grid, PickBonus, RawReceipt, Rule, Trigger, rule_rows, words};
use crate::rules::receipt_audit::{ReceiptAudit, here};

rule_rows! {
    NoTrigger: Error, Server, EveryGame,
        situation Some(Triggered), observes [], spared [InFailedRound],
        must "A bonus starts only on its trigger."
        what "A receipt has a bonus, but there are too few scatters, the meter is not full, or nobody made the purchase. Or the game has no such trigger, or another trigger should have come first."
        why "The help tells players what starts the bonus, and the certified return depends on it."
        example "A scatter bonus on a grid with two scatters."
        fix "Decide the trigger from the final grid and the meter. A purchase comes first, then scatters, then the meter, and then chance."
    NoBonus: Error, Server, EveryGame,
        situation Some(Triggerable), observes [], spared [InFailedRound],
        must "A trigger starts a bonus."
        what "A receipt has enough scatters, a full meter or a price, or answers a purchase, and has no `bonus`."
        why "The player can see the trigger, and has been denied what it wins."
        example "Three scatters, one of them off every line, and no bonus."
        fix "Count scatters anywhere on the grid, and send the bonus with the receipt that triggers it."
    WrongStart: Error, Server, EveryGame,
        situation Some(Triggered), observes [], spared [],
        must "A bonus starts with the board, picks, level and multiplier that the game file gives for its trigger."
        what "The board, the picks, the level, the multiplier or the jackpot scene is not the game file's for this trigger and count of scatters."
        why "The help promises a better start for more scatters."
        example "Four scatters start a bonus with only the picks that three scatters give."
        fix "Use the highest entry of `escalation` that the number of scatters reaches."
    MeterCount: Error, Server, EveryGame,
        situation Some(Metered), observes [], spared [],
        must "The meter grows by the keys on the grid, and empties when it starts a bonus."
        what "`meter.after` does not follow from `meter.before`, the keys in `reels` and the trigger."
        why "A key that is dropped or counted twice changes how often the bonus comes."
        example "Two keys land on a meter of 1, and it ends on 2."
        fix "Add each key once, stop at the target, and empty the meter only for its own bonus."
    PurchasePrice: Error, Server, EveryGame,
        situation Some(Bought), observes [], spared [],
        must "A purchase costs the game's multiple of the bet."
        what "A bought bonus has no `price`, or one that is not `purchase.price` times the bet."
        why "At any other price, a bought bonus does not have the declared return."
        example "A price of 2000 on a bet of 200, where the game asks 20 times the bet."
        fix "Work the price out from the bet of this round."
    PurchaseForbidden: Error, Server, EveryGame,
        situation Some(Bought), observes [], spared [],
        must "The server does not sell a bonus in a game whose game file has no `purchase`."
        what "A receipt has a `price`, or a bonus that was bought, and the game file has no `purchase`."
        why "Some jurisdictions do not allow a bonus to be bought."
        example "The server of a restricted build accepts a purchase."
        fix "Refuse the wager on the server, whatever the client offers."
}

pub fn check_triggers(game: &Game, record: &RawReceipt) -> Vec<Finding> {
    let mut audit = ReceiptAudit { game, record, findings: Vec::new() };
    // A rule whose inputs are invalid stays silent.
    let is_unreadable = |key: &&str| record.defects.iter().any(|defect| defect.pointer.starts_with(key));
    if let Some((rules, grid)) = game.pick_bonus.as_ref().zip(record.first_grid())
        && !["/bonus", "/meter", "/price"].iter().any(is_unreadable)
    {
        audit.purchase(rules);
        if audit.trigger(rules, grid) {
            audit.meter(rules, grid);
            if let Some(bonus) = &record.triggers.bonus {
                audit.start(rules, grid, bonus);
            }
        }
        if let Some(bonus) = &record.triggers.bonus {
            audit.locked(rules, bonus);
        }
    }
    audit.findings
}

impl ReceiptAudit<'_> {
    fn purchase(&mut self, rules: &PickBonus) -> Option<()> {
        let pick = Some(&self.record.triggers).filter(|pick| pick.is_purchase())?;
        let pointer = if pick.price.is_some() { "/price" } else { "/bonus/trigger" };
        let Some(sale) = &rules.purchase else {
            let message = "A bonus was bought, but this game sells none.";
            self.flag(Rule::PurchaseForbidden, pointer, message.to_owned());
            return None;
        };
        let bet = self.record.bet.filter(|&bet| pick.price.is_none_or(|price| !sale.price.gives(bet, price)))?;
        let stated = pick
            .price
            .map_or_else(|| "The purchase has no `price`".to_owned(), |price| format!("The price is {price}"));
        let message =
            format!("{stated}, but a bonus costs {} the bet of {bet}, which is {}.", sale.price, sale.price.of(bet));
        self.flag(Rule::PurchasePrice, pointer, message).against(here("/bet"), "the bet");
        Some(())
    }

    /// Says whether the receipt has the right trigger, or rightly has none.
    fn trigger(&mut self, rules: &PickBonus, grid: &Grid) -> bool {
        let pick = &self.record.triggers;
        let filled = pick.meter.as_ref().map_or(0, |meter| meter.before.into()) + keys(rules, grid);
        let due = pick.is_purchase().then_some(Trigger::Purchase).or(met(rules, scatters(rules, grid), filled));
        let evidence = |trigger: Trigger| match (trigger, &rules.scatter, &rules.meter) {
            (Trigger::Scatter, Some(scatter), _) => {
                let (cells, least) = (grid.cells_of(&scatter.symbol), scatter.escalation[0].count);
                let found = words::counted(cells.len(), &scatter.symbol);
                (format!("the grid has {found}, and a bonus needs {least}"), "/reels", cells)
            }
            (Trigger::Meter, _, Some(meter)) => {
                let problem = format!("the meter comes to {filled} of {}", meter.target);
                (problem, "/meter/before", grid.cells_of(&meter.symbol))
            }
            (Trigger::Purchase, ..) => ("a price was paid".to_owned(), "/price", Default::default()),
            _ => (format!("this game has no `{}`", trigger.name()), "/bonus/trigger", Default::default()),
        };
        let (rule, pointer, claim, about) = match (pick.bonus.as_ref().map(|bonus| bonus.trigger), due) {
            (None, None) => return true,
            (Some(Trigger::Random), None) if rules.random.is_some() => return true,
            (Some(stated), Some(due)) if stated == due => return true,
            (None, Some(due)) => (Rule::NoBonus, "/bonus", "There is no `bonus`".to_owned(), due),
            (Some(stated), due) => {
                let about = due.filter(|&due| due < stated).unwrap_or(stated);
                (Rule::NoTrigger, "/bonus/trigger", format!("The trigger is `{}`", stated.name()), about)
            }
        };
        let (fact, place, cells) = evidence(about);
        self.flag(rule, pointer, format!("{claim}, but {fact}.")).against(here(place), fact).cells(cells);
        false
    }

    fn meter(&mut self, rules: &PickBonus, grid: &Grid) -> Option<()> {
        let (meter, stated) = rules.meter.as_ref().zip(self.record.triggers.meter.as_ref())?;
        let is_spent = self.record.triggers.bonus.as_ref().is_some_and(|bonus| bonus.trigger == Trigger::Meter);
        let landed = grid.cells_of(&meter.symbol);
        let due = Some(meter.after(usize::from(stated.before) + landed.len(), is_spent))
            .filter(|&due| due != stated.after)?;
        let (spent, landed_words) =
            (if is_spent { " before the bonus emptied it" } else { "" }, words::counted(landed.len(), &meter.symbol));
        let message = format!(
            "The meter ends on {}, but it started on {} and gained {landed_words}{spent}, so it should end on {due}.",
            stated.after, stated.before
        );
        self.flag(Rule::MeterCount, "/meter/after", message)
            .against(here("/meter/before"), "before the spin")
            .cells(landed);
        Some(())
    }

    fn start(&mut self, rules: &PickBonus, grid: &Grid, bonus: &Bonus) -> Option<()> {
        let count = scatters(rules, grid);
        let (start, board) = rules.start(bonus.trigger, count).zip(rules.board(&bonus.board))?;
        let scatter = if bonus.trigger == Trigger::Scatter {
            rules.scatter.as_ref().map(|scatter| &scatter.symbol)
        } else {
            None
        };
        let cause =
            scatter.map_or_else(|| format!("`{}`", bonus.trigger.name()), |symbol| words::counted(count, symbol));
        let (stated, due) = (board.fit(bonus.terms()), start.on(board));
        let differences = [
            ("board", rules.boards_of(start).all(|other| other.id != board.id)),
            ("picks", stated.picks != due.picks),
            ("level", stated.level != due.level),
            ("multiplier", stated.multiplier != due.multiplier),
            ("jackpotScene", stated.jackpot_scene != due.jackpot_scene),
        ];
        let (key, _) = differences.into_iter().find(|(_, differs)| *differs)?;
        let message = match key {
            "board" => {
                format!("The board is `{}`, but the game opens {} for {cause}.", board.id, words::list(&start.boards))
            }
            _ => format!("The bonus starts with {}, but for {cause} the game gives {}.", stated.words(), due.words()),
        };
        let cells = scatter.map(|symbol| grid.cells_of(symbol)).unwrap_or_default();
        self.flag(Rule::WrongStart, &format!("/bonus/{key}"), message)
            .against(here("/bonus/trigger"), "the trigger")
            .cells(cells);
        Some(())
    }

    fn locked(&mut self, rules: &PickBonus, bonus: &Bonus) {
        let (stated, record) = (&bonus.context, self.record);
        let mut due = stated.clone();
        (due.bet, due.variant) = (record.bet.unwrap_or(stated.bet), rules.variant.clone());
        due.currency = stated.currency.as_ref().map(|own| record.currency.as_ref().unwrap_or(own).clone());
        if let Some((key, stated, due)) = stated.difference(&due) {
            let whose = if key == "variant" { "game" } else { "round" };
            let message = format!("The bonus's `context` has a `{key}` of {stated}, but the {whose} has {due}.");
            self.flag(Rule::ContextChanged, &format!("/bonus/context/{key}"), message);
        }
        if let Some(key) = super::server_states::secret(&bonus.seed, &bonus.unopened) {
            let message = format!("The receipt sends `{key}` before the first pick.");
            self.flag(Rule::Leak, &format!("/bonus/{key}"), message);
        }
    }
}
