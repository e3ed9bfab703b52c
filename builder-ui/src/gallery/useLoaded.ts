import { useEffect, useState } from "react";

interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  /** Loads it again, and settles when that has ended either way. */
  retry: () => Promise<void>;
}

/** Loads a value when its component appears. `load` must be the same function at each render. */
export function useLoaded<Value>(load: (again: boolean) => Promise<Value>): Loaded<Value> {
  const [result, setResult] = useState<{ value?: Value; error?: unknown }>({});
  useEffect(() => void settled(load(false)).then(setResult), [load]);
  return { ...result, retry: () => settled(load(true)).then(setResult) };
}

function settled<Value>(loading: Promise<Value>) {
  return loading.then(
    (value) => ({ value }),
    (error: unknown) => ({ error }),
  );
}
