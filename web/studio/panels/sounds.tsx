// The sound bench.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { download, fromBase64 } from "../../page/bytes.mjs";
import { files } from "../core/content.ts";
import { playSound } from "../core/game.ts";
import { analysis, edit, language } from "../core/language.ts";
import { notify } from "../core/notices.ts";
import { SOUND_FAMILIES } from "../protocol.ts";
import { Button } from "../ui/controls.tsx";

const MOST_LISTED = 100;

const offered = signal<string[]>([]);
const chosen = signal<string | undefined>(undefined);
const event = signal("endlevel");

function chance(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

function choose(seed: string | undefined): void {
  chosen.value = seed;
  if (seed) playSound(seed);
}

async function offer(asked: Promise<string[]>): Promise<void> {
  offered.value = await asked;
  choose(offered.value[0]);
}

async function use(seed: string): Promise<void> {
  if (await edit(() => language.ask("use_sound", event.value, seed))) notify(`${event.value} now plays ${seed}.`);
}

function removeMusic(name: string): void {
  if (confirm(`Remove ${name} from the project? This cannot be undone.`)) {
    files.value = Object.fromEntries(Object.entries(files.value).filter(([other]) => other !== name));
  }
}

export function Sounds(): JSX.Element {
  const [seed, { sounds = [], events = [] }] = [chosen.value, analysis.value ?? {}];
  const like = (seed: string) => offer(language.ask("like_sounds", seed, chance()));
  return (
    <div class="scroll sounds">
      <fieldset class="bar" aria-label="New sounds">
        {SOUND_FAMILIES.map((family, place) => (
          <Button key={family} act={() => offer(language.ask("new_sounds", place, chance()))}>
            {family}
          </Button>
        ))}
      </fieldset>
      {offered.value.length === 0 ? (
        <p class="dim">Choose a kind to hear new sounds of it.</p>
      ) : (
        <fieldset class="bar seeds" aria-label="Seeds">
          {offered.value.map((offer) => (
            <Button key={offer} act={() => choose(offer)} pressed={offer === seed}>
              {offer}
            </Button>
          ))}
        </fieldset>
      )}
      {seed && (
        <div class="bar">
          <Button act={() => like(seed)}>More like this</Button>
          <label>
            For{" "}
            <input
              list="events"
              value={event}
              onInput={({ currentTarget }) => {
                event.value = currentTarget.value;
              }}
            />
          </label>
          <datalist id="events">
            {events.map((words) => (
              <option key={words} value={words} />
            ))}
          </datalist>
          <Button act={() => use(seed)} class="main">
            Put in the script
          </Button>
        </div>
      )}
      <table aria-label="The script's sounds">
        <tbody>
          {sounds.slice(0, MOST_LISTED).map((sound) => (
            <tr key={sound.range.from}>
              <th>{sound.event}</th>
              <td>
                <Button act={() => playSound(sound.seed)} class="link" title="Hear it">
                  {sound.seed}
                </Button>
              </td>
              <td>
                <Button
                  act={() => {
                    event.value = sound.event;
                    return like(sound.seed);
                  }}
                  class="link"
                >
                  vary
                </Button>
              </td>
            </tr>
          ))}
          {Object.entries(files.value).map(([name, bytes]) => (
            <tr key={name}>
              <th>music</th>
              <td>
                <Button
                  act={() => download(name.replace(/.*\//, ""), fromBase64(bytes))}
                  class="link"
                  title="Download it"
                >
                  {name}
                </Button>
              </td>
              <td>
                <Button act={() => removeMusic(name)} class="link">
                  remove
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
