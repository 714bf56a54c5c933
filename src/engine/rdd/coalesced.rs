//! `CoalescedRDD`: fewer partitions, each reading several of its parent's, without a shuffle.
//!
//! Spark groups neighbours only while no parent partition prefers a location. Once some are cached, or their shuffle
//! output exists, it groups by location with a seeded random choice, even on one machine.

use std::cell::RefCell;

use super::union::concatenate;
use super::{Computed, Dependency, Kind, MapPartitions, Read};
use crate::engine::random::{JavaRandom, Random, XorShiftRandom};
use crate::engine::scheduler::Locality;
use crate::engine::shuffle::Partitioner;
use crate::engine::{Context, Failure, Language, Res, Step};
use crate::trace::RddId;

const COALESCER_SEED: i64 = 7919;
/// How much larger than a random group a well-placed one may be, as a share of all partitions.
const BALANCE_SLACK: f64 = 0.1;

struct Coalesced {
    parent: RddId,
    max_partitions: u32,
    groups: RefCell<Vec<Vec<u32>>>,
    located: std::cell::Cell<bool>,
}

impl<L: Language> Kind<L> for Coalesced {
    fn class(&self) -> &str {
        "CoalescedRDD"
    }

    fn plan_partitions(&self, _: &Context<L>, parents: &[u32]) -> Option<u32> {
        Some(parents[0].min(self.max_partitions))
    }

    fn get_partitions(&self, sc: &Context<L>, parents: &[u32]) -> Res<L, u32> {
        let (total, count) = (parents[0], parents[0].min(self.max_partitions));
        let located: Vec<bool> = (0..total).map(|index| sc.locality(self.parent, index).is_some()).collect();
        self.located.set(located.contains(&true));
        let edge = |group: u32| (u64::from(group) * u64::from(total) / u64::from(count)) as u32;
        self.groups.replace(match self.located.get() {
            true => group_by_location(&located, count as usize),
            false => (0..count).map(|group| (edge(group)..edge(group + 1)).collect()).collect(),
        });
        Ok(count)
    }

    fn compute(&self, read: &Read<L>) -> Res<L, Computed<L>> {
        let group = Kind::<L>::parent_partitions(self, 0, read.partition);
        Ok(match group[..] {
            [partition] => Computed::Step { parent: self.parent, partition, step: Step::Pass },
            _ => Computed::Source(concatenate(read, group.iter().map(|index| (self.parent, *index)).collect())),
        })
    }

    fn parent_partitions(&self, _: usize, partition: u32) -> Vec<u32> {
        self.groups.borrow().get(partition as usize).cloned().unwrap_or_default()
    }

    fn preferred_location(&self, _: &Context<L>, _: u32) -> Option<Locality> {
        self.located.get().then_some(Locality::Node)
    }
}

/// `DefaultPartitionCoalescer`, for partitions that prefer either the one host or nothing.
fn group_by_location(located: &[bool], count: usize) -> Vec<Vec<u32>> {
    let mut random = JavaRandom::new(COALESCER_SEED);
    let (with, without): (Vec<u32>, Vec<u32>) = (0..located.len() as u32).partition(|index| located[*index as usize]);
    let mut placed = vec![false; located.len()];
    let mut claim = |partition: u32| !std::mem::replace(&mut placed[partition as usize], true);

    // Each group is offered one located partition: the first for the first group, a random one for the others.
    let mut groups: Vec<Vec<u32>> = (0..count)
        .map(|group| with[if group == 0 { 0 } else { random.next_int_below(with.len() as i32) as usize }])
        .map(|offer| if claim(offer) { vec![offer] } else { Vec::new() })
        .collect();
    let mut unclaimed = with.iter().chain(&without).copied();
    for group in groups.iter_mut().filter(|group| group.is_empty()) {
        group.extend(unclaimed.find(|partition| claim(*partition)));
    }

    let slack = (BALANCE_SLACK * located.len() as f64) as usize;
    for partition in (0..located.len() as u32).filter(|partition| claim(*partition)) {
        let [first, second] = [(); 2].map(|()| random.next_int_below(count as i32) as usize);
        let by_chance = if groups[first].len() < groups[second].len() { first } else { second };
        let smallest = (0..count).min_by_key(|group| groups[*group].len()).unwrap_or(by_chance);
        let prefers = located[partition as usize] && groups[by_chance].len() + slack > groups[smallest].len();
        groups[if prefers { smallest } else { by_chance }].push(partition);
    }
    groups
}

impl<L: Language> Context<L> {
    pub fn coalesce(&self, parent: RddId, partitions: i32, shuffle: bool) -> Res<L, RddId> {
        if partitions < 1 {
            return self.fail(Failure::requirement(format!("Number of partitions ({partitions}) must be positive.")));
        }
        let max_partitions = partitions as u32;
        let merge = |parent| {
            let kind = Coalesced { parent, max_partitions, groups: RefCell::default(), located: false.into() };
            self.add_plain(kind, vec![Dependency::Narrow(parent)])
        };
        if !shuffle {
            return merge(parent);
        }
        // Each partition deals its records out in turn, starting from a place that depends only on its index.
        let deal = MapPartitions::each_record(move |read: &Read<L>| {
            let sc = read.task.sc.clone();
            let mut position = XorShiftRandom::new(read.partition.into()).next_int_below(partitions);
            Ok(Step::Map(Box::new(move |record: &L::Record| {
                position = position.wrapping_add(1);
                Ok(sc.language.pair(sc.language.int(position), record.clone()))
            })))
        });
        let dealt = self.map_partitions(parent, deal.order_sensitive())?;
        self.values(merge(self.shuffled(dealt, Partitioner::Hash(max_partitions), None, None)?)?)
    }
}
