//! Pictures, decoded again and compared with their boards.

use std::fs::{self, File};
use std::io::BufReader;

use lifeloom::World;

use crate::{assert_has, board, eval, oracle, printed};

/// The cells in a picture, from the color at the top left of each square.
fn cells(rgb: impl Fn(usize, usize) -> [u8; 3], rows: usize, cols: usize, size: usize) -> oracle::Rows {
    let cell = |[red, _, blue]: [u8; 3]| {
        if red < 100 {
            'X'
        } else if blue < 100 {
            'O'
        } else {
            '-'
        }
    };
    (0..rows).map(|row| (0..cols).map(|col| cell(rgb(row * size, col * size))).collect()).collect()
}

#[test]
fn a_png_shows_its_board() {
    let folder = tempfile::tempdir().unwrap();
    for (height, width, size) in [(5, 7, 24), (33, 131, 6), (3, 801, 1)] {
        let (rows, path) = (oracle::random(height, width, "--XO", 1), folder.path().join("board.png"));
        World::from(board(&rows)).save(&path).unwrap();
        let mut decoder = png::Decoder::new(BufReader::new(File::open(&path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((info.height as usize, info.width as usize), (height * size, width * size));
        let rgb = |y: usize, x: usize| pixels.as_chunks().0[y * width * size + x];
        assert_eq!(cells(rgb, height, width, size), rows);
        // An O is a ring, where there is room for one.
        let middles = oracle::text(&cells(|y, x| rgb(y + size / 2, x + size / 2), height, width, size));
        assert_eq!(middles, oracle::text(&rows).replace('O', if size > 1 { "-" } else { "O" }));
    }
}

#[test]
fn an_svg_shows_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let (rows, path) = (oracle::random(9, 70, "--XO", 2), folder.path().join("board.svg"));
    World::from(board(&rows)).save(&path).unwrap();
    let (mut drawn, mut color) = (vec![vec!['-'; 70]; 9], '?');
    for line in fs::read_to_string(path).unwrap().lines() {
        color = line.strip_prefix("<g id=\"").map_or(color, |rest| rest.chars().next().unwrap());
        if let Some((x, y)) = line.strip_prefix("<path d=\"M").and_then(|rest| rest.split('h').next()?.split_once(' '))
        {
            drawn[y.parse::<usize>().unwrap()][x.parse::<usize>().unwrap()] = color;
        }
    }
    assert_eq!(drawn, rows);
}

#[test]
fn a_gif_shows_each_generation_and_all_that_a_pattern_reaches() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    printed(&format!("pattern(`glider`).animate({path:?}, 8, #{{ every: 3, cell_size: 2 }})"));
    let mut decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
    let palette: Vec<[u8; 3]> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let start = oracle::rows("------- --X---- ---X--- -XXX--- ------- ------- -------");
    let run: Vec<_> =
        std::iter::successors(Some(start), |rows| Some(oracle::step(rows, "classic", &oracle::life))).take(9).collect();
    for generation in [0, 3, 6, 8] {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!(cells(|y, x| palette[usize::from(frame.buffer[y * 14 + x])], 7, 7, 2), run[generation]);
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}

#[test]
fn a_picture_that_is_too_large_is_refused_with_the_limit() {
    assert_has(eval("board(100, 100).save(`no.png`, #{ cell_size: 1000 })").unwrap_err(), &["268435456"]);
    assert_has(eval("board(1, 70000).animate(`no.gif`, 1)").unwrap_err(), &["65535"]);
    assert_has(eval("board(1, 1).animate(`no.gif`, 1000000)").unwrap_err(), &["20000 frames"]);
}

#[test]
fn a_film_holds_frames_of_any_size_in_their_own_colors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/er/film.gif");
    printed(&format!(
        "make_folder({:?}); let red = rule(2, #{{ colors: [`#ffffff`, `#ff0000`] }}, |c| c.state);
        animate([parse(`X-`), parse(`--X`), parse(`X`).with_rule(red)], {path:?}, #{{ cell_size: 1 }})",
        path.parent().unwrap()
    ));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(File::open(&path).unwrap()).unwrap().into_iter().map(Result::unwrap);
    let seen = frames.map(|frame| cells(|_, x| [0, 1, 2].map(|part| frame.buffer[4 * x + part]), 1, 3, 1));
    // Red is taken for an O.
    assert_eq!(oracle::text(&seen.collect::<Vec<_>>().concat()), "X--\n--X\nO--");
    assert_has(eval(&format!("animate([], {path:?})")).unwrap_err(), &["at least one frame"]);
    assert_has(
        eval(&format!("animate([board(1, 1), 7], {path:?})")).unwrap_err(),
        &["frame 1 must be a board or a pattern"],
    );
    assert_has(eval(&format!("make_folder({path:?})")).unwrap_err(), &["cannot make the folder"]);
}
