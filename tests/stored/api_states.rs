//! The public API for rules of many states. It fails to compile if any of it is removed or changed.

use lifeloom::{Around, Board, Format, Pattern, Random, Result, Rule, RuleBuilder, Shape, World};

#[test]
fn the_api_for_many_states_is_as_it_was_released() -> Result<()> {
    let _: fn(&Board, usize, usize) -> Option<u8> = Board::state;
    let _: fn(&mut Board, usize, usize, u8) -> Result<()> = Board::set_state;
    let _: fn(&Board, u8) -> u64 = Board::count_state;
    let _: fn(Board, u64) -> Board = Board::with_noise;
    let _: fn(&Board, u8, f64, &mut Random) -> Result<Board> = Board::sprinkled;
    let _: fn(&Pattern, i64, i64) -> u8 = Pattern::state;
    let _: fn(&mut Pattern, i64, i64, u8) -> Result<()> = Pattern::set_state;
    let _: fn(&Pattern, u8) -> u64 = Pattern::count_state;
    let _: fn(&World, i64, i64) -> Option<u8> = World::state;
    let _: fn(&mut World, i64, i64, u8) -> Result<()> = World::set_state;
    let _: fn(&World, u8) -> u64 = World::count_state;
    let _: fn(&Rule) -> usize = Rule::states;
    let _: fn(&Rule, &Rule) -> bool = Rule::does_same_as;
    let _: fn(&str) -> Result<Rule> = |path| Rule::load(path);
    let _: fn(&Rule, &str) -> Result<()> = |rule, path| rule.save(path);
    let _: fn(usize) -> RuleBuilder = RuleBuilder::new;
    let _: fn(&mut Around) -> u8 = Around::state;
    let _: fn(&mut Around, i64, i64) -> u8 = Around::at;
    let _: fn(&mut Around) -> u32 = Around::sum;
    let _: fn(&mut Around) -> u32 = |around| around.count(1..=2);
    let _: fn(&mut Around, f64) -> bool = Around::chance;

    for shape in [Shape::Moore, Shape::VonNeumann, Shape::Hexagonal, Shape::Circular] {
        assert_eq!(shape.to_string().parse::<Shape>()?, shape);
    }
    let builder = RuleBuilder::named(["a", "b"]).shape(Shape::default()).radius(2).colors([[0; 3], [255; 3]]);
    assert_eq!(builder.clone().build(Around::state)?.states(), 2);
    assert_eq!(Format::MCell.to_string(), "mcell");
    // A constant rule can be matched on.
    assert!(matches!("life".parse()?, Rule::CONWAY));
    Ok(())
}
