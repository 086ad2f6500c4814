//! The seeded generator behind every varied answer.
//!
//! The stream is Blackman and Vigna's xoshiro256++, which its definition fixes. Ranges and
//! shuffles are derived from it here, since libraries reserve the right to change theirs, and a
//! seed must give the same board for good.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A stream of choices that depends on its seed alone.
#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number in `0..bound`, by scaling a 64-bit fraction. The bias is below `bound / 2^64`.
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0, "no number is below 0");
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in `0..bound` with no bias at all, by drawing again if it is too high.
    pub fn exactly_below(&mut self, bound: u128) -> u128 {
        let mask = bound.next_power_of_two() - 1;
        loop {
            let number =
                (u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64())) & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a random order, by the method of Fisher and Yates.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers in `0..len`, in a random order.
    pub fn permutation(&mut self, len: usize) -> Vec<u32> {
        let mut numbers = Vec::from_iter(0..len as u32);
        self.shuffle(&mut numbers);
        numbers
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_seed_fixes_the_stream() {
        let mut random = Random::new(7);
        assert_eq!(
            [1, 10, 1_000, 1_000_000].map(|bound| random.below(bound)),
            [0, 1, 717, 427_209]
        );
    }

    #[test]
    fn every_order_is_about_as_likely() {
        let mut random = Random::new(0);
        let mut tally = BTreeMap::new();
        for _ in 0..6_000 {
            let mut items = [0, 1, 2];
            random.shuffle(&mut items);
            *tally.entry(items).or_insert(0) += 1;
        }
        assert_eq!(tally.len(), 6);
        assert!(tally.values().all(|times| (900..1_100).contains(times)), "{tally:?}");
    }
}
