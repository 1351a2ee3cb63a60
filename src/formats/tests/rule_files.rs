//! Where a pattern's rule table comes from, and how it travels with the pattern.

use std::fs;
use std::io::Write as _;
use std::path::Path;

use super::*;
use crate::formats::rule_files::{Folders, RuleSources};
use crate::formats::{install, open, read_alone, read_pasted};
use crate::rule::{Rule, Shade};

/// A table whose number of states tells which copy of it was taken.
fn table(name: &str, states: u16) -> String {
    format!(
        "@RULE {name}\n\nFor example:\nx = 1, y = 1, rule = {name}\nA!\n\n@TABLE\n\
         n_states:{states}\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1 # east\n"
    )
}

fn pattern(rule: &str) -> String {
    format!("x = 2, y = 1, rule = {rule}\nAB!\n")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, content) in files {
        let file = archive.new_file(*name);
        let deflated = file.compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = deflated.start().unwrap();
        let packer = flate2::write::DeflateEncoder::new(&mut entry, Compression::fast());
        let mut writer = config.wrap(packer);
        writer.write_all(content).unwrap();
        let (packer, descriptor) = writer.finish().unwrap();
        packer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn put(folder: &Path, name: &str, states: u16) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{name}.rule")), table(name, states)).unwrap();
}

fn sources_in(root: &Path) -> RuleSources {
    RuleSources {
        folders: Folders {
            users: vec![root.join("beside"), root.join("own")],
            gollys: vec![root.join("golly")].into(),
        },
        ..RuleSources::default()
    }
}

#[test]
fn the_nearest_table_of_a_name_is_taken() {
    let root = tempfile::tempdir().unwrap();
    let states = || {
        sources_in(root.path())
            .find("WireWorld:T9")
            .unwrap()
            .states()
    };
    assert_eq!(states(), 4);
    for (folder, count) in [("golly", 5), ("own", 6), ("beside", 7)] {
        put(&root.path().join(folder), "WireWorld", count);
        assert_eq!(states(), count);
    }

    let file = root.path().join("beside/pattern.zip");
    let open_as = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        open(&file, None).unwrap().document.board.rule().states()
    };
    let bare = pattern("WireWorld");
    let carrying = bare.clone() + &table("WireWorld", 9);
    let bundled = table("WireWorld", 8);
    let bundle =
        |text: &str| zipped(&[("a.rle", text.as_bytes()), ("r/b.rule", bundled.as_bytes())]);
    assert_eq!(open_as(bare.as_bytes()), 7);
    assert_eq!(open_as(&bundle(&bare)), 8);
    assert_eq!(open_as(&bundle(&carrying)), 9);
}

#[test]
fn only_a_users_table_takes_a_name_from_a_known_rule_and_none_takes_lifes() {
    let root = tempfile::tempdir().unwrap();
    put(&root.path().join("golly"), "StarWars", 9);
    for name in ["Maze", "Life", "LifeHistory", "b3s23"] {
        put(&root.path().join("own"), name, 9);
    }
    let colors = root.path().join("own/Seeds.rule");
    fs::write(colors, "@RULE Seeds\n@COLORS\n1 0 0 0").unwrap();
    let sources = sources_in(root.path());
    for name in ["StarWars", "Life", "LifeHistory", "b3s23", "Seeds"] {
        assert_eq!(sources.find(name).unwrap(), rule(name));
    }
    assert_eq!(sources.find("Maze").unwrap().states(), 9);
}

#[test]
fn a_name_is_found_in_any_case_but_is_never_a_path() {
    let root = tempfile::tempdir().unwrap();
    put(&root.path().join("own"), "Loop", 3);
    put(root.path(), "Outside", 3);
    let sources = sources_in(root.path());
    assert_eq!(sources.find("LOOP").unwrap().states(), 3);
    assert_eq!(sources.folders.names(), ["Loop"]);
    let absolute = root.path().join("Outside").display().to_string();
    for name in ["../Outside", "..\\Outside", "../own/Loop", &absolute] {
        assert!(sources.find(name).is_err(), "{name}");
    }
}

