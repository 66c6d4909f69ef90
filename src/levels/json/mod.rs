//! JSON levels, packs of them, and manifests that name packs' files.

mod fields;
mod read;
mod write;

pub(super) use read::read;
pub(crate) use write::manifest;
pub(super) use write::{level, pack};

/// Of the packs and manifests that `pzl` writes.
const VERSION: u32 = 1;
/// Bytes. File systems allow a name 255.
const LONGEST_ID: usize = 200;

/// The file beside a manifest that holds the level with this id. An id never names a file anywhere else.
fn file_name(id: &str) -> Result<String, String> {
    // Windows takes these for devices in every folder, whatever follows a dot.
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let stem = id.split('.').next().unwrap_or_default().trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = cfg!(windows) && DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device));
    let is_plain = !id.starts_with('.') && !id.contains(|c: char| c.is_control() || "/\\:".contains(c));
    if !(1..=LONGEST_ID).contains(&id.len()) || !is_plain || is_device {
        return Err("its id must be the plain name of a file beside the manifest, with no folder".into());
    }
    Ok(format!("{id}.json"))
}
