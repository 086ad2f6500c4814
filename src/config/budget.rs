//! How the memory is divided. "Sizing" in docs/operations.md adds the parts up.

use std::time::Duration;

use super::Config;

/// The least memory that the service is sized for.
pub const LEAST_MEMORY: usize = 64 << 20;

/// The memory that the process takes, with its logs, before any request.
const PROCESS: usize = 20_000_000;

/// What a connection may hold, in the process and in the kernel's buffers.
const CONNECTION: usize = 400_000;

/// What a long job that waits its turn and a stream that is being computed may hold together.
const JOB_AND_STREAM: usize = 1_500_000;

/// How many counts may hold their tables on each thread: the count that is running, and the count
/// that it overtook.
pub const TABLES_PER_THREAD: usize = 2;

/// The memory that a quick search may hold beside those tables.
const QUICK_SEARCH: usize = 3_000_000;

/// The pools stop growing at a limit of this much for each thread, counting at least two threads.
/// Larger pools would only hold more stalled clients.
const AMPLE_PER_THREAD: usize = 256 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub max_jobs: usize,
    pub max_streams: usize,
    pub max_connections: usize,
    pub cache: usize,
    /// The pool for bodies.
    pub uploads: PoolSize,
    /// The pool for questions, their work and their answers.
    pub work: PoolSize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PoolSize {
    pub bytes: usize,
    /// The most that one request may take. If that is more than the pool, the request runs alone.
    pub most_alone: usize,
}

impl Config {
    /// Divides the memory. A setting that was given wins over its share, except that the threads
    /// are lowered to what their share can hold.
    pub fn within_memory(mut self) -> Self {
        let limit = self.max_memory.unwrap_or(usize::MAX).max(LEAST_MEMORY);
        let per_thread = TABLES_PER_THREAD * tables(self.caps.max_n) + QUICK_SEARCH;
        // The threads' share is fixed, so that the other parts don't depend on their number.
        let for_threads = |limit: usize| ((limit - PROCESS) / 10 * 3).max(per_thread);
        let percent_of_rest = |limit: usize, percent: usize| {
            (limit - PROCESS).saturating_sub(for_threads(limit)).max(limit / 8) / 100 * percent
        };
        let threads = self.solver.threads.min(for_threads(limit) / per_thread);
        let fitting = |percent: usize, each: usize| (percent_of_rest(limit, percent) / each).max(1);
        let pool = |percent: usize| PoolSize {
            bytes: percent_of_rest(limit.min(AMPLE_PER_THREAD * threads.max(2)), percent),
            most_alone: percent_of_rest(limit, percent) / 8 * 7,
        };
        let max_connections = self.max_connections.unwrap_or(fitting(24, CONNECTION).min(4096));
        // Long jobs must leave connections for cheap requests.
        let max_jobs = fitting(16, JOB_AND_STREAM).min(max_connections.div_ceil(2)).min(256);
        let max_jobs = self.max_jobs.unwrap_or(max_jobs);
        self.solver.threads = threads;
        self.budget = Budget {
            max_jobs,
            // Streams share the threads, so with more than 64 all of them would be late.
            max_streams: max_jobs.min(64),
            max_connections,
            cache: self.cache_size.unwrap_or(fitting(5, 1).min(64 << 20)),
            uploads: pool(10),
            work: pool(45),
        };
        self
    }

    /// How long a request that needs little work may wait: enough for a burst to pass.
    pub fn longest_quick_wait(&self) -> Duration {
        Duration::from_secs(2).min(self.timeout / 2)
    }
}

/// The most that one thread of a count has been seen to take, by docs/performance.md.
fn tables(max_n: usize) -> usize {
    let megabytes = match max_n {
        ..=16 => 7,
        17..=18 => 14,
        19..=20 => 30,
        21..=24 => 70,
        _ => 150,
    };
    megabytes * 1_000_000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_follow_the_memory_and_settings_win() {
        let parts = |flags: &str| {
            let Config { budget, solver, .. } =
                Config::from_flags(&format!("--threads 16 {flags}"));
            (solver.threads, budget.max_jobs, budget.max_connections, budget.cache >> 20)
        };
        assert_eq!(parts(""), (16, 256, 4096, 64));
        assert_eq!(parts("--max-memory 64GiB"), (16, 256, 4096, 64));
        assert_eq!(parts("--max-memory 512MiB"), (5, 38, 217, 17));
        assert_eq!(parts("--max-memory 512MiB --max-n 24").0, 1);
        let set = "--max-memory 512MiB --max-jobs 70 --max-connections 5000 --cache-size 0";
        assert_eq!(parts(set), (5, 70, 5000, 0));
    }

    #[test]
    fn the_parts_fit_any_limit_with_any_threads() {
        for mib in [64, 96, 128, 256, 400, 512, 1024, 8192] {
            for threads in [1, 2, 16, 64, 4096] {
                let flags = format!("--max-memory {mib}MiB --threads {threads}");
                let Config { budget, solver, .. } = Config::from_flags(&flags);
                let parts = [
                    PROCESS,
                    solver.threads * (TABLES_PER_THREAD * tables(18) + QUICK_SEARCH),
                    budget.max_jobs * JOB_AND_STREAM,
                    budget.max_connections * CONNECTION,
                    budget.cache,
                    budget.uploads.most_alone / 7 * 8,
                    budget.work.most_alone / 7 * 8,
                ];
                assert!(parts.iter().sum::<usize>() <= mib << 20, "{flags}: {parts:?}");
            }
        }
    }
}
