import { useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../values/words";

const PATIENCE_MS = 20_000;

/**
 * Loads a value whenever `key` changes, and then after each pause if there is one. The last value stays
 * beside an error. A server that hangs counts as lost.
 */
export function usePolled<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  key: string,
  pauseMs?: number,
): { value?: Value; error?: string } {
  const [status, setStatus] = useState<{ value?: Value; error?: string }>({});
  const call = useEffectEvent(load);
  useEffect(() => {
    const life = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    const poll = async () => {
      const patience = AbortSignal.timeout(PATIENCE_MS);
      try {
        const value = await call(AbortSignal.any([life.signal, patience]));
        if (!life.signal.aborted) setStatus({ value });
      } catch (failure) {
        const error = patience.aborted ? "The Headwater server does not answer." : messageOf(failure);
        if (!life.signal.aborted) setStatus(({ value }) => ({ value, error }));
      }
      if (pauseMs !== undefined && !life.signal.aborted) timer = setTimeout(() => void poll(), pauseMs);
    };
    void poll();
    return () => {
      life.abort();
      clearTimeout(timer);
    };
  }, [key, pauseMs]);
  return status;
}
