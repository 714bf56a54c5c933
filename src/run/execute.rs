//! Builds a run's surroundings from its request, and hands them to the program's language.

use std::rc::Rc;

use super::{Language, Mode, Outcome, Request};
use crate::engine::{Host, Settings, World};
use crate::trace::{Diagnostic, DiagnosticKind};

/// Runs a program. Its events and finished files go to `host` as they happen.
pub fn run(request: &Request, host: Rc<dyn Host>) -> Outcome {
    let settings = Settings {
        properties: request.conf.clone(),
        sources: request.sources.iter().map(|source| (source.name.clone(), source.text.clone())).collect(),
        seed: request.seed,
        clock: request.clock,
        preview: request.mode == Mode::Preview,
    };
    let _world = Rc::new(World::new(host, settings));
    match request.language {
        Language::Scala => Outcome::Failed(Diagnostic::new(DiagnosticKind::Unsupported, "Scala is not available yet")),
    }
}
