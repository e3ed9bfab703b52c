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

/** The requests of the draft that is being made, as they are answered. */
export function Progress() {
  const { sent, request } = useStore(drafting.status);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [sent]);
  if (!sent) return null;
  return (
    <section className="stack progress" aria-label="Requests so far">
      <div className="row">
        <Spinner />
        <span className="grow" role="status">
          {sent.length === 0
            ? "Waiting for the API's answer"
            : `Probing: ${sent.at(-1)?.number ?? 0} of at most ${request.maxProbes ?? MAX_PROBES} requests`}
        </span>
        <Button small icon={Square} onClick={() => drafting.stop()}>
          {sent.length === 0 ? "Cancel" : "Stop probing"}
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
