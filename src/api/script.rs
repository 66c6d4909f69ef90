use std::path::Path;

use crate::export;
use crate::levels::{self, Beside, Format};
use crate::source::{limits, page};

/// The script that the text of a file is, holds or stands for. `notes` hears of the levels that are left out.
pub(crate) fn script_in(path: &Path, text: String, beside: Beside, notes: &mut Vec<String>) -> Result<String, String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match (text.len() <= limits::SCRIPT_BYTES).then(|| Format::recognise(&extension, &text)).flatten() {
        Some(format) => {
            let mut collection = levels::read(format, &text, beside)?;
            if collection.len() == 0 && !collection.faults.is_empty() {
                return Err(collection.faults.join("; "));
            }
            notes.extend(collection.faults.iter().map(|fault| format!("left out {fault}")));
            collection.hold_places();
            let script =
                levels::to_script(&mut collection, None, &path.file_stem().unwrap_or_default().to_string_lossy());
            notes.append(&mut collection.warnings);
            script
        }
        None if page::is_page(&text) => export::page::script(&text).map_err(|why| why.to_string()),
        None => Ok(text),
    }
}
