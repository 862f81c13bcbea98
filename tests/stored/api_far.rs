//! The public API for far generations. It fails to compile if any of it is removed or changed.

use lifeloom::{Board, Format, Growth, Pattern, Result, World, set_memory};

#[test]
fn the_api_for_far_generations_is_as_it_was_released() -> Result<()> {
    let _: fn(u64) = set_memory;
    let _: fn(&Pattern) -> u128 = Pattern::exact_population;
    let _: fn(&World, i64, i64, usize, usize) -> Result<Board> = World::cropped;
    let _: fn(Growth) -> (u64, u64) = |growth| (growth.period, growth.cells);

    assert_eq!("block".parse::<Pattern>()?.identify(10)?.growth, None::<Growth>);
    assert_eq!("mc".parse::<Format>()?, Format::Macrocell);
    assert_eq!(Format::Macrocell.to_string(), "macrocell");
    Ok(())
}
