package dev.headwater.decoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlEntitiesTest {
  @AutoClose final Workbench bench = new Workbench();

  private Result read(String prolog, String name) {
    bench.api.on("/items", Reply.status(200, prolog + "<data name=\"" + name + "\"/>"));
    return bench.retriever("decoder: {type: XmlDecoder}").read();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<?xml version='1.0'?><!DOCTYPE data SYSTEM \"données.dtd\">",
        "<!-- <!DOCTYPE x> -->\n<!DOCTYPE data PUBLIC '-//A//B'\n 'a.dtd' [<!ELEMENT data ANY>]>",
        "<!DOCTYPE data [<!ENTITY uuml 'ü'>]>"
      })
  void anEntityInAnAttributeFailsUnderAnyDoctype(String prolog) {
    assertThat(read(prolog, "M&#252;ller &amp; Co").succeeded().records())
        .containsExactly("{'@name':'Müller & Co'}");
    assertThat(read(prolog, "M&uuml;ller").errors())
        .singleElement()
        .asString()
        .contains("the XML is malformed", "\"uuml\"");
  }

  @Test
  void aLongCommentCannotHideTheDoctype() {
    String prolog = "<!--" + "x".repeat(70_000) + "--><!DOCTYPE data SYSTEM 'a.dtd'>";

    assertThat(read(prolog, "M&uuml;ller").errors())
        .singleElement()
        .asString()
        .contains("DOCTYPE is not within its first 65536 bytes");
  }
}
