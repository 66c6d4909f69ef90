//! The protocol: the life of the server, open documents, and which function answers which request.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::ControlFlow;

use lsp_server::ErrorCode;
use lsp_types::notification::{self as notice, Notification};
use lsp_types::request::{self, Request};
use lsp_types::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::document::Document;
use super::{colours, completion, diagnostics, hover, navigation, outline, tokens, transport};
use crate::tools::format;

type Refusal = (ErrorCode, String);
type Answer = Result<Value, Refusal>;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

pub(super) struct Server<W> {
    output: W,
    stage: Stage,
    documents: BTreeMap<String, Document>,
    /// Documents whose diagnostics the client has not had yet.
    stale: BTreeSet<String>,
    style: hover::Style,
    lint: bool,
}

impl<W: Write> Server<W> {
    pub(super) fn new(output: W) -> Self {
        let (documents, stale) = Default::default();
        Self { output, stage: Stage::Starting, documents, stale, style: hover::Style::Plain, lint: true }
    }

    pub(super) fn was_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    pub(super) fn handle(&mut self, message: Result<Value, String>) -> io::Result<ControlFlow<()>> {
        let mut message = match message {
            Ok(message) => message,
            Err(reason) => {
                return self.respond(&Value::Null, Err((ErrorCode::ParseError, reason))).map(ControlFlow::Continue);
            }
        };
        let params = message.get_mut("params").map(Value::take).unwrap_or_default();
        match (message["method"].as_str(), message.get("id")) {
            (Some(notice::Exit::METHOD), _) => return Ok(ControlFlow::Break(())),
            (Some(method), Some(id)) => {
                let answer = self.answer(method, params);
                self.respond(id, answer)?;
            }
            (Some(method), None) if self.stage == Stage::Running => {
                if let Err((_, reason)) = self.take_notice(method, params) {
                    let message = format!("{method} was ignored: {reason}");
                    self.notify::<notice::LogMessage>(LogMessageParams { typ: MessageType::WARNING, message })?;
                }
            }
            (Some(_), None) => {}
            _ if message.get("result").or(message.get("error")).is_some() => {}
            _ => self.respond(&message["id"], Err((ErrorCode::InvalidRequest, "a request needs a method".into())))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(super) fn publish_diagnostics(&mut self) -> io::Result<()> {
        while let Some(key) = self.stale.pop_first() {
            let Ok(uri) = key.parse() else { continue };
            let document = self.documents.get(&key);
            let diagnostics = document.map(|document| diagnostics::all(document, self.lint)).unwrap_or_default();
            let version = document.map(|document| document.version);
            self.notify::<notice::PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version })?;
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        match (self.stage, method) {
            (Stage::Starting, request::Initialize::METHOD) => Ok(self.initialize(&params)),
            (Stage::Starting, _) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            (_, request::Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, "the server is running already".into()))
            }
            (_, request::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ => self.answer_about_document(method, params),
        }
    }

    /// The few wishes that matter are read one by one, so that no oddity among the rest can fail the start.
    fn initialize(&mut self, params: &Value) -> Value {
        let (options, formats) =
            (&params["initializationOptions"], &params["capabilities"]["textDocument"]["hover"]["contentFormat"]);
        self.style = match formats.as_array().is_some_and(|formats| formats.contains(&json!("markdown"))) {
            true if options["images"] == true => hover::Style::Images,
            true => hover::Style::Markdown,
            false => hover::Style::Plain,
        };
        (self.stage, self.lint) = (Stage::Running, options["lint"] != false);
        json!({
            "serverInfo": { "name": "pzl", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": PositionEncodingKind::UTF16,
                "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL },
                "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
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
                "semanticTokensProvider": { "legend": tokens::legend(), "full": true },
            },
        })
    }

    fn answer_about_document(&self, method: &str, params: Value) -> Answer {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let open =
            || self.documents.get(uri).ok_or((ErrorCode::InvalidParams, format!("the document `{uri}` is not open")));
        let cursor = || Ok::<_, Refusal>(open()?.offset(parse(&params["position"])?));
        let failed = |reason| (ErrorCode::RequestFailed, reason);
        match method {
            request::CodeActionRequest::METHOD => {
                reply(diagnostics::fixes(open()?, parse(&params["range"])?, self.lint))
            }
            request::ColorPresentationRequest::METHOD => reply(colours::spellings(open()?, parse(&params["color"])?)),
            request::Completion::METHOD => reply(completion::at(open()?, cursor()?)),
            request::DocumentColor::METHOD => reply(colours::swatches(open()?)),
            request::DocumentHighlightRequest::METHOD => reply(navigation::highlights(open()?, cursor()?)),
            request::DocumentSymbolRequest::METHOD => reply(outline::symbols(open()?)),
            request::FoldingRangeRequest::METHOD => reply(outline::folds(open()?)),
            request::Formatting::METHOD => reply(formatting(open()?)),
            request::GotoDefinition::METHOD => reply(navigation::definitions(open()?, cursor()?)),
            request::HoverRequest::METHOD => reply(hover::at(open()?, cursor()?, self.style)),
            request::PrepareRenameRequest::METHOD => {
                reply(navigation::prepare_rename(open()?, cursor()?).map_err(failed)?)
            }
            request::References::METHOD => {
                reply(navigation::references(open()?, cursor()?, params["context"]["includeDeclaration"] != false))
            }
            request::Rename::METHOD => {
                reply(navigation::rename(open()?, cursor()?, &parse::<String>(&params["newName"])?).map_err(failed)?)
            }
            request::SemanticTokensFullRequest::METHOD => reply(tokens::all(open()?)),
            _ => Err((ErrorCode::MethodNotFound, format!("pzl does not offer `{method}`"))),
        }
    }

    fn take_notice(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        let key = match method {
            notice::DidOpenTextDocument::METHOD => {
                let TextDocumentItem { uri, version, text, .. } = parse(&params["textDocument"])?;
                let key = uri.to_string();
                self.documents.insert(key.clone(), Document::new(uri, version, text));
                key
            }
            notice::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = parse(&params)?;
                let key = text_document.uri.to_string();
                let document =
                    self.documents.get_mut(&key).ok_or((ErrorCode::InvalidParams, "it is not open".into()))?;
                content_changes.into_iter().for_each(|change| document.change(text_document.version, change));
                key
            }
            notice::DidCloseTextDocument::METHOD => {
                let key: String = parse(&params["textDocument"]["uri"])?;
                self.documents.remove(&key);
                key
            }
            _ => return Ok(()),
        };
        self.stale.insert(key);
        Ok(())
    }

    fn respond(&mut self, id: &Value, answer: Answer) -> io::Result<()> {
        transport::write(
            &mut self.output,
            match answer {
                Ok(result) => json!({ "id": id, "result": result }),
                Err((code, message)) => json!({ "id": id, "error": { "code": code as i32, "message": message } }),
            },
        )
    }

    fn notify<N: Notification>(&mut self, params: N::Params) -> io::Result<()> {
        transport::write(&mut self.output, json!({ "method": N::METHOD, "params": params }))
    }
}

/// A script that cannot be played is left as it is, quietly, since editors ask on every save.
fn formatting(document: &Document) -> Option<Vec<TextEdit>> {
    let edits = format::edits(document.compilation())?;
    Some(edits.into_iter().map(|edit| TextEdit::new(document.range(edit.span), edit.replacement)).collect())
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn reply(result: impl Serialize) -> Answer {
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
