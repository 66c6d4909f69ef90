//! Imports point one way: between modules, between the parts of `play`, and between any two files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemUse, UseTree, Visibility};

/// A module imports only from rows above its own. `docs/architecture.md` has the same table.
const ROWS: &[&str] = &[
    "source random bits keyboard catalog",
    "syntax game files",
    "compile bytecode",
    "engine",
    "journey solve batch debug render sound",
    "stored levels tools export",
    "analyze ide play",
    "generate workshop",
    "api frontend lsp",
    "studio",
    "cli web",
];
const PLAY: &[&str] =
    &["keys", "event wording", "session", "progress coach", "screens", "view", "input speech", "player"];

/// A path from the crate's root.
type Name = Vec<String>;

/// What one file declares and names, leaving out its tests.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    defined: BTreeSet<String>,
    /// What each `use` brings in, by the name that it gets or by `*`.
    uses: Vec<(String, Name)>,
    /// Every path that its own code needs, which a re-export is not.
    needs: Vec<Name>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions =
        attributes.iter().filter(|it| it.path().is_ident("cfg")).filter_map(|it| it.meta.require_list().ok());
    conditions.map(|list| list.tokens.to_string()).any(|it| it == "test" || it.starts_with("all (test"))
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut path: Name, is_export: bool) {
        let (name, last) = match tree {
            UseTree::Path(it) => return self.add_use(&it.tree, [path, vec![it.ident.to_string()]].concat(), is_export),
            UseTree::Group(it) => return it.items.iter().for_each(|tree| self.add_use(tree, path.clone(), is_export)),
            UseTree::Name(it) if it.ident == "self" => (path.last().unwrap().clone(), None),
            UseTree::Name(it) => (it.ident.to_string(), Some(&it.ident)),
            UseTree::Rename(it) => (it.rename.to_string(), Some(&it.ident)),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend(last.map(ToString::to_string));
        self.needs.extend((!is_export).then(|| path.clone()));
        self.uses.push((name, path));
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Impl(it) => (&it.attrs, None),
            Item::Mod(it) => (&it.attrs, None),
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Use(it) => (&it.attrs, None),
            _ => return,
        };
        if !is_for_tests(attributes) {
            self.defined.extend(name.map(ToString::to_string));
            match item {
                Item::Mod(it) if it.content.is_none() => self.children.push(it.ident.to_string()),
                // Within the file, `super` is the file itself.
                Item::Mod(it) => {
                    let mut inner = Self::default();
                    visit::visit_item_mod(&mut inner, it);
                    self.needs
                        .extend(inner.needs.into_iter().map(|path| path[usize::from(path[0] == "super")..].to_vec()));
                }
                _ => visit::visit_item(self, item),
            }
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.needs.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(&mut self, name: Name, source: &dyn Fn(&Name) -> String) {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&source(&name)).unwrap());
        module.children.iter().for_each(|child| self.read([&name[..], std::slice::from_ref(child)].concat(), source));
        self.0.insert(name, module);
    }

    /// The file that defines what `path` means in the file `from`, through any re-exports. `None` for another crate.
    fn resolve(&self, from: &[String], path: &[String], depth: usize) -> Option<Name> {
        let (module, Some((first, rest))) = (self.0.get(from).filter(|_| depth < 16)?, path.split_first()) else {
            return Some(from.to_vec());
        };
        // What a macro defines cannot be seen, and is taken to be where the path leads.
        let within = |module: &[String]| self.resolve(module, rest, depth + 1);
        let through =
            |(_, used): &(String, Name), rest: &[String]| self.resolve(from, &[used, rest].concat(), depth + 1);
        match first.as_str() {
            "crate" => within(&[]),
            "self" => within(from),
            "super" => within(from.split_last()?.1),
            _ if module.children.contains(first) && !(rest.is_empty() && module.defined.contains(first)) => {
                within(&[from, std::slice::from_ref(first)].concat())
            }
            _ if module.defined.contains(first) => Some(from.to_vec()),
            _ => match module.uses.iter().find(|(name, used)| name == first && used[0] != *first) {
                Some(named) => through(named, rest),
                None => module.uses.iter().filter(|(name, _)| name == "*").find_map(|glob| through(glob, path)),
            },
        }
    }

    /// Each file, and the others that it imports from.
    fn imports(&self) -> BTreeMap<Name, BTreeSet<Name>> {
        let others = |name: &Name, module: &Module| {
            let is_code = |other: &Name| other != name && !self.0[other].needs.is_empty();
            module.needs.iter().filter_map(|path| self.resolve(name, path, 0)).filter(is_code).collect()
        };
        self.0.iter().map(|(name, module)| (name.clone(), others(name, module))).collect()
    }

    fn faults(&self) -> BTreeSet<String> {
        let (imports, mut faults) = (self.imports(), BTreeSet::new());
        let row = |rows: &[&str], name: &String| {
            rows.iter()
                .position(|row| row.split(' ').any(|it| it == name))
                .unwrap_or_else(|| panic!("{name} has no row"))
        };
        for (from, to) in imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to))) {
            let is_wrong = match (&from[..], &to[..]) {
                ([a, ..], [b, ..]) if a != b => row(ROWS, a) <= row(ROWS, b),
                ([play, a, ..], [_, b, ..]) if play == "play" && a != b => row(PLAY, a) <= row(PLAY, b),
                _ => false,
            };
            let (mut reached, mut open) = (BTreeSet::new(), vec![to]);
            while let Some(file) = open.pop() {
                open.extend(imports[file].iter().filter(|&next| reached.insert(next)));
            }
            let why = if is_wrong { "which is not above it" } else { "which leads back to it" };
            faults.extend(
                (is_wrong || reached.contains(from))
                    .then(|| format!("{} imports {}, {why}", from.join("::"), to.join("::"))),
            );
        }
        faults
    }
}

#[test]
fn every_import_points_up_and_none_goes_round() {
    let mut modules = Crate::default();
    modules.read(Vec::new(), &|name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name.join("/"));
        let files = [path.join("lib.rs"), path.join("mod.rs"), path.with_extension("rs")];
        files.into_iter().find_map(|file| fs::read_to_string(file).ok()).unwrap()
    });
    assert!(modules.0.len() > 200);
    let faults = modules.faults();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_wrong_way_import_and_a_circle_are_found_through_re_exports() {
    let mut modules = Crate::default();
    modules.read(Vec::new(), &|name| {
        let source = match &*name.join("::") {
            "" => "mod engine; mod game; #[cfg(test)] mod tests;",
            "engine" => "mod a; mod b; pub use a::A; pub use b::*;",
            "engine::a" => "use super::B; pub struct A(B);",
            "engine::b" => "pub struct B(Box<crate::engine::A>);",
            _ => "fn play(_: crate::engine::A) {}",
        };
        source.to_owned()
    });
    let expected = [
        "engine::a imports engine::b, which leads back to it",
        "engine::b imports engine::a, which leads back to it",
        "game imports engine::a, which is not above it",
    ];
    assert_eq!(Vec::from_iter(modules.faults()), expected);
}
