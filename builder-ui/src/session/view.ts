import type { ManifestDocument } from "../manifest/document";
import { sameStream } from "../manifest/identity";
import type { Manifest, Stream } from "../manifest/manifest";
import { announce } from "../ui/toasts";
import { Store } from "../values/store";

export type Page = "stream" | "values" | "inputs" | "dynamic" | "settings";

interface View {
  page: Page;
  /** The selected stream's present place in the list. */
  stream: number;
  /** Changes when another stream is selected, and not when the selected one is moved or renamed. */
  selection: number;
  mode: "form" | "yaml" | "python";
  /** The key of the chosen tab of the results. */
  tab: string;
  /** A place for the YAML or the Python editor to go to. */
  reveal?: { offset: number };
  /** The streams that the last edit, or one at the cursor, touches. */
  touched: readonly string[];
  /** What was guessed or left out when the connector was generated. */
  notes: readonly string[];
}

interface Remembered extends Pick<View, "page" | "mode"> {
  name?: string;
}

/** What a tab shows of a connector. The selection stays with its stream through every edit, and a reload. */
export class ViewStore extends Store<View> {
  private manifest?: Manifest;
  /** The name last selected. It outlasts a text without streams, as a file is while an editor writes it. */
  private name?: string;

  constructor(
    id: string,
    private readonly document: ManifestDocument,
  ) {
    const key = `headwater.view.v1.${id}`;
    const { name, ...shown } = JSON.parse(sessionStorage.getItem(key) ?? "{}") as Partial<Remembered>;
    super({
      page: "stream",
      mode: "form",
      ...shown,
      stream: 0,
      selection: 0,
      tab: "records",
      touched: [],
      notes: [],
    });
    const remember = () => {
      const { page, mode } = this.get();
      this.name = this.stream?.name ?? this.name;
      sessionStorage.setItem(key, JSON.stringify({ page, mode, name: this.name } satisfies Remembered));
    };
    this.name = name;
    this.follow();
    this.subscribe(remember);
    document.reading.subscribe(() => {
      this.follow();
      remember();
    });
  }

  get stream(): Stream | undefined {
    return this.manifest?.streams[this.get().stream];
  }

  select(stream: number): void {
    if (stream !== this.get().stream) this.update({ stream, selection: this.get().selection + 1 });
  }

  private follow(): void {
    const [before, stream, after] = [this.manifest, this.stream, this.document.reading.get().manifest];
    if (!after || after === before) return;
    this.manifest = after;
    const same =
      before && stream
        ? sameStream(before, stream, after)
        : after.streams.find(({ name }) => name === this.name);
    if (same) return this.update({ stream: after.streams.indexOf(same) });
    if (!stream) return;
    this.name = stream.name;
    const { stream: index, selection, page } = this.get();
    this.update({ stream: Math.max(Math.min(index, after.streams.length - 1), 0), selection: selection + 1 });
    if (page === "stream" && this.document.outside)
      announce(`The stream ${stream.name} was removed outside this tab.`);
  }
}
