package dev.headwater.paging;

import dev.headwater.http.Response;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A page that has been read.
 *
 * @param view the body as templates see it, worked out only if asked for
 * @param size the records extracted, before any filter
 * @param lastRecord the last one kept, transformed
 */
public record Page(
    Response response,
    Supplier<@Nullable Object> view,
    long size,
    @Nullable Map<String, @Nullable Object> lastRecord) {}
