package dev.headwater.tools.curl;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a command names but does not hold.
 *
 * @param name a variable's name without its dollar sign, a file's path, or a command's text
 */
public record Placeholder(Source source, String name) {
  public enum Source {
    VARIABLE,
    FILE,
    COMMAND
  }

  /** The file name by which cURL means its standard input. */
  public static final Placeholder STANDARD_INPUT = new Placeholder(Source.FILE, "-");

  /** The text that stands for it in a command. Null for a file, whose name is no content. */
  @Nullable String asWrittenIn(String command) {
    return switch (source) {
      case VARIABLE ->
          Stream.of("${" + name + "}", "%" + name + "%")
              .filter(command::contains)
              .findFirst()
              .orElse("$" + name);
      case COMMAND -> "$(" + name + ")";
      case FILE -> null;
    };
  }

  @Override
  public String toString() {
    return switch (source) {
      case VARIABLE -> "the variable $" + name;
      case FILE -> equals(STANDARD_INPUT) ? "the standard input" : "the file " + name;
      case COMMAND -> "the output of " + name.split("\\s", 2)[0];
    };
  }
}
