package dev.headwater.state;

import dev.headwater.run.Context;
import dev.headwater.run.Selection;
import dev.headwater.template.Template;

/** A cursor that follows a field of the records. */
interface FieldSync extends IncrementalSync {
  String CATALOG_FIELD = "Whether the catalog may name another cursor field.";

  Template cursorField();

  /** The field in use: the catalog's if it may choose, or else the manifest's. */
  @Override
  default String fieldName(Context context) {
    Selection selection = context.selection();
    if (allowCatalogDefinedCursorField() && selection != null) {
      String chosen = String.join(".", selection.cursorField());
      if (!chosen.isEmpty()) {
        return chosen;
      }
    }
    return cursorField().text(context.scope());
  }
}
