//! Faults that no request can cause, injected through routes of the test's own.

use std::future::pending;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::Server;
use crate::config::Config;
use crate::http::{self, App};

async fn fault() -> String {
    panic!("an injected fault")
}

#[tokio::test]
async fn a_panic_is_one_500_and_leaks_no_permit() {
    let in_solver =
        async |State(app): State<Arc<App>>| app.engine.request(|on| on.spawn(fault())).await;
    let config = Config::from_flags("--threads 1 --max-jobs 1 --cache-size 0");
    let app = App::new(config, Default::default());
    let routes = http::routes(&app.config)
        .route("/in-solver", get(in_solver))
        .route("/in-handler", get(fault));
    let server = Server::bind(http::service(routes, app.clone()), app).unwrap();
    let address = server.address().unwrap();
    tokio::spawn(server.run(pending()));
    let fetch = async |path: &str| {
        let (mut stream, mut response) =
            (TcpStream::connect(address).await.unwrap(), String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await.unwrap();
        stream.read_to_string(&mut response).await.unwrap();
        response
    };

    for path in ["/in-solver", "/in-solver", "/in-handler"] {
        let response = fetch(path).await;
        for part in [
            "500 Internal",
            "problem+json",
            "access-control-allow-origin: *",
            r#""code":"internal""#,
        ] {
            assert!(response.contains(part), "{response}");
        }
        assert!(fetch("/count/8").await.ends_with(r#"{"n":8,"count":92}"#));
    }
}