#[test]
fn a_missing_or_bad_table_is_an_error_that_says_where() {
    let root = tempfile::tempdir().unwrap();
    let own = root.path().join("own");
    put(&own, "Huge", 999);
    fs::write(own.join("Old.table"), "n_states:2").unwrap();
    let error = |name: &str| sources_in(root.path()).find(name).unwrap_err().to_string();
    let advice = format!("put Lost.rule beside the pattern or in {}", own.display());
    assert!(error("Lost").ends_with(&advice), "{}", error("Lost"));
    assert!(error("Huge").contains("Huge.rule: line 8: expected a number of states"));
    assert!(error("Old").contains("Old.table: Golly's old .table"));
    let bundle = zipped(&[("a.rle", pattern("Old").as_bytes()), ("r/Old.tree", b"")]);
    assert_refused(bundle, "r/Old.tree: Golly's old");
    assert_refused(
        pattern("Huge") + &table("Huge", 999),
        "line 10: expected a number",
    );
    assert_refused("@RULE Pale\n@COLORS\n", "has no @TABLE or @TREE");
}

#[test]
fn a_file_is_found_by_its_own_name_and_by_its_rules() {
    let root = tempfile::tempdir().unwrap();
    let own = root.path().join("own");
    put(&own, "Unrelated", 5);
    fs::write(own.join("Copy.rule"), table("Trial", 3)).unwrap();
    let sources = sources_in(root.path());
    for name in ["Copy", "Trial"] {
        assert_eq!(sources.find(name).unwrap().states(), 3);
        let (rle, file) = (pattern(name), table("Trial", 3));
        let bundle = zipped(&[("a.rle", rle.as_bytes()), ("Copy.rule", file.as_bytes())]);
        assert_eq!(board_of(bundle).rule().states(), 3);
    }
    fs::write(own.join("Trial (1).rule"), table("Trial", 4)).unwrap();
    let error = sources.find("Trial").unwrap_err().to_string();
    assert!(
        error.contains("are different tables called Trial"),
        "{error}"
    );
    put(&own, "Trial", 6);
    assert_eq!(sources.find("Trial").unwrap().states(), 6);
}

#[test]
fn a_file_of_colours_adds_them_to_the_table_of_its_name() {
    let is_red = |rule: &Rule| {
        matches!(
            rule.shade(1),
            Shade::Own {
                color: [255, 0, 0],
                ..
            }
        )
    };
    let red = |name: &str| format!("@RULE {name}\n@COLORS\n1 255 0 0\n");
    let blue_table = table("Trial", 3) + "@COLORS\n1 0 0 255\n@NAMES\n1 spark\n";

    let root = tempfile::tempdir().unwrap();
    for (folder, text) in [("beside", &red("Trial")), ("golly", &blue_table)] {
        fs::create_dir(root.path().join(folder)).unwrap();
        fs::write(root.path().join(folder).join("Trial.rule"), text).unwrap();
    }
    let found = sources_in(root.path()).find("Trial").unwrap();
    assert!(is_red(&found));
    assert_eq!((found.states(), found.state_name(1)), (3, "spark"));

    // Pasted onto a board with that table, once or twice.
    let blue = Rule::from_rule_file(&blue_table).unwrap();
    for on_board in [&blue, &found] {
        let pasted = read_pasted(&red("Trial"), on_board).unwrap();
        assert_eq!(pasted.rule_file.unwrap().rule, found);
    }

    let carrying = pattern("WireWorld") + &red("WireWorld");
    let loaded = read_alone(carrying.as_bytes(), None).unwrap();
    assert!(is_red(loaded.document.board.rule()));
    assert!(loaded.warnings.is_empty() && loaded.document.comments.is_empty());
    let saved = written(&loaded.document, Format::Macrocell).text;
    assert_eq!(
        read_alone(saved.as_bytes(), None).unwrap().document,
        loaded.document
    );
}

