//! The rank of a poker hand, to check the examples in a help deck.

use super::format::HandRank;
use super::picture::Card;

/// `None` unless there are five different cards.
pub fn hand_rank(cards: &[Card]) -> Option<HandRank> {
    let mut cards: [Card; 5] = cards.try_into().ok()?;
    cards.sort_unstable();
    if cards.windows(2).any(|pair| pair[0] == pair[1]) {
        return None;
    }
    let mut sets: Vec<usize> = cards.chunk_by(|a, b| a.rank == b.rank).map(<[Card]>::len).collect();
    sets.sort_unstable();
    let ranks = cards.map(|card| card.rank);
    let is_straight = sets.len() == 5 && (ranks[4] - ranks[0] == 4 || ranks == [2, 3, 4, 5, 14]);
    Some(match (&sets[..], is_straight, cards.iter().all(|card| card.suit == cards[0].suit)) {
        (_, true, true) if ranks[0] == 10 => HandRank::RoyalFlush,
        (_, true, true) => HandRank::StraightFlush,
        ([1, 4], ..) => HandRank::FourOfAKind,
        ([2, 3], ..) => HandRank::FullHouse,
        (_, _, true) => HandRank::Flush,
        (_, true, _) => HandRank::Straight,
        ([.., 3], ..) => HandRank::ThreeOfAKind,
        ([.., 2, 2], ..) => HandRank::TwoPair,
        ([.., 2], ..) => HandRank::Pair,
        _ => HandRank::HighCard,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranks_of_all_hands_come_in_their_known_numbers() {
        let pack: Vec<Card> = (2..=14).flat_map(|rank| "SHDC".chars().map(move |suit| Card { rank, suit })).collect();
        let mut counts = [0_u32; 10];
        // Every hand with the ace of spades, which is 5/52 of each rank that treats all cards alike.
        let ace = Card { rank: 14, suit: 'S' };
        let rest: Vec<_> = pack.iter().filter(|card| (card.rank, card.suit) != (14, 'S')).collect();
        for (a, b, c) in (0..51).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| (a, b, c)))) {
            for d in 0..c {
                counts[hand_rank(&[ace, *rest[a], *rest[b], *rest[c], *rest[d]]).unwrap() as usize] += 1;
            }
        }
        let sets = [1_098_240, 123_552, 54_912, 3_744, 624].map(|all| all * 5 / 52);
        assert_eq!([counts[1], counts[2], counts[3], counts[6], counts[7]], sets);
        // Two straights hold an ace, in 4⁴ suits. The other four spades make a flush in C(12, 4) ways.
        assert_eq!([counts[4], counts[5], counts[8], counts[9]], [2 * 255, 495 - 2, 1, 1]);
    }
}
