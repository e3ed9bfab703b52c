package dev.headwater.sync.plan;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.connection.Choices;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.privacy.PrivateFields;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.RunRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The streams that a run asks for, whatever has been synced before.
 *
 * @param streams as the destination sees them, without what is private
 * @param refreshed those to read from the start
 */
public record StreamSelection(
    List<ConfiguredStream> streams, Set<StreamId> refreshed, PrivateFields privateFields) {
  /**
   * Enters the streams in the run's progress, and reports those that cannot be read.
   *
   * @param catalog a configured catalog or the output of discover; null for every stream
   */
  public static StreamSelection of(
      List<OfferedStream> offered, @Nullable Node catalog, RunContext run) {
    Progress progress = run.progress();
    Choices choices = run.connection().choices();
    Map<StreamId, Node> wanted =
        catalog == null ? defaultEntries(offered, choices) : entriesOf(catalog);
    keepChosen(wanted, choices, progress);
    List<String> only = run.connection().streams();
    if (!only.isEmpty()) {
      wanted.keySet().retainAll(called(only, wanted.keySet(), SyncError.UNKNOWN_STREAM));
    }
    if (wanted.isEmpty()) {
      throw Failure.config(
          catalog == null ? null : catalog.location(), "there is no stream to sync");
    }
    Map<StreamId, OfferedStream> byId = new LinkedHashMap<>();
    offered.forEach(stream -> byId.put(stream.id(), stream));
    List<ConfiguredStream> streams = new ArrayList<>();
    List<StreamId> missing = new ArrayList<>();
    wanted.forEach(
        (id, entry) -> {
          OfferedStream stream = byId.get(id);
          if (stream == null) {
            missing.add(id);
          } else {
            streams.add(ConfiguredStream.of(stream, entry, choices.of(id), progress::warn));
          }
        });
    RunOptions options = run.options();
    if (options.isBackfill()) {
      keepIncremental(streams, progress);
    }
    List<StreamId> ids = ConfiguredStream.ids(streams);
    ids.forEach(progress::of);
    for (StreamId id : missing) {
      progress.fail(
          Failure.Kind.CONFIG_ERROR, id, "the catalog lists this stream, but the source has none");
    }
    boolean refreshesAll =
        options.kind() == RunRecord.Kind.REFRESH && options.refreshed().isEmpty();
    PrivateFields fields = privateFieldsOf(streams, offered, choices);
    ids.stream().filter(fields::concern).forEach(progress::withholdEvidence);
    return new StreamSelection(
        streams.stream().map(fields::describe).toList(),
        refreshesAll
            ? Set.copyOf(ids)
            : called(options.refreshed(), ids, SyncError.UNKNOWN_REFRESH_STREAM),
        fields);
  }

  private static PrivateFields privateFieldsOf(
      List<ConfiguredStream> streams, List<OfferedStream> offered, Choices choices) {
    TableOptions defaults = choices.defaults().tables();
    List<String> general = new ArrayList<>(defaults.exclude());
    general.addAll(defaults.hash());
    return new PrivateFields(streams, general, offered, choices.hashKey(), choices::placeOf);
  }

  /**
   * A misspelt name must not let a private field through, so it stops the run, unless the stream
   * that was meant is left out anyway.
   */
  private static void keepChosen(Map<StreamId, Node> wanted, Choices choices, Progress progress) {
    Set<String> names = new TreeSet<>(choices.streams().keySet());
    List<String> known = wanted.keySet().stream().map(StreamId::toString).toList();
    if (choices.onlyThese()) {
      wanted.keySet().removeIf(id -> names.stream().noneMatch(id::isCalled));
    }
    names.removeIf(name -> wanted.keySet().stream().anyMatch(id -> id.isCalled(name)));
    for (String name : names) {
      Failure unknown =
          Failure.config(
              choices.places().get(name),
              "this sync has no stream \"" + name + "\"" + Suggestions.didYouMean(name, known));
      if (!choices.onlyThese() || wanted.isEmpty()) {
        throw unknown;
      }
      progress.fail(unknown.code(), null, String.valueOf(unknown.getMessage()));
    }
  }

  /** An entry that only names its stream leaves every choice to the source. */
  private static Map<StreamId, Node> defaultEntries(List<OfferedStream> offered, Choices choices) {
    Map<StreamId, Node> entries = new LinkedHashMap<>();
    for (OfferedStream stream : offered) {
      entries.put(
          stream.id(),
          Node.of(
              stream.id().describe("name"),
              Objects.requireNonNullElse(choices.placeOf(stream.id()), Location.of("the source"))));
    }
    return entries;
  }

  private static Map<StreamId, Node> entriesOf(Node catalog) {
    Map<StreamId, Node> entries = new LinkedHashMap<>();
    for (Node entry : CatalogEntry.nodesIn(catalog).items()) {
      StreamId id = CatalogEntry.read(entry).stream().id();
      if (entries.put(id, entry) != null) {
        throw Failure.config(entry.location(), "the catalog lists the stream " + id + " twice");
      }
    }
    return entries;
  }

  /** The streams that these names or patterns mean. Each must mean at least one. */
  private static Set<StreamId> called(
      List<String> names, Collection<StreamId> all, SyncError otherwise) {
    Set<StreamId> found = new HashSet<>();
    for (String name : names) {
      List<StreamId> matches = all.stream().filter(id -> id.isCalled(name)).toList();
      if (matches.isEmpty()) {
        matches = all.stream().filter(id -> id.matches(name)).toList();
      }
      if (matches.isEmpty()) {
        String hint = Suggestions.didYouMean(name, all.stream().map(StreamId::toString).toList());
        throw new Failure(otherwise, null, "this sync has no stream \"" + name + "\"" + hint);
      }
      found.addAll(matches);
    }
    return found;
  }

  private static void keepIncremental(List<ConfiguredStream> streams, Progress progress) {
    if (streams.stream().noneMatch(ConfiguredStream::isIncremental)) {
      throw new Failure(
          SyncError.NOTHING_TO_BACKFILL,
          null,
          "a backfill needs an incremental stream, and this sync has none");
    }
    for (ConfiguredStream stream : List.copyOf(streams)) {
      if (!stream.isIncremental()) {
        streams.remove(stream);
        progress.report(
            RunMessage.notice(
                stream.id(), "left out of the backfill, since it is not incremental"));
      }
    }
  }
}
