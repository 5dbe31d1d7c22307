//! Figures for Prometheus.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) struct Metrics {
    registry: Registry,
    /// By the route's pattern and the status. A player's id is never a label.
    pub(crate) requests: Family<[(&'static str, String); 2], Counter>,
    pub(crate) call_seconds: Histogram,
    pub(crate) batch_size: Histogram,
    pub(crate) database_failures: Counter,
    pub(crate) catalog_version: Gauge,
    pub(crate) streams: Gauge,
}

fn added<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut registry = Registry::with_prefix("tradepost");
        let (all, doubling) =
            (&mut registry, |first, count| Histogram::new(exponential_buckets(first, 2.0, count)));
        Self {
            requests: added(all, "requests", "Requests that were answered", Family::default()),
            call_seconds: added(all, "call_seconds", "How long calls took", doubling(0.0005, 16)),
            batch_size: added(
                all,
                "batch_size",
                "The requests in each transaction",
                doubling(1.0, 8),
            ),
            database_failures: added(
                all,
                "database_failures",
                "Times that the database has failed",
                Counter::default(),
            ),
            catalog_version: added(
                all,
                "catalog_version",
                "The version in force",
                Gauge::default(),
            ),
            streams: added(all, "streams", "Open streams of events", Gauge::default()),
            registry,
        }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}
