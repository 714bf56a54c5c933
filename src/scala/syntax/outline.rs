//! What must be known of a source to hand it to `scalac`: whether it is a snippet, and where text can be added to it.

use std::collections::HashSet;

use super::ast::{ClassDef, ClassKind, Pattern, PatternKind, Statement, TypeKind};
use super::token::{Kind, Token};
use super::{layout, lexer, parse};
use crate::trace::Diagnostic;

/// The names that a snippet has from the start.
const PREDEFINED: [&str; 3] = ["sc", "spark", "args"];

pub struct Outline {
    pub is_snippet: bool,
    /// The full name of the first object that a program could start from.
    pub main_object: Option<String>,
    /// The offset at which the package clauses end.
    pub body: usize,
    /// The offsets of the top-level statements that define a name again, as only a shell allows.
    pub redefinitions: Vec<usize>,
}

pub fn outline(text: &str, source: u32) -> Result<Outline, Diagnostic> {
    let statements = parse(text, source)?;
    let tokens = layout::arrange(text, &lexer::tokenize(text, source)?)?;
    let starts = statement_starts(&tokens);
    let is_loose = |statement: &Statement| {
        !matches!(statement, Statement::Class(_) | Statement::Import(_) | Statement::Package(..))
    };

    let mut seen: HashSet<(bool, String)> = PREDEFINED.iter().map(|name| (false, (*name).to_owned())).collect();
    let mut redefinitions = Vec::new();
    for (is_type, name, offset) in statements.iter().flat_map(defined_names) {
        if !seen.insert((is_type, name)) {
            redefinitions.extend(starts[..starts.partition_point(|start| *start <= offset)].last());
        }
    }
    redefinitions.dedup();

    let objects = objects(&statements, "");
    // An object may also inherit its `main`.
    let main = objects.iter().find(|(_, object)| has_main(object));
    let main = main.or_else(|| objects.iter().find(|(_, object)| !object.parents.is_empty()));
    Ok(Outline {
        is_snippet: statements.iter().any(is_loose),
        main_object: main.map(|(name, _)| name.clone()),
        body: after_package_clauses(&tokens).unwrap_or(text.len()),
        redefinitions,
    })
}

/// A line of nothing but annotations belongs to the definition under it.
fn statement_starts(tokens: &[Token]) -> Vec<usize> {
    let (mut starts, mut index, mut is_open, mut awaits_definition) = (Vec::new(), 0, false, false);
    while let Some(token) = tokens.get(index) {
        match token.kind {
            Kind::Newline | Kind::Semicolon => is_open = awaits_definition,
            kind => {
                if !is_open {
                    starts.push(token.span.start as usize);
                    (is_open, awaits_definition) = (true, kind == Kind::At);
                }
                awaits_definition &=
                    !matches!(kind, Kind::Val | Kind::Var | Kind::Def | Kind::Class | Kind::Object | Kind::Trait);
            }
        }
        index += token.reach as usize + 1;
    }
    starts
}

fn after_package_clauses(mut tokens: &[Token]) -> Option<usize> {
    loop {
        let path = tokens.iter().skip(1).take_while(|token| token.kind.is_name() || token.kind == Kind::Dot).count();
        let after: Vec<Kind> = tokens.iter().skip(path + 1).take(2).map(|token| token.kind).collect();
        match (tokens.first()?, &after[..]) {
            (Token { kind: Kind::Package, .. }, [Kind::Newline | Kind::Semicolon, next])
                if *next != Kind::OpenBrace =>
            {
                tokens = &tokens[path + 2..];
            }
            (Token { kind: Kind::End, .. }, _) => return None,
            (first, _) => return Some(first.span.start as usize),
        }
    }
}

/// Each with whether it names a type, and its offset.
fn defined_names(statement: &Statement) -> Vec<(bool, String, usize)> {
    let (is_type, names) = match statement {
        Statement::Val(val) => (false, bound(&val.pattern)),
        Statement::Def(def) => (false, vec![&def.name]),
        Statement::Class(class) => (class.kind != ClassKind::Object, vec![&class.name]),
        Statement::Alias(alias) => (true, vec![&alias.name]),
        _ => (false, Vec::new()),
    };
    names.into_iter().map(|name| (is_type, name.name.to_string(), name.span.start as usize)).collect()
}

fn bound(pattern: &Pattern) -> Vec<&super::ast::Ident> {
    match &*pattern.kind {
        PatternKind::Bind(name, inner) => [vec![name], bound(inner)].concat(),
        PatternKind::Tuple(parts) | PatternKind::Extractor(_, parts) => parts.iter().flat_map(bound).collect(),
        _ => Vec::new(),
    }
}

fn objects<'a>(statements: &'a [Statement], package: &str) -> Vec<(String, &'a ClassDef)> {
    let inside = |statement: &'a Statement| match statement {
        Statement::Class(class) if class.kind == ClassKind::Object => {
            vec![(format!("{package}{}", class.name.name), &**class)]
        }
        Statement::Package(path, inner) => {
            objects(inner, &path.iter().fold(package.to_owned(), |outer, part| format!("{outer}{}.", part.name)))
        }
        _ => Vec::new(),
    };
    statements.iter().flat_map(inside).collect()
}

fn has_main(object: &ClassDef) -> bool {
    let is_app =
        |ty: &TypeKind| matches!(ty, TypeKind::Named(path, _) if path.last().is_some_and(|name| &*name.name == "App"));
    object.body.iter().any(|member| matches!(member, Statement::Def(def) if &*def.name.name == "main"))
        || object.parents.iter().any(|parent| is_app(&parent.ty.kind))
}
