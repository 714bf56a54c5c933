//! The Spark settings that change what the engine does.

use std::collections::BTreeMap;

use super::Failure;
use crate::trace::{Diagnostic, DiagnosticKind};

/// What `local[*]` means, unless `spark.driver.cores` says otherwise.
const DEFAULT_CORES: u32 = 2;
const DEFAULT_HEAP: u64 = 1 << 30;
/// The part of the heap that Spark keeps for itself.
const RESERVED_MEMORY: u64 = 300 << 20;
const DEFAULT_MEMORY_FRACTION: f64 = 0.6;

#[derive(Clone, Debug)]
pub struct Conf {
    pub app_name: String,
    pub master: String,
    pub slots: u32,
    /// How often a task may fail before its job does.
    pub max_failures: u32,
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
        let (slots, max_failures) = parse_master(&master, count("spark.driver.cores")?.unwrap_or(DEFAULT_CORES))?;
        let heap = bytes("spark.testing.memory")?.or(bytes("spark.driver.memory")?).unwrap_or(DEFAULT_HEAP);
        let reserved = bytes("spark.testing.reservedMemory")?.unwrap_or(RESERVED_MEMORY);
        let fraction = read(settings, "spark.memory.fraction", "double", |text| text.parse::<f64>().ok())?;
        Ok(Conf {
            app_name,
            master,
            slots,
            max_failures,
            parallelism: count("spark.default.parallelism")?,
            storage_memory: (heap.saturating_sub(reserved) as f64 * fraction.unwrap_or(DEFAULT_MEMORY_FRACTION)) as u64,
            take_initial_partitions: count("spark.rdd.limit.initialNumPartitions")?.unwrap_or(1).max(1),
            take_scale_up_factor: count("spark.rdd.limit.scaleUpFactor")?.unwrap_or(4).max(2),
            overwrite_output: settings.get("spark.hadoop.validateOutputSpecs").is_some_and(|value| value == "false"),
            checkpoint_dir: settings.get("spark.checkpoint.dir").cloned(),
        })
    }

    pub fn default_parallelism(&self) -> u32 {
        self.parallelism.unwrap_or(self.slots)
    }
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

/// The slots and the allowed failures of `local`, `local[N]` or `local[N,F]`.
fn parse_master(master: &str, all_cores: u32) -> Result<(u32, u32), Failure> {
    if ["spark://", "yarn", "k8s://", "mesos://", "local-cluster["].iter().any(|start| master.starts_with(start)) {
        let refusal = Diagnostic::new(DiagnosticKind::Unsupported, format!("the master {master} is a real cluster"));
        return Err(Failure::Halt(refusal.hint("use local[2], or another local master")));
    }
    let parse = || {
        let inside = if master == "local" { "1" } else { master.strip_prefix("local[")?.strip_suffix(']')? };
        let (threads, failures) = inside.split_once(',').unwrap_or((inside, "1"));
        let threads = if threads == "*" { all_cores } else { threads.trim_end().parse().ok()? };
        Some((threads, failures.trim_start().parse().ok()?))
    };
    match parse() {
        Some((0, _)) => Err(Failure::spark("Asked to run locally with 0 threads")),
        Some(parsed) => Ok(parsed),
        None => Err(Failure::spark(format!("Could not parse Master URL: '{master}'"))),
    }
}
