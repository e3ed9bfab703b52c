package dev.headwater.tools.registry;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.headwater.failure.Suggestions;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A registry's sources, the certified ones first.
 *
 * @param offline why the registry gave no answer, if this is a copy from earlier
 */
public record Listing(List<ListedConnector> connectors, Instant readAt, @Nullable String offline) {
  static Listing of(Collection<Metadata> sources, Instant readAt, @Nullable String offline) {
    return new Listing(
        sources.stream()
            .map(Metadata::listed)
            .sorted(
                comparing((ListedConnector connector) -> !connector.support().equals("certified"))
                    .thenComparing(ListedConnector::name))
            .toList(),
        readAt,
        offline);
  }

  /** Those whose name or title holds every word, with the closest names first. */
  List<ListedConnector> search(String query) {
    List<String> words = Splitter.on(' ').splitToStream(query).map(Listing::letters).toList();
    String whole = String.join("", words);
    return connectors.stream()
        .filter(connector -> words.stream().allMatch(word -> holds(connector, word)))
        .sorted(
            comparing((ListedConnector connector) -> !letters(connector.name()).equals(whole))
                .thenComparing(connector -> !letters(connector.name()).startsWith(whole)))
        .toList();
  }

  /** The end of a message about a name that is not listed. */
  String hintFor(String given) {
    List<ListedConnector> holding = letters(given).isEmpty() ? List.of() : search(given);
    if (!holding.isEmpty()) {
      return holding.stream()
          .limit(4)
          .map(ListedConnector::name)
          .collect(joining(" or ", "; did you mean ", "?"));
    }
    String closest =
        Suggestions.closest(
            bare(given), connectors.stream().map(connector -> bare(connector.name())).toList());
    return closest == null ? "" : "; did you mean " + Names.PREFIX + closest + "?";
  }

  private static boolean holds(ListedConnector connector, String word) {
    return letters(connector.name()).contains(word) || letters(connector.title()).contains(word);
  }

  private static String bare(String name) {
    return Names.source(name).substring(Names.PREFIX.length());
  }

  private static String letters(String text) {
    return bare(text).toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
