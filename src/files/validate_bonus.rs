//! Refuses a game file whose Pick & Click bonus could not be played to an end.

use super::FileError;
use super::versioned::VersionedFile;
use crate::model::{Board, BoardKind, Effect, Game, MOST_TILES, PickBonus, Start, Trigger, words};

const MOST_BOARDS: usize = 32;
const MOST_LEVELS: usize = 16;
const MOST_KEYS: u8 = 100;

fn at(pointer: &str) -> String {
    format!("/pickBonus{pointer}")
}

pub(super) fn check(file: &VersionedFile, game: &Game) -> Result<(), FileError> {
    let Some(bonus) = &game.pick_bonus else { return Ok(()) };
    file.no_slips(&at(""), &["scatter", "meter", "random", "purchase", "weights", "maxMs", "minTargetPx"])?;
    file.require(bonus.rtp.as_f64() < 2.0, &at("/rtp"), "must be a share, such as 0.96 for 96%")?;
    file.require(bonus.starts().next().is_some(), &at(""), "needs a `scatter`, a `meter`, a `random` or a `purchase`")?;
    let fits = (1..=MOST_BOARDS).contains(&bonus.boards.len());
    file.require(fits, &at("/boards"), &format!("must have 1 to {MOST_BOARDS} boards"))?;
    file.distinct(&at("/boards"), "id", bonus.boards.iter().map(|board| &board.id))?;
    for (index, found) in bonus.boards.iter().enumerate() {
        board(file, &at(&format!("/boards/{index}/levels")), found)?;
    }
    triggers(file, game, bonus)?;
    if let Some(name) = bonus.weights.keys().find(|name| game.symbol(name).is_none()) {
        return Err(
            file.error(&at("/weights"), &format!("names `{}`, which is not one of `symbols`", words::brief(name)))
        );
    }
    let can_come_up = game.symbol_names().any(|name| bonus.weights.get(name) != Some(&0));
    file.require(can_come_up, &at("/weights"), "leaves no symbol that can come up")
}

fn triggers(file: &VersionedFile, game: &Game, bonus: &PickBonus) -> Result<(), FileError> {
    let known =
        |symbol: &str, pointer| file.require(game.symbol(symbol).is_some(), &at(pointer), "is not one of `symbols`");
    if let Some(scatter) = &bonus.scatter {
        known(&scatter.symbol, "/scatter/symbol")?;
        file.require(!scatter.escalation.is_empty(), &at("/scatter/escalation"), "is empty")?;
        let (mut least, most) = (1, game.cells().len());
        for (index, rung) in scatter.escalation.iter().enumerate() {
            let pointer = at(&format!("/scatter/escalation/{index}"));
            let problem = format!("must be {least} to {most}: counts rise, and fit on the grid");
            file.require((least..=most).contains(&rung.count), &format!("{pointer}/count"), &problem)?;
            start(file, bonus, &pointer, &rung.start)?;
            least = rung.count + 1;
        }
    }
    if let Some(meter) = &bonus.meter {
        known(&meter.symbol, "/meter/symbol")?;
        file.no_slips(&at("/meter"), &["keepsSurplus"])?;
        let is_its_own = bonus.scatter.as_ref().is_none_or(|scatter| scatter.symbol != meter.symbol);
        file.require(is_its_own, &at("/meter/symbol"), "is the scatter; a key needs a symbol of its own")?;
        let is_in_range = (1..=MOST_KEYS).contains(&meter.target);
        file.require(is_in_range, &at("/meter/target"), &format!("must be 1 to {MOST_KEYS}"))?;
    }
    let is_a_chance = bonus.random.as_ref().is_none_or(|random| random.chance.as_f64() <= 1.0);
    file.require(is_a_chance, &at("/random/chance"), "must be a share, such as 0.005 for one spin in 200")?;
    let mut others = bonus.starts().filter(|(trigger, ..)| *trigger != Trigger::Scatter);
    others.try_for_each(|(trigger, _, given)| start(file, bonus, &at(&format!("/{}", trigger.name())), given))
}

fn start(file: &VersionedFile, bonus: &PickBonus, holder: &str, start: &Start) -> Result<(), FileError> {
    let keys = ["boards", "picks", "level", "multiplier", "jackpotScene"];
    file.no_slips(holder, &["start"])?;
    file.no_slips(&format!("{holder}/start"), &keys)?;
    for key in keys {
        let pointer = format!("{holder}/{key}");
        file.require(file.json.at(&pointer).is_none(), &pointer, "belongs inside `start`")?;
    }
    for (key, value) in [("picks", start.picks.unwrap_or(1)), ("level", start.level), ("multiplier", start.multiplier)]
    {
        file.require(value > 0, &format!("{holder}/start/{key}"), "must be 1 or more")?;
    }
    let unknown = start.boards.iter().position(|id| bonus.board(id).is_none());
    unknown
        .map_or(Ok(()), |index| Err(file.error(&format!("{holder}/start/boards/{index}"), "is not the id of a board")))
}

fn board(file: &VersionedFile, pointer: &str, board: &Board) -> Result<(), FileError> {
    let levels = board.levels.len();
    file.require((1..=MOST_LEVELS).contains(&levels), pointer, &format!("must have 1 to {MOST_LEVELS} levels"))?;
    for (index, prizes) in board.levels.iter().enumerate() {
        let (pointer, level) = (format!("{pointer}/{index}"), index as u8 + 1);
        file.distinct(&pointer, "name", prizes.iter().map(|prize| &prize.name))?;
        let fits = board.tiles(level, false) > 0 && board.tiles(level, true) <= MOST_TILES;
        let limit = format!("must have 1 to {MOST_TILES} tiles, with the jackpot scene and without");
        file.require(fits, &pointer, &limit)?;
        let can_end = board.scenario != BoardKind::MatchThree || prizes.iter().any(|prize| prize.on_board(false) >= 3);
        file.require(can_end, &pointer, "has no prize with a `count` of 3 or more, so nothing can match")?;
        for (number, prize) in prizes.iter().enumerate() {
            let pointer = format!("{pointer}/{number}");
            file.no_slips(&pointer, &["count", "multiple", "does", "freeSpins", "jackpot"])?;
            let (fits, problem) = match (board.scenario, prize.does) {
                (BoardKind::FreeSpins, does) => {
                    (prize.free_spins.is_some() && does.is_none(), "needs `freeSpins`, and no `does`")
                }
                _ if prize.free_spins.is_some() => (false, "has `freeSpins`, which only a `freeSpins` board gives"),
                (BoardKind::MatchThree, Some(_)) => (false, "has `does`, which means nothing in match three"),
                (BoardKind::Ladder, Some(Effect::Up)) => (index + 1 < levels, "goes up from the top level"),
                (_, Some(Effect::Up)) => (false, "goes up, which only a `ladder` does"),
                (_, does) => (does.is_some() || prize.multiple.is_some(), "needs a `multiple`, or `does`"),
            };
            file.require(fits, &pointer, problem)?;
        }
    }
    Ok(())
}
