//! The RDDs, jobs and stages of one SparkContext.

use std::collections::{BTreeMap, BTreeSet};

use super::{Checkpoint, Partition, Rdd, Rewrite};
use crate::trace::{
    BlockPlace, CallSite, Event, JobId, JobInfo, JobPurpose, RddId, ShuffleId, StageId, StageInfo, TaskInfo,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context {
    pub app_name: String,
    pub master: String,
    pub stopped: bool,
    pub rdds: BTreeMap<RddId, Rdd>,
    pub jobs: BTreeMap<JobId, Job>,
    pub stages: BTreeMap<StageId, Stage>,
    /// Records written to each shuffle, by map partition.
    pub shuffled: BTreeMap<ShuffleId, BTreeMap<u32, u64>>,
    pub tasks_ended: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub id: JobId,
    pub rdd: RddId,
    pub call_site: CallSite,
    pub purpose: JobPurpose,
    /// The result stage is last.
    pub stages: Vec<StageId>,
    pub status: JobStatus,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JobStatus {
    Running,
    Succeeded,
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub info: StageInfo,
    /// The first job that listed it.
    pub job: JobId,
    /// How many tasks were submitted; none for a stage that is skipped, or still waits.
    pub submitted: Option<u32>,
    /// Partitions whose task is submitted and has not ended.
    pub pending: BTreeSet<u32>,
    pub failed: bool,
}

impl Context {
    /// Whether a job that has ended did without this stage.
    pub fn is_skipped(&self, stage: &Stage) -> bool {
        stage.submitted.is_none() && self.jobs.get(&stage.job).is_some_and(|job| job.status == JobStatus::Succeeded)
    }

    pub fn shuffled_records(&self, shuffle: ShuffleId) -> Option<u64> {
        self.shuffled.get(&shuffle).map(|outputs| outputs.values().sum())
    }

    pub(super) fn apply(&mut self, event: Event) -> Option<()> {
        match event {
            Event::ContextStarted { app_name, master, .. } => (self.app_name, self.master) = (app_name, master),
            Event::ContextStopped { .. } => self.stopped = true,
            Event::Statement { .. } | Event::Output { .. } => {}
            Event::ExecutorAdded { .. }
            | Event::ExecutorLost { .. }
            | Event::FaultStruck { .. }
            | Event::Cleaned { .. }
            | Event::TaskStarted { .. }
            | Event::BlockLost { .. }
            | Event::MapOutputLost { .. }
            | Event::CheckpointVisited { .. }
            | Event::CheckpointCompared { .. } => {}

            Event::RddCreated(info) => drop(self.rdds.insert(info.id, Rdd::new(info))),
            Event::PartitionsKnown { rdd, partitions } => self.rdds.get_mut(&rdd)?.info.partitions = Some(partitions),
            Event::RddNumbered { rdd, spark_id } => self.rdds.get_mut(&rdd)?.spark_id = Some(spark_id),
            Event::RddBound { rdd, variable, record_type } => {
                let rdd = self.rdds.get_mut(&rdd)?;
                rdd.variable.get_or_insert(variable);
                rdd.record_type = rdd.record_type.take().or(record_type);
            }
            Event::RddNamed { rdd, name } => self.rdds.get_mut(&rdd)?.name = Some(name),
            Event::StorageLevelSet { rdd, level } => {
                let rdd = self.rdds.get_mut(&rdd)?;
                rdd.level = level;
                if !level.is_persisted() {
                    rdd.partitions.values_mut().for_each(|partition| partition.block = None);
                }
            }

            Event::JobStarted(info) => self.start_job(info),
            Event::StageSubmitted { stage, partitions, .. } => {
                let stage = self.stages.get_mut(&stage)?;
                *stage.submitted.get_or_insert(0) += partitions.len() as u32;
                stage.pending.extend(partitions);
            }
            Event::TaskEnded(task) => self.end_task(task)?,
            Event::StageEnded { stage, failure, .. } => {
                let stage = self.stages.get_mut(&stage)?;
                stage.pending.clear();
                stage.failed = failure.is_some();
            }
            Event::JobEnded { job, failure, .. } => {
                self.jobs.get_mut(&job)?.status = failure.map_or(JobStatus::Succeeded, JobStatus::Failed);
            }

            Event::BlockStored { rdd, partition, place, bytes, .. } => {
                self.partition(rdd, partition)?.block = Some((place, bytes));
            }
            Event::BlockEvicted { rdd, partition, spilled, .. } => {
                let block = &mut self.partition(rdd, partition)?.block;
                *block = block.filter(|_| spilled).map(|(_, bytes)| (BlockPlace::Disk, bytes));
            }

            Event::CheckpointMarked { rdd, local } => {
                let checkpoint = &mut self.rdds.get_mut(&rdd)?.checkpoint;
                checkpoint.get_or_insert(Checkpoint { local, started: false, rewrite: None }).local = local;
            }
            Event::CheckpointStarted { rdd } => self.rdds.get_mut(&rdd)?.checkpoint.as_mut()?.started = true,
            Event::Checkpointed { rdd, new_parent, path, .. } => {
                self.rdds.get_mut(&new_parent)?.stands_for = Some(rdd);
                let from_job = self.jobs.last_key_value().map_or(0, |(id, _)| id + 1);
                let local = path.is_none();
                let rewrite = Some(Rewrite { new_parent, path, from_job });
                self.rdds.get_mut(&rdd)?.checkpoint = Some(Checkpoint { local, started: true, rewrite });
            }
        }
        Some(())
    }

    fn partition(&mut self, rdd: RddId, index: u32) -> Option<&mut Partition> {
        Some(self.rdds.get_mut(&rdd)?.partitions.entry(index).or_default())
    }

    fn start_job(&mut self, job: JobInfo) {
        let JobInfo { id, rdd, call_site, purpose, stages, .. } = job;
        let ids = stages.iter().map(|stage| stage.id).collect();
        for info in stages {
            let stage = Stage { info, job: id, submitted: None, pending: BTreeSet::new(), failed: false };
            self.stages.entry(stage.info.id).or_insert(stage);
        }
        self.jobs.insert(id, Job { id, rdd, call_site, purpose, stages: ids, status: JobStatus::Running });
    }

    fn end_task(&mut self, task: TaskInfo) -> Option<()> {
        self.tasks_ended += 1;
        let mut inputs = vec![Vec::new(); task.reads.len()];
        for read in &task.reads {
            if let Some(of_caller) = read.caller.and_then(|caller| inputs.get_mut(caller as usize)) {
                of_caller.push((read.rdd, read.partition, read.records));
            }
        }
        for (read, inputs) in task.reads.into_iter().zip(inputs) {
            if let Some(partition) = self.partition(read.rdd, read.partition) {
                partition.record(task.id, read, inputs);
            }
        }

        let stage = self.stages.get_mut(&task.id.stage)?;
        stage.pending.remove(&task.id.partition);
        let last = *stage.info.rdds.first()?;
        if let (Some(shuffle), None) = (stage.info.shuffle, &task.failure) {
            let written = task.shuffle_write.iter().map(|(_, records)| records).sum();
            self.shuffled.entry(shuffle).or_default().insert(task.id.partition, written);
        }
        self.partition(last, task.id.partition)?.failed = task.failure.is_some();
        Some(())
    }
}
