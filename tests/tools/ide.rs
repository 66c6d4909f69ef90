//! What the language server answers about a script.

use serde_json::{Value, json};

use super::Desk;

/// An extended script with one of nearly everything.
pub(super) const EVERYTHING: &str = include_str!("../samples/tests-1.pzl");
const URI: &str = "file:///[a]^/café%20.pzl";

/// All that a server says to these messages, before it finds that its editor has gone.
fn exchange(messages: &[Value]) -> Vec<Value> {
    let framed =
        messages.iter().map(Value::to_string).map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    let desk = Desk::new();
    let mut server = assert_cmd::Command::from_std(desk.command(&["lsp"]));
    let said = String::from_utf8(server.write_stdin(String::from_iter(framed)).output().unwrap().stdout).unwrap();
    let bodies = said.split("Content-Length: ").skip(1).map(|message| message.split_once("\r\n\r\n").unwrap().1);
    bodies.map(|body| serde_json::from_str(body).unwrap()).collect()
}

/// Opens `text`, and gives the response to each request, and then the diagnostics.
fn responses(text: &str, options: Value, requests: Vec<(&str, Value)>) -> Vec<Value> {
    let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    let start = json!({"id": 0, "method": "initialize", "params": {"capabilities": capabilities, "initializationOptions": options}});
    let document = json!({"textDocument": {"uri": URI, "languageId": "puzzlescript", "version": 1, "text": text}});
    let mut messages = vec![start, json!({"method": "textDocument/didOpen", "params": document})];
    for (method, mut params) in requests {
        params["textDocument"] = json!({"uri": URI});
        messages.push(json!({"id": 1, "method": format!("textDocument/{method}"), "params": params}));
    }
    let mut said = exchange(&messages).split_off(1);
    said.sort_by_key(|message| message["id"].is_null());
    said
}

fn position(before: &str) -> Value {
    json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
}

/// Asks at the `‸` of `place`, which is the first text of the script to read so.
fn ask(text: &str, method: &str, place: &str, mut params: Value) -> Value {
    let at = text.find(&place.replace('‸', "")).expect("the place is in the script") + place.find('‸').unwrap();
    params["position"] = position(&text[..at]);
    let mut response = responses(text, json!({}), vec![(method, params)]).remove(0);
    response.get_mut("result").map(Value::take).unwrap_or_else(|| response["error"]["message"].take())
}

pub(super) fn whole(text: &str, method: &str) -> Value {
    responses(text, json!({}), vec![(method, json!({}))])[0]["result"].take()
}

/// Counts UTF-16 units by itself, so as to judge the server's counting.
fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let mut places = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let start = places.clone().find(|&at| position(&text[..at]) == range["start"]).unwrap();
    start..places.find(|&at| position(&text[..at]) == range["end"]).unwrap()
}