#[test]
fn a_typed_name_finds_the_edited_file_and_else_the_boards_table() {
    let root = tempfile::tempdir().unwrap();
    let on_board = Rule::from_rule_file(&table("Trial", 3)).unwrap();
    let typed = |text: &str| sources_in(root.path()).find_typed(text, Some(&on_board));
    assert_eq!(typed("Trial").unwrap(), on_board);
    put(&root.path().join("own"), "Trial", 4);
    assert_eq!(typed("Trial:T9").unwrap().states(), 4);

    put(root.path(), "Trial", 5);
    let path = root.path().join("Trial.rule").display().to_string();
    let by_path = typed(&format!("{path}:T9")).unwrap();
    assert_eq!((by_path.states(), &*by_path.to_string()), (5, "Trial:T9,9"));
    assert_refused(pattern(&path), "cannot use the rule");
}

#[test]
fn a_paste_says_that_its_table_is_not_the_boards() {
    let on_board = Rule::from_rule_file(&table("Trial", 3)).unwrap();
    let paste = |states| read_pasted(&(pattern("Trial") + &table("Trial", states)), &on_board);
    assert!(paste(3).unwrap().warnings.is_empty());
    assert_warns(&paste(4).unwrap(), "differs from the board's");
}

#[test]
fn a_saved_pattern_carries_its_table() {
    let mut document = load(pattern("Trial:T9,9") + &table("Trial", 3)).document;
    assert!(document.comments.is_empty());
    document.comments.push("@RULE Trial".to_owned());
    for format in [Format::Rle, Format::Macrocell] {
        let saved = written(&document, format);
        let again = read_alone(saved.text.as_bytes(), None).unwrap();
        assert_eq!(again.document, document);
        assert!(again.rule_file.is_none() && again.warnings.is_empty());
        assert!(saved.warnings.is_empty());
    }
    let rle = written(&document, Format::Rle).text;
    assert!(rle.ends_with(&format!("AB!\n{}", table("Trial", 3))));

    let two_states = load(table("Trial", 2)).document;
    let warnings = written(&two_states, life::FORMAT).warnings.concat();
    assert!(warnings.contains("cannot carry the table of Trial"));
}

#[test]
fn a_table_and_its_pattern_are_found_in_a_post() {
    let (rule_text, rle) = (
        table("Trial", 3),
        format!("#CXRLE Pos=5,6\n{}", pattern("Trial")),
    );
    let quoted = |text: &str| format!("> {}", text.replace('\n', "\n> "));
    for (post, leads) in [
        (format!("{rule_text}\n{rle}"), true),
        (
            format!(
                "Try:\n[code]{}[/code]\nwith\n[code]{rle}[/code]",
                rule_text.trim()
            ),
            true,
        ),
        (
            format!("```\n{rule_text}```\nAnd a ship.\n```\n{rle}```"),
            true,
        ),
        (
            format!("```\n{rle}```\nIt needs this.\n```\n{rule_text}```\nEnjoy, all"),
            false,
        ),
        (quoted(&format!("{rle}{rule_text}")), false),
        (format!("{rle}{rule_text}").replace('\n', "\r"), false),
    ] {
        let loaded = load(&post);
        assert_eq!(
            *loaded.document.board.pattern(),
            drawn(5, 6, "12"),
            "{post}"
        );
        assert_eq!(
            loaded.document.board.rule().rule_file(),
            Some(rule_text.trim())
        );
        assert_eq!(loaded.rule_file.is_some_and(|file| file.has_pattern), leads);
    }
}

#[test]
fn a_rule_file_alone_is_an_empty_board() {
    let text = table("Trial", 3);
    for bytes in [
        text.clone().into_bytes(),
        zipped(&[("T.rule", text.as_bytes())]),
    ] {
        let loaded = load(bytes);
        assert!(loaded.document.board.pattern().is_empty());
        let file = loaded.rule_file.unwrap();
        assert!(!file.has_pattern);
        assert_eq!(file.rule.notation(), "Trial");
    }
}

