//! The browser's storage as a whole: its room, whether it is kept, and the other tabs that share it.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{BroadcastChannel, MessageEvent, StorageEstimate, StorageManager};
use yew::Callback;

use crate::store::Touched;

/// The bytes that the site may still store, as the browser reckons.
pub async fn room() -> Option<u64> {
    let estimate: StorageEstimate = ask(StorageManager::estimate).await?.unchecked_into();
    Some((estimate.get_quota()? - estimate.get_usage()?).max(0.0) as u64)
}

/// Whether the browser has promised not to clear the storage to make room. Absent if it cannot be asked.
pub async fn is_kept() -> Option<bool> {
    ask(StorageManager::persisted).await?.as_bool()
}

/// Asks for that promise. Some browsers ask the user, and others decide by how much the site is used.
pub async fn keep() -> Option<bool> {
    ask(StorageManager::persist).await?.as_bool()
}

async fn ask(question: fn(&StorageManager) -> Result<Promise, JsValue>) -> Option<JsValue> {
    let manager = super::offers("storage").then(|| window().navigator().storage())?;
    JsFuture::from(question(&manager).ok()?).await.ok()
}

/// The way to the site's other open tabs.
pub struct Tabs {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl Tabs {
    pub fn join(name: &str, hear: Callback<Touched>) -> Option<Tabs> {
        let channel = BroadcastChannel::new(name).ok()?;
        let listener = EventListener::new(&channel, "message", move |event| {
            // What a tab of another release says may not be understood.
            if let Ok(touched) = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()) {
                hear.emit(touched);
            }
        });
        Some(Tabs { channel, _listener: listener })
    }

    pub fn tell(&self, touched: &Touched) {
        if *touched != Touched::default() {
            let _ = serde_wasm_bindgen::to_value(touched).map(|message| self.channel.post_message(&message));
        }
    }
}
