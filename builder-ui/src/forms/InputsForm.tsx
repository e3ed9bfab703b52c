import { Braces, Lock, Plus, Trash2, Type } from "lucide-react";
import { useMemo, useState } from "react";
import {
  addInput,
  changeInputType,
  INPUTS,
  makeSecret,
  requiredInputs,
  setRequired,
} from "../manifest/inputs";
import { inputUses } from "../manifest/inputUses";
import { remove } from "../manifest/operations";
import { Button, Checkbox, CommitInput, Empty, Labelled, Notice } from "../ui/controls";
import { Dialog, NameDialog } from "../ui/overlays";
import { useRowKeys } from "../ui/rowKeys";
import { attempt, toastError } from "../ui/toasts";
import { display } from "../values/json";
import { count, humanize } from "../values/words";
import { InYaml } from "./collections";
import { useForm } from "./form";
import { changeKey, checkKey, dropInput, markSecret } from "./inputActions";
import { ChoiceField, SwitchField, TagsField, TextField } from "./scalars";
import { Section } from "./Section";

const TYPES = ["string", "integer", "number", "boolean", "array", "object"];

/** Edits the spec: what a user of the connector fills in. */
export function InputsForm() {
  const { manifest } = useForm();
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<string>();
  const keys = manifest.keys(INPUTS);
  const rows = useRowKeys(keys);
  const uses = useMemo(() => inputUses(manifest), [manifest]);
  const button = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      Add an input
    </Button>
  );
  return (
    <>
      {keys.length === 0 ? (
        <Empty icon={Braces} title="No inputs yet" actions={button}>
          An input is something that each user of the connector fills in, such as an API key or a start date.
        </Empty>
      ) : (
        <>
          <p className="lead">
            What each user of the connector fills in. Templates read an input as{" "}
            <code className="token-template">{`{{ config['${keys[0]}'] }}`}</code>.
          </p>
          {keys.map((key, index) => (
            <Input
              key={rows[index]}
              name={key}
              uses={uses.filter(({ name }) => name === key).length}
              startsOpen={key === added}
            />
          ))}
          <div>{button}</div>
        </>
      )}
      {adding && <AddInput onAdd={setAdded} onClose={() => setAdding(false)} />}
    </>
  );
}

function AddInput({ onAdd, onClose }: { onAdd: (key: string) => void; onClose: () => void }) {
  const { session, manifest } = useForm();
  const [secret, setSecret] = useState(false);
  const add = (key: string) => {
    checkKey(key, manifest.keys(INPUTS));
    onAdd(key);
    const input = { type: "string", title: humanize(key), ...(secret && { airbyte_secret: true }) };
    session.edit(addInput(manifest, key, input, true));
  };
  return (
    <NameDialog
      title="Add an input"
      submit="Add"
      initial=""
      hint="Its key in the config, such as start_date."
      onSubmit={add}
      onClose={onClose}
    >
      <Checkbox label="It is a secret" checked={secret} onChange={setSecret} />
    </NameDialog>
  );
}

function Input({ name, uses, startsOpen }: { name: string; uses: number; startsOpen: boolean }) {
  const { session, manifest } = useForm();
  const path = [...INPUTS, name];
  const type = manifest.textAt([...path, "type"]);
  const secret = manifest.value([...path, "airbyte_secret"]) === true;
  const required = requiredInputs(manifest).includes(name);
  const field = (key: string, label: string) => ({ path: [...path, key], label, shape: { type: "string" } });
  const renameTo = (key: string) => void attempt(() => changeKey(session, name, key.trim()));
  const retype = (to: string) => {
    const hasValues = to !== "" && ["default", "enum"].some((key) => manifest.has([...path, key]));
    const operations = changeInputType(manifest, name, to);
    if (!hasValues) session.edit(operations);
    else
      session.editWithUndo(
        operations,
        `The default and allowed values of ${name} were converted, or removed if they did not fit.`,
      );
  };
  const [concealing, setConcealing] = useState<"storing" | "asking">();
  const conceal = async () => {
    setConcealing("storing");
    const unplaced = await markSecret(session, name).then((done) => !done, toastError);
    setConcealing(unplaced ? "asking" : undefined);
  };
  const summary = [name, required ? "required" : "optional", secret && "secret"].filter(Boolean).join(" · ");
  return (
    <Section
      icon={secret ? Lock : Type}
      title={manifest.textAt([...path, "title"]) || name}
      summary={summary}
      startsOpen={startsOpen}
      covers={[path]}
    >
      <div className="columns">
        <Labelled
          label="Key"
          hint={`Used in ${count(uses, "place")}. Its uses and test values follow a new key.`}
        >
          {(id) => <CommitInput id={id} className="code" value={name} onCommit={renameTo} />}
        </Labelled>
        {manifest.nodeAt([...path, "type"])?.kind === "list" ? (
          <TagsField {...field("type", "Types")} item={{}} />
        ) : (
          <ChoiceField {...field("type", "Type")} choices={TYPES} onChoose={retype} />
        )}
      </div>
      <TextField {...field("title", "Title")} />
      <TextField {...field("description", "Description")} multiline />
      <div className="row">
        <Checkbox
          label="Required"
          checked={required}
          onChange={(checked) => session.edit([setRequired(name, checked)])}
        />
        <Checkbox
          label="Secret"
          checked={secret || concealing !== undefined}
          onChange={(checked) =>
            checked ? void conceal() : session.edit([remove([...path, "airbyte_secret"])])
          }
        />
      </div>
      {secret && manifest.has([...path, "default"]) && (
        <Notice
          tone="warning"
          actions={
            <Button small onClick={conceal}>
              Move it to the test values
            </Button>
          }
        >
          This secret has a default, which anyone who has the manifest can read.
        </Notice>
      )}
      {type === "boolean" && !secret && <SwitchField {...field("default", "On by default")} />}
      {type === "array" && !secret && <TagsField {...field("default", "Default")} item={{}} />}
      {type === "object" && <InYaml path={path} />}
      {["string", "integer", "number"].includes(type) && !secret && (
        <>
          <TextField {...field("default", "Default")} shape={{ type }} />
          <TagsField {...field("enum", "Allowed values")} item={{ type }} placeholder="Any" />
        </>
      )}
      {type === "string" && !secret && (
        <div className="columns">
          <ChoiceField {...field("format", "Format")} choices={["date", "date-time"]} />
          <TextField {...field("pattern", "Pattern")} />
        </div>
      )}
      <div>
        <Button small icon={Trash2} onClick={() => dropInput(session, name)}>
          Remove this input
        </Button>
      </div>
      {concealing === "asking" && (
        <Dialog
          title={`Drop the default of ${name}?`}
          submit="Drop it"
          danger
          onSubmit={() => session.edit(makeSecret(manifest, name))}
          onClose={() => setConcealing(undefined)}
        >
          <p>
            A secret&apos;s default cannot stay in the manifest, and every environment has a value of its own.
            Copy it now if you still need it.
          </p>
          <code>{display(manifest.value([...path, "default"]))}</code>
        </Dialog>
      )}
    </Section>
  );
}
