//! One allowance for everything bulky: large bodies, huge boards and their answers.
//!
//! Small requests never draw on it, so they are served even when it is used up.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Failure;
use super::cores::acquire;

const KIB: usize = 1024;
const MIN_ALLOWANCE: usize = 64 << 20;

/// What a request may hold without a reservation.
const FREE: usize = 32 * KIB;

pub struct Memory {
    kib: Arc<Semaphore>,
    allowance: usize,
}

/// Part of the allowance, given back on drop.
#[derive(Default)]
pub struct Reservation(Option<OwnedSemaphorePermit>);

impl Memory {
    pub fn new(max_body: usize) -> Self {
        let allowance = MIN_ALLOWANCE.max(2 * max_body);
        Self { kib: Arc::new(Semaphore::new(allowance / KIB)), allowance }
    }

    /// Waits until `bytes` are free. Who needs more than there is gets all of it.
    pub async fn reserve(&self, bytes: usize) -> Reservation {
        match kib_for(bytes.min(self.allowance)) {
            0 => Reservation(None),
            kib => Reservation(Some(acquire(&self.kib, kib as u32).await)),
        }
    }

    /// Grows a reservation to `bytes` at once or not at all: two that waited could wait for ever.
    pub fn grow(&self, reservation: &mut Reservation, bytes: usize) -> Result<(), Failure> {
        let lacking = kib_for(bytes).saturating_sub(reservation.kib());
        if lacking > 0 {
            let more = self
                .kib
                .clone()
                .try_acquire_many_owned(lacking as u32)
                .or(Err(Failure::Overloaded))?;
            match &mut reservation.0 {
                Some(held) => held.merge(more),
                None => reservation.0 = Some(more),
            }
        }
        Ok(())
    }
}

impl Reservation {
    pub fn shrink_to(&mut self, bytes: usize) {
        let spare = self.kib().saturating_sub(kib_for(bytes));
        drop(self.0.as_mut().and_then(|held| held.split(spare)));
    }

    fn kib(&self) -> usize {
        self.0.as_ref().map_or(0, OwnedSemaphorePermit::num_permits)
    }
}

fn kib_for(bytes: usize) -> usize {
    bytes.saturating_sub(FREE).div_ceil(KIB)
}
