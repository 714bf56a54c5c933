//! The cluster that programs run on, its faults, and what they cost.
//!
//! A fault is an input of the run, so adding one repeats the run. What it cost comes from a study after that.

use super::{Answer, Asker, Ending, Happening, Model};
use crate::run::{Outcome, Report, Study};
use crate::trace::{self, Fault, FaultCost, Scenario};
use crate::view::cluster::sizes;

pub const MAX_FAULTS: usize = 50;

#[derive(Default)]
pub struct Cluster {
    pub scenario: Scenario,
    /// For the results that are shown.
    pub cost: Option<FaultCost>,
    /// The user's own choice, which outlasts a program's faults.
    chosen: Option<trace::Cluster>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Local mode has no faults.
    Choose(Option<trace::Cluster>),
    Break(Fault),
    Mend(Fault),
    /// From a link or a lesson, for the program that has just been opened.
    Restore(Scenario),
}

impl Model {
    pub(super) fn reduce_cluster(&mut self, action: Action) {
        let Cluster { scenario, chosen, .. } = &mut self.cluster;
        match action {
            Action::Choose(cluster) => {
                (*chosen, scenario.cluster) = (cluster, cluster);
                scenario.faults.retain(|_| cluster.is_some());
            }
            Action::Break(fault) => scenario.faults.extend((!scenario.faults.contains(&fault)).then_some(fault)),
            Action::Mend(fault) => {
                scenario.faults.retain(|other| *other != fault);
                if scenario.faults.is_empty() {
                    scenario.cluster = *chosen;
                }
            }
            Action::Restore(restored) => *scenario = restored,
        }
        scenario.faults.truncate(MAX_FAULTS);
        let implied = (!scenario.faults.is_empty()).then(|| sizes::in_place_of(2));
        scenario.cluster = scenario.cluster.or(implied).map(sizes::bounded);
        self.forget_cost();
        self.repeat();
    }

    pub(super) fn cluster_sees(&mut self, happening: Happening) {
        self.forget_cost();
        match happening {
            Happening::Opened => self.cluster.scenario = Scenario { cluster: self.cluster.chosen, faults: Vec::new() },
            Happening::Shown if self.has_whole_run_with_faults() => _ = self.study(Asker::Cluster, Study::FaultCost),
            Happening::Shown | Happening::Edited => {}
        }
    }

    pub(super) fn cluster_receives(&mut self, answer: Answer) {
        self.cluster.cost = answer.reports.into_iter().find_map(|report| match report {
            Report::FaultCost(cost) => Some(cost),
            _ => None,
        });
    }

    fn forget_cost(&mut self) {
        self.cluster.cost = None;
        self.runs.asides.withdraw(Asker::Cluster);
    }

    fn has_whole_run_with_faults(&self) -> bool {
        let ended = matches!(&self.results.ending, Some(Ending::Outcome(outcome)) if !matches!(outcome, Outcome::OutOfBudget(_)));
        ended && self.results.revision == self.runs.revision && !self.cluster.scenario.faults.is_empty()
    }
}
