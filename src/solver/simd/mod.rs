//! A minimal vector interface, and the choice of instruction set at run time.
//!
//! A hot loop is written once, as a [`Kernel`] over the [`Simd`] trait. Each back end is a token
//! type that can only be built once the CPU is known to have its instructions, so holding one
//! makes its methods safe to call.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

pub use backend::Backend;

/// Operations on a vector of `u32` lanes.
pub trait Simd: Copy {
    type Vector: Copy;
    /// A choice of lanes, in the form that [`Simd::pack`] wants.
    type Choice: Copy;

    const LANES: usize;
    /// How many vectors [`Simd::tally_ones`] can add up before [`Simd::tally_total`] is due.
    /// Most back ends tally in bytes, and 31 × 8 is the most that fits one.
    const TALLY_RUN: usize = 31;

    fn splat(self, value: u32) -> Self::Vector;
    /// Reads the first lanes of `from`. Panics if it is too short.
    fn load(self, from: &[u32]) -> Self::Vector;
    /// Writes the first lanes of `to`. Panics if it is too short.
    fn store(self, vector: Self::Vector, to: &mut [u32]);

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps on overflow.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps on overflow.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a >> 1`
    #[inline(always)]
    fn halve(self, a: Self::Vector) -> Self::Vector {
        self.shift_right(a, 1)
    }
    /// `a << bits`, for `bits` below 32.
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// `a >> bits`, for `bits` below 32.
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// The index of each lane's lowest set bit. Unspecified for a lane that is zero.
    fn lowest_one(self, a: Self::Vector) -> Self::Vector;

    /// Adds the number of set bits in each lane to a tally that began as zero.
    fn tally_ones(self, tally: Self::Vector, bits: Self::Vector) -> Self::Vector;
    /// The same, if the high half of every byte is zero.
    #[inline(always)]
    fn tally_low_nibbles(self, tally: Self::Vector, bits: Self::Vector) -> Self::Vector {
        self.tally_ones(tally, bits)
    }
    /// The count in each lane of a tally.
    fn tally_total(self, tally: Self::Vector) -> Self::Vector;

    /// A bit for each lane that is not zero.
    fn nonzero_mask(self, vector: Self::Vector) -> u32;
    /// The lanes that the low [`Simd::LANES`] bits of `mask` name, and how many they are.
    fn choose(self, mask: u32) -> (Self::Choice, usize);
    /// The lanes that are not zero, and how many they are.
    #[inline(always)]
    fn nonzero(self, vector: Self::Vector) -> (Self::Choice, usize) {
        self.choose(self.nonzero_mask(vector))
    }
    /// Moves the chosen lanes to the front, in order. The other lanes are unspecified.
    fn pack(self, choice: Self::Choice, vector: Self::Vector) -> Self::Vector;
    /// The indexes of the chosen lanes, packed.
    #[inline(always)]
    fn chosen_lanes(self, choice: Self::Choice) -> Self::Vector {
        self.pack(choice, self.load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]))
    }
}

/// A loop to compile once per back end.
pub trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, like all that it calls: only code that is inlined into a
    /// back end's entry point is compiled with that back end's instructions.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// One cache line: as many lanes as the widest vector has.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Line(pub [u32; Line::LANES]);

impl Line {
    pub const LANES: usize = 16;

    /// The lanes of some lines, end to end.
    #[inline(always)]
    pub fn lanes(lines: &[Self]) -> &[u32] {
        // SAFETY: a line is exactly its lanes, with no padding, and the result borrows from `lines`.
        unsafe { std::slice::from_raw_parts(lines.as_ptr().cast(), lines.len() * Self::LANES) }
    }

    #[inline(always)]
    pub fn lanes_mut(lines: &mut [Self]) -> &mut [u32] {
        let len = lines.len() * Self::LANES;
        // SAFETY: as above, and any lanes make a valid line.
        unsafe { std::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), len) }
    }
}

/// The bytes of some lanes, as they lie in memory. Loading a byte takes fewer instructions than
/// shifting it out of its lane.
#[inline(always)]
pub fn bytes(lanes: &[u32]) -> &[[u8; 4]] {
    // SAFETY: `[u8; 4]` has the size of `u32`, needs no alignment and is valid with any bits, and
    // the result borrows from `lanes`.
    unsafe { std::slice::from_raw_parts(lanes.as_ptr().cast(), lanes.len()) }
}

/// Asks for some lanes to be brought into the L2 cache. That changes no value, and can't fault.
#[inline(always)]
pub fn prefetch(lanes: &[u32]) {
    for _line in lanes.chunks(Line::LANES).map(<[u32]>::as_ptr) {
        // SAFETY: every x86-64 CPU has the instruction.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T1>(_line.cast());
        }
        // SAFETY: every AArch64 CPU has the instruction, and it writes nothing.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl2keep, [{}]", in(reg) _line, options(nostack, readonly));
        }
    }
}

/// For each choice among `LANES` lanes, the shuffle that packs it. `WIDTH / LANES` entries move
/// one lane, for instruction sets that shuffle bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const fn packing_shuffles<const CHOICES: usize, const WIDTH: usize>() -> [[u8; WIDTH]; CHOICES] {
    let per_lane = WIDTH / CHOICES.ilog2() as usize;
    let mut shuffles = [[0; WIDTH]; CHOICES];
    let mut choice = 0;
    while choice < CHOICES {
        let (mut from, mut to) = (0, 0);
        while from < WIDTH {
            if choice >> (from / per_lane) & 1 == 1 {
                shuffles[choice][to] = from as u8;
                to += 1;
            }
            from += 1;
        }
        choice += 1;
    }
    shuffles
}

/// Implements two-operand methods of [`Simd`] that are one intrinsic each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! lanewise {
    ($($method:ident($a:ident, $b:ident) => $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, $a: Self::Vector, $b: Self::Vector) -> Self::Vector {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $intrinsic }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use lanewise;
