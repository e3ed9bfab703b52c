import { Square } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Api } from "../api/client";
import { ExchangeView, Status } from "../results/Exchange";
import { Button, Spinner } from "../ui/controls";
import { useStore } from "../values/store";
import { drafting, MAX_PROBES } from "./drafting";

function Summary({ request: { purpose, http } }: { request: Api["SentRequest"] }) {
  return (
    <>
      <Status http={http} />
      <span className="grow">
        {purpose}
        <code className="clip" title={http.url}>
          {http.method} {http.url.replace(/^\w+:\/\/[^/]*/, "")}
        </code>
      </span>
    </>
  );
}

export function MostProbes({ limit, onChange }: { limit: number; onChange: (limit: number) => void }) {
  const limits = Array.from({ length: MAX_PROBES }, (_, index) => MAX_PROBES - index);
  return (
    <select aria-label="Most probes" value={limit} onChange={({ target }) => onChange(Number(target.value))}>
      {limits.map((most) => (
        <option key={most} value={most}>
          at most {most === 1 ? "once" : `${most} times`}
        </option>
      ))}
    </select>
  );
}

/** The progress of the pasted command's draft. */
export function Progress() {
  const { sent, request } = useStore(drafting.status);
  if (!sent) return null;
  return (
    <RequestsSoFar
      sent={sent}
      status={
        sent.length === 0
          ? "Waiting for the API's answer"
          : `Probing: ${sent.at(-1)?.number ?? 0} of at most ${request.maxProbes ?? MAX_PROBES} requests`
      }
      stop={sent.length === 0 ? "Cancel" : "Stop probing"}
      onStop={() => drafting.stop()}
    />
  );
}

/** The requests of the draft that is being made, as they are answered. */
export function RequestsSoFar({
  sent,
  status,
  stop,
  onStop,
}: {
  sent: Api["SentRequest"][];
  status: string;
  stop: string;
  onStop: () => Promise<void>;
}) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [sent]);
  return (
    <section className="stack progress" aria-label="Requests so far">
      <div className="row">
        <Spinner />
        <span className="grow" role="status">
          {status}
        </span>
        <Button small icon={Square} onClick={onStop}>
          {stop}
        </Button>
      </div>
      <ol className="probes" ref={list}>
        {sent.map((each, index) => (
          <li key={index} className="probe">
            <Summary request={each} />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** A finished draft's probes, each of which opens to its request and response. */
export function ProbeList({ probes }: { probes: Api["SentRequest"][] }) {
  const [open, setOpen] = useState<number>();
  if (probes.length === 0) return <p className="hint">No request followed yours.</p>;
  return (
    <ol className="probes">
      {probes.map((probe, index) => (
        <li key={index}>
          <button
            type="button"
            className="probe"
            aria-expanded={open === index}
            onClick={() => setOpen(open === index ? undefined : index)}
          >
            <Summary request={probe} />
          </button>
          {open === index && <ExchangeView http={probe.http} />}
        </li>
      ))}
    </ol>
  );
}
