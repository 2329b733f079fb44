//! Finds a requirement's words in a string, whoever wrote it.

const PUNCTUATION: &str = ".,:;!?…\"“”-–—()/";
const DENIALS: [&str; 5] = ["no", "not", "never", "cannot", "cant"];

/// Without what writers differ in: case, punctuation, and the sign for times.
fn words_of(text: &str) -> Vec<String> {
    let plain = text.to_lowercase().replace('×', "x").replace('&', " and ").replace(['\'', '’'], "");
    let words = plain.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub fn is_same(text: &str, wanted: &str) -> bool {
    words_of(text).concat() == words_of(wanted).concat()
}

fn without_remarks(text: &str) -> String {
    let mut parts = text.split('(');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| kept + part.split_once(')').map_or(part, |(_, after)| after))
}

/// The words may start and end inside a word. Written with other gaps, as in "preflop", they must be whole words.
pub fn has_words(text: &str, wanted: &str) -> bool {
    let wanted = words_of(wanted);
    let (spaced, joined) = (wanted.join(" "), wanted.concat());
    for words in [words_of(text), words_of(&without_remarks(text))] {
        if words.join(" ").contains(&spaced) {
            return true;
        }
        for start in 0..words.len() {
            let mut run = String::new();
            for word in &words[start..] {
                run += word;
                if run.len() >= joined.len() {
                    break;
                }
            }
            if run == joined {
                return true;
            }
        }
    }
    false
}

/// For words that must not be said. They count within one clause, and not in a clause that denies something.
pub fn asserts(text: &str, wanted: &str) -> bool {
    let cut =
        [", and ", ", but ", ", so ", ". ", "! "].iter().fold(text.to_owned(), |text, gap| text.replace(gap, ";"));
    let is_denial = |clause: &str| words_of(clause).iter().any(|word| DENIALS.contains(&word.as_str()));
    cut.split(';').any(|clause| has_words(clause, wanted) && !is_denial(clause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_however_they_are_spaced_and_not_across_the_edge_of_a_word() {
        for (text, wanted) in [
            ("The Padlock", "lock"),
            ("Bet preflop", "PRE-FLOP"),
            ("payout=odds x wager", "Payout = Odds × Wager"),
            ("PRE-FLOP (2 cards), FLOP (5)", "PRE-FLOP, FLOP"),
            ("Can’t lose", "Can't Lose"),
            ("TURN & RIVER", "TURN and RIVER"),
        ] {
            assert!(has_words(text, wanted), "{text}");
        }
        assert!(!has_words("One deck, shuffled each time", "decks"));
    }

    #[test]
    fn a_denial_and_a_new_sentence_say_nothing_that_is_forbidden() {
        assert!(asserts("Six decks are used, and no jokers.", "decks"));
        assert!(!asserts("One deck is used, and decks are never mixed.", "decks"));
        assert!(!asserts("Bet at the FLOP or TURN. River cards end the game.", "TURN, RIVER"));
    }
}
