package dev.headwater.template.builtins;

import dev.headwater.template.python.Limits;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Pads, indents, shortens and wraps text. */
final class TextLayout {
  private TextLayout() {}

  static String padding(String text, int width, String fill) {
    return Texts.repeat(fill, (long) width - Texts.length(text));
  }

  /** An odd character of padding goes left only if the width is odd. */
  static String center(String text, int width, String fill) {
    long missing = Math.max(0, (long) width - Texts.length(text));
    long left = missing / 2 + (missing & width & 1);
    return Texts.repeat(fill, left) + text + Texts.repeat(fill, missing - left);
  }

  static String expandTabs(String text, int size) {
    StringBuilder out = new StringBuilder();
    int lineStart = 0;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character != '\t') {
        out.append(character);
        lineStart = character == '\n' || character == '\r' ? out.length() : lineStart;
      } else if (size > 0) {
        out.append(Texts.repeat(" ", size - (out.length() - lineStart) % size));
        Limits.checkCharacters(out.length());
      }
    }
    return out.toString();
  }

  static String indent(String text, String indentation, boolean first, boolean blank) {
    List<String> lines = Splitting.lines(text + "\n", false);
    Limits.checkCharacters((long) lines.size() * indentation.length());
    for (int i = 0; i < lines.size(); i++) {
      if (i == 0 ? first : blank || !lines.get(i).isEmpty()) {
        lines.set(i, indentation + lines.get(i));
      }
    }
    return String.join("\n", lines);
  }

  static String truncate(String text, int length, boolean cutWords, String ending, int leeway) {
    if (length < Texts.length(ending) || leeway < 0) {
      throw PythonError.of("truncate() needs room for its ending, and no negative leeway");
    } else if (Texts.length(text) <= (long) length + leeway) {
      return text;
    }
    String kept = Texts.substring(text, 0, length - Texts.length(ending));
    int space = cutWords ? -1 : kept.lastIndexOf(' ');
    return (space < 0 ? kept : kept.substring(0, space)) + ending;
  }

  static String wrap(
      String text, int width, boolean cutWords, String lineBreak, boolean afterHyphens) {
    if (width <= 0) {
      throw PythonError.of("wordwrap() needs a positive width");
    }
    Pattern boundary =
        Pattern.compile(
            "(?<=\\s)(?=\\S)|(?<=\\S)(?=\\s)"
                + (afterHyphens ? "|(?<=\\p{L}{2}-)(?=\\p{L}{2})" : ""));
    List<String> lines = new ArrayList<>();
    for (String paragraph : Splitting.lines(text, false)) {
      lines.add(
          Texts.join(
              lineBreak,
              wrapParagraph(
                  new ArrayDeque<>(List.of(boundary.split(paragraph, -1))), width, cutWords)));
    }
    return Texts.join(lineBreak, lines);
  }

  private static List<String> wrapParagraph(Deque<String> pieces, int width, boolean cutWords) {
    List<String> lines = new ArrayList<>();
    while (!pieces.isEmpty()) {
      if (!lines.isEmpty() && pieces.getFirst().isBlank()) {
        pieces.pop();
      }
      StringBuilder line = new StringBuilder();
      while (!pieces.isEmpty() && line.length() + pieces.getFirst().length() <= width) {
        line.append(pieces.pop());
      }
      if (!pieces.isEmpty() && pieces.getFirst().length() > width && (cutWords || line.isEmpty())) {
        String word = pieces.pop();
        int room = cutWords ? width - line.length() : word.length();
        line.append(word, 0, room);
        if (room < word.length()) {
          pieces.push(word.substring(room));
        }
      }
      if (!line.toString().isBlank()) {
        lines.add(line.toString().stripTrailing());
      }
    }
    return lines;
  }
}
