//! Connects the service to the worker's global scope.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::python::Pyodide;
use super::{BUILD, FromWorker, Port, Service};
use crate::run::Interpreter;

struct Scope;

impl Port for Scope {
    fn post(&self, message: &FromWorker) {
        // What is thrown here reaches the page as the worker's error, and the page replaces the worker.
        let value = serde_wasm_bindgen::to_value(message).unwrap_or_else(|error| wasm_bindgen::throw_val(error.into()));
        scope().post_message(&value).unwrap_or_else(|error| wasm_bindgen::throw_val(error));
    }

    fn now_ms(&self) -> f64 {
        js_sys::Date::now()
    }

    fn python(&self) -> Option<Rc<dyn Interpreter>> {
        Some(Rc::new(Pyodide::find()?))
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    Pyodide::find().map_or_else(|| js_sys::global().unchecked_into(), |python| python.port())
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| Scope.post(&FromWorker::Failed(panic.to_string()))));
    if let Some(python) = Pyodide::find() {
        python.prepare();
    }
    let mut service = Service::new(Rc::new(Scope));
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        match serde_wasm_bindgen::from_value(event.data()) {
            Ok(message) => service.handle(message),
            Err(error) => Scope.post(&FromWorker::Failed(error.to_string())),
        }
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    Scope.post(&FromWorker::Ready { build: BUILD.to_owned() });
}
