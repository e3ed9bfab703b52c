import createClient from "openapi-fetch";
import type { components, paths } from "../../target/generated/api";

export type Api = components["schemas"];

/** The server's refusal, or its absence. */
export class ApiException extends Error {
  constructor(
    message: string,
    readonly detail?: Api["ApiError"],
  ) {
    super(message);
  }
}

/** The server may have done what was asked. A page that is closing hears this of its last requests. */
export class NoAnswerException extends ApiException {
  constructor() {
    super("The Headwater server does not answer. Is it still running?");
  }
}

export const server = createClient<paths>({
  fetch: (request) =>
    fetch(request).catch((error: unknown) => {
      throw request.signal.aborted ? error : new NoAnswerException();
    }),
});

export async function answer<Data>(
  call: Promise<{ data?: Data; error?: Api["ApiError"]; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await call;
  if (!response.ok)
    throw new ApiException(error?.message ?? `The server answered ${response.status}.`, error);
  return data as Data;
}

/** The parameters of a call about one connector. */
export function about(name: string) {
  return { params: { path: { name } } };
}

/** The lines of a run's output, as many at a time as have arrived. */
export async function* readEvents<Event = Api["RunEvent"]>(
  body: ReadableStream<BufferSource> | null,
): AsyncGenerator<Event[]> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line) as Event);
  }
}

/** Follows the workspace while the tab is visible: a browser allows only six connections to one server. */
export function followChanges(hear: (change: Api["WorkspaceChange"]) => void): void {
  let feed: EventSource | undefined;
  const connect = () => {
    feed?.close();
    if (document.hidden) return;
    feed = new EventSource("/api/changes");
    feed.onmessage = ({ data }: MessageEvent<string>) => hear(JSON.parse(data) as Api["WorkspaceChange"]);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
