//! Puts the service under load on loopback and prints what happens. Reads /proc, so Linux only.
//!
//! ```sh
//! cargo bench --bench load                  # every scenario but the soak, in twenty minutes
//! cargo bench --bench load -- soak          # five minutes at ten times capacity
//! ```
//!
//! `NQUEENS_BIN` names another build to load. `NQUEENS_MAX_MEMORY` is passed on to it.

mod cgroups;
mod crowds;
mod pressure;
mod process;
mod queueing;
mod scenarios;
mod soak;
#[path = "../support/mod.rs"]
mod support;

const SCENARIOS: [(&str, fn()); 17] = [
    ("cold", scenarios::cold_requests),
    ("join", scenarios::beside_a_count),
    ("fairness", scenarios::small_beside_heavy),
    ("sharing", scenarios::identical_requests),
    ("stalled", crowds::stalled_readers),
    ("burst", crowds::burst),
    ("clients", queueing::many_clients),
    ("overload", queueing::equal_overload),
    ("mixed-overload", queueing::mixed_overload),
    ("overtaking", queueing::short_behind_long),
    ("deadlines", queueing::deadlines),
    ("cgroups", cgroups::within_limits),
    ("bulky", pressure::bulky_mix),
    ("junk", pressure::beside_junk),
    ("echo", pressure::large_echo),
    ("memory", scenarios::memory_by_size),
    ("soak", soak::run),
];

fn main() {
    rlimit::increase_nofile_limit(10_000).expect("room for the clients' connections");
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = SCENARIOS.map(|(name, _)| name);
    assert!(asked.iter().all(|name| names.contains(&name.as_str())), "the scenarios are {names:?}");
    for (name, run) in SCENARIOS {
        if asked.iter().any(|asked| asked == name) || (asked.is_empty() && name != "soak") {
            println!("{name}");
            run();
        }
    }
}
