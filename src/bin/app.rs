//! The page.

fn main() {
    rddscope::ui::start();
}
