//! Everything that the inspector says about one RDD and one of its partitions.

use super::graph::Cell;
use super::words;
use crate::trace::state::{Context, Partition, Rdd, Read};
use crate::trace::{BlockPlace, CacheLookup, DependencyKind, FunctionInfo, JobId, RddId, ReadSource};

/// Partitions listed with their sizes.
const MAX_LISTED: u32 = 200;
/// Parents listed, and parent partitions shown under `compute`.
const MAX_INPUTS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub id: RddId,
    pub title: String,
    pub subtitle: String,
    /// Labelled facts that need no more than text.
    pub facts: Vec<(&'static str, String)>,
    pub parents: Vec<Parent>,
    pub more_parents: usize,
    pub functions: Vec<FunctionInfo>,
    pub checkpoint: Option<CheckpointProgress>,
    pub cells: Vec<Cell>,
    pub more_cells: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parent {
    pub id: RddId,
    pub name: String,
    pub dependency: String,
    pub cut: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CheckpointProgress {
    /// 0 is marked, 1 in progress, 2 checkpointed.
    pub step: usize,
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartitionDetail {
    /// How each job read it, for the first jobs and the latest.
    pub reads: Vec<(JobId, Vec<Call>)>,
    pub times_computed: u32,
    pub sample: Vec<String>,
    /// Records beyond the sample.
    pub more: u64,
}

/// One call on the read path.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub depth: usize,
    pub name: String,
    pub note: String,
}

pub fn inspect(context: &Context, id: RddId) -> Option<Inspection> {
    let rdd = context.rdds.get(&id)?;
    let former = rdd.info.dependencies.iter().filter(|_| rdd.rewrite().is_some()).map(|&dependency| (dependency, true));
    let dependencies: Vec<_> =
        former.chain(rdd.dependencies().into_iter().map(|dependency| (dependency, false))).collect();
    let more_parents = dependencies.len().saturating_sub(MAX_INPUTS);
    let parents = dependencies[more_parents..].iter().filter_map(|&(dependency, cut)| {
        let name = words::rdd(context.rdds.get(&dependency.parent)?);
        Some(Parent { id: dependency.parent, name, dependency: words::dependency(dependency.kind), cut })
    });
    let partitions = rdd.info.partitions.unwrap_or(0);
    let cells: Vec<Cell> = (0..partitions.min(MAX_LISTED)).map(|index| Cell::of(context, rdd, index, false)).collect();

    let facts = [
        ("Records", rdd.record_type.clone()),
        ("Fused", rdd.info.fused.then(|| "runs in one PythonRDD with the step before it".to_owned())),
        ("Name", rdd.name.clone()),
        (
            "Partitions",
            Some(rdd.info.partitions.map_or("not known until a job asks".to_owned(), |n| words::grouped(n.into()))),
        ),
        ("Partitioner", Some(partitioner(context, rdd))),
        ("Storage", Some(storage(rdd))),
    ];
    Some(Inspection {
        id,
        title: rdd.variable.clone().unwrap_or_else(|| rdd.method().to_owned()),
        subtitle: format!("{} · line {}", words::rdd(rdd), words::place(&rdd.info.call_site).1),
        facts: facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect(),
        parents: parents.collect(),
        more_parents,
        functions: rdd.info.functions.clone(),
        checkpoint: checkpoint(rdd),
        more_cells: partitions - cells.len() as u32,
        cells,
    })
}

fn partitioner(context: &Context, rdd: &Rdd) -> String {
    let parent = rdd.info.dependencies.first().and_then(|dependency| context.rdds.get(&dependency.parent));
    let inherited = parent.and_then(|parent| parent.info.partitioner.as_ref());
    let method = rdd.method();
    match (&rdd.info.partitioner, rdd.info.preserves_partitioning, inherited) {
        (Some(own), Some(true), _) => format!("{own}, kept by {method}"),
        (Some(own), ..) => own.clone(),
        (None, Some(false), Some(lost)) => format!("none: {method} forgets {lost}, but moves no record"),
        (None, ..) => "none".to_owned(),
    }
}

fn storage(rdd: &Rdd) -> String {
    let blocks: Vec<u64> = rdd.partitions.values().filter_map(|partition| Some(partition.block?.1)).collect();
    match (rdd.level.name(), blocks.len() as u64) {
        (level, _) if !rdd.level.is_persisted() => level,
        (level, 0) => format!("{level}, no blocks yet"),
        (level, count) => format!("{level}, {} ({})", words::count(count, "block"), words::bytes(blocks.iter().sum())),
    }
}

fn checkpoint(rdd: &Rdd) -> Option<CheckpointProgress> {
    let checkpoint = rdd.checkpoint.as_ref()?;
    let (step, note) = match &checkpoint.rewrite {
        Some(rewrite) => (2, rewrite.path.as_deref().unwrap_or("Local: it is lost if its blocks are lost.")),
        None if checkpoint.started => (1, "A second job is writing it."),
        None if rdd.partitions.is_empty() => (0, "It is written after the first job that uses this RDD."),
        None => (
            0,
            "Not written: Spark looks once, after an RDD's first job, and stops at the first marked RDD on each path.",
        ),
    };
    Some(CheckpointProgress { step, note: note.to_owned() })
}

pub fn partition(context: &Context, id: RddId, index: u32) -> PartitionDetail {
    let Some(rdd) = context.rdds.get(&id) else { return PartitionDetail::default() };
    let mut detail = PartitionDetail::default();
    if let Some(own) = rdd.partitions.get(&index) {
        detail.reads = own.reads.iter().map(|read| (read.task.job, read_path(context, rdd, index, read))).collect();
        detail.reads.dedup_by_key(|(job, _)| *job);
        detail.times_computed = own.times_computed;
    }
    let holder = rdd.stands_for.and_then(|child| context.rdds.get(&child)).unwrap_or(rdd);
    if let Some(Partition { sample, records, .. }) = holder.partitions.get(&index) {
        (detail.sample, detail.more) = (sample.clone(), records.saturating_sub(sample.len() as u64));
    }
    detail
}

fn read_path(context: &Context, rdd: &Rdd, index: u32, read: &Read) -> Vec<Call> {
    let id = words::number(rdd).unwrap_or(rdd.info.id);
    let iterator = |rdd: Option<&Rdd>, part: u32| match rdd.and_then(words::number) {
        Some(number) => format!("iterator(rdd {number}, part {part})"),
        None => format!("iterator(step, part {part})"),
    };
    let records = |count: u64| words::count(count, "record");
    let mut calls: Vec<(String, String)> = Vec::new();
    let mut call = |name: &str, note: String| calls.push((name.to_owned(), note));

    let entry = iterator(Some(rdd), index);
    if read.cache == CacheLookup::NotPersisted {
        call(&entry, "storage level is NONE: no cache look-up".to_owned());
    } else {
        call(&entry, "a storage level is set: look in the cache".to_owned());
        let found = match read.cache {
            CacheLookup::Hit(BlockPlace::Memory) => format!("hit in memory, {}", records(read.records)),
            CacheLookup::Hit(BlockPlace::Disk) => format!("hit on disk, {}", records(read.records)),
            _ => "miss: make the block, and keep it if there is room".to_owned(),
        };
        call(&format!("getOrCompute(rdd_{id}_{index})"), found);
    }
    match read.source {
        Some(ReadSource::Checkpoint) => {
            call("computeOrReadCheckpoint", "checkpointed: read the new parent".to_owned());
            call(&format!("rdd-{id}/part-{index:05}"), records(read.records));
        }
        Some(ReadSource::Computed) => {
            call("computeOrReadCheckpoint", "not checkpointed: compute it".to_owned());
            let shuffles: Vec<u32> = (rdd.info.dependencies.iter())
                .filter_map(|dependency| match dependency.kind {
                    DependencyKind::Shuffle { shuffle, .. } => Some(shuffle),
                    _ => None,
                })
                .collect();
            let fetched = if shuffles.is_empty() {
                String::new()
            } else {
                format!("fetches {} and ", words::numbered("shuffle", &shuffles))
            };
            call("compute", format!("{} {fetched}gives {}", rdd.info.kind, records(read.records)));
        }
        None => {}
    }

    let depth = calls.len();
    let mut path: Vec<Call> =
        calls.into_iter().enumerate().map(|(depth, (name, note))| Call { depth, name, note }).collect();
    for &(parent, part, count) in
        read.inputs.iter().filter(|_| read.source == Some(ReadSource::Computed)).take(MAX_INPUTS)
    {
        let from = context.rdds.get(&parent).map_or("", Rdd::method);
        path.push(Call {
            depth,
            name: iterator(context.rdds.get(&parent), part),
            note: format!("{} from {from}", records(count)),
        });
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::script::Script;

    #[test]
    fn a_checkpointed_rdd_lists_its_former_parent_and_its_new_one() {
        let inspection = inspect(&Script::opening().context(), 3).unwrap();
        let parents: Vec<_> = inspection.parents.iter().map(|parent| (parent.name.as_str(), parent.cut)).collect();
        assert_eq!(parents, [("ShuffledRDD[2]", true), ("ReliableCheckpointRDD[4]", false)]);
        assert_eq!(inspection.checkpoint, Some(CheckpointProgress { step: 2, note: "dir/id/rdd-3".to_owned() }));
    }

    #[test]
    fn each_job_has_its_own_read_path() {
        let detail = partition(&Script::opening().context(), 3, 1);
        let ends: Vec<_> = detail.reads.iter().map(|(job, calls)| (*job, calls[2].name.as_str())).collect();
        assert_eq!(ends, [(0, "compute"), (1, "compute"), (2, "rdd-3/part-00001")]);
        assert_eq!((detail.times_computed, detail.sample.len(), detail.more), (2, 1, 9));
    }
}
