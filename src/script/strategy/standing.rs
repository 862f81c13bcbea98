use crate::Result;
use crate::game::{Standing, Standings, expected_score};
use crate::lab::{Row, Table, Value};

impl Standing {
    /// As a row of a table: without the time, so that it is the same on every run.
    pub(crate) fn to_row(&self) -> Row {
        let mut row: Row = vec![("name".into(), Value::Text(self.name.as_str().into()))];
        row.extend(self.count_fields());
        row.push(("score".into(), Value::Float(self.score())));
        for (name, elo) in [("elo", self.elo), ("elo_low", self.elo_low), ("elo_high", self.elo_high)] {
            row.push((name.into(), tenths(elo)));
        }
        let first_forfeit = self.first_forfeit.as_deref().map_or(Value::Missing, |reason| Value::Text(reason.into()));
        row.push(("first_forfeit".into(), first_forfeit));
        row
    }

    /// The fields that count its games.
    pub(crate) fn count_fields(&self) -> Row {
        let counts = [("wins", self.wins), ("draws", self.draws), ("losses", self.losses), ("forfeits", self.forfeits)];
        counts.map(|(name, count)| (name.into(), Value::Int(count as i64))).into()
    }
}

impl Standings {
    pub(crate) fn to_table(&self) -> Result<Table> {
        Table::from_rows(self.players.iter().map(Standing::to_row))
    }

    /// How the first of two players did.
    pub(crate) fn duel_row(&self) -> Row {
        let first = &self.players[0];
        // The two ratings average 0, so each is half the gap. Theirs stop short of a perfect score, which this must hold.
        let [low, high] = [first.elo_low, first.elo_high].map(|elo| expected_score(2.0 * elo));
        let mut row = first.to_row();
        row.push(("score_low".into(), Value::Float(first.score().min((low * 1e4).round() / 1e4))));
        row.push(("score_high".into(), Value::Float(first.score().max((high * 1e4).round() / 1e4))));
        row.push(("elo_gap".into(), tenths(2.0 * first.elo)));
        row
    }
}

fn tenths(elo: f64) -> Value {
    // Adding zero turns -0.0 into 0.0.
    Value::Float((elo * 10.0).round() / 10.0 + 0.0)
}
