//! Files as bytes: each as one record, or cut into records of one length.

use std::rc::Rc;

use super::glob::InputFile;
use super::whole_files::Contents;
use super::{Split, Splitting};
use crate::engine::{Context, Failure, Language, Res, Source};
use crate::trace::RddId;

/// The defaults of `spark.files.openCostInBytes` and `spark.files.maxPartitionBytes`.
const OPEN_COST: u64 = 4 << 20;
const MAX_PARTITION_BYTES: u64 = 128 << 20;

impl<L: Language> Context<L> {
    /// Opening a file counts as reading some megabytes, so small files share one partition however many are asked for.
    pub fn binary_files(&self, paths: &str, min_partitions: i32, contents: Contents<L>) -> Res<L, RddId> {
        let cores = u64::from(self.conf.default_parallelism()).max(min_partitions.max(1) as u64);
        let share = move |files: &[InputFile]| {
            (files.iter().map(|file| file.size + OPEN_COST).sum::<u64>() / cores).clamp(OPEN_COST, MAX_PARTITION_BYTES)
        };
        let id = self.whole_files("BinaryFileRDD", paths, Box::new(share), contents)?;
        self.set_name(id, paths);
        Ok(id)
    }

    pub fn fixed_length_records(&self, paths: &str, length: i32, record: fn(&[u8]) -> L::Record) -> Res<L, RddId> {
        let Ok(length @ 1..) = usize::try_from(length) else {
            return self.fail(Failure::illegal_argument(format!("a record's length must be positive, not {length}")));
        };
        let read = move |sc: &Rc<Self>, split: Split| {
            let sc = sc.clone();
            let mut starts = (split.range.start.next_multiple_of(length)..split.range.end).step_by(length);
            let next = move || match starts.next().map(|start| split.bytes.get(start..start.saturating_add(length))) {
                Some(None) => sc.fail(Failure::exception("java.io.EOFException", "the last record is cut short")),
                bytes => Ok(bytes.flatten().map(record)),
            };
            Ok(Box::new(next) as Source<L>)
        };
        self.split_file(paths, Splitting::AtMostBytes(u64::MAX), 1, Box::new(read))
    }
}
