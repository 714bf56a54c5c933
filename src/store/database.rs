//! The IndexedDB database.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use idb::{DatabaseEvent, Factory, KeyRange, ObjectStoreParams, Query, Transaction, TransactionMode};
use js_sys::Reflect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, IdbTransaction};

use super::{Change, Checkpoint, Contents, FORMAT, Manifest, StoreError, StoredFile, tree};

const SCHEMA: u32 = 1;
const PROGRAMS: &str = "programs";
const SETTINGS: &str = "settings";
const FILES: &str = "files";
const CHECKPOINTS: &str = "checkpoints";
const STORES: [&str; 4] = [PROGRAMS, SETTINGS, FILES, CHECKPOINTS];
const OPEN_PROGRAM: &str = "open";

pub struct Database {
    connection: idb::Database,
    /// Why the connection has closed.
    closed: Rc<OnceCell<StoreError>>,
}

impl Database {
    pub async fn open(name: &str) -> Result<Database, StoreError> {
        let mut request = Factory::new()?.open(name, Some(SCHEMA))?;
        request.on_upgrade_needed(|event| {
            for store in STORES {
                // A store that could not be made shows as an error in the first transaction.
                let _ = event.database().and_then(|new| new.create_object_store(store, ObjectStoreParams::new()));
            }
        });
        let mut connection = request.await?;
        let closed = Rc::new(OnceCell::new());
        let (by_tab, by_browser) = (closed.clone(), closed.clone());
        connection.on_close(move |_| drop(by_browser.set(StoreError::Cleared)));
        connection.on_version_change(move |event| {
            let is_upgrade = Reflect::get(&event, &"newVersion".into()).is_ok_and(|version| !version.is_null());
            let _ = by_tab.set(if is_upgrade { StoreError::Newer } else { StoreError::Cleared });
            if let Some(target) = event.target() {
                target.unchecked_into::<web_sys::IdbDatabase>().close();
            }
        });
        Ok(Database { connection, closed })
    }

    /// Reads everything in one transaction, and checks each checkpoint's parts.
    pub async fn load(&self) -> Result<Contents, StoreError> {
        let transaction = self.begin(TransactionMode::ReadOnly)?;
        let store = |name| transaction.object_store(name);
        let programs = readable(store(PROGRAMS)?.get_all(None, None)?.await?);
        let open = store(SETTINGS)?.get(JsValue::from(OPEN_PROGRAM))?.await?.and_then(|id| id.as_string());
        Ok(Contents { programs, open, ..files_and_checkpoints(&transaction, &[None]).await? })
    }

    /// Reads only the files and checkpoints that are at or under these paths.
    pub async fn load_at(&self, paths: &[String]) -> Result<Contents, StoreError> {
        let queries = paths.iter().map(|path| queries(path)).collect::<Result<Vec<_>, _>>()?;
        let queries: Vec<_> = queries.into_iter().flatten().map(Some).collect();
        files_and_checkpoints(&self.begin(TransactionMode::ReadOnly)?, &queries).await
    }

    /// Returns once the change is committed. After an error, none of it is stored.
    pub async fn apply(&self, change: &Change) -> Result<(), StoreError> {
        let transaction = self.begin(TransactionMode::ReadWrite)?;
        if let Err(error) = request(&transaction, change) {
            // It may have aborted already, and the first error is the one to tell.
            let _ = transaction.abort();
            return Err(error);
        }
        // A failed request and a full disk both abort the transaction, and only the transaction knows why.
        let raw: IdbTransaction = transaction.into();
        let ended = js_sys::Promise::new(&mut |committed, aborted| {
            raw.set_oncomplete(Some(&committed));
            raw.set_onabort(Some(&aborted));
        });
        match wasm_bindgen_futures::JsFuture::from(ended).await {
            Ok(_) => Ok(()),
            Err(_) => Err(raw.error().map_or(StoreError::Unavailable(String::new()), |error| (&error).into())),
        }
    }

    fn begin(&self, mode: TransactionMode) -> Result<Transaction, StoreError> {
        if let Some(cause) = self.closed.get() {
            return Err(cause.clone());
        }
        Ok(self.connection.transaction(&STORES, mode)?)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.connection.close();
    }
}

