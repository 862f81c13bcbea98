use crate::Result;
use crate::error::{invalid, quoted};
use crate::game::{Game, Side};
use crate::script::Script;

/// Names the players of a game that a person is to play. What is not given is as the game has it.
pub fn seat(game: &mut Game, side: Option<Side>, opponent: Option<&str>) -> Result<()> {
    const PERSON: &str = Game::PERSON;
    let own = if game.player(Side::X) != PERSON && game.player(Side::O) == PERSON { Side::O } else { Side::X };
    let opponent = match (opponent, game.player(own.other())) {
        (Some(named), _) => named,
        (None, PERSON) if game.played().is_empty() => "random",
        (None, recorded) if recorded == PERSON || Script::built_in(recorded).is_some() => recorded,
        // A record is data: no script or program runs on its word alone.
        (None, recorded) => {
            return Err(invalid!(
                "the game was played against {}; name an --opponent to go on with it",
                quoted(recorded)
            ));
        }
    };
    let side = side.unwrap_or(own);
    let opponent = opponent.to_owned();
    game.set_player(side, PERSON);
    game.set_player(side.other(), &opponent);
    Ok(())
}
