//! Edits that add, move and remove `cache` and `checkpoint`.

use super::{Attempt, Editor, require, sure};
use crate::trace::{JobId, Span};
use crate::view::advice::caching::PERSISTING;
use crate::view::advice::facts::{Moment, Node};
use crate::view::advice::finding::{Fix, Remedy};
use crate::view::edit::{Code, Statement};

const OF_STORAGE: &str = "getStorageLevel getPersistentRDDs getRDDStorageInfo is_cached";
const OF_CHECKPOINTS: &str = "isCheckpointed getCheckpointFile is_checkpointed dependencies";

/// The statement `variable.method()`, and its variable.
fn call_on_variable<'c>(code: &Code<'c>, span: Span) -> Option<(Statement, &'c str)> {
    let call = code.call(span)?;
    let (statement, receiver) = (code.statement(call.name)?, call.name.checked_sub(2)?);
    (statement.last == call.last && code.is_path(statement.first, receiver))
        .then(|| (statement, code.written(statement.first, receiver)))
}

impl Editor<'_, '_> {
    /// The RDDs that one statement has persisted, or marked.
    fn all_of_statement(&self, node: &Node, moment: fn(&Node) -> Option<Moment>) -> Vec<&Node<'_>> {
        let statement = |node: &Node| moment(node)?.statement;
        self.facts.nodes().filter(|other| statement(other) == statement(node)).collect()
    }

    fn require_cacheable(&self, nodes: &[&Node]) -> Attempt<()> {
        self.require_repeatable(nodes)?;
        nodes.iter().try_for_each(|node| require(node.persisted.is_none()))
    }

    pub fn cache_before_checkpoint(&self, node: &Node) -> Remedy {
        self.attempt(OF_STORAGE, || {
            self.require_cacheable(&self.all_of_statement(node, |node| node.marked))?;
            self.require_shareable(node)?;
            self.require_faithful_copies(node)?;
            let span = sure(self.only_call(node.marked, &["checkpoint"]))?;
            let code = sure(self.code(span))?;
            let above = call_on_variable(code, span).and_then(|(_, variable)| {
                let added = format!("{variable}.cache()");
                let edits = vec![code.statement_before(span.start, &added)?];
                Some(Remedy::Edit { fix: Fix::AddAbove(added, span.line), edits })
            });
            let name = code.token_at(span.start);
            let edits = vec![code.replace_tokens(name, name, "cache().checkpoint")];
            Ok(above.unwrap_or(Remedy::Edit { fix: Fix::Add(".cache()".to_owned(), span.line), edits }))
        })
    }

    /// At the call that makes it, since PySpark fuses the steps that are defined before a `cache()`.
    fn chain_cache(&self, node: &Node) -> Attempt {
        let (code, span, call) = self.call_of(node)?;
        // `randomSplit` gives several RDDs.
        require(!node.is_from("randomSplit"))?;
        let edit = sure(code.chain(call, "cache()"))?;
        let line = span.line + code.written(call.name, call.last).matches('\n').count() as u32;
        Ok(Remedy::Edit { fix: Fix::Add(".cache()".to_owned(), line), edits: vec![edit] })
    }

    pub fn cache(&self, node: &Node) -> Remedy {
        self.attempt(OF_STORAGE, || {
            self.require_cacheable(&self.all_from_call_of(node))?;
            self.require_shareable(node)?;
            self.chain_cache(node)
        })
    }

    /// A second `cache()` does no harm, but one after `persist` with another level fails.
    pub fn cache_sooner(&self, node: &Node) -> Remedy {
        self.attempt(OF_STORAGE, || {
            self.require_repeatable(&self.all_from_call_of(node))?;
            require(!self.mentions(".persist"))?;
            self.chain_cache(node)
        })
    }

    fn remove(&self, span: Option<Span>) -> Attempt {
        let span = sure(span)?;
        let code = sure(self.code(span))?;
        let fix = Fix::Remove(format!("{}()", code.word(code.token_at(span.start))), span.line);
        Ok(Remedy::Edit { fix, edits: vec![sure(code.remove_call(span))?] })
    }

    pub fn remove_cache(&self, nodes: &[&Node]) -> Remedy {
        self.attempt(OF_STORAGE, || {
            require(self.all_of_statement(nodes[0], |node| node.persisted).len() == nodes.len())?;
            self.require_unbound(nodes)?;
            self.require_faithful_copies(nodes[0])?;
            self.remove(self.only_call(nodes[0].persisted, &PERSISTING))
        })
    }

    pub fn remove_mark(&self, nodes: &[&Node]) -> Remedy {
        self.attempt(OF_CHECKPOINTS, || {
            self.require_unbound(nodes)?;
            let span = sure(self.only_call(nodes[0].marked, &["checkpoint"]))?;
            sure(call_on_variable(sure(self.code(span))?, span))?;
            self.remove(Some(span))
        })
    }

    /// Moves `variable.checkpoint()` above the statement of the first job, within their block.
    pub fn mark_sooner(&self, node: &Node, job: JobId) -> Remedy {
        self.attempt(OF_CHECKPOINTS, || {
            self.require_repeatable(&[node])?;
            self.require_faithful_copies(node)?;
            let span = sure(self.only_call(node.marked, &["checkpoint"]))?;
            let action = sure(self.facts.jobs.get(&job).and_then(|job| job.statement))?;
            let code = sure(self.code(span).filter(|_| action.source == span.source))?;
            let (mark, variable) = sure(call_on_variable(code, span))?;
            let first = sure(code.statement(code.token_at(action.start)))?;
            let between = first.first..mark.first;
            require(first.block == mark.block && !between.is_empty() && !code.changes(between, variable))?;
            require(node.variable == Some(variable) && code.mentions(0..first.first, "setCheckpointDir"))?;
            // It could hide another mark.
            require(self.facts.nodes().filter(|other| other.marked.is_some()).count() == 1)?;
            let moved = code.written(mark.first, mark.last);
            let edits = vec![sure(code.before(first, moved))?, sure(code.remove(mark))?];
            Ok(Remedy::Edit { fix: Fix::MoveAbove(moved.to_owned(), action.line), edits })
        })
    }
}
