import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function program(): string {
  return vscode.workspace.getConfiguration("pzl").get<string>("path") || "pzl";
}

async function restartServer(): Promise<void> {
  await deactivate();
  client = new LanguageClient(
    "pzl",
    "pzl",
    { command: program(), args: ["lsp"] },
    {
      documentSelector: [{ language: "puzzlescript" }],
      initializationOptions: { images: true, lint: vscode.workspace.getConfiguration("pzl").get<boolean>("lint") },
    },
  );
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`Cannot run "${program()} lsp". Install pzl, or set pzl.path to it.`);
  }
}

/** Runs pzl on the open script. No shell is involved, so any file name is safe. */
async function runOnScript(...args: string[]): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== "puzzlescript" || document.isUntitled) {
    void vscode.window.showErrorMessage("Open a saved PuzzleScript file first.");
    return;
  }
  await document.save();
  const execution = new vscode.ProcessExecution(program(), [...args, document.uri.fsPath]);
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, args.join(" "), "pzl", execution);
  await vscode.tasks.executeTask(task);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("pzl.play", () => runOnScript("play", "--watch")),
    vscode.commands.registerCommand("pzl.test", () => runOnScript("test")),
    vscode.commands.registerCommand("pzl.restart", restartServer),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("pzl")) await restartServer();
    }),
  );
  await restartServer();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}
