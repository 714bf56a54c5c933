//! The page's end of the worker. Dropping it ends the worker, even in the middle of a run.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};
use yew::Callback;

use crate::run::Language;
use crate::worker::{BUILD, FromWorker, ToWorker};

#[wasm_bindgen]
extern "C" {
    /// `www/python/sandbox.ts`: a confined worker with Python in it, behind the members of `Worker` that are used here.
    #[wasm_bindgen(js_name = RddscopeSandbox)]
    type Sandbox;

    #[wasm_bindgen(constructor, catch, js_class = RddscopeSandbox)]
    fn new(build: &str) -> Result<Sandbox, JsValue>;
}

pub struct Client {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Client {
    /// Any failure of the worker arrives as [`FromWorker::Failed`].
    pub fn start(language: Language, receive: &Callback<FromWorker>) -> Result<Client, String> {
        let worker = match language {
            Language::Scala => super::browser::start_worker(BUILD),
            Language::Python => Sandbox::new(BUILD).map(JsCast::unchecked_into),
        };
        let worker = worker.map_err(describe)?;
        let (on_message, on_error) = (receive.clone(), receive.clone());
        let messages = EventListener::new(&worker, "message", move |event| {
            on_message.emit(match serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()) {
                Ok(FromWorker::Ready { build }) if build != BUILD => {
                    FromWorker::Failed("it is from another version of this page.".to_owned())
                }
                Ok(message) => message,
                Err(error) => FromWorker::Failed(error.to_string()),
            });
        });
        let handled = EventListenerOptions::enable_prevent_default();
        let errors = EventListener::new_with_options(&worker, "error", handled, move |event| {
            event.prevent_default();
            let reason = event.dyn_ref().map_or_else(|| "its script did not load.".to_owned(), ErrorEvent::message);
            on_error.emit(FromWorker::Failed(reason));
        });
        Ok(Client { worker, _listeners: [messages, errors] })
    }

    pub fn send(&self, message: &ToWorker) -> Result<(), String> {
        let value = serde_wasm_bindgen::to_value(message).map_err(|error| error.to_string())?;
        self.worker.post_message(&value).map_err(describe)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn describe(thrown: JsValue) -> String {
    thrown.unchecked_into::<js_sys::Error>().message().into()
}
