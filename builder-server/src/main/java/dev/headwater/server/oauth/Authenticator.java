package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.server.api.ApiException;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of an OAuthAuthenticator, as it reads under a config. */
record Authenticator(ComponentNode component, Map<String, @Nullable Object> config) {
  private static final String TYPE = "OAuthAuthenticator";
  private static final String CHOICES = "authenticators";
  private static final Pattern CONFIG_PATH =
      Pattern.compile(
          "config((?:\\[['\"][^'\"]+['\"]]|\\.get\\(['\"][^'\"]+['\"][^)]*\\)|\\.\\w+)+)");
  private static final Pattern KEY =
      Pattern.compile("['\"]([^'\"]+)['\"][^)\\]]*|\\.(?!get\\()(\\w+)");

  /**
   * The one at or in a component, or null if there is none. Of several, it is the first that the
   * config does not rule out.
   */
  static @Nullable Authenticator in(
      ComponentNode place, Inspection manifest, Map<String, @Nullable Object> config) {
    List<ComponentNode> found = new ArrayList<>(manifest.components(TYPE));
    found.removeIf(component -> component.nearest(place::equals) == null);
    if (found.isEmpty()) {
      found.addAll(place.writtenInside(TYPE));
    } else if (place.equals(manifest.root())) {
      found.sort(Comparator.comparingInt(component -> component.location().line()));
    }
    List<Authenticator> all =
        found.stream().map(component -> new Authenticator(component, config)).toList();
    return all.stream()
        .filter(Authenticator::isChosen)
        .findFirst()
        .orElse(all.isEmpty() ? null : all.get(0));
  }

  /** The component at a path, or the custom one that the path leads into. */
  static ComponentNode follow(List<String> path, ComponentNode root) {
    ComponentNode at = root;
    for (Iterator<String> steps = path.iterator(); steps.hasNext() && !at.isOpaque(); ) {
      String field = steps.next();
      Node value = at.get(field);
      if (value != null
          && steps.hasNext()
          && (value instanceof Node.Sequence || field.equals(CHOICES))) {
        String step = steps.next();
        value = value instanceof Node.Sequence ? value.at("/" + step) : value.get(step);
      }
      Node wanted = value;
      at =
          at.children(field).stream()
              .filter(child -> wanted != null && child.node().location().equals(wanted.location()))
              .findFirst()
              .orElseThrow(
                  () ->
                      ApiException.invalid(
                          "The manifest has no authenticator at " + String.join("/", path) + "."));
    }
    return at;
  }

  private boolean isChosen() {
    ComponentNode selective = component.parent();
    Node choices = selective == null ? null : selective.get(CHOICES);
    if (selective == null || choices == null) {
      return true;
    }
    Object choice = FieldPath.of(selective.texts("authenticator_selection_path")).first(config);
    Node chosen = choices.get(Python.str(choice));
    return chosen != null && chosen.location().equals(component.node().location());
  }

  /** A field as it renders, which is empty if it has neither a value nor a default. */
  String text(String field) {
    return render(component.getOrDefault(field).value(), field);
  }

  /** Its client_id or client_secret. With an updater the usual place wins, as it does in a read. */
  String credential(String field) {
    Object usual = FieldPath.of(List.of("credentials", field)).first(config);
    return updater() != null && Python.truthy(usual) ? Python.str(usual) : text(field);
  }

  /** The headers of a refresh, which the token endpoint likely wants on the first call too. */
  Map<String, String> headers() {
    String field = "refresh_request_headers";
    Map<String, String> headers = new LinkedHashMap<>();
    Values.objectOrEmpty(component.getOrDefault(field).value())
        .forEach((name, value) -> headers.put(render(name, field), render(value, field)));
    return headers;
  }

  String refreshTokenName() {
    ComponentNode updater = updater();
    return Python.str(
        (updater == null ? component : updater).getOrDefault("refresh_token_name").value());
  }

  List<List<String>> refreshTokenPlaces() {
    return places("refresh_token", "refresh_token_config_path");
  }

  List<List<String>> accessTokenPlaces() {
    return places("access_token_value", "access_token_config_path");
  }

  List<List<String>> expiryPlaces() {
    return places("token_expiry_date", "token_expiry_date_config_path");
  }

  /** Where in the config a field's template looks, and where the updater does. */
  private List<List<String>> places(String field, String updatersField) {
    Matcher use = CONFIG_PATH.matcher(component.text(field));
    List<String> read =
        use.find()
            ? KEY.matcher(use.group(1))
                .results()
                .map(key -> requireNonNullElse(key.group(1), key.group(2)))
                .toList()
            : List.of();
    ComponentNode updater = updater();
    List<String> updated =
        updater == null
            ? List.of()
            : Values.listOrEmpty(updater.getOrDefault(updatersField).value()).stream()
                .map(Python::str)
                .toList();
    return Stream.of(updated, read).filter(path -> !path.isEmpty()).distinct().toList();
  }

  private @Nullable ComponentNode updater() {
    return component.child("refresh_token_updater");
  }

  private String render(@Nullable Object template, String field) {
    try {
      return template == null
          ? ""
          : TemplateLanguage.render(
              template.toString(), component.location(), config, component.parameters());
    } catch (Failure broken) {
      // Its message could quote a secret.
      throw Failure.config(
          component.locationOf(field), "the template of \"" + field + "\" cannot be evaluated");
    }
  }
}