pub(super) fn edited(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        result.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    result
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[test]
fn a_typo_after_wide_characters_is_placed_and_fixed() {
    let right = EVERYTHING.replace("Solid = Wall or Château", "Solid = Wall (😀é) or Château");
    let wrong = right.replace(") or Château", ") or Chateau");
    let line = position(&wrong[..wrong.find("Solid =").unwrap()]);
    let said = responses(&wrong, json!({}), vec![("codeAction", json!({"range": {"start": line, "end": line}}))]);
    let first = &said[1]["params"]["diagnostics"][0];
    assert_eq!((&wrong[bytes(&wrong, &first["range"])], &first["code"]), ("Chateau", &json!("unknown-name")));
    assert_eq!(edited(&wrong, &said[0]["result"][0]["edit"]["changes"][URI]), right);
}

#[test]
fn lints_are_published_unless_turned_off() {
    let text = EVERYTHING.replace("#é#", "###");
    let published = |options| responses(&text, options, vec![])[0]["params"]["diagnostics"].take();
    assert_eq!(each(&published(json!({})), "code"), ["unused-name"]);
    assert_eq!(published(json!({"lint": false})), json!([]));
}

#[test]
fn completion_follows_the_place() {
    for (heading, typed, wanted, unwanted) in [
        ("author the pzl project\n", "nou", "noundo", "Wall"),
        ("author the pzl project\n", "color_palette ", "amiga", "red"),
        ("Spark\n", "ye", "yellow", "Wall"),
        ("Solid = Wall or Château\n", "x = Solid or ", "Château", "x"),
        ("Solid = Wall or Château\n", "x = Solid ", "or", "Wall"),
        ("sfx0 67890\n", "Wall ", "cantmove", "Wall"),
        ("[ Click ] -> [ ]\n", "la", "late", "Wall"),
        ("[ Click ] -> [ ]\n", "[ > Ch", "Château", "moving"),
        ("[ Click ] -> [ ]\n", "[ Wall | ", "stationary", "again"),
        ("[ Click ] -> [ ]\n", "[ Wall ] -> [ ] ", "again", "Wall"),
        ("[ Click ] -> [ ]\n", "-> gosub ", "burn", "again"),
        ("[ Click ] -> [ ]\n", "{f", "fuse", "Wall"),
        ("[ Click ] -> [ ]\n", "{count ", "Wall", "fuse"),
        ("[ Click ] -> [ ]\n", "-> message You have {", "score", "again"),
        ("all Target on Château\n", "no ", "Solid", "on"),
        ("level First\n", "set ", "fuse", "Wall"),
        ("level First\n", "hint You have {", "fuse", "Wall"),
    ] {
        let text = EVERYTHING.replacen(heading, &format!("{heading}{typed}\n"), 1);
        let offered = ask(&text, "completion", &format!("{heading}{typed}‸"), json!({}));
        let labels = each(&offered, "label");
        assert!(labels.contains(&wanted) && !labels.contains(&unwanted), "{typed:?} gave {labels:?}");
    }
    for place in ["(push‸ing", "message Hel‸lo"] {
        assert_eq!(ask(EVERYTHING, "completion", place, json!({})), json!([]));
    }
}

#[test]
fn hover_shows_sprites_members_expansions_and_meanings() {
    for (place, shown) in [
        ("> Pla‸yer", "    ██       \n  ▓▓▓▓▓▓     \n██  ▓▓  ██   \n"),
        ("no So‸lid", "Solid = Wall or Château"),
        ("#‸é#", "é = Château and Target"),
        ("#‸é#", "Level 2, cell 1,0."),
        (
            "] ‸-> [ > Player",
            "4 concrete rules:\n\n```text\nDOWN [ château | up player ] -> [ up château | up player ]",
        ),
        ("[ act‸ion", "Marked by the action key."),
        ("{fu‸se = 0}", "counter fuse 3"),
        ("sco‸re +=", "The level's score."),
        ("sf‸x0 message", "sfx0 67890"),
    ] {
        let hover = ask(EVERYTHING, "hover", place, json!({}));
        assert!(hover["contents"]["value"].as_str().is_some_and(|text| text.contains(shown)), "{place} gave {hover}");
    }
    assert_eq!(ask(EVERYTHING, "hover", "(push‸ing", json!({})), Value::Null);
    let at = json!({"position": position(&EVERYTHING[..EVERYTHING.find("Player P").unwrap()])});
    let hover = &responses(EVERYTHING, json!({"images": true}), vec![("hover", at)])[0];
    assert!(hover["result"]["contents"]["value"].as_str().unwrap().contains("](data:image/svg+xml;base64,"));
}

#[test]
fn definitions_and_references_cross_sections() {
    let found = |method, place, params| {
        let locations = ask(EVERYTHING, method, place, params);
        let starts = locations.as_array().unwrap().iter().map(|location| bytes(EVERYTHING, &location["range"]).start);
        starts.map(|start| EVERYTHING[start..].lines().next().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(found("definition", "on Château‸", json!({})), ["Château *"]);
    assert_eq!(found("definition", "#‸é#", json!({})), ["é = Château and Target"]);
    assert_eq!(found("definition", "gosub b‸urn", json!({})), ["burn"]);
    let uses = found("references", "counter ‸fuse", json!({"context": {"includeDeclaration": false}}));
    assert_eq!(uses, ["fuse}, moves {moves}", "fuse -= 1, score += count Spark}", "fuse = 0} -> lose Boom"]);
}

#[test]
fn rename_changes_every_use_and_nothing_else() {
    let renamed =
        |place, name| edited(EVERYTHING, &ask(EVERYTHING, "rename", place, json!({"newName": name}))["changes"][URI]);
    assert_eq!(renamed("> Châ‸teau", "箱"), EVERYTHING.replace("Château", "箱"));
    assert_eq!(renamed("#‸é#", "@"), EVERYTHING.replace("é =", "@ =").replace("#é#", "#@#"));
    assert_eq!(renamed("{‸fuse = 0", "wick"), EVERYTHING.replace("fuse", "wick"));
    assert_eq!(renamed("mouse_left ‸Click", "Tap"), EVERYTHING.replace("Click", "Tap"));
    assert_eq!(renamed("gosub ‸burn", "Wall"), EVERYTHING.replace("burn", "Wall"));
}

#[test]
fn rename_follows_a_counter_into_a_hint() {
    let text = EVERYTHING.replace("set par", "hint Only {fuse} turns\nset par");
    let edit = ask(&text, "rename", "counter ‸fuse", json!({"newName": "wick"}));
    assert_eq!(edited(&text, &edit["changes"][URI]), text.replace("fuse", "wick"));
}

#[test]
fn rename_refuses_what_would_break_the_game() {
    for (place, name, reason) in [
        ("> ‸Player", "Hero", "the language itself"),
        ("no ‸Solid", "wall", "in use already"),
        ("no ‸Solid", "two words", "cannot be a name"),
        ("no ‸Solid", "up", "does not fit everywhere"),
        ("{‸fuse = 0", "move_limit", "a counter that every game has"),
        ("#‸é#", "Done", "more than one character"),
        ("(push‸ing", "x", "no name here"),
    ] {
        let said = ask(EVERYTHING, "rename", place, json!({"newName": name}));
        assert!(said.as_str().is_some_and(|said| said.contains(reason)), "{name} gave {said}");
    }
}

#[test]
fn the_outline_holds_sections_and_their_parts() {
    let outline = whole(EVERYTHING, "documentSymbol");
    assert_eq!(each(&outline, "name")[..3], ["fuse", "OBJECTS", "LEGEND"]);
    assert_eq!(each(&outline[2]["children"], "name"), ["é", "Solid"]);
    assert!(EVERYTHING[bytes(EVERYTHING, &outline[5]["children"][0]["range"])].ends_with("lose Boom"));
    assert_eq!(&EVERYTHING[bytes(EVERYTHING, &outline[7]["children"][1]["range"])], "#é#..\nP*.O.");
    assert!(
        whole(EVERYTHING, "foldingRange")
            .as_array()
            .unwrap()
            .contains(&json!({"startLine": 7, "endLine": 8, "kind": "comment"}))
    );
}

#[test]
fn colours_have_swatches_and_spellings() {
    let swatches = whole(EVERYTHING, "documentColor");
    assert_eq!(&EVERYTHING[bytes(EVERYTHING, &swatches[0]["range"])], "#123");
    assert_eq!(swatches[3]["color"], json!({"red": 1.0, "green": 1.0, "blue": 1.0, "alpha": 1.0}));
    let spellings = &responses(EVERYTHING, json!({}), vec![("colorPresentation", swatches[3].clone())])[0];
    assert_eq!(each(&spellings["result"], "label"), ["white", "#ffffff"]);
}

#[test]
fn semantic_tokens_tell_the_kinds_of_name_apart() {
    let data: Vec<usize> = serde_json::from_value(whole(EVERYTHING, "semanticTokens/full")["data"].take()).unwrap();
    let started = exchange(&[json!({"id": 0, "method": "initialize"})]).remove(0);
    let legend = &started["result"]["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let (mut line, mut start, mut tokens) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
        let units: Vec<u16> = EVERYTHING.lines().nth(line).unwrap().encode_utf16().collect();
        tokens.push(format!(
            "{} {}",
            legend[token[3]].as_str().unwrap(),
            String::from_utf16(&units[start..start + token[2]]).unwrap()
        ));
    }
    for wanted in [
        "string Café 😀",
        "type Château",
        "enum Solid",
        "struct é",
        "variable fuse",
        "function burn",
        "modifier >",
        "keyword gosub",
        "operator ->",
        "comment (pushing 😀)",
        "string Hello (there)",
        "number 12345",
        "enumMember #f80",
    ] {
        assert!(tokens.iter().any(|token| token == wanted), "{wanted} is not in {tokens:?}");
    }
}

#[test]
fn formatting_gives_edits_to_single_lines() {
    let messy = EVERYTHING.replace("| > Château ] (", "| >   Château](").replace("\n\nmessage Go", "\n\n\nmessage  Go");
    let edits = whole(&messy, "formatting");
    assert_eq!((edits.as_array().unwrap().len(), &*edited(&messy, &edits)), (3, EVERYTHING));
    assert_eq!(whole("no game", "formatting"), Value::Null);
}

const FORK: &str = include_str!("../../src/compile/tests/fork.pzl");

#[test]
fn tags_and_their_names_are_explained_and_completed() {
    let hover = |place| ask(FORK, "hover", place, json!({}))["contents"]["value"].as_str().unwrap().to_owned();
    assert!(hover("| Gem:‸Hue").contains("Hue = red gold"));
    assert!(hover("Gem:‸Rival").contains("red -> gold\ngold -> red"));
    assert!(hover("‸Box:red:Size").contains("box:red:s or box:red:l"));
    assert!(hover("P r ‸💎").contains("cell 2,0"));
    let offered = |place| each(&ask(FORK, "completion", place, json!({})), "label").join(" ");
    assert_eq!(offered("r = Gem:‸red"), "red gold Hue Size Rival directions");
    assert_eq!(offered("goto ‸yard"), "Hall Yard Far");
    assert_eq!(offered("// closer‸"), "");
}

#[test]
fn a_reference_leads_to_its_family_and_a_goto_to_its_section() {
    let found = |place| {
        let all = ask(FORK, "definition", place, json!({}));
        let line =
            |place: &Value| FORK.lines().nth(place["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap();
        all.as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(found("‸Box:red:Size"), ["Box:Hue:Size; brown"]);
    assert_eq!(found("r = ‸Gem:red"), ["Gem:Hue; red"]);
    assert_eq!(found("r = Gem:‸red"), ["Hue = red gold"]);
    assert_eq!(found("goto ‸yard"), ["section Yard"]);
}

#[test]
fn a_tag_a_value_or_a_stem_is_renamed_in_every_name() {
    for (place, old, new) in [("‸Hue =", "Hue", "Tint"), ("Gem:‸gold", "gold", "amber"), ("‸Fin:up", "Fin", "Sail")]
    {
        assert_eq!(
            edited(FORK, &ask(FORK, "rename", place, json!({"newName": new}))["changes"][URI]),
            FORK.replace(old, new)
        );
    }
    assert!(ask(FORK, "rename", "Gem:‸gold", json!({"newName": "Size"})).as_str().unwrap().contains("in use"));
}
