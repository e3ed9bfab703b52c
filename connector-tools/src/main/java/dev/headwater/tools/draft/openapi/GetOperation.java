package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.DescribedSample;
import dev.headwater.tools.draft.plan.DescribedPaging;
import dev.headwater.tools.draft.plan.RecordSource;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A GET operation, with its references followed.
 *
 * @param name the name of its stream
 * @param security its own alternatives, or null if the description's apply
 * @param servers its own, if it has any
 */
record GetOperation(
    ApiPath path,
    String name,
    List<GetParameter> parameters,
    boolean linksToNext,
    Shape response,
    RecordSource recordSource,
    @Nullable List<SecurityRequirement> security,
    List<Server> servers) {
  private static final String PAGING = "(?i).*(page|limit|offset|cursor|skip).*";

  static GetOperation of(ApiPath path, String name, PathItem item, References references) {
    Operation get = item.getGet();
    // An operation's parameter replaces its path's.
    Map<String, GetParameter> parameters = new LinkedHashMap<>();
    for (List<Parameter> written :
        List.of(orEmpty(item.getParameters()), orEmpty(get.getParameters()))) {
      for (Parameter each : written) {
        Parameter parameter = references.parameter(each);
        if (parameter != null && parameter.getName() != null) {
          parameters.put(
              parameter.getIn() + " " + parameter.getName(),
              GetParameter.of(parameter, references));
        }
      }
    }
    ApiResponse response =
        Objects.requireNonNullElseGet(references.response(successOf(get)), ApiResponse::new);
    boolean linksToNext =
        response.getHeaders() != null
            && response.getHeaders().keySet().stream().anyMatch("Link"::equalsIgnoreCase);
    boolean isPaged =
        linksToNext
            || parameters.values().stream()
                .anyMatch(each -> each.isIn("query") && each.name().matches(PAGING));
    Shape shape = Shapes.of(jsonIn(response), references);
    return new GetOperation(
        path,
        name,
        List.copyOf(parameters.values()),
        linksToNext,
        shape,
        RecordPlaces.find(path, name, shape, isPaged),
        get.getSecurity(),
        orEmpty(get.getServers() == null ? item.getServers() : get.getServers()));
  }

  List<GetParameter> parametersIn(String place) {
    return parameters.stream().filter(parameter -> parameter.isIn(place)).toList();
  }

  GetParameter placeholder(String placeholder) {
    return parametersIn("path").stream()
        .filter(parameter -> parameter.name().equals(placeholder))
        .findFirst()
        .orElseGet(() -> GetParameter.undeclared(placeholder));
  }

  DescribedSample.Description description() {
    Map<String, String> query = new LinkedHashMap<>();
    parametersIn("query").forEach(parameter -> query.put(parameter.name(), parameter.example()));
    boolean isSingle = !recordSource.isList() && !response.fields().isEmpty();
    return new DescribedSample.Description(
        name,
        isSingle ? response.flat().example() : response.example(),
        isSingle,
        query,
        recordSource.isList()
            ? new PagingRules(
                    parametersIn("query"),
                    linksToNext,
                    response,
                    response.recordAt(recordSource.path()))
                .find()
            : new DescribedPaging(DescribedPaging.Kind.NONE, "", "", "the response is no list"));
  }

  /** The lowest status of success. The default response counts only where it is the only one. */
  private static @Nullable ApiResponse successOf(Operation get) {
    Map<String, ApiResponse> responses = get.getResponses() == null ? Map.of() : get.getResponses();
    return responses.keySet().stream()
        .filter(status -> status.startsWith("2") || responses.size() == 1)
        .filter(status -> !status.matches("[345].."))
        .min(Comparator.naturalOrder())
        .map(responses::get)
        .orElse(null);
  }

  private static @Nullable Schema<?> jsonIn(ApiResponse response) {
    if (response.getContent() == null) {
      return null;
    }
    return response.getContent().entrySet().stream()
        .filter(media -> media.getKey().matches("(?i).*json.*|\\*/\\*") && media.getValue() != null)
        .min(Comparator.comparing(media -> !media.getKey().startsWith("application/json")))
        .<Schema<?>>map(media -> media.getValue().getSchema())
        .orElse(null);
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
