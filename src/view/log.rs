//! The driver's log: a line for each thing that the scheduler, the block manager or a checkpoint did.

use std::collections::VecDeque;
use std::rc::Rc;

use super::words;
use crate::trace::state::Context;
use crate::trace::{BlockPlace, Event, JobPurpose, RddId};

/// The newest lines are kept.
const MAX_LINES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub lines: VecDeque<Rc<Line>>,
    pub dropped: u64,
}

#[derive(Debug, PartialEq)]
pub struct Line {
    pub topic: Topic,
    pub text: String,
    pub rdd: Option<RddId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Context,
    Job,
    Stage,
    Cache,
    Checkpoint,
    Failure,
}

impl Log {
    /// `context` is the state just before the event.
    pub fn record(&mut self, context: &Context, event: &Event) {
        if let Some(line) = line(context, event) {
            if self.lines.len() == MAX_LINES {
                self.lines.pop_front();
                self.dropped += 1;
            }
            self.lines.push_back(Rc::new(line));
        }
    }
}

fn line(context: &Context, event: &Event) -> Option<Line> {
    let name = |id: &RddId| context.rdds.get(id).map_or_else(|| format!("RDD {id}"), words::rdd);
    let block = |id: &RddId, partition: &u32| {
        format!("rdd_{}_{partition}", context.rdds.get(id).and_then(words::number).unwrap_or(*id))
    };
    let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    let (topic, rdd, text) = match event {
        Event::ContextStarted { master, .. } => (Topic::Context, None, format!("SparkContext started on {master}")),
        Event::ContextStopped { .. } => (Topic::Context, None, "SparkContext stopped".to_owned()),
        Event::JobStarted(job) => {
            let purpose = match job.purpose {
                JobPurpose::Action => String::new(),
                JobPurpose::Preparation => ", to look at the data first".to_owned(),
                JobPurpose::Checkpoint => format!(", to write the checkpoint of {}", name(&job.rdd)),
            };
            (Topic::Job, Some(job.rdd), format!("Job {} started: {}{purpose}", job.id, job.call_site))
        }
        Event::StageSubmitted { stage, partitions, .. } => {
            let info = &context.stages.get(stage)?.info;
            let goal = info.shuffle.map_or_else(String::new, |shuffle| format!(", writing shuffle {shuffle}"));
            let (tasks, last) = (words::count(partitions.len() as u64, "task"), info.rdds.first()?);
            (Topic::Stage, Some(*last), format!("Stage {stage} submitted: {tasks} on {}{goal}", name(last)))
        }
        Event::TaskEnded(task) => {
            let cause = first_line(task.failure.as_ref()?);
            (Topic::Failure, None, format!("Task {} of stage {} failed: {cause}", task.id.partition, task.id.stage))
        }
        Event::JobEnded { job, failure, .. } => {
            let job = context.jobs.get(job)?;
            let never_submitted = |id: &u32| context.stages.get(id).is_some_and(|stage| stage.submitted.is_none());
            let mut skipped: Vec<u32> = job.stages.iter().copied().filter(never_submitted).collect();
            skipped.sort_unstable();
            let (topic, verb, note) = match failure {
                Some(_) => (Topic::Failure, "failed", String::new()),
                None if skipped.is_empty() => (Topic::Job, "finished", String::new()),
                None => (Topic::Job, "finished", format!(" ({} skipped)", words::numbered("stage", &skipped))),
            };
            (topic, Some(job.rdd), format!("Job {} {verb}: {}{note}", job.id, job.call_site))
        }
        Event::StorageLevelSet { rdd, level } if level.is_persisted() => {
            (Topic::Cache, Some(*rdd), format!("{} will be kept as {}", name(rdd), level.name()))
        }
        Event::StorageLevelSet { rdd, .. } => (Topic::Cache, Some(*rdd), format!("{} unpersisted", name(rdd))),
        Event::BlockStored { rdd, partition, place, bytes, .. } => {
            let place = if *place == BlockPlace::Memory { "in memory" } else { "on disk" };
            (
                Topic::Cache,
                Some(*rdd),
                format!("Block {} stored {place} ({})", block(rdd, partition), words::bytes(*bytes)),
            )
        }
        Event::BlockEvicted { rdd, partition, spilled, .. } => {
            let fate = if *spilled { "spilled to disk" } else { "dropped from memory" };
            (Topic::Cache, Some(*rdd), format!("Block {} {fate}", block(rdd, partition)))
        }
        Event::CheckpointMarked { rdd, local } => {
            let kind = if *local { "a local checkpoint" } else { "a checkpoint" };
            (Topic::Checkpoint, Some(*rdd), format!("{} marked for {kind}", name(rdd)))
        }
        Event::Checkpointed { rdd, new_parent, path, .. } => {
            let place = path.as_ref().map_or("its cached blocks", String::as_str);
            let text = format!("{} checkpointed to {place}; its new parent is {}", name(rdd), name(new_parent));
            (Topic::Checkpoint, Some(*rdd), text)
        }
        _ => return None,
    };
    Some(Line { topic, text, rdd })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::state::Trace;
    use crate::view::script::Script;

    #[test]
    fn the_log_tells_of_jobs_skipped_stages_and_the_new_parent() {
        let (mut log, mut trace) = (Log::default(), Trace::default());
        for event in Script::opening().events {
            log.record(&trace.contexts.last().cloned().unwrap_or_default(), &event);
            trace.apply(event);
        }
        let lines: Vec<&str> = log.lines.iter().map(|line| line.text.as_str()).collect();
        for expected in [
            "Job 0 started: count at Main.scala:5",
            "Job 1 finished: count at Main.scala:5 (stage 2 skipped)",
            "MapPartitionsRDD[3] checkpointed to dir/id/rdd-3; its new parent is ReliableCheckpointRDD[4]",
        ] {
            assert!(lines.contains(&expected), "{expected} is not in {lines:#?}");
        }
    }
}
