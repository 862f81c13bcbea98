//! The last few generations of a doughnut. Storing one is free beside stepping it, but comparing it is not.

use bytemuck::Zeroable;

use super::layout::Buffer;

const KEPT: usize = 8;
/// Between two looks at whether it is asleep. Each of these can still be compared with the one two before it.
pub const GENERATIONS_PER_LOOK: u64 = KEPT as u64 - 2;

#[derive(Clone, Zeroable)]
pub struct History {
    buffers: [Buffer; KEPT],
    generation: usize,
}

impl History {
    #[inline(always)]
    pub fn ago(&self, generations: usize) -> &Buffer {
        &self.buffers[self.generation.wrapping_sub(generations) % KEPT]
    }

    /// Makes room for one more.
    #[inline(always)]
    pub fn next(&mut self) -> &mut Buffer {
        self.generation = self.generation.wrapping_add(1);
        &mut self.buffers[self.generation % KEPT]
    }

    /// Goes back to where it fell asleep, and says how far that is. It is no more than `most`, and since the last look.
    pub fn rewind(&mut self, most: u64) -> u64 {
        let words = |ago: u64| bytemuck::cast_slice::<_, u64>(self.ago(ago as usize));
        let back = (1..GENERATIONS_PER_LOOK.min(most + 1)).take_while(|&ago| words(ago) == words(ago + 2)).count();
        self.generation = self.generation.wrapping_sub(back);
        back as u64
    }
}
