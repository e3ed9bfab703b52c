import { useContext, useState, type ReactNode } from "react";
import { about, answer, server, type Api } from "../api/client";
import { addressOf } from "../session/workspace";
import { Button, Labelled, Notice } from "../ui/controls";
import { display, isObject, objectOr, tryParseJson } from "../values/json";
import { Card, ChoiceField, FormContext, ListField, TextField, useValue } from "./fields";
import { absolute } from "./health";
import { SCHEDULES } from "./NewConnection";
import { BY_CURSOR, FROM_LOG } from "./NewDatabase";
import type { ServerState } from "./parts";
import { readSource, type Source } from "./source";
import { StreamList, TableChoices } from "./StreamsForm";
import { usePolled } from "./usePolled";
import { textsOf, valueAt } from "./values";

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export function ConnectionForm({
  connectors,
  nextRuns,
  state,
  check,
  tables,
}: {
  connectors: string[];
  nextRuns: string[];
  state: ServerState;
  /** The way to check a source that is a database, and the tables that it has found. */
  check: ReactNode;
  tables: Api["DiscoveredStream"][] | undefined;
}) {
  const { values } = useContext(FormContext);
  const [asked, setAsked] = useState(0);
  const connector = connectors.find(
    (name) => `${name}/manifest.yaml` === valueAt(values, ["source", "manifest"]),
  );
  const config = textsOf(valueAt(values, ["source", "config"]))[0] ?? "";
  const environment = config.startsWith(`${connector}/`)
    ? /\/secrets\/(.+)\.json$/.exec(config)?.[1]
    : undefined;
  const { value, error } = usePolled(
    async () => (connector === undefined ? undefined : readSource(connector, environment, asked > 0)),
    `${connector} ${environment} ${asked}`,
  );
  const source = value?.connector === connector ? value : undefined;
  const problem = error ?? source?.problem;
  const command = (end: string) => valueAt(values, [end, "command"]) !== undefined;
  const database = valueAt(values, ["source", "database"]) !== undefined;
  return (
    <>
      <fieldset className="stack" disabled={state.shared}>
        {state.shared && (
          <Notice tone="info">
            On this shared server, the source and the destination are set in the file.
          </Notice>
        )}
        <Card title="Source">
          {database ? (
            <DatabaseSource />
          ) : command("source") ? (
            <TextField label="Source command" path={["source", "command"]} required />
          ) : (
            <ChoiceField
              label="Connector"
              path={["source", "manifest"]}
              placeholder="Choose one"
              options={connectors.map((name) => [`${name}/manifest.yaml`, name])}
            />
          )}
          {!database && <Inputs source={source} />}
        </Card>
      </fieldset>
      {database && <Card title="Check">{check}</Card>}
      <fieldset className="stack" disabled={state.shared}>
        <Card title="Destination">
          {command("destination") ? (
            <TextField label="Destination command" path={["destination", "command"]} required />
          ) : (
            <>
              <TextField
                label="Database"
                path={["destination", "to"]}
                required
                hint={"A DuckDB file, or postgresql://user:${PASSWORD}@host/database"}
              />
              <div className="field-grid">
                <TextField label="Schema" path={["destination", "schema"]} placeholder="The database's own" />
                <TextField
                  label="Schema for raw tables"
                  path={["destination", "raw_schema"]}
                  placeholder="The same"
                />
              </div>
            </>
          )}
        </Card>
      </fieldset>
      <Card title="Schedule">
        <div className="field-grid">
          <TextField
            label="Interval or cron expression"
            path={["schedule"]}
            placeholder="Only by hand"
            suggestions={SCHEDULES}
          />
          <TextField label="Time zone" path={["timezone"]} placeholder="UTC" suggestions={ZONES} />
        </div>
        {nextRuns.length > 0 && (
          <p className="hint" aria-label="Next times">
            {state.schedules ? "Next" : "Under headwater serve, next"}, in your time:{" "}
            {nextRuns.map(absolute).join(" · ")}
          </p>
        )}
      </Card>
      <Card title="Streams">
        {problem !== undefined && <Notice tone="warning">{problem}</Notice>}
        {source && !source.streams && (
          <div className="row">
            <Button small onClick={() => setAsked(asked + 1)}>
              List the streams
            </Button>
            <span className="hint">
              That runs <a href={addressOf(source.connector)}>the connector</a>, which may ask its API.
            </span>
          </div>
        )}
        {database && !tables && <p className="hint">Check the database to list its tables.</p>}
        {connector === undefined && !database && (
          <p className="hint">For a source from outside the workspace, name the streams in the YAML.</p>
        )}
        <StreamList offered={database ? tables : source?.streams} />
      </Card>
      <Card title="Tables of all streams">
        <TableChoices path={["defaults"]} />
        <fieldset disabled={state.shared}>
          <TextField
            label="Key for hashed fields"
            path={["hash_key"]}
            placeholder={"${HEADWATER_HASH_KEY}"}
          />
        </fieldset>
      </Card>
      <Card title="Alerts and next steps">
        <TextField
          label="Stale after"
          path={["alerts", "max_age"]}
          placeholder="Never"
          suggestions={["1h", "6h", "1d"]}
        />
        {database && (
          <div className="field-grid">
            <TextField
              label="Most log retained"
              path={["alerts", "max_retained"]}
              placeholder="5GB"
              suggestions={["1GB", "20GB"]}
            />
            <TextField
              label="Longest lag"
              path={["alerts", "max_lag"]}
              placeholder="Any"
              suggestions={["15m", "1h"]}
            />
          </div>
        )}
        <fieldset className="stack" disabled={state.shared}>
          <TextField
            label="Webhook"
            path={["alerts", "webhook"]}
            placeholder={"${ALERT_URL}"}
            hint="It hears of failures, doubts, staleness and recovery."
          />
          <TextField
            label="Command after a sync"
            path={["after"]}
            placeholder="None"
            hint="Such as dbt build. It runs in the workspace, after a sync that succeeded."
          />
        </fieldset>
      </Card>
    </>
  );
}

