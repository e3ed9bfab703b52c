package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonBinary;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonFormatter;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonStringFormatter;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import dev.headwater.value.Decimal;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MySQL's JSON, which a query gives as text and the binlog in its stored form. */
final class JsonValues {
  private static final int MAX_PLAIN_DIGITS = 65;

  private JsonValues() {}

  static @Nullable Object ofText(String text) {
    try {
      return withOneSpelling(Json.parse(text));
    } catch (JsonProcessingException tooDeep) {
      return text;
    }
  }

  static @Nullable Object ofStored(byte[] stored) {
    if (stored.length == 0) {
      return null;
    }
    JsonStringFormatter text =
        new JsonStringFormatter() {
          @Override
          public void value(double number) {
            // Only this one has two digits where the server prints one.
            value(
                Math.abs(number) == Double.MIN_VALUE
                    ? new BigDecimal(number, new MathContext(1))
                    : withFraction(new BigDecimal(NumberOutput.toString(number, true))));
          }
        };
    try {
      new Reader(new Utf8Input(stored)).parse(text);
    } catch (IOException damaged) {
      throw new UncheckedIOException(damaged);
    }
    return ofText(text.getString());
  }

  /** The text does not tell a double from a decimal, so both are spelled by their value alone. */
  private static @Nullable Object withOneSpelling(@Nullable Object value) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object != null) {
      object.replaceAll((name, member) -> withOneSpelling(member));
    } else if (value instanceof List<?> items) {
      List<@Nullable Object> spelled = new ArrayList<>();
      items.forEach(item -> spelled.add(withOneSpelling(item)));
      return spelled;
    } else if (value instanceof Decimal decimal) {
      BigDecimal number = decimal.exact().stripTrailingZeros();
      boolean isShort = Math.abs(number.scale()) <= MAX_PLAIN_DIGITS;
      return new Decimal(isShort ? withFraction(number).toPlainString() : number.toString());
    }
    return value;
  }

  private static BigDecimal withFraction(BigDecimal number) {
    return number.setScale(Math.max(1, number.scale()));
  }

  /** The library would read an object's keys in the platform's character set. */
  private static final class Utf8Input extends ByteArrayInputStream {
    Utf8Input(byte[] bytes) {
      super(bytes);
    }

    @Override
    public String readString(int length) throws IOException {
      return new String(read(length), UTF_8);
    }
  }

  /** Prints the SQL values that a document may hold as the server does. */
  private static final class Reader extends JsonBinary {
    private final Utf8Input input;

    Reader(Utf8Input input) {
      super(input);
      this.input = input;
    }

    @Override
    protected void parseOpaque(JsonFormatter text) throws IOException {
      int code = input.read();
      byte[] bytes = input.read(readVariableInt());
      ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      switch (requireNonNullElse(ColumnType.byCode(code), ColumnType.BLOB)) {
        case NEWDECIMAL -> text.value(Cell.decimal(value.get(), value.get(), value));
        case DATE -> text.value(Times.packedDate(value.getLong()));
        case TIME -> text.value(Times.packedTime(value.getLong(), 6));
        case DATETIME, TIMESTAMP -> text.value(Times.packedDateTime(value.getLong(), 6));
        case VAR_STRING -> text.value(new String(bytes, UTF_8));
        default -> {
          Base64.Encoder lines = Base64.getMimeEncoder(76, new byte[] {'\n'});
          text.value("base64:type" + code + ":" + lines.encodeToString(bytes));
        }
      }
    }
  }
}
