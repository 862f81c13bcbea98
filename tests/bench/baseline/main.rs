//! The fixed opponent that `make ladder` measures `expert` by. It is a `cmd:` program, for boards of up to 16×16.

mod board;
mod search;

use std::error::Error;
use std::time::{Duration, Instant};

use board::{Board, Shape};
use search::Search;

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = std::io::stdin().lines();
    while let Some(header) = lines.next().transpose()? {
        let began = Instant::now();
        let ["turn", side, _, rows, cols, boundary, millis, _] = header.split(' ').collect::<Vec<_>>()[..] else {
            return Err("run this through `make ladder`".into());
        };
        let (rows, cols): (usize, usize) = (rows.parse()?, cols.parse()?);
        if rows.max(cols) > 16 {
            return Err("the baseline plays on boards of up to 16x16".into());
        }
        let mut board = Board { mine: [0; 16], theirs: [0; 16] };
        for (row, line) in lines.by_ref().take(rows).enumerate() {
            for (col, cell) in line?.match_indices(['X', 'O']) {
                let plane = if cell == side { &mut board.mine } else { &mut board.theirs };
                plane[row] |= 1 << col;
            }
        }
        let deadline = began + Duration::from_millis(millis.parse()?);
        let choice = Search { shape: Shape::new(rows, cols, boundary), deadline }.best_move(&board);
        let halves = [("add", choice.add), ("remove", choice.remove)];
        let words = halves.map(|(word, square)| square.map(|(row, col)| format!("{word} {} {}", row + 1, col + 1)));
        println!("{}", words.into_iter().flatten().collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
