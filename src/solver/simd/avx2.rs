//! Eight lanes with AVX2.

use std::arch::x86_64::*;

use super::{Kernel, Simd, lanewise, packing_shuffles};

/// A byte shuffle through this table counts bits (Muła, Kurz and Lemire).
pub(super) const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

static PACKING: [[u8; 8]; 256] = packing_shuffles();

/// x86 has no count of trailing zeros for vectors, but converting to floats does as well.
pub(super) trait Floats: Simd {
    /// The bits of each lane as an `f32`, taking it for an `i32`.
    fn to_floats(self, a: Self::Vector) -> Self::Vector;
}

#[inline(always)]
pub(super) fn lowest_one_by_exponent<S: Floats>(simd: S, a: S::Vector) -> S::Vector {
    // As a float, bit `i` alone has the exponent 127 + i.
    let alone = simd.and_not(a, simd.add(a, simd.splat(u32::MAX)));
    let exponent = simd.shift_right(simd.to_floats(alone), f32::MANTISSA_DIGITS - 1);
    simd.and(simd.add(exponent, simd.splat(1)), simd.splat(31))
}

/// Proof that the CPU has AVX2 and the bit instructions of the same generation.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enter<K: Kernel>(simd: Avx2, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `detect` found each of these features before it built `self`.
        unsafe { enter(self, kernel) }
    }
}

impl Floats for Avx2 {
    #[inline(always)]
    fn to_floats(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(a)) }
    }
}

impl Simd for Avx2 {
    type Vector = __m256i;
    type Choice = __m256i;

    const LANES: usize = 8;

    lanewise! {
        and(a, b) => _mm256_and_si256(a, b);
        and_not(a, b) => _mm256_andnot_si256(b, a);
        or(a, b) => _mm256_or_si256(a, b);
        add(a, b) => _mm256_add_epi32(a, b);
        multiply(a, b) => _mm256_mullo_epi32(a, b);
        pack(choice, vector) => _mm256_permutevar8x32_epi32(vector, choice);
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> __m256i {
        // SAFETY: as above, and the slice is checked to be a vector long.
        unsafe { _mm256_loadu_si256(from[..Self::LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i, to: &mut [u32]) {
        // SAFETY: as above, and the slice is checked to be a vector long.
        unsafe { _mm256_storeu_si256(to[..Self::LANES].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm256_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm256_sllv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn lowest_one(self, a: __m256i) -> __m256i {
        lowest_one_by_exponent(self, a)
    }

    #[inline(always)]
    fn tally_ones(self, tally: __m256i, bits: __m256i) -> __m256i {
        let nibbles = self.splat(0x0f0f_0f0f);
        let tally = self.tally_low_nibbles(tally, self.and(bits, nibbles));
        self.tally_low_nibbles(tally, self.and(self.shift_right(bits, 4), nibbles))
    }

    #[inline(always)]
    fn tally_low_nibbles(self, tally: __m256i, bits: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has the instructions. The table is the 16 bytes
        // that are read.
        unsafe {
            let table =
                _mm256_broadcastsi128_si256(_mm_loadu_si128(ONES_IN_NIBBLE.as_ptr().cast()));
            _mm256_add_epi8(tally, _mm256_shuffle_epi8(table, bits))
        }
    }

    #[inline(always)]
    fn tally_total(self, tally: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe {
            let pairs = _mm256_maddubs_epi16(tally, _mm256_set1_epi8(1));
            _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))
        }
    }

    #[inline(always)]
    fn nonzero_mask(self, vector: __m256i) -> u32 {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe {
            let zero = _mm256_cmpeq_epi32(vector, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u32 ^ 0xff
        }
    }

    #[inline(always)]
    fn choose(self, mask: u32) -> (__m256i, usize) {
        let chosen = mask as u8;
        // SAFETY: `self` proves that the CPU has the instructions. A shuffle is the 8 bytes that
        // are read.
        unsafe {
            let shuffle = _mm_loadl_epi64(PACKING[usize::from(chosen)].as_ptr().cast());
            (_mm256_cvtepu8_epi32(shuffle), chosen.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn chosen_lanes(self, choice: __m256i) -> __m256i {
        choice
    }
}
