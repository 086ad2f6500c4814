//! Computes each answer once. Finished answers are cached, and identical requests share a
//! computation that is under way, which is called a flight.

use std::collections::HashMap;
use std::hash::Hash;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};

use super::job::Status;
use super::stats::Stats;
use crate::api::Problem;

/// What the cache itself spends on an entry, roughly.
const ENTRY_OVERHEAD: usize = 256;

/// Anything heavier is not kept: it would push out many small answers, which are worth more.
const MAX_CACHED: usize = 256 << 10;

/// What a key and a value each hold on the heap.
pub type Weigh<K, V> = (fn(&K) -> usize, fn(&V) -> usize);

type Work<V> = BoxFuture<'static, Result<V, Problem>>;

pub struct Cache<K, V>(Arc<Inner<K, V>>);

struct Inner<K, V> {
    cache: Option<moka::sync::Cache<K, Result<V, Problem>>>,
    weigh: Weigh<K, V>,
    flights: Mutex<HashMap<K, WeakFlight<V>>>,
    stats: Arc<Stats>,
}

/// The reference is weak, so that a computation lives exactly as long as someone waits for it.
type WeakFlight<V> = (Option<WeakShared<Work<V>>>, Arc<Status>);

/// A share in one computation, which stops when the last share is dropped.
pub struct Flight<V> {
    pub answer: Shared<Work<V>>,
    pub status: Arc<Status>,
}

impl<K: Clone + Hash + Eq + Send + Sync + 'static, V: Clone + Send + Sync + 'static> Cache<K, V> {
    pub fn new(bytes: usize, weigh: Weigh<K, V>, stats: Arc<Stats>) -> Self {
        let weigher = move |key: &K, value: &_| weight(weigh, key, value) as u32;
        let cache = moka::sync::Cache::builder().max_capacity(bytes as u64).weigher(weigher);
        let cache = (bytes > 0).then(|| cache.build());
        Self(Arc::new(Inner { cache, weigh, flights: Mutex::default(), stats }))
    }

    pub fn get(&self, key: &K) -> Option<Result<V, Problem>> {
        let cache = self.0.cache.as_ref().filter(|_| self.0.weigh.0(key) <= MAX_CACHED)?;
        let (value, stats) = (cache.get(key), &self.0.stats);
        if value.is_some() { &stats.cache_hits } else { &stats.cache_misses }.inc();
        value
    }

    pub fn insert(&self, key: K, outcome: Result<V, Problem>) {
        if let Some(cache) = &self.0.cache
            && weight(self.0.weigh, &key, &outcome) <= MAX_CACHED
        {
            cache.insert(key, outcome);
        }
    }

    pub fn cached_bytes(&self) -> usize {
        let cache = self.0.cache.as_ref().inspect(|cache| cache.run_pending_tasks());
        cache.map_or(0, |cache| cache.weighted_size()) as usize
    }

    /// Joins the computation of `key`, which `start` begins if there is none. A refusal is as
    /// repeatable as an answer, so it is cached too, but a failure of the service is not.
    pub fn join<F>(&self, key: K, start: impl FnOnce(Arc<Status>) -> F) -> Flight<V>
    where
        F: Future<Output = Result<V, Problem>> + Send + 'static,
    {
        let status = Arc::<Status>::default();
        // So large a key is not shared, since even comparing it would take long.
        if self.0.weigh.0(&key) > MAX_CACHED {
            return Flight { answer: contained(start(status.clone())).boxed().shared(), status };
        }
        let mut flights = self.0.flights.lock().expect("joining does not panic");
        if let Some((answer, status)) = flights.get(&key)
            && let Some(answer) = answer.as_ref().and_then(WeakShared::upgrade)
        {
            self.0.stats.shared.inc();
            return Flight { answer, status: status.clone() };
        }
        let work = contained(start(status.clone()));
        let guard = FlightGuard { inner: self.0.clone(), key: key.clone(), status: status.clone() };
        let keep = move |outcome: &Result<V, Problem>| {
            let FlightGuard { inner, key, .. } = &guard;
            if !outcome.as_ref().is_err_and(|problem| problem.kind().0 >= 500) {
                Self(inner.clone()).insert(key.clone(), outcome.clone());
            }
        };
        let answer = work.inspect(keep).boxed().shared();
        flights.insert(key, (answer.downgrade(), status.clone()));
        Flight { answer, status }
    }
}

/// Turns a panic into a problem. The panic hook has already logged the cause.
pub async fn contained<T>(work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or(Err(Problem::Internal))
}

fn weight<K, V>((of_key, of_value): Weigh<K, V>, key: &K, value: &Result<V, Problem>) -> usize {
    ENTRY_OVERHEAD + size_of::<(K, V)>() + of_key(key) + value.as_ref().map_or(0, of_value)
}

/// Takes a flight off the list when it ends, however it ends.
struct FlightGuard<K: Hash + Eq, V> {
    inner: Arc<Inner<K, V>>,
    key: K,
    status: Arc<Status>,
}

impl<K: Hash + Eq, V> Drop for FlightGuard<K, V> {
    fn drop(&mut self) {
        let mut flights = self.inner.flights.lock().expect("joining does not panic");
        // A new flight may have taken the key while this one was being dropped.
        if flights.get(&self.key).is_some_and(|(_, status)| Arc::ptr_eq(status, &self.status)) {
            flights.remove(&self.key);
        }
    }
}
