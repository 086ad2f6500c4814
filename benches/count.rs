//! Times cold counts beside a textbook baseline and any peers, interleaved, with answers checked.
//!
//! ```sh
//! cargo bench --bench count
//! cargo bench --bench count -- --sizes 17,18 --simd avx512,avx2 --peer '../peer/count{n} 1'
//! cargo bench --bench count -- --sizes 19 --shards 64
//! cargo bench --bench count -- --sizes 24 --shards 100000 --sampled 200
//! ```

mod support;

use std::process::Command;

use clap::Parser;
use support::{BINARY, published, quantile, timed};

/// The baseline is timed at this size, to show how fast the machine is at the time.
const YARDSTICK_N: usize = 16;

#[derive(Parser)]
struct Options {
    #[arg(long, value_delimiter = ',', default_value = "14,15,16,17,18")]
    sizes: Vec<usize>,
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    simd: Vec<String>,
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    threads: Vec<usize>,
    /// A command that prints the count, with {n} standing for the size. May be repeated
    #[arg(long)]
    peer: Vec<String>,
    /// A command to time in place of the built-in baseline, in the same form
    #[arg(long)]
    baseline: Option<String>,
    #[arg(long, default_value = "3")]
    rounds: usize,
    /// Compare this many shards with each other and with one whole count, instead
    #[arg(long)]
    shards: Option<usize>,
    /// Time only this many of the shards, evenly spaced, and scale them up
    #[arg(long, requires = "shards")]
    sampled: Option<usize>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let Some(shards) = options.shards else { return compare_solvers(&options) };
    for &n in &options.sizes {
        match options.sampled {
            Some(sampled) => sample_shards(n, shards, sampled),
            None => compare_shards(n, shards, options.rounds),
        }
    }
}

impl Options {
    fn time_baseline(&self) -> f64 {
        let own = |command: &String| time_count(&words(command), YARDSTICK_N);
        self.baseline.as_ref().map_or_else(time_textbook, own)
    }
}

fn compare_solvers(options: &Options) {
    let mut solvers: Vec<(String, Vec<String>)> = Vec::new();
    for (simd, threads) in
        options.simd.iter().flat_map(|simd| options.threads.iter().map(move |t| (simd, t)))
    {
        let flags = format!("--simd {simd} --threads {threads}");
        solvers.push((format!("nqueens {flags}"), ours(&format!("count {{n}} {flags}"))));
    }
    solvers.extend(options.peer.iter().map(|peer| (peer.clone(), words(peer))));

    let mut baseline = Vec::new();
    let mut times = vec![vec![Vec::new(); solvers.len()]; options.sizes.len()];
    for _ in 0..options.rounds {
        baseline.push(options.time_baseline());
        for (&n, times) in options.sizes.iter().zip(&mut times) {
            solvers
                .iter()
                .zip(times)
                .for_each(|((_, command), times)| times.push(time_count(command, n)));
        }
    }

    println!(
        "The baseline at n = {YARDSTICK_N}: {:.3} s. Wall time over {} rounds.\n",
        quantile(&baseline, 0.0),
        options.rounds
    );
    println!("{:>3} {:>10} {:>10} {:>9}  solver", "n", "best s", "median s", "vs first");
    for (n, times) in options.sizes.iter().zip(&times) {
        let first = quantile(&times[0], 0.0);
        for ((name, _), times) in solvers.iter().zip(times) {
            let (best, median) = (quantile(times, 0.0), quantile(times, 0.5));
            println!("{n:>3} {best:>10.4} {median:>10.4} {:>8.2}×  {name}", best / first);
        }
    }
}

