//! The middle pane: the graph, drawn as SVG, with its controls and legend.

mod camera;
mod card;
mod pane;
mod scene;
mod toolbar;

pub use pane::{GraphPane, pane};

use crate::view::graph::{CellState, Graph};
use crate::view::layout::Layout;

/// A graph with its positions.
pub struct Picture {
    graph: Graph,
    layout: Layout,
}

/// The class that colours a partition in this state, which is also the legend's word for it.
pub fn cell_class(state: CellState) -> &'static str {
    match state {
        CellState::Lazy => "lazy",
        CellState::Running => "running",
        CellState::Computed => "computed",
        CellState::Cached => "cached",
        CellState::Checkpointed => "checkpointed",
        CellState::Failed => "failed",
    }
}

/// A coordinate as an attribute. Whole pixels keep lines sharp.
fn px(value: f32) -> String {
    (value.round() as i32).to_string()
}

fn translate(x: f32, y: f32) -> String {
    format!("translate({} {})", px(x), px(y))
}
