//! Applies what a name means to type arguments and argument lists.

use std::rc::Rc;

use super::arguments::{Argument, ArgumentList, Passing};
use super::members::{Written, parameter_type};
use super::scope::Scope;
use super::select::{Meaning, Members, ident};
use super::{Result, Typed, Typer, after, builtin, constant, errors};
use crate::scala::ir::{Dispatch, FunctionKind, Ir, LocalId, New, Site};
use crate::scala::library::core::builtins;
use crate::scala::library::core::reflect::ClassTag;
use crate::scala::syntax::ast::{ClassKind, Expr, ExprKind, Ident, TypeKind, ValInit};
use crate::scala::types::*;
use crate::scala::value::{Tag, Value};
use crate::trace::Span;

/// What follows a name in the program, and what is expected of the whole.
pub struct Use<'a> {
    pub type_args: Vec<Type>,
    pub lists: Vec<ArgumentList>,
    /// It ends with `_`.
    pub is_eta: bool,
    pub expected: &'a Type,
    pub scope: &'a Scope,
}

impl<'a> Use<'a> {
    pub fn plain(expected: &'a Type, scope: &'a Scope) -> Use<'a> {
        Use { type_args: Vec::new(), lists: Vec::new(), is_eta: false, expected, scope }
    }
}

/// A member's signature for one receiver, with a solver's variables in place of its type parameters.
pub struct Instance<'a> {
    pub solver: Solver<'a>,
    pub lists: Vec<ParameterList>,
    pub result: Type,
}

impl Typer {
    pub(super) fn call(&self, expr: &Expr, expected: &Type, scope: &Scope) -> Result {
        let (mut head, mut usage) = (expr, Use::plain(expected, scope));
        if let ExprKind::Eta(method) = &*head.kind {
            (head, usage.is_eta) = (method, true);
        }
        while let ExprKind::Apply(function, args) = &*head.kind {
            usage.lists.insert(0, ArgumentList::written(args, head.span));
            head = function;
        }
        if let ExprKind::TypeApply(function, args) = &*head.kind {
            usage.type_args = args.iter().map(|arg| self.resolve_type(arg, scope)).collect::<Result<_>>()?;
            head = function;
        }
        let meaning = match &*head.kind {
            ExprKind::Select(target, op) if super::assign::is_compound(&op.name) && usage.lists.len() == 1 => {
                return self.compound_assign(target, op, usage);
            }
            ExprKind::This(None) if !usage.lists.is_empty() => self.own_constructors(head.span, scope),
            _ => None,
        };
        self.apply(meaning.map_or_else(|| self.meaning(head, scope), Ok)?, usage)
    }

    pub(super) fn right_infix(&self, left: &Expr, op: &Ident, right: &Expr, expected: &Type, scope: &Scope) -> Result {
        let (mut before, span) = (Vec::new(), left.span.to(right.span));
        let mut first = self.infer(left, scope)?;
        if !self.is_stable(&first.ir) {
            first.ir = Ir::Get(self.hoist(first.ir, &mut before).into());
        }
        let receiver = self.infer(right, scope)?;
        // The tail of `head #:: tail` is not evaluated, so the method is that of a conversion that takes it by name.
        let deferred =
            if op.name.starts_with("#:") { self.view_with_member(receiver, op, &[], scope)? } else { Err(receiver) };
        let method = self.select_in_value(deferred.unwrap_or_else(|receiver| receiver), op, scope)?;
        let called = self.apply(
            method,
            Use { lists: vec![ArgumentList::typed(vec![first], span)], ..Use::plain(expected, scope) },
        )?;
        Ok(Typed::new(after(before, called.ir), called.ty))
    }

