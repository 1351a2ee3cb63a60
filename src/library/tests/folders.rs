//! Folders on disk are listed, searched and previewed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::library::{Folder, Item, Preview};
use crate::slices::finish;

fn folder_with(files: &[&str]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for file in files {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "x = 3, y = 1\n3o!").unwrap();
    }
    root
}

fn file(path: &str) -> Item {
    Item::File(path.into())
}

#[test]
fn a_listing_has_the_folders_with_patterns_and_then_the_pattern_files() {
    let root = folder_with(&[
        "Zebra.RLE",
        "ant.mc.gz",
        "notes.doc",
        ".hidden.rle",
        "photos/cat.png",
        "guns/big-gun.rle",
        "guns/old/gun.lif",
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("guns/loop")).unwrap();
    let folder = finish(Folder::scan(root.path())).unwrap();
    let inner = |path: &str, files| Item::Folder {
        path: PathBuf::from(path),
        files,
    };
    assert!(!folder.is_partial);
    assert_eq!(
        folder.items_in(Path::new("")),
        [inner("guns", 2), file("ant.mc.gz"), file("Zebra.RLE")]
    );
    assert_eq!(
        folder.items_in(Path::new("guns")),
        [inner("guns/old", 1), file("guns/big-gun.rle")]
    );
    assert_eq!(
        folder.search("GUN"),
        [file("guns/old/gun.lif"), file("guns/big-gun.rle")]
    );
}

#[test]
fn a_missing_folder_is_named_in_the_error() {
    let root = folder_with(&[]);
    let error = finish(Folder::scan(&root.path().join("gone"))).unwrap_err();
    assert!(error.to_string().contains("gone"), "{error}");
}

#[test]
fn a_preview_is_small_whatever_the_pattern_and_a_damaged_file_says_why_it_has_none() {
    let root = folder_with(&[]);
    let preview = |text: &str| {
        let path = root.path().join("a.rle");
        fs::write(&path, text).unwrap();
        Preview::of_file(&path)
    };
    for gap in [1_u64, 38, 39, 79, 1000, 1 << 40] {
        let preview = preview(&format!("x = 0, y = 0\no{gap}bo!")).unwrap();
        let thumbnail = preview.thumbnail.unwrap();
        assert!(thumbnail.width as i128 <= Preview::SIDE, "{gap}");
        let lit = thumbnail.texels.iter().filter(|&&texel| texel != 0);
        assert_eq!(lit.count(), 2, "{gap}");
    }
    let error = preview("x = 3, y = 1, rule = Lfie\n3o!").err().unwrap();
    assert!(error.to_string().contains("Lfie"), "{error}");
}
