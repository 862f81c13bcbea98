//! The kernel: a rule's logic, on an instruction set.
//!
//! Each [`Task`] is compiled again for every rule family and instruction set, and those copies are a large part of the
//! build. A task has code for a special case only where [`Logic::IS_BRIEF`] says that it pays.

use std::hint::black_box;
use std::mem::MaybeUninit;

use super::isa::{Instructions, Isa, Line, Work};
use super::logic::{Conway, Counts, Immigration, Logic};
use super::lookup::Colors;
use crate::Rule;
use crate::grid::Planes;
use crate::rule::Compiled;

/// The most planes that any of its rules has.
pub const MAX_PLANES: usize = 2;

/// Work that needs the kernel, written once for all instruction sets and rules.
pub trait Task {
    type Output;

    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> Self::Output;
}

#[derive(Clone)]
pub struct Kernel {
    pub instructions: Instructions,
    pub rule: Rule,
}

impl Kernel {
    /// The best that this CPU can do.
    pub fn new(rule: &Rule) -> Self {
        Self { instructions: Instructions::best(), rule: rule.clone() }
    }

    pub fn planes(&self) -> usize {
        Planes::needed_for(self.rule.states())
    }

    pub fn lanes(&self) -> usize {
        self.instructions.lanes()
    }

    /// Whether its rule can run woven, where rows and columns change places, and a mirror's image runs as a board does.
    /// Any rule of two colors could, but only Immigration gains enough to be compiled for it.
    pub fn can_be_woven(&self) -> bool {
        match &self.rule.compiled {
            Compiled::Conway | Compiled::Immigration | Compiled::Counts { .. } => true,
            Compiled::Shapes(shapes, _) => shapes.is_isotropic,
            Compiled::Colors(..) | Compiled::Automaton(_) => false,
        }
    }

    #[inline]
    pub fn run<T: Task>(&self, task: T) -> T::Output {
        self.instructions.run(UnderRule(&self.rule, task))
    }
}

struct UnderRule<'a, T>(&'a Rule, T);

impl<T: Task> Work for UnderRule<'_, T> {
    type Output = T::Output;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> T::Output {
        let Self(rule, task) = self;
        match rule.compiled {
            Compiled::Conway => run_logic(isa, task, Conway),
            Compiled::Immigration => run_logic(isa, task, Immigration),
            Compiled::Counts { birth, survival } => run_logic(isa, task, Counts::new(birth, survival)),
            Compiled::Shapes(ref shapes, _) => run_logic(isa, task, &**shapes),
            Compiled::Colors(ref table, _) => run_logic(isa, task, Colors(table)),
            Compiled::Automaton(_) => unreachable!("`choice` gives these to the other engine"),
        }
    }
}

/// Not inlined, because one function with every rule in it takes far longer to compile.
#[inline(never)]
fn run_logic<I: Isa, T: Task, const PLANES: usize>(isa: I, task: T, logic: impl Logic<PLANES>) -> T::Output {
    isa.enter(
        #[inline(always)]
        move || {
            // This aligns the stack, which the compiler does not do just for the vectors that it spills there.
            black_box(&MaybeUninit::<Line>::uninit());
            // A copy that nothing else can write to, so that its constants are made into vectors only once.
            let own = logic;
            task.run(isa, &own)
        },
    )
}
