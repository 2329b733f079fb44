//! The way that a long log takes: in blocks, and by the short cuts, which must agree with the full readers.

use crate::files::parallel_decode::decode_all;
use crate::files::record_batch::{Batch, Decoder};
use crate::files::{self, FileError, Json, Records};
use crate::model::{Game, RawReceipt};

#[derive(Clone)]
struct CrossCheckingDecoder<'a>(&'a Game, RawReceipt);

impl Decoder for CrossCheckingDecoder<'_> {
    type Out = ();

    fn short_cut(&mut self, line: &str, _: &mut Vec<()>) -> bool {
        let (Self(game, record), full) = (self, Json::parse_fully(line).ok());
        let layout = files::ReceiptLayout::of(game);
        if let Some(read) = files::read_plain_event(game, layout.as_ref(), line, |t, event| (Some(t), event)) {
            assert_eq!(Some(Ok(read)), full.as_ref().map(|json| files::ReadEvent::of(game, json).event));
        }
        if layout.is_some_and(|layout| layout.read(game, line, record)) {
            assert_eq!(Some(&*record), full.as_ref().map(|json| files::read_receipt(game, json)).as_ref());
        }
        assert_eq!(Json::parse(line).ok(), full);
        false
    }

    fn decode(&mut self, _: Result<&Json, &FileError>) {}
}

pub(super) fn in_blocks(game: &Game, bytes: &[u8]) {
    let log = [b"{}\n", bytes].concat();
    let mut records = Records::new(&log[..]);
    let first = records.next().into_iter().flatten().collect();
    let _ =
        decode_all(first, records, (CrossCheckingDecoder(game, RawReceipt::default()), 1), &mut |batch: &mut Batch<
            (),
        >| {
            for index in 0..batch.items.len() {
                assert!(batch.texts.chunk(index).offset < log.len());
            }
            true
        });
}
