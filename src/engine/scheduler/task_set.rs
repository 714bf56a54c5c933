//! Running the tasks of one stage, with their retries and their places on the slots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::stages::Stage;
use super::{Caller, Locality, Task};
use crate::engine::{Context, Language, Records, Res};
use crate::trace::{Event, JobId, TaskId, TaskInfo};

/// What starting a task costs, in steps of the work budget and on the clock.
const STEPS_PER_TASK: u64 = 50;
const MILLISECONDS_PER_TASK: u64 = 1;

type Run<'a, L> = dyn FnMut(&Rc<Task<L>>, Records<L>) -> Res<L, ()> + 'a;

pub struct Work<'a, L: Language> {
    pub partitions: &'a [u32],
    /// Runs in the task, and must leave no effect that a failed attempt should not have.
    pub run: &'a mut Run<'a, L>,
    /// Runs on the driver once the task at this index of `partitions` has succeeded.
    pub commit: &'a mut dyn FnMut(usize) -> Res<L, ()>,
}

/// When each slot is next free, and its number. The earliest is on top.
type Slots = BinaryHeap<Reverse<(u64, u32)>>;

impl<L: Language> Context<L> {
    pub(super) fn run_task_set(self: &Rc<Self>, job: JobId, stage: &Stage<L>, mut work: Work<'_, L>) -> Res<L, ()> {
        let (id, time, count) = (stage.info.id, self.world.now(), work.partitions.len());
        self.note_trace_entries(count as u64)?;
        self.world.emit(Event::StageSubmitted {
            job,
            stage: id,
            attempt: 0,
            partitions: work.partitions.to_vec(),
            time,
        });
        self.next_broadcast_id();
        let mut order: Vec<usize> = (0..count).collect();
        if count > 1 {
            order.sort_by_cached_key(|index| match self.locality(stage.rdd(), work.partitions[*index]) {
                Some(Locality::Process) => 0,
                None => 1,
                Some(Locality::Node) => 2,
            });
        }
        let mut slots: Slots = (0..self.conf.slots.min(count as u32)).map(|slot| Reverse((time, slot))).collect();
        let result = order.into_iter().try_for_each(|index| {
            self.run_with_retries(job, stage, index, &mut work, &mut slots)?;
            (work.commit)(index)
        });
        self.world.set_clock(slots.iter().map(|Reverse((free, _))| *free).fold(self.world.now(), u64::max));
        if let Some(failure) = self.outcome_for_trace(&result) {
            self.world.emit(Event::StageEnded { stage: id, attempt: 0, failure, time: self.world.now() });
        }
        result
    }

    fn run_with_retries(
        self: &Rc<Self>,
        job: JobId,
        stage: &Stage<L>,
        index: usize,
        work: &mut Work<'_, L>,
        slots: &mut Slots,
    ) -> Res<L, ()> {
        let mut id =
            TaskId { job, stage: stage.info.id, stage_attempt: 0, partition: work.partitions[index], attempt: 0 };
        loop {
            let task = Task::new(self, id, self.scheduler.counters.tasks.take(1), stage.info.tasks);
            let Err(error) = self.run_attempt(&task, stage, work.run, slots) else { return Ok(()) };
            let Some(reason) = self.language.describe(&error) else { return Err(error) };
            if let Some(class) = reason.strip_prefix("java.io.NotSerializableException: ") {
                let (stage, attempt, number) = (id.stage, id.attempt, task.attempt_id);
                let message = format!(
                    "Job aborted due to stage failure: task {index}.{attempt} in stage {stage}.0 (TID {number}) had a not \
                     serializable result: {class}"
                );
                return Err(self.language.abort_job(message, error, task.culprit.take()));
            }
            id.attempt += 1;
            if id.attempt >= self.conf.max_failures {
                let (stage, times, last, number) = (id.stage, id.attempt, id.attempt - 1, task.attempt_id);
                let message = format!(
                    "Job aborted due to stage failure: Task {index} in stage {stage}.0 failed {times} times, most recent \
                     failure: Lost task {index}.{last} in stage {stage}.0 (TID {number}) (localhost executor driver): {reason}"
                );
                return Err(self.language.abort_job(message, error, task.culprit.take()));
            }
        }
    }

    fn run_attempt(&self, task: &Rc<Task<L>>, stage: &Stage<L>, run: &mut Run<'_, L>, slots: &mut Slots) -> Res<L, ()> {
        let Reverse((start, slot)) = slots.pop().unwrap_or_default();
        self.world.set_clock(start);
        self.world.emit(Event::TaskStarted { id: task.id, executor: 0, slot, time: start });
        self.world.set_task(Some(task.id));
        self.scheduler.running.replace(Some(task.clone()));
        let records =
            task.work(STEPS_PER_TASK).and_then(|()| task.read(stage.rdd(), task.id.partition, Caller::default()));
        let result = records.and_then(|records| run(task, records)).and_then(|()| task.settle_work());
        let result = self.language.end_task(result);
        self.scheduler.running.take();
        self.world.set_task(None);
        self.world.sleep(MILLISECONDS_PER_TASK);
        let end = self.world.now();
        slots.push(Reverse((end, slot)));
        if let Some(failure) = self.outcome_for_trace(&result) {
            let (reads, shuffle_write) = (task.finish_reads(), task.shuffle_write.take());
            let info = TaskInfo {
                id: task.id,
                executor: 0,
                slot,
                start,
                end,
                reads,
                shuffle_write,
                failure,
                ..TaskInfo::default()
            };
            self.world.emit(Event::TaskEnded(info));
        }
        result
    }
}
