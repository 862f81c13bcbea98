use super::World;
use crate::Result;

impl World {
    /// This world, then every `every`th generation up to `generations`, and last of all that one.
    pub(crate) fn run(&self, generations: u64, every: u64) -> Run {
        Run { world: self.clone(), every: every.max(1), next_step: 0, remaining: generations, is_over: false }
    }
}

/// Some generations of a world, worked out as they are asked for. It ends after an error.
#[derive(Clone)]
pub struct Run {
    world: World,
    every: u64,
    next_step: u64,
    remaining: u64,
    is_over: bool,
}

impl Iterator for Run {
    type Item = Result<World>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let stepped = self.world.step(self.next_step);
        self.remaining -= self.next_step;
        self.next_step = self.every.min(self.remaining);
        self.is_over = self.remaining == 0 || stepped.is_err();
        Some(stepped.map(|()| self.world.clone()))
    }
}