async fn files_and_checkpoints(transaction: &Transaction, queries: &[Option<Query>]) -> Result<Contents, StoreError> {
    let (mut files, mut paths, mut manifests) = (Vec::<StoredFile>::new(), Vec::new(), Vec::new());
    let store = |name| transaction.object_store(name);
    for query in queries {
        files.extend(readable(store(FILES)?.get_all(query.clone(), None)?.await?));
        paths.extend(store(CHECKPOINTS)?.get_all_keys(query.clone(), None)?.await?);
        manifests.extend(store(CHECKPOINTS)?.get_all(query.clone(), None)?.await?);
    }
    let by_path: HashMap<&str, &[u8]> = files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())).collect();
    let checkpoint = |(path, value): (JsValue, JsValue)| {
        let format = Reflect::get(&value, &"format".into()).ok().and_then(|format| format.as_f64());
        match serde_wasm_bindgen::from_value::<Manifest>(value) {
            Ok(manifest) if manifest.format == FORMAT => {
                Checkpoint::verified(manifest, |path| by_path.get(path).copied())
            }
            _ => Checkpoint::unreadable(path.as_string().unwrap_or_default(), format.map(|format| format as u32)),
        }
    };
    let checkpoints = paths.into_iter().zip(manifests).map(checkpoint).collect();
    Ok(Contents { files, checkpoints, ..Contents::default() })
}

/// For the file at a path, and for what the folder of that name holds.
fn queries(path: &str) -> Result<[Query; 2], StoreError> {
    let inside = tree::inside(path);
    let inside = KeyRange::bound(&inside.start.into(), &inside.end.into(), Some(false), Some(true))?;
    Ok([JsValue::from(path).into(), inside.into()])
}

fn request(transaction: &Transaction, change: &Change) -> Result<(), StoreError> {
    match change {
        Change::SaveProgram(program) => {
            put(transaction, PROGRAMS, &program.id, &**program)?;
            put(transaction, SETTINGS, OPEN_PROGRAM, &program.id)?;
        }
        Change::DeleteProgram(id) => drop(transaction.object_store(PROGRAMS)?.delete(JsValue::from(id))?),
        Change::NoteOpen(id) => put(transaction, SETTINGS, OPEN_PROGRAM, id)?,
        Change::Replace { paths, files, manifest } => {
            for store in [transaction.object_store(FILES)?, transaction.object_store(CHECKPOINTS)?] {
                for path in paths {
                    for query in queries(path)? {
                        store.delete(query)?;
                    }
                }
            }
            for file in files {
                put(transaction, FILES, &file.path, &**file)?;
            }
            if let Some(manifest) = manifest {
                put(transaction, CHECKPOINTS, &manifest.path, &**manifest)?;
            }
        }
        Change::Add(addition) => {
            let work = &addition.work;
            work.programs.iter().try_for_each(|program| add(transaction, PROGRAMS, &program.id, &**program))?;
            work.files.iter().try_for_each(|file| add(transaction, FILES, &file.path, &**file))?;
            work.checkpoints.iter().try_for_each(|one| add(transaction, CHECKPOINTS, &one.path, &**one))?;
        }
    }
    Ok(())
}

fn put(transaction: &Transaction, store: &str, key: &str, value: &impl Serialize) -> Result<(), StoreError> {
    transaction.object_store(store)?.put(&to_js(value)?, Some(&key.into()))?;
    Ok(())
}

fn add(transaction: &Transaction, store: &str, key: &str, value: &impl Serialize) -> Result<(), StoreError> {
    transaction.object_store(store)?.add(&to_js(value)?, Some(&key.into()))?;
    Ok(())
}

fn to_js(value: &impl Serialize) -> Result<JsValue, StoreError> {
    serde_wasm_bindgen::to_value(value).map_err(|error| StoreError::Unavailable(error.to_string()))
}

fn readable<T: DeserializeOwned>(values: Vec<JsValue>) -> Vec<T> {
    values.into_iter().filter_map(|value| serde_wasm_bindgen::from_value(value).ok()).collect()
}

impl From<&DomException> for StoreError {
    fn from(exception: &DomException) -> Self {
        match exception.name().as_str() {
            "QuotaExceededError" => StoreError::Full,
            "VersionError" => StoreError::Newer,
            "ConstraintError" => StoreError::Taken,
            _ => StoreError::Unavailable(exception.message()),
        }
    }
}

impl From<idb::Error> for StoreError {
    fn from(error: idb::Error) -> Self {
        use idb::Error::{
            DomException as Exception, IndexedDbNotFound, IndexedDbOpenFailed, TransactionOpenFailed, UpdateFailed,
        };
        match &error {
            Exception(exception) => exception.into(),
            IndexedDbOpenFailed(thrown) | TransactionOpenFailed(thrown) | UpdateFailed(thrown)
                if thrown.has_type::<DomException>() =>
            {
                thrown.unchecked_ref::<DomException>().into()
            }
            IndexedDbNotFound(_) => StoreError::Unavailable(String::new()),
            _ => StoreError::Unavailable(error.to_string()),
        }
    }
}
