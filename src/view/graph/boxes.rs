//! Groups RDDs into stage boxes, and says which stages each box stands for.

use super::lineage::Lineage;
use super::{BoxState, EdgeKind, Filter, Sets, Side, StageBox};
use crate::trace::state::{Context, Stage};
use crate::view::words;

/// Stages described one by one in a box's tooltip.
const MAX_DETAILS: usize = 12;

/// The box of each RDD, and the boxes.
pub fn group(context: &Context, lineage: &Lineage, filter: Filter) -> (Vec<usize>, Vec<StageBox>) {
    let stages = shown_stages(context, lineage, filter);
    let levels = levels(lineage, &stages);
    let mut sets = Sets::new(lineage.rdds.len());
    for edge in lineage.edges.iter().filter(|edge| edge.kind == EdgeKind::Narrow) {
        if levels[edge.from] == levels[edge.to] {
            sets.join(edge.from, edge.to);
        }
    }
    let mut by_level: Vec<usize> = (0..lineage.rdds.len()).collect();
    by_level.sort_by_key(|&rdd| levels[rdd]);
    let (box_of, count) = sets.numbered(by_level);

    let mut members = vec![(Vec::new(), Vec::new()); count];
    box_of.iter().enumerate().for_each(|(rdd, &index)| members[index].0.push(rdd));
    stages.into_iter().for_each(|(stage, rdd)| members[box_of[rdd]].1.push(stage));
    let boxes = members.iter().map(|(rdds, stages)| describe(context, lineage, rdds, stages, filter)).collect();
    (box_of, boxes)
}

/// The stages to name, each with the RDD in whose box it is named: its last one, as a rule. A stage that ran
/// through a dependency which has since been cut belongs to what lies behind the cut.
fn shown_stages<'a>(context: &'a Context, lineage: &Lineage, filter: Filter) -> Vec<(&'a Stage, usize)> {
    let job = filter.job.and_then(|job| context.jobs.get(&job));
    let anchor = |stage: &Stage| {
        let mut rdds = stage.info.rdds.iter().filter_map(|id| context.rdds.get(id));
        let last = stage.info.rdds.first().copied();
        match (job, filter.side) {
            (Some(job), _) => last.filter(|_| job.stages.contains(&stage.info.id)),
            (None, Side::Before) => last.filter(|_| rdds.all(|rdd| rdd.stands_for.is_none())),
            (None, _) => rdds
                .filter(|rdd| rdd.rewrite().is_some_and(|rewrite| stage.job < rewrite.from_job))
                .flat_map(|rdd| rdd.info.dependencies.iter().map(|dependency| dependency.parent))
                .find(|parent| stage.info.rdds.contains(parent))
                .or(last),
        }
    };
    context.stages.values().filter_map(|stage| Some((stage, *lineage.index.get(&anchor(stage)?)?))).collect()
}

/// The most shuffles and cuts on any path to each RDD. One in which no stage ends sinks to the stage that first reads
/// it, as the unshuffled side of a union does.
fn levels(lineage: &Lineage, stages: &[(&Stage, usize)]) -> Vec<u32> {
    let mut levels = vec![0; lineage.rdds.len()];
    let mut ends_stage = vec![false; lineage.rdds.len()];
    stages.iter().for_each(|&(_, rdd)| ends_stage[rdd] = true);
    for edge in &lineage.edges {
        ends_stage[edge.from] |= edge.kind != EdgeKind::Narrow;
        levels[edge.to] = levels[edge.to].max(levels[edge.from] + u32::from(edge.kind != EdgeKind::Narrow));
    }
    let mut sunk = vec![false; lineage.rdds.len()];
    for edge in lineage.edges.iter().rev().filter(|edge| !ends_stage[edge.from]) {
        levels[edge.from] = if sunk[edge.from] { levels[edge.from].min(levels[edge.to]) } else { levels[edge.to] };
        sunk[edge.from] = true;
    }
    levels
}

