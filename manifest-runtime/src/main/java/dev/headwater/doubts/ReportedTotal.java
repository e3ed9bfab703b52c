package dev.headwater.doubts;

import dev.headwater.doubts.ExpectedResponse.Paging;
import dev.headwater.doubts.ResponseMetadata.Fact;
import dev.headwater.value.Values;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How many records a response says that its slice has.
 *
 * @param label where it says so
 */
record ReportedTotal(String label, long records) {
  private static final Set<String> NAMES =
      Set.of(
          "total",
          "totalcount",
          "totalresults",
          "totalrecords",
          "totalitems",
          "totalentries",
          "totalelements",
          "totalrecordcount",
          "numfound",
          "odatacount",
          "contentrange");
  private static final Pattern COUNT = Pattern.compile("(?:(?!bytes).*/)?([0-9]{1,18})");

  static @Nullable ReportedTotal in(ResponseMetadata metadata, Paging paging) {
    for (Fact fact : metadata.facts(NAMES)) {
      // With no sign of paging about it, "total" is as likely to be a sum of money.
      if ((fact.amongPaging() || paging == Paging.COUNTED || !fact.name().equals("total"))
          && (Values.isInteger(fact.value()) || fact.value() instanceof String)) {
        Matcher count = COUNT.matcher(String.valueOf(fact.value()).strip());
        if (count.matches() && !metadata.holdsOneObject()) {
          return new ReportedTotal(fact.label(), Long.parseLong(count.group(1)));
        }
      }
    }
    return null;
  }
}
