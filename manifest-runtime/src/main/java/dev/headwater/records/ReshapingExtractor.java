package dev.headwater.records;

import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.value.FieldPath;

/** Makes records of something at a path that is not a list of objects. */
interface ReshapingExtractor extends Extractor {
  TemplatePath fieldPath();

  @Override
  default FieldPath recordPath(Scope scope) {
    return fieldPath().resolve(scope);
  }

  @Override
  default boolean requiresPath() {
    return true;
  }
}
