//! The service's settings: a flag, else an environment variable, else a default.

mod budget;
mod system;

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

pub use budget::{Budget, PoolSize, TABLES_PER_THREAD};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
pub use system::memory_limit;
use tower_http::cors::AllowOrigin;

use crate::board::Size;
use crate::ops::Runner;
use crate::solver::Backend;

const DEFAULT_PORT: u16 = 8080;

#[derive(Args, Clone, Debug)]
pub struct Config {
    #[command(flatten)]
    pub address: Address,
    #[command(flatten)]
    pub caps: Caps,
    #[command(flatten)]
    pub solver: SolverConfig,

    /// How long a request may wait and compute, and how long a client may stall
    #[arg(long, env = "NQUEENS_TIMEOUT", default_value = "30s", value_parser = duration)]
    pub timeout: Duration,

    /// How long an idle connection stays open
    // Common load balancers close idle connections after 60 s. They give 502s if the service closes
    // first.
    #[arg(long, env = "NQUEENS_IDLE_TIMEOUT", default_value = "75s", value_parser = duration)]
    pub idle_timeout: Duration,

    /// How long open requests have to finish after SIGTERM
    // Docker kills a container ten seconds after SIGTERM.
    #[arg(long, env = "NQUEENS_SHUTDOWN_TIMEOUT", default_value = "7s", value_parser = duration)]
    pub shutdown_timeout: Duration,

    /// The memory to stay within [default: the container's limit, or the machine's memory]
    #[arg(long, env = "NQUEENS_MAX_MEMORY", value_parser = bytes::<{ budget::LEAST_MEMORY as u64 }, { 1 << 50 }>)]
    pub max_memory: Option<usize>,

    /// How many long requests are admitted at once; more get 503 [default: 256, or less to fit the
    /// memory]
    #[arg(long, env = "NQUEENS_MAX_JOBS", value_parser = up_to(1_000_000))]
    max_jobs: Option<usize>,

    /// How many connections may be open at once [default: 4096, or less to fit the memory and the
    /// file limit]
    #[arg(long, env = "NQUEENS_MAX_CONNECTIONS", value_parser = up_to(10_000_000))]
    pub max_connections: Option<usize>,

    /// Memory for cached answers; 0 turns the cache off [default: 64MiB, or less to fit the memory]
    #[arg(long, env = "NQUEENS_CACHE_SIZE", value_parser = bytes::<0, { 1 << 40 }>)]
    cache_size: Option<usize>,

    /// Origins whose pages may read the answers, separated by commas
    #[arg(long, env = "NQUEENS_CORS_ORIGINS", default_value = "*", value_parser = origins)]
    pub cors_origins: AllowOrigin,

    /// The prefix under which clients see the service, such as /queens
    #[arg(long, env = "NQUEENS_BASE_PATH", default_value = "", hide_default_value = true, value_parser = base_path)]
    pub base_path: String,

    /// How log lines are written; RUST_LOG sets the level
    #[arg(long, env = "NQUEENS_LOG_FORMAT", default_value = "text", ignore_case = true)]
    pub log_format: LogFormat,

    /// Filled in by [`Config::within_memory`].
    #[arg(skip)]
    pub budget: Budget,
}

#[derive(Args, Clone, Copy, Debug)]
pub struct Address {
    /// Address to listen on. If it has no port, the port is taken from PORT, or is 8080
    #[arg(long, env = "NQUEENS_BIND", default_value = "127.0.0.1", value_parser = address)]
    pub bind: SocketAddr,
}

/// What one request may ask for.
#[derive(Args, Clone, Copy, Debug)]
pub struct Caps {
    /// Largest n for /solutions, /count, /hints, /advice, /puzzle, /puzzles and /trace
    #[arg(long, env = "NQUEENS_MAX_N", default_value = "18", value_parser = up_to(Caps::HIGHEST.max_n))]
    pub max_n: usize,

    /// Largest n listed without `limit`, and for /compare
    #[arg(long, env = "NQUEENS_MAX_LIST_N", default_value = "14", value_parser = up_to(Caps::HIGHEST.max_list_n))]
    pub max_list_n: usize,

    /// Largest `limit`, `sample` or `runs`, and largest `offset` for /puzzles
    #[arg(long, env = "NQUEENS_MAX_LIMIT", default_value = "100000", value_parser = up_to(Caps::HIGHEST.max_limit))]
    pub max_limit: usize,

    /// Largest n for the classic algorithms
    #[arg(long, env = "NQUEENS_MAX_CLASSIC_N", default_value = "12", value_parser = up_to(Caps::HIGHEST.max_classic_n))]
    pub max_classic_n: usize,

    /// Largest n for /solve, /check and /grade
    #[arg(long, env = "NQUEENS_MAX_SOLVE_N", default_value = "1000000", value_parser = up_to(Caps::HIGHEST.max_solve_n))]
    pub max_solve_n: usize,

    /// Largest request body
    #[arg(long, env = "NQUEENS_MAX_BODY", default_value = "8MiB", value_parser = bytes::<1, { Caps::HIGHEST.max_body as u64 }>)]
    pub max_body: usize,

    /// The most memory that one request may take. The caps above are lowered to fit in it.
    #[arg(skip = usize::MAX)]
    pub memory: usize,
}

#[derive(Args, Clone, Copy, Debug)]
pub struct SolverConfig {
    /// How many solver threads run at once [default: the cores that the process may use]
    #[arg(long, env = "NQUEENS_THREADS", value_parser = up_to(4096))]
    #[arg(default_value_t = allowed_cores(), hide_default_value = true)]
    pub threads: usize,

