use std::rc::Rc;

use rddscope::store::{
    Addition, Change, Checkpoint, Damage, Database, Manifest, Origin, Program, StoreError, StoredFile, Work,
};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::{PART, manifest};

fn write(manifest: Manifest, bytes: &[u8]) -> Change {
    let part =
        StoredFile { path: format!("{}/part-00000", manifest.path), origin: Origin::Checkpoint, bytes: bytes.to_vec() };
    Change::Replace {
        paths: vec![manifest.path.clone()],
        files: vec![Rc::new(part)],
        manifest: Some(Rc::new(manifest)),
    }
}

async fn checkpoints_after(name: &str, changes: &[Change]) -> Vec<Checkpoint> {
    let database = Database::open(name).await.unwrap();
    for change in changes {
        database.apply(change).await.unwrap();
    }
    drop(database);
    Database::open(name).await.unwrap().load().await.unwrap().checkpoints
}

#[wasm_bindgen_test]
async fn a_checkpoint_is_whole_after_reopening() {
    let found = checkpoints_after("whole", &[write(manifest("d/rdd-1"), PART)]).await;
    assert_eq!(
        found,
        [Checkpoint { path: "d/rdd-1".to_owned(), manifest: Some(Rc::new(manifest("d/rdd-1"))), fault: None }]
    );
}

#[wasm_bindgen_test]
async fn deleting_a_directory_spares_one_whose_name_only_starts_alike() {
    let delete = Change::Replace { paths: vec!["d/rdd-1".to_owned()], files: Vec::new(), manifest: None };
    let found =
        checkpoints_after("alike", &[write(manifest("d/rdd-1"), PART), write(manifest("d/rdd-10"), PART), delete])
            .await;
    assert_eq!(
        found.iter().map(|found| (found.path.as_str(), found.fault.is_some())).collect::<Vec<_>>(),
        [("d/rdd-10", false)]
    );
    assert_eq!(Database::open("alike").await.unwrap().load().await.unwrap().files.len(), 1);
}

#[wasm_bindgen_test]
async fn a_write_that_fails_half_way_leaves_nothing() {
    let database = Database::open("half").await.unwrap();
    // The part goes in first. No JavaScript number holds this time, so the manifest then fails.
    let unwritable = Manifest { written: u64::MAX, ..manifest("d/rdd-1") };
    assert!(database.apply(&write(unwritable, PART)).await.is_err());
    assert_eq!(database.load().await.unwrap(), Default::default());
}

#[wasm_bindgen_test]
async fn damaged_and_newer_checkpoints_say_which_they_are() {
    let changes = [write(manifest("a"), b"recordz"), write(Manifest { format: 99, ..manifest("b") }, PART)];
    let faults: Vec<Damage> =
        checkpoints_after("faults", &changes).await.into_iter().filter_map(|found| found.fault).collect();
    assert_eq!(faults, [Damage::Checksum("part-00000".to_owned()), Damage::Newer(99)]);
}

#[wasm_bindgen_test]
async fn an_addition_that_meets_a_taken_path_adds_nothing() {
    let database = Database::open("taken").await.unwrap();
    database.apply(&write(manifest("d/rdd-1"), PART)).await.unwrap();
    let before = database.load().await.unwrap();
    let files = vec![Rc::new(before.files[0].moved_to("new")), Rc::new(before.files[0].clone())];
    let addition = Addition { work: Work { files, ..Work::default() }, ..Addition::default() };
    assert_eq!(database.apply(&Change::Add(Rc::new(addition))).await, Err(StoreError::Taken));
    assert_eq!(database.load().await.unwrap(), before);
}

#[wasm_bindgen_test]
async fn a_saved_program_becomes_the_open_one() {
    let database = Database::open("programs").await.unwrap();
    let program = Program { id: "p".to_owned(), sources: manifest("").sources, ..Program::default() };
    database.apply(&Change::SaveProgram(Rc::new(program.clone()))).await.unwrap();
    let contents = database.load().await.unwrap();
    assert_eq!((contents.programs, contents.open), (vec![program], Some("p".to_owned())));
}

#[wasm_bindgen_test]
async fn a_later_schema_is_refused_by_open_and_new_connections_alike() {
    let earlier = Database::open("later").await.unwrap();
    idb::Factory::new().unwrap().open("later", Some(99)).unwrap().await.unwrap().close();
    assert_eq!(earlier.apply(&Change::NoteOpen("p".to_owned())).await, Err(StoreError::Newer));
    assert_eq!(Database::open("later").await.err(), Some(StoreError::Newer));
}
