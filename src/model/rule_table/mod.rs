//! Every rule, with its documentation. `reelcheck rules`, the window and `docs/rules.md` read this.

mod info;
mod pick;
mod rounds;

use super::Basis::{Format, Limits, Specification};
use super::Limit::{AnticipationMax, LockWithin, Major, MajorVolume, Readable, SkipWithin, Stall, TotalMax};
use super::Party;
use super::rule::{About, Level};

macro_rules! rules {
    (; $($id:ident $name:literal $level:ident $party:ident $basis:expr,
       must $must:literal what $what:literal why $why:literal example $example:literal fix $fix:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Rule { $($id),* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$id),*];

            pub fn about(self) -> &'static About {
                match self {
                    $(Self::$id => &About {
                        name: $name, level: Level::$level, party: Party::$party, basis: $basis,
                        must: $must, what: $what, why: $why, example: $example, fix: $fix,
                    }),*
                }
            }
        }
    };
}

// Each file adds its rows, and hands them on to the next.
rounds::rows! { pick::rows, info::rows, rules; }
