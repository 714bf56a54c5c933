//! A run's work in a few numbers, to set beside another run's.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::trace::{Event, ReadSource, Stream};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    /// Every attempt counts. Skipped stages do not.
    pub stages: u64,
    pub tasks: u64,
    /// Summed over every RDD that was computed. A real cluster's log does not say.
    pub computed: Option<u64>,
    pub shuffled: u64,
    pub faults: u64,
    /// Hashes of what the driver printed: as it is, and with its lines in any order.
    printed: Option<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Same,
    Reordered,
    Different,
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl Totals {
    pub fn of(events: &[Event], is_log: bool) -> Totals {
        let (mut totals, mut computed, mut printed) = (Totals::default(), 0, String::new());
        for event in events {
            match event {
                Event::StageSubmitted { .. } => totals.stages += 1,
                Event::TaskEnded(task) => {
                    totals.tasks += 1;
                    totals.shuffled += task.shuffle_write.iter().map(|(_, records)| records).sum::<u64>();
                    let reads = task.reads.iter().filter(|read| read.source == Some(ReadSource::Computed));
                    computed += reads.map(|read| read.records).sum::<u64>();
                }
                Event::FaultStruck { .. } => totals.faults += 1,
                Event::Output { stream: Stream::Out, text, .. } => printed.push_str(text),
                _ => {}
            }
        }
        let printed = (hash(&printed), printed.lines().map(hash).fold(0, u64::wrapping_add));
        Totals { computed: (!is_log).then_some(computed), printed: (!is_log).then_some(printed), ..totals }
    }

    pub fn output_beside(&self, other: &Totals) -> Option<Output> {
        let (ours, theirs) = self.printed.zip(other.printed)?;
        Some(match (ours.0 == theirs.0, ours.1 == theirs.1) {
            (true, _) => Output::Same,
            (false, true) => Output::Reordered,
            (false, false) => Output::Different,
        })
    }
}

/// Such as `−50%`. A change is never rounded to nothing, nor a rest to `−100%`.
pub fn change(before: u64, after: u64) -> Option<String> {
    let percent = (before.abs_diff(after) * 100 + before / 2).checked_div(before).filter(|_| before != after)?;
    Some(match percent {
        0 => format!("{}<1%", if after < before { '−' } else { '+' }),
        _ if after < before => format!("−{}%", percent.min(100 - u64::from(after > 0))),
        _ => format!("+{percent}%"),
    })
}

#[cfg(test)]
#[test]
fn a_change_never_overstates() {
    let shown = [(200, 100), (1000, 1), (10, 0), (1000, 1001), (4, 6)].map(|(a, b)| change(a, b).unwrap());
    assert_eq!(shown, ["−50%", "−99%", "−100%", "+<1%", "+50%"]);
    assert_eq!([change(3, 3), change(0, 3)], [None, None]);
}
