//! Thousands of clients at once.

use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::task::JoinSet;

use crate::process::Service;
use crate::scenarios::report;
use crate::support::{quantile, timed};

const READERS: usize = 4_000;

/// Readers arrive this many at a time, each group once the last has its status lines.
const GROUP: usize = 50;

fn status(stream: &TcpStream) -> Option<u16> {
    let mut line = [0; 12];
    stream.peek(&mut line).ok()?;
    str::from_utf8(&line[9..]).ok()?.parse().ok()
}

pub fn stalled_readers() {
    for (threads, coding) in [(2, "identity"), (2, "gzip"), (16, "identity"), (16, "gzip")] {
        let service = Service::start(&format!("--threads {threads} --timeout 10m"));
        let request = format!("GET /solutions/14 HTTP/1.1\r\nAccept-Encoding: {coding}\r\n\r\n");
        let (mut readers, mut small, mut refused) = (Vec::new(), Vec::new(), 0);
        while readers.len() < READERS {
            let group = Vec::from_iter((0..GROUP).map(|_| service.send(&request)));
            small
                .push(service.time(&format!("/puzzle/9?seed={}", small.len()), None, "solution").1);
            let before = readers.len();
            readers.extend(group.into_iter().filter(|reader| status(reader) == Some(200)));
            refused += before + GROUP - readers.len();
        }
        while service.metric("jobs_running") + service.metric("jobs_waiting") > 0 {
            sleep(Duration::from_millis(100));
        }
        println!(
            "  {} stalled on {threads} threads, {coding}: peak {:.0} MB, and {:.0} MB queued in the \
            kernel; {refused} refused, {} shed",
            readers.len(),
            service.memory("VmHWM"),
            service.queued_in_kernel(),
            service.metric("clients_shed_total"),
        );
        report("  small requests meanwhile", &small);
    }
}

pub fn burst() {
    let service = Service::start("");
    let (statuses, seconds) = timed(|| {
        let ask = |seed| service.begin(&format!("/solve/8?seed={seed}"));
        Vec::from_iter(Vec::from_iter((0..1_000).map(ask)).iter().map(status))
    });
    let good = statuses.iter().filter(|&&status| status == Some(200)).count();
    println!("  1,000 different requests at once: {good} answered, in {seconds:.2} s");

    let rounds = [(); 5].map(|()| [50, 1_000].map(good_answers_a_second));
    let [few, many] = [0, 1].map(|which| quantile(&rounds.map(|round| round[which]), 0.5));
    println!(
        "  good answers a second: {few:.0} at 50 connections, {many:.0} at 1,000: {:.2}×",
        many / few
    );
}

/// Each connection asks for one new seed after another.
fn good_answers_a_second(connections: u64) -> f64 {
    const LENGTH: Duration = Duration::from_secs(3);
    let service = Service::start("");
    let streams = Vec::from_iter((0..connections).map(|_| service.send("")));
    let start = Instant::now();
    let client = async move |(index, stream): (u64, TcpStream)| -> std::io::Result<u32> {
        stream.set_nonblocking(true)?;
        let (mut stream, mut good) = (BufReader::new(tokio::net::TcpStream::from_std(stream)?), 0);
        for seed in (index << 32..).take_while(|_| start.elapsed() < LENGTH) {
            stream
                .write_all(format!("GET /solve/8?seed={seed} HTTP/1.1\r\n\r\n").as_bytes())
                .await?;
            // No answer has a brace before its last byte.
            let mut response = Vec::new();
            (&mut stream).take(2_000).read_until(b'}', &mut response).await?;
            good += u32::from(String::from_utf8_lossy(&response).contains(r#""solvable":true"#));
        }
        Ok(good)
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build();
    // A task each. Joined in one, a thousand futures would use up tokio's budget on every poll.
    let clients = (0..).zip(streams).map(|connection| async move { client(connection).await });
    let counts = runtime
        .expect("a runtime")
        .block_on(async { JoinSet::from_iter(clients).join_all().await });
    let good: u32 = counts.into_iter().map(|good| good.expect("no connection breaks")).sum();
    f64::from(good) / start.elapsed().as_secs_f64()
}
