//! Writes a run's events as Spark's event log: one JSON object a line, as its listeners would have seen them.
//!
//! Spark repeats each RDD's description in every stage that holds it, so this keeps the RDDs as they are at present.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::trace::{CallSite, Event, JobInfo, RddInfo, StageId, StageInfo, StorageLevel, TaskInfo};

const SPARK_VERSION: &str = "4.3.0";

struct Rdd {
    info: RddInfo,
    name: Option<String>,
    level: StorageLevel,
}

pub struct EventLog<W> {
    out: W,
    rdds: Vec<Rdd>,
    /// The stages of the jobs that are running, each with its job's call site and the time of its submission.
    stages: HashMap<StageId, (StageInfo, CallSite, Option<u64>)>,
    tasks: u64,
    /// The time of the last event, while a context is running.
    running_until: Option<u64>,
}

impl<W: Write> EventLog<W> {
    pub fn new(out: W) -> Self {
        EventLog { out, rdds: Vec::new(), stages: HashMap::new(), tasks: 0, running_until: None }
    }

    /// Ends the application, if the program did not stop its context.
    pub fn finish(mut self) -> io::Result<()> {
        if let Some(time) = self.running_until {
            self.record(&Event::ContextStopped { time })?;
        }
        self.out.flush()
    }

    pub fn record(&mut self, event: &Event) -> io::Result<()> {
        match event {
            Event::ContextStarted { app_name, master, slots, time } => self.start(app_name, master, *slots, *time),
            Event::ContextStopped { time } => {
                self.running_until = None;
                self.write("ApplicationEnd", json!({ "Timestamp": time }))
            }
            Event::JobStarted(job) => self.start_job(job),
            Event::StageSubmitted { stage, attempt, time, .. } => {
                self.stages.entry(*stage).and_modify(|(_, _, submitted)| *submitted = Some(*time));
                self.write("StageSubmitted", json!({ "Stage Info": self.stage(*stage, *attempt), "Properties": {} }))
            }
            Event::TaskEnded(task) => self.task(task),
            Event::StageEnded { stage, attempt, failure, time } => {
                let mut info = self.stage(*stage, *attempt);
                info["Completion Time"] = json!(time);
                if let Some(reason) = failure {
                    info["Failure Reason"] = json!(reason);
                }
                self.write("StageCompleted", json!({ "Stage Info": info }))
            }
            Event::JobEnded { job, failure, time } => {
                self.running_until = Some(*time);
                self.stages.clear();
                let failed =
                    |message| json!({ "Result": "JobFailed", "Exception": { "Message": message, "Stack Trace": [] } });
                let result = failure.as_ref().map_or(json!({ "Result": "JobSucceeded" }), failed);
                self.write("JobEnd", json!({ "Job ID": job, "Completion Time": time, "Job Result": result }))
            }
            Event::StorageLevelSet { rdd, level } if !level.is_persisted() => {
                self.update_rdd(event);
                self.write("UnpersistRDD", json!({ "RDD ID": rdd }))
            }
            _ => {
                self.update_rdd(event);
                Ok(())
            }
        }
    }

    fn update_rdd(&mut self, event: &Event) -> Option<()> {
        match event {
            Event::RddCreated(info) => {
                self.rdds.push(Rdd { info: info.clone(), name: None, level: StorageLevel::NONE })
            }
            Event::PartitionsKnown { rdd, partitions } => {
                self.rdds.get_mut(*rdd as usize)?.info.partitions = Some(*partitions)
            }
            Event::RddNamed { rdd, name } => self.rdds.get_mut(*rdd as usize)?.name = Some(name.clone()),
            Event::StorageLevelSet { rdd, level } => self.rdds.get_mut(*rdd as usize)?.level = *level,
            Event::Checkpointed { rdd, new_parent, .. } => {
                let only =
                    crate::trace::DependencyInfo { parent: *new_parent, kind: crate::trace::DependencyKind::OneToOne };
                self.rdds.get_mut(*rdd as usize)?.info.dependencies = vec![only];
            }
            _ => {}
        }
        Some(())
    }

    fn write(&mut self, kind: &str, fields: Value) -> io::Result<()> {
        let mut line = serde_json::Map::from_iter([("Event".to_owned(), json!(format!("SparkListener{kind}")))]);
        if let Value::Object(fields) = fields {
            line.extend(fields);
        }
        serde_json::to_writer(&mut self.out, &line)?;
        self.out.write_all(b"\n")
    }

    fn start(&mut self, app_name: &str, master: &str, slots: u32, time: u64) -> io::Result<()> {
        (self.rdds, self.tasks, self.running_until) = (Vec::new(), 0, Some(time));
        self.write("LogStart", json!({ "Spark Version": SPARK_VERSION }))?;
        let executor = json!({ "Host": "localhost", "Total Cores": slots, "Log Urls": {} });
        self.write("ExecutorAdded", json!({ "Timestamp": time, "Executor ID": "driver", "Executor Info": executor }))?;
        let environment = json!({
            "JVM Information": {},
            "Spark Properties": { "spark.app.name": app_name, "spark.master": master },
            "Hadoop Properties": {},
            "System Properties": {},
            "Classpath Entries": {},
        });
        self.write("EnvironmentUpdate", environment)?;
        let application =
            json!({ "App Name": app_name, "App ID": format!("local-{time}"), "Timestamp": time, "User": "rddscope" });
        self.write("ApplicationStart", application)
    }

