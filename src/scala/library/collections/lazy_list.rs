//! The cells of `LazyList` and `Stream`, each computed once, when it is first needed.

use std::cell::RefCell;
use std::rc::Rc;

use super::collection::{Collection, Data};
use super::kind::Kind;
use super::nesting::STEP_DEPTH;
use crate::scala::eval::Vm;
use crate::scala::library::core::exceptions::{RUNTIME, throw};
use crate::scala::value::{Cursor, Iter, Result, Value};

pub struct Thunk(RefCell<State>);

pub enum State {
    /// Its elements are what is left of a cursor.
    Pulled(Iter),
    /// A by-name head, and the tail.
    Headed(Value, Rc<Thunk>),
    /// It is the list that a by-name argument gives.
    Deferred(Value),
    Computing,
    Known(Option<(Value, Rc<Thunk>)>),
}

impl Drop for Thunk {
    fn drop(&mut self) {
        let mut state = self.0.replace(State::Computing);
        while let State::Known(Some((_, tail))) | State::Headed(_, tail) = state {
            let Some(tail) = Rc::into_inner(tail) else { return };
            state = tail.0.replace(State::Computing);
        }
        if let State::Pulled(source) = state {
            let owner = super::iterator(source);
            Value::drop_all(vec![owner]);
        }
    }
}

impl Thunk {
    pub fn new(state: State) -> Rc<Thunk> {
        Rc::new(Thunk(RefCell::new(state)))
    }

    /// The list as a value. A `Stream` always knows its head.
    pub fn into_value(self: Rc<Thunk>, vm: &Vm, kind: Kind) -> Result {
        if kind == Kind::Stream {
            self.force(vm)?;
        }
        Ok(Data::Lazy(self).into_value(kind))
    }

    pub fn force(&self, vm: &Vm) -> Result<Option<(Value, Rc<Thunk>)>> {
        if let State::Known(cell) = &*self.0.borrow() {
            return Ok(cell.clone());
        }
        let mut state = self.0.replace(State::Computing);
        let cell = vm.nested(STEP_DEPTH, || Thunk::compute(vm, &mut state));
        self.0.replace(cell.as_ref().map_or(state, |cell| State::Known(cell.clone())));
        cell
    }

    fn compute(vm: &Vm, state: &mut State) -> Result<Option<(Value, Rc<Thunk>)>> {
        match state {
            State::Pulled(source) => {
                let head = source.next(vm)?;
                Ok(head.map(|head| (head, Thunk::new(std::mem::replace(state, State::Computing)))))
            }
            State::Headed(head, tail) => Ok(Some((vm.call(head, &[])?, tail.clone()))),
            State::Deferred(list) => {
                let list = vm.call(list, &[])?;
                match Collection::of(&list) {
                    Some(Collection { data: Data::Lazy(thunk), .. }) => thunk.force(vm),
                    _ => Thunk::new(State::Pulled(vm.iterate(&list)?)).force(vm),
                }
            }
            State::Known(cell) => Ok(cell.clone()),
            State::Computing => Err(throw(
                &RUNTIME,
                "LazyList evaluation depends on its own result (self-reference); see docs for more info",
            )),
        }
    }

    /// The elements that are known so far.
    pub fn show(self: &Rc<Thunk>, vm: &Vm, kind: Kind) -> Result<String> {
        let (mut parts, mut rest) = (Vec::new(), self.clone());
        let mut seen = std::collections::BTreeSet::new();
        loop {
            let is_known = matches!(*rest.0.borrow(), State::Known(_));
            if !is_known || !seen.insert(Rc::as_ptr(&rest) as usize) {
                parts.push(if is_known { "<cycle>" } else { "<not computed>" }.into());
                break;
            }
            let Some((head, tail)) = rest.force(vm)? else { break };
            parts.push(vm.show(&head)?);
            rest = tail;
        }
        Ok(format!("{}({})", kind.name(), parts.join(", ")))
    }

    pub fn cursor(self: &Rc<Thunk>) -> Iter {
        Box::new(Position(self.clone()))
    }
}

struct Position(Rc<Thunk>);

impl Cursor for Position {
    fn next(&mut self, vm: &Vm) -> Result<Option<Value>> {
        vm.tick()?;
        Ok(self.0.force(vm)?.map(|(head, tail)| {
            self.0 = tail;
            head
        }))
    }
}
