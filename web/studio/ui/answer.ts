import { useEffect, useState } from "preact/hooks";
import { Cancelled, wordsOf } from "../core/notices.ts";

/** The answer to a question that is asked again whenever `inputs` change. The last one stays until the next comes. */
export function useAnswer<Answer>(
  ask: () => Promise<Answer> | undefined,
  inputs: unknown[],
): { answer?: Answer; refusal?: string } {
  const [known, setKnown] = useState<{ answer?: Answer; refusal?: string }>({});
  useEffect(() => {
    let isWanted = true;
    ask()?.then(
      (answer) => isWanted && setKnown({ answer }),
      (error) =>
        isWanted && !(error instanceof Cancelled) && setKnown(({ answer }) => ({ answer, refusal: wordsOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return known;
}
