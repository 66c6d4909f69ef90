// The projects in this browser, and the earlier versions of the open one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { files, name, script, tests } from "../core/content.ts";
import { count, notify } from "../core/notices.ts";
import { change, view } from "../core/text.ts";
import { allProjects, deleteProject, type Project, type Version, versionsOf } from "../project/database.ts";
import { current, keep, openNew, openStored } from "../project/keeper.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button, Dialog } from "../ui/controls.tsx";

function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

function size(text: string): string {
  return count(text.split("\n").length, "line");
}

/** It is one step of undo, and what it replaces becomes a version too. */
async function restore(version: Version): Promise<void> {
  await keep();
  change({ from: 0, to: view.state.doc.length, insert: version.script });
  tests.value = version.tests;
  await keep(true);
  notify(`The text is as it was at ${when(version.time)}.`);
}

export function Projects({ close }: { close: () => void }): JSX.Element {
  const [deletions, setDeletions] = useState(0);
  const open = current.value;
  const ask = async () => ({ projects: await allProjects(), versions: await versionsOf(open?.id ?? "") });
  const { answer, refusal } = useAnswer(ask, [open, deletions]);
  const closing = (act: () => Promise<unknown>) => () => act().then(close);
  const duplicate = () =>
    openNew({ name: `${name} (copy)`, script: script.value.toString(), tests: tests.value, files: files.value });
  async function remove(project: Project): Promise<void> {
    if (!confirm(`Delete “${project.name}” and its history? This cannot be undone.`)) return;
    await deleteProject(project.id);
    setDeletions(deletions + 1);
    await keep();
  }
  return (
    <Dialog title="Projects" close={close}>
      <div class="bar">
        <label class="grow">
          Name{" "}
          <input
            value={name}
            onInput={({ currentTarget }) => {
              name.value = currentTarget.value;
            }}
          />
        </label>
        <Button act={closing(duplicate)}>Make a copy</Button>
      </div>
      {refusal && <p class="bad">{refusal}</p>}
      <ul class="rows" aria-label="Projects">
        {answer?.projects.map((project) => (
          <li key={project.id}>
            <Button act={closing(() => openStored(project.id))} class="row" disabled={project.id === open?.id}>
              <b>{project.name || "untitled"}</b>{" "}
              <span class="dim">
                {project.id === open?.id ? "open" : when(project.updated)}, {size(project.script)}
              </span>
            </Button>
            <Button act={() => remove(project)} disabled={project.id === open?.id} label={`Delete ${project.name}`}>
              Delete
            </Button>
          </li>
        ))}
      </ul>
      <p class="dim">
        They are in this browser alone, and go if its site data is cleared. Save or download what you want to keep.
      </p>
      <h3>Earlier versions of this one</h3>
      {answer?.versions.length === 0 && (
        <p class="dim">One is kept every two minutes of work, and before any large deletion.</p>
      )}
      <ul class="rows" aria-label="Earlier versions">
        {answer?.versions.map((version) => (
          <li key={version.time}>
            <span class="row">
              {when(version.time)} <span class="dim">{size(version.script)}</span>
            </span>
            <Button act={closing(() => restore(version))}>Restore</Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
