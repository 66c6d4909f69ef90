// Chooses the project that the studio opens on.

import { heldText, opening } from "../core/held.ts";
import { notify, wordsOf } from "../core/notices.ts";
import { allProjects } from "./database.ts";
import { explain, lastProject, openNew, openStored, recover, trouble } from "./keeper.ts";
import { readFragment, unpack } from "./link.ts";

async function openLink(packed: string): Promise<boolean> {
  const script = await unpack(packed);
  const title = /^[ \t]*title[ \t]+(.{1,60})/imu.exec(script)?.[1]?.trim();
  await openNew({ name: title || "shared game", script });
  // A reload must find the project, and not make another.
  history.replaceState(null, "", location.href.split("#")[0]);
  return true;
}

/** A link's; else the one that this tab had; else that of the game in the page; else the latest; else a new one. */
export async function openFirstProject(): Promise<void> {
  const fail = (error: unknown) => {
    trouble.value = explain(error);
    return [];
  };
  await recover().catch(fail);
  const [{ starter, game }, projects] = await Promise.all([opening(), allProjects().catch(fail)]);
  const link = readFragment(location.hash);
  if (link && (await openLink(link[1]).catch((error) => notify(wordsOf(error), true)))) return;

  // Gzip ends with a checksum of all that it holds.
  const origin = heldText("opening").slice(-24);
  const own = game ? projects.find((project) => project.origin === origin) : projects[0];
  const found = game && !own ? undefined : (projects.find(({ id }) => id === lastProject()) ?? own);
  if (found && (await openStored(found.id))) return;
  await openNew(game ? { ...game, origin } : starter);
}
