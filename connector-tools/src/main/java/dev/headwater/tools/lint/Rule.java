package dev.headwater.tools.lint;

import java.util.Locale;

/** What lint looks for. The table in docs/lint.md is generated from this. */
public enum Rule {
  UNREADABLE(
      Severity.ERROR,
      "The file is missing, or is not valid YAML or JSON",
      "Nothing can be read",
      "Correct the file"),
  INVALID(
      Severity.ERROR,
      "A reference, type or value that the runtime refuses",
      "A read that meets this fails",
      "Correct it as the message says"),
  CUSTOM_CLASS(
      Severity.WARNING,
      "A custom class that neither components.py nor a plug-in supplies",
      "The streams that use it fail",
      "Correct the name, or define the class in components.py or a plug-in"),
  DUPLICATE(
      Severity.WARNING,
      "A key written twice, or two streams of one name",
      "The later one silently replaces the earlier",
      "Remove or rename one"),
  UNKNOWN_FIELD(
      Severity.WARNING,
      "A misspelt or misplaced field",
      "Whatever it was meant to set has its default",
      "Correct, move or remove it"),
  UNUSED_DEFINITION(
      Severity.NOTE,
      "A definition or schema that nothing refers to",
      "An edit to it changes no stream",
      "Refer to it or remove it"),

  BROKEN_TEMPLATE(
      Severity.ERROR,
      "A template that does not parse, or names an unknown filter",
      "The stream fails when it reaches the template",
      "Correct the template"),
  UNKNOWN_VARIABLE(
      Severity.ERROR,
      "A variable or macro that the field does not have",
      "The stream fails when it reaches the template",
      "Use one that the field has"),
  UNKNOWN_CONFIG_KEY(
      Severity.WARNING,
      "A config key that the spec does not declare",
      "Users are never asked for the value, so it is missing where it is used",
      "Correct the key, or declare it in the spec"),
  UNKNOWN_SLICE_KEY(
      Severity.WARNING,
      "A key of the slice that no cursor or router sets",
      "It renders as nothing, so a filter or a parent's id is silently left out",
      "Use a key that the stream's cursor or router sets"),

  NO_LOOKBACK(
      Severity.WARNING,
      "A cursor with no lookback",
      "A row that the API lists after a newer one falls behind the saved cursor and is never read",
      "Set lookback_window to the longest that a row can take to appear"),
  LOOKBACK_WITHOUT_KEY(
      Severity.WARNING,
      "A lookback in a stream with no primary key",
      "The rows that each sync reads again cannot be deduplicated",
      "Set primary_key"),
  DELETION_NOT_APPLIED(
      Severity.WARNING,
      "MarkDeleted in a stream with no primary key or no cursor",
      "Only a deduplicated stream loses rows, so deleted records arrive as rows with a mark",
      "Set primary_key and incremental_sync, or drop such records with a record_filter"),
  CREATION_CURSOR(
      Severity.WARNING,
      "A creation time as the cursor, unless the stream is a log of events",
      "A change to a row that is already synced is never read",
      "Use a field that moves on every update, or read the stream in full"),
  ZONELESS_FORMAT(
      Severity.WARNING,
      "A time of day sent without its zone",
      "An API that takes it for a zone west of UTC skips the hours between",
      "End datetime_format in Z or %z if the API allows it, set timezone, or look back a day"),
  COARSE_GRANULARITY(
      Severity.WARNING,
      "A granularity coarser than the datetime format",
      "Each window ends that long before the next begins, and the rows between them are never read",
      "Set cursor_granularity to the format's smallest unit"),
  FINE_GRANULARITY(
      Severity.WARNING,
      "A granularity finer than the datetime format",
      "The windows do not meet as they are sent, so the state stays in the first and each sync reads the rest again",
      "Set cursor_granularity to the format's smallest unit"),
  CURSOR_NOT_SENT(
      Severity.WARNING,
      "A cursor that reaches neither the request nor a filter",
      "It narrows nothing, so each sync and each window repeats the same rows",
      "Add start_time_option, use stream_interval, or set is_client_side_incremental"),
  UNUSED_DEPENDENCY(
      Severity.WARNING,
      "An incremental_dependency whose child or parent has no cursor",
      "Each sync reads the children of every parent again",
      "Give both streams an incremental_sync, or remove it"),

