import type { Api } from "../api/client";
import { Spinner } from "../ui/controls";
import { count } from "../values/words";

export function Activity({ streams }: { streams: Api["SyncActivity"][] }) {
  return (
    <div className="row sync-activity" role="status" aria-label="Progress">
      <Spinner /> Syncing
      {streams.map(({ stream, records, doing }) => (
        <span key={stream} className="chip">
          {stream}: {count(records, "record")}, {doing}
        </span>
      ))}
    </div>
  );
}
