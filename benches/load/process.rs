//! A service process to load, and what the kernel says of it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::support::{BINARY, timed};

pub struct Service {
    process: Child,
    address: String,
    agent: ureq::Agent,
}

fn binary() -> OsString {
    std::env::var_os("NQUEENS_BIN").unwrap_or(BINARY.into())
}

impl Service {
    pub fn start(flags: &str) -> Self {
        Self::spawn(Command::new(binary()), flags)
    }

    /// The same in a cgroup, which the process joins before the service looks for its limit.
    pub fn start_in(cgroup: &Path, flags: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"echo $$ >"$0/cgroup.procs" && exec "$@""#]).arg(cgroup).arg(binary());
        Self::spawn(shell, flags)
    }

    fn spawn(mut command: Command, flags: &str) -> Self {
        command.args(["--bind", "127.0.0.1:0"]).args(flags.split_whitespace());
        command
            .env_remove("NQUEENS_BIN")
            .env("RUST_LOG", "warn,nqueens::cli=info")
            .stdout(Stdio::piped());
        let mut process = command.spawn().expect("the service starts");
        let mut log =
            BufReader::new(process.stdout.take().expect("piped")).lines().map_while(Result::ok);
        let first = log.next().expect("a start-up line");
        let address = first.split("http://").nth(1).and_then(|rest| rest.split(' ').next());
        std::thread::spawn(move || log.for_each(|line| eprintln!("{line}")));
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { process, address: address.expect("an address").to_owned(), agent }
    }

    /// The status and body of a GET, or of a POST if there is a body to send.
    pub fn fetch(&self, path: &str, body: Option<&[u8]>) -> Result<(u16, Vec<u8>), ureq::Error> {
        let url = format!("http://{}{path}", self.address);
        let response = match body {
            Some(body) => self.agent.post(url).send(body),
            None => self.agent.get(url).call(),
        }?;
        Ok((response.status().as_u16(), response.into_body().into_with_config().read_to_vec()?))
    }

    /// The body of a successful request that contains `expected`, and the milliseconds it took.
    pub fn time(&self, path: &str, body: Option<&[u8]>, expected: &str) -> (String, f64) {
        let (response, seconds) = timed(|| self.fetch(path, body));
        let (status, body) = response.expect("an answer");
        let body = String::from_utf8(body).expect("text");
        assert!(status == 200 && body.contains(expected), "{path}: {status} {body:.200}");
        (body, seconds * 1000.0)
    }

    /// Sends a request and reads nothing.
    pub fn begin(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: load\r\n\r\n"))
    }

    pub fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).expect("a connection");
        stream.write_all(request.as_bytes()).expect("a request is sent");
        stream
    }

    /// CPU seconds so far, from the scheduler's count for each thread that is still alive.
    pub fn cpu(&self) -> f64 {
        let threads =
            std::fs::read_dir(format!("/proc/{}/task", self.process.id())).expect("/proc");
        let nanos = threads.filter_map(|thread| {
            let stats = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
            stats.split(' ').next()?.parse::<f64>().ok()
        });
        nanos.sum::<f64>() / 1e9
    }

    /// Resident memory in MB: `VmRSS` for now, `VmHWM` for the peak.
    pub fn memory(&self, field: &str) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).expect("/proc");
        let line = status.lines().find(|line| line.starts_with(field));
        let kib: Option<f64> = line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok());
        kib.expect("a size") * 1024.0 / 1e6
    }

    /// MB that the service has written and its clients have not yet taken.
    pub fn queued_in_kernel(&self) -> f64 {
        let port: Option<u16> = self.address.rsplit(':').next().and_then(|port| port.parse().ok());
        let local = format!(":{:04X}", port.expect("a port"));
        let sockets = std::fs::read_to_string("/proc/net/tcp").expect("/proc");
        let queues = sockets.lines().filter_map(|socket| {
            let fields = Vec::from_iter(socket.split_whitespace());
            let (unsent, _unread) =
                fields[4].split_once(':').filter(|_| fields[1].ends_with(&local))?;
            u64::from_str_radix(unsent, 16).ok()
        });
        queues.sum::<u64>() as f64 / 1e6
    }

    pub fn metric(&self, name: &str) -> u64 {
        let (metrics, name) = (self.time("/metrics", None, "").0, format!("nqueens_{name} "));
        metrics.lines().find_map(|line| line.strip_prefix(&name)?.parse().ok()).unwrap_or(0)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
