import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const root = join(__dirname, "../../..");
const headings = "tags mappings objects legend sounds collisionlayers rules winconditions levels".split(" ");

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: async (scope) => {
    const path = join(root, "grammar", `${scope.replace("source.", "")}.tmLanguage.json`);
    return parseRawGrammar(readFileSync(path, "utf8"), path);
  },
});

interface Token {
  line: number;
  text: string;
  /** The innermost scope, without the language's name. */
  scope: string;
}

async function tokenize(language: string, text: string): Promise<Token[]> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  let state = INITIAL;
  const tokens = text.split(/\r?\n/).flatMap((line, index) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map((token) => ({
      line: index + 1,
      text: line.slice(token.startIndex, token.endIndex).trim(),
      scope: token.scopes.at(-1)?.replace(`.${language}`, "") ?? "",
    }));
  });
  return tokens.filter((token) => token.text !== "");
}

function filesEndingIn(ending: string): string[] {
  const inFolder = (folder: string) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  const files = ["games", "examples"]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap(inFolder)
    .filter((name) => name.endsWith(ending));
  assert.notEqual(files.length, 0);
  return files;
}

function uncoloured(tokens: Token[]): Token[] {
  return tokens.filter((token) => /^(source|meta)/.test(token.scope));
}

for (const file of filesEndingIn(".pzl")) {
  test(`all of ${file} is coloured, section by section`, async () => {
    const tokens = await tokenize("puzzlescript", readFileSync(join(root, file), "utf8"));
    assert.deepEqual(uncoloured(tokens), []);
    const found = tokens.filter((token) => token.scope === "keyword.control.section");
    const lines = readFileSync(join(root, file), "utf8").toLowerCase().split(/\r?\n/);
    assert.deepEqual(
      found.map((token) => token.text.toLowerCase()),
      lines.filter((line) => headings.includes(line)),
    );
    assert.ok(tokens.some((token) => token.scope === "markup.raw.level"));
  });
}

for (const file of filesEndingIn(".tests")) {
  test(`all of ${file} is coloured`, async () => {
    assert.deepEqual(uncoloured(await tokenize("pzl-tests", readFileSync(join(root, file), "utf8"))), []);
  });
}

/** What a case shows, a script, and the start of the scope of some of its tokens. */
const cases: [string, string, Record<string, string>][] = [
  ["a comment ends a title", "title Big Red (draft)", { "Big Red": "string", draft: "comment" }],
  ["comments nest and hide headings", "(a (b)\nRULES\n)\nnoundo", { RULES: "comment", noundo: "keyword.other" }],
  ["a heading may follow a comment", "OBJECTS\n(note) Legend\nx = y", { Legend: "keyword.control", x: "entity" }],
  [
    "an object may be named like a colour",
    "OBJECTS\nRed *\n(shade)\npink #f00\n.010.\nBlue\ngreen",
    { Red: "entity", "*": "entity", pink: "support", "#f00": "constant", ".010.": "constant", Blue: "entity" },
  ],
  ["names need not be ASCII", "LEGEND\né = Château or 箱", { é: "entity", Château: "variable", 箱: "variable" }],
  [
    "a sound has a verb and a seed",
    "SOUNDS\nCrate move up 123\nsfx10 4",
    { Crate: "variable", move: "keyword", up: "storage", "123": "constant", sfx10: "support" },
  ],
  [
    "a modifier is a whole word",
    "RULES\nlate [ v Van | no Upper | Lose ] -> [ ... ] again",
    { late: "storage", v: "storage", Van: "variable", Upper: "variable", Lose: "variable", again: "support" },
  ],
  [
    "a message holds no comment",
    "RULES\n[ A ] -> message Hi (there\n[ B ] -> win",
    { "Hi (there": "string", B: "variable", win: "support" },
  ],
  [
    "the extensions have guards, assignments and calls",
    "RULES\n{lives > 0} -> {score += count Gem} repeat 9 deal\nsubroutine mix\n-> lose Only {left} left",
    { lives: "variable", count: "support", "9": "constant", deal: "entity", mix: "entity", "{left}": "variable" },
  ],
  [
    "tags, transforms and line comments",
    "// note\nTAGS\nHue = red\nOBJECTS\nGem:Hue copy:Rock; #f008\nrot:up:>\n\nTen; red; text:10\nRULES\nHue once [ Gem:> ] -> goto End",
    { "// note": "comment", TAGS: "keyword", "Gem:Hue": "entity", "#f008": "constant", "10": "string", End: "string" },
  ],
  [
    "levels hold no headings",
    "LEVELS\nrules\n=p= (note)\nset par 3\nmessage Go",
    { rules: "markup.raw", "=p=": "markup.raw", note: "comment", set: "keyword", Go: "string" },
  ],
];

for (const [name, script, wanted] of cases) {
  test(name, async () => {
    const tokens = await tokenize("puzzlescript", script);
    for (const [text, scope] of Object.entries(wanted)) {
      const found = tokens.find((token) => token.text === text)?.scope;
      assert.ok(found?.startsWith(scope), `${text} is ${found}, not ${scope}`);
    }
  });
}
