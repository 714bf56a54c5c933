//! `CartesianRDD`: one partition for each pair of its parents' partitions.

use std::cell::Cell;

use super::{Computed, Dependency, Kind, Read};
use crate::engine::{Context, Language, Res, Source, Step};
use crate::trace::RddId;

#[derive(Default)]
struct Cartesian {
    right_partitions: Cell<u32>,
}

impl Cartesian {
    fn sides(&self, partition: u32) -> [u32; 2] {
        let width = self.right_partitions.get().max(1);
        [partition / width, partition % width]
    }
}

impl<L: Language> Kind<L> for Cartesian {
    fn class(&self) -> &str {
        "CartesianRDD"
    }

    fn get_partitions(&self, _: &Context<L>, parents: &[u32]) -> Res<L, u32> {
        self.right_partitions.set(parents[1]);
        Ok(parents[0].saturating_mul(parents[1]))
    }

    /// The right side is read again for every record on the left.
    fn compute(&self, read: &Read<L>) -> Res<L, Computed<L>> {
        let [left, right] = self.sides(read.partition);
        let own = read.clone();
        let with_each_right = move |first: &L::Record| {
            let (sc, first, mut seconds) = (own.task.sc.clone(), first.clone(), own.iterator(own.parent(1), right)?);
            let pairs = move || Ok(seconds.pull()?.map(|second| sc.language.pair(first.clone(), second)));
            Ok(Box::new(pairs) as Source<L>)
        };
        Ok(Computed::Step { parent: read.parent(0), partition: left, step: Step::FlatMap(Box::new(with_each_right)) })
    }

    fn parent_partitions(&self, dependency: usize, partition: u32) -> Vec<u32> {
        vec![self.sides(partition)[dependency]]
    }
}

impl<L: Language> Context<L> {
    pub fn cartesian(&self, left: RddId, right: RddId) -> Res<L, RddId> {
        self.add_plain(Cartesian::default(), vec![Dependency::Narrow(left), Dependency::Narrow(right)])
    }
}
