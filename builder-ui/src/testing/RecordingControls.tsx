import { CloudOff, Save } from "lucide-react";
import { useState } from "react";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { Button, IconButton } from "../ui/controls";
import { useField } from "../values/store";
import { SaveTest, useSavableRun } from "./SaveTest";

/** Beside the button that starts a test read: the offline switch, and saving that read. */
export function RecordingControls() {
  const { runner } = useSession();
  const offline = useField(runner.status, "offline");
  const savable = useSavableRun();
  const [saving, setSaving] = useState<Run>();
  return (
    <>
      <Button
        icon={CloudOff}
        look="quiet"
        role="switch"
        aria-checked={offline}
        aria-label="Offline"
        title="Answer reads, Check and Discover from recorded responses, and send no request"
        onClick={() => runner.status.update({ offline: !offline })}
      >
        <span className="switch-label">Offline</span>
      </Button>
      {savable && <IconButton icon={Save} label="Save as test" onClick={() => setSaving(savable)} />}
      {saving && <SaveTest run={saving} onClose={() => setSaving(undefined)} />}
    </>
  );
}
