import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/controls";
import { useField } from "../values/store";
import { importing } from "./importing";

/** The only form that creates the connector, so that Enter in any other field does not. */
export function ImportFooter({
  failure,
  onSubmit,
  children,
}: {
  failure: ReactNode;
  onSubmit: () => void;
  children: ReactNode;
}) {
  const name = useField(importing.status, "name");
  return (
    <form
      className="review-footer"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Button icon={ArrowLeft} onClick={() => history.back()}>
        Back
      </Button>
      <div className="grow">{failure}</div>
      <label className="row">
        Connector name
        <input
          className="short"
          required
          spellCheck={false}
          value={name}
          onChange={({ target }) => importing.status.update({ name: target.value })}
        />
      </label>
      {children}
    </form>
  );
}
