package dev.headwater.state;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.Python;
import java.time.OffsetDateTime;

@Component("A datetime, kept between two bounds.")
record MinMaxDatetime(
    @Field(value = "The datetime.", shorthand = true) Template datetime,
    @Field(value = "The format of all three. By default the cursor's datetime_format.", orElse = "")
        String datetimeFormat,
    @Field(value = "The earliest that it may be.", orElse = "") Template minDatetime,
    @Field(value = "The latest that it may be.", orElse = "") Template maxDatetime) {
  /** A bound that names no zone keeps its time of day under the cursor's written offset. */
  OffsetDateTime resolve(DatetimeFormat cursorFormat, Scope scope) {
    DatetimeFormat format =
        datetimeFormat.isEmpty()
            ? cursorFormat
            : DatetimeFormat.of(datetimeFormat).on(cursorFormat.wallClock());
    OffsetDateTime time = parse(datetime, format, scope);
    if (!minDatetime.text(scope).isEmpty()) {
      time = Times.later(time, parse(minDatetime, format, scope));
    }
    if (!maxDatetime.text(scope).isEmpty()) {
      time = Times.earlier(time, parse(maxDatetime, format, scope));
    }
    return format.hasZone() ? time : CursorZone.of(cursorFormat).assumeBound(time);
  }

  private static OffsetDateTime parse(Template template, DatetimeFormat format, Scope scope) {
    String text = Python.str(template.value(scope));
    OffsetDateTime time = format.tryParseInstant(text);
    if (time == null) {
      throw Failure.config(
          template.location(),
          text.isEmpty()
              ? template.source() + " gives no datetime; is it missing from the config?"
              : "\"%s\" does not match the datetime format \"%s\""
                  .formatted(text, format.pattern()));
    }
    return time;
  }
}