  PAGE_SIZE_NOT_SENT(
      Severity.WARNING,
      "A page size that ends paging but is never sent",
      "If the API's own pages are smaller, the first passes for the last and the rest is never read",
      "Add page_size_option, or remove page_size to read until an empty page"),
  PAGE_SIZE_MISMATCH(
      Severity.ERROR,
      "A page size larger than the one sent",
      "The first page passes for the last, and the rest is never read",
      "Make the two equal"),
  PAGE_SIZE_UNUSED(
      Severity.NOTE,
      "A page size that is smaller than the one sent, or has no effect",
      "No row is lost, but pages do not have this size",
      "Send it with page_size_option, or remove it"),
  PAGE_TOKEN_NOT_SENT(
      Severity.WARNING,
      "A page token that never reaches the request",
      "Every request asks for the first page, so the others are never read",
      "Add page_token_option, or remove the paginator if there is only one page"),
  FILTERED_STOP(
      Severity.WARNING,
      "Paging that reads the last record or the count of a filtered page",
      "Paging can stop at a page whose rows were filtered out, and the rest is never read",
      "Decide from response, which no filter changes"),
  MOVING_ROWS(
      Severity.WARNING,
      "Offsets or page numbers over rows that are filtered or sorted by their time of change",
      "An edit during a read pulls an untouched row onto a page that was already read, and the sync succeeds without it",
      "Page by a token or from the last row's key. Or send no end of the window, and sort by id or with the newest first"),
  UNORDERED_PAGES(
      Severity.NOTE,
      "Offsets or page numbers over the rows that changed since a time, in no stated order",
      "If the API lists the oldest change first, an edit during a read makes paging skip an untouched row",
      "Ask for an order by id or with the newest first, or page by a token"),
  SHARED_PARAMETER(
      Severity.WARNING,
      "A cursor and a page token that are sent under one name",
      "The request for the second page would need both values, so the stream fails there or the API picks one",
      "Rename one. If the token is to replace the cursor, send both by options and set ignore_stream_slicer_parameters_on_paginated_requests"),
  RETYPED_CONSTANT(
      Severity.WARNING,
      "A quoted number, True, False or None in a JSON body",
      "It does not stay text, and an API that compares it with text refuses it or finds no rows",
      "Put a second pair of quotes inside the first, as in \"'123'\", or remove the quotes if it is no text"),
  IGNORED_5XX(
      Severity.WARNING,
      "A server error or rate limit that is ignored",
      "An outage passes for an empty page, and the sync succeeds without those rows",
      "Let it be retried, and ignore only what means \"no data\""),

  NO_SCHEMA(
      Severity.WARNING,
      "A stream with no schema, or one with no properties",
      "Destinations make columns only for declared fields, and drop the rest",
      "Declare the fields in an InlineSchemaLoader"),
  KEY_NOT_IN_SCHEMA(
      Severity.WARNING,
      "A primary key that the schema lacks",
      "The destination has no column to deduplicate on, and refuses the stream or merges its rows",
      "Correct the key, or add it to the schema"),
  CURSOR_NOT_IN_SCHEMA(
      Severity.WARNING,
      "A cursor field that the schema lacks",
      "The destination cannot tell a row's newest version, and if records lack the field too, the state never moves",
      "Correct the field, or add it to the schema"),
  FLOAT_KEY(
      Severity.WARNING,
      "An id in the primary key typed as a floating number",
      "A destination that stores floats rounds ids above 2^53, and different rows become one",
      "Type it as integer or string"),
  FLOAT_ID(
      Severity.NOTE,
      "Another id typed as a floating number",
      "A destination that stores floats rounds ids above 2^53, and joins find the wrong row",
      "Type it as integer or string"),
  FLOAT_MONEY(
      Severity.NOTE,
      "Money typed as a floating number",
      "A destination that stores floats rounds the amounts, and sums drift",
      "Add airbyte_type: big_number, or use integer for minor units"),
  RETYPED_ID(
      Severity.NOTE,
      "A text id that a template copies without a type",
      "An id of digits comes out as a number, and no longer equals the text that it came from",
      "Set value_type: string"),

  LITERAL_SECRET(
      Severity.WARNING,
      "A credential written into the manifest",
      "Everyone who gets the manifest or its image has it, and logs do not mask it",
      "Revoke it, and take the new one from an input marked airbyte_secret"),
  UNMARKED_SECRET(
      Severity.WARNING,
      "A credential input that is not marked secret",
      "Its value is shown, stored and logged in the clear",
      "Set airbyte_secret: true"),

  STALE_IGNORE(
      Severity.NOTE,
      "A lint-ignore comment that silences nothing",
      "It hides no finding now, and may hide a new one later",
      "Correct or remove the comment"),

  PORTABLE_EXTENSION(
      Severity.ERROR,
      "A component that only Headwater has",
      "Airbyte's runtime refuses the manifest",
      "Use one of Airbyte's components"),
  PORTABLE_IGNORED(
      Severity.NOTE,
      "A field that only Headwater has",
      "Airbyte's runtime ignores it",
      "Do not depend on it there"),
  PORTABLE_REFUSED(
      Severity.ERROR,
      "A valid manifest that Airbyte's runtime cannot run",
      "The stream or the whole connector fails there",
      "Write it as the message says"),
  PORTABLE_DATA_LOSS(
      Severity.WARNING,
      "What Airbyte's runtime runs, but gets wrong",
      "Rows are lost or changed there, while the sync succeeds",
      "Write it as the message says");

  /** An error is certainly broken, a warning harms data if the API allows, and a note is advice. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Severity severity;
  private final String finds;
  private final String harm;
  private final String cure;

  Rule(Severity severity, String finds, String harm, String cure) {
    this.severity = severity;
    this.finds = finds;
    this.harm = harm;
    this.cure = cure;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Severity severity() {
    return severity;
  }

  /** What goes wrong for the data, and the fix, as two sentences. */
  public String advice() {
    return harm + ". " + cure + ".";
  }

  String finds() {
    return finds;
  }

  String harm() {
    return harm;
  }

  String cure() {
    return cure;
  }

  boolean needsPortable() {
    return name().startsWith("PORTABLE_");
  }
}
