package dev.headwater.records;

import com.anyascii.AnyAscii;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.template.Scope;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Component("Spells the keys of each record, nested ones too, in ASCII snake_case.")
record KeysToSnakeCase(Location location) implements Transformation.OneByOne {
  private static final Pattern WORD = Pattern.compile("[A-Z]+[a-z]*|[a-z]+|[0-9]+");

  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    KeyRenaming.rename(record, KeysToSnakeCase::snakeCase, true, location, scope);
  }

  /** Other characters at either end, and a digit at the start, leave an underscore there. */
  private static String snakeCase(String key) {
    String ascii = AnyAscii.transliterate(key);
    Matcher word = WORD.matcher(ascii);
    StringBuilder name = new StringBuilder();
    int end = 0;
    while (word.find()) {
      if (word.start() > 0 || Character.isDigit(ascii.charAt(0))) {
        name.append('_');
      }
      name.append(word.group().toLowerCase(Locale.ROOT));
      end = word.end();
    }
    return end > 0 && end < ascii.length() ? name + "_" : name.toString();
  }
}
