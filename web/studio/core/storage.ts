// Web storage, for what is no loss if the browser will not hold it.

/** Either kind may be forbidden or full, and the database is the one that matters. */
export function attempt<Value>(job: () => Value): Value | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}
