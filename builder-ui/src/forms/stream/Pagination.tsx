import { Layers } from "lucide-react";
import { templateNames } from "../../editor/names";
import type { Path } from "../../manifest/manifest";
import { remove, replace } from "../../manifest/operations";
import {
  choosePaging,
  isPreset,
  moveTokenSource,
  presetOf,
  PRESETS,
  sendsTokenQuoted,
  sendsTokenTwice,
  tokenSource,
  type Preset,
} from "../../schema/paging";
import { switchTo } from "../../schema/starters";
import { labelOf } from "../../schema/wording";
import { CommitInput, Labelled, Notice } from "../../ui/controls";
import { FieldOf, Fields, Rest } from "../Field";
import { useForm, type FieldProps } from "../form";
import { Frame, Marks } from "../Frame";
import { Section } from "../Section";
import { Tags } from "../Tags";
import { CopyFrom } from "./CopyFrom";

const CUSTOM = "CustomPaginationStrategy";

export function Pagination({ path }: { path: Path }) {
  const { manifest } = useForm();
  const type = manifest.textAt([...path, "pagination_strategy", "type"]);
  const preset = presetOf(manifest, path);
  return (
    <Section
      icon={Layers}
      title="Pagination"
      summary={preset ? PRESETS[preset].label : type && labelOf(type)}
      off="One page"
      covers={[path]}
    >
      <PagingField path={path} label="Find the next page by" />
      <CopyFrom path={path} />
    </Section>
  );
}

/** The paginator and its strategy as one choice. */
export function PagingField({ path, label }: Pick<FieldProps, "path" | "label">) {
  const { session, manifest } = useForm();
  const { catalog } = session;
  const paginator = catalog.component("DefaultPaginator");
  const strategyPath = [...path, "pagination_strategy"];
  const type = manifest.textAt([...strategyPath, "type"]);
  const strategy = catalog.objectFor(paginator?.properties?.pagination_strategy, type);
  const name = presetOf(manifest, path);
  const preset: Preset | undefined = name && PRESETS[name];

  const choose = (chosen: string) => {
    if (isPreset(chosen)) return session.edit(choosePaging(manifest, path, chosen));
    const other = catalog.component(chosen);
    if (!other) return session.edit([remove(path)]);
    const holder = manifest.has(strategyPath) ? [] : [replace(path, { type: "DefaultPaginator" })];
    return session.edit([...holder, ...switchTo(catalog, manifest, strategyPath, other)]);
  };

  const nested = type !== "" && strategy && (
    <div className="stack nested">
      {preset?.source && <TokenSource path={path} label={preset.source} />}
      <FieldOf
        path={path}
        object={paginator}
        name="page_token_option"
        label={preset?.tokenLabel ?? "Send the token as"}
        hint=""
      />
      {sendsTokenTwice(manifest, path) && (
        <Notice tone="warning">
          A template under Request sends <code>next_page_token</code> too. Remove it there, or choose Not sent
          above.
        </Notice>
      )}
      {sendsTokenQuoted(manifest, path) && (
        <Notice tone="warning">
          Outside a JSON body, the token is sent with quotes around it. Remove <code>| tojson</code> from its
          template below.
        </Notice>
      )}
      <Fields path={strategyPath} object={strategy} />
      <FieldOf path={path} object={paginator} name="page_size_option" label="Send the page size as" hint="" />
      <Rest
        path={path}
        object={paginator}
        shown={["pagination_strategy", "page_token_option", "page_size_option"]}
      />
    </div>
  );
  return (
    <Frame path={path} shape={strategy ?? {}} label={label} hint={preset?.hint} nested={nested}>
      <select aria-label={label} value={name ?? type} onChange={({ target }) => choose(target.value)}>
        <option value="">Nothing: there is one page</option>
        {Object.entries(PRESETS).map(([key, { label }]) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
        <option value={CUSTOM}>{labelOf(CUSTOM)}</option>
        {!name && type !== "" && type !== CUSTOM && (
          <option value={type}>{strategy ? labelOf(type) : `${type} (unknown)`}</option>
        )}
      </select>
      <Marks paths={[strategyPath, [...strategyPath, "type"]]} />
    </Frame>
  );
}

/** The keys that lead to the token. It writes the templates below it. */
function TokenSource({ path, label }: { path: Path; label: string }) {
  const { session, manifest } = useForm();
  const source = tokenSource(manifest, path);
  if (!source) return null;
  const { variable, keys } = source;
  const move = (to: string[]) => void session.edit(moveTokenSource(manifest, path, to));
  return (
    <Labelled label={label}>
      {(id) =>
        variable === "headers" ? (
          <CommitInput
            id={id}
            className="code"
            value={keys.join()}
            onCommit={(name) => move([name.trim()])}
          />
        ) : (
          <Tags
            id={id}
            label={label}
            tags={keys}
            steps
            placeholder="Type a key and press Enter"
            suggestions={templateNames(session).keysOf(variable, keys)}
            onAdd={(key) => move([...keys, key])}
            onRemove={(index) => move(keys.toSpliced(index, 1))}
          />
        )
      }
    </Labelled>
  );
}
