//! What the benchmarks share.

/// OEIS A000170, from n = 1.
#[rustfmt::skip]
const PUBLISHED: [u64; 23] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104, 666_090_624, 4_968_057_848, 39_029_188_884, 314_666_222_712, 2_691_008_701_644,
    24_233_937_684_440,
];

pub const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");

pub fn published(n: usize) -> u64 {
    PUBLISHED[n - 1]
}

/// The value that `fraction` of the samples do not exceed.
pub fn quantile(samples: &[f64], fraction: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * fraction).round() as usize]
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = std::time::Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
