package dev.headwater.custom.python;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.python.PythonObject;
import dev.headwater.records.Extractor;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@code RecordExtractor} of the CDK, which gets the whole response. */
record PythonExtractor(PythonObject object) implements Extractor {
  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    new ResponseCall(object, source).stream("pages.extract", sink);
  }

  @Override
  public Location location() {
    return object.location();
  }

  @Override
  public boolean isRepeatable() {
    return false;
  }

  @Override
  public Failure refuse(@Nullable Object stray) {
    return object.failure("gave " + Values.kindOf(stray) + " in place of a record");
  }
}
