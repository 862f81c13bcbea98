use crate::game::Standing;
use crate::lab::{Row, Value};

impl Standing {
    /// As a row of a table: without the time, so that it is the same on every run.
    pub(crate) fn to_row(&self) -> Row {
        let mut row: Row = vec![("name".into(), Value::Text(self.name.as_str().into()))];
        row.extend(self.count_fields());
        row.push(("score".into(), Value::Float(self.score())));
        for (name, elo) in [("elo", self.elo), ("elo_low", self.elo_low), ("elo_high", self.elo_high)] {
            // Adding zero turns -0.0 into 0.0.
            row.push((name.into(), Value::Float((elo * 10.0).round() / 10.0 + 0.0)));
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
