import { useCallback, useEffect, useRef, useState } from "react";
import { about, answer, server, type Api } from "../api/client";
import { useSession } from "../session/session";
import { messageOf } from "../values/words";

const POLL_MS = 400;

export type SyncOptions = Pick<Api["SyncRequest"], "refresh" | "acceptSchemaChange" | "acceptDoubts">;

/** An environment's database, kept current while a sync fills it. */
export function useSync(environment: string) {
  const { id, document, components, environments } = useSession();
  const [{ view, error }, setStatus] = useState<{ view?: Api["SyncView"]; error?: string }>({});
  const newest = useRef(0);

  // An answer that a later call has overtaken would show a started sync as not running.
  const show = useCallback((call: Promise<Api["SyncView"]>) => {
    const ticket = ++newest.current;
    return call.then(
      (view) => void (ticket === newest.current && setStatus({ view })),
      (failure: unknown) =>
        void (
          ticket === newest.current &&
          setStatus(({ view }) => ({ view: view && { ...view }, error: messageOf(failure) }))
        ),
    );
  }, []);

  const load = useCallback(() => {
    const params = { path: { name: id }, query: { environment } };
    void show(answer(server.GET("/api/connectors/{name}/sync", { params })));
  }, [id, environment, show]);

  useEffect(load, [load]);
  useEffect(() => {
    if (!view?.running) return;
    const timer = setTimeout(load, POLL_MS);
    return () => clearTimeout(timer);
  }, [view, load]);

  const start = async (options: SyncOptions = {}) => {
    await components.permit(document.text);
    await environments.settled();
    const body = { text: document.text, components: components.edited, environment, ...options };
    await show(answer(server.POST("/api/connectors/{name}/sync", { ...about(id), body })));
  };
  const stop = () =>
    answer(server.DELETE("/api/runs/{id}", { params: { path: { id: view?.running ?? "" } } }));
  const loadRows = useCallback(
    (table: string, signal: AbortSignal) => {
      const params = { path: { name: id }, query: { environment, table } };
      return answer(server.GET("/api/connectors/{name}/sync/rows", { params, signal }));
    },
    [id, environment],
  );
  return { view, error, start, stop, loadRows };
}
