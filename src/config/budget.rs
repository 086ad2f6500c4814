//! How the memory is divided. "Sizing" in docs/operations.md adds the parts up.

use super::Config;

/// What a connection may hold, in the process and in the kernel's buffers.
const CONNECTION: usize = 400_000;

/// What a search may hold on one thread, at the default `max-n`.
const SEARCH: usize = 3_000_000;

/// The pools are never larger than with a limit of this much for each thread, or for two. Larger
/// pools would only hold more stalled clients.
const AMPLE_PER_THREAD: usize = 256 << 20;

#[derive(Debug, PartialEq)]
pub struct Budget {
    pub max_jobs: usize,
    pub max_connections: usize,
    pub cache: usize,
    /// The pool for bodies.
    pub uploads: PoolSize,
    /// The pool for questions, their work and their answers.
    pub work: PoolSize,
}

#[derive(Debug, PartialEq)]
pub struct PoolSize {
    pub bytes: usize,
    /// The most that one request may take. If that is more than the pool, the request runs alone.
    pub most_alone: usize,
}

impl Config {
    /// A setting wins over its share of the memory.
    pub fn budget(&self) -> Budget {
        let limit = self.max_memory.unwrap_or(usize::MAX);
        let share = |parts: usize, each: usize| (limit / parts / each).max(1);
        // For each of `max-jobs` there is a job and a stream on every thread, and a trial.
        let job = (2 * self.solver.threads + 1) * SEARCH;
        let ample = AMPLE_PER_THREAD.saturating_mul(self.solver.threads.max(2));
        let pool = |eighths: usize| PoolSize {
            bytes: limit.min(ample) / 8 * eighths,
            most_alone: limit / 64 * 7 * eighths,
        };
        Budget {
            max_jobs: self.max_jobs.unwrap_or(share(4, job).min(64)),
            max_connections: self.max_connections.unwrap_or(share(6, CONNECTION).min(4096)),
            cache: self.cache_size.unwrap_or(share(32, 1).min(64 << 20)),
            uploads: pool(1),
            work: pool(3),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_follow_the_memory_and_settings_win() {
        let parts = |flags: &str| {
            let budget = Config::from_flags(&format!("--threads 2 {flags}")).budget();
            (budget.max_jobs, budget.max_connections, budget.cache >> 20)
        };
        assert_eq!(parts(""), (64, 4096, 64));
        assert_eq!(parts("--max-memory 64GiB"), (64, 4096, 64));
        assert_eq!(parts("--max-memory 512MiB"), (8, 223, 16));
        let set = "--max-memory 512MiB --max-jobs 70 --max-connections 5000 --cache-size 0";
        assert_eq!(parts(set), (70, 5000, 0));
    }

    #[test]
    fn the_parts_fit_the_limit() {
        const PROCESS: usize = 20_000_000;
        for (mib, threads) in [(512, 1), (512, 2), (512, 16), (1024, 4), (8192, 64)] {
            let flags = format!("--max-memory {mib}MiB --threads {threads}");
            let Budget { max_jobs, max_connections, cache, uploads, work } =
                Config::from_flags(&flags).budget();
            let searches = max_jobs * (2 * threads + 1) * SEARCH;
            let sum = PROCESS
                + searches
                + max_connections * CONNECTION
                + cache
                + uploads.bytes
                + work.bytes;
            assert!(sum <= mib << 20, "{flags}: {sum}");
        }
    }
}