    pub(super) fn apply(&self, meaning: Meaning, mut usage: Use) -> Result {
        let is_bare = usage.lists.is_empty() && usage.type_args.is_empty();
        match meaning {
            Meaning::Package(name, span) => Err(errors::package_as_value(&name, span)),
            Meaning::Variable(variable, name) => {
                self.note_variable(&name, &variable.ty);
                self.apply(Meaning::Value(self.variable(&variable, name.span)), usage)
            }
            Meaning::Value(value) if is_bare || usage.lists.is_empty() && !self.has_apply(&value.ty) => Ok(value),
            Meaning::Value(value) => {
                let span = usage.lists.first().map(|list| list.span).unwrap_or_default();
                let method = self.select_member(value, &ident("apply", span), &[], usage.scope)?;
                let method = method.map_err(|value| errors::not_callable(&self.symbols, &value.ty, span))?;
                self.deeper(span, || self.apply(method, usage))
            }
            Meaning::Companion(companion)
                if is_bare && usage.expected.as_function().is_none() && companion.object.is_some() =>
            {
                Ok(companion.object.unwrap_or_else(|| Typed::unit(Ir::default())))
            }
            Meaning::Companion(companion) => {
                let name = ident("apply", companion.name.span);
                self.apply(self.select(Meaning::Companion(companion), &name, usage.scope)?, usage)
            }
            Meaning::Members(members) => match self.adds_text(&members, &mut usage)? {
                true => self.append_text(members, usage),
                false => self.apply_members(members, usage),
            },
            Meaning::Dynamic(receiver, name) => self.apply_dynamic(receiver, &name, usage),
            Meaning::Operator(receiver, name) => self.operator(receiver, &name, usage),
            Meaning::Copy(receiver, name) => self.copy(receiver, &name, usage),
        }
    }

    fn has_apply(&self, ty: &Type) -> bool {
        ty.class().is_some_and(|class| {
            self.symbols.class(class).kind == ClassKind::Object && !self.symbols.inherited(class, "apply").is_empty()
        })
    }