fn describe(context: &Context, lineage: &Lineage, rdds: &[usize], stages: &[&Stage], filter: Filter) -> StageBox {
    let state_of = |stage: &Stage| match stage.submitted {
        _ if stage.failed => BoxState::Failed,
        Some(_) if !stage.pending.is_empty() => BoxState::Running,
        Some(_) if filter.job.is_none_or(|job| job == stage.job) => BoxState::Ran,
        Some(_) => BoxState::Skipped,
        None if context.is_skipped(stage) => BoxState::Skipped,
        None => BoxState::Planned,
    };
    let ran: Vec<&Stage> = stages
        .iter()
        .copied()
        .filter(|stage| !matches!(state_of(stage), BoxState::Skipped | BoxState::Planned))
        .collect();
    let named = if ran.is_empty() { stages } else { &ran };
    let state = if rdds.iter().all(|&rdd| lineage.cut[rdd]) {
        BoxState::Cut
    } else {
        let urgent = [BoxState::Running, BoxState::Failed, BoxState::Ran, BoxState::Skipped];
        let found = urgent.into_iter().find(|&state| stages.iter().any(|stage| state_of(stage) == state));
        // A stored lineage has records but no jobs.
        let stored = context.jobs.is_empty() && rdds.iter().any(|&rdd| !lineage.rdds[rdd].partitions.is_empty());
        found.unwrap_or(if stored { BoxState::Ran } else { BoxState::Planned })
    };

    let tasks = |count: u32| words::count(count.into(), "task");
    let skipped = stages.iter().filter(|stage| state_of(stage) == BoxState::Skipped).count();
    let note = match (state, named) {
        (BoxState::Cut, _) => Some("cut away".to_owned()),
        (BoxState::Failed, _) => Some("failed".to_owned()),
        (BoxState::Skipped, _) => Some("skipped".to_owned()),
        (_, []) => rdds.last().and_then(|&last| lineage.rdds[last].info.partitions).map(tasks),
        (BoxState::Planned, _) => Some("not run".to_owned()),
        (_, [_]) if skipped > 0 => Some(format!("ran once, {skipped} skipped")),
        (_, [stage]) => {
            let role = if stage.info.shuffle.is_some() { "map" } else { "result" };
            Some(format!("{role} · {}", tasks(stage.submitted.unwrap_or(0))))
        }
        _ => Some(tasks(named.iter().filter_map(|stage| stage.submitted).sum())),
    };
    let ids: Vec<u32> = named.iter().map(|stage| stage.info.id).collect();
    let name = match state {
        _ if !ids.is_empty() => words::numbered("Stage", &ids),
        BoxState::Planned => "Planned stage".to_owned(),
        _ => "Stage".to_owned(),
    };

    let detail = |stage: &&Stage| {
        let what = match state_of(stage) {
            BoxState::Skipped => "was skipped: what it leads to was already there".to_owned(),
            BoxState::Planned => "has not run".to_owned(),
            BoxState::Failed => "failed".to_owned(),
            _ => {
                let goal = stage.info.shuffle.map_or("the result".to_owned(), |shuffle| format!("shuffle {shuffle}"));
                format!("has {} for {goal}", tasks(stage.submitted.unwrap_or(0)))
            }
        };
        format!("Stage {} of job {} {what}.", stage.info.id, filter.job.unwrap_or(stage.job))
    };
    let mut details: Vec<String> = stages.iter().take(MAX_DETAILS).map(detail).collect();
    match stages.len() {
        0 if state == BoxState::Planned => details.push("No action has needed this stage in this form.".to_owned()),
        count if count > MAX_DETAILS => details.push(format!("And {} more.", count - MAX_DETAILS)),
        _ => {}
    }
    StageBox {
        key: rdds.first().map_or(0, |&first| lineage.rdds[first].info.id),
        stages: ids,
        state,
        title: note.map_or_else(|| name.clone(), |note| format!("{name} · {note}")),
        details,
    }
}
