//! Short identifiers.

/// A symbol, a tier, a round id.
pub type Name = smol_str::SmolStr;

/// The same as `==`, which calls into the C library for each comparison. That takes longer than reading a short name.
#[inline(always)]
pub fn is_same_name(left: &str, right: &str) -> bool {
    is_same_text(left.as_bytes(), right.as_bytes())
}

#[inline(always)]
pub fn is_same_text(left: &[u8], right: &[u8]) -> bool {
    match left.len() {
        length if length != right.len() => false,
        length @ 1..4 => [0, length / 2, length - 1].into_iter().all(|at| left[at] == right[at]),
        4..8 => left.first_chunk::<4>() == right.first_chunk() && left.last_chunk::<4>() == right.last_chunk(),
        8..=16 => left.first_chunk::<8>() == right.first_chunk() && left.last_chunk::<8>() == right.last_chunk(),
        _ => left == right,
    }
}

#[cfg(test)]
mod tests {
    use super::is_same_name;

    #[test]
    fn names_of_any_length_differ_in_any_one_byte() {
        for length in 0..20 {
            let name = "a".repeat(length);
            assert!(is_same_name(&name, &name.clone()) && !is_same_name(&name, &"a".repeat(length + 1)));
            for at in 0..length {
                assert!(!is_same_name(&name, &format!("{}b{}", &name[..at], &name[at + 1..])), "{at} of {length}");
            }
        }
    }
}
