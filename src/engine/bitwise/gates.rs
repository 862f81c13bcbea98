//! Any rule that has no logic of its own, run through the gates of its circuit.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::logic::{Logic, Row, Rows, Sink, choose, count};
use crate::rule::Circuit;

/// Rows that go through a circuit together, so that each gate is looked up once for all of them.
const BATCH: usize = 4;

pub struct Gates<'a, S: Simd> {
    simd: S,
    circuit: &'a Circuit,
    wires: Vec<[S::u64s; BATCH]>,
    waiting: usize,
}

impl<'a, S: Simd> Gates<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, circuit: &'a Circuit) -> Self {
        let mut wires = vec![[S::u64s::splat(simd, 0); BATCH]; circuit.wires()];
        wires[1] = [S::u64s::splat(simd, u64::MAX); BATCH];
        Self { simd, circuit, wires, waiting: 0 }
    }

    #[inline(always)]
    fn queue<const INPUTS: usize, const PLANES: usize>(
        &mut self,
        inputs: [S::u64s; INPUTS],
        sink: &mut impl Sink<S::u64s, PLANES>,
    ) {
        let wires = &mut self.wires[Circuit::FIRST_INPUT..][..INPUTS];
        for input in 0..INPUTS {
            wires[input][self.waiting % BATCH] = inputs[input];
        }
        self.waiting += 1;
        if self.waiting == BATCH {
            self.run(sink);
        }
    }

    /// Sends the waiting rows through the gates and on to the `sink`. This takes so long that it need not be inlined.
    #[inline(never)]
    fn run<const PLANES: usize>(&mut self, sink: &mut impl Sink<S::u64s, PLANES>) {
        let waiting = std::mem::take(&mut self.waiting);
        if waiting == 0 {
            return;
        }
        let circuit = self.circuit;
        // Cells, so that the loop can read any wire while it walks along those that it writes, with no bounds to check.
        let wires = Cell::from_mut(self.wires.as_mut_slice()).as_slice_of_cells();
        self.simd.vectorize(
            #[inline(always)]
            move || {
                let first = Circuit::FIRST_INPUT + circuit.inputs;
                for (gate, wire) in circuit.gates.iter().zip(&wires[first..]) {
                    let select = wires[usize::from(gate.select)].get();
                    let high = wires[usize::from(gate.high)].get();
                    let mut output = wires[usize::from(gate.low)].get();
                    for row in 0..BATCH {
                        output[row] = choose(select[row], output[row], high[row]);
                    }
                    wire.set(output);
                }
                let outputs: [_; PLANES] =
                    std::array::from_fn(|plane| wires[usize::from(circuit.outputs[plane])].get());
                for row in 0..waiting {
                    sink.push(outputs.map(|output| output[row]));
                }
            },
        );
    }
}

impl<S: Simd> Logic<S::u64s, 1> for Gates<'_, S> {
    const IS_BRIEF: bool = false;

    #[inline(always)]
    fn feed(&mut self, [[a, b, c]]: &[Rows<S::u64s>; 1], sink: &mut impl Sink<S::u64s, 1>) {
        self.queue([c.east, c.center, c.west, b.east, b.center, b.west, a.east, a.center, a.west], sink);
    }

    #[inline(always)]
    fn flush(&mut self, sink: &mut impl Sink<S::u64s, 1>) {
        self.run(sink);
    }
}

impl<S: Simd> Logic<S::u64s, 2> for Gates<'_, S> {
    const IS_BRIEF: bool = false;

    #[inline(always)]
    fn feed(&mut self, [live, o]: &[Rows<S::u64s>; 2], sink: &mut impl Sink<S::u64s, 2>) {
        let mut x = *live;
        for (x, o) in x.iter_mut().zip(o) {
            *x = Row::new(x.west ^ o.west, x.center ^ o.center, x.east ^ o.east);
        }
        let [x1, x2, x4, x8] = count(&x);
        let [o1, o2, o4, o8] = count(o);
        self.queue([live[1].center, o[1].center, x1, x2, x4, x8, o1, o2, o4, o8], sink);
    }

    #[inline(always)]
    fn flush(&mut self, sink: &mut impl Sink<S::u64s, 2>) {
        self.run(sink);
    }
}
