package dev.headwater.tools.draft.probe;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the name of a field or a parameter suggests. An underscore in a pattern ends a word. */
enum Names {
  NEXT("next|continu|_after_|resume|_end_cursor|following"),
  TOKEN("cursor|token|marker|bookmark|scroll|_seq|_page_info_$|_last_|checkpoint|position"),
  BACKWARDS("prev|_first_|_self_|_start_cursor|_before_|_current_"),
  /** Changes with every response, and says nothing of the list. */
  VOLATILE(
      "request|trace|_ray_|etag|cookie|_rate|correlation|_took_|elapsed|runtime|duration|nonce"
          + "|_date_|expire|_content_|csrf|xsrf|_cache|_via_|_amz|timing|_server|_modified_$"),
  /** A header of HTTP itself, or of the servers and proxies in between. */
  STANDARD_HEADER(
      "^_(keep_alive|connection|vary|allow|age|location|pragma|alt_svc|nel|report_to|transfer_encoding|accept|access_control|cf|strict_transport)_"
          + "|_(policy|options|powered_by|served_by|protection|version)_$"),
  PAGE("(?<!_per)_page_?(number|num|no|index)?_$|_p_$|_pg_$"),
  OFFSET("offset_$|skip_$|_start_?(at|index|position|row|record)?_$|_from_$"),
  SIZE("limit|size|_per_?page|_count_$|_max_?(?!id)|_top_$|_take_$|_first_$|_rows_$|_num_$|_n_$"),
  TOTAL("total|_pages_|remaining|pending"),
  MORE("_more|has_?more|has_?next|truncated|_next_$"),
  LAST("_(is_?)?last_(page_)?$|_done_$|_end_of_|_finished_$|_eof_$"),
  CHANGE("updat|modif|(?<!ex)chang|edited|_mtime"),
  CREATION("creat|insert|_added|_ctime"),
  TIME("_at_$|_on_$|time|date|stamp|_ts_$|created|updated|modified"),
  UPPER_BOUND("_(until|to|end|before|max|lte?|le|latest)_|_(to|end|max)(date|time)"),
  SYNC("_changes?_|_sync|delta|_seq_|_sequence_"),
  DELETED("^_(is_)?(deleted|removed)_$"),
  /** A list whose rows never change. */
  LOG(
      "_(events?|logs?|audits?|histor(y|ies)|activit(y|ies)|changes|changelogs?|clicks|opens|bounces|views|visits|trails?)_"),
  /** A list of things that happened, each at one time. */
  HAPPENINGS(
      "_(messages|transactions|readings|measurements|metrics|samples|trades|calls|timeline|stream|feed|ledgers?|journal|entries)_"),
  /** The time at which something happened, and not that at which a record was made. */
  MOMENT("_(timestamp|ts|occurred|happened|logged)_|^_time_$"),
  /** The field of a log's row that says what happened. */
  DEED("^_(event|action)_((type|name)_)?$"),
  /** A field that changes in a record's life. */
  STATUS("_(status|state|stage)_$");

  private final Pattern pattern;

  Names(String pattern) {
    this.pattern = Pattern.compile(pattern);
  }

  boolean fits(String name) {
    return pattern.matcher("_" + snakeCase(name) + "_").find();
  }

  static List<String> words(String name) {
    String spaced = name.replaceAll("([a-z0-9])([A-Z])", "$1 $2").toLowerCase(Locale.ROOT);
    return List.of(StringUtils.split(spaced.replaceAll("[^\\p{L}0-9]+", " ")));
  }

  static String snakeCase(String name) {
    return String.join("_", words(name));
  }

  /** The names as the API's others suggest, and then in both common styles, since APIs mix them. */
  static List<String> spelled(List<String> names, Collection<String> others) {
    return Stream.of(others, List.<String>of())
        .flatMap(style -> names.stream().flatMap(name -> spellings(name, style).stream()))
        .distinct()
        .toList();
  }

  /** The name in each of the styles that an API's other names show, or in both common ones. */
  static Set<String> spellings(String name, Collection<String> others) {
    List<String> words = words(name);
    String pascal = words.stream().map(StringUtils::capitalize).collect(Collectors.joining());
    List<String> spellings = new ArrayList<>();
    if (others.stream().anyMatch(other -> other.matches("[a-z]+(-[a-z]+)+"))) {
      spellings.add(String.join("-", words));
    }
    if (others.stream().anyMatch(other -> other.matches("([A-Z][a-z]+)+"))) {
      spellings.add(pascal);
    }
    boolean camel = others.stream().anyMatch(other -> other.matches("[a-z]+[A-Z]\\w*"));
    boolean snake = others.stream().anyMatch(other -> other.matches("[a-z]+_\\w+"));
    if (snake || !camel) {
      spellings.add(String.join("_", words));
    }
    if (camel || !snake) {
      spellings.add(StringUtils.uncapitalize(pascal));
    }
    return new LinkedHashSet<>(spellings);
  }
}
