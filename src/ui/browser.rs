//! The few things that the page asks of the browser directly: its address, its clock and the user's files.

use gloo::utils::{history, window};
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, HtmlInputElement, Url};

use super::model::{MAX_ADDED_BYTES, Open};
use crate::run::{File, Language, Notebook};
use crate::view::words;

pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

pub fn random_seed() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

/// A time in the user's own format.
pub fn date_and_time(millis: u64) -> String {
    let options = js_sys::Object::new();
    for (key, style) in [("dateStyle", "medium"), ("timeStyle", "short")] {
        let _ = Reflect::set(&options, &key.into(), &style.into());
    }
    js_sys::Date::new(&(millis as f64).into()).to_locale_string("default", &options).into()
}

/// The program in the address, or why it cannot be opened. An address without `code` is no link.
pub fn link() -> Option<Result<Open, String>> {
    let hash = window().location().hash().ok()?;
    let value = |key: &str| hash.trim_start_matches('#').split('&').find_map(|pair| pair.strip_prefix(key));
    let code = value("code=")?;
    let id = value("lang=").unwrap_or("scala");
    Some(match (Language::from_id(id), js_sys::decode_uri_component(code)) {
        (Some(language), Ok(code)) => Ok(Open::text(language, "Program from a link", &String::from(code))),
        (Some(_), Err(_)) => {
            Err("The link's program is not validly percent-encoded. It may have been cut short.".to_owned())
        }
        (None, _) => Err(format!("The link is for the language \"{id}\", and this page runs only Scala and Python.")),
    })
}

/// Adds a history entry without the link, so that the browser's Back button still leads to it.
pub fn clear_link() {
    let location = window().location();
    if let (Some(_), Ok(path), Ok(query)) = (link(), location.pathname(), location.search()) {
        // A sandboxed frame may refuse, which only leaves the link in the address.
        let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&format!("{path}{query}")));
    }
}

/// Takes the files out of an input, so that picking the same ones again is a change too.
pub fn picked(input: &HtmlInputElement) -> Vec<web_sys::File> {
    let files = input.files().map(|list| (0..list.length()).filter_map(|index| list.get(index)).collect());
    input.set_value("");
    files.unwrap_or_default()
}

/// A file from a picked folder keeps its path, starting with the folder's name.
pub async fn read_file(file: web_sys::File) -> Result<File, String> {
    let in_folder = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    let path = in_folder.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name());
    if file.size() > MAX_ADDED_BYTES as f64 {
        return Err(format!("{path} was not added: a file may have at most {}.", words::bytes(MAX_ADDED_BYTES)));
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => Ok(File { path, bytes: Uint8Array::new(&buffer).to_vec() }),
        Err(_) => Err(format!("{path} could not be read.")),
    }
}

/// A source file or a notebook as a program.
pub async fn read_program(file: web_sys::File) -> Result<Open, String> {
    let File { path, bytes } = read_file(file).await?;
    let text = std::str::from_utf8(&bytes).map_err(|_| format!("{path} was not opened: it is not UTF-8 text."))?;
    let text = text.trim_start_matches('\u{feff}');
    let notebook = path.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"));
    let Some((stem, _)) = notebook else { return Open::file(&path, &path, text) };
    let parsed = js_sys::JSON::parse(text).ok().and_then(|json| serde_wasm_bindgen::from_value::<Notebook>(json).ok());
    let notebook = parsed.ok_or_else(|| format!("{path} was not opened: it is not a Jupyter notebook of format 4."))?;
    Open::file(&path, &format!("{stem}.py"), &notebook.program())
}

/// Starts the engine's worker. Its files keep their names across releases, so the query gets past a cached copy.
pub fn start_worker(build: &str) -> Result<web_sys::Worker, JsValue> {
    let url = format!("worker-loader.js?build={build}");
    if window().origin() != "null" {
        return web_sys::Worker::new(&url);
    }
    // To a sandboxed frame the site is another origin, and a worker's first script must be from its own.
    let url = js_sys::JSON::stringify(&Url::new_with_base(&url, &window().location().href()?)?.href().into())?;
    let script = Array::of1(&format!("importScripts((self.loaderUrl = {url}))").into());
    web_sys::Worker::new(&Url::create_object_url_with_blob(&Blob::new_with_str_sequence(&script)?)?)
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let url =
        Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?)?;
    let anchor: HtmlAnchorElement = gloo::utils::document().create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Url::revoke_object_url(&url)
}
