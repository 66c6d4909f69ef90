// Buttons, tabs, dividers and dialogs.

import type { Signal } from "@preact/signals";
import type { ComponentChildren, CSSProperties, JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { report } from "../core/notices.ts";

interface ButtonProps {
  /** A failure of it is reported. */
  act: () => unknown;
  children: ComponentChildren;
  /** Its name for a screen reader, where what it shows is a sign or a picture. */
  label?: string;
  title?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  style?: CSSProperties;
}

export function Button({ act, label, title, pressed, children, ...rest }: ButtonProps): JSX.Element {
  const click = () => (async () => act())().catch(report);
  return (
    <button type="button" onClick={click} aria-label={label} title={title ?? label} aria-pressed={pressed} {...rest}>
      {children}
    </button>
  );
}

/** Holds an element that lives longer than any view of it. */
export function Holder({ element, class: className }: { element: HTMLElement; class: string }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div class={className} ref={holder} />;
}

/** Which way an arrow key goes along a row: -1, 1, or 0 for any other key. */
export function stepOf({ key }: KeyboardEvent): number {
  return Number(key === "ArrowRight" || key === "ArrowDown") - Number(key === "ArrowLeft" || key === "ArrowUp");
}

interface TabsProps<Name> {
  label: string;
  names: readonly Name[];
  chosen: Signal<Name>;
  badge?: (name: Name) => ComponentChildren;
}

export function Tabs<Name extends string>({ label, names, chosen, badge }: TabsProps<Name>): JSX.Element {
  function move(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (stepOf(event) === 0) return;
    const next = (names.indexOf(chosen.value) + stepOf(event) + names.length) % names.length;
    chosen.value = names[next] as Name;
    (event.currentTarget.children[next] as HTMLElement).focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen.value}
          tabIndex={name === chosen.value ? 0 : -1}
          onClick={() => {
            chosen.value = name;
          }}
        >
          {name}
          {badge?.(name)}
        </button>
      ))}
    </div>
  );
}

/** Shares its parent's width or height between its neighbours. `share` is the first one's, in hundredths. */
export function Divider({
  label,
  share,
  isUpright,
}: {
  label: string;
  share: Signal<number>;
  isUpright: boolean;
}): JSX.Element {
  const set = (wanted: number) => {
    share.value = Math.min(Math.max(Math.round(wanted), 15), 85);
  };
  function drag({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    set(100 * (isUpright ? (clientX - box.x) / box.width : (clientY - box.y) / box.height));
  }
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      aria-valuenow={share.value}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={(event) => set(share.value + 2 * stepOf(event))}
    />
  );
}

interface DialogProps {
  title: string;
  close: () => void;
  children: ComponentChildren;
  isWide?: boolean;
}

export function Dialog({ title, close, children, isWide }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} class={isWide ? "wide" : ""} onClose={close} closedby="any">
      <header>
        <h2>{title}</h2>
        <Button act={() => dialog.current?.close()} label="Close">
          ×
        </Button>
      </header>
      <div class="contents">{children}</div>
    </dialog>
  );
}
