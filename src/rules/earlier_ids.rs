//! The ids of the latest rounds to close.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::model::{Name, is_same_name};

const WINDOW: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct EarlierIds {
    /// Each with its hash. Once there are [`WINDOW`], a new one takes the place of the oldest.
    ids: Vec<(Name, u64)>,
    oldest: usize,
    /// Indices into `ids`. A table of the ids themselves would not fit in a core's cache.
    places: HashTable<u16>,
    hasher: RandomState,
}

impl EarlierIds {
    pub fn contains(&self, id: &Name) -> bool {
        self.has(id, self.hasher.hash_one(id))
    }

    /// Says whether the id is new.
    pub fn add(&mut self, id: Name) -> bool {
        let hash = self.hasher.hash_one(&id);
        if self.has(&id, hash) {
            return false;
        }
        let place = if self.ids.len() < WINDOW {
            self.ids.push((id, hash));
            self.ids.len() - 1
        } else {
            self.replace_oldest(id, hash)
        };
        self.places.insert_unique(hash, place as u16, |&place| self.ids[usize::from(place)].1);
        true
    }

    fn has(&self, id: &str, hash: u64) -> bool {
        self.places.find(hash, |&place| is_same_name(&self.ids[usize::from(place)].0, id)).is_some()
    }

    /// Gives the place that the id took.
    fn replace_oldest(&mut self, id: Name, hash: u64) -> usize {
        let place = self.oldest;
        let (_, old_hash) = std::mem::replace(&mut self.ids[place], (id, hash));
        if let Ok(entry) = self.places.find_entry(old_hash, |&other| usize::from(other) == place) {
            entry.remove();
        }
        self.oldest = (place + 1) % WINDOW;
        place
    }

    fn oldest_first(&self) -> impl Iterator<Item = &Name> {
        let (newer, older) = self.ids.split_at(self.oldest);
        older.iter().chain(newer).map(|(id, _)| id)
    }
}

impl PartialEq for EarlierIds {
    fn eq(&self, other: &Self) -> bool {
        self.oldest_first().eq(other.oldest_first())
    }
}

impl Eq for EarlierIds {}

impl Hash for EarlierIds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ids.len().hash(state);
        for id in self.oldest_first() {
            id.hash(state);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn just_the_latest_ids_are_kept() {
        let id = |number: usize| Name::from(format!("r-{number}"));
        let (mut all, mut latest, count) = (EarlierIds::default(), EarlierIds::default(), 3 * WINDOW + 7);
        for number in 0..count {
            assert!(all.add(id(number)) && !all.add(id(number)));
        }
        for number in 0..count {
            assert_eq!(all.contains(&id(number)), number >= count - WINDOW, "{number}");
        }
        for number in count - WINDOW..count {
            latest.add(id(number));
        }
        assert_eq!(all, latest);
        assert!(all.add(id(0)));
        assert_ne!(all, latest);
    }
}
