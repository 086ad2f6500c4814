//! Two lanes in one 64-bit word, for any CPU.

use super::Simd;

#[derive(Clone, Copy)]
pub struct Portable;

/// Repeats a pattern in both lanes.
const fn both(lane: u32) -> u64 {
    (lane as u64) << 32 | lane as u64
}

const TOP_BITS: u64 = both(1 << 31);

impl Simd for Portable {
    type Vector = u64;
    /// How far to shift: 32 if the first lane is dropped.
    type Choice = u32;

    const LANES: usize = 2;

    #[inline(always)]
    fn splat(self, value: u32) -> u64 {
        both(value)
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> u64 {
        u64::from(from[1]) << 32 | u64::from(from[0])
    }

    #[inline(always)]
    fn store(self, vector: u64, to: &mut [u32]) {
        to[..2].copy_from_slice(&[vector as u32, (vector >> 32) as u32]);
    }

    #[inline(always)]
    fn and(self, a: u64, b: u64) -> u64 {
        a & b
    }

    #[inline(always)]
    fn and_not(self, a: u64, b: u64) -> u64 {
        a & !b
    }

    #[inline(always)]
    fn or(self, a: u64, b: u64) -> u64 {
        a | b
    }

    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        // Adding the top bits apart keeps a carry from crossing into the next lane.
        ((a & !TOP_BITS) + (b & !TOP_BITS)) ^ ((a ^ b) & TOP_BITS)
    }

    #[inline(always)]
    fn multiply(self, a: u64, b: u64) -> u64 {
        ((a >> 32) * (b >> 32)) << 32 | u64::from((a as u32).wrapping_mul(b as u32))
    }

    #[inline(always)]
    fn shift_right(self, a: u64, bits: u32) -> u64 {
        a >> bits & both(u32::MAX >> bits)
    }

    #[inline(always)]
    fn shift_left(self, a: u64, bits: u32) -> u64 {
        a << bits & both(u32::MAX << bits)
    }

    #[inline(always)]
    fn lowest_one(self, a: u64) -> u64 {
        u64::from((a >> 32).trailing_zeros()) << 32 | u64::from(a.trailing_zeros())
    }

    #[inline(always)]
    fn tally_ones(self, tally: u64, bits: u64) -> u64 {
        let pairs = bits - (bits >> 1 & both(0x5555_5555));
        let nibbles = (pairs & both(0x3333_3333)) + (pairs >> 2 & both(0x3333_3333));
        tally + ((nibbles + (nibbles >> 4)) & both(0x0f0f_0f0f))
    }

    #[inline(always)]
    fn tally_total(self, tally: u64) -> u64 {
        let halves = (tally & both(0x00ff_00ff)) + (tally >> 8 & both(0x00ff_00ff));
        (halves + (halves >> 16)) & both(0xffff)
    }

    #[inline(always)]
    fn nonzero_mask(self, vector: u64) -> u32 {
        u32::from(vector as u32 != 0) | u32::from(vector >> 32 != 0) << 1
    }

    #[inline(always)]
    fn choose(self, mask: u32) -> (u32, usize) {
        (32 * (!mask & 1), ((mask & 1) + (mask >> 1 & 1)) as usize)
    }

    #[inline(always)]
    fn nonzero(self, vector: u64) -> (u32, usize) {
        let (first, second) = (vector as u32 != 0, vector >> 32 != 0);
        (32 * u32::from(!first), usize::from(first) + usize::from(second))
    }

    #[inline(always)]
    fn pack(self, choice: u32, vector: u64) -> u64 {
        vector >> choice
    }
}
