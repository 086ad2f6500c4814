//! Sixteen lanes with AVX-512.

use std::arch::x86_64::*;

use super::avx2::{Floats, ONES_IN_NIBBLE, lowest_one_by_exponent};
use super::{Kernel, Simd, lanewise};

/// Proof that the CPU has AVX-512 F, BW and DQ, and if `POPCOUNT` also VPOPCNTDQ, which Skylake
/// and Cascade Lake lack.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const POPCOUNT: bool>(());

impl<const POPCOUNT: bool> Avx512<POPCOUNT> {
    pub fn detect() -> Option<Self> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && (!POPCOUNT || is_x86_feature_detected!("avx512vpopcntdq"));
        present.then_some(Self(()))
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,bmi1,bmi2,popcnt")]
        fn enter<K: Kernel>(simd: impl Simd, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,bmi1,bmi2,popcnt,avx512vpopcntdq")]
        fn enter_with_popcount<K: Kernel>(simd: impl Simd, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `detect` found each of these features before it built `self`.
        unsafe { if POPCOUNT { enter_with_popcount(self, kernel) } else { enter(self, kernel) } }
    }
}

impl<const POPCOUNT: bool> Floats for Avx512<POPCOUNT> {
    #[inline(always)]
    fn to_floats(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_castps_si512(_mm512_cvtepi32_ps(a)) }
    }
}

impl<const POPCOUNT: bool> Simd for Avx512<POPCOUNT> {
    type Vector = __m512i;
    type Choice = __mmask16;

    const LANES: usize = 16;
    const TALLY_RUN: usize = if POPCOUNT { usize::MAX } else { 31 };

    lanewise! {
        and(a, b) => _mm512_and_si512(a, b);
        and_not(a, b) => _mm512_andnot_si512(b, a);
        or(a, b) => _mm512_or_si512(a, b);
        add(a, b) => _mm512_add_epi32(a, b);
        multiply(a, b) => _mm512_mullo_epi32(a, b);
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> __m512i {
        // SAFETY: as above, and the slice is checked to be a vector long.
        unsafe { _mm512_loadu_si512(from[..Self::LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i, to: &mut [u32]) {
        // SAFETY: as above, and the slice is checked to be a vector long.
        unsafe { _mm512_storeu_si512(to[..Self::LANES].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_sllv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn lowest_one(self, a: __m512i) -> __m512i {
        lowest_one_by_exponent(self, a)
    }

    #[inline(always)]
    fn tally_ones(self, tally: __m512i, bits: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has BW, and VPOPCNTDQ where it is used. The table
        // is the 16 bytes that are read.
        unsafe {
            if POPCOUNT {
                return _mm512_add_epi32(tally, _mm512_popcnt_epi32(bits));
            }
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(ONES_IN_NIBBLE.as_ptr().cast()));
            let nibble = self.splat(0x0f0f_0f0f);
            let low = _mm512_shuffle_epi8(table, self.and(bits, nibble));
            let high = _mm512_shuffle_epi8(table, self.and(_mm512_srli_epi32::<4>(bits), nibble));
            _mm512_add_epi8(tally, _mm512_add_epi8(low, high))
        }
    }

    #[inline(always)]
    fn tally_total(self, tally: __m512i) -> __m512i {
        if POPCOUNT {
            return tally;
        }
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe {
            let pairs = _mm512_maddubs_epi16(tally, _mm512_set1_epi8(1));
            _mm512_madd_epi16(pairs, _mm512_set1_epi16(1))
        }
    }

    #[inline(always)]
    fn nonzero_mask(self, vector: __m512i) -> u32 {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_test_epi32_mask(vector, vector) }.into()
    }

    #[inline(always)]
    fn choose(self, mask: u32) -> (__mmask16, usize) {
        let choice = mask as __mmask16;
        (choice, choice.count_ones() as usize)
    }

    #[inline(always)]
    fn pack(self, choice: __mmask16, vector: __m512i) -> __m512i {
        // Merging into the input avoids the false dependency that the zeroing form has on Zen 4.
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_mask_compress_epi32(vector, choice, vector) }
    }
}
