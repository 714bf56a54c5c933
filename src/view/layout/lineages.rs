//! The boxes of each lineage in rows, and the lineages side by side.
//!
//! An edge that a checkpoint has cut does not hold a lineage together. What lies behind it stands to the left, so a
//! loop that checkpoints reads from left to right, one column for each stretch.

use super::inside::{self, Contents, Door, Inside};
use super::layers::{self, Item, Link};
use super::{Layout, Point, Rect};
use crate::view::graph::{Edge, EdgeKind, Graph, Sets};

const STORE: Item = Item { width: 168.0, height: 44.0, row: 0 };
const STORE_PORT: f32 = 140.0;
const BOX_GAP: f32 = 24.0;
const ROW_GAP: f32 = 14.0;
const SLANTED_ROW_GAP: f32 = 52.0;
const LINEAGE_GAP: f32 = 32.0;
const CUT_GAP: f32 = 76.0;
/// Lineages that have nothing to do with each other start a new shelf past this width.
const SHELF_WIDTH: f32 = 860.0;

/// Boxes that edges hold together, parents first, with those edges and the stores that they read.
#[derive(Clone, Default)]
struct Lineage {
    boxes: Vec<usize>,
    edges: Vec<usize>,
    stores: Vec<usize>,
    /// Whether cut edges tie it to the lineages before it.
    follows_cut: bool,
}

pub fn lay_out(graph: &Graph) -> Layout {
    let insides: Vec<Inside> = contents(graph).iter().map(|contents| inside::lay_out(graph, contents)).collect();
    let mut layout = Layout {
        nodes: vec![Rect::default(); graph.nodes.len()],
        tails: vec![None; graph.nodes.len()],
        stems: vec![Vec::new(); graph.nodes.len()],
        boxes: vec![Rect::default(); graph.boxes.len()],
        edges: vec![Vec::new(); graph.edges.len()],
        stores: vec![Default::default(); graph.stores.len()],
        ..Layout::default()
    };

    let mut previous = Rect::default();
    let mut shelf = 0.0;
    for (index, lineage) in lineages(graph).iter().enumerate() {
        let placed = place_boxes(graph, lineage, &insides);
        let corner = match lineage.follows_cut {
            _ if index == 0 => Point::default(),
            true => {
                let centred = shelf + ((previous.bottom() - shelf - placed.height) / 2.0).max(0.0).round();
                Point { x: previous.right() + CUT_GAP, y: centred }
            }
            false if previous.right() + LINEAGE_GAP + placed.width <= SHELF_WIDTH => {
                Point { x: previous.right() + LINEAGE_GAP, y: shelf }
            }
            false => {
                shelf = layout.height + LINEAGE_GAP;
                Point { x: 0.0, y: shelf }
            }
        };
        previous = Rect { x: corner.x, y: corner.y, width: placed.width, height: placed.height };
        layout.width = layout.width.max(previous.right());
        layout.height = layout.height.max(previous.bottom());
        write_lineage(&mut layout, graph, lineage, &insides, &placed, corner);
    }

    for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| edge.kind == EdgeKind::Cut) {
        let route = cut_route(layout.nodes[edge.from], layout.nodes[edge.to]);
        layout.width = route.iter().map(|point| point.x + BOX_GAP / 2.0).fold(layout.width, f32::max);
        layout.edges[index] = route;
    }
    layout
}

fn doors(graph: &Graph, edge: usize) -> (Door, Door) {
    let edge = &graph.edges[edge];
    let shuffle = edge.kind != EdgeKind::Narrow;
    ((edge.from, shuffle), (edge.to, shuffle))
}

fn store_door(graph: &Graph, store: usize) -> Door {
    (graph.stores[store].node, true)
}

fn contents(graph: &Graph) -> Vec<Contents> {
    let mut all = vec![Contents::default(); graph.boxes.len()];
    graph.nodes.iter().enumerate().for_each(|(index, node)| all[node.stage_box].nodes.push(index));
    for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| edge.kind != EdgeKind::Cut) {
        let (from, to) = (graph.nodes[edge.from].stage_box, graph.nodes[edge.to].stage_box);
        if from == to {
            all[from].edges.push(index);
        } else {
            let (exit, entry) = doors(graph, index);
            all[from].exits.push(exit);
            all[to].entries.push(entry);
        }
    }
    for door in (0..graph.stores.len()).map(|store| store_door(graph, store)) {
        all[graph.nodes[door.0].stage_box].entries.push(door);
    }
    for doors in all.iter_mut().flat_map(|contents| [&mut contents.entries, &mut contents.exits]) {
        doors.sort_unstable();
        doors.dedup();
    }
    all
}

/// In the order of their first RDDs, except that each comes right after the one that it was cut from.
fn lineages(graph: &Graph) -> Vec<Lineage> {
    let boxes = |edge: &Edge| (graph.nodes[edge.from].stage_box, graph.nodes[edge.to].stage_box);
    let mut sets = Sets::new(graph.boxes.len());
    graph.edges.iter().filter(|edge| edge.kind != EdgeKind::Cut).map(boxes).for_each(|(a, b)| sets.join(a, b));
    let (lineage_of, count) = sets.numbered(graph.nodes.iter().map(|node| node.stage_box));

    let mut all = vec![Lineage::default(); count];
    (0..graph.boxes.len()).for_each(|index| all[lineage_of[index]].boxes.push(index));
    for (index, store) in graph.stores.iter().enumerate() {
        all[lineage_of[graph.nodes[store.node].stage_box]].stores.push(index);
    }
    let mut families = Sets::new(count);
    for (index, edge) in graph.edges.iter().enumerate() {
        let (from, to) = boxes(edge);
        if edge.kind == EdgeKind::Cut {
            families.join(lineage_of[from], lineage_of[to]);
        } else if from != to {
            all[lineage_of[to]].edges.push(index);
        }
    }
    let (family_of, _) = families.numbered(0..count);
    let mut ordered: Vec<(usize, Lineage)> = family_of.into_iter().zip(all).collect();
    ordered.sort_by_key(|(family, _)| *family);
    for index in 1..ordered.len() {
        ordered[index].1.follows_cut = ordered[index].0 == ordered[index - 1].0;
    }
    ordered.into_iter().map(|(_, lineage)| lineage).collect()
}

