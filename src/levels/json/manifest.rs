//! What reading and writing a manifest agree on.

use crate::source::chars;

/// Reads the file of that name from a manifest's folder. The name has no folder of its own.
pub(crate) type Beside<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// Of the packs and manifests that `pzl` writes.
pub(super) const VERSION: u32 = 1;
/// Bytes. File systems allow a name 255.
const LONGEST_ID: usize = 200;

/// The file beside a manifest that holds the level with this id. An id never names a file anywhere else.
pub(super) fn file_name(id: &str) -> Result<String, String> {
    // Windows takes these for devices in every folder, whatever follows a dot.
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let stem = id.split('.').next().unwrap_or_default().trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = cfg!(windows) && DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device));
    let is_plain = !id.starts_with('.') && !id.contains(|c: char| chars::is_unprintable(c) || "/\\:".contains(c));
    if !(1..=LONGEST_ID).contains(&id.len()) || !is_plain || is_device {
        return Err("its id must be the plain name of a file beside the manifest, with no folder".into());
    }
    Ok(format!("{id}.json"))
}
