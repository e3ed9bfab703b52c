package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Bytes;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Tuple;
import dev.headwater.value.Python;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The methods of text. */
enum StringMethod implements Builtin {
  LOWER(""),
  UPPER(""),
  CASEFOLD(""),
  CAPITALIZE(""),
  TITLE(""),
  SWAPCASE(""),
  STRIP("chars?"),
  LSTRIP("chars?"),
  RSTRIP("chars?"),
  REMOVEPREFIX("prefix"),
  REMOVESUFFIX("suffix"),
  SPLIT("sep? maxsplit?"),
  RSPLIT("sep? maxsplit?"),
  SPLITLINES("keepends?"),
  PARTITION("sep"),
  RPARTITION("sep"),
  JOIN("items"),
  REPLACE("old new count?"),
  STARTSWITH("prefix start? end?"),
  ENDSWITH("suffix start? end?"),
  FIND("sub start? end?"),
  RFIND("sub start? end?"),
  INDEX("sub start? end?"),
  RINDEX("sub start? end?"),
  COUNT("sub start? end?"),
  CENTER("width fillchar?"),
  LJUST("width fillchar?"),
  RJUST("width fillchar?"),
  ZFILL("width"),
  EXPANDTABS("tabsize?"),
  FORMAT("*"),
  FORMAT_MAP("mapping"),
  ENCODE("encoding?"),
  MAKETRANS("from to? deleted?"),
  TRANSLATE("table"),
  ISALPHA(""),
  ISALNUM(""),
  ISASCII(""),
  ISDECIMAL(""),
  ISDIGIT(""),
  ISNUMERIC(""),
  ISSPACE(""),
  ISLOWER(""),
  ISUPPER(""),
  ISTITLE(""),
  ISIDENTIFIER(""),
  ISPRINTABLE("");

  static final BuiltinTable TABLE = new BuiltinTable("method", values());

  private final String parameters;

  StringMethod(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public Object apply(@Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    String text = Texts.require(subject);
    return switch (this) {
      case LOWER -> text.toLowerCase(Locale.ROOT);
      case UPPER -> text.toUpperCase(Locale.ROOT);
      case CASEFOLD -> text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace('ς', 'σ');
      case CAPITALIZE -> Letters.capitalize(text);
      case TITLE -> Letters.title(text);
      case SWAPCASE -> Letters.swapCase(text);
      case STRIP ->
          Texts.stripEnd(Texts.stripStart(text, arguments.textOrNull(0)), arguments.textOrNull(0));
      case LSTRIP -> Texts.stripStart(text, arguments.textOrNull(0));
      case RSTRIP -> Texts.stripEnd(text, arguments.textOrNull(0));
      case REMOVEPREFIX ->
          text.startsWith(arguments.text(0)) ? text.substring(arguments.text(0).length()) : text;
      case REMOVESUFFIX ->
          text.endsWith(arguments.text(0))
              ? text.substring(0, text.length() - arguments.text(0).length())
              : text;
      case SPLIT -> Splitting.split(text, arguments.textOrNull(0), arguments.integer(1, -1));
      case RSPLIT ->
          Splitting.splitFromEnd(text, arguments.textOrNull(0), arguments.integer(1, -1));
      case SPLITLINES -> Splitting.lines(text, arguments.flag(0));
      case PARTITION, RPARTITION ->
          Splitting.partition(text, arguments.text(0), this == RPARTITION);
      case JOIN ->
          Texts.join(text, Sequences.items(arguments.get(0)).stream().map(Texts::require).toList());
      case REPLACE ->
          Splitting.replace(text, arguments.text(0), arguments.text(1), arguments.integer(2, -1));
      case STARTSWITH, ENDSWITH -> hasAffix(window(text, arguments), arguments.get(0));
      case FIND, RFIND, INDEX, RINDEX -> find(text, arguments);
      case COUNT -> count(window(text, arguments), arguments.text(0));
      case CENTER -> TextLayout.center(text, arguments.integer(0), fill(arguments));
      case LJUST -> text + TextLayout.padding(text, arguments.integer(0), fill(arguments));
      case RJUST -> TextLayout.padding(text, arguments.integer(0), fill(arguments)) + text;
      case ZFILL -> {
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        yield text.substring(0, sign)
            + TextLayout.padding(text, arguments.integer(0), "0")
            + text.substring(sign);
      }
      case EXPANDTABS -> TextLayout.expandTabs(text, arguments.integer(0, 8));
      case FORMAT -> new BraceFormat(arguments.positional(), arguments.keywords()).fill(text);
      case FORMAT_MAP -> new BraceFormat(List.of(), Dicts.from(arguments)).fill(text);
      case ENCODE -> Bytes.encode(text, arguments.text(0, "utf-8"));
      case MAKETRANS -> Letters.translationTable(arguments);
      case TRANSLATE -> Letters.translate(text, Dicts.from(arguments));
      case ISALPHA -> consistsOf(text, Character::isLetter);
      case ISALNUM ->
          consistsOf(text, point -> Character.isLetter(point) || Letters.isNumeric(point));
      case ISASCII -> text.chars().allMatch(unit -> unit < 0x80);
      case ISDECIMAL -> consistsOf(text, Character::isDigit);
      case ISDIGIT -> consistsOf(text, Letters::isDigit);
      case ISNUMERIC -> consistsOf(text, Letters::isNumeric);
      case ISSPACE -> consistsOf(text, Texts::isSpace);
      case ISLOWER -> Letters.isLower(text);
      case ISUPPER -> Letters.isUpper(text);
      case ISTITLE ->
          text.codePoints().anyMatch(Letters::isCased) && Letters.title(text).equals(text);
      case ISIDENTIFIER ->
          consistsOf(text, point -> point == '_' || Character.isLetterOrDigit(point))
              && !Character.isDigit(text.codePointAt(0));
      case ISPRINTABLE -> text.codePoints().allMatch(Python::isPrintable);
    };
  }

  private static boolean consistsOf(String text, IntPredicate kind) {
    return !text.isEmpty() && text.codePoints().allMatch(kind);
  }

  /** The part of the text between the optional start and end arguments. */
  private static String window(String text, Arguments arguments) {
    return (String) Sequences.slice(text, arguments.get(1), arguments.get(2), null);
  }

  private boolean hasAffix(String text, @Nullable Object affixes) {
    for (Object affix :
        affixes instanceof Tuple tuple ? tuple : Collections.singletonList(affixes)) {
      if (this == STARTSWITH
          ? text.startsWith(Texts.require(affix))
          : text.endsWith(Texts.require(affix))) {
        return true;
      }
    }
    return false;
  }

  private long find(String text, Arguments arguments) {
    String window = window(text, arguments);
    int found =
        this == FIND || this == INDEX
            ? window.indexOf(arguments.text(0))
            : window.lastIndexOf(arguments.text(0));
    if (found >= 0) {
      long skipped =
          Sequences.length(Sequences.slice(text, null, (long) arguments.integer(1, 0), null));
      return skipped + window.codePointCount(0, found);
    } else if (this == INDEX || this == RINDEX) {
      throw PythonError.of("the text does not contain what index() looks for");
    }
    return -1;
  }

  private static long count(String text, String part) {
    return part.isEmpty()
        ? Texts.length(text) + 1
        : (text.length() - text.replace(part, "").length()) / part.length();
  }

  private static String fill(Arguments arguments) {
    String fill = arguments.text(1, " ");
    if (Texts.length(fill) != 1) {
      throw PythonError.type("the fill must be one character");
    }
    return fill;
  }
}
