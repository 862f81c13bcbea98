//! Colors that people with any common color blindness can tell apart, as SVG writes them.

use crate::grid::Palette;

/// Okabe and Ito's.
const SERIES: [[u8; 3]; 7] =
    [[0, 114, 178], [213, 94, 0], [0, 158, 115], [204, 121, 167], [230, 159, 0], [86, 180, 233], [0, 0, 0]];
/// Five stops of the viridis scale, which gets steadily lighter.
const HEAT: [[u8; 3]; 5] = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

/// After the first seven come all but black again: darker, then paler, then grayer.
pub fn of_series(index: usize) -> String {
    let Some(later) = index.checked_sub(SERIES.len()) else { return Palette::hex(SERIES[index]) };
    let hues = SERIES.len() - 1;
    Palette::hex(Palette::blend(SERIES[later % hues], [[0, 255, 128][later / hues % 3]; 3], 0.55))
}

/// From the coldest at 0 to the hottest at 1.
pub fn of_heat(share: f64) -> String {
    let along = share * (HEAT.len() - 1) as f64;
    let stop = (along as usize).min(HEAT.len() - 2);
    Palette::hex(Palette::blend(HEAT[stop], HEAT[stop + 1], along - stop as f64))
}
