//! Files in the browser's `localStorage`. Nothing is cached, so a read sees what other tabs have written.

use std::any::Any;
use std::io;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::play::Storage;

const PREFIX: &str = "pzl/";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Storage")]
    pub type LocalStorage;
    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get(this: &LocalStorage, key: &str) -> Result<Option<String>, Exception>;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set(this: &LocalStorage, key: &str, text: &str) -> Result<(), Exception>;
    #[wasm_bindgen(method, catch, js_name = removeItem)]
    fn delete(this: &LocalStorage, key: &str) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn keys(storage: &LocalStorage) -> Result<Vec<String>, Exception>;

    type Exception;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Exception) -> Option<String>;
}

impl From<Exception> for io::Error {
    fn from(exception: Exception) -> Self {
        match exception.name().unwrap_or_default().as_str() {
            "QuotaExceededError" => Self::new(io::ErrorKind::StorageFull, "the browser's storage is full"),
            name => Self::other(format!("the browser refuses ({name})")),
        }
    }
}

impl Storage for LocalStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.get(&format!("{PREFIX}{name}"))?.map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        Ok(self.set(&format!("{PREFIX}{name}"), str::from_utf8(bytes).map_err(io::Error::other)?)?)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        Ok(self.delete(&format!("{PREFIX}{name}"))?)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let inside = format!("{PREFIX}{folder}/");
        Ok(keys(self)?.iter().filter(|key| key.starts_with(&inside)).map(|key| key[PREFIX.len()..].into()).collect())
    }

    /// Browsers have no lock that can be taken at once. A player plays in one tab at a time, and only play writes.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn place(&self, name: &str) -> String {
        format!("{name} in this browser")
    }
}
