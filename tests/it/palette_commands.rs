//! `voxel13h palette`, and what a palette does to `hash`.

use crate::pictures::{have_pillow, pillow};
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use voxel13h::load::palette::BUILT_IN;

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str, variables: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_voxel13h"));
    command.args(arguments.split(' ')).current_dir(folder).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    let output = command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn output(folder: &Path, arguments: &str) -> String {
    let (status, out, error) = run(folder, arguments, &[]);
    assert_eq!(status, 0, "{arguments}: {error}");
    out
}

#[test]
fn every_listed_name_shows_as_hex_in_a_pipe() {
    let here = Path::new(".");
    let list = output(here, "palette list");
    assert!(list.lines().count() > BUILT_IN.len());
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let shown = output(here, &format!("palette show {name}"));
        assert!(shown.lines().count() >= 4 && shown.lines().all(|line| line.len() == 6), "{name}");
    }
}

#[test]
fn swatches_need_colour() {
    let show = |variables| run(Path::new("."), "palette show cga", variables).1;
    assert!(show(&["CLICOLOR_FORCE"]).contains("\x1b[48;2;85;255;255m"));
    assert_eq!(show(&["CLICOLOR_FORCE", "NO_COLOR"]), "000000\n55ffff\nff55ff\nffffff\n");
}

#[test]
fn converting_keeps_the_colours_and_pillow_agrees() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["dusk", "lcd", "volcano"] {
        let expected = output(folder, &format!("palette show {name}"));
        for file in ["p.PAL", "p.gpl", "p.act", "p.hex", "p.png"] {
            output(folder, &format!("palette convert {name} {file}"));
            assert_eq!(output(folder, &format!("palette show {file}")), expected, "{name} as {file}");
        }
        if !have_pillow() {
            eprintln!("skipped: no Pillow");
            continue;
        }
        let script = "from PIL.GimpPaletteFile import GimpPaletteFile
expected = bytes.fromhex(open('p.hex').read())
assert GimpPaletteFile(open('p.gpl', 'rb')).getpalette()[0][:len(expected)] == expected
assert bytes(Image.open('p.png').getpalette()) == expected
assert Image.open('p.png').convert('RGB').tobytes() == expected";
        pillow(folder, script);
    }
}

#[test]
fn bad_input_has_status_2_and_leaves_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("bad.gpl"), "GIMP Palette\n1 2 3\n4 5 600\n").unwrap();
    fs::write(folder.join("kept.hex"), "123456\n").unwrap();
    for (arguments, message) in [
        ("palette convert bad.gpl kept.hex", "bad.gpl: line 3: 600 is out of range"),
        ("palette convert dusk out.ase", "out.ase: its extension names no palette format; end it in one of .pal, "),
        ("palette convert dusk missing/out.gpl", "its folder does not exist"),
        ("palette show canyun", "did you mean \"canyon\""),
    ] {
        let (status, out, error) = run(folder, arguments, &[]);
        assert!(status == 2 && out.is_empty() && error.contains(message), "{arguments}: {error}");
    }
    assert_eq!(fs::read_to_string(folder.join("kept.hex")).unwrap(), "123456\n");
}

#[test]
fn palettes_fits_and_cycling_change_the_dac_and_never_the_frame() {
    let palettes = BUILT_IN.iter().map(|palette| format!("--palette {}", palette.name));
    let others = ["--cycle on", "--cycle off", "--palette dusk --fit raw", "--palette dusk --fit nearest"];
    let (mut frames, mut dacs) = (HashSet::new(), HashSet::new());
    for flags in palettes.chain(others.map(str::to_owned)) {
        let log = output(Path::new("."), &format!("hash --frames 30 {flags}"));
        let rows: Vec<Vec<_>> =
            log.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect()).collect();
        let column = |name| {
            let at = rows[0].iter().position(|&title| title == name).unwrap();
            rows.iter().map(|row| row[at]).collect::<String>()
        };
        frames.insert(column("crc32"));
        assert!(dacs.insert(column("dac")), "{flags}");
    }
    assert_eq!(frames.len(), 1);
}
