//! One-click edits. Each is offered only for a whole run, and only where the facts show that results stay the same.

mod broadcast;
mod persistence;
mod safety;
mod shuffles;

use std::cell::OnceCell;

use super::Run;
use super::facts::{Facts, Moment, Node};
use super::finding::Remedy;
use crate::trace::Span;
use crate::view::edit::{Call, Code, Dialect};

pub struct Editor<'e, 'a> {
    facts: &'e Facts<'a>,
    dialect: Dialect,
    sources: Vec<(&'e str, OnceCell<Code<'e>>)>,
}

/// The error is what is said in place of an edit.
type Attempt<T = Remedy> = Result<T, Remedy>;

fn sure<T>(found: Option<T>) -> Attempt<T> {
    found.ok_or(Remedy::ByHand)
}

fn require(condition: bool) -> Attempt<()> {
    sure(condition.then_some(()))
}

impl<'e, 'a> Editor<'e, 'a> {
    pub fn new(run: &'e Run, facts: &'e Facts<'a>) -> Self {
        let sources = run.sources.iter().map(|text| (*text, OnceCell::new())).collect();
        Editor { facts, dialect: run.dialect, sources }
    }

    /// The call of one of these methods that caused an event, or else the statement that did.
    pub fn call_or_statement(&self, moment: Option<Moment>, methods: &[&str]) -> Option<Span> {
        self.only_call(moment, methods).or(moment?.statement)
    }

    fn only_call(&self, moment: Option<Moment>, methods: &[&str]) -> Option<Span> {
        let statement = moment?.statement?;
        match self.code(statement)?.calls_named(statement.start, methods)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn code(&self, span: Span) -> Option<&Code<'e>> {
        let (text, code) = self.sources.get(span.source as usize)?;
        Some(code.get_or_init(|| Code::new(text, span.source, self.dialect)))
    }

    /// The call that made an RDD, if it is written as `receiver.method(…)`.
    fn call_of(&self, node: &Node) -> Attempt<(&Code<'e>, Span, Call)> {
        let span = sure(node.info.call_site.span)?;
        let code = sure(self.code(span))?;
        let is_plain = |call: &Call| code.is_dotted(*call) && code.word(call.name) == node.method();
        Ok((code, span, sure(code.call(span).filter(is_plain))?))
    }

    /// An edit to a call changes every RDD that the call makes.
    fn all_from_call_of(&self, node: &Node) -> Vec<&'e Node<'a>> {
        self.facts.nodes().filter(|other| other.info.call_site == node.info.call_site).collect()
    }

    fn mentions(&self, part: &str) -> bool {
        self.sources.iter().any(|(text, _)| text.contains(part))
    }

    /// `askers` are the members by which a program could see what the edit changes.
    fn attempt(&self, askers: &'static str, edit: impl FnOnce() -> Attempt) -> Remedy {
        let found = require(self.facts.whole && !self.facts.is_log).and_then(|()| edit());
        let is_selected = |member: &&str| {
            let mut codes =
                (0..self.sources.len() as u32).filter_map(|source| self.code(Span { source, ..Span::default() }));
            self.mentions(member)
                && codes.any(|code| code.uses(code.everything(), &format!(".{member}")).next().is_some())
        };
        match (found, askers.split_whitespace().find(is_selected)) {
            (Ok(_), Some(asker)) => Remedy::Asks(asker),
            (Ok(remedy) | Err(remedy), _) => remedy,
        }
    }
}
