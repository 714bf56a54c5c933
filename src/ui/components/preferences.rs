//! The theme and the language of the page.

pub fn restore() {}
