package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.RecordSource.Format;
import dev.headwater.tools.draft.plan.RecordSource.Shape;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Recognizes JSON Lines and CSV by their lines, since servers often declare another type. */
final class TextFormats {
  private static final int SAMPLED_CHARACTERS = 64 << 10;
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

  /** How a delimiter splits the lines: from the first line of the table on, into so many cells. */
  private record Split(String delimiter, int firstLine, int width, long rows) {}

  private TextFormats() {}

  static Optional<RecordSource> of(String text, String contentType) {
    String start = StringUtils.left(text, SAMPLED_CHARACTERS);
    String first = text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
    if (Page.jsonIn(first) instanceof Map<?, ?>) {
      return Optional.of(new RecordSource(Format.JSON_LINES, Shape.LIST, List.of(), Map.of()));
    } else if (first.isEmpty() || first.matches("\\s*[\\[{].*")) {
      return Optional.empty();
    }
    // Quoted cells may hold delimiters and line breaks, and only their digits matter here.
    List<String> lines =
        QUOTED
            .matcher(start)
            .replaceAll(cell -> cell.group().replaceAll("[^\\w.:/+-]", ""))
            .lines()
            .toList();
    boolean declared = contentType.matches("(?i).*(csv|tab-separated).*");
    return Stream.of(",", ";", "\t", "|")
        .map(delimiter -> split(lines, delimiter))
        .filter(split -> split.width() > 1 && (declared || split.rows() > 1))
        .max(Comparator.comparingLong(Split::rows).thenComparingInt(Split::width))
        .or(() -> declared ? Optional.of(new Split(",", 0, 1, lines.size())) : Optional.empty())
        .map(split -> csv(split, lines));
  }

  /** A header has neither numbers nor times. */
  static boolean isHeader(List<? extends @Nullable Object> cells) {
    long values =
        cells.stream()
            .filter(
                cell ->
                    !(cell instanceof String text)
                        || text.matches("-?[\\d.]+")
                        || Times.formatOf(text) != null)
            .count();
    return values == 0;
  }

  static List<String> columnNames(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(number -> "column_" + number).toList();
  }

  /** The table's width is the most common one, and lines before its first are a preamble. */
  private static Split split(List<String> lines, String delimiter) {
    List<Integer> widths =
        lines.stream().map(line -> StringUtils.countMatches(line, delimiter) + 1).toList();
    return widths.stream()
        .filter(width -> width > 1)
        .distinct()
        .map(
            width ->
                new Split(
                    delimiter,
                    widths.indexOf(width),
                    width,
                    widths.stream().filter(width::equals).count()))
        .max(Comparator.comparingLong(Split::rows))
        .orElse(new Split(delimiter, 0, 1, 0));
  }

  private static RecordSource csv(Split split, List<String> lines) {
    Map<String, Object> options = new LinkedHashMap<>();
    if (!split.delimiter().equals(",")) {
      options.put("delimiter", split.delimiter());
    }
    if (split.firstLine() > 0) {
      options.put("skip_rows", (long) split.firstLine());
    }
    String header = lines.get(split.firstLine());
    if (!isHeader(List.of(header.split(Pattern.quote(split.delimiter()), -1)))) {
      options.put("column_names", columnNames(split.width()));
    }
    return new RecordSource(Format.CSV, Shape.LIST, List.of(), options);
  }
}
