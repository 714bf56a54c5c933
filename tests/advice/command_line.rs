use std::process::Command;

use super::*;

const PROGRAM: &str =
    "sc.setCheckpointDir(\"kept\")\nval r = sc.parallelize(1 to 10, 2).map(_ * 2)\nr.checkpoint()\nr.count()\n";

fn rendered(format: &str) -> String {
    std::fs::create_dir_all(directory()).unwrap();
    std::fs::write(directory().join("Main.scala"), PROGRAM).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rddscope"));
    let output = command.args(["advice", "Main.scala", "--format", format]).current_dir(directory()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn text_names_the_place_and_the_rule() {
    let text = rendered("text");
    assert!(
        text.starts_with("Main.scala:3: `r` was computed twice [checkpoint-computed-twice]\n  Job 0 computed it"),
        "{text}"
    );
    assert!(text.ends_with("  Fix: Add `r.cache()` above line 3.\n"), "{text}");
}

#[test]
fn json_of_version_1_stays_as_it_is() {
    let read = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let mut written = read(&rendered("json"));
    // The words may be improved within a version.
    written["findings"][0]["message"] = "".into();
    assert_eq!(written, read(include_str!("version-1.json")));
}
