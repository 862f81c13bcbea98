//! Any truth table as a short list of gates, which the engine runs on whole vectors of cells.

use rustc_hash::FxHashMap;

/// A gate passes on wire `high` where wire `select` is set, and wire `low` elsewhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gate {
    pub select: u16,
    pub low: u16,
    pub high: u16,
}

/// A binary decision diagram. Its wires are numbered: always off, always on, the inputs, the gates.
#[derive(PartialEq, Eq, Hash)]
pub struct Circuit {
    pub inputs: usize,
    pub gates: Vec<Gate>,
    pub outputs: Vec<u16>,
}

impl Circuit {
    /// The number of the first input's wire.
    pub const FIRST_INPUT: usize = 2;

    /// A circuit with one output for each table. `None` marks inputs that cannot occur.
    pub fn new(tables: &[Vec<Option<bool>>]) -> Self {
        // The size depends much on the order in which inputs are tested, so swap while that helps.
        let inputs = tables[0].len().ilog2() as usize;
        let mut order: Vec<usize> = (0..inputs).collect();
        let mut best = Self::in_order(&order, tables);
        for (a, b) in (0..inputs).flat_map(|a| (0..a).map(move |b| (a, b))) {
            order.swap(a, b);
            let tried = Self::in_order(&order, tables);
            if tried.gates.len() < best.gates.len() {
                best = tried;
            } else {
                order.swap(a, b);
            }
        }
        best
    }

    fn in_order(order: &[usize], tables: &[Vec<Option<bool>>]) -> Self {
        let mut circuit = Self { inputs: order.len(), gates: Vec::new(), outputs: Vec::new() };
        let mut built = FxHashMap::default();
        for table in tables {
            let wire = circuit.wire(table, order, 0, &mut built);
            circuit.outputs.push(wire.unwrap_or(0));
        }
        circuit
    }

    /// A wire for the part of `table` where all inputs but the `untested` are as in `index`.
    fn wire(
        &mut self,
        table: &[Option<bool>],
        untested: &[usize],
        index: usize,
        built: &mut FxHashMap<Gate, u16>,
    ) -> Option<u16> {
        let Some((&input, rest)) = untested.split_first() else { return table[index].map(u16::from) };
        let select = (Self::FIRST_INPUT + input) as u16;
        match (self.wire(table, rest, index, built), self.wire(table, rest, index | 1 << input, built)) {
            (Some(0), Some(1)) => Some(select),
            (Some(low), Some(high)) if low != high => {
                let gate = Gate { select, low, high };
                Some(*built.entry(gate).or_insert_with(|| {
                    self.gates.push(gate);
                    (self.wires() - 1) as u16
                }))
            }
            (low, high) => low.or(high),
        }
    }

    pub fn wires(&self) -> usize {
        Self::FIRST_INPUT + self.inputs + self.gates.len()
    }

    /// One output, when the inputs are the bits of `index`.
    pub fn output(&self, output: usize, index: usize) -> bool {
        let is_set = |wire: usize| index >> (wire - Self::FIRST_INPUT) & 1 == 1;
        let mut wire = usize::from(self.outputs[output]);
        while let Some(gate) = wire.checked_sub(Self::FIRST_INPUT + self.inputs).map(|gate| self.gates[gate]) {
            wire = (if is_set(gate.select.into()) { gate.high } else { gate.low }).into();
        }
        if wire < Self::FIRST_INPUT { wire == 1 } else { is_set(wire) }
    }
}
