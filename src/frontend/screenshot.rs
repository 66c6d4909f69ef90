//! Where a screenshot goes.

use std::io;
use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::UserDirs;

use super::{file, storage};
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
    let (png, mut number) = (picture::png(image)?, 0);
    loop {
        number += 1;
        let path = folder.join(format!("pzl-{number:04}.png"));
        match (!path.exists()).then(|| file::create(&path, &png)) {
            Some(Ok(())) => return Ok(path),
            Some(Err(error)) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
    }
}
