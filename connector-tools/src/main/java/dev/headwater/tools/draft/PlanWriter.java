package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.RecordSource.Format;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.value.Python;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan into a stream that holds the user's request. Probes and proposals both come here.
 */
final class PlanWriter {
  private PlanWriter() {}

  static void write(Plan plan, ManifestDraft manifest, StreamDraft stream) {
    writeRecords(plan.records(), stream);
    stream.primaryKey = plan.primaryKey();
    RequestEdits request = new RequestEdits(stream);
    plan.settings().forEach(request::set);
    new CursorWriter(manifest, stream, request).write(plan.cursor());

    Paging paging = plan.paging();
    Slot start = startOf(plan.cursor());
    boolean sharesSlot = start != null && start.equals(paging.target());
    stream.paginator = new PaginatorWriter(paging, request, sharesSlot).write();
    stream.cursorOnFirstPageOnly =
        start != null
            && (paging.refusesFilters()
                || paging.firstPageOnly().contains(start.name())
                || (sharesSlot && plan.cursor() instanceof Cursor.Time));
    request.finish(paging.firstPageOnly());
    boolean pagesInBody = isInBody(paging.target());
    if (!isInBody(start) && !(pagesInBody && paging.step() instanceof Paging.Counter)) {
      request.keepEmptyBody(pagesInBody);
    }
  }

  private static boolean isInBody(@Nullable Slot slot) {
    return slot != null && slot.place() == Slot.Place.JSON;
  }

  private static @Nullable Slot startOf(Cursor cursor) {
    if (cursor instanceof Cursor.Time time) {
      return time.filter() == null ? null : time.filter().slot();
    }
    return cursor instanceof Cursor.SyncToken token ? token.target() : null;
  }

  private static void writeRecords(RecordSource records, StreamDraft stream) {
    stream.decoder =
        switch (records.format()) {
          case JSON -> null;
          case JSON_LINES -> ofType("JsonlDecoder");
          case CSV -> ofType("CsvDecoder");
          case XML -> ofType("XmlDecoder");
        };
    String type =
        switch (records.shape()) {
          case OBJECT, LIST -> "DpathExtractor";
          case SCALARS -> "ScalarExtractor";
          case MAP -> "MapExtractor";
          case TABLE -> "TableExtractor";
        };
    stream.extractor = ofType(type).with("field_path", pathOf(records.path()));
    YamlObject owner =
        records.format() == Format.CSV && stream.decoder != null
            ? stream.decoder
            : stream.extractor;
    records
        .options()
        .forEach(
            (name, value) ->
                owner.put(name, name.endsWith("_path") ? pathOf((List<?>) value) : value));
  }

  /** A key that spells a number needs quotes, or it would be a list index. */
  private static List<Object> pathOf(List<?> steps) {
    return steps.stream()
        .<Object>map(
            step ->
                step instanceof String key
                    ? YamlWriter.literal(key.matches("-?\\d+") ? Python.repr(key) : key)
                    : step)
        .toList();
  }
}
