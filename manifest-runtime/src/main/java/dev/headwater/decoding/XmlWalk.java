package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.http.Spool;
import dev.headwater.value.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** One pass over XML, which builds values in the shape that Python's xmltodict gives them. */
final class XmlWalk {
  static final int MAX_ITEMS_IN_VIEW = 1000;
  private static final int MAX_DEPTH = 200;

  private final Spool utf8;
  private long elementsSeen;

  XmlWalk(Spool utf8) {
    this.utf8 = utf8;
  }

  /**
   * The whole document, which is empty if the text is blank.
   *
   * @param longestList a longer list is left in the spool until one of its items is asked for
   */
  Map<String, @Nullable Object> document(int longestList) throws IOException {
    Map<String, @Nullable Object> document = new LinkedHashMap<>();
    walk("", xml -> document.put(nameOf(xml), element(xml, 1, longestList)));
    return document;
  }

  /** Passes on each element at a path of names, and keeps nothing else. */
  void elements(List<String> path, Consumer<@Nullable Object> sink) throws IOException {
    walk(path.get(0), xml -> descend(xml, path, 0, sink));
  }

  private void descend(
      XMLStreamReader xml, List<String> path, int depth, Consumer<@Nullable Object> sink)
      throws XMLStreamException, IOException {
    boolean matches = depth < path.size() && nameOf(xml).equals(path.get(depth));
    if (matches && depth == path.size() - 1) {
      sink.accept(element(xml, depth + 1, Integer.MAX_VALUE));
      return;
    }
    checkDepth(depth);
    for (int event = next(xml); event != XMLStreamConstants.END_ELEMENT; event = next(xml)) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        descend(xml, matches ? path : List.of(), depth + 1, sink);
      }
    }
  }

  private @Nullable Object element(XMLStreamReader xml, int depth, int longestList)
      throws XMLStreamException, IOException {
    checkDepth(depth);
    long ordinal = elementsSeen;
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      fields.put(
          "@" + qualified(xml.getAttributePrefix(i), xml.getAttributeLocalName(i)),
          xml.getAttributeValue(i));
    }
    StringBuilder text = new StringBuilder();
    for (int event = next(xml); event != XMLStreamConstants.END_ELEMENT; event = next(xml)) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        String name = nameOf(xml);
        Object child = element(xml, depth + 1, longestList);
        List<@Nullable Object> siblings = Values.asList(fields.get(name));
        if (siblings instanceof LongList unkept) {
          unkept.size++;
        } else if (siblings != null && siblings.size() >= longestList) {
          fields.put(name, new LongList(ordinal, name, siblings.size() + 1));
        } else if (siblings != null) {
          siblings.add(child);
        } else if (fields.containsKey(name)) {
          fields.put(name, new ArrayList<@Nullable Object>(Arrays.asList(fields.get(name), child)));
        } else {
          fields.put(name, child);
        }
      } else if (event == XMLStreamConstants.CDATA || xml.isCharacters()) {
        text.append(text.isEmpty() ? xml.getText().stripLeading() : xml.getText());
      }
    }
    String content = text.toString().strip();
    if (fields.isEmpty()) {
      return content.isEmpty() ? null : content;
    } else if (!content.isEmpty()) {
      fields.put("#text", content);
    }
    return fields;
  }

  private void walk(String expectedRoot, Visit root) throws IOException {
    XmlDoctype prolog = new XmlDoctype(utf8);
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(prolog.openDocument(), UTF_8))) {
      if (!skipBlanks(text)) {
        return;
      }
      XMLStreamReader xml = factory().createXMLStreamReader(text);
      while (xml.hasNext()) {
        int event = next(xml);
        if (event == XMLStreamConstants.DTD && !prolog.hasDoctype()) {
          throw new IOException(
              "the XML's DOCTYPE is not within its first " + XmlDoctype.MAX_OFFSET + " bytes");
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          if (nameOf(xml).equalsIgnoreCase("html") && !expectedRoot.equalsIgnoreCase("html")) {
            throw new IOException("it is an HTML page, not the XML expected");
          }
          root.visit(xml);
        }
      }
    } catch (XMLStreamException malformed) {
      String reason = String.valueOf(malformed.getMessage()).replaceFirst("(?s).*?Message: ", "");
      String line =
          malformed.getLocation() == null
              ? ""
              : " at line " + malformed.getLocation().getLineNumber();
      throw new IOException("the XML is malformed" + line + " (" + reason + ")", malformed);
    }
  }

  private int next(XMLStreamReader xml) throws XMLStreamException, IOException {
    int event = xml.next();
    if (event == XMLStreamConstants.ENTITY_REFERENCE) {
      throw new IOException(
          "the XML uses the entity &" + xml.getLocalName() + ";, and entities are not expanded");
    } else if (event == XMLStreamConstants.START_ELEMENT) {
      elementsSeen++;
    }
    return event;
  }

  private static boolean skipBlanks(BufferedReader text) throws IOException {
    int first;
    do {
      text.mark(1);
      first = text.read();
    } while (Character.isWhitespace(first));
    text.reset();
    return first >= 0;
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // With no DTD, all that these limits would count is the &amp; and &lt; of a large export.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    return factory;
  }

  private static void checkDepth(int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException("the XML is nested more than " + MAX_DEPTH + " levels deep");
    }
  }

  private static String nameOf(XMLStreamReader xml) {
    return qualified(xml.getPrefix(), xml.getLocalName());
  }

  private static String qualified(@Nullable String prefix, String name) {
    return prefix == null || prefix.isEmpty() ? name : prefix + ":" + name;
  }

  private interface Visit {
    void visit(XMLStreamReader xml) throws XMLStreamException, IOException;
  }

  /** The children of one name under the nth element of a document, which are read on first use. */
  private final class LongList extends AbstractList<@Nullable Object> {
    private final long parent;
    private final String name;
    private final List<@Nullable Object> items = new ArrayList<>();
    private int size;

    LongList(long parent, String name, int size) {
      this.parent = parent;
      this.name = name;
      this.size = size;
    }

    @Override
    public @Nullable Object get(int index) {
      if (items.isEmpty()) {
        XmlWalk again = new XmlWalk(utf8);
        Uncheck.run(() -> again.walk("", xml -> load(again, xml)));
      }
      return items.get(index);
    }

    private void load(XmlWalk again, XMLStreamReader xml) throws XMLStreamException, IOException {
      while (again.elementsSeen < parent) {
        again.next(xml);
      }
      Object element = again.element(xml, 1, Integer.MAX_VALUE);
      items.addAll(Values.listOrEmpty(Values.objectOrEmpty(element).get(name)));
      while (xml.hasNext()) {
        xml.next();
      }
    }

    @Override
    public int size() {
      return size;
    }
  }
}