function DatabaseSource() {
  const path = ["source", "config"];
  const [config] = useValue(path);
  return (
    <>
      <TextField
        label="Address"
        path={["source", "database"]}
        required
        hint="A postgresql://, mysql:// or mongodb:// URL, with the user and the database."
      />
      {typeof config === "string" ? (
        <TextField label="File of settings" path={path} required />
      ) : (
        <>
          <TextField
            label="Password"
            path={[...path, "password"]}
            hint={
              "A password typed here goes into this file, and so into git. Write ${NAME} or ${file:PATH}, and change it there."
            }
          />
          <ListField label="Tables" path={[...path, "tables"]} placeholder="All" />
          <div className="field-grid">
            <ChoiceField
              label="Find changes by"
              path={[...path, "log"]}
              placeholder={FROM_LOG}
              options={[[false, BY_CURSOR]]}
            />
            {valueAt(config, ["log"]) === false && (
              <TextField
                label="Read again behind the cursor"
                path={[...path, "lookback"]}
                placeholder="0s"
                suggestions={["10m", "1h"]}
              />
            )}
          </div>
        </>
      )}
    </>
  );
}

function Inputs({ source }: { source?: Source }) {
  const path = ["source", "config"];
  const [config, set] = useValue(path);
  const connector = source?.connector;
  const { value: files = [] } = usePolled(async () => {
    if (connector === undefined) return [];
    const { names } = await answer(server.GET("/api/connectors/{name}/environments", about(connector)));
    return names.map((name) => `${connector}/secrets/${name}.json`);
  }, String(connector));
  const inFile = typeof config === "string";
  const names = Object.keys({ ...source?.inputs, ...objectOr(config) });
  return (
    <>
      <Labelled label="Inputs">
        {(id) => (
          <select
            id={id}
            value={inFile ? "file" : "here"}
            onChange={({ target }) => set(target.value === "file" ? (files[0] ?? "config.json") : {})}
          >
            <option value="file">From a file, such as the connector's test values</option>
            <option value="here">Here, with secrets from the environment</option>
          </select>
        )}
      </Labelled>
      {inFile ? (
        <TextField label="File of inputs" path={path} suggestions={files} required />
      ) : (
        names.map((name) => {
          const input = objectOr(source?.inputs[name]);
          const isText =
            textsOf(input.type).includes("string") ||
            (input.type === undefined && !isObject(valueAt(config, [name])));
          const variable = `\${${name.toUpperCase().replace(/\W/g, "_")}}`;
          return (
            <TextField
              key={name}
              label={display(input.title ?? name)}
              path={[...path, name]}
              typed={(text) => (isText ? text : (tryParseJson(text) ?? text))}
              suggestions={input.airbyte_secret ? [variable] : textsOf(input.enum)}
              hint={
                input.airbyte_secret ? `Write ${variable} to keep the secret out of the file.` : undefined
              }
            />
          );
        })
      )}
    </>
  );
}
