//! A mode's lookup table, and the ids and payouts of the books that it is held against.

use std::io::BufRead;
use std::ops::Range;

use rust_decimal::Decimal;
use serde::Deserialize;

use super::book_parts::BET;
use crate::files::error::FileError;
use crate::files::json::Json;
use crate::files::parallel_decode::{decode_all, every_core};
use crate::files::record_batch::{Batch, Decoder};
use crate::files::records::Records;

#[derive(Clone)]
pub struct LookupRow {
    /// From 1, and its bytes in the text.
    pub line: usize,
    pub span: Range<usize>,
    /// The book's id, its weight and its payout. `None` if the row is not three whole numbers.
    pub values: Option<(u64, u64, u64)>,
}

/// A first row that has no number in it is a heading.
pub fn lookup_rows(text: &str) -> impl Iterator<Item = LookupRow> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes());
    let (mut has_begun, mut line, mut counted_to) = (false, 1, 0);
    reader.into_records().flatten().filter_map(move |record| {
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        let span = start..text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        (line, counted_to) = (line + text[counted_to..start].matches('\n').count(), start);
        let is_heading = !has_begun && record.iter().all(|field| field.parse::<f64>().is_err());
        if is_heading || record.iter().all(str::is_empty) {
            return None;
        }
        has_begun = true;
        let whole =
            |index: usize| record.get(index)?.parse::<Decimal>().ok().filter(Decimal::is_integer)?.try_into().ok();
        let values = if record.iter().skip(3).all(str::is_empty) { whole(0).zip(whole(1)).zip(whole(2)) } else { None };
        Some(LookupRow { line, span, values: values.map(|((id, weight), payout)| (id, weight, payout)) })
    })
}

/// Gives a book's id and its payout, if it has both.
#[derive(Clone)]
struct PayoutDecoder;

impl PayoutDecoder {
    fn of(id: u64, multiplier: &serde_json::Number) -> Option<(u64, u64)> {
        let of_plain_multiple = || Some((multiplier.as_f64()? * f64::from(BET)).round() as u64);
        Some((id, multiplier.as_u64().or_else(of_plain_multiple)?))
    }
}

impl Decoder for PayoutDecoder {
    type Out = Option<(u64, u64)>;

    fn short_cut(&mut self, line: &str, items: &mut Vec<Self::Out>) -> bool {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Outline {
            id: u64,
            payout_multiplier: serde_json::Number,
        }
        let Ok(Outline { id, payout_multiplier }) = serde_json::from_str(line) else { return false };
        items.push(Self::of(id, &payout_multiplier));
        true
    }

    fn decode(&mut self, json: Result<&Json, &FileError>) -> Self::Out {
        let number = |key: &str| json.ok()?.get(key)?.compact().parse::<serde_json::Number>().ok();
        Self::of(number("id")?.as_u64()?, &number("payoutMultiplier")?)
    }
}

/// The id and the payout of each book that has both. What is wrong with the others is told with the books.
pub fn book_payouts(
    books: impl BufRead + Send,
    wants_more: impl Fn() -> bool + Sync,
) -> Result<Vec<(u64, u64)>, FileError> {
    let (mut records, mut payouts) = (Records::new(books), Vec::new());
    let first = records.by_ref().take(2).collect::<Result<_, _>>()?;
    decode_all(first, records, (PayoutDecoder, every_core()), &mut |batch: &mut Batch<_>| {
        payouts.extend(batch.items.drain(..).flatten());
        wants_more()
    })?;
    Ok(payouts)
}
