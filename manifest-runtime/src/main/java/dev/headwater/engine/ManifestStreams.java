package dev.headwater.engine;

import dev.headwater.dynamic.DynamicDeclarativeStream;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.UnsupportedComponent;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.streams.Stream;
import dev.headwater.streams.StreamEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The streams that a manifest has under one config. Each is bound when it is asked for. */
final class ManifestStreams {
  private final Context context;
  private final Map<String, Deferred<? extends StreamEntry>> entries;
  private final List<GeneratedStream> generated = new ArrayList<>();
  private final Set<String> generators = new LinkedHashSet<>();
  private final Map<String, UnsupportedComponent> unsupported = new LinkedHashMap<>();

  /** Sends the requests that dynamic streams are made from. */
  ManifestStreams(Manifest manifest, Run run) {
    Context unthrottled = run.context();
    context = unthrottled.throttledBy(manifest.throttle(unthrottled));
    entries = new LinkedHashMap<>(StreamEntry.expand(manifest.streams(), context.scope()));
    Deferred<?> unnamed = entries.get("");
    if (unnamed != null) {
      throw Failure.config(unnamed.location(), "a stream needs a \"name\"");
    }
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < manifest.dynamicStreams().size(); i++) {
      Deferred<DynamicDeclarativeStream> declared = manifest.dynamicStreams().get(i);
      String generator =
          declared.peek("name").isEmpty() ? "dynamic_stream_" + i : declared.peek("name");
      generators.add(generator);
      try {
        DynamicDeclarativeStream dynamic = declared.bind();
        dynamic
            .generate(context, taken)
            .forEach(stream -> add(stream, generator, dynamic.useParentParameters()));
      } catch (UnsupportedComponent refused) {
        unsupported.put(generator, refused);
      }
    }
    if (entries.isEmpty() && !unsupported.isEmpty()) {
      throw unsupported.values().iterator().next();
    }
    unsupported.forEach(
        (name, refused) ->
            run.warnOnce(refused.getMessage() + "; the streams of " + name + " are left out"));
  }

  private void add(Deferred<Stream> stream, String generator, boolean outerParametersWin) {
    String name = stream.peek("name");
    Deferred<?> replaced = entries.put(name, stream);
    if (replaced != null) {
      context.warnOnce(
          "%s: %s generates a stream that is also named \"%s\", and replaces this one"
              .formatted(replaced.location(), generator, name));
    }
    generated.add(new GeneratedStream(name, generator, stream.node(), outerParametersWin));
  }

  /** Where the streams work, so that they share the manifest's limits. */
  Context context() {
    return context;
  }

  Set<String> names() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  /**
   * Binds a stream.
   *
   * @param askedAt where its name was given
   */
  Stream require(String name, @Nullable Location askedAt) {
    return (Stream) entry(name, askedAt).bind();
  }

  Deferred<? extends StreamEntry> entry(String name, @Nullable Location askedAt) {
    Deferred<? extends StreamEntry> entry = entries.get(name);
    if (entry == null) {
      throw Failure.config(askedAt, describeUnknown(name));
    }
    return entry;
  }

  List<GeneratedStream> generated() {
    return List.copyOf(generated);
  }

  List<String> generatedBy(String generator, Location askedAt) {
    if (unsupported.containsKey(generator)) {
      throw unsupported.get(generator);
    } else if (!generators.contains(generator)) {
      throw Failure.config(
          askedAt,
          "the manifest has no dynamic stream \"%s\"%s"
              .formatted(generator, Suggestions.didYouMean(generator, generators)));
    }
    return generated.stream()
        .filter(stream -> stream.dynamicStreamName().equals(generator))
        .map(GeneratedStream::name)
        .toList();
  }

  String describeUnknown(String name) {
    String suggestion = Suggestions.didYouMean(name, names());
    String known = names().isEmpty() ? "none under this config" : String.join(", ", names());
    return "the manifest has no stream \"%s\"%s"
        .formatted(name, suggestion.isEmpty() ? "; it has " + known : suggestion);
  }
}
