//! The examples and sample data that come with the page.

pub struct Example {
    pub id: &'static str,
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($extension:literal; $($id:literal: $title:literal,)*) => {
        &[$(Example {
            id: $id,
            title: $title,
            text: include_str!(concat!("../../../www/examples/", $id, $extension)),
        }),*]
    };
}

/// The page opens on the first.
pub const EXAMPLES: &[Example] = examples! {
    ".scala";
    "checkpoint": "A checkpoint cuts the lineage",
    "word_count": "Word count",
    "join": "A join, with and without a shuffle",
    "cache": "A cache saves the second pass",
    "local_checkpoint": "A local checkpoint",
    "skipped_stages": "Skipped stages",
    "page_rank": "PageRank with checkpoints",
    "web_log": "A web log, as an application",
    "not_serializable": "Task not serializable",
};

pub const PYTHON_EXAMPLES: &[Example] = examples! {
    ".py";
    "python/checkpoint": "A checkpoint cuts the lineage",
    "python/word_count": "Word count",
    "python/fused_steps": "Steps fuse, until a cache",
    "python/join": "A join is a union and a shuffle",
    "python/late_binding": "Functions are pickled late",
    "python/page_rank": "PageRank with checkpoints",
};

macro_rules! samples {
    ($($path:literal,)*) => { &[$(($path, include_bytes!(concat!("../../../www/samples/", $path)))),*] };
}

pub const SAMPLES: &[(&str, &[u8])] = samples! {
    "lines.txt",
    "data/lines.txt",
    "data/page_links.txt",
    "data/shop_orders.csv",
    "data/station_readings.csv",
    "data/web_access.log",
};
