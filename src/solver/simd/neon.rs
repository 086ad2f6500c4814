//! Four lanes with NEON.

use std::arch::aarch64::*;

use super::{Simd, lanewise, packing_shuffles};

static PACKING: [[u8; 16]; 16] = packing_shuffles();

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    /// NEON is part of every AArch64 target with an operating system, so kernels need no entry
    /// point that turns it on.
    pub fn detect() -> Option<Self> {
        cfg!(target_feature = "neon").then_some(Self(()))
    }
}

impl Simd for Neon {
    type Vector = uint32x4_t;
    type Choice = uint8x16_t;

    const LANES: usize = 4;

    lanewise! {
        and(a, b) => vandq_u32(a, b);
        and_not(a, b) => vbicq_u32(a, b);
        or(a, b) => vorrq_u32(a, b);
        add(a, b) => vaddq_u32(a, b);
        multiply(a, b) => vmulq_u32(a, b);
        // No byte overflows within a run, so adding whole lanes adds the bytes.
        tally_ones(tally, bits) =>
            vaddq_u32(tally, vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(bits))));
    }

    #[inline(always)]
    fn splat(self, value: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { vdupq_n_u32(value) }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> uint32x4_t {
        // SAFETY: as above, and the slice is checked to be a vector long.
        unsafe { vld1q_u32(from[..Self::LANES].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: uint32x4_t, to: &mut [u32]) {
        // SAFETY: as above, and the slice is checked to be a vector long.
        unsafe { vst1q_u32(to[..Self::LANES].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn shift_right(self, a: uint32x4_t, bits: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe { vshlq_u32(a, vdupq_n_s32(-(bits as i32))) }
    }

    #[inline(always)]
    fn shift_left(self, a: uint32x4_t, bits: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe { vshlq_u32(a, vdupq_n_s32(bits as i32)) }
    }

    #[inline(always)]
    fn lowest_one(self, a: uint32x4_t) -> uint32x4_t {
        let alone = self.and_not(a, self.add(a, self.splat(u32::MAX)));
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe { vsubq_u32(self.splat(31), vclzq_u32(alone)) }
    }

    #[inline(always)]
    fn tally_total(self, tally: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe { vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u32(tally))) }
    }

    #[inline(always)]
    fn nonzero_mask(self, vector: uint32x4_t) -> u32 {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe { vaddvq_u32(vandq_u32(vtstq_u32(vector, vector), self.load(&[1, 2, 4, 8]))) }
    }

    #[inline(always)]
    fn choose(self, mask: u32) -> (uint8x16_t, usize) {
        // Nibble `i` is the number of ones in `i`. `count_ones` would go through a vector.
        const ONES: u64 = 0x4332_3221_3221_2110;
        let chosen = mask as usize & 15;
        // SAFETY: `self` proves that the CPU has the instruction. A shuffle is the 16 bytes that
        // are read.
        (unsafe { vld1q_u8(PACKING[chosen].as_ptr()) }, (ONES >> (4 * chosen) & 7) as usize)
    }

    #[inline(always)]
    fn nonzero(self, vector: uint32x4_t) -> (uint8x16_t, usize) {
        // One sum gives both results: the lanes' bits in its low nibble, and their number above.
        let marks = self.load(&[0x11, 0x12, 0x14, 0x18]);
        // SAFETY: `self` proves that the CPU has the instructions. A shuffle is the 16 bytes that
        // are read.
        unsafe {
            let sum = vaddvq_u32(vandq_u32(vtstq_u32(vector, vector), marks)) as usize;
            (vld1q_u8(PACKING[sum & 15].as_ptr()), sum >> 4)
        }
    }

    #[inline(always)]
    fn pack(self, choice: uint8x16_t, vector: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has the instructions.
        unsafe { vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(vector), choice)) }
    }
}