    fn start_job(&mut self, job: &JobInfo) -> io::Result<()> {
        self.stages.extend(job.stages.iter().map(|stage| (stage.id, (stage.clone(), job.call_site.clone(), None))));
        let ids: Vec<StageId> = job.stages.iter().map(|stage| stage.id).collect();
        let infos: Vec<Value> = ids.iter().map(|id| self.stage(*id, 0)).collect();
        let fields = json!({ "Job ID": job.id, "Submission Time": job.time, "Stage Infos": infos, "Stage IDs": ids, "Properties": {} });
        self.write("JobStart", fields)
    }

    /// A map stage is named after its last RDD's call, and a result stage after its action.
    fn stage(&self, id: StageId, attempt: u32) -> Value {
        let Some((stage, action, submitted)) = self.stages.get(&id) else { return json!({ "Stage ID": id }) };
        let rdds: Vec<&Rdd> = stage.rdds.iter().filter_map(|rdd| self.rdds.get(*rdd as usize)).collect();
        let call_site = rdds.first().filter(|_| stage.shuffle.is_some()).map_or(action, |last| &last.info.call_site);
        let mut info = json!({
            "Stage ID": id,
            "Stage Attempt ID": attempt,
            "Stage Name": call_site.to_string(),
            "Number of Tasks": stage.tasks,
            "RDD Info": rdds.into_iter().map(describe_rdd).collect::<Vec<_>>(),
            "Parent IDs": stage.parents,
            "Details": "",
            "Accumulables": [],
            "Resource Profile Id": 0,
        });
        if let Some(time) = submitted {
            info["Submission Time"] = json!(time);
        }
        info
    }

    fn task(&mut self, task: &TaskInfo) -> io::Result<()> {
        let info = |finish_time: u64, failed: bool| {
            json!({
                "Task ID": self.tasks,
                "Index": task.id.partition,
                "Attempt": task.id.attempt,
                "Partition ID": task.id.partition,
                "Launch Time": task.start,
                "Executor ID": "driver",
                "Host": "localhost",
                "Locality": "PROCESS_LOCAL",
                "Speculative": false,
                "Getting Result Time": 0,
                "Finish Time": finish_time,
                "Failed": failed,
                "Killed": false,
                "Accumulables": [],
            })
        };
        let writes_shuffle = self.stages.get(&task.id.stage).is_some_and(|(stage, ..)| stage.shuffle.is_some());
        let start = json!({ "Stage ID": task.id.stage, "Stage Attempt ID": 0, "Task Info": info(0, false) });
        let end = json!({
            "Stage ID": task.id.stage,
            "Stage Attempt ID": 0,
            "Task Type": if writes_shuffle { "ShuffleMapTask" } else { "ResultTask" },
            "Task End Reason": task.failure.as_deref().map_or(json!({ "Reason": "Success" }), describe_failure),
            "Task Info": info(task.end, task.failure.is_some()),
            "Task Metrics": describe_metrics(task),
        });
        self.tasks += 1;
        self.write("TaskStart", start)?;
        self.write("TaskEnd", end)
    }
}

fn describe_rdd(Rdd { info, name, level }: &Rdd) -> Value {
    json!({
        "RDD ID": info.id,
        "Name": name.as_ref().unwrap_or(&info.kind),
        "Callsite": info.call_site.to_string(),
        "Parent IDs": info.dependencies.iter().map(|dependency| dependency.parent).collect::<Vec<_>>(),
        "Storage Level": {
            "Use Disk": level.disk,
            "Use Memory": level.memory,
            "Use Off Heap": level.off_heap,
            "Deserialized": level.deserialized,
            "Replication": level.replication,
        },
        "Barrier": false,
        "Number of Partitions": info.partitions.unwrap_or(0),
        "Number of Cached Partitions": 0,
        "Memory Size": 0,
        "Disk Size": 0,
    })
}

fn describe_failure(failure: &str) -> Value {
    let (class, description) = failure.split_once(": ").unwrap_or((failure, ""));
    json!({
        "Reason": "ExceptionFailure",
        "Class Name": class,
        "Description": description,
        "Stack Trace": [],
        "Full Stack Trace": failure,
        "Accumulator Updates": [],
    })
}

/// Spark's readers insist on each of these. Only the run time and the records written to a shuffle are measured here.
fn describe_metrics(task: &TaskInfo) -> Value {
    json!({
        "Executor Deserialize Time": 0,
        "Executor Run Time": task.end.saturating_sub(task.start),
        "Result Size": 0,
        "JVM GC Time": 0,
        "Result Serialization Time": 0,
        "Memory Bytes Spilled": 0,
        "Disk Bytes Spilled": 0,
        "Shuffle Write Metrics": {
            "Shuffle Bytes Written": 0,
            "Shuffle Write Time": 0,
            "Shuffle Records Written": task.shuffle_write.iter().map(|(_, records)| records).sum::<u64>(),
        },
    })
}
