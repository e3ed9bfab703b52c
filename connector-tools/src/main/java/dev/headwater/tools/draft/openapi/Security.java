package dev.headwater.tools.draft.openapi;

import dev.headwater.failure.Failure;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks, for each operation, one of the alternatives that it accepts. */
final class Security {
  private final List<SecurityRequirement> usual;
  private final References references;
  private final Map<String, SecurityChoice> offered = new LinkedHashMap<>();
  private final SecurityChoice preferred;

  /**
   * @param described the alternatives of operations that have none of their own
   * @param wanted the id of the user's choice
   * @param hasValues whether the test values hold all that an alternative needs
   */
  Security(
      @Nullable List<SecurityRequirement> described,
      List<GetOperation> operations,
      References references,
      @Nullable String wanted,
      Predicate<SecurityChoice> hasValues) {
    this.references = references;
    // Many descriptions define a scheme and never say where it applies.
    usual =
        described != null
            ? described
            : references.schemeNames().stream()
                .map(name -> new SecurityRequirement().addList(name))
                .toList();
    operations.stream()
        .flatMap(operation -> alternativesOf(operation).stream())
        .sorted(Comparator.comparingInt(SecurityChoice::rank))
        .forEach(choice -> offered.putIfAbsent(choice.id(), choice));
    List<SecurityChoice> candidates = new ArrayList<>(offered.values());
    if (isUndescribed()) {
      offered.put(SecurityChoice.BEARER.id(), SecurityChoice.BEARER);
    }
    offered.putIfAbsent(SecurityChoice.NONE.id(), SecurityChoice.NONE);
    if (wanted == null) {
      preferred =
          offered.values().stream()
              .filter(choice -> !choice.schemes().isEmpty() && hasValues.test(choice))
              .findFirst()
              .orElse(candidates.get(0));
    } else {
      SecurityChoice chosen = offered.get(wanted);
      if (chosen == null) {
        throw Failure.config(
            null,
            "The picked endpoints have no authentication \"%s\". They have %s."
                .formatted(wanted, String.join(", ", offered.keySet())));
      }
      preferred = chosen;
    }
  }

  List<SecurityChoice> offered() {
    return List.copyOf(offered.values());
  }

  SecurityChoice preferred() {
    return preferred;
  }

  boolean isUndescribed() {
    return references.schemeNames().isEmpty();
  }

  /** The preferred alternative, or one that adds to it, or else the operation's best. */
  SecurityChoice of(GetOperation operation) {
    if (isUndescribed() || preferred.schemes().isEmpty()) {
      return preferred;
    }
    List<String> names = namesIn(preferred);
    return alternativesOf(operation).stream()
        .min(
            Comparator.comparing((SecurityChoice choice) -> !choice.id().equals(preferred.id()))
                .thenComparing(choice -> !namesIn(choice).containsAll(names))
                .thenComparingInt(SecurityChoice::rank))
        .orElseThrow();
  }

  private List<SecurityChoice> alternativesOf(GetOperation operation) {
    List<SecurityRequirement> required =
        operation.security() == null ? usual : operation.security();
    return required.isEmpty() || isUndescribed()
        ? List.of(SecurityChoice.NONE)
        : required.stream().map(each -> SecurityChoice.of(each, references)).toList();
  }

  private static List<String> namesIn(SecurityChoice choice) {
    return choice.schemes().stream().map(SecurityChoice.Scheme::name).toList();
  }
}
