package dev.headwater.jobs;

import dev.headwater.decoding.BodyFormat;
import dev.headwater.decoding.CsvRows;
import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Location;
import dev.headwater.http.Spool;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.records.Extractor;
import dev.headwater.template.Scope;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component(
    "Reads a download as CSV, gzipped or not, whatever the decoder. Empty cells become null.")
record ResponseToFileExtractor(
    @Override Location location,
    @Field("Whether cells such as NA, NULL and None stay text. Otherwise they become null too.")
        boolean preserveNaValues)
    implements Extractor {
  // What pandas takes for a missing value.
  private static final Set<String> MISSING =
      Set.of(
          "",
          "#N/A",
          "#N/A N/A",
          "#NA",
          "-1.#IND",
          "-1.#QNAN",
          "-NaN",
          "-nan",
          "1.#IND",
          "1.#QNAN",
          "<NA>",
          "N/A",
          "NA",
          "NULL",
          "NaN",
          "None",
          "n/a",
          "nan",
          "null");

  @Override
  public BodyFormat format(Decoder decoder) {
    return BodyFormat.CSV;
  }

  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    Spool text = source.response().body().gunzipped().utf8();
    new CsvRows(
            ",", ResponseToFileExtractor::distinct, preserveNaValues ? Set.of("") : MISSING, sink)
        .read(() -> withoutNuls(text.open(), source.scope()));
  }

  /** Names columns as pandas does, so that a repeated or empty name loses nothing. */
  private static List<String> distinct(List<String> header) {
    Set<String> names = new LinkedHashSet<>();
    for (String cell : header) {
      String base = cell.isEmpty() ? "Unnamed: " + names.size() : cell;
      String name = base;
      for (int n = 1; names.contains(name) || (n > 1 && header.contains(name)); n++) {
        name = base + "." + n;
      }
      names.add(name);
    }
    return List.copyOf(names);
  }

  private InputStream withoutNuls(InputStream source, Scope scope) {
    return new FilterInputStream(source) {
      @Override
      public int read(byte[] target, int start, int most) throws IOException {
        int kept = 0;
        while (kept == 0 && most > 0) {
          int count = in.read(target, start, most);
          if (count < 0) {
            return count;
          }
          for (int i = start; i < start + count; i++) {
            if (target[i] != 0) {
              target[start + kept++] = target[i];
            }
          }
          if (kept < count) {
            scope.warn(location + ": the download holds NUL characters, which are left out");
          }
        }
        return kept;
      }
    };
  }
}
