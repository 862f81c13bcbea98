//! A class on a suite of maps. How one file is judged is tested in `../dialogue.rs`.

use super::Folder;
use crate::oracle::{self, BOUNDARIES};
use crate::{EXAMPLE, assert_has, transcript};

const MAPS: [(&str, &str); 4] =
    [("a", EXAMPLE), ("b.1", "XX-\nX--\n---"), ("c", "X---\n-X--\n--X-"), ("d", "XX--\nXX--\n----\n----")];

fn answer(map: &str, boundary: &str) -> String {
    transcript(&oracle::until_repeat(&oracle::rows(map), boundary).0)
}

fn class() -> Folder {
    let folder = Folder::new(&[("class/stray.txt", "")]);
    for (name, map) in MAPS {
        folder.write(&format!("maps/{name}.map"), map);
        for student in 0..28 {
            for boundary in BOUNDARIES {
                // The first student has written only the classic boundary.
                let text = answer(map, if student == 0 { "classic" } else { boundary });
                let file = format!("{name}-{boundary}.txt");
                let file = if student == 1 { format!("out/{}", file.to_uppercase()) } else { file };
                folder.write(&format!("class/s{student:02}/{file}"), &text);
            }
        }
    }
    std::fs::create_dir(folder.path("class/=absent")).unwrap();
    folder.write("class/short/a-classic.txt", &answer(EXAMPLE, "classic")[..84]);
    folder.write("class/short/a-mirror.txt", "Segmentation fault");
    folder
}

#[test]
fn thirty_students_get_a_row_and_a_file_each() {
    let folder = class();
    // The second time, the results are among the submissions.
    for _ in 0..2 {
        let ran =
            folder.ends(0, "run grade --suite maps --folder class --output class/marks.csv --feedback class/notes");
        assert_eq!((ran.out.lines().count(), ran.err.lines().count()), (31, 1));
        assert_has(ran.err, &["stray.txt is in no student's folder"]);
    }
    let marks = folder.read("class/marks.csv");
    assert_has(
        &marks,
        &[
            "student,correct,total,a-classic,a-doughnut,a-mirror,b.1-classic,",
            "\n'=absent,0,12,missing,",
            ",12,correct,wrong,wrong,",
            "\nshort,0,12,wrong,missing,unreadable,",
        ],
    );
    assert_eq!(marks.matches(",12,12,").count(), 27);

    let [classic, doughnut] =
        ["classic", "doughnut"].map(|boundary| oracle::step(&oracle::rows(EXAMPLE), boundary, &oracle::life));
    let beside = |(right, given): (&Vec<char>, &Vec<char>)| {
        format!(
            "{}   {}     {}\n",
            if right == given { ' ' } else { '>' },
            String::from_iter(right),
            String::from_iter(given)
        )
    };
    let boards: String = doughnut.iter().zip(&classic).map(beside).collect();
    assert_has(
        folder.read("class/notes/s00.txt"),
        &["a-doughnut: wrong\n    generation 1, row ", "with the classic boundary", &boards],
    );
    assert_has(
        folder.read("class/notes/short.txt"),
        &["short: 0 of 12", "stops early", "no whole board", "no file a-doughnut.txt"],
    );
    assert_has(folder.read("class/notes/s27.txt"), &["12 of 12"]);
}

#[test]
fn a_suite_can_be_narrowed_and_must_be_clear() {
    let folder = class();
    folder.out("run grade --suite maps --folder class --boundary classic --output marks.csv");
    assert_has(folder.read("marks.csv"), &["\ns00,4,4,"]);
    for name in ["twice/old/a-classic.txt", "twice/new/a-classic.txt", "twice/c_classic.txt"] {
        folder.write(&format!("class/{name}"), &answer(EXAMPLE, "classic"));
    }
    let ran = folder.ends(0, "run grade --suite maps --folder class");
    assert_has(
        ran.out + &ran.err,
        &["unclear which file counts", "twice: Not graded, since no case has such a name: c_classic.txt\n"],
    );
    assert_has(folder.ends(1, "run grade --suite maps --folder maps").err, &["no folders in maps"]);
    assert_has(
        folder.ends(1, "run grade --suite maps --map maps/a.map --folder class").err,
        &["--map FILE or --suite"],
    );
    folder.write("maps/A.rle", "3o!");
    assert_has(folder.ends(1, "run grade --suite maps --folder class").err, &["a-classic twice"]);
}