    pub(super) fn instance(&self, id: MemberId, receiver: Option<&Type>, type_args: &[Type]) -> Result<Instance<'_>> {
        let mut instance = self.instance_of_parameters(id, receiver, type_args)?;
        instance.result = self.in_instance(&self.result_type(id)?, id, receiver);
        Ok(instance)
    }

    /// Leaves the result unknown, so that no body is typed for it.
    pub(super) fn instance_of_parameters(
        &self,
        id: MemberId,
        receiver: Option<&Type>,
        type_args: &[Type],
    ) -> Result<Instance<'_>> {
        let params = self.signature(id)?.type_params.clone();
        let mut solver = Solver::new(&self.symbols, params.len());
        for (index, param) in params.iter().enumerate() {
            if let Some(lower) = self.symbols.param(*param).lower.get() {
                solver.declare_lower(index, self.in_instance(lower, id, receiver));
            }
            if type_args.len() == params.len() {
                solver.set(index, type_args[index].clone());
            }
        }
        let mut lists = self.lists_with_defaults(id)?;
        lists
            .iter_mut()
            .flat_map(|list| &mut list.parameters)
            .for_each(|p| p.ty = self.in_instance(&p.ty, id, receiver));
        Ok(Instance { solver, lists, result: Type::Unknown })
    }

    fn in_instance(&self, ty: &Type, id: MemberId, receiver: Option<&Type>) -> Type {
        let member = self.symbols.member(id);
        let params = member.signature.get().map(|signature| signature.type_params.clone()).unwrap_or_default();
        let ty = ty.substitute(&params, &(0..params.len()).map(Type::Var).collect::<Vec<_>>());
        match member.owner.zip(receiver).filter(|_| !member.is_constructor()) {
            Some((owner, receiver)) => self.symbols.seen_from(&ty, owner, receiver),
            None => ty,
        }
    }

    fn apply_members(&self, mut members: Members, mut usage: Use) -> Result {
        let id = self.choose_overload(&members, &mut usage)?;
        let member = self.symbols.member(id);
        if let Some(reason) = member.refusal() {
            return Err(errors::refused(&member.name, reason, members.name.span));
        }
        self.note_member(&members, id);
        if member.is_constructor() && &*members.name.name == "apply" {
            members.receiver = None;
        }
        let Use { mut type_args, lists, is_eta, expected, scope } = usage;
        let receiver_type = members.receiver.as_ref().map(|receiver| &receiver.ty);
        let Instance { solver, lists: declared, result } = self.instance(id, receiver_type, &type_args)?;
        if !self.signature(id)?.type_params.is_empty() {
            type_args.clear();
        }
        let callee = match member.owner.filter(|_| member.is_constructor()) {
            Some(class) => ident(&self.symbols.class(class).name, members.name.span),
            None => members.name.clone(),
        };
        let mut call =
            Passing { solver, callee, is_library: member.library().is_some(), values: Vec::new(), before: Vec::new() };
        let mut span = members.name.span;
        let explicit = declared.iter().filter(|list| !list.is_implicit).count();
        let mut lists = std::collections::VecDeque::from(lists);
        // `size()` for a method that has no parentheses: the library's signatures are not exact about them.
        if explicit == 0 && call.is_library && result.as_function().is_none_or(|(params, _)| !params.is_empty()) {
            span = lists.pop_front_if(|list| list.args.is_empty()).map_or(span, |list| span.to(list.span));
        }
        let is_last_call = lists.len() <= declared.len() && type_args.is_empty() && !expected.is(UNIT);
        // The parameters of the functions that stand in for missing argument lists, outermost first.
        let (mut lambdas, mut expected) = (Vec::<(Vec<LocalId>, Vec<Type>)>::new(), expected.clone());
        if declared.is_empty() && is_eta && lists.is_empty() {
            lambdas.push(Default::default());
        }

        for (index, list) in declared.iter().enumerate() {
            let given = match lists.pop_front() {
                Some(given) => given,
                None if list.is_implicit => {
                    if explicit == 0 && is_last_call {
                        call.solver.expect(&result, &expected);
                    }
                    self.pass_implicits(&mut call, &list.parameters, scope)?;
                    continue;
                }
                None if list.parameters.is_empty() && !is_eta && !matches!(expected.as_function(), Some(([], _))) => {
                    ArgumentList::typed(Vec::new(), span)
                }
                None => {
                    self.fix_before_lambda(&mut members, &mut call, lambdas.is_empty());
                    let (given, locals, types) =
                        self.lambda_arguments(&call.solver, &list.parameters, &mut expected, span);
                    lambdas.push((locals, types));
                    given
                }
            };
            if index + 1 == explicit.max(1) && is_last_call {
                call.solver.expect(&result, &expected);
            }
            span = span.to(given.span);
            self.pass(&mut call, &list.parameters, given, scope)?;
        }
        if declared.is_empty() && is_last_call {
            call.solver.expect(&result, &expected);
        }

        let ty = call.solver.solved(&result, Type::Nothing);
        let text = members.receiver.as_ref().map_or(span, |_| Span { start: self.path_start(span), ..span });
        if !call.before.is_empty() && lambdas.is_empty() {
            self.fix_receiver(&mut members, &mut call.before);
        }
        let mut value = Typed::new(self.emit(id, members, call.values, &ty, span, scope), ty);
        if !lambdas.is_empty() {
            value = self.adapt(value, &expected, span, scope)?;
        }
        for (locals, types) in lambdas.into_iter().rev() {
            value =
                Typed::new(self.closure(FunctionKind::Lambda, locals, value.ir, text), Type::function(types, value.ty));
        }
        value.ir = after(call.before, value.ir);
        let expected = if lists.is_empty() { &Type::Unknown } else { &expected };
        self.apply(Meaning::Value(value), Use { type_args, lists: lists.into(), is_eta: false, expected, scope })
    }

    /// Where `a.b.name` starts, so that a method used as a function is shown with its receiver.
    fn path_start(&self, span: Span) -> u32 {
        let before =
            self.sources.get(span.source as usize).and_then(|text| text.get(..span.start as usize)).unwrap_or("");
        before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '.').len() as u32
    }

    fn fix_receiver(&self, members: &mut Members, before: &mut Vec<Ir>) {
        if let Some(receiver) = members.receiver.as_mut().filter(|receiver| !self.is_stable(&receiver.ir)) {
            let mut first = Vec::new();
            receiver.ir = Ir::Get(self.hoist(std::mem::take(&mut receiver.ir), &mut first).into());
            before.splice(0..0, first);
        }
    }

    /// When a method becomes a function, its receiver and the arguments so far are evaluated once, outside it.
    fn fix_before_lambda(&self, members: &mut Members, call: &mut Passing, is_first: bool) {
        if is_first {
            self.fix_receiver(members, &mut call.before);
            for value in call.values.iter_mut().filter(|value| !self.is_stable(value)) {
                *value = Ir::Get(self.hoist(std::mem::take(value), &mut call.before).into());
            }
        }
    }

    /// New variables to pass for a missing list. `expected` becomes what is expected of the function's result.
    fn lambda_arguments(
        &self,
        solver: &Solver,
        parameters: &[Parameter],
        expected: &mut Type,
        span: Span,
    ) -> (ArgumentList, Vec<LocalId>, Vec<Type>) {
        let own = |index: usize| {
            parameters.get(index).or(parameters.last()).map_or(Type::Unknown, |p| solver.solved(&p.ty, Type::Unknown))
        };
        let shape = self.function_shape(expected);
        let is_spread = shape.is_none() && parameters.last().is_some_and(|last| last.repeated);
        let (given, result) = shape.unwrap_or_else(|| {
            (parameters.iter().map(|p| solver.solved(&parameter_type(p), Type::Unknown)).collect(), Type::Unknown)
        });
        let types: Vec<Type> =
            given.into_iter().enumerate().map(|(index, ty)| if ty.is_unknown() { own(index) } else { ty }).collect();
        let locals: Vec<LocalId> = types.iter().map(|_| self.new_local("x")).collect();
        let mut list = ArgumentList::typed(
            locals.iter().zip(&types).map(|(local, ty)| Typed::local(*local, ty.clone())).collect(),
            span,
        );
        list.args.iter_mut().rev().take(1).for_each(|last| last.spread = is_spread);
        *expected = result;
        (list, locals, types)
    }

    fn emit(&self, id: MemberId, members: Members, mut args: Vec<Ir>, ty: &Type, span: Span, scope: &Scope) -> Ir {
        let member = self.symbols.member(id);
        let written = self.definition(id);
        // `final val Limit = 5` is put in place of its name, so a function that uses it captures no `this`.
        if let Some(Written::Val(val)) = written.as_ref().map(|definition| &definition.written)
            && let (true, None, ValInit::Expr(value)) = (val.modifiers.is_final && !val.mutable, &val.ty, &val.value)
            && let ExprKind::Literal(literal) = &*value.kind
        {
            return constant(literal);
        }
        let receiver = match (members.receiver, &member.kind, member.owner) {
            (Some(receiver), ..) => receiver.ir,
            (None, MemberKind::Method(function), None) => return Ir::CallLocal(*function, args, span),
            (None, MemberKind::Method(constructor), Some(class)) => {
                let outer = self.outer_class(class).and_then(|outer| {
                    let around = scope.enclosing_classes().find(|around| self.symbols.is_subclass(*around, outer));
                    Some((self.info(outer).this, members.outer.or(around.map(|around| self.this(around)))?.ir))
                });
                return Ir::New(Box::new(New {
                    class,
                    constructor: *constructor,
                    args,
                    outer,
                    captures: Vec::new(),
                    span,
                }));
            }
            (None, ..) => constant(Value::Null),
        };
        args.insert(0, receiver);
        if &*member.name == "apply" && member.owner.is_some_and(ClassId::is_function) {
            return Ir::Apply(args, span);
        }
        let dispatch = match members.after {
            Some(class) => Dispatch::After(class, id),
            None if member.is_constructor() => Dispatch::Exact(id),
            None => Dispatch::Virtual(id),
        };
        let call = Ir::Invoke(Site::new(member.name.clone(), dispatch, span), args);
        let is_by_name = |param: &crate::scala::syntax::ast::Param| {
            param.ty.as_ref().is_some_and(|ty| matches!(*ty.kind, TypeKind::ByName(_)))
        };
        match self.symbols.erase(ty) {
            _ if written.is_some_and(|d| matches!(&d.written, Written::Parameter(p) if is_by_name(p))) => {
                Ir::Apply(vec![call], span)
            }
            Tag::Array(element) if member.library().is_some() && *element != Tag::Unknown => {
                builtin(builtins::tag_array, [call, constant(Value::native(ClassTag((*element).clone())))], span)
            }
            _ => call,
        }
    }

    pub(super) fn apply_dynamic(&self, receiver: Typed, name: &Ident, usage: Use) -> Result {
        let lengths: Rc<[usize]> = usage.lists.iter().map(|list| list.args.len()).collect();
        let span = usage.lists.last().map_or(name.span, |list| name.span.to(list.span));
        let mut parts = vec![receiver.ir];
        for argument in usage.lists.into_iter().flat_map(|list| list.args) {
            if argument.name.is_some() || argument.spread {
                return Err(errors::needs_annotation(&name.name, name.span));
            }
            let span = argument.span;
            parts.push(self.thunk(self.operand(argument, &Type::Unknown, usage.scope)?.ir, span));
        }
        let ty = match &*name.name {
            _ if receiver.ty == Type::Nothing => Type::Nothing,
            "toString" | "mkString" => Type::of(STRING),
            _ => Type::Unknown,
        };
        Ok(Typed::new(Ir::Invoke(Site::new(name.name.clone(), Dispatch::Dynamic(lengths), span), parts), ty))
    }

    /// The constructor, with the receiver's own field for each argument that is not given.
    fn copy(&self, receiver: Typed, name: &Ident, mut usage: Use) -> Result {
        let order = self.symbols.linearization(self.symbols.upper_class(&receiver.ty).unwrap_or(ANY));
        let class = order.iter().copied().find(|class| self.symbols.class(*class).is_user_case()).unwrap_or(ANY);
        let mut constructors = self.constructors(class, name.span)?;
        constructors.candidates.truncate(1);
        let mut before = Vec::new();
        let original = self.hoist(receiver.ir, &mut before);
        let outer = || builtin(builtins::outer_instance, [Ir::Get(original.into())], name.span);
        constructors.outer = self.outer_class(class).map(|around| Typed::of(outer(), around));
        if usage.lists.is_empty() {
            usage.lists.push(ArgumentList::typed(Vec::new(), name.span));
        }
        let signature = self.signature(constructors.candidates[0])?;
        let args = &mut usage.lists[0].args;
        let positional = args.iter().take_while(|arg| arg.name.is_none()).count();
        for parameter in signature.lists[0].parameters.iter().skip(positional) {
            if args.iter().all(|arg| arg.name.as_ref().is_none_or(|name| name.name != parameter.name)) {
                let field = ident(&parameter.name, Span::default());
                let value = self.value(
                    self.select_in_value(Typed::local(original, receiver.ty.clone()), &field, usage.scope)?,
                    usage.scope,
                )?;
                args.push(Argument {
                    name: Some(field),
                    spread: parameter.repeated,
                    ..Argument::typed(value, name.span)
                });
            }
        }
        let copy = self.apply(Meaning::Members(constructors), usage)?;
        Ok(Typed::new(after(before, copy.ir), copy.ty))
    }
}
