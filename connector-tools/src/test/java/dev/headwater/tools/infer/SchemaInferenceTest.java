package dev.headwater.tools.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaInferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      [1, null]                                 | {'type':['integer','null']}
      [9007199254740992]                        | {'type':['integer','null']}
      [1, -9007199254740993]                    | {'type':['integer','null'],'airbyte_type':'big_integer'}
      [1, 0.1, 74.00]                           | {'type':['number','null']}
      [0.12345678901234567890]                  | {'type':['number','null'],'airbyte_type':'big_number'}
      [0.5, 7310000000000005390]                | {'type':['number','null'],'airbyte_type':'big_number'}
      ['2024-02-29']                            | {'type':['string','null'],'format':'date'}
      ['2023-02-29']                            | {'type':['string','null']}
      ['2024-01-01T00:00:00.5+02:00']           | {'type':['string','null'],'format':'date-time','airbyte_type':'timestamp_with_timezone'}
      ['2024-01-01T00:00:00.123456789Z']        | {'type':['string','null'],'format':'date-time','airbyte_type':'timestamp_with_timezone'}
          ['2024-1-1']                              | {'type':['string','null']}
          ['2024-01-01 00:00:00']                   | {'type':['string','null'],'format':'date-time','airbyte_type':'timestamp_without_timezone'}
      ['2024-01-01T00:00:00Z', 'soon']          | {'type':['string','null']}
      [true, 'yes']                             | {'type':['boolean','string','null']}
      [null]                                    | {}
      [[], [1]]                                 | {'type':['array','null'],'items':{'type':['integer','null']}}
      [{'a': 1}, {'b': null}]                   | {'type':['object','null'],'properties':{'a':{'type':['integer','null']},'b':{}}}
      """)
  void aFieldsSchemaFitsAllItsValues(String values, String expected) throws IOException {
    SchemaInference inference = new SchemaInference();

    Values.listOrEmpty(Json.parse(values.replace('\'', '"')))
        .forEach(value -> inference.add(Values.objectOf("field", value)));

    assertThat(Json.print(inference.schema()).replace('"', '\''))
        .isEqualTo(
            "{'type':'object','additionalProperties':true,'properties':{'field':"
                + expected
                + "}}");
  }
}