/// The items are the lineage's stores and then its boxes; the links are its stores' and then its edges.
fn place_boxes(graph: &Graph, lineage: &Lineage, insides: &[Inside]) -> layers::Placed {
    let port = |door: Door, ways: fn(&Inside, Door) -> Option<&Point>| {
        let stage_box = graph.nodes[door.0].stage_box;
        let item = lineage.stores.len() + lineage.boxes.partition_point(|&other| other < stage_box);
        (item, ways(&insides[stage_box], door).map_or(0.0, |point| point.x))
    };
    let entry = |door| port(door, |inside, door| inside.entries[&door].first());
    let exit = |door| port(door, |inside, door| inside.exits[&door].last());
    let from_stores = lineage.stores.iter().enumerate();
    let links: Vec<Link> = from_stores
        .map(|(item, &store)| Link { from: (item, STORE_PORT), to: entry(store_door(graph, store)) })
        .chain(
            lineage
                .edges
                .iter()
                .map(|&edge| doors(graph, edge))
                .map(|(from, to)| Link { from: exit(from), to: entry(to) }),
        )
        .collect();

    let sizes = lineage.boxes.iter().map(|&index| Item {
        width: insides[index].frame.width,
        height: insides[index].height,
        row: 0,
    });
    let mut items: Vec<Item> = lineage.stores.iter().map(|_| STORE).chain(sizes).collect();
    let pairs: Vec<_> = links.iter().map(|link| (link.from.0, link.to.0)).collect();
    let rows = layers::rows(items.len(), &pairs, |_| false);
    items.iter_mut().zip(&rows).for_each(|(item, &row)| item.row = row);

    // Gaps do not move anything sideways, so a first placement tells under which rows an edge slants.
    let flat = layers::place(&items, &links, BOX_GAP, |_| 1.0);
    let mut slanted = vec![false; items.len()];
    for (link, route) in links.iter().zip(&flat.routes) {
        if route.iter().any(|point| (point.x - route[0].x).abs() > STORE.height) {
            (slanted[rows[link.from.0]], slanted[rows[link.to.0] - 1]) = (true, true);
        }
    }
    let mut under_store = vec![false; items.len()];
    rows[..lineage.stores.len()].iter().for_each(|&row| under_store[row] = true);
    layers::place(
        &items,
        &links,
        BOX_GAP,
        |row| if slanted[row] || under_store[row] { SLANTED_ROW_GAP } else { ROW_GAP },
    )
}

fn write_lineage(
    layout: &mut Layout,
    graph: &Graph,
    lineage: &Lineage,
    insides: &[Inside],
    placed: &layers::Placed,
    corner: Point,
) {
    let moved = |points: &[Point], by: Point| -> Vec<Point> { points.iter().map(|point| point.plus(by)).collect() };
    for (&index, item) in lineage.boxes.iter().zip(&placed.items[lineage.stores.len()..]) {
        let (inside, origin) = (&insides[index], item.corner().plus(corner));
        layout.boxes[index] = inside.frame.moved(origin);
        inside.nodes.iter().for_each(|&(node, rect)| layout.nodes[node] = rect.moved(origin));
        inside.tails.iter().for_each(|&(node, rect)| layout.tails[node] = Some(rect.moved(origin)));
        inside.stems.iter().for_each(|(node, route)| layout.stems[*node] = moved(route, origin));
        inside.edges.iter().for_each(|(edge, route)| layout.edges[*edge] = moved(route, origin));
    }

    let whole = |exit: Option<Door>, between: &[Point], entry: Door| {
        let of = |door: Door| {
            (&insides[graph.nodes[door.0].stage_box], layout.boxes[graph.nodes[door.0].stage_box].corner())
        };
        let out = exit.map_or_else(Vec::new, |door| moved(&of(door).0.exits[&door], of(door).1));
        let mut route = Vec::new();
        for point in
            out.into_iter().chain(moved(between, corner)).chain(moved(&of(entry).0.entries[&entry], of(entry).1))
        {
            layers::extend(&mut route, point);
        }
        route
    };
    let (from_stores, between_boxes) = placed.routes.split_at(lineage.stores.len());
    for (item, &store) in lineage.stores.iter().enumerate() {
        layout.stores[store] =
            (placed.items[item].moved(corner), whole(None, &from_stores[item], store_door(graph, store)));
    }
    for (&edge, between) in lineage.edges.iter().zip(between_boxes) {
        let (exit, entry) = doors(graph, edge);
        layout.edges[edge] = whole(Some(exit), between, entry);
    }
}

/// From side to side. The two middle points bound the slanted part, which carries the scissors.
fn cut_route(from: Rect, to: Rect) -> Vec<Point> {
    let side = |rect: Rect, x: f32| Point { x, y: rect.y + rect.height / 2.0 };
    let start = side(from, from.right());
    if to.x > from.right() + CUT_GAP {
        vec![start, side(from, (to.x - CUT_GAP - BOX_GAP).max(start.x)), side(to, to.x - 6.0), side(to, to.x)]
    } else {
        let turn = from.right().max(to.right()) + BOX_GAP;
        vec![start, side(from, turn), side(to, turn), side(to, to.right())]
    }
}
