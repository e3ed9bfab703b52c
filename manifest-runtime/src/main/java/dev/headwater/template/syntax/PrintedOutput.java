package dev.headwater.template.syntax;

import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Limits;
import dev.headwater.template.python.Texts;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** What a template printed. It remembers the value of a lone expression, which text would blur. */
public final class PrintedOutput extends Writer {
  /** What is done to the text of each expression, and not to the text around them. */
  public interface Escape {
    Escape NONE = (printed, leading) -> printed;

    /** Also takes whether the output begins with this text. */
    String apply(String printed, boolean leading);
  }

  private final Evaluation evaluation;
  private final Escape escape;
  private @Nullable StringBuilder written;
  private int expressions;
  private @Nullable Object value;
  private int valueLength;

  PrintedOutput(Evaluation evaluation, Escape escape) {
    this.evaluation = evaluation;
    this.escape = escape;
  }

  /** Takes a value as the whole output, to be printed only if its text is asked for. */
  void hold(@Nullable Object whole) {
    expressions = 1;
    value = whole;
  }

  /** Returns the text for Pebble to write. */
  String print(@Nullable Object printed) {
    String text = Texts.str(printed);
    if (escape != Escape.NONE) {
      text = escape.apply(text, written == null || written.toString().isBlank());
    }
    expressions++;
    value = printed;
    valueLength = text.length();
    return text;
  }

  public String text() {
    return written != null
        ? written.toString()
        : expressions == 1 ? escape.apply(Texts.str(value), true) : "";
  }

  /** Whether one expression was printed, and not a character besides. */
  public boolean isExactlyOneValue() {
    return expressions == 1 && (written == null || written.length() == valueLength);
  }

  /** Whether one expression was printed, with at most whitespace around it. */
  public boolean isOneValue() {
    return isExactlyOneValue()
        || (expressions == 1 && text().strip().equals(Texts.str(value).strip()));
  }

  public @Nullable Object value() {
    return value;
  }

  @Override
  public void write(char[] characters, int offset, int length) {
    room(length).append(characters, offset, length);
  }

  @Override
  public void write(String text) {
    room(text.length()).append(text);
  }

  private StringBuilder room(int length) {
    if (written == null) {
      written = new StringBuilder();
    }
    Limits.checkCharacters((long) written.length() + length);
    evaluation.spend(1 + length / 16);
    return written;
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