/// A shared machine changes speed from second to second. So each shard is timed between two runs
/// of one small count, and measured in units of that.
fn compare_shards(n: usize, shards: usize, rounds: usize) {
    let probe = || time_count(&ours("count {n} --threads 1"), YARDSTICK_N);
    let (mut totals, mut costs) = (Vec::new(), vec![Vec::new(); shards]);
    for _ in 0..rounds {
        let [apart, together] = [(); 2].map(|()| tempfile::tempdir().expect("a scratch folder"));
        let sharded = format!("count {n} --threads 1 --shards {shards}");
        let (mut before, mut total) = (probe(), 0.0);
        for (shard, costs) in costs.iter_mut().enumerate() {
            let command = ours_in(&format!("{sharded} --shard {shard} --out"), &apart);
            let (seconds, after) = (timed(|| run(&command, n)).1, probe());
            costs.push(seconds / (before + after));
            (before, total) = (after, total + seconds);
        }
        time_count(&ours_in("merge", &apart), n);
        let whole = time_count(&ours("count {n} --threads 1"), n);
        let in_one = time_count(&ours_in(&format!("{sharded} --out"), &together), n);
        totals.push([total / whole, in_one / whole]);
    }
    let costs: Vec<f64> = costs.iter().map(|costs| quantile(costs, 0.5)).collect();
    let mean = costs.iter().sum::<f64>() / shards as f64;
    let [apart, together] =
        [0, 1].map(|way| quantile(&Vec::from_iter(totals.iter().map(|total| total[way])), 0.5));
    println!("n = {n} in {shards} shards on one thread, median of {rounds} rounds");
    println!("  slowest shard / mean: {:.2}", quantile(&costs, 1.0) / mean);
    println!(
        "  all shards / unsharded: {together:.2} in one process, {apart:.2} in a process each"
    );
}

/// A sample has no answer to check, so the solutions that it scales up to are shown instead.
fn sample_shards(n: usize, shards: usize, sampled: usize) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut times = Vec::new();
    for shard in (0..sampled).map(|index| (2 * index + 1) * shards / (2 * sampled)) {
        let arguments = format!("count {n} --threads 1 --shards {shards} --shard {shard} --out");
        times.push(timed(|| run(&ours_in(&arguments, &folder), n)).1);
    }
    let files = std::fs::read_dir(&folder).expect("the folder is there").flatten();
    let sums = files.map(|file| {
        let text = std::fs::read(file.path()).expect("it was just written");
        let record: serde_json::Value = serde_json::from_slice(&text).expect("it is JSON");
        record["sum"].as_str().and_then(|sum| sum.parse::<f64>().ok()).expect("it has a sum")
    });
    let mean = times.iter().sum::<f64>() / sampled as f64;
    let (whole, solutions) =
        (mean * shards as f64, sums.sum::<f64>() * shards as f64 / sampled as f64);
    println!("n = {n}: {sampled} of {shards} shards on one thread");
    println!("  all of them: {whole:.0} s, for {solutions:.2e} solutions");
    let [quickest, slowest] = [0.0, 1.0].map(|end| quantile(&times, end) / mean);
    println!("  a shard: {mean:.2} s, from {quickest:.2} to {slowest:.2} times that");
}

fn ours_in(arguments: &str, folder: &tempfile::TempDir) -> Vec<String> {
    [ours(arguments), vec![folder.path().display().to_string()]].concat()
}

fn words(command: &str) -> Vec<String> {
    command.split_whitespace().map(str::to_owned).collect()
}

fn ours(arguments: &str) -> Vec<String> {
    [vec![BINARY.to_owned()], words(arguments)].concat()
}

fn run(command: &[String], n: usize) -> String {
    let command: Vec<String> =
        command.iter().map(|word| word.replace("{n}", &n.to_string())).collect();
    let output = Command::new(&command[0]).args(&command[1..]).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn time_count(command: &[String], n: usize) -> f64 {
    let (output, seconds) = timed(|| run(command, n));
    let expected = published(n).to_string();
    let mut numbers = output.split(|character: char| !character.is_ascii_digit());
    assert!(numbers.any(|number| number == expected), "{command:?} is wrong for n = {n}: {output}");
    seconds
}

/// Recursive bitmask backtracking, with the top queen in the left half of an even board.
fn time_textbook() -> f64 {
    fn completions(free_columns: u32, leftward: u32, rightward: u32, choices: u32) -> u64 {
        if free_columns == 0 {
            return 1;
        }
        let (mut untried, mut found) = (choices & free_columns & !(leftward | rightward), 0);
        while untried != 0 {
            let queen = untried & untried.wrapping_neg();
            untried ^= queen;
            found += completions(
                free_columns ^ queen,
                (leftward | queen) >> 1,
                (rightward | queen) << 1,
                !0,
            );
        }
        found
    }
    let n = std::hint::black_box(YARDSTICK_N);
    let (half, seconds) = timed(|| completions((1 << n) - 1, 0, 0, (1 << (n / 2)) - 1));
    assert_eq!(2 * half, published(n));
    seconds
}
