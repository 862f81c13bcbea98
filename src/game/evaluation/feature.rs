//! The features of a position, and their names. `docs/opponents.md` says what each means to a player.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Something that is counted for each color, in a position or in an idle generation after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Cells,
    /// Cells that have been alive in every generation since the position.
    Still,
    /// Cells with no neighbor.
    Lone,
    /// Cells with fewer than two.
    Starving,
    /// Cells with three, which survive any one removal.
    Sturdy,
    /// Empty squares with two neighbors, both of the color.
    Seeds,
    /// Empty squares with one neighbor, of the color.
    Room,
    /// Cells whose removal would cost the color one of its next cells.
    Props,
    /// Empty squares where the color's add would bring a birth of its own.
    Openings,
    /// Empty squares where an add would smother two or more of the color's next cells.
    Targets,
}

impl Measure {
    pub const ALL: [Self; 10] = {
        use Measure::*;
        [Cells, Still, Lone, Starving, Sturdy, Seeds, Room, Props, Openings, Targets]
    };

    /// Those that it is a feature in. Further ahead, the players' moves make the finer measures worthless.
    fn generations(self) -> RangeInclusive<usize> {
        match self {
            Self::Cells => 0..=LAST_GENERATION,
            Self::Still => 1..=LAST_GENERATION,
            Self::Lone | Self::Starving | Self::Sturdy | Self::Seeds | Self::Room => 0..=2,
            Self::Props | Self::Openings | Self::Targets => 0..=1,
        }
    }
}

pub const LAST_GENERATION: usize = 4;

/// How a count becomes a number that can be weighed on a board of any population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The count over the position's cells plus [`SHARE_PADDING`].
    Share,
    /// The count over itself plus [`ANY_PADDING`]. The first few matter most, as they do in an endgame.
    Any,
}

pub const SHARE_PADDING: f32 = 10.0;
pub const ANY_PADDING: f32 = 4.0;

/// The places of the two colors in a pair of counts, as the side to move sees them.
pub const MINE: usize = 0;
pub const THEIRS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Always 1, so that its weight is what having the move is worth.
    Tempo,
    Balance {
        generation: usize,
    },
    Count {
        measure: Measure,
        generation: usize,
        color: usize,
        scale: Scale,
    },
}

/// Every feature, with its name.
pub static FEATURES: LazyLock<Vec<(String, Feature)>> =
    LazyLock::new(|| Feature::all().into_iter().map(|feature| (feature.to_string(), feature)).collect());

impl Feature {
    fn all() -> Vec<Self> {
        let mut all = vec![Self::Tempo];
        all.extend((0..=LAST_GENERATION).map(|generation| Self::Balance { generation }));
        for measure in Measure::ALL {
            for generation in measure.generations() {
                for scale in [Scale::Share, Scale::Any] {
                    all.extend([MINE, THEIRS].map(|color| Self::Count { measure, generation, color, scale }));
                }
            }
        }
        all
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tempo => f.write_str("tempo"),
            Self::Balance { generation } => write!(f, "balance_{generation}"),
            Self::Count { measure, generation, color, scale } => {
                let whose = if color == MINE { "my" } else { "their" };
                let suffix = if scale == Scale::Any { "_any" } else { "" };
                write!(f, "{whose}_{}_{generation}{suffix}", format!("{measure:?}").to_lowercase())
            }
        }
    }
}
