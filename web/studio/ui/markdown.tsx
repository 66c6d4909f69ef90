// Markdown as elements. No text is ever read as HTML.

import { lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChild, h, type JSX } from "preact";

interface Props {
  text: string;
  /** What a link to another page of the manual does. With none, or for a page that it lacks, the link is plain words. */
  follow?: (href: string) => (() => void) | undefined;
}

export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");
}

function element(token: MarkedToken, follow: Props["follow"]): ComponentChild {
  const all = (tokens: Token[] = []) => tokens.map((inner) => element(inner as MarkedToken, follow));
  switch (token.type) {
    case "heading":
      return h(`h${Math.min(token.depth + 1, 6)}`, { "data-anchor": anchorOf(token.text) }, all(token.tokens));
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, null, all(token.tokens));
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        null,
        token.items.map((item) => <li>{all(item.tokens)}</li>),
      );
    case "table":
      return (
        <table>
          <thead>
            <tr>
              {token.header.map((cell) => (
                <th>{all(cell.tokens)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {token.rows.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{all(cell.tokens)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      );
    case "link": {
      if (token.href.startsWith("https://"))
        return (
          <a href={token.href} target="_blank" rel="noreferrer">
            {all(token.tokens)}
          </a>
        );
      const go = follow?.(token.href);
      return go ? (
        <button type="button" class="link" onClick={go}>
          {all(token.tokens)}
        </button>
      ) : (
        all(token.tokens)
      );
    }
    case "image":
      return token.href.startsWith("data:image/") && <img src={token.href} alt={token.text} />;
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "hr":
    case "br":
      return h(token.type, null);
    default:
      return "text" in token && token.text;
  }
}

export function Markdown({ text, follow }: Props): JSX.Element {
  return <div class="prose">{lexer(text).map((token) => element(token as MarkedToken, follow))}</div>;
}