    /// Vector instructions: auto, avx512, avx2, neon or portable
    #[arg(long, env = "NQUEENS_SIMD", default_value = "auto")]
    pub simd: Backend,
}

impl Caps {
    /// The highest values that the settings take.
    pub const HIGHEST: Self = Self {
        max_n: Size::MAX_EXHAUSTIVE.get(),
        max_list_n: Size::MAX_EXHAUSTIVE.get(),
        max_limit: 1_000_000_000,
        max_classic_n: Size::MAX_EXHAUSTIVE.get(),
        max_solve_n: 100_000_000,
        max_body: 1 << 30,
        memory: usize::MAX,
    };

    /// The caps of commands, which are limited only by the solver and the memory.
    pub const NONE: Self = Self { max_limit: usize::MAX, ..Self::HIGHEST };
}

impl SolverConfig {
    pub fn runner(&self) -> Runner {
        let threads = self.threads.try_into().expect("there is at least one");
        Runner::new().threads(threads).backend(self.simd)
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The cores that this process may use, within its affinity and its container's quota.
fn allowed_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn up_to(max: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=max as u64)
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let host = text.trim_start_matches('[').trim_end_matches(']');
    let found = match host.parse::<IpAddr>() {
        Ok(ip) => return Ok(SocketAddr::new(ip, default_port()?)),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        // A resolver would read a bare port number as an IPv4 address.
        Err(_) if text.parse::<u32>().is_ok() => Err(std::io::Error::other("it has no host")),
        Err(_) => (text, default_port()?).to_socket_addrs(),
    };
    let problem = |cause: &dyn std::fmt::Display| {
        format!("{cause}; expected an address such as 0.0.0.0:8080")
    };
    found.map_err(|error| problem(&error))?.min().ok_or_else(|| problem(&"no such host"))
}

fn default_port() -> Result<u16, String> {
    let port = std::env::var_os("PORT").unwrap_or_default();
    match port.to_string_lossy().trim() {
        "" => Ok(DEFAULT_PORT),
        port => port
            .parse()
            .map_err(|_| format!("PORT is {port:?}, which is not a port from 0 to 65535")),
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    let sensible = duration.filter(|duration| (Duration::from_millis(1)..=YEAR).contains(duration));
    sensible.ok_or_else(|| "expected a time from 1ms to a year, such as 30s or 2m".to_owned())
}

fn bytes<const MIN: u64, const MAX: u64>(text: &str) -> Result<usize, String> {
    let size = text.trim().parse::<ByteSize>().ok().filter(|size| (MIN..=MAX).contains(&size.0));
    size.and_then(|size| size.0.try_into().ok())
        .ok_or_else(|| format!("expected a size from {MIN} to {}, such as 8MiB", ByteSize(MAX)))
}

/// Gives the path a slash before each segment and none after. It goes into pages and headers
/// unescaped, so only plain characters are allowed.
fn base_path(text: &str) -> Result<String, String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    let segment = |segment: &str| match segment.bytes().all(is_plain)
        && !matches!(segment, "." | "..")
    {
        true => Ok(format!("/{segment}")),
        false => Err("expected a path such as /queens, of letters, digits and - . _ ~".to_owned()),
    };
    text.trim().split('/').filter(|segment| !segment.is_empty()).map(segment).collect()
}

fn origins(text: &str) -> Result<AllowOrigin, String> {
    let items = || text.split(',').map(str::trim).filter(|item| !item.is_empty());
    if items().any(|item| item == "*") {
        return Ok(AllowOrigin::any());
    }
    let origin = |item: &str| {
        // Browsers send an origin in lower case, without a slash or its scheme's own port, and it
        // must match exactly.
        let origin = item.trim_end_matches('/').to_ascii_lowercase();
        let own_port = if origin.starts_with("https:") { ":443" } else { ":80" };
        let origin = origin.strip_suffix(own_port).unwrap_or(&origin).to_owned();
        let is_host = |host: &str| !host.is_empty() && !host.contains(['/', '*']);
        let well_formed = origin.split_once("://").is_some_and(|(_, host)| is_host(host));
        match well_formed && origin.bytes().all(|byte| byte.is_ascii_graphic()) {
            true => Ok(origin.try_into().expect("it is printable")),
            false => Err(format!("{item:?} is not an origin such as https://example.com")),
        }
    };
    items().map(origin).collect::<Result<Vec<_>, _>>().map(AllowOrigin::list)
}

#[cfg(test)]
impl Config {
    /// The settings that these flags give, on any free port.
    pub fn from_flags(flags: &str) -> Self {
        use clap::FromArgMatches;
        let words =
            ["nqueens", "--bind", "127.0.0.1:0"].into_iter().chain(flags.split_whitespace());
        let matches = Self::augment_args(clap::Command::new("nqueens")).get_matches_from(words);
        Self::from_arg_matches(&matches).unwrap().within_memory()
    }
}

#[test]
fn the_two_timeouts_are_set_apart() {
    let seconds = |flags| {
        let config = Config::from_flags(flags);
        [config.timeout, config.idle_timeout].map(|time| time.as_secs())
    };
    assert_eq!(seconds(""), [30, 75]);
    assert_eq!(seconds("--timeout 5s"), [5, 75]);
    assert_eq!(seconds("--idle-timeout 2m"), [30, 120]);
}
