use crate::game::Standing;
use crate::lab::{Row, Value};

impl Standing {
    /// As a row of a table: without the time, so that it is the same on every run.
    pub(crate) fn to_row(&self) -> Row {
        let text = |text: &String| Value::Text(text.as_str().into());
        let counts = [("wins", self.wins), ("draws", self.draws), ("losses", self.losses), ("forfeits", self.forfeits)];
        let tenths = |elo: f64| (elo * 10.0).round() / 10.0 + 0.0;
        let (low, high) = (self.elo_low, self.elo_high);
        let figures =
            [("score", self.score()), ("elo", tenths(self.elo)), ("elo_low", tenths(low)), ("elo_high", tenths(high))];
        let fields = [("name", text(&self.name))]
            .into_iter()
            .chain(counts.map(|(name, count)| (name, Value::Int(count as i64))))
            .chain(figures.map(|(name, figure)| (name, Value::Float(figure))))
            .chain([("first_forfeit", self.first_forfeit.as_ref().map(text).unwrap_or_default())]);
        fields.map(|(name, value)| (name.into(), value)).collect()
    }
}
