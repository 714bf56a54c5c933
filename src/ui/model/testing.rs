//! Drives the reducer in tests, as the app would.

use super::*;
use crate::trace::Event;
use crate::view::script::Script;

/// A model with the effects that it has asked for and nobody has carried out yet.
pub struct Page {
    pub model: Model,
    pub effects: Vec<Effect>,
}

impl Page {
    /// Has loaded, and has drawn the first preview.
    pub fn open(link: Option<Open>) -> Page {
        let mut page = Page { model: Model::new(1), effects: Vec::new() };
        page.act(Action::WorkerReady);
        page.act(Action::Loaded(Ok(Contents::default()), link));
        page.answer(Script::opening().events, Outcome::Finished);
        page
    }

    pub fn act(&mut self, action: Action) {
        self.effects.extend(self.model.reduce(action, self.model.now + 100));
    }

    pub fn type_text(&mut self, text: &str) {
        self.act(Action::Edit(Edit::Text(text.to_owned())));
    }

    pub fn take_run(&mut self) -> (u32, crate::run::Request) {
        let mut runs = self.effects.extract_if(.., |effect| matches!(effect, Effect::Send(ToWorker::Run { .. })));
        match (runs.next(), runs.next()) {
            (Some(Effect::Send(ToWorker::Run { id, request })), None) => (id, request),
            other => panic!("expected one run, found {other:?}"),
        }
    }

    pub fn answer(&mut self, events: Vec<Event>, outcome: Outcome) {
        let (id, _) = self.take_run();
        let reports = events.into_iter().map(Report::Event).collect();
        self.act(Action::Reports { id, reports, abridged: false, outcome: Some(outcome) });
    }

    pub fn finish_writes(&mut self, result: &Result<(), StoreError>) -> usize {
        let writes: Vec<Effect> = self.effects.extract_if(.., |effect| matches!(effect, Effect::Store(_))).collect();
        for write in &writes {
            let Effect::Store(change) = write else { continue };
            self.act(Action::Stored(change.clone(), result.clone()));
        }
        writes.len()
    }

    pub fn run_a_checkpoint(&mut self, outcome: Option<Outcome>) {
        self.act(Action::Run);
        let (id, _) = self.take_run();
        let events = Script::opening().events.into_iter().map(Report::Event);
        let reports = events.chain([Report::Commit(Script::commit(3))]).collect();
        self.act(Action::Reports { id, reports, abridged: false, outcome });
    }
}
