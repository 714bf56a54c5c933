//! libFuzzer, on the reader that `READER` names. `make fuzz` builds and runs it.
#![no_main]

mod readers;
mod tab;

use std::sync::LazyLock;
use std::{env, fs};

use readers::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    READERS
        .iter()
        .find(|reader| env::var("READER").is_ok_and(|name| name == reader.name))
        .expect("READER names no reader")
});

fn plant_seeds() {
    let corpus = env::args().next_back().expect("the last argument is the corpus");
    for (number, seed) in
        (READER.seeds)().iter().enumerate().filter(|_| fs::metadata(&corpus).is_ok_and(|it| it.is_dir()))
    {
        fs::write(format!("{corpus}/seed-{number}"), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| {
    (READER.read)(input);
});
