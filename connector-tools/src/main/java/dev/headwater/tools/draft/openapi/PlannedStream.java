package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.DescribedConnector.Parent;
import dev.headwater.tools.draft.plan.DescribedRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A picked operation with the request that reads it, and what the user should know of that. */
record PlannedStream(
    GetOperation operation,
    DescribedRequest request,
    SecurityChoice security,
    @Nullable Parent parent,
    List<String> notes) {}
