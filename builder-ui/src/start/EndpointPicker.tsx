import { useMemo, useState } from "react";
import type { Api } from "../api/client";
import { VirtualList } from "../results/VirtualList";
import type { Workspace } from "../session/workspace";
import { Button, Checkbox, useTask } from "../ui/controls";
import { useStore } from "../values/store";
import { count } from "../values/words";
import { matching } from "./endpoints";
import { ImportFooter } from "./ImportFooter";
import { importing } from "./importing";

export function EndpointPicker({
  workspace,
  outline,
  onDraft,
}: {
  workspace: Workspace;
  outline: Api["OpenApiOutline"];
  onDraft: () => void;
}) {
  const { filter, paths, baseUrl, name, draft } = useStore(importing.status);
  // Those that were picked when this was turned on, so that unticking one does not hide it.
  const [only, setOnly] = useState<ReadonlySet<string>>();
  const task = useTask();
  const shown = useMemo(
    () => matching(outline.endpoints, filter).filter(({ path }) => only?.has(path) ?? true),
    [outline, filter, only],
  );
  const allPicked = shown.length > 0 && shown.every(({ path }) => paths.has(path));
  const create = async () => {
    const { text, notes } = await importing.generate();
    await workspace.create({ name, text });
    (await workspace.session(name)).view.update({ notes });
  };
  const review = async () => (draft ?? (await importing.makeDraft(0))) && onDraft();
  return (
    <main className="review picker">
      <div className="review-choices">
        <div>
          <h1 className="clip">{outline.title}</h1>
          <p className="lead">
            Pick the endpoints to read. One with a placeholder is read for each record of its list, if you
            pick that too.
          </p>
        </div>
        <div className="row">
          <input
            type="search"
            className="grow"
            autoFocus
            aria-label="Filter endpoints"
            placeholder={`Filter ${count(outline.endpoints.length, "endpoint")}`}
            value={filter}
            onChange={({ target }) => importing.status.update({ filter: target.value })}
          />
          <Checkbox
            label="Only the picked"
            checked={only !== undefined}
            onChange={(on) => setOnly(on ? paths : undefined)}
          />
          <Button
            disabled={shown.length === 0}
            onClick={() =>
              importing.pick(
                shown.map(({ path }) => path),
                !allPicked,
              )
            }
          >
            {allPicked ? "Pick none" : `Pick all ${shown.length}`}
          </Button>
        </div>
        <VirtualList
          key={filter}
          className="endpoints"
          role="group"
          aria-label="Endpoints"
          count={shown.length}
          rowHeight={30}
          head={shown.length === 0 && <p className="hint padded">No GET endpoint matches.</p>}
        >
          {(index) => {
            const endpoint = shown[index];
            return (
              endpoint && <Row key={endpoint.path} endpoint={endpoint} picked={paths.has(endpoint.path)} />
            );
          }}
        </VirtualList>
        <label className="row">
          Base URL
          <input
            className="code grow"
            spellCheck={false}
            placeholder="The file names no host. Give it here, or later as a test value."
            value={baseUrl}
            onChange={({ target }) => importing.status.update({ baseUrl: target.value, draft: undefined })}
          />
        </label>
      </div>
      <ImportFooter failure={task.failure} onSubmit={() => task.run(create)}>
        <Button disabled={paths.size === 0 || task.busy} onClick={() => task.run(review)}>
          Review and probe
        </Button>
        <Button type="submit" look="primary" busy={task.busy} disabled={paths.size === 0}>
          Create with {count(paths.size, "stream")}
        </Button>
      </ImportFooter>
    </main>
  );
}

function Row({
  endpoint: { path, summary, listsRecords },
  picked,
}: {
  endpoint: Api["Endpoint"];
  picked: boolean;
}) {
  return (
    <label className="checkbox endpoint" title={`${path}\n${summary}`}>
      <input
        type="checkbox"
        checked={picked}
        onChange={({ target }) => importing.pick([path], target.checked)}
      />
      <code className="clip">GET {path}</code>
      <span className="muted clip grow">{summary}</span>
      {listsRecords && <span className="chip">list</span>}
    </label>
  );
}
