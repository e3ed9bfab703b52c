import { beforeEach, expect, test, vi } from "vitest";
import type { Api } from "../api/client";
import { Components } from "./components";

const MINE = "a = 1\n\n\nb = 2\n";
const EDITED = "a = 10\n\n\nb = 2\n";
const THEIRS = "a = 1\n\n\nb = os.system\n";

/** The server's side, with texts for their own versions. */
let disk: { text: string; trusted: Set<string | undefined> };

function saved(): Api["ComponentsText"] {
  return { text: disk.text, version: disk.text, trusted: disk.trusted.has(disk.text), runsOn: "" };
}

async function serve(request: Request): Promise<Response> {
  if (request.method === "GET") return Response.json(saved());
  const { text, baseVersion, editOf } = (await request.json()) as Api["ComponentsEdit"];
  if (request.url.endsWith("/trust")) {
    disk.trusted = new Set([text]);
    return Response.json({ version: text });
  }
  if (baseVersion !== disk.text)
    return Response.json({ code: "STALE_VERSION", message: "" }, { status: 409 });
  if (disk.trusted.has(editOf)) disk.trusted.add(text);
  disk.text = text;
  return Response.json(saved());
}

// Node's requests, unlike a page's, need a whole address.
vi.hoisted(() => {
  globalThis.Request = class extends Request {
    constructor(path: string, options?: RequestInit) {
      super(`http://localhost${path}`, options);
    }
  } as typeof Request;
});

beforeEach(() => {
  disk = { text: MINE, trusted: new Set([MINE]) };
  vi.stubGlobal("fetch", serve);
  vi.stubGlobal("addEventListener", () => undefined);
  vi.stubGlobal("sessionStorage", { getItem: () => null, removeItem: () => undefined });
});

async function edit(components: Components, text: string): Promise<void> {
  components.document.replace(text);
  await components.autosave.save();
}

test("an own edit stays trusted, and a change from outside does not, even when it is edited", async () => {
  const components = new Components("id", saved());
  await edit(components, EDITED);
  expect([components.needsTrust, saved().trusted]).toEqual([false, true]);

  disk.text = THEIRS;
  await components.autosave.refresh();
  expect(components.edited).toEqual({ text: THEIRS, editOf: undefined });
  await edit(components, THEIRS + "c = 3\n");
  expect([components.needsTrust, saved().trusted]).toEqual([true, false]);
});

test.each([
  ["mine", EDITED, true],
  ["theirs", THEIRS, false],
  ["both", "a = 10\n\n\nb = os.system\n", false],
])("a conflict that ends with %s is trusted only without outside lines", async (_, chosen, trusted) => {
  const components = new Components("id", saved());
  disk.text = THEIRS;
  await edit(components, EDITED);
  expect(components.autosave.status.get().conflict?.text).toBe(THEIRS);

  components.autosave.resolve(chosen);
  await components.autosave.save();
  expect(saved()).toMatchObject({ text: chosen, trusted });
  expect(components.needsTrust).toBe(!trusted);
});

test("trust is for the text that was shown, and not for one that arrived meanwhile", async () => {
  disk.trusted.clear();
  const components = new Components("id", saved());
  const asked = components.ask();
  disk.text = THEIRS;
  await components.autosave.refresh();
  await components.status.get().question?.answer(true);
  await asked;
  expect([[...disk.trusted], components.needsTrust]).toEqual([[MINE], true]);
});

test("a question that was put off is not asked again by each run", async () => {
  disk.trusted.clear();
  const components = new Components("id", saved());
  void components.ask();
  await components.status.get().question?.answer(false);
  await components.permit("");
  expect([components.status.get().question, components.needsTrust]).toEqual([undefined, true]);
});
