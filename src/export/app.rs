//! What turns a copy of `pzl` into a game's own program.

use std::collections::BTreeSet;

use memchr::memmem;
use quick_xml::escape::escape;

use crate::source::chars;

/// Where a macOS bundle keeps its program and its script, under `Contents`.
pub(crate) const BUNDLED_PROGRAM: &str = "MacOS/game";
pub(crate) const BUNDLED_SCRIPT: &str = "Resources/game.json";

/// Blanks the folders that the program's libraries were built in, which are in the builder's home. The compiler
/// writes each file's path, for the message of a panic, as a C string. Those tell what to look for everywhere else.
pub(crate) fn hide_build_folders(program: &mut [u8]) {
    let strings = program.split(|&byte| byte == 0).filter(|string| string.ends_with(b".rs"));
    let folders: BTreeSet<String> =
        strings.filter_map(|path| Some(build_folder(str::from_utf8(path).ok()?)?.into())).collect();
    for folder in folders.iter().rev() {
        for at in memmem::find_iter(program, folder).collect::<Vec<_>>() {
            program[at..at + folder.len() - 1].fill(b'_');
        }
    }
}

/// From `/a/b/library/src/lib.rs`, `/a/b/`. Code that a build script wrote is in `out`.
fn build_folder(path: &str) -> Option<&str> {
    let slashed = path.replace('\\', "/");
    let library = &slashed[..slashed.rfind("/src/").max(slashed.rfind("/out/"))?];
    let folder = &path[..=library.rfind('/')?];
    let is_absolute = slashed.starts_with('/') || slashed.get(1..3) == Some(":/");
    (is_absolute && library.matches('/').count() > 2 && !folder.contains(char::is_control)).then_some(folder)
}

/// Marks a Windows program as one that opens no console. Any other is left as it is.
pub(crate) fn without_console(program: &mut [u8]) -> Option<()> {
    const HEADER_OFFSET: usize = 0x3c;
    const SUBSYSTEM: usize = 0x5c;
    const GRAPHICAL: u8 = 2;
    let offset = u32::from_le_bytes(*program.strip_prefix(b"MZ").and(program.get(HEADER_OFFSET..))?.first_chunk()?);
    let header = program.get_mut(offset as usize..).filter(|header| header.starts_with(b"PE\0\0"))?;
    *header.get_mut(SUBSYSTEM)? = GRAPHICAL;
    Some(())
}

/// The `Info.plist` of a macOS bundle.
pub(crate) fn bundle_info(name: &str) -> String {
    let id: String =
        name.chars().map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect();
    let entries = [
        ("CFBundleExecutable", "game"),
        ("CFBundleIdentifier", &format!("pzl.game.{id}")),
        ("CFBundleName", &chars::printable(name)),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleVersion", "1"),
    ];
    let entries = entries.map(|(key, value)| format!("<key>{key}</key><string>{}</string>\n", escape(value))).concat();
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{entries}</dict></plist>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_program_loses_its_console_and_its_builders_folder() {
        let paths = b"\0C:\\Users\\ann\\gif\\src\\lib.rs\0at C:\\Users\\ann\\png";
        let mut program = [&b"MZ"[..], &[0; 0x3a], &[0x40, 0, 0, 0], b"PE\0\0", &[3; 0x59], paths].concat();
        hide_build_folders(&mut program);
        without_console(&mut program).unwrap();
        assert!(program.ends_with(b"\x03\x02\0____________\\gif\\src\\lib.rs\0at ____________\\png"));
        assert!(bundle_info("<A & B>").contains("<string>&lt;A &amp; B&gt;</string>"));
    }
}
