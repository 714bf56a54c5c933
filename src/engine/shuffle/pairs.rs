//! The reduce side's input: keys and values, from a shuffle or from a parent that needed none.

use std::rc::Rc;

use super::{MapOutput, Pair, Shuffle};
use crate::engine::rdd::{Dependency, Read};
use crate::engine::scheduler::Task;
use crate::engine::sort::sort_by_ordering;
use crate::engine::{Language, Records, Res, Source};

type Visit<'a, L> = dyn FnMut(<L as Language>::Record, <L as Language>::Record) -> Res<L, ()> + 'a;

pub enum Pairs<L: Language> {
    /// One reduce partition's bucket of each map output.
    Fetched(Vec<Rc<MapOutput<L>>>, u32),
    Narrow(Records<L>),
    Held(Vec<Pair<L>>),
}

impl<L: Language> MapOutput<L> {
    #[inline]
    fn hand_out(&self, task: &Task<L>, (key, value): &Pair<L>) -> Res<L, Pair<L>> {
        match self.mutable {
            true => Ok((task.sc.transfer(key.clone())?, task.sc.transfer(value.clone())?)),
            false => Ok((key.clone(), value.clone())),
        }
    }
}

impl<L: Language> Pairs<L> {
    pub fn fetch(task: &Task<L>, shuffle: &Shuffle<L>, reducer: u32) -> Self {
        Pairs::Fetched(task.sc.map_outputs.outputs(shuffle.id), reducer)
    }

    pub fn open(read: &Read<L>, dependency: &Dependency<L>) -> Res<L, Self> {
        Ok(match dependency {
            Dependency::Shuffle(shuffle) => Pairs::fetch(&read.task, shuffle, read.partition),
            narrow => Pairs::Narrow(read.iterator(narrow.parent(), read.partition)?),
        })
    }

    pub fn for_each(self, task: &Task<L>, visit: &mut Visit<'_, L>) -> Res<L, ()> {
        match self {
            Pairs::Fetched(outputs, reducer) => outputs.iter().try_for_each(|output| {
                let bucket = output.bucket(reducer);
                task.work(1 + bucket.len() as u64)?;
                bucket.iter().try_for_each(|pair| {
                    let (key, value) = output.hand_out(task, pair)?;
                    visit(key, value)
                        .inspect_err(|_| task.note_culprit(&task.language().pair(pair.0.clone(), pair.1.clone())))
                })
            }),
            Pairs::Narrow(records) => records.for_each(|record| {
                let (key, value) = task.language().split(record)?;
                visit(key, value)
            }),
            Pairs::Held(pairs) => pairs.into_iter().try_for_each(|(key, value)| visit(key, value)),
        }
    }

    /// Pairs with equal keys keep their order.
    pub fn sorted(self, task: &Task<L>, ordering: &L::Record) -> Res<L, Self> {
        let mut pairs = Vec::new();
        self.for_each(task, &mut |key, value| {
            pairs.push((key, value));
            Ok(())
        })?;
        let ordering = task.language().localize(ordering)?;
        Ok(Pairs::Held(sort_by_ordering(task.language(), &ordering, pairs, |pair| &pair.0)?))
    }

    pub fn into_source(self, task: &Rc<Task<L>>) -> Source<L> {
        let task = task.clone();
        match self {
            Pairs::Narrow(records) => records.into_source(),
            Pairs::Held(pairs) => {
                let mut pairs = pairs.into_iter();
                Box::new(move || Ok(pairs.next().map(|(key, value)| task.language().pair(key, value))))
            }
            Pairs::Fetched(outputs, reducer) => {
                let (mut map, mut position) = (0, 0);
                Box::new(move || {
                    while let Some(output) = outputs.get(map) {
                        if let Some(pair) = output.bucket(reducer).get(position) {
                            position += 1;
                            return output
                                .hand_out(&task, pair)
                                .map(|(key, value)| Some(task.language().pair(key, value)));
                        }
                        (map, position) = (map + 1, 0);
                    }
                    Ok(None)
                })
            }
        }
    }
}
