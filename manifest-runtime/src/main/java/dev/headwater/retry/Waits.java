package dev.headwater.retry;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.http.ResetTimes;
import dev.headwater.http.Response;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The parts that backoff strategies have in common. */
final class Waits {
  static final String JITTER = "Adds a random wait of up to twice this many seconds.";
  static final String REGEX = "Takes only the start of the header that this pattern matches.";
  static final String MAXIMUM = "Fails the stream rather than wait this many seconds or more.";

  private Waits() {}

  static double jittered(double seconds, double range) {
    return range <= 0 ? seconds : seconds + ThreadLocalRandom.current().nextDouble(2 * range);
  }

  /** The part of a header that the pattern picks, or all of it. Null if it is absent. */
  static @Nullable String textIn(Response response, Template header, Template regex, Scope scope) {
    String text = response.header(header.text(scope));
    if (text == null) {
      return null;
    }
    try {
      Matcher start = Pattern.compile(regex.text(scope)).matcher(text);
      return !regex.source().isEmpty() && start.lookingAt() ? start.group() : text;
    } catch (PatternSyntaxException malformed) {
      throw Failure.config(regex.location(), "not a valid pattern: " + malformed.getDescription());
    }
  }

  /** The seconds that a header asks for, or 0 if it gives none. */
  static double delayIn(@Nullable String header, Response response, Context context) {
    return requireNonNullElse(
        ResetTimes.delay(header, response, context.run().now().toInstant()), 0.0);
  }

  /** A wait that the API asked for, with a second added since APIs round theirs down. */
  static double asked(double seconds, @Nullable NumberTemplate maximum, Scope scope) {
    if (seconds <= 0) {
      return 0;
    }
    if (maximum != null && seconds >= maximum.number(scope)) {
      throw new Failure(
          Failure.Kind.TRANSIENT_ERROR,
          maximum.template().location(),
          "the API asks to wait "
              + Math.round(seconds)
              + " s, which max_waiting_time_in_seconds does not allow");
    }
    return seconds + 1;
  }
}
