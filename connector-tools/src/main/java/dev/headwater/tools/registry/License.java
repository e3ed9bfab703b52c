package dev.headwater.tools.registry;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a user should know of a licence before taking a connector.
 *
 * @param id its short name, such as ELv2
 * @param terms the gist, in our words
 * @param url the full text, if the licence is one that we know
 */
public record License(String id, String name, String terms, @Nullable String url) {
  static License of(String id) {
    return switch (id.toLowerCase(Locale.ROOT)) {
      case "elv2", "elastic-2.0" ->
          new License(
              "ELv2",
              "Elastic License 2.0",
              "You may use, change and share it, but not offer it to others as a hosted or managed service, nor remove its notices.",
              "https://www.elastic.co/licensing/elastic-license");
      case "mit" ->
          new License(
              "MIT",
              "MIT License",
              "You may use, change and share it, if you keep its copyright notice.",
              "https://opensource.org/license/mit");
      case "", "unknown" ->
          new License("unknown", "Not stated", "Ask its publisher before you use it.", null);
      default -> new License(id, id, "Read its terms before you use it.", null);
    };
  }
}
