//! The protocol: the life of the server, open files, and which function answers which request.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::ControlFlow;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::file::{Change, OpenFile};
use super::replies::{self, without_nulls};
use crate::ide::hover::{self, Style};
use crate::ide::{colours, completion, diagnostics, navigation, outline, tokens};
use crate::tools::format;
use crate::tools::index::Role;

type Refusal = (ErrorCode, String);
/// The result, as JSON.
type Answer = Result<String, Refusal>;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub(super) struct Server<W> {
    output: W,
    phase: Phase,
    files: BTreeMap<String, OpenFile>,
    /// Files whose diagnostics the client has not had yet.
    stale: BTreeSet<String>,
    style: Style,
    lint: bool,
}

impl<W: Write> Server<W> {
    pub(super) fn new(output: W) -> Self {
        let (files, stale) = Default::default();
        Self { output, phase: Phase::Starting, files, stale, style: Style::Plain, lint: true }
    }

    pub(super) fn was_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    pub(super) fn handle(&mut self, message: io::Result<Message>) -> io::Result<ControlFlow<()>> {
        match message {
            Ok(Message::Request(Request { id, method, params })) => {
                let answer = self.answer(&method, &params);
                self.respond(Some(id), answer)?;
            }
            Ok(Message::Notification(notice)) if notice.method == "exit" => return Ok(ControlFlow::Break(())),
            Ok(Message::Notification(Notification { method, params })) if self.phase == Phase::Running => {
                if let Err((_, reason)) = self.take_notice(&method, &params) {
                    self.warn("window/logMessage", format!("{method} was ignored: {reason}"))?;
                }
            }
            Ok(_) => {}
            Err(error) => {
                self.respond(None, Err((ErrorCode::ParseError, "a message cannot be read".into())))?;
                // With a change missed, the edits of a rename would land in the wrong places.
                if error.to_string().contains("didChange") {
                    self.stale.extend(std::mem::take(&mut self.files).into_keys());
                    self.warn("window/showMessage", "pzl could not read a change: open the file again".into())?;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(super) fn publish_diagnostics(&mut self) -> io::Result<()> {
        while let Some(uri) = self.stale.pop_first() {
            let (file, lint) = (self.files.get(&uri), self.lint);
            let found =
                file.iter().flat_map(|file| diagnostics::all(&file.document, lint).map(|found| file.diagnostic(found)));
            let params = json!({"uri": uri, "diagnostics": found.collect::<Value>(), "version": file.and_then(|file| file.version)});
            self.notify("textDocument/publishDiagnostics", without_nulls(params))?;
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: &Value) -> Answer {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => reply(self.initialize(params)),
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            (_, "initialize") => Err((ErrorCode::InvalidRequest, "the server is running already".into())),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                reply(())
            }
            _ => self.answer_about_file(method, params),
        }
    }

    /// The few wishes that matter are read one by one, so that no oddity among the rest can fail the start.
    fn initialize(&mut self, params: &Value) -> Value {
        let (options, formats) =
            (&params["initializationOptions"], &params["capabilities"]["textDocument"]["hover"]["contentFormat"]);
        self.style = match formats.as_array().is_some_and(|formats| formats.contains(&json!("markdown"))) {
            true if options["images"] == true => Style::Images,
            true => Style::Markdown,
            false => Style::Plain,
        };
        (self.phase, self.lint) = (Phase::Running, options["lint"] != false);
        let (incremental, types) = (2, tokens::CLASS_NAMES.split(' ').collect::<Value>());
        json!({
            "serverInfo": { "name": "pzl", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": incremental },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "colorProvider": true,
                "completionProvider": { "triggerCharacters": ["{"] },
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "semanticTokensProvider": { "legend": { "tokenTypes": types, "tokenModifiers": ["declaration"] }, "full": true },
            },
        })
    }

    fn answer_about_file(&self, method: &str, params: &Value) -> Answer {
        let unknown = || (ErrorCode::MethodNotFound, format!("pzl does not offer `{method}`"));
        let question = method.strip_prefix("textDocument/").ok_or_else(unknown)?;
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let file =
            self.files.get(uri).ok_or((ErrorCode::InvalidParams, format!("the document `{uri}` is not open")))?;
        let (document, cursor) = (&file.document, || Ok::<_, Refusal>(file.offset(parse(&params["position"])?)));
        let failed = |reason| (ErrorCode::RequestFailed, reason);
        match question {
            "codeAction" => {
                let fixes = diagnostics::fixes(document, file.span(parse(&params["range"])?), self.lint);
                list(fixes.map(|(found, fix)| file.quick_fix(found, fix)))
            }
            "colorPresentation" => {
                let part = |name| parse::<f64>(&params["color"][name]);
                let rgba = [part("red")?, part("green")?, part("blue")?, part("alpha")?]
                    .map(|part| (part * 255.0).round() as u8);
                list(colours::spellings(document, rgba).iter().map(|label| json!({"label": label})))
            }
            "completion" => list(completion::at(document, cursor()?).into_iter().map(replies::completion)),
            "definition" => {
                list(navigation::definitions(document, cursor()?).iter().map(|found| file.location(found.span)))
            }
            "documentColor" => reply(file.swatches()),
            "documentHighlight" => {
                list(navigation::occurrences(document, cursor()?).map(|found| file.highlight(found)))
            }
            "documentSymbol" => {
                list(outline::tree(document).into_iter().map(|(item, inside)| file.symbol(item, inside)))
            }
            "foldingRange" => list(file.folds()),
            // A script that cannot be played is left as it is, quietly, since editors ask on every save.
            "formatting" => reply(format::edits(document.compilation()).as_ref().map(|fixes| file.edits(fixes))),
            "hover" => reply(hover::at(document, cursor()?, self.style).map(|(text, word)| {
                let kind = if self.style == Style::Plain { "plaintext" } else { "markdown" };
                without_nulls(
                    json!({"contents": {"kind": kind, "value": text}, "range": word.map(|word| file.range(word))}),
                )
            })),
            "prepareRename" => reply(file.range(navigation::renamable(document, cursor()?).map_err(failed)?.span)),
            "references" => {
                let all = params["context"]["includeDeclaration"] != false;
                let found =
                    navigation::occurrences(document, cursor()?).filter(|found| all || found.role != Role::Definition);
                list(found.map(|found| file.location(found.span)))
            }
            "rename" => {
                let fixes = navigation::rename(document, cursor()?, &parse::<String>(&params["newName"])?);
                reply(file.workspace_edit(&fixes.map_err(failed)?))
            }
            "semanticTokens/full" => reply(file.tokens()),
            _ => Err(unknown()),
        }
    }

    fn take_notice(&mut self, method: &str, params: &Value) -> Result<(), Refusal> {
        let Some(change @ ("Open" | "Change" | "Close")) = method.strip_prefix("textDocument/did") else {
            return Ok(());
        };
        let about = &params["textDocument"];
        let (uri, version): (String, _) = (parse(&about["uri"])?, about["version"].as_i64());
        self.stale.insert(uri.clone());
        let file = match (change, self.files.remove(&uri)) {
            ("Open", _) => OpenFile::new(uri.clone(), version, parse(&about["text"])?),
            ("Change", file) => {
                let mut file = file.ok_or((ErrorCode::InvalidParams, "it is not open".into()))?;
                parse::<Vec<Change>>(&params["contentChanges"])?
                    .into_iter()
                    .for_each(|change| file.change(version, change));
                file
            }
            _ => return Ok(()),
        };
        self.files.insert(uri, file);
        Ok(())
    }

    /// Not by lsp-server's `Response`, which would hold a long result as a tree of values.
    fn respond(&mut self, id: Option<RequestId>, answer: Answer) -> io::Result<()> {
        let (key, value) = match answer {
            Ok(result) => ("result", result),
            Err((code, message)) => ("error", json!({"code": code as i32, "message": message}).to_string()),
        };
        let start = format!(r#"{{"jsonrpc":"2.0","id":{},"{key}":"#, json!(id));
        write!(self.output, "Content-Length: {}\r\n\r\n{start}{value}}}", start.len() + value.len() + 1)?;
        self.output.flush()
    }

    fn warn(&mut self, method: &str, message: String) -> io::Result<()> {
        let warning = 2;
        self.notify(method, json!({"type": warning, "message": message}))
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Notification { method: method.into(), params }).write(&mut self.output)
    }
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn reply(result: impl Serialize) -> Answer {
    serde_json::to_string(&result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

fn list(items: impl Iterator<Item: Serialize>) -> Answer {
    reply(items.collect::<Vec<_>>())
}
