import {
  Boxes,
  Braces,
  Check,
  FlaskConical,
  History,
  Network,
  Plus,
  Settings2,
  Table2,
  type LucideIcon,
} from "lucide-react";
import { Fragment, memo, useState } from "react";
import { INPUTS, missingInputs } from "../manifest/inputs";
import { DYNAMIC } from "../manifest/streams";
import { usePython } from "../session/basis";
import { nodeOf, type Mark } from "../session/marks";
import { useSession } from "../session/session";
import type { Page } from "../session/view";
import { IconButton } from "../ui/controls";
import { useField } from "../values/store";
import { AddStream } from "./streamActions";

interface ItemProps {
  icon: LucideIcon;
  label: string;
  page: Page;
  stream?: number;
  current: boolean;
  incremental?: boolean;
  child?: boolean;
  tested?: boolean;
  count?: number;
  alert?: string;
}

const Item = memo(function Item({
  icon: Icon,
  label,
  page,
  stream,
  current,
  incremental,
  child,
  tested,
  count,
  alert,
}: ItemProps) {
  const session = useSession();
  return (
    <button
      type="button"
      className="nav-item"
      aria-label={label}
      aria-description={alert}
      aria-current={current}
      onClick={() => session.open(page, stream)}
    >
      <Icon />
      <span className="name grow">
        {label.split(/(?<=_)/).map((word, index) => (
          <Fragment key={index}>
            {word}
            <wbr />
          </Fragment>
        ))}
      </span>
      {tested && !alert && (
        <span className="tested" title="Its last test read worked">
          <Check />
        </span>
      )}
      {alert && <span className="dot" title={alert} />}
      {child && (
        <span title="Repeats for each partition">
          <Network />
        </span>
      )}
      {incremental && (
        <span title="Incremental">
          <History />
        </span>
      )}
      {count ? <span className="count">{count}</span> : null}
    </button>
  );
});

export function Sidebar({ marks }: { marks: readonly Mark[] }) {
  const session = useSession();
  const manifest = useField(session.document.reading, "manifest");
  const page = useField(session.view, "page");
  const values = useField(session.environments.status, "values");
  useField(session.view, "stream");
  const ended = useField(session.runner.status, "ended");
  const python = usePython(session.components);
  const [adding, setAdding] = useState(false);
  const [filter, setFilter] = useState("");
  const streams = manifest?.streams ?? [];
  const faulty = new Set(
    marks.flatMap(({ severity, spot }) =>
      severity === "error" ? (manifest?.usersOf(nodeOf(manifest, spot)) ?? []) : [],
    ),
  );
  for (const { stream, python } of ended?.failures ?? []) if (python && stream) faulty.add(stream);
  const missing = manifest && values ? missingInputs(manifest, values) : [];
  return (
    <nav className="sidebar" aria-label="Connector">
      <h2 className="heading">Connector</h2>
      <Item
        icon={FlaskConical}
        label="Test values"
        page="values"
        current={page === "values"}
        alert={missing.length > 0 ? "A required value is missing" : undefined}
      />
      <Item
        icon={Braces}
        label="Inputs"
        page="inputs"
        current={page === "inputs"}
        count={manifest?.keys(INPUTS).length}
      />
      <Item
        icon={Boxes}
        label="Dynamic streams"
        page="dynamic"
        current={page === "dynamic"}
        count={manifest?.keys(DYNAMIC).length}
      />
      <Item icon={Settings2} label="Settings" page="settings" current={page === "settings"} />
      <div className="row streams-heading">
        <h2 className="heading grow">Streams</h2>
        <IconButton icon={Plus} label="Add a stream" onClick={() => setAdding(true)} />
      </div>
      {(streams.length > 12 || filter !== "") && (
        <input
          type="search"
          aria-label="Filter streams"
          placeholder={`Filter ${streams.length} streams`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <div className="scroll">
        {streams.map(
          (stream, index) =>
            stream.name.toLowerCase().includes(filter.toLowerCase()) && (
              <Item
                key={index}
                icon={Table2}
                label={stream.name || "(no name)"}
                page="stream"
                stream={index}
                current={page === "stream" && stream === session.stream}
                incremental={manifest?.has([...stream.path, "incremental_sync"])}
                child={
                  manifest && manifest.keys([...stream.path, "retriever", "partition_router"]).length > 0
                }
                tested={manifest && session.runner.lastRead(stream.name)?.worked(stream, manifest, python)}
                alert={faulty.has(stream.name) ? "Has an error" : undefined}
              />
            ),
        )}
      </div>
      <a className="button" href="#/new">
        <Plus /> New connector
      </a>
      {adding && <AddStream onClose={() => setAdding(false)} />}
    </nav>
  );
}
