//! Far generations from the command line.

use super::Folder;
use crate::assert_has;
use crate::macrocell::blocks;

#[test]
fn a_run_goes_on_from_a_packed_macrocell_file() {
    let folder = Folder::new(&[]);
    folder.out("sim 'gosper glider gun' --generations 3e12 --quiet --save gun.mc.gz --memory 5MB");
    folder.out("sim gun.mc.gz --generations 3_0 --quiet --save gun.mc");
    assert_has(folder.out("info gun.mc"), &["macrocell", " 500000000041\n", " 3000000000030\n", "looked ahead  0 "]);
    assert_has(folder.ends(1, "convert gun.mc gun.rle").err, &["too many to list", ".mc"]);
    assert!(!folder.path("gun.rle").exists());
    assert!(!folder.out("info gun.mc").contains("kind"));
    assert_eq!(folder.out("sim block --generations 2^40 --last"), "1099511627776\nXX\nXX\n");
    assert_has(folder.ends(2, "sim block --generations 2^64").err, &["up to 10^18"]);
}

#[test]
fn info_names_growth_and_says_how_far_it_looked() {
    let folder = Folder::new(&[("seeds.rle", "x = 3, y = 2, rule = B2/S\n2o$obo!"), ("field.mc", &blocks(40))]);
    let json = |line: &str| serde_json::from_str::<serde_json::Value>(&folder.out(line)).unwrap();
    let gun = json("info 'gosper glider gun' --json");
    assert_eq!(gun["growth"].to_string(), r#"{"period":30,"cells":5}"#);
    assert_eq!((gun["kind"].as_str(), gun["looked_ahead"].as_u64()), (Some("evolving"), Some(100_000)));
    let seeds = json("info seeds.rle --json");
    assert!(seeds["growth"].is_null() && (12..100_000).contains(&seeds["looked_ahead"].as_u64().unwrap()));
    assert_has(folder.out("info seeds.rle --limit 50"), &["looked ahead  50 generations"]);
    assert_has(folder.out("info field.mc --json"), &[&format!("\"population\":{},", 1u128 << 78)]);
}

#[test]
fn too_little_memory_is_slower_or_is_named() {
    let folder = Folder::new(&[]);
    let population = |generations: u64| format!("eval 'pattern(`gosper glider gun`).after({generations}).population'");
    assert_eq!(folder.out(&format!("{} --memory 1KB", population(30_000))), "5036\n");
    let endless = population(3_000_000_000_000);
    assert_eq!(folder.out(&format!("{endless} --memory '0.5 MiB'")), "500000000036\n");
    assert_has(folder.ends(1, &format!("{endless} --memory 1k")).err, &["cannot go on in 1000 bytes", "--memory"]);
    for size in ["500", "lots", "0MB", "5Mé", "nanGB"] {
        assert_has(folder.ends(2, &format!("eval 1 --memory {size}")).err, &["such as 500MB"]);
    }
}

#[test]
fn a_script_keeps_a_parameter_called_memory() {
    let folder = Folder::new(&[("own.rhai", "print(param(\"memory\", 3));")]);
    assert_eq!(folder.out("run own.rhai --memory 7"), "7\n");
    assert_eq!(folder.out("run --memory 1GB own.rhai"), "3\n");
}
