//! Links, and the workspace as a whole.

mod drops;
mod file_row;
mod keeping;
mod sharing;
mod transfer;

use yew::prelude::*;

use self::drops::Drops;
pub use self::file_row::FileRow;
use self::keeping::Keeping;
use self::sharing::{FullPage, Sharing};
pub use self::transfer::{add_files, open_program};
use super::Act;
use super::icon::{DOWNLOAD, icon};
use super::menu::Menu;
use crate::ui::model::{Model, Tab};
use crate::view::text::t;

/// In the header.
pub fn share(model: &Model, act: &Act) -> Html {
    if model.workspace.embedded {
        return html! { <FullPage draft={model.draft()} /> };
    }
    html! {
        <>
            <Menu label={t!("share")} left=true><Sharing draft={model.draft()} /></Menu>
            <Drops {act} />
        </>
    }
}

/// At the foot of the Files tab.
pub fn keeping(model: &Model, act: &Act) -> Html {
    html! { if !model.workspace.embedded { <Keeping {act} belongings={model.belongings()} shown={model.tab == Tab::Files} /> } }
}

/// In the Export menu.
pub fn export_items(model: &Model, act: &Act) -> Html {
    html! {
        <button class="item" onclick={transfer::export(act, model.belongings())}>
            { icon(DOWNLOAD) }{ t!("export-whole-workspace") }<small>{ ".zip" }</small>
        </button>
    }
}
