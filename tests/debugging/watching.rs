//! The ways in which editors save.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const SCRIPT: &str = include_str!("yard.pzl");

fn in_place(path: &Path, text: &str) {
    fs::write(path, text).unwrap();
}

fn slowly(path: &Path, text: &str) {
    let mut file = fs::File::create(path).unwrap();
    for part in text.as_bytes().chunks(text.len() / 2) {
        file.write_all(part).unwrap();
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn by_rename(path: &Path, text: &str) {
    fs::write(path.with_extension("tmp"), text).unwrap();
    fs::rename(path.with_extension("tmp"), path).unwrap();
}

fn by_deleting(path: &Path, text: &str) {
    fs::remove_file(path).unwrap();
    std::thread::sleep(Duration::from_millis(30));
    fs::write(path, text).unwrap();
}

#[test]
fn every_way_of_saving_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.pzl");
    fs::write(&path, SCRIPT).unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_pzl"))
        .args(["play", "yard.pzl", "--text", "--watch", "--level", "1"])
        .current_dir(&folder)
        .env("PZL_DATA_DIR", folder.path().join("data"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let hear = |wanted: &str| while !lines.recv_timeout(Duration::from_secs(60)).expect(wanted).contains(wanted) {};
    hear("");
    for (number, save) in [in_place, slowly, by_rename, by_deleting].into_iter().enumerate() {
        save(&path, &SCRIPT.replace("sfx0\n", &format!("typo{number}\n")));
        hear(&format!("typo{number}"));
        save(&path, &SCRIPT.replace("Yard", &format!("Yard {number}")));
        hear("Reloaded");
    }
    writeln!(child.stdin.take().unwrap(), "rr").unwrap();
    while lines.recv_timeout(Duration::from_secs(60)).is_ok() {}
    let has_ended = lines.try_recv() == Err(mpsc::TryRecvError::Disconnected);
    if !has_ended {
        child.kill().unwrap();
    }
    assert!(child.wait().unwrap().success() && has_ended, "it must read its input to the end");
}
