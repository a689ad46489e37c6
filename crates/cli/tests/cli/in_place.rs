//! `convert --in-place` on someone's only copy.

use crate::{RUSSIAN, Site, encode};
use std::collections::BTreeMap;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::{fs, process::Command};

fn page(label: &str) -> String {
    format!("<!doctype html><meta charset={label}><p>{RUSSIAN}")
}

fn old_site() -> Site {
    let site = Site::new();
    site.write("www/index.html", encode(&(page("koi8-r") + "<form><a href=?q=маяк>"), "koi8-r"))
        .write("www/ja/INDEX.HTM", encode("<html><meta charset=shift_jis>表", "shift_jis"))
        .write("www/ascii.html", "<html><head></head>")
        .write("www/new.html", page("utf-8"))
        .write("www/lying.html", encode(&page("iso-8859-1"), "windows-1251"))
        .write("www/guess.html", encode(&format!("<html>{RUSSIAN}"), "windows-1251"))
        .write("www/footer.html", encode(RUSSIAN, "windows-1251"))
        .write("www/menu.js", encode(RUSSIAN, "windows-1251"))
        .write("www/logo.png", b"\x89PNG\r\n\x1A\n\0\0")
        .write("www/image.html", b"\x89PNG\r\n\x1A\n\0\0")
        .write("www/.git/page.html", encode(&page("koi8-r"), "koi8-r"))
        .write("www/hard.html", encode(&page("koi8-r"), "koi8-r"))
        .write("outside.html", encode(&page("koi8-r"), "koi8-r"));
    fs::hard_link(site.path("www/hard.html"), site.path("twin.html")).unwrap();
    symlink("../outside.html", site.path("www/link.html")).unwrap();
    site
}

/// Runs a command, and names the files that it made, replaced or rewrote.
fn changes(site: &Site, args: &str) -> (crate::Run, String) {
    let state = || -> BTreeMap<_, _> {
        let entries = walkdir::WalkDir::new(&site.0)
            .into_iter()
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        let contents = |entry: &walkdir::DirEntry| {
            entry.file_type().is_file().then(|| fs::read(entry.path()).unwrap())
        };
        entries
            .map(|entry| {
                (entry.path().to_owned(), (entry.metadata().unwrap().ino(), contents(&entry)))
            })
            .collect()
    };
    let (before, run, after) = (state(), site.run(args), state());
    assert!(before.keys().eq(after.keys()));
    let changed = after.iter().filter(|(path, state)| before[*path] != **state);
    let names: Vec<_> =
        changed.map(|(path, _)| path.file_name().unwrap().to_str().unwrap()).collect();
    (run, names.join(" "))
}

#[test]
fn exactly_the_right_files_change() {
    let site = old_site();
    let (dry_run, changed) = changes(&site, "convert --in-place --dry-run www");
    assert_eq!((dry_run.status, &*changed), (1, ""));

    let (run, changed) = changes(&site, "convert --in-place www");
    assert_eq!((run.status, &*changed), (1, "ascii.html index.html INDEX.HTM"));
    assert_eq!(run.stdout.replace("converted", "would convert"), dry_run.stdout);
    insta::assert_snapshot!(run.stdout + &run.stderr);

    assert_eq!(changes(&site, "convert --in-place www").1, "");
    assert_eq!(changes(&site, "convert --in-place www --accept-guess").1, "guess.html");
    assert_eq!(
        changes(&site, "convert --in-place www --accept-guess --profile repair").1,
        "lying.html"
    );
    assert_eq!(
        changes(&site, "convert --in-place www --accept-guess --fragments --include *").1,
        "footer.html menu.js"
    );
    assert_eq!(changes(&site, "convert --in-place www/link.html").1, "outside.html");
    for name in ["www/lying.html", "outside.html"] {
        assert_eq!(fs::read_to_string(site.path(name)).unwrap(), page("utf-8"));
    }
}

#[test]
fn permissions_and_owner_stay() {
    let site = old_site();
    let path = site.path("www/index.html");
    // Only root can give a file away.
    chown(&path, Some(1234), Some(5678)).ok();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o751)).unwrap();
    let identity =
        || fs::metadata(&path).map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
    let before = identity();
    assert_eq!(changes(&site, "convert --in-place www/index.html").1, "index.html");
    assert_eq!(identity(), before);
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let site = Site::new();
    let old = encode(&(page("koi8-r") + &RUSSIAN.repeat(1000)), "koi8-r");
    site.write("a.html", &old);
    // A limit on file size fails the write halfway, as a full disk would.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" convert --in-place a.html";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_charsniff")])
        .current_dir(&site.0)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read(site.path("a.html")).unwrap(), old);
    assert_eq!(fs::read_dir(&site.0).unwrap().count(), 1);
}

#[test]
fn a_killed_run_leaves_each_file_whole() {
    let site = Site::new();
    let body = RUSSIAN.repeat(300);
    let (old, new) =
        (encode(&(page("koi8-r") + &body), "koi8-r"), (page("utf-8") + &body).into_bytes());
    let names: Vec<_> = (0..40).map(|number| format!("{number:02}.html")).collect();
    for watched in names.iter().step_by(4) {
        names.iter().for_each(|name| _ = site.write(name, &old));
        let mut child = site.command("convert --in-place .").spawn().unwrap();
        let is_untouched = || fs::metadata(site.path(watched)).unwrap().len() == old.len() as u64;
        while is_untouched() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(fs::read(site.path(watched)).unwrap(), new);
        assert!(
            names.iter().all(|name| [&old, &new].contains(&&fs::read(site.path(name)).unwrap()))
        );
    }
}