#[test]
fn a_table_that_is_not_used_stays_as_comments() {
    let loaded = load(format!("x = 1, y = 1\no!\n{}", table("Trial", 3)));
    assert_warns(&loaded, "line 3: this rule table is not used");
    assert!(loaded.document.comments.contains(&"n_states:3".to_owned()));
}

#[test]
fn a_paste_may_name_the_table_of_its_board() {
    let on_board = Rule::from_rule_file(&table("Trial", 3)).unwrap();
    let pasted = read_pasted(&pattern("Trial"), &on_board).unwrap();
    assert_eq!(*pasted.document.board.rule(), on_board);
}

#[test]
fn a_bundle_gives_its_first_pattern_and_says_that_there_are_more() {
    let packed = gzipped(b"x = 3, y = 3\nbo$2bo$3o!");
    let loaded = load(zipped(&[
        ("__MACOSX/._a.rle", b"\0\x05"),
        ("more/b.rle", b"o!"),
        ("start.lua", b"--"),
        ("a.rle.gz", &packed),
    ]));
    assert_eq!(*loaded.document.board.pattern(), glider(0, 0));
    assert_warns(&loaded, "holds 2 patterns, and only a.rle.gz was read");
}

#[test]
fn a_text_file_in_a_bundle_counts_if_it_is_a_pattern() {
    let plaintext = written(&document_of(glider(0, 0)), plaintext::FORMAT).text;
    let prose = ("README.txt", "This is xq4_153.".as_bytes());
    let picture = ("more/glider.TXT", plaintext.as_bytes());
    let alone = load(zipped(&[prose, picture]));
    assert_eq!(*alone.document.board.pattern(), glider(0, 0));
    assert!(alone.warnings.is_empty());

    let with_rle = load(zipped(&[
        prose,
        picture,
        ("x/y/a.rle", b"x = 1, y = 1\no!"),
    ]));
    assert_warns(&with_rle, "holds 2 patterns, and only x/y/a.rle was read");
    assert_refused(zipped(&[prose]), "holds no pattern");
}

#[test]
fn a_bad_bundle_is_refused() {
    let good = zipped(&[("a.rle", b"x = 3, y = 1\n3o!")]);
    assert_refused(&good[..good.len() - 30], "the zip is damaged");
    assert_refused(zipped(&[("a.doc", b"3o!")]), "holds no pattern and no rule");
    assert_refused(zipped(&[("a.rle", &good)]), "a.rle: this is a zip within");
    assert_refused(zipped(&[("a.rle", b"x = 1, y = 1\n?!")]), "a.rle: line 2:");

    // The size that the directory states for a file lies 24 bytes into its record.
    let record = memchr::memmem::find(&good, b"PK\x01\x02").unwrap();
    for (stated, message) in [(3, "the zip is damaged"), (1 << 31, "unpacks to more than")] {
        let mut lying = good.clone();
        lying[record + 24..][..4].copy_from_slice(&u32::to_le_bytes(stated));
        assert_refused(lying, message);
    }
}

#[test]
fn installing_keeps_the_file_that_it_replaces() {
    let root = tempfile::tempdir().unwrap();
    let own = root.path().join("own");
    let trial = |states| load(table("Trial", states)).rule_file.unwrap().rule;
    assert_eq!(install(&trial(3), &own).unwrap().earlier, None);
    assert_eq!(install(&trial(3), &own).unwrap().earlier, None);
    let earlier = install(&trial(4), &own).unwrap().earlier.unwrap();
    assert_eq!(fs::read_to_string(earlier).unwrap(), table("Trial", 3));
    assert_eq!(sources_in(root.path()).find("Trial").unwrap(), trial(4));
}
