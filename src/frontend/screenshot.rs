//! Where a screenshot goes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::UserDirs;

use super::storage;
use crate::export::picture;
use crate::render::Image;

/// Saves the picture under a new name, and says where, or why not.
pub(super) fn save(image: &Image) -> String {
    let user = UserDirs::new();
    let Some(folder) = folder(user.as_ref()) else { return "There is no folder for screenshots".into() };
    match write(&folder, image) {
        Ok(path) => match user.as_ref().and_then(|user| path.strip_prefix(user.home_dir()).ok()) {
            Some(from_home) => format!("Saved {}", Path::new("~").join(from_home).display()),
            None => format!("Saved {}", path.display()),
        },
        Err(error) => format!("Cannot save a screenshot in {}: {error}", folder.display()),
    }
}

/// The user's folder of pictures, unless there is none or everything is to be kept in one place.
fn folder(user: Option<&UserDirs>) -> Option<PathBuf> {
    match user.and_then(UserDirs::picture_dir) {
        Some(pictures) if pictures.is_dir() && env::var_os(storage::VARIABLE).is_none() => Some(pictures.into()),
        _ => Some(storage::data_directory()?.join("screenshots")),
    }
}

fn write(folder: &Path, image: &Image) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut file = storage::scratch_file(folder)?;
    file.write_all(&picture::png(image)?)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("pzl-{number:04}.png"));
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
            Err(failed) => return Err(failed.error),
        }
    }
}
