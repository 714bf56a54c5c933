//! Spark's Scala API, as library tables over the [engine](crate::engine).
//!
//! `language` tells the engine what Scala's values can do. The tables build each operator from the same hidden RDDs,
//! in the same order, as Spark does, since a program can see their ids. As in Spark, the operators for pairs and
//! numbers are in classes of their own, which an RDD reaches through the implicit conversions in `object RDD`.

mod accumulator;
mod broadcast;
mod call_site;
mod closure;
mod conf;
mod context;
mod doubles;
mod encoding;
mod exceptions;
mod handle;
mod hyper_log_log;
mod io;
mod language;
mod logging;
mod pairs;
mod partitioner;
mod rdd;
mod refusals;
mod session;
mod shell;
mod sizing;
mod stat_counter;
mod storage_level;
mod task_context;
#[cfg(test)]
mod tests;
mod values;

use super::library::Class;

static TABLES: &[&[&Class]] = &[
    accumulator::CLASSES,
    broadcast::CLASSES,
    conf::CLASSES,
    context::CLASSES,
    doubles::CLASSES,
    exceptions::CLASSES,
    hyper_log_log::CLASSES,
    io::hadoop::CLASSES,
    io::sequence_files::CLASSES,
    io::text_formats::CLASSES,
    io::writables::CLASSES,
    logging::CLASSES,
    pairs::CLASSES,
    partitioner::CLASSES,
    rdd::CLASSES,
    rdd::KINDS,
    rdd::dependency::CLASSES,
    refusals::CLASSES,
    session::CLASSES,
    shell::CLASSES,
    stat_counter::CLASSES,
    storage_level::CLASSES,
    task_context::CLASSES,
];

/// The classes of all those tables, as one.
pub static CLASSES: &[&Class] = &flattened::<{ count() }>();

const fn count() -> usize {
    let (mut table, mut count) = (0, 0);
    while table < TABLES.len() {
        (table, count) = (table + 1, count + TABLES[table].len());
    }
    count
}

const fn flattened<const COUNT: usize>() -> [&'static Class; COUNT] {
    let (mut all, mut table, mut filled) = ([TABLES[0][0]; COUNT], 0, 0);
    while table < TABLES.len() {
        all.split_at_mut(filled).1.split_at_mut(TABLES[table].len()).0.copy_from_slice(TABLES[table]);
        (table, filled) = (table + 1, filled + TABLES[table].len());
    }
    all
}
