//! Where each RDD's row goes.
//!
//! A row is one level below its lowest parent. It has a lane, which it keeps down to its lowest child, so a wire can
//! always run straight down from a partition and turn just above the row that reads it.

use std::collections::HashMap;

use super::{BAR_HEIGHT, BAR_PITCH, Columns, Exchange, LABEL_WIDTH, PILL_HEIGHT};
use crate::trace::RddId;
use crate::trace::state::{Context, Rdd};
use crate::view::layout::Point;

/// A long lineage is drawn in parts of this many RDDs, with a few more on each side.
const PART: usize = 40;
const OVERLAP: usize = 10;
const NARROW_GAP: f32 = 20.0;
/// Where wires fan out or change lanes.
const SLANTED_GAP: f32 = 40.0;
const SHUFFLE_GAP: f32 = 104.0;
const LANE_GAP: f32 = 20.0;

/// Which of a context's RDDs are drawn, by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub first: usize,
    pub length: usize,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Each comes after its parents.
    pub places: Vec<Place>,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub id: RddId,
    /// The top left of its name.
    pub corner: Point,
    /// Where the wires into it turn towards it.
    pub turn: f32,
    /// The top left of the label of each shuffle that it reads.
    pub shuffles: Vec<(Exchange, Point)>,
}

impl Window {
    pub fn around(context: &Context, selected: Option<RddId>) -> Window {
        let total = context.rdds.len();
        if total <= PART + 2 * OVERLAP {
            return Window { first: 0, length: total, total };
        }
        let position = selected.map_or(total, |id| context.rdds.range(..id).count()).min(total - 1);
        let first = (position / PART * PART).saturating_sub(OVERLAP).min(total - PART - 2 * OVERLAP);
        Window { first, length: PART + 2 * OVERLAP, total }
    }

    /// The RDDs just outside it.
    pub fn neighbours(self, context: &Context) -> [Option<RddId>; 2] {
        [self.first.checked_sub(1), Some(self.first + self.length)].map(|at| context.rdds.keys().nth(at?).copied())
    }
}

impl Plan {
    pub fn new(context: &Context, window: Window) -> Plan {
        let mut rdds: Vec<&Rdd> = context.rdds.values().skip(window.first).take(window.length).collect();
        rdds.sort_by_key(|rdd| rdd.stands_for.map_or((rdd.info.id, true), |child| (child, false)));
        let index: HashMap<RddId, usize> = rdds.iter().enumerate().map(|(at, rdd)| (rdd.info.id, at)).collect();
        let parents_of = |(at, rdd): (usize, &&Rdd)| {
            let ids = rdd.info.dependencies.iter().map(|on| on.parent).chain(rdd.rewrite().map(|it| it.new_parent));
            ids.filter_map(|id| index.get(&id).copied()).filter(|parent| *parent < at).collect()
        };
        let parents: Vec<Vec<usize>> = rdds.iter().enumerate().map(parents_of).collect();
        let levels = levels(&parents);
        let lanes = lanes(&parents, &levels);

        let columns = |at: usize| Columns::new(rdds[at].info.partitions.unwrap_or(0));
        let mut widths = vec![0.0f32; lanes.iter().max().map_or(0, |last| last + 1)];
        let mut gaps = vec![NARROW_GAP; levels.iter().max().map_or(0, |last| last + 1)];
        let (mut stacks, mut labels) = (HashMap::new(), vec![Vec::new(); rdds.len()]);
        for (at, rdd) in rdds.iter().enumerate() {
            let (lane, level) = (lanes[at], levels[at]);
            widths[lane] = widths[lane].max(LABEL_WIDTH + columns(at).count().max(1) as f32 * BAR_PITCH + LANE_GAP);
            if parents[at].iter().any(|parent| lanes[*parent] != lane || columns(*parent) != columns(at)) {
                gaps[level] = gaps[level].max(SLANTED_GAP);
            }
            for exchange in Exchange::into_rdd(rdd) {
                let lane = index.get(&exchange.parent).map_or(lane, |parent| lanes[*parent]);
                let stacked: &mut f32 = stacks.entry((lane, level)).or_default();
                labels[at].push((exchange, lane, *stacked));
                *stacked += PILL_HEIGHT + 4.0;
                gaps[level] = gaps[level].max(SHUFFLE_GAP).max(*stacked + NARROW_GAP);
            }
        }
        if let Some(first) = gaps.first_mut().filter(|first| **first < SHUFFLE_GAP) {
            // Room for the mark of a trail above the first bars.
            *first = 8.0;
        }

        let before = |sizes: &[f32], count: usize| sizes[..count].iter().sum::<f32>();
        let turn = |level: usize| before(&gaps, level) + level as f32 * BAR_HEIGHT;
        let place = |(at, labels): (usize, Vec<(Exchange, usize, f32)>)| {
            let level = levels[at];
            let label = |(exchange, lane, offset)| {
                let y = turn(level) + (gaps[level] - stacks[&(lane, level)] + 4.0) / 2.0 + offset;
                (exchange, Point { x: before(&widths, lane), y })
            };
            let corner = Point { x: before(&widths, lanes[at]), y: turn(level) + gaps[level] };
            Place { id: rdds[at].info.id, corner, turn: turn(level), shuffles: labels.into_iter().map(label).collect() }
        };
        let places = labels.into_iter().enumerate().map(place).collect();
        Plan { places, width: (before(&widths, widths.len()) - LANE_GAP).max(0.0), height: turn(gaps.len()) }
    }
}

/// A branch that joins a longer one late is moved down, so that its wires stay short.
fn levels(parents: &[Vec<usize>]) -> Vec<usize> {
    let mut levels: Vec<usize> = Vec::new();
    for own in parents {
        levels.push(own.iter().map(|parent| levels[*parent] + 1).max().unwrap_or(0));
    }
    let mut highest_child: Vec<Option<usize>> = vec![None; parents.len()];
    for at in (0..parents.len()).rev() {
        levels[at] = highest_child[at].map_or(levels[at], |child| child - 1);
        for &parent in &parents[at] {
            highest_child[parent] = Some(highest_child[parent].map_or(levels[at], |other| other.min(levels[at])));
        }
    }
    levels
}

/// A row takes over the lane of a parent whose lowest child it is, or else the first lane that is free.
fn lanes(parents: &[Vec<usize>], levels: &[usize]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..parents.len()).collect();
    order.sort_by_key(|at| levels[*at]);
    let mut lowest_child = vec![None; parents.len()];
    order.iter().for_each(|&at| parents[at].iter().for_each(|parent| lowest_child[*parent] = Some(at)));

    // For each lane, the last level for which it is taken.
    let (mut lanes, mut taken_until) = (vec![0; parents.len()], Vec::<usize>::new());
    for at in order {
        let handed_down = parents[at].iter().filter(|parent| lowest_child[**parent] == Some(at));
        let free = || taken_until.iter().position(|until| *until < levels[at]);
        lanes[at] = handed_down.map(|parent| lanes[*parent]).min().or_else(free).unwrap_or(taken_until.len());
        taken_until.resize(taken_until.len().max(lanes[at] + 1), 0);
        taken_until[lanes[at]] = levels[lowest_child[at].unwrap_or(at)];
    }
    lanes
}
