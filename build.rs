//! Links the `pzl` command so that it starts quickly on Linux.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if !is("CARGO_CFG_TARGET_OS", "linux") || !is("CARGO_CFG_TARGET_ENV", "gnu") || is_static {
        return;
    }
    // A position-independent program spends a third of its start-up relocating the tables of a window that most
    // commands never open. The stack, the heap and the libraries are still placed at random.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    if let Some(archive) = static_unwinder() {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{archive},--no-whole-archive");
    }
}

/// The archive that saves loading `libgcc_s`, if the system's own C compiler is the linker and has one.
fn static_unwinder() -> Option<String> {
    if env::var("HOST") != env::var("TARGET") || env::var_os("RUSTC_LINKER").is_some() {
        return None;
    }
    let answer = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output().ok()?;
    let path = str::from_utf8(&answer.stdout).ok()?.trim();
    (Path::new(path).is_absolute() && !path.contains(',')).then(|| path.to_owned())
}
