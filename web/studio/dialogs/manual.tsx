// The manual.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { library } from "../core/held.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { Markdown } from "../ui/markdown.tsx";

/** A path in `docs`, and a heading's anchor. It is kept for the next time. */
const place = signal<[string, string]>(["studio.md", ""]);

export function Manual({ close }: { close: () => void }): JSX.Element {
  const pages = new Map(useAnswer(library, []).answer?.manual);
  const [[path, anchor], article, [search, setSearch]] = [place.value, useRef<HTMLElement>(null), useState("")];
  const text = pages.get(path);
  useLayoutEffect(() => {
    const heading = article.current?.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`);
    if (heading) heading.scrollIntoView();
    else if (text) article.current?.scrollTo(0, 0);
  }, [anchor, text]);

  function follow(href: string): (() => void) | undefined {
    const { pathname, hash } = new URL(href, `file:///docs/${path}`);
    const wanted = pathname.slice("/docs/".length);
    return pages.has(wanted)
      ? () => {
          place.value = [wanted, hash.slice(1)];
        }
      : undefined;
  }

  const found = [...pages].filter(([, text]) => text.toLowerCase().includes(search.toLowerCase()));
  return (
    <Dialog title="Manual" close={close} isWide>
      <div class="manual">
        <nav aria-label="Pages">
          <input
            type="search"
            aria-label="Find pages"
            placeholder="Find pages"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          {found.map(([page, text]) => (
            <Button key={page} act={() => follow(`/docs/${page}`)?.()} pressed={page === path}>
              {/^# (.*)/.exec(text)?.[1] ?? page}
            </Button>
          ))}
        </nav>
        <article ref={article}>{text && <Markdown text={text} follow={follow} />}</article>
      </div>
    </Dialog>
  );
}
