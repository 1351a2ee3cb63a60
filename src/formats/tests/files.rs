//! Opening and saving.

use std::error::Error as _;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{fs, io};

use super::*;
use crate::formats::{
    FileError, ReadError, check_writable, full_message, has_writable_extension, open, save,
};

fn document() -> Document {
    load("#N Glider\nx = 3, y = 3\nbo$2bo$3o!").document
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [
        ("a.rle", &b"#CXRLE"[..]),
        ("a.MC", b"[M2]"),
        ("a.cells", b"!Name"),
        ("a.lif", b"#Life"),
        ("a.mc.gz", b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        save(&document(), &path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(open(&path, None).unwrap().document, document());
    }
    let error = save(&document(), &folder.path().join("a.gz"))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("a.gz: unknown extension") && error.contains(".rle, .mc"),
        "{error}"
    );
}

#[test]
fn only_some_extensions_can_be_written() {
    for name in ["a.rle", "my.glider.LIF", "a.mc.gz"] {
        assert!(has_writable_extension(name.as_ref()), "{name}");
    }
    for name in ["rle", "glider v1.2", "a.gz", "a.mcl", "a.rle/b"] {
        assert!(!has_writable_extension(name.as_ref()), "{name}");
    }
}

#[test]
fn an_error_names_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    fs::write(&path, "x = 1, y = 1\no$\n?!").unwrap();
    assert!(
        open(&path, None)
            .unwrap_err()
            .to_string()
            .contains("bad.rle: line 3: '?' is not a cell")
    );
}

#[test]
fn an_error_keeps_its_cause_and_says_it_once() {
    fn is_shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    is_shareable::<FileError>();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let missing = open(&path, None).unwrap_err();
    let cause: &io::Error = missing.source().unwrap().downcast_ref().unwrap();
    assert_eq!(cause.kind(), io::ErrorKind::NotFound);

    fs::write(&path, "").unwrap();
    let empty = open(&path, None).unwrap_err();
    assert!(empty.source().unwrap().is::<ReadError>());
    let with_context = anyhow::Error::new(empty).context("Cannot open");
    let name = path.display();
    assert_eq!(
        full_message(&with_context),
        format!("Cannot open: {name}: no pattern was found: the text is empty")
    );
}

#[test]
fn a_failed_or_refused_save_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.rle");
    fs::write(&path, "old").unwrap();
    check_writable(&path).unwrap();
    let failure = crate::disk::write_atomically(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(failure.unwrap_err().kind(), io::ErrorKind::StorageFull);

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(
        save(&document(), &path)
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt as _, symlink};

    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.rle");
    let target = folder.path().join("target.rle");
    symlink("target.rle", &link).unwrap();
    save(&Document::default(), &link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    save(&document(), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(open(&target, None).unwrap().document, document());
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn a_large_file_reads_as_the_same_text_from_a_stream_does() {
    let row = "3o2bob12o".repeat(1000) + "$\n";
    let text = format!("x = 0, y = 0, rule = B3/S23\n{}!", row.repeat(250));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.rle");
    std::fs::write(&path, &text).unwrap();
    let board = crate::formats::open(&path, None).unwrap().document.board;
    let streamed = crate::formats::read_from(text.as_bytes(), &path, None).unwrap();
    assert_eq!(board, streamed.document.board);
    assert_eq!(board.population().to_u128(), Some(16 * 1000 * 250));
}
