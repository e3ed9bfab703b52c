package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Tuple;
import dev.headwater.template.python.Undefined;
import dev.headwater.value.Python;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Jinja's filters that take their subject as text. */
enum TextFilter implements Builtin {
  LOWER(""),
  UPPER(""),
  CAPITALIZE(""),
  TITLE(""),
  TRIM("chars?"),
  REPLACE("old new count?"),
  FORMAT("*"),
  CENTER("width?"),
  INDENT("width? first? blank?"),
  TRUNCATE("length? killwords? end? leeway?"),
  WORDWRAP("width? break_long_words? wrapstring? break_on_hyphens?"),
  WORDCOUNT(""),
  STRIPTAGS(""),
  ESCAPE(""),
  SAFE("");

  private final String parameters;

  TextFilter(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public Object apply(@Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    String text = Texts.str(subject);
    return switch (this) {
      case LOWER -> text.toLowerCase(Locale.ROOT);
      case UPPER -> text.toUpperCase(Locale.ROOT);
      case CAPITALIZE -> Letters.capitalize(text);
      case TITLE -> Letters.titleByWords(text);
      case TRIM -> StringMethod.STRIP.apply(text, arguments, evaluation);
      case REPLACE ->
          Splitting.replace(
              text,
              Texts.str(arguments.get(0)),
              Texts.str(arguments.get(1)),
              arguments.integer(2, -1));
      case FORMAT ->
          Operator.MODULO.apply(
              text,
              arguments.keywords().isEmpty()
                  ? new Tuple(arguments.positional())
                  : arguments.keywords());
      case CENTER -> TextLayout.center(text, arguments.integer(0, 80), " ");
      case INDENT ->
          TextLayout.indent(
              Texts.require(Undefined.refuse(subject)),
              arguments.get(0) instanceof String indentation
                  ? indentation
                  : Texts.repeat(" ", arguments.integer(0, 4)),
              arguments.flag(1),
              arguments.flag(2));
      case TRUNCATE ->
          TextLayout.truncate(
              subject instanceof Undefined ? "" : Texts.require(subject),
              arguments.integer(0, 255),
              arguments.flag(1),
              arguments.text(2, "..."),
              arguments.integer(3, 5));
      case WORDWRAP ->
          TextLayout.wrap(
              Texts.require(Undefined.refuse(subject)),
              arguments.integer(0, 79),
              Python.truthy(arguments.get(1, true)),
              Objects.requireNonNullElse(arguments.textOrNull(2), "\n"),
              Python.truthy(arguments.get(3, true)));
      case WORDCOUNT -> Pattern.compile("[\\p{L}\\p{N}_]+").matcher(text).results().count();
      case STRIPTAGS -> Html.stripTags(text);
      case ESCAPE -> Html.escape(text);
      case SAFE -> text;
    };
  }
}
