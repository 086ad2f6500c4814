use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use super::{eventually, nqueens};

const PATIENCE: Duration = Duration::from_secs(60);

/// A running service, killed on drop.
pub struct Service {
    pub process: Child,
    pub address: String,
    log: Arc<Mutex<String>>,
    agent: ureq::Agent,
}

pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Service {
    pub fn start(flags: &str) -> Self {
        Self::spawn(nqueens(flags).env("NQUEENS_BIND", "127.0.0.1:0"))
    }

    pub fn spawn(command: &mut Command) -> Self {
        // A macOS terminal allows 256 files, and the tests together open more.
        rlimit::increase_nofile_limit(2_048).unwrap();
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let service = Self::adopt(process, lines.next().expect("the service did not start"));
        let log = service.log.clone();
        std::thread::spawn(move || lines.for_each(|line| *log.lock().unwrap() += &(line + "\n")));
        service
    }

    /// A process that has logged this first line.
    pub fn adopt(process: Child, first: String) -> Self {
        let address =
            first.split("http://").nth(1).unwrap().split([' ', '"']).next().unwrap().to_owned();
        let log = Arc::new(Mutex::new(first + "\n"));
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).max_idle_connections(0).build().into();
        Self { process, address, log, agent }
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Response {
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let response = match method {
            "POST" => self.agent.run(request.body(body).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        };
        let (head, body) = response.unwrap().into_parts();
        let body = body.into_with_config().read_to_vec().unwrap();
        Response { status: head.status.as_u16(), headers: head.headers, body }
    }

    pub fn get(&self, path: &str) -> Response {
        self.get_with(path, &[])
    }

    pub fn get_with(&self, path: &str, headers: &[(&str, &str)]) -> Response {
        self.request("GET", path, headers, b"")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Response {
        self.request("POST", path, &[], body.as_ref())
    }

    /// The body of a 200.
    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        let response = self.get(path);
        assert_eq!(response.status, 200, "{path}: {}", response.text());
        response.json()
    }

    /// A connection on which these bytes have been sent and nothing read.
    pub fn send(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    pub fn begin(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n"))
    }

    /// A connection that waits for a long count. Progress events begin once it has been admitted.
    pub fn admitted_count(&self, n: usize) -> TcpStream {
        let headers = "Host: test\r\nAccept: text/event-stream";
        let stream = self.send(&format!("GET /count/{n} HTTP/1.1\r\n{headers}\r\n\r\n"));
        stream.peek(&mut [0]).unwrap();
        stream
    }

    pub fn metric(&self, name: &str) -> u64 {
        let metrics = self.get("/metrics").text();
        let value = metrics.lines().find_map(|line| line.strip_prefix(&format!("nqueens_{name} ")));
        value.unwrap_or_else(|| panic!("no {name} in {metrics}")).parse().unwrap()
    }

    #[track_caller]
    pub fn await_jobs(&self, jobs: u64) {
        eventually(|| self.metric("jobs_running") + self.metric("jobs_waiting") == jobs);
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// Checks all that every error has in common, and returns its body.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.json();
        assert_eq!((self.status, problem["code"].as_str()), (status, Some(code)), "{problem}");
        assert_eq!(problem["status"], status);
        assert!(problem["title"].is_string() && problem["detail"].is_string());
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        assert_eq!(self.header("access-control-allow-origin"), Some("*"));
        assert_eq!((self.header("cache-control"), self.header("etag")), (Some("no-store"), None));
        problem
    }
}
