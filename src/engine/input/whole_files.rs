//! `WholeTextFileRDD`: each file is one record, and small files share a partition.

use std::cell::RefCell;

use crate::engine::files::Path;
use crate::engine::rdd::{Computed, Kind, MapPartitions, Read};
use crate::engine::{Context, Language, Res};
use crate::trace::RddId;

struct WholeTextFiles {
    paths: String,
    min_partitions: i32,
    groups: RefCell<Vec<Vec<Path>>>,
}

impl<L: Language> Kind<L> for WholeTextFiles {
    fn class(&self) -> &str {
        "WholeTextFileRDD"
    }

    /// A partition takes files until it has its share of the bytes.
    fn get_partitions(&self, sc: &Context<L>, _: &[u32]) -> Res<L, u32> {
        let files = sc.input_files(&self.paths)?;
        let share = files.iter().map(|file| file.size).sum::<u64>().div_ceil(self.min_partitions.max(1) as u64);
        let (mut groups, mut group, mut size) = (Vec::new(), Vec::new(), 0);
        for file in files {
            group.push(file.path);
            size += file.size;
            if size >= share.max(1) {
                groups.push(std::mem::take(&mut group));
                size = 0;
            }
        }
        groups.extend(Some(group).filter(|rest| !rest.is_empty()));
        let count = groups.len() as u32;
        self.groups.replace(groups);
        Ok(count)
    }

    fn compute(&self, read: &Read<L>) -> Res<L, Computed<L>> {
        let (sc, mut paths) = (read.task.sc.clone(), self.groups.borrow()[read.partition as usize].clone().into_iter());
        Ok(Computed::Source(Box::new(move || {
            let Some(path) = paths.next() else { return Ok(None) };
            let text = sc.language.text(&String::from_utf8_lossy(&sc.read_input(&path)?));
            Ok(Some(sc.language.pair(sc.language.text(&sc.world.files.uri(&path)), text)))
        })))
    }
}

impl<L: Language> Context<L> {
    pub fn whole_text_files(&self, paths: &str, min_partitions: i32) -> Res<L, RddId> {
        self.assert_not_stopped()?;
        let kind = WholeTextFiles { paths: paths.to_owned(), min_partitions, groups: RefCell::default() };
        let id =
            self.map_partitions(self.add_plain(kind, Vec::new())?, MapPartitions::unchanged().preserving_sizes())?;
        self.set_name(id, paths);
        self.next_broadcast_id();
        Ok(id)
    }
}
