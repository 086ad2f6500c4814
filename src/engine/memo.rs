//! Computes each answer once: from the cache, or together with whoever asked first.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use moka::sync::Cache;

use super::{Failure, Stats, contained};
use crate::solver::Progress;

/// What the cache itself spends on an entry, roughly.
const ENTRY_OVERHEAD: usize = 256;

/// Anything heavier is not kept: it would push out many small answers, which are worth more.
pub const MAX_CACHED: usize = 256 << 10;

/// Something that the cache can hold.
pub trait Weigh: Clone + Send + Sync + 'static {
    fn heap_bytes(&self) -> usize;
}

type Work<V> = BoxFuture<'static, Result<V, Failure>>;

pub struct Memo<K, V>(Arc<Inner<K, V>>);

struct Inner<K, V> {
    cache: Option<Cache<K, V>>,
    flights: Mutex<HashMap<K, WeakFlight<V>>>,
    stats: Arc<Stats>,
}

/// Weak, so that a computation lives exactly as long as someone waits for it.
type WeakFlight<V> = (Option<WeakShared<Work<V>>>, Arc<Progress>);

/// A share in one computation, which stops when the last share is dropped.
pub struct Flight<V> {
    pub answer: Shared<Work<V>>,
    pub progress: Arc<Progress>,
}

impl<K: Weigh + Hash + Eq, V: Weigh> Memo<K, V> {
    pub fn new(bytes: usize, stats: Arc<Stats>) -> Self {
        let cache = Cache::builder()
            .max_capacity(bytes as u64)
            .weigher(|key, value| weight(key, value) as u32);
        Self(Arc::new(Inner {
            cache: (bytes > 0).then(|| cache.build()),
            flights: Mutex::default(),
            stats,
        }))
    }

    pub fn cached(&self, key: &K) -> Option<V> {
        let (value, stats) = (
            self.0.cache.as_ref().filter(|_| key.heap_bytes() <= MAX_CACHED)?.get(key),
            &self.0.stats,
        );
        if value.is_some() { &stats.cache_hits } else { &stats.cache_misses }.add_one();
        value
    }

    pub fn cached_bytes(&self) -> u64 {
        let cache = self.0.cache.as_ref().inspect(|cache| cache.run_pending_tasks());
        cache.map_or(0, Cache::weighted_size)
    }

    /// Joins the computation of `key`, which `start` begins if there is none. Only an answer is
    /// cached, never a failure.
    pub fn join<F>(&self, key: K, start: impl FnOnce(Arc<Progress>) -> F) -> Flight<V>
    where
        F: Future<Output = Result<V, Failure>> + Send + 'static,
    {
        // Even comparing such a key would take long.
        if key.heap_bytes() > MAX_CACHED {
            let progress = Arc::<Progress>::default();
            return Flight {
                answer: contained(start(progress.clone())).boxed().shared(),
                progress,
            };
        }
        let mut flights = self.0.flights.lock().expect("joining does not panic");
        if let Some((answer, progress)) = flights.get(&key)
            && let Some(answer) = answer.as_ref().and_then(WeakShared::upgrade)
        {
            self.0.stats.shared.add_one();
            return Flight { answer, progress: progress.clone() };
        }
        let progress = Arc::<Progress>::default();
        let work = contained(start(progress.clone()));
        let landing =
            Landing { memo: self.0.clone(), key: key.clone(), progress: progress.clone() };
        let answer =
            async move { work.await.inspect(|value| landing.keep(value)) }.boxed().shared();
        flights.insert(key, (answer.downgrade(), progress.clone()));
        Flight { answer, progress }
    }
}

fn weight<K: Weigh, V: Weigh>(key: &K, value: &V) -> usize {
    ENTRY_OVERHEAD + size_of::<(K, V)>() + key.heap_bytes() + value.heap_bytes()
}

/// Takes a flight off the list when it ends, however it ends.
struct Landing<K: Hash + Eq, V> {
    memo: Arc<Inner<K, V>>,
    key: K,
    progress: Arc<Progress>,
}

impl<K: Weigh + Hash + Eq, V: Weigh> Landing<K, V> {
    fn keep(&self, value: &V) {
        if let Some(cache) =
            self.memo.cache.as_ref().filter(|_| weight(&self.key, value) <= MAX_CACHED)
        {
            cache.insert(self.key.clone(), value.clone());
        }
    }
}

impl<K: Hash + Eq, V> Drop for Landing<K, V> {
    fn drop(&mut self) {
        let mut flights = self.memo.flights.lock().expect("joining does not panic");
        // A new flight may have taken the key while this one was being dropped.
        if flights.get(&self.key).is_some_and(|(_, progress)| Arc::ptr_eq(progress, &self.progress))
        {
            flights.remove(&self.key);
        }
    }
}
