//! The Web Worker in which programs run.

fn main() {
    rddscope::worker::start();
}
