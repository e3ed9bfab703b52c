package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.UnsupportedComponent;
import dev.headwater.run.Context;
import dev.headwater.run.Context.SelectedStreams;
import dev.headwater.run.Selection;
import dev.headwater.slicing.ParentStream;
import dev.headwater.state.InvalidState;
import dev.headwater.streams.OpenStream;
import dev.headwater.streams.Stream;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The selected streams, bound and opened, so that bad input shows before the first request.
 *
 * @param unknown why each catalog stream that the manifest lacks is not read
 */
record ReadPlan(
    List<Entry> entries, Map<String, String> unknown, Map<String, Failure> unsupported) {
  /**
   * A stream to read.
   *
   * @param groups those that it or any stream above it belongs to
   */
  record Entry(
      String name, OpenStream stream, Map<String, @Nullable Object> saved, Set<String> groups) {}

  static ReadPlan of(Manifest manifest, ManifestStreams streams, ReadRequest request) {
    Map<String, String> unknown = new LinkedHashMap<>();
    Map<String, Selection> selections = select(streams, request, unknown);
    Map<String, Failure> unsupported = new LinkedHashMap<>();
    List<Stream> bound = new ArrayList<>();
    Set<String> parents = new HashSet<>();
    for (String name : selections.keySet()) {
      try {
        Stream stream = streams.require(name, null);
        bound.add(stream);
        parents.addAll(ancestorsOf(stream));
      } catch (UnsupportedComponent refused) {
        unsupported.put(name, refused);
      }
    }
    Context reading = streams.context().withSelected(new SelectedStreams(selections, parents));
    List<Entry> entries = new ArrayList<>();
    for (Stream stream : bound) {
      Node state = request.states().get(stream.name());
      entries.add(
          new Entry(
              stream.name(),
              open(stream, state, reading),
              valueOf(state),
              groupsOf(stream, manifest.streamGroups())));
    }
    return new ReadPlan(entries, unknown, unsupported);
  }

  private static Map<String, Selection> select(
      ManifestStreams streams, ReadRequest request, Map<String, String> unknown) {
    ReadRequest.Catalog catalog = request.catalog();
    Map<String, Selection> selections = new LinkedHashMap<>();
    for (Selection selection :
        catalog == null
            ? streams.names().stream().map(name -> new Selection(name, List.of(), null)).toList()
            : catalog.streams()) {
      if (request.only().isEmpty() || request.only().contains(selection.name())) {
        if (streams.names().contains(selection.name())) {
          selections.put(selection.name(), selection);
        } else {
          unknown.put(selection.name(), streams.describeUnknown(selection.name()));
        }
      }
    }
    for (String name : request.only()) {
      if (!streams.names().contains(name)) {
        throw Failure.config(null, streams.describeUnknown(name));
      } else if (catalog != null && !selections.containsKey(name)) {
        throw Failure.config(
            catalog.location(), "the catalog does not select the stream \"" + name + "\"");
      }
    }
    if (catalog != null && selections.isEmpty() && !unknown.isEmpty()) {
      throw Failure.config(
          catalog.location(),
          "none of the catalog's streams exists: " + unknown.values().iterator().next());
    }
    return selections;
  }

  private static OpenStream open(Stream stream, @Nullable Node state, Context context) {
    try {
      Context own = context.forStream(stream.name());
      context.run().listener().planned(stream.name(), stream.keyPaths(), stream.cursorField(own));
      return stream.open(own, valueOf(state));
    } catch (InvalidState invalid) {
      throw Failure.config(
          state == null ? null : state.location(),
          "the state of " + stream.name() + " cannot be used: " + invalid.reason());
    }
  }

  private static Map<String, @Nullable Object> valueOf(@Nullable Node state) {
    return state == null ? Map.of() : Values.objectOrEmpty(state.value());
  }

  private static Set<String> ancestorsOf(ParentStream stream) {
    Set<String> names = new HashSet<>();
    for (ParentStream parent : stream.parents()) {
      names.add(parent.name());
      names.addAll(ancestorsOf(parent));
    }
    return names;
  }

  private static Set<String> groupsOf(Stream stream, Map<String, StreamGroup> declared) {
    Set<String> groups = new TreeSet<>();
    Set<String> ancestors = ancestorsOf(stream);
    declared.forEach(
        (name, group) -> {
          boolean own = group.contains(stream.name());
          boolean inherited = ancestors.stream().anyMatch(group::contains);
          if (own && inherited) {
            throw Failure.config(
                group.streams().get(0).location(),
                "%s is read together with its parent, so the two cannot both be in the group \"%s\""
                    .formatted(stream.name(), name));
          } else if (own || inherited) {
            groups.add(name);
          }
        });
    return groups;
  }
}
