//! The kinds of fault that can be made in a game that knows nothing of reelcheck.

use enumset::EnumSetType;
use strum::{EnumString, IntoStaticStr, VariantNames};

/// In the order in which they are tried. Those that need a reload are last, since that is what takes time.
#[derive(Debug, PartialOrd, Ord, EnumSetType, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum OutsideFault {
    Skip,
    Double,
    Early,
    Hold,
    Refused,
    Late,
    Slow,
    Lost,
    Reload,
    Autoplay,
    Turbo,
    Bet,
}
