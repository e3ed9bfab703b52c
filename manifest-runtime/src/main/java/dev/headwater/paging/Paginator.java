package dev.headwater.paging;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Location;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which page comes next, and asks for it. */
public interface Paginator extends AutoCloseable {
  List<Class<?>> COMPONENTS =
      List.of(
          DefaultPaginator.class,
          NoPagination.class,
          CursorPagination.class,
          OffsetIncrement.class,
          PageIncrement.class);

  Location location();

  /** This paginator at work on one slice. The caller closes it. */
  default Paginator open(Context sliced, Decoder decoder) {
    return this;
  }

  @Override
  default void close() {}

  /** Comes again when paging starts over. */
  default @Nullable Object firstToken() {
    return null;
  }

  default void addTo(RequestParts parts, @Nullable Object token, Scope scope) {}

  /** Names what is written here and has no effect. */
  default void doubtSettings(Context context) {}

  PageResult next(Page page, @Nullable Object token, Scope scope);

  /** Whether there can be a second page. */
  default boolean pages() {
    return true;
  }

  /** Whether the manifest says that a last page of this size may have been cut off. */
  default boolean doubtsLastPageOf(long records) {
    return false;
  }

  /** Whether it must see a page's last record, shaped, to find the next page. */
  default boolean readsLastRecord() {
    return true;
  }

  /** Whether tokens are counted here, so that they differ even if the API ignores them. */
  default boolean counts() {
    return false;
  }

  /** Whether code finds the next page, by means and with a state that the engine cannot see. */
  default boolean isOpaque() {
    return false;
  }

  /** Whether differing tokens are no proof that paging makes progress. */
  default boolean mayCount() {
    return counts() || isOpaque();
  }

  /** What templates see as {@code next_page_token}. Text that spells a number can be added to. */
  static @Nullable Object variable(@Nullable Object token) {
    if (token == null) {
      return null;
    }
    Object typed = token instanceof String text ? Template.literal(text) : token;
    return Map.of(
        "next_page_token",
        typed instanceof Number && typed.toString().equals(token) ? typed : token);
  }
}
