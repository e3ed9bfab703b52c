package dev.headwater.tools.draft.plan;

import dev.headwater.tools.draft.plan.RequestPart.Input;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A GET request as a description of the API gives it.
 *
 * @param credentials all of which are sent. Any that is no key or certificate comes first
 */
public record DescribedRequest(
    RequestPart baseUrl,
    List<RequestPart> path,
    Map<String, RequestPart> query,
    Map<String, RequestPart> headers,
    Map<String, RequestPart> cookies,
    List<Credential> credentials) {
  public List<Input> inputs() {
    Stream<RequestPart> parts =
        Stream.of(
                List.of(baseUrl),
                credentials.stream().flatMap(credential -> credential.inputs().stream()).toList(),
                headers.values(),
                cookies.values(),
                path,
                query.values())
            .flatMap(group -> group.stream().map(RequestPart.class::cast));
    return parts.filter(Input.class::isInstance).map(Input.class::cast).distinct().toList();
  }
}
