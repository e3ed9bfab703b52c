package dev.headwater.state;

import dev.headwater.paging.Page;
import dev.headwater.paging.PageResult;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows the tokens in the pages of one partition. A token counts at the last page, or as soon as
 * paging itself goes on with it. Any other may stand for the end of pages that are still unread.
 */
final class TokenProgress implements SliceProgress {
  private final TokenCursor spec;
  private final Context context;
  private final Slice partition;
  private final PartitionTokens.Partition entry;
  private final @Nullable Object firstToken;
  private @Nullable Object start;
  private @Nullable Object latest;
  private @Nullable Object reached;
  private boolean sawRecords;

  TokenProgress(
      TokenCursor spec,
      Context context,
      Slice partition,
      @Nullable Object saved,
      PartitionTokens.Partition entry) {
    this.spec = spec;
    this.context = context;
    this.partition = partition;
    this.entry = entry;
    firstToken = spec.firstToken(context.scope());
    start = saved == null ? firstToken : saved;
  }

  @Override
  public Slice slice() {
    return from(start);
  }

  @Override
  public void observe(Page page, PageResult next, Scope scope) {
    sawRecords |= page.size() > 0;
    Object found = spec.tokenIn(page, scope);
    latest = found == null ? latest : found;
    boolean coversNothingUnread =
        !(next instanceof PageResult.NextPage following) || following.token().equals(found);
    if (latest == null || !coversNothingUnread) {
      return;
    }
    if (context.run().secrets().occurIn(Json.print(latest))) {
      doubt(
          "the token holds a secret, which a state must not",
          "save only the part of it that changes");
    } else {
      reached = latest;
      entry.reach(latest);
    }
  }

  @Override
  public @Nullable Object resumeToken() {
    return reached;
  }

  @Override
  public Slice remainder() {
    return from(reached == null ? start : reached);
  }

  @Override
  public @Nullable Slice fromScratch() {
    if (Objects.equals(start, firstToken)) {
      return null;
    }
    context.warnOnce(
        "%s: the API refused the saved token of %s, so everything is read again; rows that were deleted meanwhile stay in a destination until it is refreshed"
            .formatted(spec.location(), context.origin().reading()));
    start = firstToken;
    latest = null;
    reached = null;
    return slice();
  }

  @Override
  public void checkpoint(PagePosition position) {
    if (reached != null) {
      entry.checkpoint();
    }
  }

  @Override
  public void finish() {
    if (sawRecords && latest == null) {
      doubt("no response gave a token", "check \"token\" against the last response");
    }
    entry.finish();
  }

  /** Without a token, {@code stream_slice.token} prints nothing, where null would print "None". */
  private Slice from(@Nullable Object token) {
    return partition.withWindow(token == null ? Map.of() : Values.objectOf(TokenCursor.KEY, token));
  }

  private void doubt(String evidence, String cure) {
    if (CursorDoubts.isStateSaved(context)) {
      context.doubt(
          Doubt.Code.CURSOR_UNREADABLE,
          spec.token().location(),
          evidence + ", so the state cannot move",
          cure);
    }
  }
}
