//! The rows of `stake/*`. The readers of Stake Engine's files apply them.

use crate::model::rule_rows;

rule_rows! {
    StakeMode: Error, Server, Format,
        situation None, observes [], spared [],
        must "`index.json` and the front end's config have the same bet modes at the same costs, and each mode's files are there."
        what "A mode is in one of the two and not in the other, its cost differs or is not above 0, or its books or lookup table cannot be read."
        why "The server charges what the index says, and the game shows what the config says."
        example "The bonus costs 100× in the config, and 200× in the index."
        fix "Write both files again from the same run of the maths."
    LookupTable: Error, Server, Format,
        situation None, observes [], spared [],
        must "A mode's lookup table has one row for each book, with a weight and that book's payout."
        what "A row is not three whole numbers, repeats an id, names no book or has another payout than its book, a book has no row, or no row has any weight."
        why "The server draws from the table and pays what it says, while the player watches the book."
        example "Row 12 pays 140, and book 12 pays 120."
        fix "Write the table again from these books."
    StakePayout: Error, Server, Format,
        situation None, observes [], spared [],
        must "A round from Stake's server pays its `amount` times its `payoutMultiplier`."
        what "`amount` is not a whole number above 0, or `payout` is not that product."
        why "The wallet is credited with one figure, and the game shows another."
        example "A bet of 1,000,000 at 1.4× has a payout of 14,000,000."
        fix "Check the unit. Both amounts count millionths, and the multiplier is a plain multiple of the bet."
}
