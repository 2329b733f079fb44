//! Records that follow one another in a log, and what a decoder made of each.

use std::ops::Range;

use super::{Chunk, FileError, Json, Position, Unwrapper};

/// Each thread has a copy.
pub trait Decoder: Clone + Send {
    type Out;

    /// Adds what [`Self::decode`] would give, if a line is one record and that can be had without a tree.
    fn short_cut(&mut self, _line: &str, _items: &mut Vec<Self::Out>) -> bool {
        false
    }

    fn decode(&mut self, json: Result<&Json, &FileError>) -> Self::Out;

    /// What to look into a record with, if it was decoded into something so broken that it may not be ours.
    fn unwrapper_for(&self, _decoded: &Self::Out) -> Option<Unwrapper<'_>> {
        None
    }
}

pub(super) enum Text {
    /// These bytes of the block, which start this line of the file.
    Line(Range<usize>, usize),
    Apart(Box<Chunk>),
}

/// The text of a batch's records. Few are ever quoted, so those that are lines stay in their block.
#[derive(Default)]
pub struct Texts {
    pub(super) block: String,
    /// Of the block, in the decoded file.
    pub(super) offset: usize,
    pub(super) records: Vec<Text>,
    /// The bytes of the records that are apart.
    apart: usize,
}

impl Texts {
    pub fn chunk(&self, index: usize) -> Chunk {
        match &self.records[index] {
            Text::Apart(chunk) => Chunk::clone(chunk),
            Text::Line(span, line) => {
                let start = Position { line: *line, column: 1 };
                Chunk::new(self.block[span.clone()].to_owned(), self.offset + span.start, start)
            }
        }
    }

    #[cfg(feature = "window")]
    pub fn text(&self, index: usize) -> &str {
        match &self.records[index] {
            Text::Apart(chunk) => &chunk.text,
            Text::Line(span, _) => &self.block[span.clone()],
        }
    }

    /// Of a record, in the decoded file.
    pub fn offset_of(&self, index: usize) -> usize {
        match &self.records[index] {
            Text::Apart(chunk) => chunk.offset,
            Text::Line(span, _) => self.offset + span.start,
        }
    }

    pub fn bytes(&self) -> usize {
        self.block.len() + self.apart
    }
}

pub struct Batch<T> {
    /// One for each item.
    pub texts: Texts,
    pub items: Vec<T>,
    /// How many records of other programs stood among them.
    pub others: usize,
    pub was_unwrapped: bool,
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self { texts: Texts::default(), items: Vec::new(), others: 0, was_unwrapped: false }
    }
}

impl<T> Batch<T> {
    pub fn push(&mut self, decoder: &mut impl Decoder<Out = T>, chunk: Chunk) {
        let item = decoder.decode(chunk.parse().as_ref());
        let Some(unwrapper) = decoder.unwrapper_for(&item) else { return self.add(item, chunk) };
        let records = unwrapper.records_in(chunk);
        self.was_unwrapped = true;
        self.others += usize::from(records.is_empty());
        for record in records {
            self.add(decoder.decode(record.parse().as_ref()), record);
        }
    }

    fn add(&mut self, item: T, chunk: Chunk) {
        self.items.push(item);
        self.texts.apart += chunk.text.len();
        self.texts.records.push(Text::Apart(Box::new(chunk)));
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.others = 0;
        self.texts = Texts::default();
    }
}

/// Is given a log's batches in order, and says whether it wants more.
pub trait BatchConsumer<T>: FnMut(&mut Batch<T>) -> bool {}

impl<T, F: FnMut(&mut Batch<T>) -> bool> BatchConsumer<T> for F {}

/// Says whether `take` still wants more.
pub fn one_by_one<D: Decoder>(
    decoder: &mut D,
    chunks: impl IntoIterator<Item = Result<Chunk, FileError>>,
    take: &mut impl BatchConsumer<D::Out>,
) -> Result<bool, FileError> {
    let mut batch = Batch::default();
    for chunk in chunks {
        batch.push(decoder, chunk?);
        if !take(&mut batch) {
            return Ok(false);
        }
        batch.clear();
    }
    Ok(true)
}
