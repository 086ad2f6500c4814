//! Receives a body, within the cap on its size, the timeout and the memory allowance.

use axum::body::Body;
use http_body::Body as _;
use http_body_util::BodyExt;
use tokio::time::timeout;

use super::App;
use crate::api::Problem;
use crate::engine::Reservation;

impl App {
    pub(super) async fn receive(
        &self,
        body: Body,
        reservation: &mut Reservation,
    ) -> Result<Vec<u8>, Problem> {
        let arrival = timeout(self.config.timeout, self.collect(body, reservation));
        arrival.await.unwrap_or(Err(Problem::SlowBody(self.config.timeout)))
    }

    async fn collect(
        &self,
        mut body: Body,
        reservation: &mut Reservation,
    ) -> Result<Vec<u8>, Problem> {
        let (cap, mut bytes) = (self.config.caps.on_body(), Vec::new());
        loop {
            // The size hint is the rest of the Content-Length, so most refusals come before any byte.
            let at_least = bytes.len() as u128 + u128::from(body.size_hint().lower());
            if at_least > cap.max as u128 {
                return Err(Problem::BodyTooLarge { max: cap.max, advice: cap.advice(at_least) });
            }
            let frame = tokio::select! {
                biased;
                frame = body.frame() => frame,
                () = self.engine.memory.clone().wanted_back(), if !reservation.is_empty() => {
                    self.engine.stats.clients_shed.add_one();
                    return Err(Problem::StalledBody);
                }
            };
            let data = match frame {
                None => return Ok(bytes),
                Some(Ok(frame)) => frame.into_data().unwrap_or_default(),
                Some(Err(error)) => {
                    return Err(Problem::InvalidPosition(format!("the body broke off: {error}")));
                }
            };
            // What has just arrived is not yet counted, so it must not wait long.
            if reservation.grow_to(bytes.len() + data.len(), Reservation::BRIEFLY).await.is_err() {
                self.engine.stats.shed.add_one();
                return Err(Problem::Overloaded);
            }
            bytes.extend_from_slice(&data);
        }
    }
}
