//! Amounts in minor units, and exact multiples of a bet.

use std::fmt;

use iso_currency::Currency;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::currency::decimals_of;

/// A whole number of minor units. Files hold 0 to [`Money::MAX`]; sums may go beyond and saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Money(pub u64);

impl Money {
    pub const ZERO: Self = Self(0);
    /// What is bet where nothing says otherwise.
    pub const USUAL_BET: Self = Self(100);
    /// The largest whole number that every JSON reader holds exactly.
    pub const MAX: Self = Self((1 << 53) - 1);

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub fn times(self, factor: u8) -> Self {
        Self(self.0.saturating_mul(factor.into()))
    }

    pub fn apart_from(self, other: Self) -> Self {
        Self(self.0.abs_diff(other.0))
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    /// An amount as a person types it, such as `€1,109.5` or `110,00 EUR`. Three digits after a lone mark are thousands,
    /// unless the currency has as many decimals.
    pub fn typed(text: &str, decimals: u16) -> Option<Self> {
        let figure = text.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || "€$£¥".contains(c));
        let is_decimal = |&(_, part): &(&str, &str)| part.len() <= decimals.into();
        let (whole, part) = figure.rsplit_once(['.', ',']).filter(is_decimal).unwrap_or((figure, ""));
        let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !whole.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let digits = format!("{}{part:0<width$}", groups.concat(), width = decimals.into());
        let is_number =
            figure.contains(|c: char| c.is_ascii_digit()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits
            .parse()
            .ok()
            .map(Self)
            .filter(|&amount| is_number && (groups.len() == 1 || is_grouped) && amount <= Self::MAX)
    }

    /// The amount as a player sees it, with the currency's own decimals. With no known currency
    /// the size of a unit is unknown, so the figure stays in minor units.
    pub fn shown(self, currency: Option<&str>) -> String {
        let Some((code, decimals)) = currency.and_then(|code| Some((code, decimals_of(code)?))) else {
            return self.to_string();
        };
        let figure = Decimal::from_i128_with_scale(self.0.into(), decimals.into());
        match Currency::from_code(code) {
            Some(known @ (Currency::EUR | Currency::USD | Currency::GBP | Currency::JPY)) => {
                format!("{}{figure}", known.symbol())
            }
            _ => format!("{figure} {code}"),
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let amount = Self(u64::deserialize(deserializer)?);
        if amount <= Self::MAX { Ok(amount) } else { Err(de::Error::custom(format!("expected at most {}", Self::MAX))) }
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Self::plus)
    }
}

/// An exact multiple of the bet, such as 50 or 0.3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Multiple(Decimal);

impl Multiple {
    pub const ONE: Self = Self(Decimal::ONE);

    /// `None` unless it is above 0 and within the limit.
    pub fn new(number: Decimal) -> Option<Self> {
        (number > Decimal::ZERO && number.to_f64().is_some_and(|number| number <= Self::MOST))
            .then(|| Self(number.normalize()))
    }

    /// A count of 0 is taken as 1.
    pub fn whole(count: usize) -> Self {
        Self(count.max(1).into())
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub fn times(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0))
    }

    /// The sum of some, or 1 if there are none.
    pub fn sum_or_one(multiples: impl Iterator<Item = Self>) -> Self {
        multiples.reduce(Self::plus).unwrap_or(Self::ONE)
    }
    const MOST: f64 = 1e9;

    fn exactly(self, bet: Money) -> Decimal {
        self.0.saturating_mul(bet.0.into())
    }

    /// The same for a whole multiple, as most are, with no decimal arithmetic.
    fn in_whole_units(self, bet: Money) -> Option<Money> {
        let whole = u64::try_from(self.0.mantissa()).ok().filter(|_| self.0.scale() == 0)?;
        whole.checked_mul(bet.0).map(Money)
    }

    pub fn as_decimal(self) -> Decimal {
        self.0
    }

    pub fn as_f64(self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }

    /// This multiple of `bet`, rounded down to a minor unit.
    pub fn of(self, bet: Money) -> Money {
        self.in_whole_units(bet).unwrap_or_else(|| Money(self.exactly(bet).floor().to_u64().unwrap_or(u64::MAX)))
    }

    /// Whether `amount` is this multiple of `bet`. A fraction of a unit may be rounded either way.
    pub fn gives(self, bet: Money, amount: Money) -> bool {
        match self.in_whole_units(bet) {
            Some(due) => amount == due,
            None => (self.exactly(bet) - Decimal::from(amount.0)).abs() < Decimal::ONE,
        }
    }
}

impl Default for Multiple {
    fn default() -> Self {
        Self::ONE
    }
}

impl Serialize for Multiple {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64() {
            Some(whole) if self.0.is_integer() => serializer.serialize_u64(whole),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl fmt::Display for Multiple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×", self.0.normalize())
    }
}

impl<'de> Deserialize<'de> for Multiple {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        // A float prints as the shortest decimal that gives it back, which is what the file said.
        let exact = number.to_string().parse().ok().filter(|exact| *exact > Decimal::ZERO && number <= Self::MOST);
        exact
            .map(Self)
            .ok_or_else(|| de::Error::custom(format!("expected a multiple above 0 and up to {}", Self::MOST)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_shows_with_its_currencys_decimals() {
        let shown = |currency| Money(110_900).shown(currency);
        assert_eq!(shown(Some("EUR")), "€1109.00");
        assert_eq!(shown(Some("JPY")), "¥110900");
        assert_eq!(shown(Some("KWD")), "110.900 KWD");
        assert_eq!(shown(Some("XSC")), "1109.00 XSC");
        assert_eq!(shown(Some("BTC")), "0.00110900 BTC");
        assert_eq!(shown(Some("coins")), "110900");
        assert_eq!(shown(None), "110900");
    }

    #[test]
    fn money_is_read_as_people_type_it() {
        for (text, due) in [
            ("110", 11_000),
            ("€110.00", 11_000),
            ("110,5 EUR", 11_050),
            (".5", 50),
            ("5.", 500),
            ("1,109.00", 110_900),
            ("1.109,00 €", 110_900),
            ("1,000", 100_000),
            ("1 000", 100_000),
        ] {
            assert_eq!(Money::typed(text, 2), Some(Money(due)), "{text}");
        }
        for text in ["", "€", "null", "0.005", "1.2345", "12,34,56.00", "-5", "\"5\"", "1e3", "99999999999999999999"]
        {
            assert_eq!(Money::typed(text, 2), None, "{text}");
        }
        assert_eq!([Money::typed("1.500", 3), Money::typed("1,500", 0)], [Some(Money(1_500)); 2]);
    }

    #[test]
    fn a_fractional_multiple_is_exact_and_rounds_either_way() {
        let multiple: Multiple = serde_json::from_str("0.7").unwrap();
        assert_eq!(multiple.of(Money(100)), Money(70));
        assert!(!multiple.gives(Money(100), Money(69)));
        let for_25 = [16, 17, 18, 19].map(|amount| multiple.gives(Money(25), Money(amount)));
        assert_eq!(for_25, [false, true, true, false]);
    }
}
