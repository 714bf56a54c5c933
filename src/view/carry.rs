//! Keeps the rest of the last full graph in the picture when a run has stopped short of it.
//!
//! An edit shifts the ids of all later RDDs, so the two runs are matched by what made each RDD, not by id.

use std::collections::HashMap;

use crate::trace::state::{Context, Rdd};
use crate::trace::{DependencyInfo, RddId};

/// How many RDDs one edit may have removed before the runs no longer count as alike.
const LOOKAHEAD: usize = 8;

/// `partial` with the RDDs of `full` that it did not get to, and the id of the first of these.
pub fn carry_over(partial: &Context, full: &Context) -> Option<(Context, RddId)> {
    let old: Vec<&Rdd> = full.rdds.values().filter(|rdd| rdd.stands_for.is_none()).collect();
    let mut new_id: HashMap<RddId, RddId> = HashMap::new();
    let mut next = 0;
    for rdd in partial.rdds.values() {
        let alike =
            |other: &&Rdd| other.info.kind == rdd.info.kind && other.info.call_site.method == rdd.info.call_site.method;
        if let Some(skipped) = old[next..].iter().take(LOOKAHEAD).position(alike) {
            new_id.insert(old[next + skipped].info.id, rdd.info.id);
            next += skipped + 1;
        }
    }
    if next == 0 || next == old.len() {
        return None;
    }

    let mut merged = partial.clone();
    let first = partial.rdds.last_key_value().map_or(0, |(id, _)| id + 1);
    let mut id = first;
    for rdd in &old[next..] {
        let moved = |old: &DependencyInfo| Some(DependencyInfo { parent: *new_id.get(&old.parent)?, ..*old });
        let Some(dependencies) = rdd.info.dependencies.iter().map(moved).collect() else { continue };
        let mut kept = Rdd::new(rdd.info.clone());
        (kept.info.id, kept.info.dependencies) = (id, dependencies);
        (kept.variable, kept.record_type) = (rdd.variable.clone(), rdd.record_type.clone());
        new_id.insert(rdd.info.id, id);
        merged.rdds.insert(id, kept);
        id += 1;
    }
    (id > first).then_some((merged, first))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::script::Script;

    #[test]
    fn the_rest_follows_an_inserted_step() {
        let (full, partial) = (Script::chain(&["map", "glom", "keys"]), Script::chain(&["filter", "map"]));
        let (merged, first) = carry_over(&partial.context(), &full.context()).unwrap();
        let methods: Vec<_> = merged.rdds.values().map(|rdd| rdd.info.call_site.method.as_str()).collect();
        assert_eq!((first, methods), (3, vec!["parallelize", "filter", "map", "glom", "keys"]));
        assert_eq!(merged.rdds[&3].info.dependencies[0].parent, 2);
    }

    #[test]
    fn nothing_is_kept_when_the_run_got_to_the_end() {
        let context = Script::chain(&["map"]).context();
        assert_eq!(carry_over(&context, &context), None);
    }
}
