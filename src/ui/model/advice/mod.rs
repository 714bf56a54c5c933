//! The findings about the latest run, and the runs that it is compared with.

#[cfg(test)]
mod tests;

use super::{Edit, Ending, Happening, Model, Shared};
use crate::run::{Language, Outcome};
use crate::trace::DiagnosticKind;
use crate::view::advice::comparison::Totals;
use crate::view::advice::{Finding, Remedy, Run, advise};
use crate::view::edit::Dialect;

#[derive(Clone, Default, PartialEq)]
pub struct Advice {
    pub findings: Shared<Vec<Finding>>,
    /// How far the run that they are about came.
    pub extent: Extent,
    pub totals: Totals,
    /// The text has changed since, so places in it are no longer known.
    pub is_stale: bool,
    /// The run before the latest one-click edit, until the user edits on.
    pub before_edit: Option<Totals>,
    pub pinned: Option<Pinned>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    NotRun,
    Whole,
    CutPreview,
    CutLog,
    /// It failed, was stopped, or has more events than the page keeps.
    Cut,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pinned {
    /// A real cluster's log has none.
    pub program: Option<String>,
    pub totals: Totals,
}

impl Advice {
    pub fn count(&self) -> usize {
        self.findings.len()
    }

    /// Only a whole run of the text as it is now can be compared with another.
    pub fn is_comparable(&self) -> bool {
        self.extent == Extent::Whole && !self.is_stale
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// These two take the index of a finding.
    Show(usize),
    Apply(usize),
    DismissComparison,
    Pin,
    Unpin,
}

impl Model {
    pub(super) fn reduce_advice(&mut self, action: Action) {
        let findings = self.advice.findings.clone();
        match action {
            Action::Show(_) | Action::Apply(_) if self.advice.is_stale => {}
            Action::Show(index) => findings.get(index).into_iter().for_each(|finding| self.show_finding(finding)),
            Action::Apply(index) => {
                if let Some(Remedy::Edit { edits, .. }) = findings.get(index).map(|finding| &finding.remedy) {
                    self.edit(Edit::Rewrite(edits.clone()));
                    self.advice.before_edit = Some(self.advice.totals);
                }
            }
            Action::DismissComparison => self.advice.before_edit = None,
            Action::Pin if self.advice.is_comparable() => {
                let program = self.results.request.as_ref().map(|_| self.desk.program.name.clone());
                self.advice.pinned = Some(Pinned { program, totals: self.advice.totals });
            }
            Action::Pin => {}
            Action::Unpin => self.advice.pinned = None,
        }
    }

    fn show_finding(&mut self, finding: &Finding) {
        self.view_checkpoint(None);
        if let Some(rdd) = finding.rdd {
            if finding.context != self.results.context {
                self.results.choose_context(finding.context);
                self.filter.job = None;
            }
            (self.selected, self.follows_cursor) = (Some(rdd), false);
        }
        if let Some(span) = finding.span {
            self.reveal(span);
        }
    }

    pub(super) fn advice_sees(&mut self, happening: Happening) {
        match happening {
            Happening::Opened => self.advice = Advice { pinned: self.advice.pinned.take(), ..Advice::default() },
            Happening::Edited => (self.advice.is_stale, self.advice.before_edit) = (true, None),
            Happening::Shown => self.advise(),
        }
    }

    fn advise(&mut self) {
        let (results, advice) = (&self.results, &mut self.advice);
        let Some(ending) = &results.ending else { return };
        // While the text does not compile, the last findings stay, as the graph does.
        if results
            .problem()
            .is_some_and(|problem| matches!(problem.kind, DiagnosticKind::Syntax | DiagnosticKind::Compile))
        {
            return;
        }
        let request = results.request.as_deref();
        advice.extent = match ending {
            Ending::Outcome(Outcome::Finished | Outcome::Exited(0)) if !results.abridged => Extent::Whole,
            _ if request.is_none() => Extent::CutLog,
            Ending::Outcome(Outcome::OutOfBudget(_)) => Extent::CutPreview,
            _ => Extent::Cut,
        };
        let is_python = request.is_some_and(|request| request.language == Language::Python);
        advice.findings = Shared::new(advise(&Run {
            events: &results.events,
            sources: request.iter().flat_map(|request| &request.sources).map(|source| source.text.as_str()).collect(),
            dialect: if is_python { Dialect::Python } else { Dialect::Scala },
            whole: advice.extent == Extent::Whole,
        }));
        advice.totals = Totals::of(&results.events, request.is_none());
        advice.is_stale = results.revision != self.runs.revision;
        advice.before_edit = advice.before_edit.filter(|_| request.is_some());
    }
}
