package dev.headwater.document;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns JSON into nodes. Its errors quote none of the text, which may be a secret. */
record JsonReader(JsonParser parser, String file, int firstLine, DocumentChecks checks) {
  private static final String CURLY_QUOTES = "“”‘’„";

  static Node read(String text, String file, int firstLine, DocumentChecks checks) {
    try (JsonParser parser = Json.FACTORY.createParser(text)) {
      JsonReader reader = new JsonReader(parser, file, firstLine, checks);
      try {
        parser.nextToken();
        Node root = reader.node(0);
        Json.requireEnd(parser);
        return root;
      } catch (JsonProcessingException malformed) {
        JsonLocation at = requireNonNullElse(malformed.getLocation(), parser.currentLocation());
        throw Failure.config(
            reader.locate(at), "not valid JSON: " + cause(malformed, text, at.getCharOffset()));
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private Node node(int depth) throws IOException {
    Location location = locate(parser.currentTokenLocation());
    checks.count(1, depth, location);
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Node> entries = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        Location at = locate(parser.currentTokenLocation());
        parser.nextToken();
        Node replaced = entries.put(key, node(depth + 1));
        if (replaced != null) {
          checks.duplicate(key, at, replaced.location());
        }
      }
      return new Node.Mapping(entries, location);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(node(depth + 1));
      }
      return new Node.Sequence(items, location);
    }
    return new Node.Scalar(Json.read(parser), location);
  }

  private Location locate(JsonLocation at) {
    return new Location(file, firstLine - 1 + at.getLineNr(), Math.max(1, at.getColumnNr()));
  }

  private static String cause(JsonProcessingException malformed, String text, long offset) {
    String message = malformed.getOriginalMessage();
    int at = (int) Math.max(0, Math.min(offset, text.length()));
    String before = text.substring(0, at).stripTrailing();
    char found = at < text.length() ? text.charAt(at) : ' ';
    if (malformed instanceof JsonEOFException || message.contains("end-of-input")) {
      return "the text ends too early; a closing quote or bracket is missing";
    } else if (CURLY_QUOTES.indexOf(found) >= 0
        || (at > 0 && CURLY_QUOTES.indexOf(text.charAt(at - 1)) >= 0)) {
      return "this is a curly quote; use straight double quotes (\")";
    } else if (found == '\'') {
      return "this is a single quote; use double quotes (\")";
    } else if ((found == '}' || found == ']') && before.endsWith(",")) {
      return "there is a trailing comma before this bracket; remove it";
    } else if (found == '/' || found == '#') {
      return "JSON has no comments; remove this one";
    } else if (message.contains("expecting comma")) {
      return "a comma or a closing bracket is missing before this";
    } else if (message.contains("expecting a colon")) {
      return "a colon is missing before this";
    } else if (message.contains("to start field name")) {
      return "a key in double quotes is expected here";
    } else if (message.contains("character escape")) {
      return "a backslash in text must be written twice";
    } else if (message.contains("Illegal unquoted character")) {
      return "text cannot hold a line break or a tab; close its quote, or write \\n or \\t";
    } else if (message.startsWith("More text")) {
      return "more text follows the end of the value";
    }
    return "expected text in double quotes, a number, true, false, null, a list or an object";
  }
}
