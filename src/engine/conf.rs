//! The Spark settings that change what the engine does.

use std::collections::BTreeMap;

use super::Failure;
use super::master::{self, Master};
use crate::trace::Scenario;

/// What `local[*]` means, unless `spark.driver.cores` says otherwise.
const DEFAULT_CORES: u32 = 2;
const DEFAULT_HEAP: u64 = 1 << 30;
/// The part of the heap that Spark keeps for itself.
const RESERVED_MEMORY: u64 = 300 << 20;
const DEFAULT_MEMORY_FRACTION: f64 = 0.6;
const DEFAULT_MAX_FAILURES: u32 = 4;
const DEFAULT_MAX_STAGE_ATTEMPTS: u32 = 4;
const DEFAULT_LOCALITY_WAIT: u64 = 3000;

#[derive(Clone, Debug)]
pub struct Conf {
    pub app_name: String,
    pub master: String,
    /// Whether executors are processes of their own. If not, the driver is the only one.
    pub is_cluster: bool,
    pub executors: u32,
    /// Of each executor, as is `storage_memory`.
    pub cores: u32,
    /// How often a task may fail before its job does.
    pub max_failures: u32,
    /// How many fetch failures in a row fail a stage's job.
    pub max_stage_attempts: u32,
    /// How many milliseconds a task waits for the executor that has its input.
    pub locality_wait: u64,
    /// `spark.default.parallelism`, if it is set.
    pub parallelism: Option<u32>,
    /// The bytes that cached blocks may take.
    pub storage_memory: u64,
    pub take_initial_partitions: u32,
    pub take_scale_up_factor: u32,
    pub overwrite_output: bool,
    pub checkpoint_dir: Option<String>,
}

impl Conf {
    pub fn new(settings: &BTreeMap<String, String>) -> Result<Conf, Failure> {
        let required = |key: &str, what: &str| {
            settings
                .get(key)
                .cloned()
                .ok_or_else(|| Failure::spark(format!("{what} must be set in your configuration")))
        };
        let master = required("spark.master", "A master URL")?;
        let app_name = required("spark.app.name", "An application name")?;
        let count = |key| read(settings, key, "int", |text| text.parse::<u32>().ok());
        let bytes = |key| read(settings, key, "a size such as 512m", parse_bytes);
        let kind = Master::parse(&master, count("spark.driver.cores")?.unwrap_or(DEFAULT_CORES))?;
        let is_cluster = matches!(kind, Master::Cluster { .. });
        let heap =
            if is_cluster { executor_heap(settings)? } else { bytes("spark.driver.memory")?.unwrap_or(DEFAULT_HEAP) };
        let ((executors, cores), max_failures) = match kind {
            Master::Local { threads, max_failures } => ((1, threads), max_failures),
            Master::Cluster { workers, cores, mebibytes } => (
                master::executors((workers, cores, mebibytes), count("spark.executor.cores")?, heap)?,
                count("spark.task.maxFailures")?.unwrap_or(DEFAULT_MAX_FAILURES),
            ),
        };
        let heap = bytes("spark.testing.memory")?.unwrap_or(heap);
        let wait = |key| read(settings, key, "a time such as 3s", parse_milliseconds);
        let reserved = bytes("spark.testing.reservedMemory")?.unwrap_or(RESERVED_MEMORY);
        let fraction = read(settings, "spark.memory.fraction", "double", |text| text.parse::<f64>().ok())?;
        Ok(Conf {
            app_name,
            master,
            is_cluster,
            executors,
            cores,
            max_failures,
            max_stage_attempts: count("spark.stage.maxConsecutiveAttempts")?.unwrap_or(DEFAULT_MAX_STAGE_ATTEMPTS),
            locality_wait: wait("spark.locality.wait.process")?
                .or(wait("spark.locality.wait")?)
                .unwrap_or(DEFAULT_LOCALITY_WAIT),
            parallelism: count("spark.default.parallelism")?,
            storage_memory: (heap.saturating_sub(reserved) as f64 * fraction.unwrap_or(DEFAULT_MEMORY_FRACTION)) as u64,
            take_initial_partitions: count("spark.rdd.limit.initialNumPartitions")?.unwrap_or(1).max(1),
            take_scale_up_factor: count("spark.rdd.limit.scaleUpFactor")?.unwrap_or(4).max(2),
            overwrite_output: settings.get("spark.hadoop.validateOutputSpecs").is_some_and(|value| value == "false"),
            checkpoint_dir: settings.get("spark.checkpoint.dir").cloned(),
        })
    }

    /// Puts the scenario's cluster in place of the program's own master. Faults need a cluster, so they get one.
    pub fn follow(scenario: &Scenario, settings: &mut BTreeMap<String, String>) -> Result<(), Failure> {
        let has_own = settings.get("spark.master").is_some_and(|master| master.starts_with("local-cluster["));
        let (executors, cores) = match scenario.cluster {
            Some(cluster) => (cluster.executors, cluster.cores),
            None if scenario.faults.is_empty() || has_own => return Ok(()),
            None => (DEFAULT_CORES, 1),
        };
        let mebibytes = executor_heap(settings)? >> 20;
        settings.remove("spark.executor.cores");
        settings.insert("spark.master".to_owned(), format!("local-cluster[{executors},{cores},{mebibytes}]"));
        Ok(())
    }

    pub fn slots(&self) -> u32 {
        self.executors.saturating_mul(self.cores)
    }

    pub fn default_parallelism(&self) -> u32 {
        self.parallelism.unwrap_or(self.slots().max(if self.is_cluster { 2 } else { 1 }))
    }
}

/// A bare number is in mebibytes here.
fn executor_heap(settings: &BTreeMap<String, String>) -> Result<u64, Failure> {
    let parse = |text: &str| text.parse::<u32>().map(|number| u64::from(number) << 20).ok().or(parse_bytes(text));
    Ok(read(settings, "spark.executor.memory", "a size such as 512m", parse)?.unwrap_or(DEFAULT_HEAP))
}

fn parse_milliseconds(text: &str) -> Option<u64> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let units = [("", 1), ("ms", 1), ("s", 1000), ("m", 60_000), ("min", 60_000), ("h", 3_600_000), ("d", 86_400_000)];
    digits.parse::<u64>().ok()?.checked_mul(units.iter().find(|(unit, _)| *unit == &text[digits.len()..])?.1)
}

fn read<T>(
    settings: &BTreeMap<String, String>,
    key: &str,
    kind: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Failure> {
    let invalid = |text| Failure::illegal_argument(format!("{key} should be {kind}, but was {text}"));
    settings.get(key).map(|text| parse(text.trim()).ok_or_else(|| invalid(text))).transpose()
}

fn parse_bytes(text: &str) -> Option<u64> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let power = ["", "k", "m", "g", "t"].iter().position(|unit| *unit == text[digits.len()..].trim_end_matches('b'))?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power))
}
