use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::ide::tokens::CLASS_NAMES;
use crate::sound::Family;
use crate::source::limits;

#[derive(Default)]
pub(in crate::studio) struct Declarations {
    types: BTreeMap<String, String>,
    pub(in crate::studio) requests: Vec<String>,
}

impl Declarations {
    pub(in crate::studio) fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&Config::default())
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_none() || self.types.insert(T::ident(&config), T::decl(&config)).is_none() {
            T::visit_generics(self);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_types_of_today() {
    let mut all = Declarations::default();
    crate::studio::requests::declare(&mut all);
    all.visit::<crate::export::studio::Library>();
    all.visit::<crate::export::studio::Opening>();
    let mut text =
        "// Written by `PZL_WRITE=1 cargo test --lib studio::tests::protocol`, from src/studio/requests.rs.\n\n"
            .to_owned();
    text.extend(all.types.values().map(|declaration| format!("export {declaration}\n\n")));
    text += &format!("export interface Requests {{\n  {}\n}}\n\n", all.requests.join("\n  "));
    text += &format!("export const TOKEN_CLASSES = {:?};\n", CLASS_NAMES.split(' ').collect::<Vec<_>>());
    text += &format!("export const SOUND_FAMILIES = {:?};\n", Family::ALL.map(Family::name));
    text += &format!(
        "export const SCRIPT_BYTES = {};\nexport const FILE_BYTES = {};\n",
        limits::SCRIPT_BYTES,
        limits::FILE_BYTES
    );
    let text = text.replace(" \n", "\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/studio/protocol.ts");
    if std::env::var_os("PZL_WRITE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "{}", text.lines().next().unwrap());
}
