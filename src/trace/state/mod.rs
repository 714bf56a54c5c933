//! The state of a run at one moment: a fold over its events so far.
//!
//! [`Trace::apply`] takes one event at a time and only records what it says, so the same fold serves a finished run,
//! a run in progress, and any earlier moment. An event about something unknown is ignored.

mod context;
mod rdd;

use std::rc::Rc;

pub use context::{Context, Job, JobStatus, Stage};
pub use rdd::{Checkpoint, Partition, Rdd, Read, Rewrite};

use super::{Event, Span, Stream, TaskId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// One for each SparkContext, in the order of their creation.
    pub contexts: Vec<Rc<Context>>,
    pub output: Vec<Printed>,
    /// The driver's latest statement that caused an event.
    pub statement: Option<Span>,
}

/// Text printed without a break by the driver, or by one task, to one stream.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    pub stream: Stream,
    pub task: Option<TaskId>,
    pub text: String,
}

impl Trace {
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Statement { span } => self.statement = Some(span),
            Event::Output { stream, text, task } => match self.output.last_mut() {
                Some(last) if last.stream == stream && last.task == task => last.text.push_str(&text),
                _ => self.output.push(Printed { stream, task, text }),
            },
            event => {
                if self.contexts.is_empty() || matches!(event, Event::ContextStarted { .. }) {
                    self.contexts.push(Rc::default());
                }
                if let Some(context) = self.contexts.last_mut() {
                    Rc::make_mut(context).apply(event);
                }
            }
        }
    }
}

impl FromIterator<Event> for Trace {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut trace = Trace::default();
        events.into_iter().for_each(|event| trace.apply(event));
        trace
    }
}
