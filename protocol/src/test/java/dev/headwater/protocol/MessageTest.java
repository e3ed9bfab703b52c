package dev.headwater.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.Message.UnknownMessage;
import dev.headwater.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTest {
  private static final StreamId ITEMS = StreamId.of("items");

  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final MessageWriter writer = new MessageWriter(output);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'RECORD','record':{'stream':'é','data':{'a':1.10,'b':123456789012345678901234},'emitted_at':7}}",
        "{'type':'RECORD','record':{'stream':'s','namespace':'n','data':{},'emitted_at':7,'meta':{'changes':[]}}}",
        "{'type':'STATE','state':{'type':'STREAM','stream':{'stream_descriptor':{'name':'s'},'stream_state':{'at':1.50}},'sourceStats':{'recordCount':2}}}",
        "{'type':'STATE','state':{'type':'GLOBAL','global':{'shared_state':{'lsn':1},'stream_states':[{'stream_descriptor':{'name':'s','namespace':'n'},'stream_state':null}]},'id':4,'sourceStats':{'recordCount':0}}}",
        "{'type':'STATE','state':{'type':'LEGACY','data':{'s':5},'sourceStats':{'recordCount':0}}}",
        "{'type':'LOG','log':{'level':'FATAL','message':'no','stack_trace':'at x'}}",
        "{'type':'TRACE','trace':{'type':'ERROR','emitted_at':7,'error':{'message':'no','internal_message':'why','failure_type':'config_error','stack_trace':'at x','stream_descriptor':{'name':'s'}}}}",
        "{'type':'TRACE','trace':{'type':'STREAM_STATUS','emitted_at':7,'stream_status':{'stream_descriptor':{'name':'s'},'status':'COMPLETE'}}}",
        "{'type':'TRACE','trace':{'type':'ESTIMATE','emitted_at':7,'estimate':{'name':'s','type':'STREAM','row_estimate':9,'byte_estimate':0}}}",
        "{'type':'CONTROL','control':{'type':'CONNECTOR_CONFIG','emitted_at':7,'connectorConfig':{'config':{'a':'b'}}}}",
        "{'type':'SPEC','spec':{'connectionSpecification':{},'documentationUrl':'u','advanced_auth':{}}}",
        "{'type':'CATALOG','catalog':{'streams':[{'name':'s','unheard_of':[1.0]}]}}",
        "{'type':'CONNECTION_STATUS','connectionStatus':{'status':'SUCCEEDED'}}",
        "{'type':'CONNECTION_STATUS','connectionStatus':{'status':'FAILED','message':'no'}}"
      })
  void aMessageIsWrittenAsItWasRead(String text) throws IOException {
    String line = text.replace('\'', '"');
    Message message = read(line);

    int length = writer.write(message);
    writer.flush();

    assertThat(message).isNotInstanceOf(UnknownMessage.class);
    assertThat(output.toString(UTF_8)).isEqualTo(line + "\n");
    assertThat(length).isEqualTo(line.getBytes(UTF_8).length);
    assertThat(Json.print(MessageWriter.toJson(message))).isEqualTo(line);
  }

  @Test
  void otherObjectsAreUnknownMessagesAndOtherLinesAreNone() {
    assertThat(read("{'type':'TRACE','trace':{'type':'ANALYTICS'}}"))
        .isInstanceOf(UnknownMessage.class);
    assertThat(read("{'hello':1}")).isInstanceOf(UnknownMessage.class);
    assertThat(read("Starting up")).isNull();
    assertThat(read("[1]")).isNull();
    assertThat(read("{'type':'LOG'} and more")).isNull();
  }

  @Test
  void aStateWithoutATypeIsKnownByItsContent() {
    assertThat(read("{'type':'STATE','state':{'data':{'s':5}}}"))
        .isEqualTo(
            new StateMessage(
                new Checkpoint(Checkpoint.Kind.LEGACY, Map.of("s", 5L), Map.of()), null, 0));
  }

  @Test
  void aRecordOrAStateThatCannotBeUnderstoodIsRefused() {
    assertThatThrownBy(() -> read("{'type':'RECORD','record':{'stream':'s','data':[]}}"))
        .hasMessage("the source sent a record of s whose data is not an object");
    assertThatThrownBy(() -> read("{'type':'STATE','state':{'type':'GLOBAL'}}"))
        .hasMessage("a STATE of the type GLOBAL holds no such state");
  }

  @Test
  void recordsWaitForTheNextOtherMessage() throws IOException {
    writer.write(new RecordMessage(ITEMS, Map.of(), 0, Map.of()));
    assertThat(output.size()).isZero();

    writer.write(new StateMessage(Checkpoint.of(ITEMS, Map.of()), null, 1));
    assertThat(output.toString(UTF_8).lines()).hasSize(2);
  }

  @Test
  void aRecordThatCannotBeWrittenLeavesNoPart() throws IOException {
    Map<String, Object> deep = Map.of();
    for (int level = 0; level < 1001; level++) {
      deep = Map.of("in", deep);
    }
    Message unwritable = new RecordMessage(ITEMS, deep, 0, Map.of());

    assertThatThrownBy(() -> writer.write(unwritable))
        .hasMessage("a message cannot be written as JSON: it nests deeper than 1000 levels");
    assertThat(writer.holdsRecords()).isFalse();
  }

  @Test
  void rateLimitIsAReasonForRunning() throws IOException {
    writer.write(new StatusTrace(ITEMS, Status.RATE_LIMITED, 0));

    assertThat(output.toString(UTF_8).replace('"', '\''))
        .contains("'status':'RUNNING','reasons':[{'type':'RATE_LIMITED'}]");
  }

  @Test
  void halfASurrogatePairStaysValidUtf8() throws IOException {
    Message log = new LogMessage(Message.Level.INFO, "a\uD83Db\uDE00", "");

    writer.write(log);

    assertThat(read(UTF_8.newDecoder().decode(ByteBuffer.wrap(output.toByteArray())).toString()))
        .isEqualTo(log);
  }

  private static Message read(String line) {
    return MessageReader.read(line.replace('\'', '"').getBytes(UTF_8), "source");
  }
}
