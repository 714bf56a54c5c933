use super::*;
use crate::trace::Diagnostic;
use crate::ui::model::testing::Page;
use crate::ui::model::{Action as Any, Open};
use crate::view::advice::Fix;
use crate::view::edit::TextEdit;
use crate::view::script::Script;

/// Its first finding has an edit that adds a comment.
fn page_with_an_edit() -> Page {
    let mut page = Page::open(None);
    let mut script = Script::chain(&["map"]);
    script.events.push(crate::trace::Event::CheckpointMarked { rdd: 1, local: false });
    page.type_text("marked");
    page.answer(script.events, Outcome::Finished);
    let edits = vec![TextEdit { source: 0, start: 0, end: 0, text: "// ".to_owned() }];
    page.model.advice.findings.edit()[0].remedy = Remedy::Edit { fix: Fix::Add("//".to_owned(), 1), edits };
    page
}

#[test]
fn an_edit_is_compared_with_the_run_before_it_until_the_user_edits_on() {
    let mut page = page_with_an_edit();
    page.act(Any::Advice(Action::Apply(0)));
    // A second click would put the edit in a text that it was not made for.
    page.act(Any::Advice(Action::Apply(0)));
    assert_eq!(page.model.desk.text(), "// marked");

    page.answer(Script::opening().events, Outcome::Finished);
    let advice = &page.model.advice;
    assert!(advice.is_comparable() && advice.totals.tasks > 0);
    assert_eq!(advice.before_edit.map(|before| before.tasks), Some(0));
    page.type_text("more");
    assert_eq!(page.model.advice.before_edit, None);
}

#[test]
fn findings_outlast_a_syntax_error_but_cannot_be_applied() {
    let mut page = page_with_an_edit();
    page.type_text("marked(");
    page.answer(Vec::new(), Outcome::Failed(Diagnostic::new(DiagnosticKind::Syntax, "expected )")));
    page.act(Any::Advice(Action::Apply(0)));
    assert_eq!((page.model.advice.count(), page.model.desk.text()), (1, "marked("));
}

#[test]
fn only_a_whole_run_is_pinned_and_it_outlasts_its_program() {
    let mut page = Page::open(None);
    page.type_text("long");
    page.answer(Script::opening().events, Outcome::OutOfBudget(None));
    page.act(Any::Advice(Action::Pin));
    assert_eq!((page.model.advice.extent, &page.model.advice.pinned), (Extent::CutPreview, &None));

    page.act(Any::Run);
    page.answer(Script::opening().events, Outcome::Finished);
    page.act(Any::Advice(Action::Pin));
    let totals = page.model.advice.totals;
    page.act(Any::Open(Open::text(Language::Scala, "Other", "1")));
    assert_eq!(page.model.advice.pinned.as_ref().map(|pinned| pinned.totals), Some(totals));
}
