//! `nqueens health`: a readiness probe for an image that has no curl.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(2);

pub fn run(mut address: SocketAddr) -> Result<(), String> {
    if address.ip().is_unspecified() {
        // A service on `::` listens on IPv4 too, and there may be no IPv6 loopback.
        address = (Ipv4Addr::LOCALHOST, address.port()).into();
    }
    let status =
        status_line(address).map_err(|error| format!("no answer from {address}: {error}"))?;
    match status.split(' ').nth(1) {
        Some("200") => Ok(()),
        _ => Err(format!("{address} is not ready: it answered {:?}", status.trim())),
    }
}

fn status_line(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(
        format!("GET /readyz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut line = String::new();
    BufReader::new(stream.take(1024)).read_line(&mut line)?;
    Ok(line)
}
